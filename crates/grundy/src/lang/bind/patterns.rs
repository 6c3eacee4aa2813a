//! From patterns to the schema that they share, and to the clauses that match them.

use std::cmp::Ordering;

use super::scope::Binder;
use crate::base::{Error, Result};
use crate::lang::operators::{Binary, Fold};
use crate::lang::parse::choice_or_sum;
use crate::lang::schema::{Field, Schema};
use crate::lang::source::{Source, Span};
use crate::lang::syntax::{Clause, Expr, Item, Kind, MAX_ARITY, Name, Pattern, Piece};

impl Pattern {
    /// The field that it is a pattern of, where it shows that this is no number.
    fn field(&self) -> Option<Field> {
        match self.piece {
            Piece::Bag(_) => Some(Field::Bag),
            Piece::List(_) | Piece::Text(_) => Some(Field::List),
            _ => None,
        }
    }

    fn items(&self) -> &[Self] {
        match &self.piece {
            Piece::List(items) | Piece::Bag(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    fn has(&self, test: fn(&Piece) -> bool) -> bool {
        self.items().iter().any(|item| test(&item.piece))
    }

    pub(super) fn has_text(&self) -> bool {
        self.has(|piece| matches!(piece, Piece::Text(_)))
    }

    /// Its pattern for each field of `schema`, if it has that shape.
    pub(super) fn parted(&self, schema: &Schema) -> Option<&[Self]> {
        let parts = match (&schema.fields[..], &self.piece) {
            ([Field::List | Field::Bag], _) => std::slice::from_ref(self),
            (_, Piece::Bag(_)) => return None,
            _ => self.items(),
        };
        let fits = |(part, &field): (&Self, &Field)| match part.piece {
            Piece::Name(_) => true,
            Piece::Star(_) => false,
            Piece::Text(_) => field != Field::Number,
            _ => part.field().unwrap_or(Field::Number) == field,
        };
        (parts.len() == schema.fields.len() && parts.iter().zip(&schema.fields).all(fits))
            .then_some(parts)
    }
}

/// The schema that the first pattern to show a list has, or else the first pattern.
pub(super) fn schema_of(
    patterns: &[&Pattern],
    leaves_lists: bool,
    source: &Source,
) -> Result<Schema> {
    let is_nested = |piece: &Piece| matches!(piece, Piece::List(_) | Piece::Bag(_));
    let is_run = |piece: &Piece| matches!(piece, Piece::Star(_) | Piece::Text(_));
    let shows = |pattern: &Pattern| {
        pattern.field() == Some(Field::Bag) || pattern.has(is_nested) || pattern.has(is_run)
    };
    let first = patterns.iter().find(|pattern| shows(pattern)).unwrap_or(&patterns[0]);
    let fields = match first.field() {
        Some(Field::Bag) => vec![Field::Bag],
        _ if first.has(|piece| matches!(piece, Piece::Star(_))) => vec![Field::List],
        _ if !first.has(is_nested) && (first.has(is_run) || leaves_lists) => vec![Field::List],
        _ => {
            let field = |at| {
                patterns.iter().find_map(|other| other.items().get(at).and_then(Pattern::field))
            };
            (0..first.items().len()).map(|at| field(at).unwrap_or(Field::Number)).collect()
        }
    };
    match fields.len() {
        1..=MAX_ARITY => Ok(Schema::new(fields)),
        _ => Err(source.error(first.span, say!(arity_limit, max_arity = MAX_ARITY))),
    }
}

impl Binder<'_> {
    /// The error for a pattern or a result, of `len` numbers if it is of numbers, that does not fit.
    pub fn misfit(&self, span: Span, len: Option<usize>, schema: &Schema) -> Error {
        let (arity, same) = (schema.fields.len(), say!(same_arity));
        match len.filter(|_| schema.is_plain()) {
            Some(len) => {
                self.source.error(span, say!(other_arity, len, arity)).with_hint(match arity {
                    1 => say!(two_clauses, first = same, second = choice_or_sum()),
                    _ => same,
                })
            }
            None => {
                let cause = say!(other_shape, wanted = schema.wanted());
                self.source.error(span, cause).with_hint(say!(same_shape))
            }
        }
    }

    /// Gives each field a slot, and returns the clauses that hold for each way that `pattern` matches.
    pub fn matching(&mut self, pattern: &Pattern, schema: &Schema) -> Result<Vec<Clause>> {
        let parts = pattern
            .parted(schema)
            .ok_or_else(|| self.misfit(pattern.span, Some(pattern.items().len()), schema))?;
        for (part, &field) in parts.iter().zip(&schema.fields) {
            self.slot(&part.name(), field != Field::Number)?;
        }
        let mut clauses = Vec::new();
        for (slot, part) in parts.iter().enumerate().filter(|(_, part)| part.field().is_none()) {
            clauses.extend(self.naming(part, self.names.read(slot))?.map(Clause::If));
        }
        for (slot, part) in parts.iter().enumerate().filter(|(_, part)| part.field().is_some()) {
            let mut items = Vec::new();
            for item in part.items() {
                match (&item.piece, self.known(item)) {
                    (_, Some(known)) => items.push(Item::Equal(self.as_number(known)?)),
                    (Piece::Text(letters), _) => {
                        items.extend(letters.iter().map(|&c| Item::Equal(c.into())))
                    }
                    (Piece::Name(_), _) => {
                        items.push(Item::Any(self.declare(&item.name(), false)?))
                    }
                    (Piece::Star(_), _) => {
                        items.push(Item::Star(self.declare(&item.name(), true)?))
                    }
                    _ => return Err(self.too_nested(item.span)),
                }
            }
            let is_bag = schema.fields[slot] == Field::Bag;
            items.sort_by_key(|item| is_bag && item.is_star());
            clauses.push(Clause::Match { slot, is_bag, members_rise: false, items });
        }
        Ok(clauses)
    }

    fn too_nested(&self, span: Span) -> Error {
        let error = self.source.error(span, say!(list_in_list));
        error.with_hint(say!(tuple_holds_lists))
    }

    /// What an item must equal: a number, or a name that has stood before.
    fn known(&self, item: &Pattern) -> Option<Expr> {
        let known = match &item.piece {
            Piece::Number(number) => (*number).into(),
            Piece::Name(name) if name != "_" => self.meaning(name)?.clone(),
            _ => return None,
        };
        Some(Expr { span: item.span, ..known })
    }

    /// Lets `item` stand for `value`, or returns the condition that it matches it.
    fn naming(&mut self, item: &Pattern, value: Expr) -> Result<Option<Expr>> {
        match (self.known(item), &item.piece) {
            (Some(known), _) if !known.is_list() && !value.is_list() => Ok(Some(value.is(known))),
            (_, Piece::Name(_) | Piece::Star(_)) => self.define(&item.name(), value).map(|()| None),
            _ => Err(self.too_nested(item.span)),
        }
    }

    /// Names the pieces of a whole position, and returns the conditions that it has them.
    pub fn naming_whole(&mut self, parts: &[Pattern], schema: &Schema) -> Result<Vec<Expr>> {
        let mut conditions = Vec::new();
        for (slot, part) in parts.iter().enumerate() {
            let field = self.names.read(slot);
            if part.field().is_none() {
                conditions.extend(self.naming(part, field)?);
                continue;
            }
            let items: Vec<Pattern> = part.items().iter().flat_map(Pattern::spelled).collect();
            let is_star = |item: &Pattern| matches!(item.piece, Piece::Star(_));
            let (star, len) = (items.iter().position(is_star), items.len() as i64);
            if items.iter().filter(|item| is_star(item)).count() > 1
                || schema.fields[slot] == Field::Bag && len > 1
            {
                let error = self.source.error(part.span, say!(where_matches_twice));
                return Err(error.with_hint(say!(where_with_all)));
            }
            let count = field.clone().fold(Fold::Len);
            conditions.extend(match star {
                Some(_) => (len > 1).then(|| count.op(Binary::GreaterOrEqual, len - 1)),
                None => Some(count.is(len)),
            });
            for (at, item) in (0..).zip(&items) {
                let value = match star.map(|star| at.cmp(&(star as i64))) {
                    Some(Ordering::Equal) if len == 1 => field.clone(),
                    Some(Ordering::Equal) => {
                        let four = [field.clone(), at.into(), (at + 1 - len).into(), 1.into()];
                        Kind::Slice([true, at + 1 < len], Box::new(four)).into()
                    }
                    Some(Ordering::Greater) => field.member(at - len),
                    _ => field.member(at),
                };
                conditions.extend(self.naming(item, value)?);
            }
        }
        Ok(conditions)
    }
}

impl Pattern {
    /// Itself, or a string's characters one by one.
    fn spelled(&self) -> Vec<Self> {
        let Piece::Text(letters) = &self.piece else { return vec![self.clone()] };
        letters.iter().map(|&c| Self { piece: Piece::Number(c), span: self.span }).collect()
    }

    /// What it calls the thing that it matches.
    pub(super) fn name(&self) -> Name {
        match &self.piece {
            Piece::Name(name) | Piece::Star(name) => (name.clone(), self.span),
            _ => ("_".into(), self.span),
        }
    }
}
