//! A table's summary, as text and as JSON.

use std::io::{self, Write};

use grundy::{Result, SparseSpace, Summary, Table};
use serde::Serialize;

use crate::console;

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
            writeln!(out, "Histogram (value: positions):")?;
        }
        let counts = (0..).zip(summary.histogram()).filter(|(_, count)| **count > 0);
        for line in counts.collect::<Vec<(u64, _)>>().chunks(8) {
            line.iter().try_for_each(|(value, count)| write!(out, "  {value}: {count}"))?;
            writeln!(out)?;
        }
        Ok(())
    })
}

/// Writes the largest value and the losing positions.
pub fn write_facts(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let name = |position: &[u64]| match position {
        [heap] => heap.to_string(),
        numbers => format!("({})", join(numbers)),
    };
    if let (Some(max), Some(first)) = (summary.max(), summary.first_position_of_max()) {
        writeln!(out, "Largest value: {max}, first at {}", name(first))?;
    }
    if summary.draw_count() > 0 {
        writeln!(out, "Draws: {}", summary.draw_count())?;
    }
    let (count, all) = (summary.losing_count(), summary.positions());
    let mut first: Vec<String> =
        summary.first_losing().iter().map(|position| name(position)).collect();
    first.extend((count > first.len() as u64).then(|| "...".into()));
    let share = 100.0 * count as f64 / all.max(1) as f64;
    writeln!(out, "Losing: {count} of {all} ({share:.3}%): {}", first.join(", "))
}

fn write_space(out: &mut dyn Write, space: &SparseSpace) -> io::Result<()> {
    let parity = match space.heap_parity() {
        None => "",
        Some(0) => ", with the parity of n",
        Some(_) => ", with the parity of n + 1",
    };
    writeln!(out, "Mask: {:#x}{parity}", space.mask())?;
    let rare = space.rare_heaps();
    let listed = match rare.len().checked_sub(RARE_SHOWN).filter(|&tail| tail > RARE_SHOWN) {
        Some(tail) => format!("{}, ..., {}", join(&rare[..RARE_SHOWN]), join(&rare[tail..])),
        None => join(rare),
    };
    writeln!(out, "Rare heaps ({}): {listed}", rare.len())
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
