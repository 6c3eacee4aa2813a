//! The `grundy` command. It reads arguments and files and prints; the library does the rest.
//!
//! It is a library so that the Python package can hold the same command. Programs should use the
//! `grundy` crate.

use grundy::{Message, phrase};

mod commands;
mod console;
mod files;
mod interrupt;
mod journal;
mod language;
mod limits;
mod lock;
mod outputs;
mod plot;
mod progress;
mod server;
mod typing;
mod usage;
mod watch;

use std::ffi::OsString;

use clap::Parser;

use commands::Command;
pub use commands::Program;
pub use files::Resume;
pub use journal::Journal;
use language::words;
use limits::Limits;
pub use plot::Plot;

/// Does a sweep's tasks elsewhere. It takes a scheduler's address, or else a number of local
/// workers; the tasks; and what receives each result.
pub type Cluster<'a> = &'a dyn Fn(
    Option<&str>,
    Option<usize>,
    Vec<String>,
    &mut dyn FnMut(&str) -> grundy::Result<()>,
) -> grundy::Result<()>;

#[derive(Parser)]
#[command(about = words(phrase!(help_grundy)))]
#[command(name = "grundy", bin_name = "grundy", version, max_term_width = 100, after_help = words(EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

const EXAMPLES: &Message = phrase!(help_examples);

/// Runs a command line, whose first word is the program's name, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>, cluster: Option<Cluster>) -> u8 {
    let arguments = typing::as_meant(arguments);
    language::choose(&arguments);
    let Cli { command, limits } = match Cli::try_parse_from(arguments) {
        Ok(parsed) => parsed,
        Err(error) => return usage::report(&error),
    };
    // A cluster must be shut down, so Ctrl-C is left to the program that runs it.
    if !command.is_on_cluster() {
        interrupt::install();
    }
    let _watch = command.watch(&limits);
    command.run(&limits, cluster).unwrap_or_else(console::report)
}
