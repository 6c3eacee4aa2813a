//! `grundy law`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::language::{locale, text, words};
use clap::Args;
use grundy::{Certainty, Error, Language, Law, LawQuery, Message, Result, phrase, say};
use serde::Serialize;

use super::input::{Input, Settings};
use super::table::write_facts;
use crate::files::{Destination, Resume};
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "set", "start", "misere", "upto", "checkpoint"])]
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "start"])]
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
        let game = self
            .game
            .as_ref()
            .map(|game| input.named_game(game, &self.settings, self.upto))
            .transpose()?;
        let budget = input.budget(self.upto.is_none().then_some(DEFAULT_TIME));
        let query = LawQuery::new()
            .losing(self.losing)
            .start(self.start.as_deref())
            .upto(self.upto)
            .length(self.length.members)
            .misere(self.ending.misere)
            .budget(self.resume.add_to(budget)?);

        let destination = self.certificate.as_deref().map(Destination::new).transpose()?;
        let law = match game {
            Some(game) => query.find(&game)?,
            None => {
                let query =
                    query.layout(self.settings.layout.as_deref()).column(self.column.as_deref());
                input.outputs.read(&self.from.unwrap_or_default(), |file| query.find_in(file))?
            }
        };
        let law = law.in_locale(locale());
        if let Some(reading) = law.reading() {
            limits.note(&text(say!(table_was_read, reading)));
        }
        let code = self
            .emit
            .filter(|_| law.certainty() != Certainty::Unknown)
            .map(|language| law.emit(language))
            .transpose()?;
        match (self.json, code) {
            (true, code) => console::print_json(&LawJson { law: &law, code }),
            (false, Some(code)) => console::print(|out| out.write_all(code.as_bytes())),
            (false, None) => console::print(|out| write_text(out, &law)),
        }?;

        self.resume.confirm()?;
        if let Some(destination) = destination {
            let certificate = law.certificate()?;
            let written = destination.replace(|out| writeln!(out, "{certificate}"));
            written.map_err(|error| Error::failed(say!(certificate_not_written), error))?;
        }
        Ok(match law.certainty() {
            Certainty::Unknown => console::NO_ANSWER,
            _ => console::ANSWERED,
        })
    }
}

fn write_text(out: &mut dyn Write, law: &Law) -> io::Result<()> {
    let style = console::headline();
    writeln!(out, "{style}{}{style:#}", law.statement())?;
    let basis = law.basis();
    let standing = match law.certainty() {
        Certainty::Proved => say!(law_is_proved, basis),
        Certainty::Conjectured => say!(law_is_conjectured, basis),
        _ => say!(law_is_unknown, basis),
    };
    writeln!(out, "{}", text(standing))?;
    law.automaton().map_or(Ok(()), |table| writeln!(out, "{table}"))?;
    law.summary().map_or(Ok(()), |summary| write_facts(out, summary))
}

#[derive(Serialize)]
struct LawJson<'a> {
    #[serde(flatten)]
    law: &'a Law,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
}
