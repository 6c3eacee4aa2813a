//! Expressions of the rule language on their own: a user's formula, or a family of positions.

use std::sync::Arc;

use super::machine::Machine;
use crate::base::{Budget, Error, Result, Stop};
use crate::lang::Value;
use crate::lang::parse::{parse_alone, parse_statement};
use crate::lang::rule::{Rule, Term};
use crate::lang::schema::Schema;
use crate::lang::source::{MAX_BYTES, Source};
use crate::lang::syntax::{Expr, Kind};

fn source(text: &str) -> Result<Source> {
    if text.len() > MAX_BYTES {
        return Err(Error::input(say!(formula_too_long, max_bytes = MAX_BYTES)));
    }
    Ok(Source { text: text.into(), file: None })
}

/// The values of the result of the machine's one line, for as long as `goes_on` holds of them.
fn results(machine: &Machine, variables: &[i64], goes_on: fn(&[i64]) -> bool) -> Result<Vec<i64>> {
    let mut values = Vec::new();
    let mut expressions = machine.rule.lines[0].coordinates().unwrap_or_default().into_iter();
    let evaluated = machine.framed(variables, |frame| {
        expressions.try_for_each(|expr| {
            values.push(machine.evaluate(expr, frame)?);
            if goes_on(&values) { Ok(()) } else { Err(Stop::ENOUGH) }
        })
    });
    evaluated.or_else(Stop::into_result).map(|()| values)
}

/// One expression, or a position made of them, in some names that are numbers.
pub(crate) struct Expressions(Arc<Rule>);

impl Expressions {
    /// `text` is a position of `schema`, or else as many numbers as it has. It may use the sets of `rule`.
    pub fn parse(
        text: &str,
        names: &[String],
        rule: Option<&Rule>,
        schema: Option<&Schema>,
    ) -> Result<Self> {
        let source = source(text)?;
        let part = parse_alone(&source)?;
        let count = if let Kind::List(items) = &part.kind { items.len().max(1) } else { 1 };
        let schema = schema.cloned().unwrap_or_else(|| Schema::tuple(count));
        let uses = rule.iter().flat_map(|rule| &rule.uses);
        let sets = uses.filter(|(_, value)| matches!(value, Value::Many(_)));
        let sets: Vec<_> = sets.map(|((name, _), value)| (name.clone(), value.clone())).collect();
        Rule::of_numbers(&source, (names, 0), &sets, vec![(part, Some(schema))])
            .map(|rule| Self(Arc::new(rule)))
    }

    /// An expression for each field.
    pub fn fields(&self) -> &[Expr] {
        Term::parts(&self.0.lines[0].result)[0]
    }

    pub fn reads(&self, slot: usize) -> bool {
        self.fields().iter().any(|field| field.reads(slot))
    }

    /// A function that gives the position's encoding, unless one of its numbers is negative.
    pub fn evaluator(
        &self,
        budget: &Budget,
    ) -> impl Fn(&[i64]) -> Result<Option<Vec<i64>>> + use<> {
        let machine = Machine::plain(self.0.clone(), budget);
        move |variables| {
            let mut found = None;
            let listed = machine.moves(variables, |sum| {
                found = Some(sum.numbers.clone());
                Ok(())
            });
            listed.or_else(Stop::into_result).map(|()| found)
        }
    }

    /// A function that gives the one number, of either sign.
    pub fn number(&self, budget: &Budget) -> impl Fn(&[i64]) -> Result<i64> + use<> {
        let machine = Machine::plain(self.0.clone(), budget);
        move |variables| Ok(results(&machine, variables, |_| true)?[0])
    }
}

/// A formula, or the whole statement of a law.
pub(crate) struct Statement {
    machine: Machine,
    is_recurrence: bool,
    /// Whether it is of losing positions, if its words tell.
    pub is_losing: Option<bool>,
    /// Whether its domain and its formula are all that it says.
    pub is_plain: bool,
}

impl Statement {
    /// The first of `names` are the fields of a position, which a statement may call otherwise.
    pub fn parse(text: &str, names: &[String], schema: &Schema, budget: &Budget) -> Result<Self> {
        let (source, mut names, arity) = (source(text)?, names.to_vec(), schema.fields.len());
        let stated = parse_statement(&source)?;
        if let Some((_, span)) = stated.position.first().filter(|_| stated.position.len() != arity)
        {
            let cause = say!(position_is, position = crate::math::show(&names[..arity]));
            return Err(source.error(*span, cause));
        }
        names.iter_mut().zip(stated.position).for_each(|(name, (own, _))| *name = own);
        let is_plain = stated.draws.is_none() && !stated.says_more;
        let parts: Vec<Expr> =
            [stated.domain, stated.formula].into_iter().chain(stated.draws).collect();
        let is_recurrence = parts.iter().any(Expr::is_recurrence);
        let numbers = parts.into_iter().map(|number| (number, Some(Schema::tuple(1)))).collect();
        let rule = Rule::of_numbers(&source, (&names, schema.lists()), &[], numbers)?;
        let machine = Machine::plain(Arc::new(rule), budget);
        Ok(Self { machine, is_recurrence, is_losing: stated.is_losing, is_plain })
    }

    /// Its domain and its formula, and the schema of its names.
    pub fn parts(&self) -> ([&Expr; 2], &Schema) {
        let rule = &self.machine.rule;
        ([0, 1].map(|at| &Term::parts(&rule.lines[0].result)[0][at]), &rule.schema)
    }

    /// Within its domain, what the formula gives, and whether that is a draw if it speaks of those.
    /// `variables` has the members of each name.
    pub fn says(&self, variables: &[&[i64]]) -> Result<Option<(i64, Option<bool>)>> {
        let values = results(&self.machine, &self.machine.rule.schema.join(variables), |values| {
            values[0] != 0
        })?;
        Ok(values.get(1).map(|&value| (value, values.get(2).map(|&draw| draw != 0))))
    }

    /// Notes what is true of a position, for a recurrence to use at later ones.
    pub fn learn(&mut self, variables: Vec<i64>, truth: i64) {
        self.machine.earlier.extend(self.is_recurrence.then_some((variables, truth)));
    }
}
