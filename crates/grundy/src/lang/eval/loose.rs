//! An expression on a problem's line, in the names of its input.

use std::sync::Arc;

use super::machine::Machine;
use crate::base::{Budget, Result, Stop};
use crate::lang::parse::parse_items;
use crate::lang::problem_lines::Passage;
use crate::lang::rule::{Rule, Term};
use crate::lang::syntax::Expr;

/// A number or a list.
#[derive(Clone, Debug)]
pub(crate) struct Loose(Arc<Rule>);

impl Passage {
    /// What commas part in it, with no name bound yet.
    pub fn items(&self) -> Result<Vec<Expr>> {
        parse_items(&self.source, self.span)
    }

    /// One of its [`items`](Self::items), in `names`, with a bit in `lists` for each that is one.
    pub fn bind(&self, item: &Expr, names: &[String], lists: u64) -> Result<Loose> {
        let rule = Rule::of_numbers(&self.source, (names, lists), &[], vec![(item.clone(), None)])?;
        Ok(Loose(Arc::new(rule)))
    }
}

impl Loose {
    pub fn expr(&self) -> &Expr {
        &Term::parts(&self.0.lines[0].result)[0][0]
    }

    /// How many names it was bound in.
    pub fn arity(&self) -> usize {
        self.0.arity
    }

    /// The name of each slot that it reads or binds.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.lines[0].names.slots.iter().map(|(name, _)| &name[..])
    }

    /// A function from the members of each name, which adds its own to a list.
    pub fn evaluator(&self, budget: &Budget) -> impl Fn(&[&[i64]], &mut Vec<i64>) -> Result<()> {
        let (mut machine, expr) = (Machine::plain(self.0.clone(), budget), self.expr());
        machine.unread = if expr.slots == 0 { 0 } else { !expr.slots };
        move |variables, members| {
            let flow =
                machine.framed(&self.0.schema.join(variables), |frame| match expr.is_list() {
                    true => machine.extend(expr, frame, members),
                    false => machine.evaluate(expr, frame).map(|number| members.push(number)),
                });
            flow.or_else(Stop::into_result)
        }
    }
}
