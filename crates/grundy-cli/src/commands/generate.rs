//! `grundy gen`

use clap::Args;
use grundy::{Result, phrase};

use super::input::{Input, ProblemArgs};
use crate::language::{text, words};
use crate::{Limits, console};

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemArgs,
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_seed)))]
    seed: u64,
}

impl Generate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let generated = Input::new(limits, &[])?.judge(&self.problem)?.generated(self.seed)?;
        generated.notes().iter().for_each(|note| limits.note(&text(note.clone())));
        console::print(|out| out.write_all(generated.input().as_bytes()))
    }
}
