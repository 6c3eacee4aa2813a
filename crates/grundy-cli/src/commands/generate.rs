//! `grundy gen`

use crate::language::words;
use clap::Args;
use grundy::{Judge, Result, phrase};

use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = super::judge::formats())]
pub struct Generate {
    #[arg(help = words(phrase!(help_format)))]
    format: String,
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_seed)))]
    seed: u64,
}

impl Generate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let input = Judge::new(&self.format)?.budget(limits.budget(None)).generate(self.seed)?;
        console::print(|out| out.write_all(input.as_bytes()))
    }
}
