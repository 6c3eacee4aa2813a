//! What each name means at a place in a line.

use crate::base::text::quote;
use crate::base::{Message, Result};
use crate::lang::parameters::Value;
use crate::lang::rule::Names;
use crate::lang::source::{Source, Span};
use crate::lang::syntax::{Expr, Kind, MAX_SLOTS, Name};

/// Why the quoted name has no meaning.
pub(super) type Refusal = fn(String) -> Message;

pub(super) struct Binder<'a> {
    pub source: &'a Source,
    given: &'a [(String, Value)],
    /// The parameters that have a value, each wherever it is used.
    pub used: Vec<(Name, Value)>,
    pub free: Vec<Name>,
    /// The names that have a meaning here, the innermost last.
    pub scope: Vec<(String, Expr)>,
    /// Names that have none here and are no parameters either, each with the reason.
    pub later: Vec<(String, Refusal)>,
    /// The slots of the line so far.
    pub names: Names,
    /// Where the innermost comprehension starts in the scope. Its names may hide those before.
    pub innermost: usize,
}

impl<'a> Binder<'a> {
    pub fn new(source: &'a Source, given: &'a [(String, Value)]) -> Self {
        let (used, free, scope, later, names) = Default::default();
        Self { source, given, used, free, scope, later, names, innermost: 0 }
    }

    /// Starts on another line, and returns the slots of the last.
    pub fn afresh(&mut self) -> Names {
        self.scope.clear();
        self.later.clear();
        std::mem::take(&mut self.names)
    }

    /// A new slot that no name stands for.
    pub fn slot(&mut self, name: &Name, is_list: bool) -> Result<usize> {
        let slot = self.names.slots.len();
        if slot == MAX_SLOTS {
            return Err(self.source.error(name.1, say!(too_many_names, max_slots = MAX_SLOTS)));
        }
        self.names.slots.push(name.clone());
        self.names.lists |= u64::from(is_list) << slot;
        Ok(slot)
    }

    pub fn declare(&mut self, name: &Name, is_list: bool) -> Result<usize> {
        let slot = self.slot(name, is_list)?;
        self.define(name, self.names.read(slot)).map(|()| slot)
    }

    pub fn define(&mut self, (name, span): &Name, meaning: Expr) -> Result<()> {
        if self.scope[self.innermost..].iter().any(|(known, _)| known == name) && name != "_" {
            let error = self.source.error(*span, say!(name_in_use, name = quote(name)));
            return Err(error.with_hint(say!(rename_it)));
        }
        self.scope.push((name.clone(), meaning));
        Ok(())
    }

    pub fn meaning(&self, name: &str) -> Option<&Expr> {
        self.scope.iter().rfind(|(known, _)| known == name).map(|(_, meaning)| meaning)
    }

    /// Whether `name` is a parameter that has no value.
    pub fn is_free(&self, name: &str) -> bool {
        self.meaning(name).is_none()
            && self.later.iter().all(|(known, _)| known != name)
            && self.given.iter().all(|(known, _)| known != name)
    }

    /// How many numbers make a member of `list`, if it is an argument of emitted code.
    pub fn open_width(&self, list: &Expr) -> Option<i64> {
        self.given.iter().find_map(|(_, value)| match *value {
            Value::Open { slot, width } if list.kind == Kind::ListSlot(slot) => Some(width as i64),
            _ => None,
        })
    }

    /// A parameter that has no value stands as 1.
    pub fn look_up(&mut self, name: &str, span: Span) -> Result<Expr> {
        if let Some(meaning) = self.meaning(name) {
            return Ok(meaning.clone());
        }
        if let Some((_, cause)) = self.later.iter().find(|(known, _)| known == name) {
            return Err(self.source.error(span, cause(quote(name))));
        }
        let Some((_, value)) = self.given.iter().find(|(known, _)| known == name) else {
            if self.free.iter().all(|(known, _)| known != name) {
                self.free.push((name.into(), span));
            }
            return Ok(1.into());
        };
        self.used.push(((name.into(), span), value.clone()));
        Ok(match value {
            Value::Number(number) => (*number).into(),
            Value::Many(given) => Kind::Given(given.clone()).into(),
            Value::Open { slot, width: 0 } => Expr::slot(*slot),
            Value::Open { slot, .. } => Expr::list(*slot),
        })
    }
}
