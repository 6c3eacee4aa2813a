//! Two quicker ways through a line's last `for`. At any doubt they leave the work to the plain
//! evaluator, so that only it decides what is an error.

use super::machine::{Machine, Sink, Sum};
use super::members::Members;
use super::plan::{MOST_NUMBERS, Plan};
use crate::base::Flow;
use crate::lang::operators::Binary;
use crate::lang::rule::Line;
use crate::lang::syntax::{Clause, Expr, Frame, Kind};

/// Members that are evaluated together.
const LANES: usize = 128;
/// Fewer members than this are not worth a batch.
const FEW: u64 = 6;

type Lanes = [i64; LANES];

impl Machine {
    /// Hands `sink` the moves from the plan's `for` on.
    pub fn batched(
        &self,
        line: &Line,
        plan: &Plan,
        frame: &mut Frame,
        sum: &mut Sum,
        sink: &mut impl Sink,
    ) -> Flow {
        let [Clause::For { set, .. }, conditions @ ..] = &line.clauses[plan.clause..] else {
            unreachable!("a plan starts at a `for`")
        };
        let members = self.members(set, frame)?;
        self.charge(60 + 25 * plan.coordinates.len() as u64);
        let mut step = [0; MOST_NUMBERS];
        if let Members::Range(first, len @ 2..) = members
            && plan.is_straight
            && let Some(len) = self.straighten(plan, (first, len), frame, sum, &mut step)
        {
            return if len == 0 {
                Ok(())
            } else {
                sink.run(sum, &step[..plan.coordinates.len()], len, self)
            };
        }
        let mut columns = Vec::new();
        for start in (0..members.len()).step_by(LANES) {
            let len = (members.len() - start).min(LANES as u64);
            let mut batch = [0; LANES];
            batch.iter_mut().zip(start..start + len).for_each(|(x, index)| *x = members.get(index));
            let batch = &batch[..len as usize];
            self.charge(len * plan.size);
            self.tick(2 * len)?;
            let kept =
                (len >= FEW).then(|| self.tabulate(plan, conditions, batch, frame, &mut columns));
            let Some(kept) = kept.flatten() else {
                for &member in batch {
                    frame[plan.slot] = member;
                    self.each(conditions, frame, &mut |frame| self.emit(line, frame, sum, sink))?;
                }
                continue;
            };
            Self::shape(plan, sum);
            for lane in 0..kept {
                let mut signs = 0;
                for (number, column) in sum.numbers.iter_mut().zip(&columns) {
                    (*number, signs) = (column[lane], signs | column[lane]);
                }
                if signs >= 0 {
                    sink.one(sum)?;
                }
            }
        }
        Ok(())
    }

    fn shape(plan: &Plan, sum: &mut Sum) {
        sum.numbers.resize(plan.coordinates.len(), 0);
        sum.ends.clone_from(&plan.ends);
        sum.copies.clear();
        sum.copies.resize(plan.ends.len(), 1);
    }

    /// Puts the first move of a straight range in `sum` and the difference between moves in `step`,
    /// and returns how many there are. What does not overflow at the ends does not in between.
    fn straighten(
        &self,
        plan: &Plan,
        (first, len): (i64, u64),
        frame: &mut Frame,
        sum: &mut Sum,
        step: &mut [i64],
    ) -> Option<u64> {
        let last = i64::try_from(len - 1).ok()?;
        let (mut from, mut to) = (0, last);
        Self::shape(plan, sum);
        // Keeps to where `term` is not negative, and gives its first value and its step.
        let mut follow = |term: &Expr| {
            let mut at = |member: i64| {
                frame[plan.slot] = member;
                self.evaluate(term, frame).ok()
            };
            let start = at(first)?;
            let end = if term.reads(plan.slot) { at(first + last)? } else { start };
            let step = match end.checked_sub(start)? {
                0 => 0,
                rise if rise.unsigned_abs() == last as u64 => rise.signum(),
                rise => rise / last,
            };
            match (start < 0, end < 0) {
                (true, true) => to = -1,
                (true, false) => from = from.max(start.div_euclid(step).checked_neg()?),
                (false, true) => to = to.min(start / step.checked_neg()?),
                (false, false) => {}
            }
            Some((start, step))
        };
        for ((coordinate, number), step) in
            plan.coordinates.iter().zip(&mut sum.numbers).zip(&mut *step)
        {
            (*number, *step) = follow(coordinate)?;
        }
        plan.margins.iter().try_for_each(|margin| follow(margin).map(drop))?;
        if from > to {
            return Some(0);
        }
        sum.numbers.iter_mut().zip(step).for_each(|(number, step)| *number += from * *step);
        Some(to.abs_diff(from) + 1)
    }

    /// Fills `columns` with the coordinates of the members that meet the conditions, and returns
    /// how many do.
    fn tabulate(
        &self,
        plan: &Plan,
        conditions: &[Clause],
        members: &[i64],
        frame: &Frame,
        columns: &mut Vec<Lanes>,
    ) -> Option<usize> {
        let (mut kept, mut len, mut truths) = ([0; LANES], members.len(), [0; LANES]);
        kept[..len].copy_from_slice(members);
        for condition in conditions {
            let Clause::If(condition) = condition else { return None };
            self.lanes(condition, plan.slot, &kept[..len], frame, &mut truths)?;
            len = (0..len).fold(0, |count, lane| {
                kept[count] = kept[lane];
                count + usize::from(truths[lane] != 0)
            });
        }
        columns.resize(plan.coordinates.len(), [0; LANES]);
        for (coordinate, column) in plan.coordinates.iter().zip(columns) {
            self.lanes(coordinate, plan.slot, &kept[..len], frame, column)?;
        }
        Some(len)
    }

    /// Evaluates `expr` with each of `members` in `slot`.
    fn lanes(
        &self,
        expr: &Expr,
        slot: usize,
        members: &[i64],
        frame: &Frame,
        out: &mut Lanes,
    ) -> Option<()> {
        let len = members.len();
        match &expr.kind {
            _ if !expr.reads(slot) => out[..len].fill(self.evaluate(expr, frame).ok()?),
            Kind::Slot(_) => out[..len].copy_from_slice(members),
            Kind::Unary(operator, operand) => {
                self.lanes(operand, slot, members, frame, out)?;
                out[..len].iter_mut().try_for_each(|x| operator.apply(*x).map(|y| *x = y)).ok()?;
            }
            Kind::Binary(operator, both) => {
                let mut right = [0; LANES];
                self.lanes(&both[0], slot, members, frame, out)?;
                self.lanes(&both[1], slot, members, frame, &mut right)?;
                combine(*operator, &mut out[..len], &right)?;
            }
            Kind::Entry(table, index) => {
                self.lanes(index, slot, members, frame, out)?;
                out[..len]
                    .iter_mut()
                    .try_for_each(|x| table.get(usize::try_from(*x).ok()?).map(|&y| *x = y))?;
            }
            _ => return None,
        }
        Some(())
    }
}

/// Applies `operator` lane by lane. The commonest operators each get a loop of their own.
#[inline(never)]
fn combine(operator: Binary, left: &mut [i64], right: &Lanes) -> Option<()> {
    macro_rules! lanes {
        ($operator:expr) => {
            left.iter_mut()
                .zip(right)
                .try_for_each(|(x, &y)| $operator.apply(*x, y).map(|z| *x = z))
                .ok()
        };
    }
    macro_rules! dispatch {
        ($($name:ident)*) => {
            match operator {
                $(Binary::$name => lanes!(Binary::$name),)*
                other => lanes!(other),
            }
        };
    }
    dispatch!(Add Subtract Multiply Divide Remainder BitAnd Less Greater Equal Unequal And Or)
}
