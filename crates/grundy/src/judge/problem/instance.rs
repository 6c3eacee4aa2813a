//! What is known of one game of a problem. Its positions are solved one by one, until that has cost
//! about as much as a table would, or a search that keeps all it finds.

use hashbrown::HashMap;

use super::answers::Outcome;
use crate::base::{Budget, Error, ErrorKind, MILLION, Result};
use crate::catalog::Ruleset;
use crate::game::{Entry, Mover};
use crate::law::{admits, proved_period};
use crate::math::{Natural, Period, words};
use crate::search::Kept;
use crate::search::fold::Valuation;
use crate::table::{Table, TableQuery};

/// What it costs to solve a position, besides its counted work.
pub(super) const OVERHEAD: u64 = 20_000;
pub(super) const MOST_CELLS: u64 = 1 << 26;
const MOST_REMEMBERED: usize = 1 << 16;
const LONGEST_REMEMBERED: usize = 64;

pub(super) struct Instance {
    pub game: Ruleset,
    /// Only a rule with a `where` has one.
    mover: Option<Box<dyn Mover + Send>>,
    table: Option<Table>,
    is_of_winners: bool,
    period: Option<Period>,
    /// The search that is kept, and the work that it may still take.
    kept: Option<Kept>,
    credit: u64,
    pub solved: HashMap<Vec<Natural>, Outcome>,
    /// The largest number that the bounds allow.
    most: Option<u64>,
    /// The work that its positions took, and that at which a table is next tried.
    spent: u64,
    next_try: u64,
}

/// Whether `game` is a rule with a `where`.
pub(super) fn has_domain(game: &Ruleset) -> bool {
    game.rule().is_some_and(|rule| !rule.first().domain.is_empty())
}

impl Instance {
    /// Unless it `is_the_only` one, its first position may well be its last.
    pub fn new(game: Ruleset, is_the_only: bool, most: Option<u64>, budget: &Budget) -> Self {
        let mover = has_domain(&game).then(|| game.engine().mover(budget));
        Self {
            game,
            mover,
            table: None,
            is_of_winners: false,
            period: None,
            kept: None,
            credit: 0,
            solved: HashMap::new(),
            most,
            spent: 0,
            next_try: is_the_only.into(),
        }
    }

    pub fn admits(&self, part: &[Natural]) -> Result<bool> {
        self.mover.as_ref().map_or(Ok(true), |mover| admits(&**mover, part))
    }

    pub fn cells(&self) -> u64 {
        self.table.as_ref().map_or(0, Table::size)
            + self.kept.as_ref().map_or(0, |kept| 8 * kept.len() as u64)
    }

    /// The value of a part that the table has, with 1 for any win in a table of winners.
    pub fn tabled(&self, part: &[u64]) -> Option<u64> {
        let (heap, rise) = match (self.period, part) {
            (Some(Period { start, length, saltus }), &[heap]) if heap >= start as u64 => {
                let past = heap - start as u64;
                (
                    Some([start as u64 + past % length as u64]),
                    (past / length as u64).checked_mul(saltus.into())?,
                )
            }
            _ => (None, 0),
        };
        match self.table.as_ref()?.get(heap.as_ref().map_or(part, |heap| heap))? {
            Entry::Value(value) => value.checked_add(rise),
            Entry::Win if self.is_of_winners => Some(1),
            _ => None,
        }
    }

    pub fn value(&self, part: &[Natural]) -> Option<u64> {
        match (self.period.filter(|period| period.saltus == 0), part) {
            (Some(period), [heap]) => self.tabled(&[period.reduce(heap).0 as u64]),
            _ => self.tabled(&words(part)?),
        }
    }

    /// The value of `parts` by the search that is kept, if its credit suffices, and the work that took.
    pub fn searched(
        &mut self,
        parts: &[&[Natural]],
        budget: &Budget,
    ) -> Result<(Option<u64>, u64)> {
        let Some(kept) = self.kept.as_mut().filter(|_| self.credit > 0) else {
            return Ok((None, 0));
        };
        let (total, work) = budget.metered(self.credit, |budget| {
            let mover = self.game.engine().mover(budget);
            let mut value = |part: &[Natural]| {
                mover.pack(part).map_or(Ok(None), |part| kept.value(&part, &*mover, budget))
            };
            parts.iter().try_fold(Some(0), |total, part| {
                Ok::<_, Error>(total.zip(value(part)?).map(|(x, y)| x ^ y))
            })
        });
        match total {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            // Each answer saves what `solve` would have taken.
            Ok(Some(total)) => {
                self.credit =
                    self.credit.saturating_sub(work) + self.spent / self.solved.len().max(1) as u64;
                Ok((Some(total.into()), work))
            }
            _ => {
                self.credit = 0;
                Ok((None, work))
            }
        }
    }

    pub fn remember(&mut self, numbers: &[Natural], outcome: &Outcome) {
        if self.solved.len() < MOST_REMEMBERED && numbers.len() <= LONGEST_REMEMBERED {
            self.solved.insert(numbers.into(), outcome.clone());
        }
    }

    /// Notes that `parts` took `work`, and returns the work of any table that it then tries.
    pub fn charge(
        &mut self,
        work: u64,
        parts: &[&[Natural]],
        winners: bool,
        budget: &Budget,
    ) -> Result<u64> {
        self.spent += work;
        if let Some(rule) =
            self.game.rule().filter(|rule| self.game.as_heap().is_none() && !rule.schema.is_grid)
        {
            let valuation =
                match (self.game.is_misere(), rule.may_split() || rule.first().may_split()) {
                    (false, false) if winners => Some(Valuation::Winner),
                    (false, _) => Some(Valuation::Nimber),
                    (true, splits) => (!splits).then_some(Valuation::MisereWinner),
                };
            self.kept = self.kept.take().or(valuation.map(Kept::new));
            self.credit += work;
        }
        if self.next_try == 0 {
            self.next_try = 3 * work;
        }
        if self.spent < self.next_try
            || self.period.is_some()
            || self.game.engine().check_table().is_err()
        {
            return Ok(0);
        }
        self.next_try = 2 * self.spent;
        let allowance = (4 * self.spent).min(20_000 * MILLION);
        match budget.metered(allowance, |budget| self.tabulate(parts, winners, allowance, budget)) {
            (Err(error), _) if error.kind() == ErrorKind::Cancelled => Err(error),
            (_, work) => Ok(work),
        }
    }

    fn tabulate(
        &mut self,
        parts: &[&[Natural]],
        winners: bool,
        allowance: u64,
        budget: &Budget,
    ) -> Result<()> {
        let (game, query) = (&self.game, TableQuery::new().budget(budget.clone()));
        let largest =
            parts.iter().copied().flatten().max().map_or(0, |x| x.try_into().unwrap_or(u64::MAX));
        // A table that has to grow would otherwise be filled again for each new record.
        let known = self.table.as_ref().map_or(0, Table::upto);
        let upto = if largest > known {
            largest.saturating_add(largest / 8).max(known + known / game.arity() as u64)
        } else {
            known
        };
        let upto = self.most.filter(|&most| largest <= most && most / 2 <= upto).unwrap_or(upto);
        if !game.is_misere()
            && upto > 1 << 12
            && let Some(period) = proved_period(game, (upto / 16).min(allowance / 1024), budget)?
        {
            self.table = Some(query.compute(game, (period.start + period.length) as u64)?);
            (self.period, self.is_of_winners) = (Some(period), false);
            return Ok(());
        }
        let longest = parts
            .iter()
            .map(|part| part.len())
            .max()
            .unwrap_or(0)
            .max(self.table.as_ref().and_then(Table::length).unwrap_or(0));
        let letters =
            game.rule().and_then(|rule| rule.letters.as_ref()).filter(|_| game.has_lists());
        let (choices, each) = (
            letters.map_or(upto.saturating_add(1), |letters| letters.len() as u64),
            if game.has_lists() { 200 } else { 2 },
        );
        let cells = choices.saturating_pow(longest.try_into().unwrap_or(u32::MAX));
        if cells <= MOST_CELLS.min(allowance / each)
            && !game.schema().is_some_and(|schema| schema.is_grid)
        {
            let query = query.winners_only(winners).length(game.has_lists().then_some(longest));
            (self.table, self.is_of_winners) = (Some(query.compute(game, upto)?), winners);
        }
        Ok(())
    }
}
