//! A table's summary, as text and as JSON.

use std::io::{self, Write};

use grundy::{Message, Result, SparseSpace, Summary, Table, say};
use serde::Serialize;

use crate::console;
use crate::language::text;

/// How many rare heaps the text shows from each end.
const RARE_SHOWN: usize = 10;

pub fn print(table: &Table, json: bool) -> Result<()> {
    let (summary, space) = (table.summary()?, table.sparse_space());

    if json {
        return console::print_json(&TableJson {
            summary: &summary,
            mask: space.as_ref().map(|space| space.mask().to_string()),
            mask_heap_parity: space.as_ref().and_then(SparseSpace::heap_parity),
            rare_heaps: space
                .as_ref()
                .map(|space| space.rare_heaps().iter().map(u64::to_string).collect()),
        });
    }
    console::print(|out| {
        write_facts(out, &summary)?;
        space.iter().try_for_each(|space| write_space(out, space))?;
        if !summary.histogram().is_empty() {
            line(out, say!(summary_histogram))?;
        }
        let counts = (0..).zip(summary.histogram()).filter(|(_, count)| **count > 0);
        for row in counts.collect::<Vec<(u64, _)>>().chunks(8) {
            row.iter().try_for_each(|(value, count)| write!(out, "  {value}: {count}"))?;
            writeln!(out)?;
        }
        Ok(())
    })
}

/// Writes the largest value and the losing positions.
pub fn write_facts(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let name = |position: &[u64]| summary.label(position);
    if let (Some(max), Some(first)) = (summary.max(), summary.first_position_of_max()) {
        line(out, say!(summary_largest, max, position = name(first)))?;
    }
    if summary.draw_count() > 0 {
        line(out, say!(summary_draws, count = summary.draw_count()))?;
    }
    let (count, all) = (summary.losing_count(), summary.positions());
    let mut first: Vec<String> =
        summary.first_losing().iter().map(|position| name(position)).collect();
    first.extend((count > first.len() as u64).then(|| "...".into()));
    let share = format!("{:.3}", 100.0 * count as f64 / all.max(1) as f64);
    line(out, say!(summary_losing, count, all, share, first = first.join(", ")))
}

fn write_space(out: &mut dyn Write, space: &SparseSpace) -> io::Result<()> {
    let mask = format!("{:#x}", space.mask());
    line(
        out,
        match space.heap_parity() {
            None => say!(summary_mask, mask),
            Some(parity) => {
                say!(summary_mask_and_parity, mask, heap = if parity == 0 { "n" } else { "n + 1" })
            }
        },
    )?;
    let rare = space.rare_heaps();
    let listed = match rare.len().checked_sub(RARE_SHOWN).filter(|&tail| tail > RARE_SHOWN) {
        Some(tail) => format!("{}, ..., {}", join(&rare[..RARE_SHOWN]), join(&rare[tail..])),
        None => join(rare),
    };
    line(out, say!(summary_rare, count = rare.len(), listed))
}

fn line(out: &mut dyn Write, message: Message) -> io::Result<()> {
    writeln!(out, "{}", text(message))
}

fn join(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
}

#[derive(Serialize)]
struct TableJson<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    mask: Option<String>,
    mask_heap_parity: Option<u64>,
    rare_heaps: Option<Vec<String>>,
}
