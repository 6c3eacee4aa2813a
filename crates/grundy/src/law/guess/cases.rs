//! Laws by cases: `A if C, else B`, where B may have cases in its turn. A test and a term are sets
//! of probes, so that trying one takes a few instructions. A law that fits the probes is tried on
//! the samples, and those at which it fails become probes.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::bank::{Bank, Bits, PROBES, Test, bits};
use super::fit::{Fit, Guess, Sample};
use super::terms;
use crate::base::Rng;
use crate::lang::{Binary, Expr, Kind};

const LONGEST: usize = 64;
/// How many laws are tried, and how many of the samples at which each fails become probes.
const TRIES: usize = 10;
const LEARNED: usize = 24;

/// How wide the search for one case is.
#[derive(Clone, Copy)]
struct Width {
    /// How many of the shortest tests and terms it looks at.
    shortest: usize,
    /// It tries so many of the shortest terms, and so many of those that are right most often.
    terms: usize,
    /// How many of the best cases it goes on from, unless it is the last.
    beam: usize,
}

const fn width(shortest: usize, terms: usize, beam: usize) -> Width {
    Width { shortest, terms, beam }
}

/// The searches, in the order in which they are tried. Each has a width for each test of its laws.
const SEARCHES: [&[Width]; 5] = [
    &[width(30_000, 400, 0)],
    &[width(6000, 2500, 1000), width(6000, 2, 0)],
    &[width(30_000, 400, 50), width(4000, 150, 0)],
    &[width(6000, 400, 30), width(3000, 150, 16), width(4000, 2, 0)],
    &[width(6000, 400, 10), width(2000, 100, 8), width(2000, 100, 0)],
];
/// As [`Width::terms`], for the term that is left when no test holds.
const LAST_TERMS: usize = 200;

pub(super) fn shallow(fit: &Fit) -> Vec<Guess> {
    in_terms(fit, false, terms::fill)
}

pub(super) fn deep(fit: &Fit) -> Vec<Guess> {
    in_terms(fit, true, terms::fill)
}

/// A law of one test, or with `is_deep` of up to three, in the terms that `fill` gives.
pub(super) fn in_terms(fit: &Fit, is_deep: bool, fill: fn(&mut Bank)) -> Vec<Guess> {
    let searches = if is_deep { &SEARCHES } else { &SEARCHES[..1] };
    let (mut rng, longest) = (Rng::with_seed(1), fit.room().min(LONGEST));
    let mut probes = first_probes(fit, &mut rng);
    for _ in (0..TRIES).take_while(|_| fit.is_in_time()) {
        let mut bank = Bank::new(fit, &probes);
        fill(&mut bank);
        let Some(law) = Search::new(&bank, &probes, longest).law(searches) else { break };
        let mut wrong: Vec<&Sample> =
            fit.samples.iter().copied().filter(|sample| !fit.agrees(&law, sample)).collect();
        if wrong.is_empty() {
            return vec![law.into()];
        }
        rng.shuffle(&mut wrong);
        probes = wrong.into_iter().take(LEARNED).chain(probes).take(PROBES).collect();
    }
    Vec::new()
}

/// The smallest samples, where exceptions are, and others of which as many are 0 as are not.
fn first_probes<'a>(fit: &Fit<'a>, rng: &mut Rng) -> Vec<&'a Sample> {
    let mut samples = fit.samples.clone();
    samples.sort_by_cached_key(|sample| {
        sample.variables.iter().map(|&x| i128::from(x) + 1).sum::<i128>()
    });
    let mut rest = samples.split_off(samples.len().min(PROBES / 8));
    rng.shuffle(&mut rest);
    let (zeros, others): (Vec<&Sample>, Vec<&Sample>) =
        rest.into_iter().partition(|sample| sample.value == 0);
    let room = PROBES - samples.len();
    let share = (room / if fit.losing { 2 } else { 4 }).max(room.saturating_sub(others.len()));
    samples.extend(zeros.into_iter().take(share).chain(others).take(room));
    rng.shuffle(&mut samples);
    samples
}

/// What a case may give: a term, or in a law of losing positions a test or a constant.
#[derive(Clone, Copy)]
struct Answer {
    wrong: Bits,
    length: usize,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Constant(bool),
    Test(usize),
    Term(usize),
}

struct Search<'a> {
    bank: &'a Bank<'a>,
    /// Both have the shortest first.
    tests: Vec<Test>,
    answers: Vec<Answer>,
    /// The cases so far, each as its test and its answer.
    cases: Vec<(usize, Origin)>,
    best: Option<(Vec<(usize, Origin)>, Origin)>,
    /// The length that a law must be below.
    bound: usize,
}

fn both(x: &Bits, y: &Bits) -> Bits {
    std::array::from_fn(|at| x[at] & y[at])
}

fn without(x: &Bits, y: &Bits) -> Bits {
    std::array::from_fn(|at| x[at] & !y[at])
}

#[inline]
fn are_apart(x: &Bits, y: &Bits) -> bool {
    x[0] & y[0] == 0 && both(x, y) == Bits::default()
}

impl<'a> Search<'a> {
    fn new(bank: &'a Bank<'a>, probes: &[&Sample], longest: usize) -> Self {
        let (tests, mut answers) = (bank.tests(), Vec::new());
        if bank.fit.losing {
            let due = bits(probes.iter().map(|probe| probe.value == 1));
            let answer = |given: Bits, length, origin| Answer {
                wrong: std::array::from_fn(|at| given[at] ^ due[at]),
                length,
                origin,
            };
            answers.extend([
                answer(Bits::default(), 0, Origin::Constant(false)),
                answer(bank.all(), 0, Origin::Constant(true)),
            ]);
            answers.extend(
                tests
                    .iter()
                    .enumerate()
                    .map(|(at, test)| answer(test.bits, test.length, Origin::Test(at))),
            );
        } else {
            let terms = bank.terms.iter().enumerate().filter(|(_, term)| !term.expr.is_condition());
            answers.extend(terms.map(|(at, term)| {
                let wrong = term
                    .values
                    .iter()
                    .zip(probes)
                    .map(|(&value, probe)| i64::from(value) != probe.value);
                Answer { wrong: bits(wrong), length: term.length, origin: Origin::Term(at) }
            }));
            answers.sort_by_key(|answer| answer.length);
            let mut seen = HashSet::<_>::from([bank.all()]);
            answers.retain(|answer| seen.insert(answer.wrong));
        }
        Self { bank, tests, answers, cases: Vec::new(), best: None, bound: longest + 1 }
    }

    fn law(mut self, searches: &[&[Width]]) -> Option<Expr> {
        let (cases, last) = searches.iter().find_map(|widths| {
            self.extend(&self.bank.all(), 0, widths);
            self.best.take()
        })?;
        let test = |at: usize| self.bank.written(&self.tests[at]);
        let answer = |origin| match origin {
            Origin::Constant(truth) => i64::from(truth).into(),
            Origin::Test(at) => test(at),
            Origin::Term(at) => self.bank.terms[at].expr.clone(),
        };
        let choice =
            |rest, (at, origin)| as_range(self.bank.fit.choice(test(at), answer(origin), rest));
        Some(cases.into_iter().rfold(answer(last), choice))
    }

    /// Looks for the cases of the probes that are `open`, after others of this `length`.
    fn extend(&mut self, open: &Bits, length: usize, widths: &[Width]) {
        let Width { shortest, terms, beam } = widths[0];
        if length >= self.bound || !self.bank.fit.is_in_time() {
            return;
        }
        let within = self
            .answers
            .partition_point(|answer| length + answer.length < self.bound)
            .min(shortest);
        if let Some(&last) =
            self.answers[..within].iter().find(|answer| are_apart(&answer.wrong, open))
        {
            self.record(length, None, last);
        }
        let [firsts, lasts] = self.likely(open, within, [terms, LAST_TERMS]);
        let (mut found, mut work) = (Vec::new(), 30 * within);
        for at in 0..self.tests.len().min(shortest) {
            let Test { bits, length: own, .. } = self.tests[at];
            let (taken, left) = (both(open, &bits), without(open, &bits));
            if length + own >= self.bound {
                break;
            } else if taken == *open || left == *open {
                continue;
            }
            work += 20 + 2 * firsts.len();
            let Some(first) = firsts.iter().find(|answer| are_apart(&answer.wrong, &taken)) else {
                continue;
            };
            // `and` and `or` are shorter than `if` and `else`.
            // And people part the cases of a list by its plainest test.
            let weight =
                if self.bank.fit.lists.is_some() && self.bank.fit.losing { own } else { 0 };
            let choice = 2 + weight + usize::from(self.tests[at].is_obscure);
            let own = own + first.length + if first.length == 0 { 1 } else { choice };
            work += 2 * lasts.len();
            if widths.len() > 1 {
                found.push((left, own, (at, first.origin)));
            } else if let Some(&last) = lasts.iter().find(|answer| are_apart(&answer.wrong, &left))
            {
                self.record(length + own, Some((at, first.origin)), last);
            }
        }
        self.bank.fit.budget.spend(work);
        let mut seen = HashSet::new();
        found.retain(|(left, ..)| seen.insert(*left));
        found.sort_by_cached_key(|(left, own, _)| {
            Reverse(64 * count(&without(open, left)) / (own + 8))
        });
        for (left, own, case) in found.into_iter().take(beam) {
            self.cases.push(case);
            self.extend(&left, length + own, &widths[1..]);
            self.cases.pop();
        }
    }

    /// For each count, so many of the first answers and so many of the best on `open`, the shortest first.
    fn likely(&self, open: &Bits, within: usize, counts: [usize; 2]) -> [Vec<Answer>; 2] {
        let errors = |at: usize| count(&both(&self.answers[at].wrong, open)[..3]);
        let mut ranked: Vec<(usize, usize)> = (0..within).map(|at| (errors(at), at)).collect();
        let most = counts[0].max(counts[1]);
        if most < ranked.len() {
            ranked.select_nth_unstable(most);
            ranked.truncate(most);
        }
        ranked.sort_unstable();
        counts.map(|count| {
            let mut chosen: Vec<usize> =
                ranked.iter().take(count).map(|&(_, at)| at).chain(0..count.min(within)).collect();
            chosen.sort_unstable();
            chosen.dedup();
            chosen.into_iter().map(|at| self.answers[at]).collect()
        })
    }

    fn record(&mut self, length: usize, case: Option<(usize, Origin)>, last: Answer) {
        // A constant is no condition, and has a guesser of its own.
        let is_constant = self.cases.is_empty()
            && case.is_none()
            && last.length == 0
            && self.bank.fit.lists.is_none();
        if length + last.length < self.bound && !is_constant {
            self.bound = length + last.length;
            self.best = Some((self.cases.iter().copied().chain(case).collect(), last.origin));
        }
    }
}

fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// `x != 0 and x <= y`, in either order, as `1 <= x <= y`.
fn as_range(law: Expr) -> Expr {
    let Kind::Binary(Binary::And, both) = &law.kind else { return law };
    let range = [[0, 1], [1, 0]].into_iter().find_map(|[first, second]| {
        match [&both[first].kind, &both[second].kind] {
            [
                Kind::Binary(Binary::Unequal, low),
                Kind::Binary(Binary::Less | Binary::LessOrEqual, high),
            ] if low[0] == high[0]
                && low[1].as_number() == Some(0)
                && matches!(low[0].kind, Kind::Slot(_) | Kind::Binary(Binary::Remainder, _)) =>
            {
                Some(Expr::from(1).at_most(low[0].clone()).op(Binary::And, both[second].clone()))
            }
            _ => None,
        }
    });
    range.unwrap_or(law)
}
