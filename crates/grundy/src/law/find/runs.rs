//! A law that is constant on ever longer runs of heaps. A table shows the first of them, and they
//! give the value of any heap whose options lie in them, so the later ends are found by halving.

use super::fitting::{Scope, Target, fitted};
use crate::base::{Flow, Result, Stop};
use crate::catalog::Ruleset;
use crate::lang::formula::Formula;
use crate::lang::{Expr, Machine, Sink, Sum};
use crate::law::form::Form;
use crate::law::guess::runs_term;
use crate::law::samples::Data;
use crate::law::{Law, LawQuery};

const MOST_RUNS: usize = 40;
const FARTHEST: i64 = 10i64.pow(18);
/// Each heap that is tried is larger than the last by this part of it.
const STRIDE: i64 = 32;
/// The work that one heap's moves may take.
const ALLOWANCE: u64 = 1 << 12;

/// Each run's last heap, and its value.
type Runs = Vec<(i64, i64)>;

/// The law of the runs of `data`, if they go on far past it: a formula if one gives them, and else their list.
pub(super) fn law(game: &Ruleset, data: &Data, query: &LawQuery) -> Result<Option<Law>> {
    let is_plain = data.names.len() == 1
        && query.start.is_none()
        && !query.misere
        && data.samples.len() as i64 == data.bounds.0 + 1;
    let Some(engine) = game.as_rule().filter(|engine| is_plain && engine.rule.domain.is_empty())
    else {
        return Ok(None);
    };
    let value = |value: i64| if query.losing { (value != 0).into() } else { value };
    let ends = data.samples.chunk_by(|x, y| value(x.value) == value(y.value)).flat_map(<[_]>::last);
    let mut runs: Runs = ends.map(|last| (last.variables[0], value(last.value))).collect();
    let grows = runs.windows(2).rev().skip(1).all(|pair| pair[1].0 >= pair[0].0 + pair[0].0 / 8);
    if !grows
        || !(3..MOST_RUNS).contains(&runs.len())
        || runs.iter().any(|&(_, value)| value < 0)
        || query.losing && engine.rule.may_split()
    {
        return Ok(None);
    }
    let (seen, machine) = (runs.len(), Machine::new(engine.rule.clone(), &query.budget));
    extend(&mut runs, &|runs, heap| Some(value(mex(&machine, runs, heap)?)));
    query.budget.check(phrase!(unit_values), 0)?;
    if runs.len() == seen {
        return Ok(None);
    }
    let target = if query.losing { Target::Losses } else { Target::Values };
    let guessed = fitted(data, target, Scope::Quick(None), &query.budget)?;
    let stated: Runs = runs
        .iter()
        .map(|&(end, value)| (end, if query.losing { 1 - value } else { value }))
        .collect();
    let says = |formula: &Formula, heap: i64| {
        formula.value(formula.quickest(), &[heap.into()], &query.budget).ok().flatten()
    };
    let is_right = guessed.as_ref().and_then(Law::formula).is_some_and(|formula| {
        let due = |value: i64| {
            Some(if formula.term.is_condition() { (value == 0).into() } else { value.into() })
        };
        let mut ends =
            runs.iter().copied().chain(runs.windows(2).map(|pair| (pair[0].0 + 1, pair[1].1)));
        formula.term.is_condition() == query.losing
            && ends.all(|(heap, value)| says(formula, heap) == due(value))
    });
    if is_right {
        return Ok(guessed);
    }
    let (n, last) = (Expr::slot(0), runs[runs.len() - 1].0);
    let formula = Formula::new(&[&data.names[0]], runs_term(&n, &stated, query.losing));
    let formula = Formula { domain: Some(n.at_most(last)), ..formula };
    let basis = say!(runs_went_on, range = data.range());
    Ok(Some(
        Law::new(Form::Formula(formula.clone()), formula.statement(query.losing), query.losing)
            .seen(data.bounds.0 as u64, basis),
    ))
}

/// Lengthens the last run and adds others, for as long as `value` has an answer.
fn extend(runs: &mut Runs, value: &dyn Fn(&Runs, i64) -> Option<i64>) -> Option<()> {
    loop {
        let &(mut low, current) = runs.last().filter(|&&(end, _)| end < FARTHEST)?;
        let mut high = (low + low / STRIDE + 1).min(FARTHEST);
        if value(runs, high)? == current {
            runs.last_mut()?.0 = high;
            continue;
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            if value(runs, middle)? == current { low = middle } else { high = middle }
        }
        let next = value(runs, high)?;
        runs.last_mut()?.0 = low;
        (runs.len() < MOST_RUNS).then(|| runs.push((high, next)))?;
    }
}

/// The value of `heap`, if its moves are few runs, and all that they leave lies in `runs`.
fn mex(machine: &Machine, runs: &Runs, heap: i64) -> Option<i64> {
    let mut options = Options { runs, values: Vec::new() };
    machine.allowance.set(machine.work.get() + ALLOWANCE);
    machine.all_moves(&[heap], &mut options).ok()?;
    (0..).find(|value| !options.values.contains(value))
}

struct Options<'a> {
    runs: &'a Runs,
    values: Vec<i64>,
}

impl Options<'_> {
    fn run_of(&self, heap: i64) -> Result<usize, Stop> {
        self.runs.iter().position(|&(end, _)| heap <= end).ok_or(Stop::ENOUGH)
    }
}

impl Sink for Options<'_> {
    fn one(&mut self, sum: &Sum) -> Flow {
        let mut heaps = sum.numbers.iter().zip(&sum.copies);
        let total = heaps.try_fold(0, |total, (&heap, copies)| {
            self.run_of(heap).map(|run| total ^ (self.runs[run].1 * (copies % 2)))
        });
        total.map(|total| self.values.push(total))
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        let (&[first], &[step @ (-1 | 1)], [1]) = (&sum.numbers[..], step, &sum.copies[..]) else {
            return crate::lang::each_of_run(self, sum, step, len, machine);
        };
        let last = first + step * (len as i64 - 1);
        let met = self.run_of(first.min(last))?..=self.run_of(first.max(last))?;
        self.values.extend(self.runs[met].iter().map(|&(_, value)| value));
        Ok(())
    }
}
