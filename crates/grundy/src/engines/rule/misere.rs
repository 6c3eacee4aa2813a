//! Misère play where no move splits. One part then stays one part, so the engine of normal play serves,
//! with the value 1 where the game has ended.

use std::cell::RefCell;

use super::RuleEngine;
use super::scan::Scan;
use super::search::Halt;
use crate::base::{Budget, ErrorKind, Result};
use crate::game::{Entry, Plan};
use crate::lang::Machine;
use crate::math::{Natural, Parts};
use crate::search::fold::Valuation;
use crate::search::misere::{Finding, Shortcut, options};

/// A cycle or a fault is left to the plain search, which may not even meet it.
fn unless_halted<T>(result: Result<T, Halt>) -> Result<Option<T>> {
    match result {
        Err(Halt::Failed(error))
            if matches!(error.kind(), ErrorKind::Time | ErrorKind::Cancelled) =>
        {
            Err(error)
        }
        result => Ok(result.ok()),
    }
}

fn entry(value: u32, winners: bool) -> Entry {
    if winners && value > 0 { Entry::Win } else { Entry::Value(value.into()) }
}

impl RuleEngine {
    /// The heap engine has its own methods, and its own way to write what a move leaves.
    fn stays_one_part(&self) -> bool {
        self.heap.is_none() && !self.rule.may_split()
    }

    /// Solves `part`, if it can.
    pub fn misere_alone(&self, part: &[Natural], budget: &Budget) -> Result<Option<Finding>> {
        let machine = Machine::new(self.rule.clone(), budget);
        let Some(root) = self.position(part, &machine).ok().filter(|_| self.stays_one_part())
        else {
            return Ok(None);
        };
        let searched =
            self.search(std::slice::from_ref(&root), Valuation::MisereWinner, u64::MAX, budget);
        let Some(Some(engine)) = unless_halted(searched)? else { return Ok(None) };
        let loses = |left: Parts| {
            let left: Vec<i64> = left.numbers.iter().map(|&number| number as i64).collect();
            !left.is_empty() && engine.store.get(&left) == 0
        };
        let words: Vec<u64> = root.iter().map(|&number| number as u64).collect();
        let lefts = options((self, &machine), &words, &budget.less(engine.store.bytes()), loses)?;
        let left = |at| (0, lefts.get(at).numbers.iter().map(|&number| number.into()).collect());
        let moves = (0..lefts.len()).map(left).collect();
        Ok(Some(Finding::searched(entry(engine.store.get(&root), true), moves, None)))
    }

    /// The entries of the positions of `plan`, as long as it can find them.
    pub fn misere_table(&self, plan: &Plan, budget: &Budget) -> Result<Option<Shortcut>> {
        if !self.stays_one_part() {
            return Ok(None);
        }
        let Plan { winners, side, arity, len, .. } = *plan;
        let valuation = if winners { Valuation::MisereWinner } else { Valuation::MisereValue };
        let engine = self.engine(vec![side; arity], valuation, &budget.less(2 * len))?;
        let scan = RefCell::new(Some(Scan::new(engine)));
        Ok(Some(Box::new(move |part, _| {
            let index = part.iter().flat_map(usize::try_from).fold(0, |index, x| index * side + x);
            let mut slot = scan.borrow_mut();
            while let Some(scan) = slot.as_mut() {
                if index < scan.next {
                    return Ok(Some(entry(scan.engine.store.cells[index], winners)));
                } else if unless_halted(scan.advance())?.is_none() {
                    *slot = None;
                }
            }
            Ok(None)
        })))
    }
}
