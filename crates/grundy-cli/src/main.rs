//! The `grundy` command. It reads arguments and files and prints; the library does the rest.

mod commands;
mod console;
mod files;
mod interrupt;
mod limits;
mod progress;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use limits::Limits;

/// Solves impartial games exactly: who wins, by which moves, and why
#[derive(Parser)]
#[command(name = "grundy", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5 --explain
  grundy solve bash:3 23
  grundy solve wythoff 10^100 2*10^100
  grundy solve 'n -> n - s for s in squares(n)' 10000
  grundy law kayles
  grundy judge hdu-1527 input.txt

Exit status: 0 answered, 1 a check found a fault, 2 bad input, 3 no answer within the limits,
130 interrupted.";

fn main() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    interrupt::install();
    match command.run(&limits) {
        Ok(status) => status,
        Err(error) => console::report(&error),
    }
}
