//! Gives each name its meaning: a slot of its line, or a parameter's value.

use super::parse::parse;
use super::source::{MAX_BYTES, Source, Span};
use super::syntax::{Clause, Expr, Kind, Line, MAX_SLOTS, Rule, Term};
use crate::base::text::quote;
use crate::base::{Error, Message, Result};

impl Rule {
    /// Reads a rule, from `file` if that is given. Parameters that it does not use are ignored.
    pub fn parse(text: &str, file: Option<&str>, given: &[(String, i64)]) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(say!(rule_too_long, max_bytes = MAX_BYTES)));
        }
        let source = Source { text: text.into(), file: file.map(String::from) };
        let (mut lines, mut domain) = parse(&source)?;
        let arity = lines[0].names.len();
        let mut binder = Binder {
            source: &source,
            given,
            used: Vec::new(),
            free: Vec::new(),
            scope: Vec::new(),
            later: Vec::new(),
        };
        lines.iter_mut().try_for_each(|line| binder.line(line))?;

        // `where` may use the names of any pattern, unless two patterns place one differently.
        let patterns = lines.iter().flat_map(|line| line.names[..arity].iter().zip(0..));
        let mut names: Vec<_> = patterns.map(|((name, _), slot)| (name.clone(), slot)).collect();
        names.sort();
        names.dedup();
        let (clear, unclear): (Vec<_>, Vec<_>) =
            names.chunk_by(|a, b| a.0 == b.0).partition(|same| same.len() == 1);
        binder.scope = clear.concat();
        let cause: Refusal = |name| say!(name_at_two_places, name);
        binder.later = unclear.iter().map(|same| (same[0].0.clone(), cause)).collect();
        domain.iter_mut().try_for_each(|condition| binder.expression(condition))?;
        let Binder { used: parameters, free, .. } = binder;
        Ok(Self { source, arity, lines, domain, parameters, free })
    }

    /// A line whose pattern is `names`, and whose result is what was read from `source`.
    pub(super) fn of_part(source: Source, names: &[String], part: Term) -> Result<Self> {
        let span = Span { start: 0, end: source.text.len() };
        let pattern = names.iter().map(|name| (name.clone(), span)).collect();
        let mut line = Line { span, names: pattern, result: vec![part], clauses: Vec::new() };
        let (used, free, scope, later) = Default::default();
        let mut binder = Binder { source: &source, given: &[], used, free, scope, later };
        binder.line(&mut line)?;
        if let Some((name, span)) = binder.free.first() {
            return Err(source
                .error(*span, say!(meaningless_name, name = quote(name)))
                .with_hint(say!(names_are, names = names.join(", "))));
        }
        Ok(Self {
            source,
            arity: names.len(),
            lines: vec![line],
            domain: Vec::new(),
            parameters: Vec::new(),
            free: Vec::new(),
        })
    }

    /// Refuses a rule that has a free parameter.
    pub fn check_set(&self) -> Result<()> {
        let Some((name, span)) = self.free.first() else { return Ok(()) };
        let line =
            self.lines.iter().find(|line| (line.span.start..line.span.end).contains(&span.start));
        let bound = line.unwrap_or(&self.lines[0]).names.iter().map(|(name, _)| name);
        let known: Vec<String> = bound
            .chain(self.parameters.iter().map(|(name, _)| name))
            .map(|name| quote(name))
            .collect();
        Err(self.source.error(*span, say!(has_no_value, name = quote(name))).with_hint(say!(
            set_the_parameter,
            name,
            known = known.join(", ")
        )))
    }
}

struct Binder<'a> {
    source: &'a Source,
    given: &'a [(String, i64)],
    used: Vec<(String, i64)>,
    free: Names,
    /// The names that have a slot here.
    scope: Vec<(String, usize)>,
    /// Names that have none here and are no parameters either, each with the reason.
    later: Vec<(String, Refusal)>,
}

/// Why the quoted name has no meaning.
type Refusal = fn(String) -> Message;
type Names = Vec<(String, Span)>;

impl Binder<'_> {
    fn line(&mut self, line: &mut Line) -> Result<()> {
        self.scope.clear();
        self.later.clear();
        let mut names = Vec::new();
        line.names.iter().try_for_each(|name| self.declare(name, &mut names).map(drop))?;
        self.clauses(&mut line.clauses, &mut names)?;
        self.terms(&mut line.result, &mut names)?;
        line.names = names;
        Ok(())
    }

    fn declare(&mut self, (name, span): &(String, Span), names: &mut Names) -> Result<usize> {
        if self.scope.iter().any(|(known, _)| known == name) && name != "_" {
            let error = self.source.error(*span, say!(name_in_use, name = quote(name)));
            return Err(error.with_hint(say!(rename_it)));
        }
        if names.len() == MAX_SLOTS {
            return Err(self.source.error(*span, say!(too_many_names, max_slots = MAX_SLOTS)));
        }
        self.scope.push((name.clone(), names.len()));
        names.push((name.clone(), *span));
        Ok(names.len() - 1)
    }

    fn clauses(&mut self, clauses: &mut [Clause], names: &mut Names) -> Result<()> {
        for clause in clauses.iter() {
            if let Clause::For { name, .. } = clause {
                self.later.push((name.0.clone(), |name| say!(name_outside_for, name)));
            }
        }
        clauses.iter_mut().try_for_each(|clause| match clause {
            Clause::If(condition) => self.expression(condition),
            Clause::For { name, slot, set } => {
                set.arguments.iter_mut().try_for_each(|argument| self.expression(argument))?;
                self.declare(name, names).map(|declared| *slot = declared)
            }
        })
    }

    fn terms(&mut self, terms: &mut [Term], names: &mut Names) -> Result<()> {
        terms.iter_mut().try_for_each(|term| match term {
            Term::Part(coordinates) => coordinates.iter_mut().try_for_each(|x| self.expression(x)),
            Term::Repeat(terms, count) => {
                self.terms(terms, names).and_then(|()| self.expression(count))
            }
            Term::Each(terms, clauses) => {
                let outer = self.scope.len();
                self.clauses(clauses, names)?;
                self.terms(terms, names).map(|()| self.scope.truncate(outer))
            }
        })
    }

    fn expression(&mut self, expr: &mut Expr) -> Result<()> {
        for child in expr.kind.children_mut() {
            self.expression(child)?;
            expr.slots |= child.slots;
        }
        let constant = match &expr.kind {
            Kind::Name(name) => match self.scope.iter().rfind(|(known, _)| known == name) {
                Some(&(_, slot)) => {
                    (expr.kind, expr.slots) = (Kind::Slot(slot), 1 << slot);
                    None
                }
                None => Some(self.parameter(name, expr.span)?),
            },
            // A fault stays in the tree: it counts only if play gets there.
            Kind::Unary(operator, operand) => {
                operand.as_number().and_then(|x| operator.apply(x).ok())
            }
            Kind::Binary(operator, both) => both[0]
                .as_number()
                .zip(both[1].as_number())
                .and_then(|(x, y)| operator.apply(x, y).ok()),
            _ => None,
        };
        if let Some(constant) = constant {
            expr.kind = Kind::Number(constant);
        }
        Ok(())
    }

    fn parameter(&mut self, name: &str, span: Span) -> Result<i64> {
        if let Some((_, cause)) = self.later.iter().find(|(known, _)| known == name) {
            return Err(self.source.error(span, cause(quote(name))));
        }
        let Some(given) = self.given.iter().find(|(known, _)| known == name) else {
            if self.free.iter().all(|(known, _)| known != name) {
                self.free.push((name.into(), span));
            }
            return Ok(1);
        };

        if !self.used.contains(given) {
            self.used.push(given.clone());
        }
        Ok(given.1)
    }
}
