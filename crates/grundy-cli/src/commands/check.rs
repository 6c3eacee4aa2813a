//! `grundy check`

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use grundy::{Certainty, CheckReport, LawQuery, Message, Result, phrase, say};

use super::input::{GameArgs, Input};
use crate::files::Destination;
use crate::language::{locale, text, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP), group = ArgGroup::new("formula").required(true))]
pub struct Check {
    #[command(flatten)]
    game: GameArgs,
    #[arg(group = "formula")]
    #[arg(help = words(phrase!(help_law_to_check)))]
    law: Option<String>,
    #[arg(long, value_name = "EXPR", group = "formula", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_losing_formula)))]
    losing: Option<String>,
    #[arg(long, value_name = "EXPR", group = "formula", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_value_formula)))]
    value: Option<String>,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_check_upto)))]
    upto: Option<u64>,
    #[command(flatten)]
    length: super::Length,
    #[arg(long, value_name = "FILE")]
    #[arg(help = words(phrase!(help_certificate)))]
    certificate: Option<PathBuf>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
}

const HELP: &Message = phrase!(help_about_check);

impl Check {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let input = Input::new(limits, &[("--certificate", self.certificate.as_deref())])?;
        let destination = self.certificate.as_deref().map(Destination::new).transpose()?;
        let game = input.game(&self.game, self.upto)?;
        let budget = input.budget(self.upto.is_none().then_some(DEFAULT_TIME));
        let query =
            LawQuery::new().losing(self.losing.is_some()).misere(self.ending.misere).budget(budget);
        let formula = self.losing.or(self.value).or(self.law).unwrap_or_default();
        let report = query
            .upto(self.upto)
            .length(self.length.members)
            .check(&game, &formula)?
            .in_locale(locale());
        let wrong = report.counterexample();
        match self.json {
            true => console::print_json(&report),
            false => console::print_headed(&text(account(&report))),
        }?;
        if let Some(destination) = destination.filter(|_| wrong.is_none()) {
            super::law::certify(report.certificate()?, destination)?;
        }
        Ok(wrong.map_or(console::ANSWERED, |_| console::FAULT_FOUND))
    }
}

fn account(report: &CheckReport) -> Message {
    let Some(wrong) = report.counterexample() else {
        let (range, basis) = (report.range(), report.basis());
        let proof = super::law::proved(report.free_parameters(), basis);
        return match report.certainty() {
            Certainty::Proved => say!(check_proved, range, proof),
            _ => say!(check_holds, range, count = report.positions(), cause = basis),
        };
    };
    let shown = wrong.shown_by().map(|shown| say!(check_move, shown));
    say!(check_fails, position = wrong.position(), reason = wrong.explanation(), shown)
}
