//! `grundy gen`

use clap::Args;
use grundy::{Judge, Result};

use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = super::judge::formats())]
pub struct Generate {
    /// The problem, such as hdu-1527
    format: String,
    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = super::parse_u64)]
    seed: u64,
}

impl Generate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let input = Judge::new(&self.format)?.budget(limits.budget(None)).generate(self.seed)?;
        console::print(|out| out.write_all(input.as_bytes()))
    }
}
