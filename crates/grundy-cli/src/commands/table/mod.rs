//! `grundy table`

mod listing;
mod lists;
mod plot;
mod summary;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use grundy::{Entry, Error, ErrorKind, Message, Result, Table, TableQuery, phrase, say};

use listing::{Content, Format, Listing};
use lists::Lines;
pub use summary::write_facts;

use super::input::{GameArgs, Input};
use crate::files::Resume;
use crate::language::words;
use crate::limits::DEFAULT_TIME;
use crate::plot::Plot;
use crate::{Limits, console, progress};

/// How long entries may wait in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Tabulate {
    #[command(flatten)]
    game: GameArgs,
    #[arg(long, value_name = "N", value_parser = super::parse_u64, required_unless_present = "length")]
    #[arg(help = words(phrase!(help_table_upto)))]
    upto: Option<u64>,
    #[command(flatten)]
    length: super::Length,
    #[arg(long, value_enum, ignore_case = true)]
    #[arg(help = words(phrase!(help_table_format)))]
    format: Option<Format>,
    #[arg(long, conflicts_with = "format")]
    #[arg(help = words(phrase!(help_table_json)))]
    json: bool,
    #[arg(long, value_name = "W", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    #[arg(help = words(phrase!(help_width)))]
    width: u64,
    #[arg(long)]
    #[arg(help = words(phrase!(help_table_losing)))]
    losing: bool,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long, conflicts_with_all = ["losing", "summary", "plot"])]
    #[arg(help = words(phrase!(help_genus)))]
    genus: bool,
    #[arg(long)]
    #[arg(help = words(phrase!(help_summary)))]
    summary: bool,
    #[arg(long, value_name = "FILE")]
    #[arg(help = words(phrase!(help_plot)))]
    plot: Option<PathBuf>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_no_period)))]
    no_period: bool,
    #[command(flatten)]
    resume: Resume,
}

const HELP: &Message = phrase!(help_about_table);

impl Tabulate {
    fn content(&self) -> Content {
        match (self.losing, self.genus) {
            (true, _) => Content::Losing,
            (_, true) => Content::Genus,
            _ => Content::Values,
        }
    }

    pub fn run(self, limits: &Limits) -> Result<()> {
        let asked = self.format.or(self.json.then_some(Format::Json));
        let format = asked.unwrap_or(Format::Text);
        if self.summary && !matches!(format, Format::Text | Format::Json) {
            return Err(Error::new(ErrorKind::Input, say!(summary_formats)));
        }
        let outputs = [("--plot", self.plot.as_deref()), ("--checkpoint", self.resume.path())];
        let input = Input::new(limits, &outputs)?;
        let game = input.game(&self.game, self.upto)?;
        // Text and grids have their own letters, so their length is bound enough.
        let upto = self.upto.or(self.length.members.map(|most| most as u64)).unwrap_or(0);
        let plot = self.plot.as_deref().map(|path| plot::PlotFile::new(path, &game)).transpose()?;
        // A built-in table always ends, but a rule may grow for ever.
        let default_time = (game.is_rule() && self.resume.path().is_none()).then_some(DEFAULT_TIME);
        let mut table = TableQuery::new()
            .winners_only(self.losing)
            .misere(self.ending.misere)
            .genus(self.genus)
            .use_period(!self.no_period)
            .budget(self.resume.add_to(input.budget(default_time))?)
            .length(self.length.members)
            .start(&game, upto)?;
        if !self.summary && (plot.is_none() || asked.is_some()) {
            let mut out = BufWriter::with_capacity(1 << 16, console::Stream::new());
            let mut listing = Listing::new(&table, format, self.content(), self.width)?;
            if format == Format::Bfile && !self.losing && game.is_rule() {
                check_for_a_bfile(&mut table)?;
            }
            let name = game.to_string();
            if table.has_lists() {
                let mut lines = Lines::new(&table, format, self.content());
                lines.begin(&mut out, &table, &name).map_err(console::write_failed)?;
                stream(&mut table, &mut out, |out, table, is_last| {
                    lines.catch_up(out, table, is_last)
                })?;
            } else {
                listing.begin(&mut out, &name).map_err(console::write_failed)?;
                stream(&mut table, &mut out, |out, table, is_last| {
                    listing.catch_up(out, table, is_last)
                })?;
            }
        }
        while table.grow()? {}
        crate::watch::stop_clock();
        plot.map_or(Ok(()), |file| file.save(&Plot::new(&game, &table, self.losing)))?;
        if self.summary {
            summary::print(&table, format == Format::Json)?;
        }
        progress::clear();

        self.resume.confirm()
    }
}

/// Refuses, before anything is printed, a table that has an entry with no number.
fn check_for_a_bfile(table: &mut Table) -> Result<()> {
    // A table that cannot be finished fails again when it is listed, after what is ready.
    while table.grow().is_ok_and(|goes_on| goes_on) {}
    let mut entries = (0u64..).zip(table.entries(0..table.ready()));
    let Some((heap, _)) = entries.find(|(_, entry)| matches!(entry, Entry::Win | Entry::Draw))
    else {
        return Ok(());
    };
    let cause = say!(bfile_needs_values, heap);
    Err(Error::new(ErrorKind::Input, cause).with_hint(say!(use_csv_or_losing)))
}

/// Prints entries as they become ready. If the work stops, what is printed is still well formed.
fn stream<W: Write>(
    table: &mut Table,
    out: &mut W,
    mut catch_up: impl FnMut(&mut W, &Table, bool) -> io::Result<()>,
) -> Result<()> {
    let on_terminal = io::stdout().is_terminal();
    let mut flushed = Instant::now();
    loop {
        let grown = table.grow();
        let is_last = !matches!(grown, Ok(true));
        if on_terminal {
            progress::clear();
        }
        catch_up(out, table, is_last).map_err(console::write_failed)?;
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
