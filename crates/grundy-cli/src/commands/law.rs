//! `grundy law`

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use grundy::{Certainty, Error, Language, Law, LawQuery, Result};
use serde::Serialize;

use super::Settings;
use super::table::{SummaryJson, write_facts};
use crate::files::Resume;
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = HELP)]
pub struct FindLaw {
    /// A name, a code, a rule in quotes or a .game file; a rule's parameters may be left free
    #[arg(required_unless_present = "from")]
    game: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Guess from your own table: values in a row or a column, CSV, or an OEIS b-file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "set", "start", "misere", "upto", "checkpoint"])]
    from: Option<PathBuf>,
    /// Look only at these positions, such as '(n, n - 1)'
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    /// Print the law as a function in cpp, python or rust
    #[arg(long, value_name = "LANGUAGE")]
    emit: Option<Language>,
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
  grundy law 'n -> n - k for k in 1..m' --emit cpp
  grundy law --from table.txt
  grundy law 0.454 --time-limit none --checkpoint 454.ckpt";

impl FindLaw {
    pub fn run(self, limits: &Limits) -> Result<ExitCode> {
        let budget = limits.budget(self.upto.is_none().then_some(DEFAULT_TIME));
        let query = LawQuery::new()
            .losing(self.losing)
            .misere(self.misere)
            .budget(self.resume.add_to(budget)?);
        let query = self
            .start
            .as_deref()
            .into_iter()
            .fold(self.upto.into_iter().fold(query, LawQuery::upto), LawQuery::start);
        let law = match &self.from {
            Some(path) if path.as_os_str() == "-" => query.find_in(io::stdin().lock())?,
            Some(path) => {
                let file =
                    File::open(path).map_err(|error| Error::io("cannot open the file", error));
                file.and_then(|file| query.find_in(file))
                    .map_err(|error| error.in_file(path.display()))?
            }
            None => query
                .find(&self.settings.notation()?.game(self.game.as_deref().unwrap_or_default())?)?,
        };
        let code = self
            .emit
            .filter(|_| law.certainty() != Certainty::Unknown)
            .map(|language| law.emit(language))
            .transpose()?;
        match (self.json, code) {
            (true, code) => console::print_json(&LawJson { code, ..LawJson::new(&law) }),
            (false, Some(code)) => console::print(|out| out.write_all(code.as_bytes())),
            (false, None) => console::print(|out| write_text(out, &law)),
        }?;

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
    of: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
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
            of: if law.is_of_losing_positions() { "losing" } else { "values" },
            code: None,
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
