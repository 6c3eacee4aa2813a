//! `grundy stress`

mod program;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use grundy::{Failure, Judge, Result, Run, Stress};
use serde_json::json;

use crate::{Limits, console, interrupt};
use program::Program;

const DEFAULT_RUN_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(after_help = format!("{HELP}\n\n{}", super::judge::formats()))]
pub struct StressTest {
    /// The problem, such as hdu-1527
    format: String,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    seed: u64,
    /// How many inputs to generate, after the traps and the bounds
    #[arg(long, value_name = "N", default_value_t = Stress::DEFAULT_ROUNDS, value_parser = super::parse_u64)]
    rounds: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Your program and its arguments. No shell reads them.
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

const HELP: &str = "\
Here --time-limit is for each run of the program: 2s unless you set another.

Examples:
  grundy stress hdu-1527 -- ./a.out
  grundy stress hdu-1907 -- python3 solution.py";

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
                console::print(|out| writeln!(out, "The program passed all {cases} cases."))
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
fn account(run: &Run, limit: Duration) -> (&'static str, String, Option<&str>) {
    match run {
        Run::Finished(output) => ("wrong", "The program gave a wrong answer.".into(), Some(output)),
        Run::Crashed(how) => ("crash", "The program crashed.".into(), Some(how)),
        Run::Hung => {
            ("hang", format!("The program hung: it passed the time limit of {limit:?}."), None)
        }
        _ => ("endless-output", "The program gave endless output.".into(), None),
    }
}

fn write_failure(out: &mut dyn Write, failure: &Failure, limit: Duration) -> io::Result<()> {
    let (style, (_, sentence, detail)) = (console::headline(), account(failure.run(), limit));
    writeln!(out, "{style}{sentence}{style:#}")?;
    write_block(out, "The smallest input found", failure.input())?;
    write_block(out, "Expected", failure.expected())?;
    detail.map_or(Ok(()), |detail| write_block(out, "Got", detail))
}

/// Shows `text` indented and cut short, with nothing in it that a terminal would obey.
fn write_block(out: &mut dyn Write, title: &str, text: &str) -> io::Result<()> {
    const MOST_LINES: usize = 30;
    const MOST_COLUMNS: usize = 400;
    writeln!(out, "{title}:{}", if text.trim().is_empty() { " nothing" } else { "" })?;
    for line in text.trim_end().lines().take(MOST_LINES) {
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
    if text.trim_end().lines().count() > MOST_LINES { writeln!(out, "  ...") } else { Ok(()) }
}
