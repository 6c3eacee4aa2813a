//! `grundy law`

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use grundy::{Certainty, Law, LawQuery, Result};
use serde::Serialize;

use super::GameArgs;
use super::table::{SummaryJson, write_facts};
use crate::files::Resume;
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = HELP)]
pub struct FindLaw {
    #[command(flatten)]
    game: GameArgs,
    /// The law of the losing positions, in place of the values
    #[arg(long)]
    losing: bool,
    /// Whoever cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// Look no further than this heap, however long that takes
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    upto: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &str = "\
It stops as soon as a period is proved. Otherwise it stops at --upto, or without that after 30s
unless you set another time limit, and says what is known by then.

Examples:
  grundy law kayles
  grundy law allbut:2,3,7 --json
  grundy law 0.454 --time-limit none --checkpoint 454.ckpt";

impl FindLaw {
    pub fn run(self, limits: &Limits) -> Result<ExitCode> {
        let game = self.game.ruleset()?;
        let budget = limits.budget(self.upto.is_none().then_some(DEFAULT_TIME));
        let query = LawQuery::new()
            .losing(self.losing)
            .misere(self.misere)
            .budget(self.resume.add_to(budget)?);
        let law = self.upto.into_iter().fold(query, LawQuery::upto).find(&game)?;
        if self.json {
            console::print_json(&LawJson::new(&law))?;
        } else {
            console::print(|out| write_text(out, &law))?;
        }
        self.resume.confirm()?;
        Ok(match law.certainty() {
            Certainty::Unknown => console::NO_ANSWER.into(),
            _ => ExitCode::SUCCESS,
        })
    }
}

fn write_text(out: &mut dyn Write, law: &Law) -> io::Result<()> {
    let style = console::headline();
    writeln!(out, "{style}{}{style:#}", law.statement())?;
    let label = match law.certainty() {
        Certainty::Proved => "Proved",
        Certainty::Conjectured => "Conjectured",
        _ => "Unknown",
    };
    writeln!(out, "{label}: {}.", law.basis())?;
    law.summary().map_or(Ok(()), |summary| write_facts(out, summary))
}

#[derive(Serialize)]
struct LawJson<'a> {
    certainty: String,
    kind: String,
    #[serde(flatten)]
    period: Option<PeriodJson>,
    statement: &'a str,
    basis: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_upto: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<SummaryJson<'a>>,
}

#[derive(Serialize)]
struct PeriodJson {
    preperiod: String,
    period: String,
    saltus: String,
}

impl<'a> LawJson<'a> {
    fn new(law: &'a Law) -> Self {
        Self {
            certainty: law.certainty().to_string(),
            kind: law.kind().to_string(),
            period: law.period().map(|period| PeriodJson {
                preperiod: period.preperiod().to_string(),
                period: period.period().to_string(),
                saltus: period.saltus().to_string(),
            }),
            statement: law.statement(),
            basis: law.basis(),
            checked_upto: law.checked_upto().map(|heap| heap.to_string()),
            summary: law.summary().map(SummaryJson::new),
        }
    }
}
