//! A rule whose names are all bound, and its lines.

use std::sync::Arc;

use super::grid::Rewrite;
use super::parameters::Value;
use super::schema::Schema;
use super::source::{Source, Span, uncommented};
use super::syntax::{Clause, Expr, Kind, Name};
use crate::base::Message;
use crate::base::text::{folded, is_of_word};

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) source: Source,
    /// How many fields a position has.
    pub arity: usize,
    pub schema: Schema,
    pub lines: Vec<Line>,
    /// The lines of a grid, with their images.
    pub rewrites: Vec<Rewrite>,
    /// The `start` lines, as a rule of their own.
    pub opening: Option<Arc<Rule>>,
    /// The `where` conditions, and their slots, which begin with a name for each field.
    pub domain: Vec<Expr>,
    pub whole: Names,
    /// The characters of its strings, rising, if it has any string.
    pub letters: Option<Vec<i64>>,
    /// Each use of a parameter that has a value.
    pub uses: Vec<(Name, Value)>,
    /// The parameters that have no value, each where it is first used. They stand as 1, so such a
    /// rule must not be played.
    pub(crate) free: Vec<Name>,
    /// Whether it is the game of one member of a list, which its text does not give directly.
    pub is_of_members: bool,
}

/// One kind of move.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub span: Span,
    pub names: Names,
    /// The move leaves the sum of these.
    pub result: Vec<Term>,
    /// Those that match its pattern come first.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// The name in each slot.
    pub slots: Vec<Name>,
    /// A bit for each slot that holds a list.
    pub lists: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// A position: as it is written, one expression, and once it is bound, one for each field.
    Part(Vec<Expr>),
    /// `LIST * count`
    Repeat(Vec<Term>, Expr),
    /// `[position for ...]`
    Each(Vec<Term>, Vec<Clause>),
}

impl Names {
    /// The expression that reads a slot.
    pub fn read(&self, slot: usize) -> Expr {
        if self.lists >> slot & 1 == 1 { Kind::ListSlot(slot) } else { Kind::Slot(slot) }.into()
    }
}

impl Term {
    /// The positions that are written in `terms`.
    pub fn parts(terms: &[Self]) -> Vec<&[Expr]> {
        let parts = terms.iter().flat_map(|term| match term {
            Self::Part(part) => vec![&part[..]],
            Self::Repeat(terms, _) | Self::Each(terms, _) => Self::parts(terms),
        });
        parts.collect()
    }
}

impl Line {
    /// The coordinates of all the parts in turn, if the result is a fixed list of numbers.
    pub fn coordinates(&self) -> Option<Vec<&Expr>> {
        let parts = self.result.iter().map(|term| match term {
            Term::Part(coordinates) if !coordinates.iter().any(Expr::is_list) => Some(coordinates),
            _ => None,
        });
        Some(parts.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

impl Rule {
    /// A rule with no moves.
    pub fn empty(source: &Source, schema: Schema) -> Self {
        let (lines, rewrites, domain, whole, uses, free) = Default::default();
        Self {
            source: source.clone(),
            arity: schema.fields.len(),
            schema,
            lines,
            rewrites,
            opening: None,
            domain,
            whole,
            letters: None,
            uses,
            free,
            is_of_members: false,
        }
    }

    /// Its file, or else its text on one line, in quotes.
    pub fn name(&self) -> String {
        self.source.file.clone().unwrap_or_else(|| {
            let lines = self.text().lines().map(|line| uncommented(line).trim());
            format!("'{}'", lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; "))
        })
    }

    /// Text that two rules share only if they are the same game.
    pub fn identity(&self) -> String {
        let stage = (self.opening.is_some(), self.is_of_members, self.first().schema.texts);
        format!("{}\n{:?} {stage:?}", self.self_contained(), self.parameters())
    }

    /// A free parameter that is surely none, and what was meant: the position's own name in another
    /// case, or words after `//`.
    pub fn misnamed(&self) -> Option<(Span, Message)> {
        let text = folded(self.text());
        let is_unused = |known: &str| {
            let patterns = self.lines.len() + self.opening.as_ref().map_or(0, |it| it.lines.len());
            let uses = text.split(|c| !is_of_word(c)).filter(|word| *word == known).count();
            (1..=patterns).contains(&uses)
        };
        self.free.iter().find_map(|(name, span)| {
            if !name.is_ascii() && folded(&self.text()[..span.start]).trim_end().ends_with("//") {
                return Some((*span, say!(comment_mark)));
            }
            let mut own = self.variables().into_iter();
            let known = own.find(|known| known.eq_ignore_ascii_case(name) && is_unused(known))?;
            Some((*span, say!(slip_other_case, name, known)))
        })
    }

    /// The most members that a pattern names one by one.
    pub fn longest_pattern(&self) -> usize {
        let lengths = self.lines.iter().flat_map(|line| &line.clauses).map(|clause| match clause {
            Clause::Match { items, .. } => items.iter().filter(|item| !item.is_star()).count(),
            _ => 0,
        });
        lengths.max().unwrap_or(0)
    }

    /// The same rule, with the members of its lists taken for characters.
    pub fn on_text(&self) -> Self {
        let of_text = |schema: &Schema| Schema { texts: schema.lists(), ..schema.clone() };
        let opening = self.opening.as_ref().map(|first| Arc::new(first.on_text()));
        Self { schema: of_text(&self.schema), opening, ..self.clone() }
    }

    /// The slots that the text at `span` can read.
    pub fn names_at(&self, span: Span) -> &Names {
        let lines = self.lines.iter().chain(self.opening.iter().flat_map(|first| &first.lines));
        let around = { lines }.find(|line| (line.span.start..line.span.end).contains(&span.start));
        around.map_or(&self.whole, |line| &line.names)
    }

    /// What it calls the fields of a position.
    pub fn variables(&self) -> Vec<String> {
        self.whole.slots[..self.arity].iter().map(|(name, _)| name.clone()).collect()
    }

    /// The parameters that are numbers, with their values, in the order of their first uses.
    pub fn parameters(&self) -> Vec<(String, i64)> {
        let mut numbers: Vec<(String, i64)> = Vec::new();
        for ((name, _), value) in &self.uses {
            if let (&Value::Number(value), false) =
                (value, numbers.iter().any(|(known, _)| known == name))
            {
                numbers.push((name.clone(), value));
            }
        }
        numbers
    }

    /// Its text, with each parameter that is no number written out, so that it can be stored.
    pub fn self_contained(&self) -> String {
        let (mut text, mut uses) = (self.source.text.clone(), self.uses.iter().collect::<Vec<_>>());
        uses.sort_by_key(|((_, span), _)| std::cmp::Reverse(span.start));
        uses.dedup_by_key(|((_, span), _)| span.start);
        for ((_, span), value) in uses {
            if let Value::Many(given) = value {
                text.replace_range(span.start..span.end, &given.to_string());
            }
        }
        text
    }

    /// The lines that the user's position moves by.
    pub fn first(&self) -> &Self {
        self.opening.as_deref().unwrap_or(self)
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Whether some move may leave more than one part.
    pub fn may_split(&self) -> bool {
        self.lines.iter().any(|line| !matches!(line.result[..], [] | [Term::Part(_)]))
    }
}
