//! Knows a rule for a subtraction, all-but, octal or hexadecimal game.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::engines::heap::{Code, HeapGame, Ranges, Takes};
use crate::lang::shape::{Case, cases, change_variables};
use crate::lang::{Binary, Clause, Expr, Family, Kind, Line, MAX_SLOTS, Machine};
use crate::math::{Endless, Linear};

/// A range of takes that ends here has no end.
const ENDLESS: u64 = u64::MAX;

/// The heap game that has exactly the rule's moves, heaps of 0 aside.
pub(crate) fn heap_game(machine: &Machine) -> Option<HeapGame> {
    let rule = &machine.rule;
    // A free parameter stands as 1, which would make another game of it.
    if rule.arity > 1 || !rule.domain.is_empty() || !rule.free.is_empty() {
        return None;
    }
    if let [line] = &rule.lines[..]
        && let Some(set) = endless_takes(line)
    {
        return Some(HeapGame::Subtract(Takes::Endless(set)));
    }
    let mut moves = Moves::default();
    for line in &rule.lines {
        cases(&crate::lang::shape::reader(machine), line)?
            .iter()
            .try_for_each(|case| moves.add(case))?;
    }
    moves.game()
}

/// The set in `n -> n - s for s in SET(n)`.
fn endless_takes(line: &Line) -> Option<Endless> {
    let is_slot = |expr: &Expr, slot| matches!(expr.kind, Kind::Slot(found) if found == slot);
    let ([Clause::For { slot, set, .. }], [left]) = (&line.clauses[..], &line.coordinates()?[..])
    else {
        return None;
    };
    let Kind::Binary(Binary::Subtract, both) = &left.kind else { return None };
    let takes = match set.family {
        Family::Squares => Endless::Squares,
        Family::Primes => Endless::Primes,
        Family::Fibonacci => Endless::Fibonacci,
        _ => return None,
    };
    (is_slot(&both[0], 0) && is_slot(&both[1], *slot) && is_slot(&set.arguments[0], 0))
        .then_some(takes)
}

/// Kinds of move: a take, and how many non-empty heaps it leaves.
type Kinds = BTreeSet<(u64, usize)>;

#[derive(Default)]
struct Moves {
    /// Takes that may leave one heap or none.
    runs: Vec<RangeInclusive<u64>>,
    /// The kinds of which the rule has every move, and those of which it may have only some.
    whole: Kinds,
    partial: Kinds,
    /// Whether it has every split into unequal heaps that takes nothing.
    unequal: bool,
}

impl Moves {
    fn add(&mut self, Case { free, condition, result }: &Case) -> Option<()> {
        let taken =
            result.iter().try_fold(Linear::var(0), |rest, part| rest.plus(-1, part).ok())?;
        condition.iter().try_for_each(|forms| match (free.len(), result.len()) {
            (1, 1) => self.add_run(&change_variables(forms, &[result[0].clone(), taken.clone()])?),
            (0, _) if result.iter().all(|part| *part == Linear::default()) => {
                self.add_whole_heap(forms)
            }
            (free, parts @ 1..=3) if free + 1 == parts && taken.factors.is_empty() => {
                let (take, forms) =
                    (taken.constant.try_into().ok()?, change_variables(forms, result)?);
                (0..1 << parts).try_for_each(|filled| self.add_kind(take, filled, &forms))
            }
            _ => None,
        })
    }

    /// `forms` are in what is left and the take. They may bound the take, and nothing else.
    fn add_run(&mut self, forms: &[Linear]) -> Option<()> {
        let (left, take) = (MAX_SLOTS, MAX_SLOTS + 1);
        let (bounds, others): (Vec<_>, Vec<_>) =
            forms.iter().partition(|form| form.factor(left) == 0);
        let (least, most) = interval(&bounds, take);
        let is_implied = |form: &&Linear| {
            let [constant, slope] = [form.constant, form.factor(take).into()];
            let worst = if slope >= 0 { Some(least) } else { most };
            form.factor(left) > 0
                && worst.is_some_and(|take| {
                    slope.checked_mul(take).is_some_and(|rise| rise >= -constant)
                })
        };
        if most.is_none_or(|most| least <= most) {
            let most = most.map_or(Some(ENDLESS), |most| most.try_into().ok())?;
            (least >= 1 && others.iter().all(is_implied))
                .then(|| self.runs.push(least as u64..=most))?;
        }
        Some(())
    }

    /// `forms` say which heaps may be taken whole.
    fn add_whole_heap(&mut self, forms: &[Linear]) -> Option<()> {
        let (least, most) = interval(&forms.iter().collect::<Vec<_>>(), 0);
        let most = most.filter(|&most| most <= Code::MAX_DIGITS as i128)?;
        self.whole.extend((least.max(0)..=most).map(|take| (take as u64, 0)));
        Some(())
    }

    /// Sorts the moves in which just the parts in the mask `filled` are non-empty.
    fn add_kind(&mut self, take: u64, filled: usize, forms: &[Linear]) -> Option<()> {
        let parts: Vec<usize> = (0..3).filter(|part| filled >> part & 1 == 1).collect();
        let slopes = |form: &Linear, order: &[usize]| -> Vec<i128> {
            order.iter().map(|part| form.factor(MAX_SLOTS + part).into()).collect()
        };
        let at_ones = |form: &Linear| slopes(form, &parts).iter().sum::<i128>() + form.constant;
        if forms
            .iter()
            .any(|form| at_ones(form) < 0 && slopes(form, &parts).iter().all(|&c| c <= 0))
        {
            return Some(());
        }
        // The order of the heaps is no matter, so it is enough that the forms hold whenever the
        // parts rise in some one order. Such parts are all ones, plus ones from some place on.
        let holds_from = |order: &[usize], gap: i128| {
            forms.iter().all(|form| {
                let slopes = slopes(form, order);
                at_ones(form) + gap * slopes.last().unwrap_or(&0) >= 0
                    && (0..order.len()).all(|from| slopes[from..].iter().sum::<i128>() >= 0)
            })
        };
        let rotations = (0..parts.len().max(1)).map(|by| [&parts[by..], &parts[..by]].concat());
        let orders: Vec<Vec<usize>> =
            rotations.flat_map(|order| [order.iter().rev().copied().collect(), order]).collect();
        let bars_equal =
            |form: &Linear| at_ones(form) < 0 && slopes(form, &parts).iter().sum::<i128>() <= 0;
        let kind = (take, parts.len());
        if orders.iter().any(|order| holds_from(order, 0)) {
            self.whole.insert(kind);
        } else if kind == (0, 2) && forms.iter().any(bars_equal) {
            self.unequal |= orders.iter().any(|order| holds_from(order, 1));
            self.partial.insert((ENDLESS, 2));
        } else {
            self.partial.insert(kind);
        }
        Some(())
    }

    fn game(mut self) -> Option<HeapGame> {
        // Unequal splits stand apart, under the take `ENDLESS`, until it is known what they are part of.
        if self.partial.remove(&(ENDLESS, 2)) {
            if self.unequal
                && self.whole.is_empty()
                && self.partial.is_empty()
                && self.runs.is_empty()
            {
                return Some(HeapGame::Code(Code::grundys_game()));
            }
            self.partial.insert((0, 2));
        }
        let plain = self
            .whole
            .iter()
            .filter(|&&(take, heaps)| heaps == 0 && self.whole.contains(&(take, 1)));
        let takes = Ranges::new(plain.map(|&(take, _)| take..=take).chain(self.runs.clone()));
        let is_plain =
            |&(take, heaps): &(u64, usize)| take > 0 && heaps < 2 && takes.contains(take);
        let returns = self.whole.contains(&(0, 0)) || self.whole.contains(&(0, 1));
        if returns || !self.partial.iter().all(|kind| self.whole.contains(kind) || is_plain(kind)) {
            return None;
        }
        if self.whole.iter().all(is_plain) && takes.largest() > 0 {
            return match takes.largest() {
                ENDLESS => Some(takes.gaps()).filter(Ranges::is_within_limit).map(HeapGame::AllBut),
                _ => takes.is_within_limit().then_some(HeapGame::Subtract(Takes::Finite(takes))),
            };
        }
        let largest = self.whole.last().map_or(0, |kind| kind.0).max(takes.largest());
        if largest > Code::MAX_DIGITS as u64 {
            return None;
        }
        let mut digits = vec![0; largest as usize + 1];
        takes.members().for_each(|take| digits[take as usize] = 3);
        self.whole.iter().for_each(|&(take, heaps)| digits[take as usize] |= 1 << heaps);
        Some(HeapGame::Code(Code::new(digits)))
    }
}

/// The least and the largest `variable` that keep `forms`, which have no other, at 0 or more.
/// With no lower bound, the least is just very low.
fn interval(forms: &[&Linear], variable: usize) -> (i128, Option<i128>) {
    let (mut least, mut most) = (i128::from(i64::MIN), None::<i128>);
    for form in forms {
        let [constant, slope] = [form.constant, form.factor(variable).into()];
        match slope {
            1.. => least = least.max(-constant.div_euclid(slope)),
            0 if constant < 0 => return (1, Some(0)),
            0 => {}
            _ => most = most.into_iter().chain([constant.div_euclid(-slope)]).min(),
        }
    }
    (least, most)
}
