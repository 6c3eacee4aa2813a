//! The terms and the lines that read only a few neighbouring members of a list.

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::lang::{Binary, Clause, Expr, Family, Field, Fold, Item, Kind, Line, Rule, Term};
use crate::proof::stated::{provided, refused};

/// How far from its own place a term may read.
pub(super) const REACH: i64 = 2;
/// The most members that a line may name.
const WIDEST: usize = 4;

/// What a fold has for each place of the list in slot 0. Its slots are the place, the length, and
/// the members from [`REACH`] places before.
pub(super) struct Local {
    pub term: Expr,
    /// The members that it reads, counted from its place.
    pub reach: RangeInclusive<i64>,
}

fn is_the_list(expr: &Expr) -> bool {
    expr.kind == Kind::ListSlot(0)
}

/// The slot of a comprehension's name, its clause's set, its tests and its item.
fn comprehension(list: &Expr) -> Option<(usize, &crate::lang::Set, Vec<&Expr>, &Expr)> {
    let Kind::Each(item, clauses) = &list.kind else { return None };
    let [Clause::For { slot, set, .. }, tests @ ..] = &clauses[..] else { return None };
    let tests =
        tests.iter().map(|clause| if let Clause::If(test) = clause { Some(test) } else { None });
    Some((*slot, set, tests.collect::<Option<_>>()?, item))
}

/// f, with x in slot 0, if `list` is `f for x in a` or a itself. It is 0 where a test fails.
pub(crate) fn of_one_member(list: &Expr) -> Option<Expr> {
    if is_the_list(list) {
        return Some(Expr::slot(0));
    }
    let (bound, set, tests, item) = comprehension(list)?;
    let term = tests.into_iter().rfold(item.clone(), |then, test| test.clone().choose(then, 0));
    (set.family == Family::List && is_the_list(&set.arguments[0]) && !term.reads(0))
        .then(|| term.replaced(&Expr::slot(bound), &Expr::slot(0)))
}

/// The test of a place that `list` takes, if it is the list, or a slice of it to the end.
fn taken_by(list: &Expr) -> Option<Expr> {
    let (first, step) = match &list.kind {
        Kind::ListSlot(0) => (0, 1),
        Kind::Slice([has_first, false], four) if is_the_list(&four[0]) => {
            (if *has_first { four[1].as_number()? } else { 0 }, four[3].as_number()?)
        }
        _ => return None,
    };
    let (place, length) = (Expr::slot(0), Expr::slot(1));
    let is_in_step = || (place.clone() - first).op(Binary::Remainder, step).is(0);
    (first >= 0 && step > 0).then(|| {
        Expr::joined(
            Binary::And,
            [Expr::from(first).at_most(place.clone()), place.clone().below(length), is_in_step()],
        )
    })
}

impl Local {
    /// At the places that `list` passes over, it is `neutral`.
    pub fn of(list: &Expr, neutral: i64) -> Option<Self> {
        let (place, length, reach) = (Expr::slot(0), Expr::slot(1), Cell::new((0, 0)));
        let member = |offset: i64| {
            reach.update(|(low, high): (i64, i64)| (low.min(offset), high.max(offset)));
            let at = place.clone() + offset;
            let is_inside =
                Expr::from(0).at_most(at.clone()).op(Binary::And, at.below(length.clone()));
            provided(is_inside, Expr::slot((2 + REACH + offset) as usize))
        };
        let Some((bound, set, tests, item)) = comprehension(list) else {
            return Some(Self { term: taken_by(list)?.choose(member(0), neutral), reach: 0..=0 });
        };
        let is_of_places = set.family == Family::Range;
        let offset = |at: &Expr| match &at.kind {
            Kind::Slot(slot) if *slot == bound => Some(0),
            Kind::Binary(Binary::Add, both) if both[0] == Expr::slot(bound) => both[1].as_number(),
            Kind::Binary(Binary::Subtract, both) if both[0] == Expr::slot(bound) => {
                both[1].as_number()?.checked_neg()
            }
            _ => None,
        };
        let local = |expr: &Expr| {
            expr.rewritten(&|node| match &node.kind {
                Kind::Slot(slot) if *slot == bound => {
                    Some(if is_of_places { place.clone() } else { member(0) })
                }
                Kind::Fold(Fold::Len, list) if is_the_list(list) => Some(length.clone()),
                Kind::Index(both) if is_of_places && is_the_list(&both[0]) => {
                    let near = offset(&both[1]).filter(|offset| (-REACH..=REACH).contains(offset));
                    Some(near.map_or_else(refused, member))
                }
                Kind::Slot(_) | Kind::Each(..) => Some(refused()),
                _ => None,
            })
        };
        let is_taken = match (set.family, &set.arguments[..]) {
            (Family::Range, [first, last]) if first.as_number()? >= 0 => first
                .clone()
                .at_most(place.clone())
                .op(Binary::And, place.clone().at_most(local(last))),
            (Family::List, [list]) => taken_by(list)?,
            _ => return None,
        };
        let tested =
            tests.into_iter().rfold(local(item), |then, test| local(test).choose(then, neutral));
        let term = is_taken.choose(tested, neutral);
        Some(Self { term, reach: reach.get().0..=reach.get().1 })
    }
}

/// A line that gives new values to a run of members. In its expressions, the slot of a list holds
/// the list's length.
pub(super) struct Window {
    /// The slots of what comes before the run and after it. With none, the run is at that end.
    pub outside: [Option<usize>; 2],
    /// The slot of each member of the run.
    pub members: Vec<usize>,
    pub clauses: Vec<Clause>,
    pub results: Vec<Expr>,
}

impl Window {
    fn of(line: &Line) -> Option<Self> {
        let [Clause::Match { is_bag: false, items, .. }, clauses @ ..] = &line.clauses[..] else {
            return None;
        };
        let [Term::Part(fields)] = &line.result[..] else { return None };
        let [Expr { kind: Kind::List(results), .. }] = &fields[..] else { return None };
        let (mut items, mut results, mut outside) = (&items[..], &results[..], [None; 2]);
        let is_all_of = |item: &Expr, slot: usize| *item == Expr::list(slot).spread();
        if let ([Item::Star(slot), rest @ ..], [first, others @ ..]) = (items, results) {
            (items, results, outside[0]) =
                (rest, others, Some(is_all_of(first, *slot).then_some(*slot)?));
        }
        if let ([rest @ .., Item::Star(slot)], [others @ .., last]) = (items, results) {
            (items, results, outside[1]) =
                (rest, others, Some(is_all_of(last, *slot).then_some(*slot)?));
        }
        let (mut members, mut tests) = (Vec::new(), Vec::new());
        for (spare, item) in (crate::lang::MAX_SLOTS..).zip(items) {
            members.push(match item {
                Item::Any(slot) => *slot,
                Item::Equal(known) => {
                    tests.push(Clause::If(Expr::slot(spare.min(63)).is(known.clone())));
                    spare
                }
                Item::Star(_) => return None,
            });
        }
        let with_lengths = |expr: &Expr| {
            expr.rewritten(&|node| match &node.kind {
                Kind::Fold(Fold::Len, list) => match list.kind {
                    Kind::ListSlot(slot) if slot == 0 || outside.contains(&Some(slot)) => {
                        Some(Expr::slot(slot))
                    }
                    _ => None,
                },
                _ => None,
            })
        };
        let mut clauses = [&tests, clauses].concat();
        clauses
            .iter_mut()
            .flat_map(Clause::expressions_mut)
            .for_each(|expr| *expr = with_lengths(expr));
        let is_kept = results.len() == items.len() && !results.iter().any(Expr::is_spread);
        (is_kept && (1..=WIDEST).contains(&items.len())).then(|| Self {
            outside,
            members,
            clauses,
            results: results.iter().map(with_lengths).collect(),
        })
    }

    /// The places in its run from the first that it may change to the last.
    pub fn changed(&self) -> RangeInclusive<i64> {
        let is_changed = |at: &usize| self.results[*at] != Expr::slot(self.members[*at]);
        let changed = || (0..self.members.len()).filter(is_changed).map(|at| at as i64);
        changed().min().unwrap_or(0)..=changed().max().unwrap_or(0)
    }
}

/// A rule on one list, whose lines and `where` conditions are all local.
pub(crate) struct Windows {
    pub(super) lines: Vec<Window>,
    pub(super) conditions: Vec<Local>,
}

impl Windows {
    pub fn of(rule: &Rule) -> Option<Self> {
        let condition = |condition: &Expr| match &condition.kind {
            Kind::Fold(Fold::All, list) => Local::of(list, 1),
            _ => None,
        };
        let is_plain_list = rule.schema.fields == [Field::List] && rule.letters.is_none();
        (is_plain_list && rule.opening.is_none() && rule.free.is_empty()).then_some(())?;
        Some(Self {
            lines: rule.lines.iter().map(Window::of).collect::<Option<_>>()?,
            conditions: rule.domain.iter().map(condition).collect::<Option<_>>()?,
        })
    }
}
