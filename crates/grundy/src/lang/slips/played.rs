//! Slips that show in a rule's moves.

use super::{positions, side};
use crate::base::{Flow, Message, Stop};
use crate::lang::eval::{Machine, Sink, Sum, each_of_run};
use crate::lang::operators::Binary;
use crate::lang::positions::Extent;
use crate::lang::syntax::{Expr, Kind};
use crate::math::show;

/// The work that each look at the rule's moves may take, and the positions that it starts from.
const ALLOWANCE: u64 = 1 << 17;
const SMALL_POSITIONS: u64 = 256;

/// Finds the first move that passes `test`, among the runs in which one `may_pass`.
struct First<T, R> {
    test: T,
    may_pass: R,
    found: Option<Vec<i64>>,
}

impl<T: Fn(&[i64]) -> bool, R: Fn(&[i64], &[i64], u64) -> bool> Sink for First<T, R> {
    fn one(&mut self, sum: &Sum) -> Flow {
        self.found = (self.test)(&sum.numbers).then(|| sum.numbers.clone());
        if self.found.is_some() { Err(Stop::ENOUGH) } else { Ok(()) }
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        let len = if (self.may_pass)(&sum.numbers, step, len) { len } else { 0 };
        each_of_run(self, sum, step, len, machine)
    }
}

impl Machine {
    fn renew_allowance(&self) {
        self.allowance.set(self.work.get().saturating_add(ALLOWANCE));
    }

    /// A fault keeps a position out.
    fn is_admitted(&self, position: &[i64]) -> bool {
        self.admits(position).is_ok_and(|admitted| admitted)
    }

    /// The small positions of the game, for as long as a fresh allowance lasts.
    fn small_positions(&self) -> impl Iterator<Item = Vec<i64>> {
        self.renew_allowance();
        let all = positions(self.rule.arity, side(self.rule.arity, SMALL_POSITIONS));
        all.take_while(|_| !self.is_spent()).filter(|at| self.is_admitted(at))
    }

    /// What the first of `line`'s moves from `position` that passes `test` leaves. A fault is none.
    fn first_move(
        &self,
        line: usize,
        position: &[i64],
        test: impl Fn(&[i64]) -> bool,
    ) -> Option<Vec<i64>> {
        let mut first = First { test, may_pass: |_: &[i64], _: &[i64], _| true, found: None };
        let _ = self.line_moves(line, position, &mut first);
        first.found
    }

    fn are_admitted(&self, parts: &[i64]) -> bool {
        parts.chunks(self.rule.arity).all(|part| self.is_admitted(part))
    }

    /// A move from a position to itself.
    pub(super) fn pass(&self) -> Option<Message> {
        let passes = self.small_positions().flat_map(|at| {
            let lines = (0..self.rule.lines.len())
                .filter(|&line| self.first_move(line, &at, |left| left == at).is_some());
            lines.map(|line| (line, at.clone())).collect::<Vec<_>>()
        });
        let passes: Vec<_> = passes.collect();
        let ((index, position), rule) = (passes.first()?, &self.rule);
        let line = &rule.lines[*index];
        let changes =
            line.coordinates().unwrap_or_default().into_iter().zip(&line.names.slots).enumerate();
        let changes = changes.filter_map(|(slot, (expr, (name, _)))| match &expr.kind {
            Kind::Slot(same) if *same == slot => None,
            _ if passes.iter().all(|(_, at)| *at == [0]) => Some(format!("{name} > 0")),
            Kind::Binary(Binary::Subtract, both) if both[0].kind == Kind::Slot(slot) => {
                Some(format!("{} != 0", rule.at(both[1].span)))
            }
            _ => Some(format!("{} != {name}", rule.at(expr.span))),
        });
        let mend = match changes.collect::<Vec<_>>().join(" or ") {
            condition if condition.is_empty() => Message::default(),
            condition => say!(slip_forbid, line = rule.at(line.span), condition),
        };
        let position = show(position);
        Some(rule.warning(line.span, say!(slip_pass, position, mend)))
    }

    /// The same for a rule on lists, text or grids.
    pub(super) fn pass_on_lists(&self) -> Option<Message> {
        let (rule, mut found) = (&self.rule, None);
        let extent = Extent {
            upto: 3,
            length: Some(4),
            letters: rule.letters.as_deref().unwrap_or_default(),
        };
        self.allowance.set(ALLOWANCE);
        let _ = rule.schema.positions(&extent, &mut |position| {
            let is_pass = |sum: &Sum| sum.numbers == position && sum.copies == [1];
            let passes = |line: &usize| {
                let listed = self.line_moves(*line, position, &mut |sum: &Sum| {
                    if is_pass(sum) { Err(Stop::ENOUGH) } else { Ok(()) }
                });
                listed.is_err_and(|stop| stop.into_result().is_ok())
            };
            if self.is_admitted(position) {
                found = (0..rule.lines.len())
                    .find(passes)
                    .map(|line| (line, rule.schema.show(position)));
            }
            if found.is_some() { Err(Stop::ENOUGH) } else { self.tick(8) }
        });
        found.map(|(line, position)| {
            rule.warning(rule.lines[line].span, say!(slip_pass, position, mend = ""))
        })
    }

    /// A number that moves raise past every bound that the rule names, and that none lowers.
    pub(super) fn growth(&self) -> Option<Message> {
        const STEPS: usize = 12;
        let (rule, lines) = (&self.rule, 0..self.rule.lines.len());
        let numbers = rule.text().split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<i64>);
        let has_powers =
            rule.text().contains("**") || rule.text().contains("<<") || rule.text().contains("1e");
        let largest =
            numbers.chain(rule.parameters().iter().map(|(_, value)| *value)).max().unwrap_or(0);
        let far =
            vec![largest.checked_add(100)?.checked_pow(2).filter(|_| !has_powers)?; rule.arity];
        self.renew_allowance();
        let changes = |line: usize, from: &[i64], at: usize, sign: i64| {
            let is_changed = |number: i64| (number - from[at]).signum() == sign;
            let test = |left: &[i64]| {
                left.len() == from.len()
                    && is_changed(left[at])
                    && self.are_admitted(left)
                    && (sign < 0 || left.iter().zip(from).all(|(to, from)| to >= from))
            };
            let may_pass = |first: &[i64], step: &[i64], len: u64| {
                first.len() == from.len()
                    && (is_changed(first[at])
                        || is_changed(first[at] + (len - 1) as i64 * step[at]))
            };
            let mut first = First { test, may_pass, found: None };
            let _ = self.line_moves(line, from, &mut first);
            first.found
        };
        let (line, at) = lines
            .clone()
            .flat_map(|line| (0..rule.arity).map(move |at| (line, at)))
            .find(|&(line, at)| {
                let walk =
                    std::iter::successors(Some(far.clone()), |from| changes(line, from, at, 1));
                let walk: Vec<_> = walk.take(STEPS).collect();
                walk.len() == STEPS
                    && !walk
                        .iter()
                        .any(|from| lines.clone().any(|line| changes(line, from, at, -1).is_some()))
            })
            .filter(|_| !self.is_spent())?;
        let (line, name) = (&rule.lines[line], &rule.lines[line].names.slots[at].0);
        let cause = match line.coordinates().map(|coordinates| coordinates[at]) {
            Some(expr @ Expr { kind: Kind::Binary(Binary::Add, both), .. })
                if both[0].kind == Kind::Slot(at) =>
            {
                let taken = format!("{name} - {}", rule.at(both[1].span));
                let mended = rule.with(line.span, expr.span, &taken);
                say!(slip_grows_by_adding, name, mended)
            }
            _ => say!(slip_grows, name),
        };
        Some(rule.warning(line.span, cause))
    }

    /// A `where` that keeps out all that any move leaves.
    pub(super) fn stuck(&self) -> Option<Message> {
        let span = self.rule.domain.first()?.span;
        let has_move = |test: &dyn Fn(&[i64]) -> bool| {
            self.small_positions()
                .filter(|at| {
                    (0..self.rule.lines.len()).any(|line| self.first_move(line, at, test).is_some())
                })
                .count()
        };
        let is_stuck = has_move(&|_| true) > 8
            && has_move(&|left| self.are_admitted(left)) == 0
            && !self.is_spent();
        is_stuck.then(|| self.rule.warning(span, say!(slip_no_move)))
    }
}
