//! Finds cases that lose, however rare those are, and how far the truth can be computed.

use dashu_int::IBig;

use super::space::{Reach, Slot, Space, uniform};
use crate::base::{Error, ErrorKind, MILLION, Message, Result, Rng};
use crate::judge::Case;
use crate::judge::kit::shrink::weight;
use crate::judge::kit::size;
use crate::judge::problem::answers::Outcome;
use crate::judge::problem::truth::Truth;
use crate::math::{Brief, Natural};
use crate::proof::Effort;

/// The work of the largest case: if one table will then answer all the others, and if not.
const WITH_A_TABLE: u64 = 2500 * MILLION;
const ALONE: u64 = 100 * MILLION;

/// Where a number is in a case.
pub(super) type Spot = (usize, usize);

pub(super) struct Hunter<'a> {
    pub space: Space<'a>,
    pub truth: Truth<'a>,
    pub rng: Rng,
    /// Cases that are known to lose.
    pub losses: Vec<Case>,
    /// Why the last case that the bounds allowed had no answer.
    pub fault: Option<Error>,
    /// The numbers that were looked at, which count as work too.
    looked_at: u64,
}

impl<'a> Hunter<'a> {
    pub fn new(truth: Truth<'a>, seed: u64) -> Result<Self> {
        let space = Space::new(truth.setup, &truth.budget);
        let mut hunter = Self {
            space,
            truth,
            rng: Rng::with_seed(seed),
            losses: Vec::new(),
            fault: None,
            looked_at: 0,
        };
        hunter.find_reach().map(|()| hunter)
    }

    pub fn work(&self) -> u64 {
        // The budget counts less than a long rule on lists takes.
        let game = self.truth.setup.sample.after_a_move();
        self.truth.spent * if game.has_lists() { 3 } else { 1 } + 200 * self.looked_at
    }

    /// The truth of `case`, unless it breaks a bound, is no position or takes too long.
    pub fn outcome(&mut self, case: &Case) -> Result<Option<Outcome>> {
        self.looked_at += 8 + size(case) as u64;
        self.truth.budget.check(phrase!(unit_cases), self.losses.len() as u64)?;
        if !self.space.allows(case) {
            return Ok(None);
        }
        let answers = &self.truth.setup.answers;
        match self
            .truth
            .decide(case)
            .and_then(|outcome| answers.write(&outcome, 0, &mut String::new()).map(|()| outcome))
        {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            outcome => Ok(outcome.map_err(|error| self.fault = Some(error)).ok()),
        }
    }

    pub fn loses(&mut self, case: &Case) -> Result<Option<bool>> {
        Ok(self.outcome(case)?.map(|outcome| outcome.loses()))
    }

    /// Whether cases about as large as the space allows have an answer.
    fn reaches(&mut self) -> Result<bool> {
        let (mut rng, mut answered) = (Rng::with_seed(0), 0);
        for attempt in 0..40u8 {
            let case = self.space.build(None, &mut |slot, range| match (slot, attempt) {
                (Slot::Length(_), ..10) | (Slot::Number(_), 0) => range.end().clone(),
                (_, ..20) => uniform(
                    &mut rng,
                    &(range.end() - (range.end() - range.start()) / 4u8..=range.end().clone()),
                ),
                _ => uniform(&mut rng, range),
            });
            let Some(case) = case
                .and_then(|case| self.space.variants(case, 0).find(|case| self.space.allows(case)))
            else {
                continue;
            };
            let is_beyond = self.truth.numbers(&case).is_err();
            let case = self.space.variants(case, 0).find(|case| {
                self.space.allows(case) && (is_beyond || self.space.is_position(case))
            });
            match case.map(|case| self.outcome(&case)).transpose()? {
                Some(None) => return Ok(false),
                Some(Some(_)) if answered == 2 => break,
                tried => answered += usize::from(tried.is_some()),
            }
        }
        Ok(true)
    }

    /// Keeps the space within what has an answer: all of it if there is a law.
    fn find_reach(&mut self) -> Result<()> {
        let setup = self.truth.setup;
        let most = if setup.parameters.is_empty() && !setup.sample.after_a_move().has_lists() {
            WITH_A_TABLE
        } else {
            ALONE
        };
        self.truth.look_for_a_law(Effort::Brief)?;
        // From here on no case starts a look, so each is answered as it was before.
        let looked = std::mem::replace(&mut self.truth.looked, Effort::Full);
        self.truth.allowance = ALONE / 4;
        if self.reaches()? {
            self.truth.allowance = ALONE;
            return Ok(());
        }
        self.truth.looked = looked;
        self.truth.look_for_a_law(Effort::Full)?;
        self.truth.allowance = most;
        if self.reaches()? {
            return Ok(());
        }
        self.truth.allowance = (most / 4).max(ALONE / 2);
        let (mut reach, mut is_open) = (Reach { number: Some(2u8.into()), length: 1 }, [true; 2]);
        for turn in (0..2).cycle().take(160) {
            let number = reach
                .number
                .clone()
                .map(|number| if number < 64u8.into() { number * 2u8 } else { number * 4u8 });
            self.space.reach = match turn {
                0 => Reach { number, ..reach.clone() },
                _ => Reach {
                    length: (reach.length + 1 + reach.length / 4 * 2).min(Reach::ALL.length),
                    ..reach.clone()
                },
            };
            is_open[turn] = is_open[turn]
                && self.ranges(&self.space.reach) != self.ranges(&reach)
                && self.reaches()?;
            if is_open[turn] {
                reach = self.space.reach.clone();
            }
        }
        (self.space.reach, self.truth.allowance) = (reach, (most / 2).max(ALONE));
        Ok(())
    }

    /// Each name and the length of each word, with the most that it may be within `reach`.
    fn ranges(&self, reach: &Reach) -> Vec<(String, Natural)> {
        let format = &self.space.setup.format;
        let most = |at: usize| {
            let name = &format.names.all[at];
            let (name, slot) = match format.item_of(at).has_any_length() {
                true => (format!("len({name})"), Slot::Length(at)),
                false => (name.clone(), self.space.slot(at)),
            };
            (name, self.space.range(slot, reach).end().clone())
        };
        format.chosen().map(most).collect()
    }

    /// How far the cases go, if that is short of the bounds.
    pub fn shortfall(&self) -> Option<Message> {
        let ranges = self.ranges(&self.space.reach).into_iter().zip(self.ranges(&Reach::ALL));
        let short: Vec<Message> = ranges
            .filter(|(own, all)| own != all)
            .map(|((name, most), _)| arrange!("{name} <= {most}", name, most = Brief(&most)))
            .collect();
        (!short.is_empty()).then(|| say!(tests_fall_short, reach = Message::join(short, ", ")))
    }

    /// A case at random that has an answer.
    pub fn any(&mut self, head: Option<&Case>) -> Result<Option<(Case, Outcome)>> {
        for _ in 0..50 {
            let Some(case) = self.space.draw(head, &mut self.rng) else { continue };
            let variants: Vec<Case> = self.space.variants(case, self.rng.u64(..)).collect();
            for case in variants {
                if let Some(outcome) = self.outcome(&case)? {
                    return Ok(Some((case, outcome)));
                }
            }
        }
        Ok(None)
    }

    /// The names that may change, which with a `head` are only the innermost.
    pub fn movable(&self, has_head: bool) -> Vec<usize> {
        let first = if has_head { self.space.setup.format.outer().end } else { 0 };
        self.space.free().into_iter().filter(|&at| at >= first).collect()
    }

    pub fn spot(&mut self, case: &Case, names: &[usize]) -> Option<Spot> {
        let at = *self.rng.choice(names).filter(|&&at| !case[at].is_empty())?;
        Some((at, [0, case[at].len() - 1, self.rng.usize(..case[at].len())][self.rng.usize(..3)]))
    }

    /// `case` with the numbers at `spots` moved `by` so much, unless that leaves the reach.
    pub fn moved(&self, case: &Case, spots: &[Spot], by: &IBig) -> Option<Case> {
        let mut case = case.clone();
        for &(at, index) in spots {
            case[at][index] = (by + IBig::from(case[at][index].clone())).try_into().ok()?;
            let is_letter = self.space.setup.format.item_of(at).is_of_letters();
            (is_letter
                || case[at][index] <= *self.space.range(Slot::Number(at), &self.space.reach).end())
            .then_some(())?;
        }
        Some(case)
    }

    pub fn sides(&self, case: &Case) -> Vec<[IBig; 2]> {
        let (truth, numbers) = (&self.truth, self.truth.numbers(case).unwrap_or_default());
        truth
            .way
            .as_ref()
            .map_or(Vec::new(), |way| way.sides(truth.setup, case, &numbers, &truth.budget))
    }

    /// Changes of `names` that may bring the value to 0, or two sides of the law level.
    pub fn aims(
        &mut self,
        case: &Case,
        value: Option<&Natural>,
        names: &[usize],
    ) -> Vec<(Vec<Spot>, IBig)> {
        let Some(spot) = self.spot(case, names) else { return Vec::new() };
        let number = |(at, index): Spot| IBig::from(case[at][index % case[at].len()].clone());
        let others: Vec<usize> =
            self.space.free().into_iter().filter(|&at| !case[at].is_empty()).collect();
        let (x, mut sides, mut aims) = (number(spot), self.sides(case), Vec::new());
        self.rng.shuffle(&mut sides);
        sides.truncate(3);
        sides.extend(value.map(|value| [value.clone().into(), IBig::ZERO]));
        let all: Vec<Spot> =
            names.iter().filter(|&&at| case[at].len() == 1).map(|&at| (at, 0)).collect();
        for [left, right] in sides.into_iter().filter(|[left, right]| left != right) {
            let gap = &right - &left;
            aims.extend(
                [(&x ^ &left ^ &right) - &x, gap.clone(), -&gap].map(|by| (vec![spot], by)),
            );
            aims.extend(
                [gap.clone(), -&gap]
                    .into_iter()
                    .filter(|_| all.len() > 1)
                    .map(|by| (all.clone(), by)),
            );
            aims.extend(
                others
                    .iter()
                    .filter(|&&at| at != spot.0)
                    .map(|&at| (vec![spot], &gap * number((at, spot.1)))),
            );
        }
        aims.extend(
            others
                .iter()
                .map(|&at| (vec![spot], number((at, spot.1 + usize::from(at == spot.0))) - &x)),
        );
        let near = [-1, 1]
            .into_iter()
            .flat_map(|nudge| aims.iter().map(move |(spots, by)| (spots.clone(), by + nudge)));
        let steps = [-2, 2, -3, 3, -4, -5, -6, -7].map(|by| (vec![spot], IBig::from(by)));
        let later: Vec<_> = near.chain(steps).collect();
        aims.into_iter().chain(later).filter(|(_, by)| !by.is_zero()).collect()
    }

    /// A losing case that differs from `case` in `names` alone.
    pub fn toward_loss(
        &mut self,
        case: &Case,
        outcome: &Outcome,
        names: &[usize],
    ) -> Result<Option<Case>> {
        let tries = (200_000 / (size(case) + 1)).max(6);
        for (spots, by) in self.aims(case, outcome.value.as_ref(), names).into_iter().take(tries) {
            if let Some(near) = self.moved(case, &spots, &by)
                && self.loses(&near)? == Some(true)
            {
                return Ok(Some(near));
            }
        }
        // Equal parts cancel in pairs, and in some games in threes. Others lose when all are even.
        for copies in 1..=3 {
            let mut alike = case.clone();
            for row in names.iter().copied().filter(|&at| case[at].len() > 1) {
                let (len, own) = (case[row].len(), &case[row]);
                alike[row] = (0..len)
                    .map(|index| {
                        if copies == 1 {
                            &own[index] >> 1 << 1
                        } else {
                            own[index % len.div_ceil(copies)].clone()
                        }
                    })
                    .collect();
            }
            if alike != *case && self.loses(&alike)? == Some(true) {
                return Ok(Some(alike));
            }
        }
        Ok(None)
    }

    /// Adds ever larger losses to those that are known. They tend to lie near sums of smaller ones.
    pub fn grow_losses(&mut self, until: u64) -> Result<()> {
        let format = &self.space.setup.format;
        let placed = self.space.setup.placing.reads();
        let names: Vec<usize> =
            self.space.free().into_iter().filter(|at| placed >> at & 1 == 1).collect();
        if names.len() > 4 || names.iter().any(|&at| format.names.is_list(at)) {
            return Ok(());
        }
        let mut chain = self.losses.clone();
        chain.sort_by_cached_key(weight);
        while let Some(last) =
            chain.last().cloned().filter(|_| chain.len() < 8000 && self.work() < until)
        {
            let (count, mut found) = (names.len() as u32, None);
            let sums = chain
                .iter()
                .rev()
                .take(4)
                .flat_map(|other| (0..3usize.pow(count)).map(move |code| (other, code)));
            let candidates: Vec<Case> = sums
                .filter_map(|(other, code)| {
                    names.iter().zip(0..).try_fold(last.clone(), |case, (&at, place)| {
                        self.moved(
                            &case,
                            &[(at, 0)],
                            &(IBig::from(other[at][0].clone())
                                + [0, 1, -1][code / 3usize.pow(place) % 3]),
                        )
                    })
                })
                .collect();
            for case in candidates.into_iter().filter(|case| weight(case) > weight(&last)) {
                if self.loses(&case)? == Some(true) {
                    found = Some(case);
                    break;
                }
            }
            let Some(case) = found else { break };
            self.losses.push(case.clone());
            chain.push(case);
        }
        Ok(())
    }

    /// A case that loses or wins, as asked. Half of the wins are a loss with one number nudged.
    pub fn wanted(&mut self, losing: bool, head: Option<&Case>) -> Result<Option<Case>> {
        let (is_near, names) = (!losing && self.rng.bool(), self.movable(head.is_some()));
        let mut loss = None;
        for _ in 0..12 {
            match self.any(head)? {
                Some((case, outcome)) if outcome.loses() => loss = Some(case),
                Some((case, outcome)) if losing || is_near => {
                    loss = self.toward_loss(&case, &outcome, &names)?
                }
                won => return Ok(won.map(|(case, _)| case)),
            }
            if loss.is_some() && (losing || is_near) {
                break;
            }
        }
        let outer = self.space.setup.format.outer();
        let known: Vec<&Case> = self
            .losses
            .iter()
            .filter(|loss| head.is_none_or(|head| head[outer.clone()] == loss[outer.clone()]))
            .collect();
        // The search above finds mostly small ones, where they are rare.
        let is_known = loss.is_none() || self.rng.usize(..8) == 0;
        let loss = self.rng.choice(known).filter(|_| is_known).cloned().or(loss);
        let Some(loss) = loss.clone().filter(|_| !losing) else { return Ok(loss) };
        for _ in 0..6 {
            let by = IBig::from([-1, 1][self.rng.usize(..2)]);
            if let Some(near) =
                self.spot(&loss, &names).and_then(|spot| self.moved(&loss, &[spot], &by))
                && self.loses(&near)? == Some(false)
            {
                return Ok(Some(near));
            }
        }
        Ok(self.any(head)?.map(|(case, _)| case))
    }
}
