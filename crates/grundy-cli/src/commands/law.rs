//! `grundy law`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use grundy::{
    Certainty, Certificate, Error, ErrorKind, Language, Law, LawQuery, Message, Problem, Result,
    phrase, say,
};
use serde::Serialize;
use serde_json::json;

use super::input::{Input, Lines, Settings};
use super::table::write_facts;
use crate::files::{Destination, Resume};
use crate::language::{locale, text, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct FindLaw {
    #[arg(required_unless_present = "from")]
    #[arg(help = words(phrase!(help_law_game)))]
    game: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    lines: Lines,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "set", "start", "misere", "upto", "checkpoint", "input", "bounds", "position", "win", "lose", "draw"])]
    #[arg(help = words(phrase!(help_from)))]
    from: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "from")]
    #[arg(help = words(phrase!(help_column)))]
    column: Option<String>,
    #[arg(long, value_name = "POSITION")]
    #[arg(help = words(phrase!(help_start)))]
    start: Option<String>,
    #[arg(long, value_name = "LANGUAGE")]
    #[arg(help = words(phrase!(help_emit)))]
    emit: Option<Language>,
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    #[arg(help = words(phrase!(help_certificate)))]
    certificate: Option<PathBuf>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_law_losing)))]
    losing: bool,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_law_upto)))]
    upto: Option<u64>,
    #[command(flatten)]
    length: super::Length,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &Message = phrase!(help_about_law);

impl FindLaw {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let outputs =
            [("--certificate", self.certificate.as_deref()), ("--checkpoint", self.resume.path())];
        let input = Input::new(limits, &outputs)?;
        let problem = self
            .game
            .as_ref()
            .map(|game| input.problem(game, &self.lines, &self.settings))
            .transpose()?;
        let whole = self.emit.filter(|&language| language.is_of_programs() && self.start.is_none());
        let whole = whole.zip(problem.clone().filter(Problem::has_input));
        match (&whole, &problem) {
            (Some((_, problem)), _) => {
                problem.warnings().into_iter().for_each(|warning| limits.warn(&text(warning)))
            }
            (None, Some(problem)) => {
                let warnings = problem.game()?.warnings_in(self.upto, locale());
                warnings.iter().for_each(|warning| limits.warn(warning))
            }
            (None, None) => {}
        }
        let budget = input.budget(self.upto.is_none().then_some(DEFAULT_TIME));
        let query = LawQuery::new()
            .losing(self.losing)
            .start(self.start.as_deref())
            .upto(self.upto)
            .length(self.length.members)
            .misere(self.ending.misere)
            .budget(self.resume.add_to(budget)?);

        let destination = self.certificate.as_deref().map(Destination::new).transpose()?;
        if let Some((language, problem)) = whole {
            let program = problem.misere(self.ending.misere).program(language, &query, locale())?;
            let (law, code) = (program.law(), program.code());
            match (self.json, law) {
                (true, Some(law)) => console::print_json(&LawJson { law, code: Some(code.into()) }),
                (true, None) => console::print_json(
                    &json!({ "kind": "none", "certainty": "unknown", "code": code }),
                ),
                _ => console::print(|out| out.write_all(code.as_bytes())),
            }?;
            if let Some(destination) = destination {
                let none = || Error::new(ErrorKind::OutOfReach, say!(no_certificate));
                certify(law.ok_or_else(none)?.certificate()?, destination)?;
            }
            return Ok(console::ANSWERED);
        }
        let law = match &problem {
            Some(problem) => problem.law(&query)?,
            None => {
                let query = query
                    .clone()
                    .layout(self.settings.layout.as_deref())
                    .column(self.column.as_deref());
                input.outputs.read(&self.from.unwrap_or_default(), |file| query.find_in(file))?
            }
        };
        let law = law.in_locale(locale());
        if let Some(reading) = law.reading() {
            limits.note(&text(say!(table_was_read, reading)));
        }
        let code = self.emit.map(|language| match &problem {
            Some(problem) => problem.function(&law, language, &query),
            None => law.emit(language),
        });
        let code = match code {
            // With neither a law nor code, what was seen is still worth printing.
            Some(Err(error))
                if law.certainty() == Certainty::Unknown
                    && error.kind() == ErrorKind::OutOfReach =>
            {
                limits.note(&error.in_locale(locale()).to_string());
                None
            }
            code => code.transpose()?,
        };
        let is_answered = code.is_some() || law.certainty() != Certainty::Unknown;
        match (self.json, code) {
            (true, code) => console::print_json(&LawJson { law: &law, code }),
            (false, Some(code)) => console::print(|out| out.write_all(code.as_bytes())),
            (false, None) => console::print(|out| write_text(out, &law)),
        }?;

        self.resume.confirm()?;
        destination.map_or(Ok(()), |destination| certify(law.certificate()?, destination))?;
        Ok(if is_answered { console::ANSWERED } else { console::NO_ANSWER })
    }
}

pub(super) fn proved(parameters: &[String], basis: &str) -> Message {
    match parameters {
        [] => say!(law_is_proved, basis),
        _ => say!(law_is_proved_for_all, names = parameters.join(", "), basis),
    }
}

pub(super) fn certify(certificate: &Certificate, destination: Destination) -> Result<()> {
    let written = destination.replace(|out| writeln!(out, "{certificate}"));
    written.map_err(|error| Error::failed(say!(certificate_not_written), error))
}

fn write_text(out: &mut dyn Write, law: &Law) -> io::Result<()> {
    let style = console::headline();
    writeln!(out, "{style}{}{style:#}", law.statement())?;
    let basis = law.basis();
    let standing = match law.certainty() {
        Certainty::Proved => proved(law.free_parameters(), basis),
        Certainty::Conjectured => say!(law_is_conjectured, basis),
        _ => say!(law_is_unknown, basis),
    };
    writeln!(out, "{}", text(standing))?;
    if law.is_misere() {
        writeln!(out, "{}", words(phrase!(code_is_misere)))?;
    }
    law.automaton().map_or(Ok(()), |table| writeln!(out, "{table}"))?;
    law.of_sums().map_or(Ok(()), |sums| writeln!(out, "{sums}"))?;
    law.summary().map_or(Ok(()), |summary| write_facts(out, summary))
}

#[derive(Serialize)]
struct LawJson<'a> {
    #[serde(flatten)]
    law: &'a Law,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
}
