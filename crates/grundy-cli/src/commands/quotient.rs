//! `grundy quotient`

use std::path::PathBuf;

use clap::Args;
use grundy::{Message, QuotientQuery, Result, phrase};

use super::input::{GameArgs, Input};
use crate::files::{Destination, Resume};
use crate::language::{locale, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct FindQuotient {
    #[command(flatten)]
    game: GameArgs,
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_quotient_upto)))]
    upto: Option<u64>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = words(phrase!(help_certificate)))]
    certificate: Option<PathBuf>,
    /// A quotient is always of misère play
    #[arg(long, alias = "misère", hide = true)]
    misere: bool,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &Message = phrase!(help_about_quotient);

impl FindQuotient {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let outputs =
            [("--certificate", self.certificate.as_deref()), ("--checkpoint", self.resume.path())];
        let input = Input::new(limits, &outputs)?;
        let game = input.game(&self.game, self.upto)?;
        let budget =
            self.resume.add_to(input.budget(self.upto.is_none().then_some(DEFAULT_TIME)))?;
        let destination = self.certificate.as_deref().map(Destination::new).transpose()?;
        let quotient =
            QuotientQuery::new().upto(self.upto).budget(budget).find(&game)?.in_locale(locale());
        match self.json {
            true => console::print_json(&quotient),
            false => console::print_headed(&quotient.to_string()),
        }?;
        self.resume.confirm()?;
        destination.map_or(Ok(()), |destination| {
            super::law::certify(&quotient.certificate(), destination)
        })?;
        Ok(if quotient.is_complete() { console::ANSWERED } else { console::NO_ANSWER })
    }
}
