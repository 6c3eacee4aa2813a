//! Counts the heaps of a proved period, by arithmetic.

use std::ops::Range;

use dashu_int::IBig;

use super::question::{Question, Totals};
use crate::base::Result;
use crate::engines::classic::misere;
use crate::lang::{Binary, Expr, Kind};
use crate::law::proved_period;
use crate::math::{Period, triangle};
use crate::table::{Table, TableQuery};

/// The winners of one heap, which repeat.
pub(super) struct Cycle {
    pub period: Period,
    /// The losing heaps, up to the end of the first turn.
    losing: Vec<Range<u64>>,
    /// The values of those heaps, unless a formula gave the period.
    pub table: Option<Table>,
}

impl Cycle {
    pub fn of(question: &Question) -> Result<Option<Self>> {
        let (game, budget) = (question.game, &question.budget);
        let known = if question.misere {
            misere::known_law(game.engine())
        } else {
            game.engine().known_law(true)
        };
        if let Some(formula) = known.and_then(|law| law.formula) {
            return Ok(Self::of_remainder(&formula.term));
        }
        if question.misere {
            return Self::of_quotient(question);
        }
        // A look at a sixteenth of the heaps costs little if it finds nothing.
        let reach = question.largest().and_then(|last| (last / 16u8).try_into().ok());
        let Some(period) = proved_period(game, reach.unwrap_or(u64::MAX), budget)? else {
            return Ok(None);
        };
        let end = period.preperiod() + period.period();
        let table = TableQuery::new().budget(budget.clone()).compute(game, end - 1)?;
        let losing = (0..)
            .zip(table.entries(0..end))
            .filter(|(_, entry)| entry.is_losing())
            .map(|(heap, _)| heap..heap + 1)
            .collect();
        Ok(Some(match period.saltus {
            0 => Self { period, losing, table: Some(table) },
            // Values that rise are never 0 again.
            _ => Self {
                period: Period { start: end as usize, length: 1, saltus: 0 },
                losing,
                table: None,
            },
        }))
    }

    fn of_quotient(question: &Question) -> Result<Option<Self>> {
        let last = question.largest().map(|last| u64::try_from(last).unwrap_or(u64::MAX));
        let found = last
            .filter(|_| question.parts == 1)
            .map(|last| question.game.repeating_quotient(last, &question.budget))
            .transpose()?;
        Ok(found.flatten().and_then(|found| {
            let period = found.period?;
            let losing = found.heaps[..period.start + period.length]
                .iter()
                .filter(|&&(_, element)| found.loses(element));
            Some(Self {
                period,
                losing: losing.map(|&(heap, _)| heap..heap + 1).collect(),
                table: None,
            })
        }))
    }

    /// The cycle of `n mod m = r` or `n mod m < r`, however long.
    fn of_remainder(test: &Expr) -> Option<Self> {
        let Kind::Binary(op, sides) = &test.kind else { return None };
        let Kind::Binary(Binary::Remainder, operands) = &sides[0].kind else { return None };
        let (length, rest) =
            (operands[1].as_number()?.try_into().ok()?, sides[1].as_number()? as u64);
        let losing = Vec::from([if *op == Binary::Equal { rest..rest + 1 } else { 0..rest }]);
        Some(Self { period: Period { start: 0, length, saltus: 0 }, losing, table: None })
    }

    pub fn loses(&self, heap: u64) -> bool {
        self.losing
            .get(self.losing.partition_point(|run| run.end <= heap))
            .is_some_and(|run| run.contains(&heap))
    }

    /// `None` unless the question is about one heap, with no condition and a linear sum.
    pub fn totals(&self, question: &Question) -> Result<Option<Totals>> {
        let ([span], true) = (question.spans, question.is_plain() && question.condition.is_none())
        else {
            return Ok(None);
        };
        let Some([constant, factor, _]) = question.linear_sum()? else { return Ok(None) };
        let [[before, of_before], [upto, of_upto]] =
            [span.first.clone(), &span.last + 1u8].map(|end| {
                let (end, [count, sum]) = (IBig::from(end.clone()), self.below(&end.into()));
                if question.winning {
                    [&end - count, triangle(&(end - 1u8)) - sum]
                } else {
                    [count, sum]
                }
            });
        let count = upto - before;
        Ok(Some(Totals { sum: constant * &count + factor * (of_upto - of_before), count }))
    }

    /// How many heaps below `end` lose, and their sum.
    fn below(&self, end: &IBig) -> [IBig; 2] {
        let (start, length) = (self.period.preperiod(), self.period.period());
        let within = |from: u64, to: u64| {
            let runs = self
                .losing
                .iter()
                .map(|run| [run.start.max(from), run.end.min(to)].map(i128::from))
                .filter(|[from, to]| from < to);
            runs.fold([0, 0], |[count, sum], [from, to]| {
                [count + to - from, sum + (to - from) * (from + to - 1) / 2]
            })
            .map(IBig::from)
        };
        let turns = ((end - start) / length).max(IBig::ZERO);
        let (skipped, [count, sum]) = (&turns * length, within(start, start + length));
        let rest = u64::try_from(end - &skipped).unwrap_or(0);
        // What is left is as early in the table as it can be, and its part of the period lies later.
        let ([left, of_left], [moved, _]) = (within(0, rest), within(start, rest));
        [
            left + &turns * &count,
            of_left + moved * skipped + &turns * sum + count * length * triangle(&(turns - 1u8)),
        ]
    }
}
