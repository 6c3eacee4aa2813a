//! A whole law, for people.

use super::render::Writer;
use crate::base::Message;
use crate::base::text::commas;
use crate::lang::Expr;
use crate::lang::formula::{FIRST_DEFINED, Formula};

impl Formula {
    /// `term`, which is in its names, for people.
    pub(crate) fn words(&self, term: &Expr) -> Message {
        Message::each(|locale| Writer::for_people(locale, &self.names).write(term))
    }

    /// The law for people. With `losing`, a law of values is stated as one of losing positions.
    pub(crate) fn statement(&self, losing: bool) -> Message {
        let ((term, parts), names) = (self.term.with_names(), commas(&self.names[..self.arity]));
        let definition = |(at, part)| {
            arrange!(
                "{name} = {value}",
                name = self.words(&Expr::slot(FIRST_DEFINED + at)),
                value = self.words(part)
            )
        };
        let term = match parts.is_empty() {
            true => self.words(&term),
            false => say!(
                stated_definitions,
                term = self.words(&term),
                definitions = Message::join(parts.iter().enumerate().map(definition), ", ")
            ),
        };
        let position = if self.arity == 1 { names.clone() } else { format!("({names})") };
        let law = match (self.term.is_condition(), losing) {
            (true, _) => say!(stated_losing, position, condition = term),
            (false, true) => say!(stated_losing_by_values, position, names, term),
            (false, false) => arrange!("g({names}) = {term}", names, term),
        };
        match &self.domain {
            Some(domain) => say!(stated_domain, law, domain = self.words(domain)),
            None => law,
        }
    }
}
