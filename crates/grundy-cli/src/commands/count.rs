//! `grundy count`

use clap::Args;
use grundy::{Certainty, CountQuery, Message, Natural, Result, phrase, say};

use super::input::{GameArgs, Input};
use crate::language::{locale, text, words};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Count {
    #[command(flatten)]
    game: GameArgs,
    #[arg(long, value_name = "NAME=A..B", required_unless_present = "upto")]
    #[arg(help = words(phrase!(help_range)))]
    range: Vec<String>,
    #[arg(long, value_name = "POSITION", conflicts_with = "heaps")]
    #[arg(help = words(phrase!(help_count_start)))]
    start: Option<String>,
    #[arg(long = "where", value_name = "CONDITION")]
    #[arg(help = words(phrase!(help_where)))]
    condition: Option<String>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_winning)))]
    winning: bool,
    #[arg(long, value_name = "EXPR", conflicts_with = "heaps", allow_hyphen_values = true)]
    #[arg(help = words(phrase!(help_sum)))]
    sum: Option<String>,
    #[arg(long, value_name = "K", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_heaps)))]
    heaps: Option<u64>,
    #[arg(long, value_name = "N", value_parser = super::parse_u64, requires = "heaps", conflicts_with = "range")]
    #[arg(help = words(phrase!(help_count_upto)))]
    upto: Option<u64>,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long)]
    #[arg(help = words(phrase!(help_conjecture)))]
    conjecture: bool,
    #[arg(long = "mod", value_name = "M", value_parser = grundy::parse_number)]
    #[arg(help = words(phrase!(help_mod)))]
    modulus: Option<Natural>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
}

const HELP: &Message = phrase!(help_about_count);

impl Count {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let input = Input::new(limits, &[])?;
        let game = input.game(&self.game, self.upto)?;
        let query = match (self.heaps, self.upto) {
            (Some(heaps), Some(upto)) => CountQuery::new(heaps, upto),
            _ => CountQuery::over(&self.range.join(",")).heaps(self.heaps),
        };
        let query = query
            .start(self.start.as_deref())
            .condition(self.condition.as_deref())
            .sum(self.sum.as_deref())
            .winning(self.winning)
            .misere(self.ending.misere)
            .conjecture(self.conjecture)
            .budget(input.budget(Some(DEFAULT_TIME)));
        let found = self
            .modulus
            .into_iter()
            .fold(query, CountQuery::modulo)
            .tally(&game)?
            .in_locale(locale());
        if self.json {
            return console::print_json(&found);
        }
        console::print(|out| {
            let count = found.count().to_string();
            match found.sum().map(|sum| sum.to_string()) {
                Some(sum) => writeln!(out, "{}", text(say!(count_and_sum, count, sum))),
                None => writeln!(out, "{count}"),
            }?;
            match found.certainty() {
                Certainty::Proved => Ok(()),
                _ => writeln!(out, "{}", text(say!(count_is_conjectured, method = found.method()))),
            }
        })
    }
}
