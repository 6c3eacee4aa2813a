//! A law as a function.

use super::code::{Code, mentions};
use super::identifiers::identifiers;
use super::language::Language::{Cpp, Python};
use super::plain;
use super::render::{Writer, next_member};
use super::step::{Step, Type, give, new, repeat, set, when};
use crate::base::text::commas;
use crate::lang::formula::{FIRST_DEFINED, Formula};
use crate::lang::{Binary, Expr, Kind, Sequence, Unary};
use crate::proof::{Claim, Goal};

fn numbers(names: &[String]) -> Vec<(String, Type)> {
    names.iter().map(|name| (name.clone(), Type::Int)).collect()
}

fn result(is_condition: bool) -> Type {
    if is_condition { Type::Bool } else { Type::Int }
}

/// Whether it has a value even where the law's tests would not come to it.
fn is_harmless(part: &Expr) -> bool {
    part.nodes().iter().all(|node| match &node.kind {
        Kind::Binary(Binary::Divide | Binary::Remainder, both) => both[1].as_number().is_some(),
        kind => !matches!(kind, Kind::Index(_) | Kind::Entry(..) | Kind::Unary(Unary::Isqrt, _)),
    })
}

impl Code {
    /// `formula` as the function `name`. What it works out more than once gets a name.
    pub fn formula(&mut self, name: &str, formula: &Formula) {
        let (whole, names) = (formula.quickest(), identifiers(&formula.names, self.language));
        let (term, parts) = Some(whole.with_names())
            .filter(|(_, parts)| parts.iter().all(is_harmless) && !whole.is_recurrence())
            .unwrap_or((whole.clone(), Vec::new()));
        let term = if whole.is_condition() { plain::truth(&term) } else { plain::value(&term) };
        let mut writer = Writer::for_code(self, &names);
        writer.lists = std::mem::take(&mut self.lists);
        // A part may have shorter ones within it, which were named later.
        for (at, part) in parts.iter().enumerate().rev() {
            let step = new(&writer.name(FIRST_DEFINED + at), &writer.write(&plain::value(part)));
            writer.blocks[0].push(step);
        }
        let steps = match &term.kind {
            Kind::If(three)
                if !three[1].is_recurrence() && matches!(three[2].kind, Kind::Itself(_)) =>
            {
                let done = when(&writer.write(&three[0]), vec![give(&writer.write(&three[1]))]);
                let next = three[2].kind.children().map(|next| set(&names[0], &writer.write(next)));
                vec![repeat("true", [done].into_iter().chain(next).collect())]
            }
            _ => vec![give(&writer.write(&term))],
        };
        let lists = formula.lists.as_ref().map_or(0, |schema| schema.lists());
        let arguments: Vec<_> = names
            .into_iter()
            .zip(0..)
            .map(|(name, at)| (name, Type::of(lists >> at & 1 == 1)))
            .collect();
        self.tables_of(&mut writer);
        self.function(
            name,
            &arguments,
            result(whole.is_condition()),
            &[writer.blocks.concat(), steps].concat(),
        );
    }

    /// Defines the tables and sequences that `writer` has met, and takes them from it.
    pub fn tables_of(&mut self, writer: &mut Writer) {
        self.lists = std::mem::take(&mut writer.lists);
        for (number, list) in (1..).zip(self.lists.clone()) {
            if !mentions(&self.text, &format!("list{number}"), "(") {
                self.list(&format!("list{number}"), &list);
            }
        }
    }

    /// A proved automaton as the function `grundy` or `loses`.
    pub fn automaton(&mut self, claim: &Claim, names: &[String]) {
        let (automaton, system, names) =
            (&claim.automaton, claim.system, identifiers(names, self.language));
        let has_value_track = automaton.tracks.len() > names.len();
        let table = |entries: &[u32]| {
            Expr::from(Kind::Entry(
                entries.iter().map(|&entry| entry.into()).collect(),
                Box::new(0.into()),
            ))
        };
        let mut tracks = names.clone();
        tracks.extend(has_value_track.then(|| "value".into()));
        self.list("transition", &table(&automaton.next));
        self.list("output", &table(&automaton.outputs));

        let ([p, q], radix) = (system.factors, system.radix());
        let too_low: Vec<String> = tracks.iter().map(|name| format!("above <= {name}")).collect();
        let higher = if system.is_base() {
            format!("{p} * above")
        } else {
            format!("{p} * above + {q} * weight")
        };
        let mut read = Vec::new();
        for name in &tracks {
            read.extend([
                set("state", &format!("state * {radix} + {name} / weight")),
                set(name, &format!("{name} % weight")),
            ]);
        }
        let result =
            if claim.goal == Goal::Values { "output(state)" } else { "output(state) == 1" };
        read.extend([set("state", "transition(state)"), when("weight == 1", vec![give(result)])]);
        let lower = match q {
            1 => format!("above - {p} * weight"),
            _ => format!("(above - {p} * weight) / {q}"),
        };
        read.extend(match system.is_base() {
            true => vec![set("weight", &format!("weight / {p}"))],
            false => vec![new("lower", &lower), set("above", "weight"), set("weight", "lower")],
        });
        let steps = [
            new("weight", "1"),
            new("above", &system.second_weight.to_string()),
            Step::While(
                too_low.join(" || "),
                vec![new("higher", &higher), set("weight", "above"), set("above", "higher")],
            ),
            new("state", "0"),
            repeat("true", read),
        ];
        match (has_value_track, claim.goal) {
            (false, Goal::Values) => self.function("grundy", &numbers(&names), Type::Int, &steps),
            (false, _) => self.function("loses", &numbers(&names), Type::Bool, &steps),
            (true, _) => {
                self.function("at_least", &numbers(&tracks), Type::Int, &steps);
                let reaches = |value| format!("at_least({}, {value}) == 1", commas(&names));
                let halve = vec![
                    Step::When(reaches("value + step"), vec![set("value", "value + step")]),
                    set("step", "step / 2"),
                ];
                let search = [
                    new("step", "1"),
                    Step::While(reaches("step"), vec![set("step", "2 * step")]),
                    new("value", "0"),
                    repeat("step > 0", halve),
                    give("value"),
                ];
                self.function("grundy", &numbers(&names), Type::Int, &search);
            }
        }
    }

    fn list(&mut self, name: &str, term: &Expr) {
        let steps = match &term.kind {
            Kind::Entry(table, _) => match (
                self.language,
                commas(&table.iter().map(|&x| self.language.number(x)).collect::<Vec<_>>()),
            ) {
                (Cpp, table) => vec![
                    Step::Set(format!("static const {} table[]", self.int), format!("{{{table}}}")),
                    give("table[x]"),
                ],
                (Python, table) => vec![Step::Return(format!("[{table}][x]"))],
                (_, table) => vec![Step::Return(format!("[{table}][x as usize]"))],
            },
            Kind::Among(_, sequence) => self.membership(sequence),
            _ => unreachable!("only tables and sequences are lists"),
        };
        self.function(name, &numbers(&["x".into()]), result(term.is_condition()), &steps);
    }

    /// The steps that tell whether `x` is in a sequence.
    fn membership(&self, Sequence { seeds, factors, constant }: &Sequence) -> Vec<Step> {
        let seeds: Vec<String> = seeds.iter().map(|&seed| self.language.number(seed)).collect();
        let mut tests: Vec<String> = seeds.iter().map(|seed| format!("x == {seed}")).collect();
        // The last members so far, the latest first.
        let names: Vec<String> = (1..=factors.len()).map(|back| format!("s{back}")).collect();
        let mut steps: Vec<Step> =
            names.iter().zip(seeds.iter().rev()).map(|(name, seed)| new(name, seed)).collect();
        if !factors.is_empty() {
            let next = Writer::for_code(self, &names).write(&next_member(factors, *constant));
            let mut body = vec![new("new_one", &next)];
            body.extend(names.windows(2).rev().map(|pair| set(&pair[1], &pair[0])));
            body.push(set("s1", "new_one"));
            steps.push(repeat("s1 < x", body));
            tests.push("x == s1".into());
        }
        steps.push(Step::Return(if tests.is_empty() {
            "x < 0".into()
        } else {
            tests.join(" || ")
        }));
        steps
    }
}
