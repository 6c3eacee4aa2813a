//! The values of Wythoff's game. No formula is known, so they come from a table.

use std::collections::VecDeque;

use crate::base::{Budget, Result};
use crate::math::ValueSet;

/// The values of a position (short, long), with short <= long, and of all its options.
pub(super) struct Lines {
    /// The value of (x, long) for each x <= short.
    pub across: Vec<u32>,
    /// The value of (short, y) for each y <= long.
    pub along: Vec<u32>,
    /// The value of (x, long - short + x) for each x <= short.
    pub diagonal: Vec<u32>,
}

/// The values on one line of the board, kept from word `floor` up.
#[derive(Clone, Default)]
struct Line {
    floor: usize,
    values: ValueSet,
}

impl Line {
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.values.word(index - self.floor)
    }

    #[inline]
    fn insert(&mut self, value: usize) {
        self.values.insert((value - 64 * self.floor) as u64);
    }
}

impl Lines {
    /// A bound on the memory that [`compute`](Self::compute) takes. No value passes short + long.
    pub fn bytes(short: usize, long: usize) -> u64 {
        let (short, long) = (short as u64 + 1, long as u64 + 1);
        4 * long + short * (long + 4 * short) / 4 + 256 * short
    }

    pub fn compute(short: usize, long: usize, budget: &Budget) -> Result<Self> {
        let (mut along, mut diagonal) = (Vec::with_capacity(long + 1), Vec::new());
        let mut sweep = Columns::new(short);
        let (height, width) = (short as u64 + 1, long as u64 + 1);
        for y in 0..=long {
            if (y as u64).is_multiple_of(4096u64.div_ceil(height)) {
                budget.spend(5 * short.max(4096));
                budget.step(phrase!(unit_positions), y as u64 * height, Some(width * height))?;
            }
            sweep.next_column();
            along.push(sweep.values[short]);
            diagonal.extend((y + short).checked_sub(long).map(|x| sweep.values[x]));
        }
        Ok(Self { across: sweep.values, along, diagonal })
    }
}

/// Sweeps the board with a set of values for each row, column and diagonal, so that a mex costs a
/// few words and not a scan of the options.
pub(super) struct Columns {
    /// The values of the latest column.
    pub values: Vec<u32>,
    /// Each with the number of its words that are full.
    rows: Vec<(ValueSet, usize)>,
    diagonals: VecDeque<Line>,
    column: Line,
}

impl Columns {
    /// A sweep over the rows 0 to `last`.
    pub fn new(last: usize) -> Self {
        Self {
            values: vec![0; last + 1],
            rows: vec![(ValueSet::default(), 0); last + 1],
            diagonals: vec![Line::default(); last + 1].into(),
            column: Line::default(),
        }
    }

    pub fn next_column(&mut self) {
        let Self { values, rows, diagonals, column } = self;
        // No value to come lies in a word that every row has filled.
        let floor = rows.iter().map(|(_, full_words)| *full_words).min().unwrap_or(0);
        diagonals.rotate_right(1);
        for line in [&mut diagonals[0], &mut *column] {
            line.floor = floor;
            line.values.clear();
        }
        for (((row, full_words), diagonal), cell) in rows.iter_mut().zip(diagonals).zip(values) {
            let taken = |index| row.word(index) | column.word(index) | diagonal.word(index);
            let mut index = *full_words;
            while taken(index) == u64::MAX {
                index += 1;
            }
            let value = 64 * index + taken(index).trailing_ones() as usize;
            row.insert(value as u64);
            column.insert(value);
            diagonal.insert(value);
            while row.word(*full_words) == u64::MAX {
                *full_words += 1;
            }
            *cell = value as u32;
        }
    }
}
