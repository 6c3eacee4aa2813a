//! A file for each command.

mod check;
mod count;
mod games;
mod generate;
mod input;
mod judge;
mod law;
mod play;
mod problems;
mod quotient;
mod serve;
mod solve;
mod stress;
mod sweep;
mod table;
mod verify;

use std::io::{self, Write};

use clap::{Args, CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use grundy::{Error, ErrorKind, Result, phrase, say};

pub use stress::Program;

use crate::language::words;
use crate::watch::{self, Watch};
use crate::{Cli, Cluster, Limits, console};

#[derive(Subcommand)]
pub enum Command {
    #[command(about = words(phrase!(help_solve)))]
    Solve(solve::Solve),
    #[command(about = words(phrase!(help_judge)))]
    Judge(judge::Judge),
    #[command(about = words(phrase!(help_table)))]
    Table(table::Tabulate),
    #[command(about = words(phrase!(help_law)))]
    Law(law::FindLaw),
    #[command(about = words(phrase!(help_quotient)))]
    Quotient(quotient::FindQuotient),
    #[command(about = words(phrase!(help_verify)))]
    Verify(verify::Verify),
    #[command(about = words(phrase!(help_check)))]
    Check(check::Check),
    #[command(about = words(phrase!(help_count)))]
    Count(count::Count),
    #[command(about = words(phrase!(help_gen)))]
    Gen(generate::Generate),
    #[command(about = words(phrase!(help_stress)))]
    Stress(stress::StressTest),
    #[command(about = words(phrase!(help_sweep)))]
    Sweep(sweep::Census),
    #[command(about = words(phrase!(help_play)))]
    Play(play::Play),
    #[command(about = words(phrase!(help_serve)))]
    Serve(serve::Serve),
    #[command(about = words(phrase!(help_games)))]
    Games(games::Games),
    #[command(about = words(phrase!(help_problems)))]
    Problems(problems::Problems),
    #[command(about = words(phrase!(help_completions)))]
    Completions {
        #[arg(help = words(phrase!(help_shell)))]
        shell: Shell,
    },
    #[command(about = words(phrase!(help_man)))]
    Man,
}

impl Command {
    pub fn is_on_cluster(&self) -> bool {
        matches!(self, Self::Sweep(command) if command.cluster.is_some())
    }

    /// The backstop of the limits that the user set, as far as they are for the whole process.
    pub fn watch(&self, limits: &Limits) -> Option<Watch> {
        let (memory, time) = match self {
            Self::Serve(_) => (None, None),
            Self::Stress(_) => (limits.memory(), None),
            Self::Sweep(_) => {
                // The list of games has the limit, and so has the game on each thread.
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                let shares = 1 + limits.threads().unwrap_or(cores) as u64;
                (limits.memory().map(|bytes| bytes.saturating_mul(shares)), None)
            }
            _ => (limits.memory(), limits.time()),
        };
        time.into_iter().for_each(watch::start_clock);
        (memory.is_some() || time.is_some()).then(|| Watch::start(memory))
    }

    pub fn run(self, limits: &Limits, cluster: Option<Cluster>) -> Result<u8> {
        match self {
            Self::Solve(command) => command.run(limits)?,
            Self::Judge(command) => command.run(limits)?,
            Self::Table(command) => command.run(limits)?,
            Self::Count(command) => command.run(limits)?,
            Self::Gen(command) => command.run(limits)?,
            Self::Sweep(command) => command.run(limits, cluster)?,
            Self::Play(command) => command.run(limits)?,
            Self::Serve(command) => command.run(limits)?,
            Self::Man => console::print(|out| {
                let mut page = Vec::new();
                write_manual(&mut page)?;
                out.write_all(crate::usage::translated(&String::from_utf8_lossy(&page)).as_bytes())
            })?,
            Self::Games(command) => command.run()?,
            Self::Problems(command) => command.run()?,
            Self::Stress(command) => return command.run(limits),
            Self::Check(command) => return command.run(limits),
            Self::Verify(command) => return command.run(limits),
            Self::Quotient(command) => return command.run(limits),
            Self::Law(command) => return command.run(limits),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
                console::print(|out| out.write_all(&script))?;
            }
        }
        Ok(console::ANSWERED)
    }
}

/// One page, with a section for each command.
fn write_manual(out: &mut dyn Write) -> io::Result<()> {
    let program = Cli::command();
    Man::new(program.clone()).render(out)?;
    for command in program.get_subcommands() {
        let (mut text, page) = (Vec::new(), Man::new(command.clone()));
        page.render_synopsis_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SH \"GRUNDY {}\"", command.get_name().to_uppercase())?;
        String::from_utf8_lossy(&text).lines().try_for_each(|line| {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })
        })?;
    }
    Ok(())
}

/// How a game ends.
#[derive(Args)]
struct Ending {
    #[arg(long, alias = "misère")]
    #[arg(help = words(phrase!(help_misere)))]
    misere: bool,
}

/// How long the lists of a table are.
#[derive(Args)]
struct Length {
    #[arg(long = "length", id = "length", value_name = "L")]
    #[arg(help = words(phrase!(help_length)))]
    members: Option<usize>,
}

fn parse_u64(text: &str) -> Result<u64, Error> {
    let number = grundy::parse_number(text)?;
    number.try_into().map_err(|_| Error::new(ErrorKind::Input, say!(word_limit)))
}
