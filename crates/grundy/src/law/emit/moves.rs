//! A rule's moves as loops.

use std::cell::Cell;

use super::code::Code;
use super::identifiers::{identifier, identifiers};
use super::language::Language;
use super::plain;
use super::render::Writer;
use super::step::{Step, Type, give, guarded, new, set, when};
use crate::lang::{Binary, Clause, Expr, Family, Kind, Line, MAX_SLOTS, Rule, Term};

/// What code works out for each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Values,
    /// These two are for rules whose moves never split.
    Winners,
    MisereValues,
}

/// A rule whose open parameters are in the slots after a line's own.
pub(crate) struct Played<'a> {
    pub rule: &'a Rule,
    /// Those parameters, as code calls them.
    pub parameters: Vec<(String, Type)>,
    pub aim: Aim,
}

/// What code says of a position, given its fields.
pub(super) type Entry<'a> = &'a dyn Fn(&[String]) -> String;
/// What it does with the entry of what a move leaves, which is `None` if that is nothing.
pub(super) type Found<'a> = &'a dyn Fn(Option<&str>) -> Vec<Step>;

impl Played<'_> {
    /// Whether each operation of the rule has code.
    pub fn is_writable(rule: &Rule) -> bool {
        let stages = [rule, rule.first()];
        let lines = stages.iter().flat_map(|stage| &stage.lines);
        let parts = |line| Term::parts(line).into_iter().flatten();
        let expressions = lines.flat_map(|line| {
            line.clauses.iter().flat_map(Clause::expressions).chain(parts(&line.result))
        });
        expressions.chain(stages.iter().flat_map(|stage| &stage.domain)).all(plain::is_writable)
    }

    /// The fields of a position of `stage`, which is the rule or its opening.
    pub fn fields(&self, stage: &Rule, language: Language) -> Vec<(String, Type)> {
        let taken = self.parameters.iter().map(|(name, _)| name.clone());
        let names = identifiers(&taken.chain(stage.variables()).collect::<Vec<_>>(), language);
        let fields = names.into_iter().skip(self.parameters.len()).zip(0..);
        fields.map(|(name, at)| (name, Type::of(stage.schema.lists() >> at & 1 == 1))).collect()
    }

    /// `fields` and the parameters, as the arguments of a call.
    pub fn arguments(&self, fields: &[String], language: Language) -> String {
        let parameter = |(name, kind): &(String, Type)| {
            if *kind == Type::List { language.lent(name) } else { name.clone() }
        };
        fields
            .iter()
            .cloned()
            .chain(self.parameters.iter().map(parameter))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn name_slots(&self, writer: &mut Writer, stage: &Rule, slots: &[(String, crate::lang::Span)]) {
        let language = writer.code();
        let mut names = vec![String::new(); MAX_SLOTS];
        names.extend(self.parameters.iter().map(|(name, _)| name.clone()));
        for (slot, (name, _)) in self.fields(stage, language).into_iter().enumerate() {
            names.push(format!("max_{name}"));
            names[slot] = name;
        }
        for (slot, (name, _)) in slots.iter().enumerate().skip(stage.arity) {
            names[slot] = identifier(name, &names, language);
        }
        (writer.names, writer.signed) = (names, 0);
    }

    /// Defines `is_position`, if the rule has a `where`.
    pub(super) fn write_domain(&self, code: &mut Code) {
        let (rule, mut writer) = (self.rule, Writer::for_rule(code));
        if rule.domain.is_empty() {
            return;
        }
        writer.lists = code.lists.clone();
        self.name_slots(&mut writer, rule, &rule.whole.slots);
        let all = plain::truth(&Expr::joined(Binary::And, rule.domain.iter().cloned()));
        let steps = writer.scoped(&|writer| vec![give(&writer.write(&all))]);
        code.tables_of(&mut writer);
        code.function(
            "is_position",
            &[self.fields(rule, code.language), self.parameters.clone()].concat(),
            Type::Bool,
            &steps,
        );
    }

    /// The steps that go through the moves of `stage`.
    pub(super) fn moves(
        &self,
        code: &mut Code,
        stage: &Rule,
        entry: Entry,
        found: Found,
    ) -> Vec<Step> {
        let (mut writer, mut steps) = (Writer::for_rule(code), Vec::new());
        writer.lists = code.lists.clone();
        for line in &stage.lines {
            self.name_slots(&mut writer, stage, &line.names.slots);
            let clauses: Vec<Clause> = line.clauses.iter().map(plain::clause).collect();
            steps.extend(
                writer.through(&clauses, false, &|writer| self.result(writer, line, entry, found)),
            );
        }
        code.tables_of(&mut writer);
        steps
    }

    fn result(&self, writer: &mut Writer, line: &Line, entry: Entry, found: Found) -> Vec<Step> {
        if line.result.iter().all(|term| matches!(term, Term::Part(_))) {
            let parts = Term::parts(&line.result)
                .into_iter()
                .map(|part| self.part(writer, line, part, entry));
            let (tests, entries): (Vec<_>, Vec<_>) = parts.unzip();
            return guarded(
                &tests.concat(),
                found(Some(&entries.join(" ^ ")).filter(|sum| !sum.is_empty()).map(String::as_str)),
            );
        }
        // A move that leaves any part that is no position is none, so its other parts must not be looked up.
        let [sum, legal] = ["sum", "legal"].map(|stem| writer.fresh(stem));
        let tests = self.tests(writer, line, &line.result, &legal);
        let parts = self.sum(writer, line, &line.result, &sum, entry);
        let added = [vec![new(&sum, "0")], parts, found(Some(&sum))].concat();
        match tests.is_empty() {
            true => added,
            false => [vec![new(&legal, "1")], tests, vec![when(&format!("{legal} == 1"), added)]]
                .concat(),
        }
    }

    /// The steps that clear `legal` if one of `terms` is no position. There are none if all must be.
    fn tests(&self, writer: &mut Writer, line: &Line, terms: &[Term], legal: &str) -> Vec<Step> {
        let term = |term: &Term| {
            let is_needed = Cell::new(false);
            let within = |writer: &mut Writer, terms| {
                let steps = self.tests(writer, line, terms, legal);
                is_needed.set(!steps.is_empty());
                steps
            };
            let steps = writer.scoped(&|writer| match term {
                Term::Part(part) => {
                    let (tests, _) = self.part(writer, line, part, &|_| String::new());
                    is_needed.set(!tests.is_empty());
                    let fails = writer.code().not(&format!("({})", tests.join(" && ")));
                    vec![when(&fails, vec![set(legal, "0")])]
                }
                Term::Each(terms, clauses) => {
                    let clauses: Vec<Clause> = clauses.iter().map(plain::clause).collect();
                    writer.nested(&clauses, &|writer| within(writer, terms))
                }
                Term::Repeat(terms, count) => {
                    let some = writer.write(&Expr::from(0).below(plain::value(count)));
                    vec![when(&some, within(writer, terms))]
                }
            });
            if is_needed.get() { steps } else { Vec::new() }
        };
        terms.iter().flat_map(term).collect()
    }

    /// The steps that add the values of `terms` to `sum`.
    fn sum(
        &self,
        writer: &mut Writer,
        line: &Line,
        terms: &[Term],
        sum: &str,
        entry: Entry,
    ) -> Vec<Step> {
        let add = |value: String| Step::Update(sum.into(), "^", value);
        let term = |term: &Term| {
            writer.scoped(&|writer| match term {
                Term::Part(part) => vec![add(self.part(writer, line, part, entry).1)],
                Term::Each(terms, clauses) => {
                    let clauses: Vec<Clause> = clauses.iter().map(plain::clause).collect();
                    writer.nested(&clauses, &|writer| self.sum(writer, line, terms, sum, entry))
                }
                Term::Repeat(terms, count) => {
                    let (copies, one) = (writer.fresh("copies"), writer.fresh("sum"));
                    let first = new(&copies, &writer.write(&plain::value(count)));
                    let parts = self.sum(writer, line, terms, &one, entry);
                    let steps =
                        [vec![new(&one, "0")], parts, vec![add(format!("{copies} % 2 * {one}"))]];
                    vec![first, when(&format!("{copies} > 0"), steps.concat())]
                }
            })
        };
        terms.iter().flat_map(term).collect()
    }

    /// What must hold for `part` to be a position, and its entry.
    fn part(
        &self,
        writer: &mut Writer,
        line: &Line,
        part: &[Expr],
        entry: Entry,
    ) -> (Vec<String>, String) {
        let (language, mut tests, mut fields) = (writer.code(), Vec::new(), Vec::new());
        for field in part {
            let text = writer.argument(&plain::value(field));
            if writer.is_signed(field) && !is_kept_natural(field, line) {
                let is_loose = !matches!(
                    field.kind,
                    Kind::Binary(Binary::Add | Binary::Subtract, _) | Kind::Slot(_)
                );
                tests.push(match field.is_list() {
                    true => language.not(&format!("has_negative({text})")),
                    false if is_loose => format!("({text}) >= 0"),
                    false => format!("{text} >= 0"),
                });
            }
            fields.push(text);
        }
        if !self.rule.domain.is_empty() {
            tests.push(format!("is_position({})", self.arguments(&fields, language)));
        }
        (tests, entry(&fields))
    }
}

/// Whether `field` is `x - k`, where k goes no higher than x.
fn is_kept_natural(field: &Expr, line: &Line) -> bool {
    let Kind::Binary(Binary::Subtract, both) = &field.kind else { return false };
    line.clauses.iter().any(|clause| match clause {
        Clause::For { slot, set, .. } if set.family == Family::Range && both[1] == Expr::slot(*slot) => {
            let last = &set.arguments[1];
            let is_less = matches!(&last.kind, Kind::Binary(op, sides) if sides[0] == both[0] && *op == Binary::Subtract && sides[1].as_number() >= Some(0));
            *last == both[0] || is_less || matches!(&last.kind, Kind::Binary(Binary::Min, sides) if sides.contains(&both[0]))
        }
        _ => false,
    })
}
