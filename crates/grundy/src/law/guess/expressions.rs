//! Closed formulas. Small expressions are built from smaller ones, and of those that agree on a few
//! probes only the first is kept.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::fit::{Fit, Guess, Sample};
use crate::base::Rng;
use crate::lang::{Binary, Expr, Unary};

const PROBES: usize = 64;
/// No value on a probe passes this, so products fit.
const LARGEST: i32 = 1 << 22;
/// About what an expression takes, with its place in the tables of a search.
const EXPRESSION_BYTES: u64 = 420;
const OPS: [Binary; 10] = [
    Binary::Remainder,
    Binary::Add,
    Binary::Divide,
    Binary::Subtract,
    Binary::Xor,
    Binary::Multiply,
    Binary::Min,
    Binary::Max,
    Binary::BitOr,
    Binary::BitAnd,
];
const BITS: [Unary; 5] =
    [Unary::Twos, Unary::Popcount, Unary::Bitlen, Unary::Lowbit, Unary::Highbit];
const FACTORS: [Unary; 3] = [Unary::LeastPrimeRank, Unary::PrimeFactors, Unary::DistinctPrimes];

type Values = [i32; PROBES];

pub(super) fn short(fit: &Fit) -> Vec<Guess> {
    search(fit, 12_000)
}

pub(super) fn long(fit: &Fit) -> Vec<Guess> {
    search(fit, 400_000.min(fit.budget.room() / EXPRESSION_BYTES) as usize)
}

enum Node {
    Atom(Expr),
    Call(Unary, usize),
    Binary(Binary, usize, usize),
}

#[derive(Default)]
struct Bank {
    nodes: Vec<Node>,
    values: Vec<Values>,
    /// Hashes of the values. A collision only loses a candidate.
    seen: HashSet<u64>,
    hasher: hashbrown::DefaultHashBuilder,
}

impl Bank {
    fn add(&mut self, node: Node, values: Option<Values>) {
        if let Some(values) = values.filter(|values| {
            self.seen.insert(std::hash::BuildHasher::hash_one(&self.hasher, values))
        }) {
            self.nodes.push(node);
            self.values.push(values);
        }
    }

    fn term(&self, index: usize) -> Expr {
        match &self.nodes[index] {
            Node::Atom(term) => term.clone(),
            &Node::Call(function, argument) => self.term(argument).call(function),
            &Node::Binary(op, left, right) => self.term(left).op(op, self.term(right)),
        }
    }

    /// Adds expressions by rising size, until there are `most`.
    fn grow(&mut self, most: usize, fit: &Fit) {
        // Those of size s lie from `ends[s - 1]` to `ends[s]`.
        let mut ends = vec![0, self.nodes.len()];
        for size in 2..16 {
            for (argument, function) in
                (ends[size - 2]..ends[size - 1]).flat_map(|at| BITS.map(|function| (at, function)))
            {
                let values = self.values[argument].map(|x| bits(function, x));
                if self.nodes.len() < most && size <= 6 {
                    self.add(Node::Call(function, argument), Some(values));
                }
            }
            for op in OPS {
                for (first, second) in (1..size - 1).rev().map(|first| (first, size - 1 - first)) {
                    for left in ends[first - 1]..ends[first] {
                        fit.budget.spend(150 * (ends[second] - ends[second - 1]));
                        if self.nodes.len() >= most
                            || fit.budget.check(phrase!(unit_guesses), 0).is_err()
                        {
                            return;
                        }
                        let is_symmetric =
                            !matches!(op, Binary::Remainder | Binary::Divide | Binary::Subtract);
                        for right in (ends[second - 1]..ends[second]).filter(|&right| {
                            !is_symmetric || first > second || first == second && left <= right
                        }) {
                            self.add(
                                Node::Binary(op, left, right),
                                apply(op, &self.values[left], &self.values[right]),
                            );
                        }
                    }
                }
            }
            ends.push(self.nodes.len());
        }
    }
}

fn bits(function: Unary, x: i32) -> i32 {
    (match function {
        Unary::Twos => x.trailing_zeros() % 32,
        Unary::Popcount => x.count_ones(),
        Unary::Lowbit => return x & -x,
        Unary::Highbit => x.checked_ilog2().map_or(0, |place| 1 << place),
        _ => 32 - x.leading_zeros(),
    }) as i32
}

/// `op` on each probe, unless a result is negative, huge or undefined.
fn apply(op: Binary, left: &Values, right: &Values) -> Option<Values> {
    let mut values = [0; PROBES];
    for ((value, &x), &y) in values.iter_mut().zip(left).zip(right) {
        *value = match op {
            Binary::Add => x + y,
            Binary::Subtract => x - y,
            Binary::Multiply => x.checked_mul(y)?,
            Binary::Divide => x.checked_div(y)?,
            Binary::Remainder => x.checked_rem(y)?,
            Binary::Xor => x ^ y,
            Binary::BitOr => x | y,
            Binary::BitAnd => x & y,
            Binary::Min => x.min(y),
            _ => x.max(y),
        };
        (0..LARGEST).contains(value).then_some(())?;
    }
    Some(values)
}

/// Samples past any early exceptions, half of them with the value 0 where there are such.
fn probes<'a>(fit: &Fit<'a>) -> [&'a Sample; PROBES] {
    let late: Vec<&Sample> =
        fit.samples.iter().copied().filter(|sample| !fit.is_early(sample)).collect();
    let all = if late.is_empty() { &fit.samples } else { &late };
    let (zeros, others): (Vec<&Sample>, Vec<&Sample>) =
        all.iter().partition(|sample| sample.value == 0);
    let (mut rng, share) = (Rng::with_seed(1), if fit.losing { 2 } else { 8 });
    std::array::from_fn(|at| {
        rng.choice(if at % share == 0 { &zeros } else { &others })
            .map_or(all[at % all.len()], |probe| *probe)
    })
}

/// The heap modulo its period, where the period has a short formula in the parameters.
fn phase(fit: &Fit) -> Option<Expr> {
    let mut rows: BTreeMap<&[i64], Vec<i64>> = BTreeMap::new();
    fit.samples
        .iter()
        .for_each(|sample| rows.entry(&sample.variables[1..]).or_default().push(sample.value));
    let periods = rows.iter().map(|(parameters, row)| {
        let length =
            (1..=row.len() / 2).find(|&length| row[length..] == row[..row.len() - length])?;
        Some(Sample { variables: [&[0], *parameters].concat(), value: length as i64 })
    });
    let periods: Vec<Sample> = periods.collect::<Option<_>>()?;
    // With an arity of 0 no heap is read, and no further period is looked for.
    let fit = Fit {
        arity: 0,
        parameters: fit.parameters + 1,
        losing: false,
        samples: periods.iter().collect(),
        all: Vec::new(),
        ..*fit
    };
    search(&fit, 2000).into_iter().next().map(|period| Expr::slot(0) % period.term)
}

fn search(fit: &Fit, most: usize) -> Vec<Guess> {
    let (probes, mut bank) = (probes(fit), Bank::default());
    let variables = (usize::from(fit.arity == 0)..fit.parameters().end).map(Expr::slot);
    let mut atoms: Vec<Expr> = variables.chain([1, 2, 0, 3].map(Expr::from)).collect();
    if fit.is_sequence() {
        atoms.extend(
            FACTORS
                .map(|function| Expr::slot(0).call(function))
                .into_iter()
                .chain([4, 5].map(Expr::from)),
        );
    } else if fit.arity == 1 {
        atoms.extend(phase(fit));
    }
    for atom in atoms {
        let value = |probe: &Sample| {
            i32::try_from(fit.value(&atom, probe)?)
                .ok()
                .filter(|value| (0..LARGEST).contains(value))
        };
        let values = probes
            .into_iter()
            .map(value)
            .collect::<Option<Vec<i32>>>()
            .and_then(|values| values.try_into().ok());
        bank.add(Node::Atom(atom), values);
    }
    bank.grow(most, fit);
    if fit.losing {
        return conditions(
            fit,
            &bank,
            (0..PROBES).fold(0, |mask, at| mask | (probes[at].value as u64) << at),
        );
    }
    let matches = (0..bank.nodes.len()).filter(|&index| {
        bank.values[index].iter().zip(probes).all(|(&x, probe)| i64::from(x) == probe.value)
    });
    fit.keep(matches.map(|index| bank.term(index)))
}

/// Comparisons that hold on just the `wanted` probes, alone or in pairs.
fn conditions(fit: &Fit, bank: &Bank, wanted: u64) -> Vec<Guess> {
    /// One side of a comparison is among this many first expressions.
    const SIDES: usize = 10;
    /// The most comparisons that are paired, and the most guesses that are tried.
    const MOST: usize = 1500;
    fit.budget.spend(100 * SIDES * bank.nodes.len());
    let (mut exact, mut wider, mut narrower, mut seen) =
        (Vec::new(), Vec::new(), Vec::new(), HashSet::new());
    for (left, right) in (0..bank.nodes.len())
        .flat_map(|left| (0..SIDES.min(bank.nodes.len())).map(move |right| (left, right)))
    {
        let mask = |test: fn(&i32, &i32) -> bool| {
            (0..PROBES).fold(0, |mask, at| {
                mask | u64::from(test(&bank.values[left][at], &bank.values[right][at])) << at
            })
        };
        let (equal, less) = (mask(i32::eq), mask(i32::lt));
        let tests = [
            (equal, (left, Binary::Equal, right)),
            (!equal, (left, Binary::Unequal, right)),
            (less, (left, Binary::Less, right)),
            (!less, (right, Binary::LessOrEqual, left)),
        ];
        for (mask, test) in tests {
            match (mask & wanted == wanted, mask | wanted == wanted) {
                (true, true) if exact.len() < MOST => exact.push(test),
                (true, false) if wider.len() < MOST && seen.insert(mask) => {
                    wider.push((mask, test))
                }
                (false, true) if narrower.len() < MOST && seen.insert(mask) => {
                    narrower.push((mask, test))
                }
                _ => {}
            }
        }
    }
    let term = |(left, op, right): (usize, Binary, usize)| {
        let (left, right) = (bank.term(left), bank.term(right));
        match (left.as_number(), op, right.as_number()) {
            // No expression here is negative.
            (_, Binary::Less, Some(1)) => left.is(0),
            (Some(1), Binary::LessOrEqual, _) => right.op(Binary::Unequal, 0),
            (Some(_), Binary::Equal | Binary::Unequal, _) => right.op(op, left),
            _ => left.op(op, right),
        }
    };
    let pairs = [(Binary::And, &wider), (Binary::Or, &narrower)].map(|(op, tests)| {
        let pairs = (0..tests.len())
            .flat_map(move |second| (0..second).map(move |first| (tests[first], tests[second])));
        let pairs = pairs.filter(move |((x, _), (y, _))| {
            wanted == if op == Binary::And { x & y } else { x | y }
        });
        pairs.take(MOST).map(move |((_, first), (_, second))| term(first).op(op, term(second)))
    });
    let mut guesses = fit.keep(exact.into_iter().map(term));
    if guesses.is_empty() {
        guesses.extend(pairs.into_iter().flat_map(|pairs| fit.keep(pairs)));
    }
    guesses
}
