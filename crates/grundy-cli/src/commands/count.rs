//! `grundy count`

use crate::language::words;
use clap::Args;
use grundy::{CountQuery, Message, Natural, Result, phrase};

use super::input::{GameArgs, Input};
use crate::limits::DEFAULT_TIME;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Count {
    #[command(flatten)]
    game: GameArgs,
    #[arg(long, value_name = "K", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_heaps)))]
    heaps: u64,
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_count_upto)))]
    upto: u64,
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
        let game = input.game(&self.game, Some(self.upto))?;
        let query = CountQuery::new(self.heaps, self.upto).budget(input.budget(Some(DEFAULT_TIME)));
        let query = self.modulus.into_iter().fold(query, CountQuery::modulo);
        let count = query.count(&game)?.to_string();
        if self.json {
            console::print_json(&serde_json::json!({ "count": count }))
        } else {
            console::print(|out| writeln!(out, "{count}"))
        }
    }
}
