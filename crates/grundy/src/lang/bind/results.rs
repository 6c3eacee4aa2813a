//! Binds what a move leaves, as an expression for each field of each part.

use super::scope::Binder;
use crate::base::Result;
use crate::base::text::plain;
use crate::lang::operators::Binary;
use crate::lang::parse::SEVERAL_MOVES;
use crate::lang::rule::Term;
use crate::lang::schema::{Field, Schema};
use crate::lang::syntax::{Expr, Kind, Order};

impl Binder<'_> {
    pub fn terms(&mut self, terms: Vec<Term>, schema: &Schema) -> Result<Vec<Term>> {
        let term = |term| match term {
            Term::Part(mut written) => self.part(written.remove(0), schema).map(Term::Part),
            Term::Repeat(terms, count) => {
                Ok(Term::Repeat(self.terms(terms, schema)?, self.number(count)?))
            }
            Term::Each(terms, clauses) => {
                let (outer, clauses) = (self.scope.len(), self.outer_clauses(clauses)?);
                let terms = self.terms(terms, schema)?;
                self.scope.truncate(outer);
                Ok(Term::Each(terms, clauses))
            }
        };
        terms.into_iter().map(term).collect()
    }

    pub fn part(&mut self, part: Expr, schema: &Schema) -> Result<Vec<Expr>> {
        let (span, fields) = (part.span, &schema.fields[..]);
        let written = match part.kind {
            _ if matches!(fields, [Field::List | Field::Bag]) => vec![part],
            Kind::If(three) => {
                let [test, then, otherwise] = *three;
                let test = self.truth(test)?;
                let sides = self.part(then, schema)?.into_iter().zip(self.part(otherwise, schema)?);
                let choice = |(x, y)| Expr::at(span, Kind::If(Box::new([test.clone(), x, y])));
                return Ok(sides.map(choice).collect());
            }
            Kind::Arrange(Order::Bag, _) => {
                return Err(self.misfit(span, None, schema).with_hint(SEVERAL_MOVES));
            }
            Kind::List(items) if items.iter().any(Expr::is_spread) => {
                return Err(self.misfit(span, None, schema));
            }
            Kind::List(items) => items,
            Kind::Binary(Binary::BitOr | Binary::Or, _) if fields.len() > 1 => {
                return Err(self.misfit(span, None, schema).with_hint(SEVERAL_MOVES));
            }
            _ => vec![part],
        };
        if written.len() != fields.len() {
            return Err(self.misfit(span, Some(written.len()), schema));
        }
        written.into_iter().zip(fields).map(|(x, &field)| self.field(x, field, schema)).collect()
    }

    fn field(&mut self, written: Expr, field: Field, schema: &Schema) -> Result<Expr> {
        if field == Field::Number {
            return self.number(written);
        }
        let (span, is_enclosed) = (written.span, self.is_enclosed(&written));
        let shown = match written.kind {
            Kind::Arrange(Order::Bag, _) => Some(Field::Bag),
            Kind::List(_) => Some(Field::List),
            _ => None,
        };
        match self.any(written)? {
            _ if shown.is_some_and(|shown| shown != field) => Err(self.misfit(span, None, schema)),
            list if list.is_list() && (field == Field::List || shown.is_some()) => Ok(list),
            list if list.is_list() => Ok(Expr::at(span, Kind::Arrange(Order::Bag, Box::new(list)))),
            only if is_enclosed && field == Field::List => {
                Ok(Expr::at(span, Kind::List(vec![only])))
            }
            _ => Err(self.misfit(span, None, schema)),
        }
    }

    /// Whether one pair of parentheses holds all of it.
    fn is_enclosed(&self, written: &Expr) -> bool {
        self.source.at(written.span).starts_with(|c| plain(c) == '(')
            && written.kind.children().all(|child| child.span.start != written.span.start)
    }
}
