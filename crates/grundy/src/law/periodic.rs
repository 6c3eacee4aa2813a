//! The law of a heap game: compute until a period is proved, or say how far it came.

use super::certificate::Evidence;
use super::form::Form;
use super::guess::{LONGEST_TABLE, periodic_term, runs_term};
use super::{Law, LawQuery, Quotient};
use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::catalog::Ruleset;
use crate::engines::heap::{HeapEngine, HeapGame, Sequence, Takes, Watch};
use crate::game::{Cells, Plan};
use crate::lang::Expr;
use crate::lang::formula::Formula;
use crate::math::{Period, Values, index};
use crate::proof::Goal;
use crate::table::Summary;

/// The most terms that a statement spells out.
const MOST_LISTED: usize = 100;
/// How far to look by default where no theorem could end the search.
const OPEN_ENDED: usize = 1 << 20;
/// A period that no theorem covers is given up on after it has held for this many heaps, and for
/// this many times the heaps that it took to show.
const PATIENCE: (usize, usize) = (1 << 14, 32);

pub(crate) fn find(ruleset: &Ruleset, heap: &HeapEngine, query: &LawQuery) -> Result<Law> {
    let (game, offset, budget) = (&heap.game, heap.offset(), &query.budget);
    // The least period of the winners takes all the values.
    let watch = if query.losing || offset > 0 { Watch::Closely } else { Watch::Endlessly };
    let mut sequence = Sequence::new(game, watch, budget)?;
    let goal = match (query.upto, game) {
        (Some(upto), _) => index(upto).saturating_add(offset + 1),
        (None, HeapGame::Subtract(Takes::Endless(_))) => OPEN_ENDED,
        (None, _) => usize::MAX,
    };
    sequence.keep_only(goal);
    let total = (goal < usize::MAX).then_some(goal as u64);
    let mut stage = if query.upto.is_none() && game.may_rise() { PATIENCE.0 } else { goal };
    let (apparent, stop) = loop {
        let stop = match sequence.reach(stage, total, budget) {
            Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                Some(error)
            }
            reached => reached.map(|()| None)?,
        };
        let apparent = match sequence.proved() {
            Some((period, _)) => Some(period),
            None => sequence.search(&budget.without_time_limit())?,
        };
        let is_stuck = |period: Period| {
            stage / PATIENCE.1 >= period.start + period.length
                && game.theorem(&period, sequence.values()).is_none()
        };
        if stop.is_some()
            || stage == goal
            || sequence.proved().is_some()
            || apparent.is_some_and(is_stuck)
        {
            break (apparent, stop);
        }
        stage = stage.saturating_mul(2);
    };
    sequence.save()?;
    if !sequence.is_whole() {
        return of_stream(ruleset, game, (&sequence, apparent), stop, &budget.without_time_limit());
    }

    let (values, len) = (sequence.values(), sequence.values().len());
    let shown = |period: Period| Period { start: period.start.saturating_sub(offset), ..period };
    let law = |period: Period| match query.losing {
        true => {
            let winners = shown(of_winners(period, values));
            // A period that rises may end the table with its last losing heap.
            Law::periodic_winners(winners, |n| n + offset < len && values.get(n + offset) == 0)
        }
        false => Law::periodic(shown(period), |n| values.get(n + offset)),
    };
    if let Some((period, theorem)) = sequence.proved() {
        return Ok(law(period).by_period(shown(period), theorem.basis(), ruleset));
    }
    let cells = Cells { skipped: offset, ..Cells::of(values) };
    let upto = len.saturating_sub(offset + 1) as u64;
    // A pattern counts as apparent once every take has come into play, and it has filled two
    // periods and the last quarter.
    let apparent = apparent.filter(|_| len > game.largest_take());
    let law = match apparent.filter(|p| len - p.start >= (2 * p.length).max(len / 4).max(16)) {
        Some(period) => {
            let prospect = match game.theorem(&period, values) {
                Some(theorem) => {
                    say!(would_prove, theorem = theorem.name, count = theorem.values_needed)
                }
                None => say!(no_theorem_could_prove),
            };
            law(period).conjectured(upto, prospect)
        }
        None => {
            let (plan, budget) = (Plan::line(cells.len()), budget.without_time_limit());
            Law::unknown(upto, Some(Summary::of(&cells, cells.len(), &plan, &budget)?))
        }
    };
    Ok(law.stopped_by(stop))
}

/// The law of a sequence that has let go of most of its values.
fn of_stream(
    ruleset: &Ruleset,
    game: &HeapGame,
    (sequence, period): (&Sequence, Option<Period>),
    stop: Option<Error>,
    budget: &Budget,
) -> Result<Law> {
    let upto = sequence.len() as u64 - 1;
    let theorem = |period| Some((period, game.theorem(&period, sequence.values())?));
    let Some((period @ Period { start, length, .. }, theorem)) = period.and_then(theorem) else {
        return Ok(Law::unknown(upto, None).stopped_by(stop));
    };
    // These are all that a statement and its code spell out.
    let heaps = match start == 0 || start + length <= LONGEST_TABLE {
        true => 0..start + length,
        false => start..start + length.min(MOST_LISTED),
    };
    let values = sequence.read(heaps.clone(), budget)?;
    let law = Law::periodic(period, |heap| values[heap - heaps.start]);
    if sequence.proved().is_none() {
        let prospect = say!(would_prove, theorem = theorem.name, count = theorem.values_needed);
        return Ok(law.conjectured(upto, prospect).stopped_by(stop));
    }
    Ok(law.by_period(period, theorem.basis(), ruleset))
}

/// The misère law of a heap game, if its quotient soon has a period.
pub(super) fn by_quotient(game: &Ruleset, query: &LawQuery) -> Result<Option<Law>> {
    let budget = &query.budget;
    let Some(found) = game.repeating_quotient(query.upto.unwrap_or(u64::MAX), budget)? else {
        return Ok(None);
    };
    let (Some(period), mut winners) = (found.period, Values::default()) else { return Ok(None) };
    winners.extend(
        &Vec::from_iter(found.heaps.iter().map(|&(_, x)| u32::from(!found.loses(x)))),
        budget,
    )?;
    let law = Law::periodic_winners(of_winners(period, &winners), |heap| winners.get(heap) == 0);
    let quotient = Quotient::new(game, found);
    let law =
        law.proved(quotient.basis_words(), game, (Goal::MisereLosing, quotient.evidence()), None);
    let sums = Message::join([quotient.headline(), quotient.tables()], "\n");
    Ok(Some(Law { sums: Some(sums), quotient: Some(quotient), ..law }))
}

/// A period of the values that is known, or is proved by the first `most` of them.
pub(crate) fn proved_period(game: &Ruleset, most: u64, budget: &Budget) -> Result<Option<Period>> {
    match game.as_heap() {
        Some(heap) => heap.proved_period(index(most), budget),
        _ => Ok(game.engine().known_law(false).and_then(|law| law.period)),
    }
}

/// Checks a claimed period on as many values as its theorem needs, with no search for one.
pub(crate) fn confirm(
    heap: &HeapEngine,
    claimed: Period,
    budget: &Budget,
) -> Result<(Message, Result<Message, Message>)> {
    let (game, offset) = (&heap.game, heap.offset());
    let period = Period { start: claimed.start + offset, ..claimed };
    let mut sequence = Sequence::new(game, Watch::Never, budget)?;
    sequence.reach(period.start + period.length + 1, None, budget)?;
    let claim = Law::periodic(claimed, |n| sequence.values().get(n + offset)).statement;
    let Some(theorem) = game.theorem(&period, sequence.values()) else {
        return Ok((claim, Err(say!(no_theorem_covers))));
    };
    let mut heap = period.start;
    while heap + period.length < theorem.values_needed {
        if heap + period.length >= sequence.values().len() {
            let goal = (2 * (heap + period.length)).min(theorem.values_needed);
            sequence.reach(goal, Some(theorem.values_needed as u64), budget)?;
        }
        let value = |heap| u64::from(sequence.values().get(heap));
        if value(heap + period.length) != value(heap) + period.saltus() {
            return Ok((claim, Err(say!(period_fails, heap = heap - offset))));
        }
        heap += 1;
    }
    Ok((claim, Ok(theorem.basis())))
}

/// The least period of the winners, given one of the values.
fn of_winners(period: Period, values: &Values) -> Period {
    let loses = |heap: usize| values.get(heap) == 0;
    let end = period.start + period.length;
    if period.saltus > 0 {
        let start = (0..end).rfind(|&heap| loses(heap)).map_or(0, |heap| heap + 1);
        return Period { start, length: 1, saltus: 0 };
    }
    let repeats =
        |length: usize| (period.start..end - length).all(|n| loses(n) == loses(n + length));
    let mut divisors = (1..period.length).filter(|&length| period.length.is_multiple_of(length));
    let length = divisors.find(|&length| repeats(length)).unwrap_or(period.length);
    let start = (0..period.start).rfind(|&n| loses(n) != loses(n + length)).map_or(0, |n| n + 1);
    Period { start, length, saltus: 0 }
}

impl Law {
    pub(super) fn periodic(period: Period, value: impl Fn(usize) -> u32) -> Self {
        let Period { start, length, saltus } = period;
        let rise = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
        let shift = format!("g(n + {length}) = g(n){rise}");
        let mut statement = say!(stated_period, shift, start);
        if length <= MOST_LISTED {
            let terms = list((start..start + length).map(&value));
            statement = say!(stated_period_terms, law = statement, terms);
        }
        Self::of_period(statement, period, false, |heap| value(heap).into())
    }

    fn periodic_winners(period: Period, loses: impl Fn(usize) -> bool) -> Self {
        let Period { start, length, .. } = period;
        let early = list((0..start).filter(|&heap| loses(heap)));
        let losing = (start..start + length).filter(|&heap| loses(heap));
        let mut residues: Vec<usize> = losing.map(|heap| heap % length).collect();
        residues.sort_unstable();
        // Whichever of the losers and the winners are the fewer are listed.
        let lists_winners = length < 2 * residues.len() && residues.len() < length;
        let winners = (0..length).filter(|rest| residues.binary_search(rest).is_err());
        let from = (start > 0 || length == 1).then(|| format!("n >= {start}").into());
        let among = |item: String| match lists_winners {
            true => say!(stated_no_member, item, set = format!("{{{}}}", list(winners))),
            false => say!(stated_member, item, set = format!("{{{}}}", list(residues.iter()))),
        };
        let late = from.into_iter().chain((length > 1).then(|| among(format!("n mod {length}"))));
        let late = late.reduce(|first, second| say!(both_hold, first, second));
        let early = (!early.is_empty()).then(|| say!(stated_early, early));
        let cases = early.into_iter().chain(late.filter(|_| !residues.is_empty()));
        let condition = cases.reduce(|early, late| say!(stated_either, early, late));
        let condition = condition.unwrap_or(say!(stated_member, item = "n", set = "{}"));
        let statement = say!(stated_losing, position = "n", condition);
        Self::of_period(statement, period, true, |heap| loses(heap).into())
    }

    /// The law of `period`, with code if that is short.
    fn of_period(
        statement: Message,
        period: Period,
        losing: bool,
        value: impl Fn(usize) -> i64,
    ) -> Self {
        if let Some(term) = simple_form(period, losing, &value) {
            let formula = Formula::new(&["n"], term);
            return Self::new(
                Form::Period(period, Some(formula.clone())),
                formula.statement(losing),
                losing,
            );
        }
        let is_short = period.start + period.length <= LONGEST_TABLE;
        let formula = is_short.then(|| Formula::new(&["n"], periodic_term(period, losing, value)));
        Self { is_losing: losing, ..Self::new(Form::Period(period, formula), statement, losing) }
    }

    /// This law, as proved by a `period` of the values.
    fn by_period(self, period: Period, basis: Message, game: &Ruleset) -> Self {
        let Period { start, length, saltus } = period;
        let evidence = Evidence::Period { preperiod: start, period: length, saltus };
        self.proved(basis, game, (Goal::Values, evidence), None)
    }

    fn conjectured(self, checked_upto: u64, prospect: Message) -> Self {
        self.seen(checked_upto, say!(holds_upto, checked_upto, prospect))
    }
}

/// The term of a period that is too long to list, if its values count up in blocks, and then have few runs.
fn simple_form(
    Period { start, length, saltus }: Period,
    losing: bool,
    value: &impl Fn(usize) -> i64,
) -> Option<Expr> {
    const MOST_RUNS: usize = 4;
    (start == 0 && saltus == 0 && length > MOST_LISTED).then_some(())?;
    let (place, block) =
        (Expr::slot(0) % length as i64, (0..length).position(|heap| value(heap) != value(0))?);
    let cycle = (block..length)
        .step_by(block)
        .position(|heap| value(heap) == value(0))
        .map(|blocks| blocks + 1);
    let counted = |heap: usize| cycle.map_or(heap / block, |cycle| heap / block % cycle) as i64;
    let end = (0..length)
        .position(|heap| {
            value(heap) != if losing { (counted(heap) == 0).into() } else { counted(heap) }
        })
        .unwrap_or(length);
    let ends = (end..length).filter(|&heap| heap + 1 == length || value(heap) != value(heap + 1));
    let runs: Vec<(i64, i64)> =
        ends.take(MOST_RUNS + 1).map(|heap| (heap as i64, value(heap))).collect();
    (runs.len() <= MOST_RUNS).then_some(())?;
    let blocks =
        cycle.into_iter().fold(place.clone() / block as i64, |blocks, cycle| blocks % cycle as i64);
    let (is_early, late) = (place.clone().below(end as i64), runs_term(&place, &runs, losing));
    let early = match losing {
        true if cycle.is_none() && block > 1 => place.below(block as i64),
        true => blocks.is(0),
        false => blocks,
    };
    Some(match (runs.is_empty(), losing) {
        (true, _) => early,
        (_, true) => is_early.decide(early, late),
        _ => is_early.choose(early, late),
    })
}

fn list(terms: impl Iterator<Item = impl ToString>) -> String {
    let mut terms: Vec<_> = terms.take(MOST_LISTED + 1).map(|term| term.to_string()).collect();
    if let Some(extra) = terms.get_mut(MOST_LISTED) {
        *extra = "...".into();
    }
    terms.join(", ")
}
