//! A program's `main`, which prints the answer to each case.

use super::beyond;
use super::calls::{Calls, Core};
use super::input::Input;
use crate::base::Result;
use crate::judge::problem::answers::{Gap, Template};
use crate::judge::problem::placing::{Piece, Shape};
use crate::judge::problem::setup::Setup;
use crate::judge::problem::way::Way;
use crate::law::Language::{self, Cpp, Python};
use crate::law::emit::step::{Step, new, when};
use crate::law::emit::{Aim, Code};

struct Main<'a, 'c> {
    setup: &'a Setup,
    code: &'c mut Code,
    core: Core<'a>,
    calls: &'a Calls<'a>,
    input: Input<'a>,
}

pub(super) fn write(setup: &Setup, code: &mut Code, core: Core) -> Result<()> {
    let (language, calls) = (code.language, Calls::new(setup, code, core));
    if code.int == "__int128" && setup.answers.need(Gap::Value) {
        return Err(beyond(say!(value_past_64_bits)));
    }
    let mut main =
        Main { setup, core, calls: &calls, input: Input::new(setup, code), code: &mut *code };
    main.input.writer.lists = main.code.lists.clone();
    let (mut steps, mut input) = (main.answer(), main.input);
    let depths =
        setup.parameters.iter().map(|parameter| setup.format.level_of(parameter.variables.start));
    let kept_at = (!calls.is_made_for_each()).then(|| depths.max().unwrap_or(0));
    for (depth, level) in setup.format.levels.iter().enumerate().rev() {
        let kept = calls.memory(None).filter(|_| Some(depth) == kept_at);
        steps = input.cases(level, kept.into_iter().chain(steps).collect());
    }
    code.tables_of(&mut input.writer);
    let mut first = input.define(code);
    first.extend(has_case_numbers(setup).then(|| new("case_number", "0")));
    let is_search = matches!(core, Core::Rule(worked, _) if worked.sweep.is_none());
    first.extend(
        (is_search && language == Python)
            .then(|| Step::Line("sys.setrecursionlimit(100000)".into())),
    );
    code.main(&[first, steps].concat());
    Ok(())
}

fn has_case_numbers(setup: &Setup) -> bool {
    setup.answers.0[..2].iter().any(|line| line.has(Gap::Case))
}

fn add(name: &str, operator: &'static str, term: String) -> Step {
    Step::Update(name.into(), operator, term)
}

impl Main<'_, '_> {
    fn answer(&mut self) -> Vec<Step> {
        let (setup, language) = (self.setup, self.code.language);
        let is_whole =
            self.calls.has_lists() || matches!(self.core, Core::Law(way) if way.is_whole);
        let (mut steps, wins) = match setup.placing.is_sum() && !is_whole {
            true => ([vec![new("value", "0")], self.sum()].concat(), "value != 0".into()),
            false => self.lone(is_whole),
        };
        let [won, lost, _] = &setup.answers.0;
        steps.extend(has_case_numbers(setup).then(|| add("case_number", "+", "1".into())));
        let (win, loss) = (
            [self.count(), vec![print(won, true, language)]].concat(),
            vec![print(lost, false, language)],
        );
        steps.push(match wins.strip_prefix(&language.not("")) {
            Some(loses) => Step::Choose(loses.into(), [loss, win]),
            None => Step::Choose(wins, [win, loss]),
        });
        steps
    }

    /// The steps that add the value of each part to `value`.
    fn sum(&mut self) -> Vec<Step> {
        let calls = self.calls;
        if let Shape::Parts(arity) = self.setup.placing.shape {
            return self.input.parts(arity, &|fields| {
                let memory = calls.memory(Some(fields)).filter(|_| calls.is_made_for_each());
                memory.into_iter().chain([add("value", "^", calls.entry(fields))]).collect()
            });
        } else if let Core::Law(Way { below: Some(below), .. }) = self.core {
            self.code.formula("values_below", below);
        }
        let run = |ends: &[String]| {
            let (first, last) = (&ends[0], &ends[ends.len() - 1]);
            let [first, last] = [first, last].map(|end| {
                if end.contains(['?', '^', '&', '|', '>']) || end.contains("if ") {
                    format!("({end})")
                } else {
                    end.clone()
                }
            });
            let of_last = calls.entry(&ends[ends.len() - 1..]);
            if first == last {
                return vec![add("value", "^", of_last)];
            }
            let sum = add(
                "value",
                "^",
                format!("values_below({first}) ^ values_below({last}) ^ {of_last}"),
            );
            vec![when(&format!("{first} <= {last}"), vec![sum])]
        };
        let width = |piece: &Piece| if matches!(piece, Piece::Run(_)) { 2 } else { 1 };
        let pieces = self.setup.placing.pieces.iter();
        pieces
            .flat_map(|piece| {
                self.input.rows(piece, &|row| row.chunks(width(piece)).flat_map(run).collect())
            })
            .collect()
    }

    /// The steps for a position that is asked about as a whole, and the test that it wins.
    fn lone(&mut self, is_whole: bool) -> (Vec<Step>, String) {
        let (mut steps, fields) = match self.calls.has_lists() {
            true => self.input.fields(),
            false => (
                Vec::new(),
                self.input.written(self.setup.placing.measures().filter(|_| !is_whole)),
            ),
        };
        steps.extend(self.input.prepared());
        steps.extend(self.calls.memory(Some(&fields)).filter(|_| self.calls.is_made_for_each()));
        let entry = self.calls.entry(&fields);
        match self.core {
            Core::Law(way) if !way.has_values() => (steps, self.code.language.not(&entry)),
            Core::Rule(worked, _) if worked.played().aim == Aim::Winners => (steps, entry),
            _ => ([steps, vec![new("value", &entry)]].concat(), "value != 0".into()),
        }
    }

    /// The steps that count the winning moves, if those are printed.
    fn count(&mut self) -> Vec<Step> {
        let (Core::Law(way @ Way { moves: Some(moves), .. }), true) =
            (self.core, self.setup.answers.need(Gap::Count))
        else {
            return Vec::new();
        };
        self.code.formula("moves_to", moves);
        let others: String = self
            .calls
            .arguments(&way.sources[1..], &[])
            .iter()
            .map(|argument| format!(", {argument}"))
            .collect();
        let count = |fields: &[String]| {
            format!("moves_to({0}, grundy({0}{others}) ^ value{others})", fields[0])
        };
        [
            vec![new("winning_moves", "0")],
            self.input.parts(1, &|fields| vec![add("winning_moves", "+", count(fields))]),
        ]
        .concat()
    }
}

/// The statement that prints a line. Whatever its text is, it stays text.
fn print(Template(runs): &Template, wins: bool, language: Language) -> Step {
    let escaped = |c: char| match (c, language) {
        ('"' | '\\', _) | ('?', Cpp) => format!("\\{c}"),
        ('%', Cpp) => "%%".into(),
        ('{' | '}', Language::Rust) => format!("{c}{c}"),
        (_, Cpp) if c.is_control() => {
            c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect()
        }
        (_, Python) if c.is_control() => format!("\\x{:02x}", c as u32),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.into(),
    };
    let (mut text, mut numbers) = (String::new(), String::new());
    for (run, gap) in runs {
        text.extend(run.chars().map(escaped));
        let name = match gap {
            None => continue,
            Some(Gap::Case) => "case_number",
            _ if !wins => {
                text.push('0');
                continue;
            }
            Some(Gap::Value) => "value",
            Some(Gap::Count) => "winning_moves",
        };
        match language {
            Python => text += &format!("\" + str({name}) + \""),
            _ => text += language.pick(["%lld", "", "{}"]),
        }
        numbers += &language.pick([", (long long)NAME", "", ", NAME"]).replace("NAME", name);
    }
    Step::Line(match language {
        Cpp => format!("std::printf(\"{text}\\n\"{numbers});"),
        Python => format!(
            "print({})",
            format!("\"{text}\"").trim_start_matches("\"\" + ").trim_end_matches(" + \"\"")
        ),
        _ => format!("writeln!(out, \"{text}\"{numbers}).unwrap();"),
    })
}
