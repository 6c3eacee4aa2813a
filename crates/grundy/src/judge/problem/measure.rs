//! An expression in the names of a problem's input.

use dashu_int::IBig;

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::judge::Case;
use crate::lang::{Expr, Kind, Loose, Passage};
use crate::math::{Brief, Natural};

/// The names of the input, with a bit for each that has many members.
#[derive(Clone, Debug, Default)]
pub(in crate::judge) struct Names {
    pub all: Vec<String>,
    pub lists: u64,
}

#[derive(Clone, Debug)]
pub(in crate::judge) struct Measure {
    pub loose: Loose,
    /// A bit for each array whose name stands for each of its members in turn.
    pub each: u64,
    /// A bit for each name that it reads.
    pub reads: u64,
    pub place: Passage,
}

impl Names {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|known| known == name && name != "_")
    }

    pub fn is_list(&self, variable: usize) -> bool {
        self.lists >> variable & 1 == 1
    }

    /// `item` of `line`. An array is taken member by member wherever that makes sense.
    pub fn measure(&self, line: &Passage, item: &Expr) -> Result<Measure> {
        let (loose, each) = match line.bind(item, &self.all, 0) {
            Ok(loose) => (loose, self.lists),
            Err(_) => (line.bind(item, &self.all, self.lists)?, 0),
        };
        let reads = loose.expr().slots & ((1 << self.all.len()) - 1);
        Ok(Measure { each: each & reads, reads, loose, place: line.at(item.span) })
    }
}

impl Measure {
    pub fn expr(&self) -> &Expr {
        self.loose.expr()
    }

    pub fn variable(&self) -> Option<usize> {
        if let Kind::Slot(variable) = self.expr().kind { Some(variable) } else { None }
    }

    pub fn is_one_number(&self) -> bool {
        self.each == 0 && !self.expr().is_list()
    }

    /// A name alone may be of any size, and all else is worked out in 64 bits.
    pub fn integers(&self, case: &Case, budget: &Budget) -> Result<Vec<IBig>> {
        if let Some(variable) = self.variable() {
            return Ok(case[variable].iter().cloned().map(IBig::from).collect());
        }
        let word = |number: &Natural| {
            i64::try_from(number).map_err(|_| {
                let cause = say!(
                    measure_past_words,
                    expression = self.place.text(),
                    number = Brief(number)
                );
                Error::new(ErrorKind::OutOfReach, cause)
            })
        };
        let row = |(at, row): (usize, &Vec<Natural>)| match self.reads >> at & 1 {
            1 => row.iter().map(word).collect(),
            _ => Ok(vec![0]),
        };
        let rows: Vec<Vec<i64>> = case.iter().enumerate().map(row).collect::<Result<_>>()?;
        let is_each = |at: &usize| self.each >> at & 1 == 1;
        let (evaluate, mut values) = (self.loose.evaluator(budget), Vec::new());
        for index in 0..(0..rows.len()).filter(is_each).map(|at| rows[at].len()).min().unwrap_or(1)
        {
            let members =
                |at: usize| if is_each(&at) { &rows[at][index..=index] } else { &rows[at][..] };
            evaluate(&(0..self.loose.arity()).map(members).collect::<Vec<_>>(), &mut values)?;
        }
        if self.expr().is_list() {
            budget.spend(values.len().saturating_mul(40));
            budget.check(phrase!(unit_numbers), values.len() as u64)?;
        }
        Ok(values.into_iter().map(IBig::from).collect())
    }

    pub fn naturals(&self, case: &Case, budget: &Budget) -> Result<Vec<Natural>> {
        if let Some(variable) = self.variable() {
            return Ok(case[variable].clone());
        }
        let natural = |number: IBig| {
            let negative = || {
                Error::input(say!(
                    measure_negative,
                    expression = self.place.text(),
                    number = number.to_string()
                ))
            };
            number.clone().try_into().map_err(|_| negative())
        };
        self.integers(case, budget)?.into_iter().map(natural).collect()
    }

    /// Its one number as a count.
    pub fn count(&self, case: &Case, budget: &Budget) -> Result<u64> {
        let word = |number: &Natural| number.try_into().unwrap_or(u64::MAX);
        match self.variable() {
            Some(variable) => Ok(word(&case[variable][0])),
            None => Ok(word(&self.naturals(case, budget)?[0])),
        }
    }
}
