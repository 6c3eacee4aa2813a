//! A law as an expression in a position's fields and the parameters.

mod build;
mod columns;
mod evaluate;
mod folds;
mod numbers;
mod reading;
mod sizes;

use dashu_int::IBig;

pub(crate) use build::{INDEX, INNER_INDEX, MEMBER};
pub(crate) use evaluate::Arguments;
pub(crate) use numbers::Word;
pub(crate) use reading::FIRST_DEFINED;
pub(crate) use sizes::Sizes;

use super::eval::Statement;
use super::operators::{Binary, Fold, Unary};
use super::schema::Schema;
use super::syntax::{Expr, Kind};
use crate::base::{Budget, Result};
use crate::math::Figure;

/// A law of values, or if its term is a condition, of losing positions.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// The position's names, then those of the free parameters.
    pub names: Vec<String>,
    pub arity: usize,
    /// The position's fields, if some are lists.
    pub lists: Option<Schema>,
    pub term: Expr,
    /// The same law in a form that takes fewer steps.
    pub quick: Option<Expr>,
    /// What the arguments must meet.
    pub domain: Option<Expr>,
    /// True where a position may be a draw, if any is.
    pub draws: Option<Expr>,
    /// What its losing pairs look like, away from the axes and the diagonal.
    pub figure: Option<Figure>,
}

impl Formula {
    pub fn new(names: &[&str], term: Expr) -> Self {
        let (arity, names) = (names.len(), names.iter().map(|&name| name.into()).collect());
        let (lists, quick, domain, draws, figure) = Default::default();
        Self { names, arity, lists, term, quick, domain, draws, figure }
    }

    /// `statement` must have only the operations that laws do.
    pub fn stated(statement: &Statement, names: &[String], arity: usize) -> Self {
        let own = |slot: usize| slot.checked_sub(names.len()).map_or(slot, |own| MEMBER + own);
        let (parts, schema) = statement.parts();
        let [domain, term] = parts.map(|part| part.renumbered(&own));
        Self {
            names: names.into(),
            arity,
            lists: (!schema.is_plain()).then(|| Schema::new(schema.fields[..arity].into())),
            domain: domain.as_number().is_none().then_some(domain),
            ..Self::new(&[], term)
        }
    }

    pub fn parameters(&self) -> usize {
        self.names.len() - self.arity
    }

    /// Whether it speaks of these arguments. No table has shown a parameter of 0.
    pub fn covers(&self, arguments: &[IBig], budget: &Budget) -> Result<bool> {
        let holds = self.domain.as_ref().map(|domain| self.value(domain, arguments, budget));
        let holds = holds.transpose()?.is_none_or(|holds| holds == Some(IBig::ONE));
        Ok(holds && !arguments[arguments.len() - self.parameters()..].contains(&IBig::ZERO))
    }

    /// The value of `term`, which is in its names, on a position's encoding and the parameters.
    pub fn value(&self, term: &Expr, arguments: &[IBig], budget: &Budget) -> Result<Option<IBig>> {
        let shape = (self.lists.as_ref(), self.parameters());
        let words: Option<Vec<i64>> = arguments.iter().map(|x| x.try_into().ok()).collect();
        match words.map(|words| Arguments::new(&words, shape, budget).value(term)).transpose()? {
            Some(Some(word)) => Ok(Some(word.into())),
            _ => Arguments::new(arguments, shape, budget).value(term),
        }
    }

    /// The same law with these `values` in place of its last parameters.
    pub fn with_last_parameters(&self, values: &[i64]) -> Self {
        let first = self.names.len() - values.len();
        let numbers: Vec<i64> =
            std::iter::repeat_n(0, first).chain(values.iter().copied()).collect();
        let others = !(((1 << values.len()) - 1) << first);
        let set = |term: &Expr| {
            term.rewritten(&|node| {
                let is_known = node.slots != 0 && node.slots & others == 0 && !node.is_condition();
                let value =
                    Arguments::plain(&numbers, &Budget::new()).value(is_known.then_some(node)?);
                value.ok()?.map(|Word(number)| number.into())
            })
        };
        let [quick, domain, draws] =
            [&self.quick, &self.domain, &self.draws].map(|term| term.as_ref().map(set));
        Self {
            names: self.names[..first].into(),
            term: set(&self.term),
            quick,
            domain,
            draws,
            ..self.clone()
        }
    }

    pub fn quickest(&self) -> &Expr {
        self.quick.as_ref().unwrap_or(&self.term)
    }
}

/// What a law calls the numbers of a position that has no names of its own.
pub(crate) fn default_names(arity: usize) -> Vec<String> {
    if arity == 1 { vec!["n".into()] } else { ('a'..='z').take(arity).map(String::from).collect() }
}

impl Expr {
    /// This expression and all within it.
    pub fn nodes(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.kind.children().flat_map(Self::nodes)).collect()
    }

    pub fn is_recurrence(&self) -> bool {
        self.nodes().iter().any(|node| matches!(node.kind, Kind::Itself(_)))
    }

    pub fn is_condition(&self) -> bool {
        match &self.kind {
            Kind::Binary(op, _) => op.compares() || matches!(op, Binary::And | Binary::Or),
            Kind::If(three) => three[1].is_condition(),
            Kind::Unary(function, _) => matches!(function, Unary::Not | Unary::IsPrime),
            Kind::Fold(fold, _) => matches!(fold, Fold::All | Fold::Any),
            kind => matches!(kind, Kind::Among(..) | Kind::Member(..)),
        }
    }
}
