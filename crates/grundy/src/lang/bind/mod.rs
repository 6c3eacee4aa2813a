//! From a rule as it is written to one that can be played: each name gets its meaning, each
//! expression its type, and each pattern becomes clauses.

mod clauses;
mod patterns;
mod results;
mod scope;
mod types;

use std::sync::Arc;

use patterns::schema_of;
use scope::{Binder, Refusal};

use super::formula::default_names;
use super::operators::Binary;
use super::parameters::{Parameters, Value};
use super::parse::{Condition, Written, WrittenLine, parse};
use super::rule::{Line, Names, Rule, Term};
use super::schema::{Field, Schema};
use super::source::{MAX_BYTES, Source, Span};
use super::syntax::{Expr, Kind, MAX_SLOTS, Name, Order, Pattern, Piece};
use crate::base::text::quote;
use crate::base::{Error, Result};

impl Rule {
    /// Reads a rule, from `file` if that is given. Parameters that it does not use are ignored.
    pub fn parse(text: &str, file: Option<&str>, given: &Parameters) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(say!(rule_too_long, max_bytes = MAX_BYTES)));
        }
        let source = Source { text: text.into(), file: file.map(String::from) };
        let Written { lines, conditions, rewrites, letters } = parse(&source)?;
        let mut binder = Binder::new(&source, given);
        if !rewrites.is_empty() {
            let names = ["rows", "columns", "a"].map(|name| (name.into(), source.whole()));
            let whole = Names { slots: names.into(), lists: Schema::grid().lists() };
            return Ok(Self { rewrites, letters, whole, ..Self::empty(&source, Schema::grid()) });
        }
        let (starts, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.is_start);
        let later = Stage::new(&lines, &starts, &source, letters.is_some())?;
        let first =
            (!starts.is_empty()).then(|| Stage::new(&starts, &[], &source, letters.is_some()));
        let first = first.transpose()?;
        let is_later = |condition: &&Condition| {
            later.fits(condition, first.as_ref())
                || first.as_ref().is_none_or(|first| !first.fits(condition, Some(&later)))
        };
        let leaves = &later.schema;
        let mut rule = binder.stage(&later, leaves, lines, conditions.iter().filter(is_later))?;
        let opening = first.as_ref().map(|first| {
            let own = conditions.iter().filter(|condition| first.fits(condition, Some(&later)));
            binder.stage(first, leaves, starts, own)
        });
        let mut opening = opening.transpose()?;
        for stage in opening.iter_mut().chain([&mut rule]) {
            (stage.uses, stage.free) = (binder.used.clone(), binder.free.clone());
            stage.letters.clone_from(&letters);
            stage.name_lists_apart();
        }
        Ok(Self { opening: opening.map(Arc::new), ..rule })
    }

    /// Gives another letter to each list that no pattern names, if its own is a parameter's.
    fn name_lists_apart(&mut self) {
        let used = self.uses.iter().map(|(name, _)| name).chain(&self.free);
        let parameters: Vec<&String> = used.map(|(name, _)| name).collect();
        for at in (0..self.arity).filter(|at| self.schema.lists() >> at & 1 == 1) {
            let (slots, whole) = (&mut self.whole.slots, self.source.whole());
            let is_new = |letter: &String| {
                !parameters.contains(&letter) && slots.iter().all(|(name, _)| name != letter)
            };
            if slots[at].1 == whole
                && parameters.contains(&&slots[at].0)
                && let Some(letter) = default_names(26).into_iter().find(is_new)
            {
                slots[at].0 = letter;
            }
        }
    }

    /// A line whose fields are `names`, with a bit in `lists` for each that is one. Its result is
    /// the numbers of what is `written` in `source`: each a position of its schema, or with none,
    /// a number or a list.
    pub(super) fn of_numbers(
        source: &Source,
        (names, lists): (&[String], u64),
        given: &[(String, Value)],
        written: Vec<(Expr, Option<Schema>)>,
    ) -> Result<Self> {
        let (span, mut numbers) = (source.whole(), Vec::new());
        let mut binder = Binder::new(source, given);
        for (at, name) in names.iter().enumerate() {
            binder.declare(&(name.clone(), span), lists >> at & 1 == 1)?;
        }
        for (part, schema) in written {
            match schema {
                Some(schema) => numbers.extend(binder.part(part, &schema)?),
                None => numbers.push(binder.any(part)?),
            }
        }
        if let Some((name, span)) = binder.free.first() {
            return Err(source
                .error(*span, say!(meaningless_name, name = quote(name)))
                .with_hint(say!(names_are, names = names.join(", "))));
        }
        let (result, clauses) = (vec![Term::Part(numbers)], Vec::new());
        let lines = vec![Line { span, names: binder.afresh(), result, clauses }];
        let field = |at: usize| if lists >> at & 1 == 1 { Field::List } else { Field::Number };
        Ok(Self {
            lines,
            ..Self::empty(source, Schema::new((0..names.len()).map(field).collect()))
        })
    }

    /// Refuses a rule that has a free parameter.
    pub fn check_set(&self) -> Result<()> {
        if let Some((span, hint)) = self.misnamed() {
            let cause = say!(has_no_value, name = quote(self.source.at(span)));
            return Err(self.source.error(span, cause).with_hint(hint));
        }
        let Some((name, span)) = self.free.first() else { return Ok(()) };
        let bound = self.names_at(*span).slots.iter().chain(self.uses.iter().map(|(name, _)| name));
        let mut known: Vec<String> = Vec::new();
        for name in bound.filter(|(name, _)| name != "_").map(|(name, _)| quote(name)) {
            known.extend((!known.contains(&name)).then_some(name));
        }
        let hint = say!(set_the_parameter, name, known = known.join(", "));
        Err(self.source.error(*span, say!(has_no_value, name = quote(name))).with_hint(hint))
    }

    /// A grid's rule as one on its rows, its columns and the list of its cells.
    pub fn with_lines(&self) -> Result<Self> {
        let lines: Vec<String> = self.rewrites.iter().map(|rewrite| rewrite.as_line()).collect();
        Self::parse(&lines.join("\n"), None, &Vec::new())
    }

    /// The rule again, with these parameters changed.
    pub fn reparsed(&self, values: &[(String, i64)]) -> Result<Self> {
        let values = values.iter().map(|(name, value)| (name.clone(), Value::Number(*value)));
        self.parsed_with(values.chain(self.settings()).collect())
    }

    /// The rule again, with no value for the parameters `names`.
    pub fn without(&self, names: &[String]) -> Result<Self> {
        self.parsed_with(self.settings().filter(|(name, _)| !names.contains(name)).collect())
    }

    /// The rule again, with the parameters `names` in the slots from [`MAX_SLOTS`].
    pub fn opened(&self, names: &[String]) -> Result<Self> {
        if MAX_SLOTS + names.len() > u64::BITS as usize {
            return Err(Error::input(say!(parameter_not_set)));
        }
        let open = (MAX_SLOTS..).map(|slot| Value::Open { slot, width: 0 });
        self.parsed_with(names.iter().cloned().zip(open).chain(self.settings()).collect())
    }

    fn settings(&self) -> impl Iterator<Item = (String, Value)> {
        self.uses.iter().map(|((name, _), value)| (name.clone(), value.clone()))
    }

    fn parsed_with(&self, given: Parameters) -> Result<Self> {
        let whole = Self::parse(self.text(), self.source.file.as_deref(), &given)?;
        let rule =
            Self { opening: whole.opening.clone().filter(|_| self.opening.is_some()), ..whole };
        Ok(rule.of_members().filter(|_| self.is_of_members).unwrap_or(rule))
    }
}

/// The positions that some lines move from: the start lines, or all the others.
struct Stage {
    schema: Schema,
    /// What the patterns call the fields, each with its place.
    names: Vec<(Name, usize)>,
}

impl Stage {
    /// The results of `lines` are such positions too, as are those of `starts`.
    fn new(
        lines: &[WrittenLine],
        starts: &[WrittenLine],
        source: &Source,
        has_strings: bool,
    ) -> Result<Self> {
        let patterns: Vec<&Pattern> = lines.iter().map(|line| &line.pattern).collect();
        let is_first = lines[0].is_start;
        let parts = lines
            .iter()
            .filter(|_| !is_first)
            .chain(starts)
            .flat_map(|line| Term::parts(&line.result));
        let parts: Vec<&Expr> = parts.map(|part| &part[0]).collect();
        let is_list = |part: &&Expr| match &part.kind {
            Kind::List(items) => items.iter().any(Expr::is_spread),
            Kind::Arrange(order, _) => *order != Order::Bag,
            kind => matches!(kind, Kind::Each(..)),
        };
        let mut schema = schema_of(&patterns, parts.iter().any(is_list), source)?;
        let parted: Vec<&[Pattern]> =
            patterns.iter().flat_map(|pattern| pattern.parted(&schema)).collect();
        let fields = || parted.iter().flat_map(|parts| parts.iter().enumerate());
        let texts = fields().fold(0, |texts, (at, part)| texts | u64::from(part.has_text()) << at);
        schema.texts = if texts == 0 && has_strings { schema.lists() } else { texts };
        let named = fields().filter(|(_, part)| matches!(part.piece, Piece::Name(_)));
        Ok(Self { names: named.map(|(at, part)| (part.name(), at)).collect(), schema })
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|((known, _), _)| known == name)
    }

    /// Whether a `where` speaks of these positions, and not only of the `other` ones.
    fn fits(&self, Condition { pattern, test }: &Condition, other: Option<&Self>) -> bool {
        let only_they_have = |name: &str| !self.has(name) && other.is_some_and(|it| it.has(name));
        let is_theirs =
            |node: &&Expr| matches!(&node.kind, Kind::Name(name) if only_they_have(name));
        match pattern {
            Some(Pattern { piece: Piece::Name(_), .. }) if other.is_some() => {
                self.schema.fields == [Field::Number]
            }
            Some(pattern) => pattern.parted(&self.schema).is_some(),
            None => !test.nodes().iter().any(is_theirs),
        }
    }

    /// A name for each field: the first that a pattern gives it, or else a letter.
    fn variables(&self, span: Span) -> Vec<Name> {
        let (arity, mut names) = (self.schema.fields.len(), Vec::<Name>::new());
        for at in 0..arity {
            let is_new = |name: &str| name != "_" && names.iter().all(|(known, _)| known != name);
            let own = self.names.iter().filter(|_| self.schema.is_plain() || arity > 1);
            let own = own.filter(|(name, place)| *place == at && is_new(&name.0));
            let letters = default_names(if self.schema.fields == [Field::Number] { 1 } else { 26 });
            let letters = letters
                .into_iter()
                .chain(["a".into()])
                .filter(|name| is_new(name) && !self.has(name) || arity == 1);
            let name =
                own.map(|(name, _)| name.clone()).chain(letters.map(|name| (name, span))).next();
            names.push(name.unwrap_or((format!("x{at}"), span)));
        }
        names
    }
}

impl Binder<'_> {
    fn stage<'c>(
        &mut self,
        stage: &Stage,
        leaves: &Schema,
        written: Vec<WrittenLine>,
        conditions: impl Iterator<Item = &'c Condition>,
    ) -> Result<Rule> {
        let mut rule = Rule::empty(self.source, stage.schema.clone());
        for WrittenLine { span, pattern, result, clauses, .. } in written {
            let mut matching = self.matching(&pattern, &stage.schema)?;
            matching.extend(self.outer_clauses(clauses)?);
            let result = self.terms(result, leaves)?;
            rule.lines.push(Line { span, names: self.afresh(), result, clauses: matching });
        }
        let slots = stage.variables(self.source.whole());
        self.names = Names { slots, lists: stage.schema.lists() };
        for condition in conditions {
            rule.domain.push(self.condition(condition, stage)?);
        }
        Ok(Rule { whole: self.afresh(), ..rule })
    }

    fn condition(
        &mut self,
        Condition { pattern, test }: &Condition,
        stage: &Stage,
    ) -> Result<Expr> {
        (self.scope, self.later) = Default::default();
        let mut conditions = Vec::new();
        if let Some(pattern) = pattern {
            let parts = pattern.parted(&stage.schema);
            let parts = parts.ok_or_else(|| self.misfit(pattern.span, None, &stage.schema))?;
            conditions = self.naming_whole(parts, &stage.schema)?;
        } else if stage.names.is_empty() && !stage.schema.is_plain() {
            let error = self.source.error(test.span, say!(where_needs_pattern));
            return Err(error.with_hint(say!(where_with_all)));
        }
        // With no pattern it may use the names of any line, unless two place one differently.
        for ((name, _), at) in stage.names.iter().filter(|_| pattern.is_none()) {
            let cause: Refusal = |name| say!(name_at_two_places, name);
            match stage.names.iter().all(|((other, _), place)| other != name || place == at) {
                true => self.scope.push((name.clone(), self.names.read(*at))),
                false => self.later.push((name.clone(), cause)),
            }
        }
        let bound = self.truth(test.clone())?;
        let all = conditions.into_iter().rfold(bound, |rest, first| first.op(Binary::And, rest));
        Ok(Expr { span: test.span, ..all })
    }
}
