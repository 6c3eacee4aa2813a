//! A file for each command.

mod judge;
mod solve;

use std::fs::File;
use std::process::ExitCode;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use grundy::{Notation, Result};

use crate::{Cli, Limits, console};

#[derive(Subcommand)]
pub enum Command {
    /// Say who wins a position, by which moves, and why
    Solve(solve::Solve),
    /// Answer a contest problem's input, as an accepted program would
    Judge(judge::Judge),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

impl Command {
    pub fn run(self, limits: &Limits) -> Result<ExitCode> {
        match self {
            Self::Solve(command) => command.run(limits)?,
            Self::Judge(command) => command.run(limits)?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
                console::print(|out| out.write_all(&script))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn notation() -> Notation<'static> {
    Notation::new().files(|path| File::open(path))
}
