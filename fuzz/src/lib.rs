//! What the fuzz targets share. Any input may be refused, but none may panic, hang or outgrow its budget.

use std::io::{self, Read, Write};
use std::{fmt, time::Duration};

use grundy::{Budget, CheckpointStore, Notation, Position, Query};

pub fn budget() -> Budget {
    Budget::new().time_limit(Duration::from_millis(20)).memory_limit(32 << 20).threads(1)
}

pub fn solve(position: &Position) {
    for misere in [false, true] {
        let verdict =
            Query::new().moves(3).explain(true).misere(misere).budget(budget()).solve(position);
        for winning in verdict.iter().flat_map(|verdict| verdict.winning_moves()) {
            let _ = (winning.to_string(), winning.picture());
        }
    }
}

/// Solves `words`, in which any file holds `bytes`.
pub fn solve_file(words: &[&str], bytes: &[u8]) {
    if let Ok(position) = Notation::new().files(|_| Ok(bytes)).position(words) {
        solve(&position);
    }
}

/// A checkpoint that ignores what is saved.
pub struct Stored(pub Vec<u8>);

impl CheckpointStore for Stored {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        Ok(Some(Box::new(&self.0[..])))
    }

    fn replace(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write(&mut io::sink())
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the input")
    }
}
