//! `grundy stress`

mod program;
mod source;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use grundy::{Failure, Message, Result, Run, Stress, phrase, say};
use serde_json::json;

use super::input::{Input, ProblemArgs};
use crate::language::{text, words};
use crate::{Limits, console, interrupt};
pub use program::Program;

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct StressTest {
    #[command(flatten)]
    problem: ProblemArgs,
    #[arg(value_name = "FILE", conflicts_with = "command")]
    #[arg(help = words(phrase!(help_source)))]
    file: Option<OsString>,
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_seeds)))]
    seed: u64,
    #[arg(long, value_name = "N", default_value_t = Stress::DEFAULT_ROUNDS, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_rounds)))]
    rounds: u64,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
    #[arg(last = true, required_unless_present = "file", value_name = "PROGRAM")]
    #[arg(help = words(phrase!(help_program)))]
    command: Vec<OsString>,
}

const HELP: &Message = phrase!(help_about_stress);

impl StressTest {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let judge = Input::new(limits, &[])?.judge(&self.problem)?.budget(limits.untimed_budget());
        let program =
            Program::new(self.file.into_iter().chain(self.command).collect(), limits.time())?;
        interrupt::wait_for_the_work();
        let report = Stress::new(judge)
            .seed(self.seed)
            .rounds(self.rounds)
            .test(|input| program.run(input))?;
        let cases = report.cases_passed();
        report.notes().iter().for_each(|note| limits.note(&text(note.clone())));
        match (report.failure(), self.json) {
            (None, false) => {
                let passed = say!(stress_passed, cases);
                console::print(|out| writeln!(out, "{}", text(passed)))
            }
            (Some(failure), false) => {
                console::print(|out| write_failure(out, failure, program.limit))
            }
            (None, true) => console::print_json(
                &json!({ "result": "passed", "cases_passed": cases.to_string() }),
            ),
            (Some(failure), true) => {
                let (result, _, detail) = account(failure.run(), program.limit);
                console::print_json(&json!({
                    "result": result,
                    "cases_passed": cases.to_string(),
                    "input": failure.input(),
                    "expected": failure.expected(),
                    "actual": detail,
                    "certainty": if failure.conjecture().is_some() { "conjectured" } else { "proved" },
                }))
            }
        }?;
        Ok(report.failure().map_or(console::ANSWERED, |_| console::FAULT_FOUND))
    }
}

/// A word for JSON, a sentence, and what the program printed or how it ended.
fn account(run: &Run, limit: Duration) -> (&'static str, Message, Option<&str>) {
    match run {
        Run::Finished(output) => ("wrong", say!(stress_wrong), Some(output)),
        Run::Crashed(how) => ("crash", say!(stress_crashed), Some(how)),
        Run::Hung => ("hang", say!(stress_hung, limit = format!("{limit:?}")), None),
        _ => ("endless-output", say!(stress_flooded), None),
    }
}

fn write_failure(out: &mut dyn Write, failure: &Failure, limit: Duration) -> io::Result<()> {
    let (style, (_, sentence, detail)) = (console::headline(), account(failure.run(), limit));
    writeln!(out, "{style}{}{style:#}", text(sentence))?;
    write_block(out, say!(stress_input), failure.input())?;
    write_block(out, say!(stress_expected), failure.expected())?;
    detail.map_or(Ok(()), |detail| write_block(out, say!(stress_got), detail))?;
    failure
        .conjecture()
        .map_or(Ok(()), |law| writeln!(out, "{}", text(say!(failure_conjectured, law))))
}

/// Shows `block` indented and cut short, with nothing in it that a terminal would obey.
fn write_block(out: &mut dyn Write, title: Message, block: &str) -> io::Result<()> {
    const MOST_LINES: usize = 30;
    const MOST_COLUMNS: usize = 400;
    let heading = match block.trim().is_empty() {
        true => say!(block_empty, title),
        false => say!(block_heading, title),
    };
    writeln!(out, "{}", text(heading))?;
    for line in block.trim_end().lines().take(MOST_LINES) {
        let shown: String = line
            .chars()
            .take(MOST_COLUMNS)
            .map(|c| if c.is_control() { '\u{fffd}' } else { c })
            .collect();
        writeln!(
            out,
            "  {shown}{}",
            if line.chars().count() > MOST_COLUMNS { " ..." } else { "" }
        )?;
    }
    if block.trim_end().lines().count() > MOST_LINES { writeln!(out, "  ...") } else { Ok(()) }
}
