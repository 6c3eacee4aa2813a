//! `grundy table`

mod listing;
mod summary;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use clap::Args;
use grundy::{Error, ErrorKind, Result, Table, TableQuery};

use listing::{Format, Listing};
pub use summary::{SummaryJson, write_facts};

use super::GameArgs;
use crate::files::Resume;
use crate::{Limits, console, progress};

/// How long entries may wait in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Tabulate {
    #[command(flatten)]
    game: GameArgs,
    /// The largest heap, or the largest of each number in a position
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    upto: u64,
    /// How to write the entries
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Values in a line of text; a period shows best at its own length
    #[arg(long, value_name = "W", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    width: u64,
    /// List the losing positions in place of the values
    #[arg(long)]
    losing: bool,
    /// Give only the largest value, the histogram and the rare heaps
    #[arg(long)]
    summary: bool,
    /// Compute every value, even after a period is proved
    #[arg(long)]
    no_period: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &str = "\
Examples:
  grundy table kayles --upto 95 --width 12
  grundy table subtract-square --upto 1000 --losing
  grundy table 0.6 --upto 1e8 --summary --checkpoint officers.ckpt";

impl Tabulate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let format = if self.json { Format::Json } else { self.format };
        if self.summary && !matches!(format, Format::Text | Format::Json) {
            return Err(Error::new(ErrorKind::Input, "a summary comes as text or as JSON"));
        }
        let game = self.game.ruleset()?;
        let mut table = TableQuery::new()
            .winners_only(self.losing)
            .use_period(!self.no_period)
            .budget(self.resume.add_to(limits.budget(None))?)
            .start(&game, self.upto)?;
        if self.summary {
            while table.grow()? {}
            summary::print(&table, format == Format::Json)?;
        } else {
            let listing = Listing::new(&table, format, self.losing, self.width)?;
            stream(&mut table, listing, &game.to_string())?;
        }
        self.resume.confirm()
    }
}

/// Prints entries as they become ready. If the work stops, what is printed is still well formed.
fn stream(table: &mut Table, mut listing: Listing, game: &str) -> Result<()> {
    let on_terminal = io::stdout().is_terminal();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    listing.begin(&mut out, game).map_err(console::write_failed)?;
    let mut flushed = Instant::now();
    loop {
        let grown = table.grow();
        let is_last = !matches!(grown, Ok(true));
        if on_terminal {
            progress::clear();
        }
        listing.catch_up(&mut out, table, is_last).map_err(console::write_failed)?;
        if is_last || on_terminal || flushed.elapsed() > FLUSH_EVERY {
            out.flush().map_err(console::write_failed)?;
            flushed = Instant::now();
        }
        if is_last {
            progress::clear();
            return grown.map(drop);
        }
    }
}
