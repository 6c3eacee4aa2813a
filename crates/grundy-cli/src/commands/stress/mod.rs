//! `grundy stress`

mod program;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use crate::language::{text, words};
use clap::Args;
use grundy::{Failure, Judge, Message, Result, Run, Stress, phrase, say};
use serde_json::json;

use crate::{Limits, console, interrupt};
use program::Program;

const DEFAULT_RUN_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(after_help = format!("{}\n\n{}", words(HELP), super::judge::formats()))]
pub struct StressTest {
    #[arg(help = words(phrase!(help_format)))]
    format: String,
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_seeds)))]
    seed: u64,
    #[arg(long, value_name = "N", default_value_t = Stress::DEFAULT_ROUNDS, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_rounds)))]
    rounds: u64,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    #[arg(help = words(phrase!(help_program)))]
    command: Vec<OsString>,
}

const HELP: &Message = phrase!(help_about_stress);

impl StressTest {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let judge = Judge::new(&self.format)?.budget(limits.untimed_budget());
        let program =
            Program { command: self.command, limit: limits.time().unwrap_or(DEFAULT_RUN_TIME) };
        interrupt::wait_for_the_work();
        let report = Stress::new(judge)
            .seed(self.seed)
            .rounds(self.rounds)
            .test(|input| program.run(input))?;
        let cases = report.cases_passed();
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
    detail.map_or(Ok(()), |detail| write_block(out, say!(stress_got), detail))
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
