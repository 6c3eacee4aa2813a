//! `grundy games`

use clap::Args;
use grundy::{BuiltIn, Result};
use serde_json::json;

use crate::console;

#[derive(Args)]
pub struct Games {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self) -> Result<()> {
        if self.json {
            return console::print_json(&json!({ "games": BuiltIn::all().collect::<Vec<_>>() }));
        }
        let style = console::headline();
        console::print(|out| {
            for game in BuiltIn::all() {
                writeln!(out, "{style}{}{style:#}\n  {}", game.name(), game.rule())?;
                writeln!(out, "  Example: {}. Method: {}.", game.example(), game.method())?;
            }
            writeln!(
                out,
                "\nAny octal or hexadecimal code (0.77, .3f) and any rule (n -> n - 1) is a game too."
            )
        })
    }
}
