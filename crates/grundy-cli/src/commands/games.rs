//! `grundy games`

use clap::Args;
use grundy::{BuiltIn, Result, phrase, say};
use serde_json::json;

use crate::console;
use crate::language::{locale, text, words};

#[derive(Args)]
pub struct Games {
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
}

impl Games {
    pub fn run(self) -> Result<()> {
        let games: Vec<_> = BuiltIn::all().map(|game| game.in_locale(locale())).collect();
        if self.json {
            return console::print_json(&json!({ "games": games }));
        }
        let style = console::headline();
        console::print(|out| {
            for game in &games {
                writeln!(out, "{style}{}{style:#}\n  {}", game.name(), game.rule())?;
                let line = say!(game_example, example = game.example(), method = game.method());
                writeln!(out, "  {}", text(line))?;
            }
            writeln!(out, "\n{}", words(phrase!(other_games)))
        })
    }
}
