//! Take from L to R stones.
//!
//! The values are n mod (L + R), divided by L and rounded down: the options of n have every
//! remainder but the 2L - 1 nearest to its own, so they meet each lower band of L and miss its band.

use super::game::{Classic, Lister};
use crate::base::{Budget, Flow, Message, Result};
use crate::game::{Action, KnownLaw, Layout, Moves, Sentence, Site};
use crate::lang::formula::Formula;
use crate::lang::{Binary, Expr};
use crate::math::{Brief, Natural, Nimber, Period};

#[derive(Clone, Debug)]
pub(crate) struct Interval {
    pub least: u64,
    pub most: u64,
}

impl Interval {
    fn period(&self) -> u64 {
        self.least + self.most
    }

    pub fn known_law(&self, losing: bool) -> KnownLaw {
        let ((mut statement, source), period, least) = (self.law(), self.period(), self.least);
        let rest = Expr::slot(0) % period as i64;
        let term = if losing { rest.op(Binary::Less, least as i64) } else { rest / least as i64 };
        if losing {
            statement = Sentence::of_losses(format!("n mod {period} < {least}"));
        }
        KnownLaw {
            formula: Some(Formula::new(&["n"], term)),
            period: period.try_into().ok().map(|length| Period { start: 0, length, saltus: 0 }),
            ..KnownLaw::new(statement, source)
        }
    }
}

impl Classic for Interval {
    const METHOD: &Message = phrase!(interval_method);
    const LESSON: &Message = phrase!(interval_lesson);

    fn name(&self) -> String {
        format!("subtract:{}..{}", self.least, self.most)
    }

    fn layout(&self) -> Layout {
        Layout::Parts(1)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        (
            Sentence::in_symbols(format!("g(n) = (n mod {}) // {}", self.period(), self.least)),
            phrase!(source_induction),
        )
    }

    fn options(&self, part: &[u64], visit: Lister) -> Flow {
        (self.least..=self.most.min(part[0])).try_for_each(|take| visit(&[part[0] - take]))
    }

    fn value(&self, part: &[Natural], _: &Budget) -> Result<Option<Nimber>> {
        Ok(Some((&part[0] % self.period() / self.least).into()))
    }

    fn moves_to(&self, part: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let (heap, period) = (&part[0], self.period());
        let less = |number: &Natural, by: u64| number.clone().max(by.into()) - by;
        let (lowest, end) = (less(heap, self.most), less(&(heap + 1u8), self.least));
        // The options span less than a period, so they meet at most two bands of one value.
        let base = &lowest - &lowest % period;
        for base in [&base + period, base] {
            let start = &base + target * self.least;
            let top = (&start + self.least).min(base + period).min(end.clone());
            let count = &top - start.max(lowest.clone()).min(top.clone());
            moves.push_many(count, |index| vec![&top - index - 1u8])?;
        }
        Ok(true)
    }

    fn working(&self, part: &[Natural], value: Option<&Nimber>, _: &Budget) -> Message {
        let (period, least, value) =
            (self.period(), self.least, value.cloned().unwrap_or_default());
        say!(interval_working, heap = Brief(&part[0]), period, least, value)
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        Action::take(&from[0], to, site.heap(0))
    }
}
