//! A board of free and taken cells, as people write it and as one number of a position.

use dashu_int::ops::BitTest;

use crate::base::text::{Cursor, plain, quote};
use crate::base::{Error, Result};
use crate::game::cell_name;
use crate::math::Natural;

/// A board's number holds its rows and its columns in this many bits each, and then its cells.
const SIDE_BITS: usize = 9;
const LONGEST_SIDE: usize = (1 << SIDE_BITS) - 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub free: Vec<bool>,
}

/// The rows and columns of a word such as `5x8`.
pub(crate) fn sides(word: &str) -> Option<Result<(usize, usize)>> {
    let word: String = word.chars().map(plain).collect();
    let (rows, columns) = word.split_once(['x', 'X', '×', '*'])?;
    let side = |side: &str| {
        let is_number = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        is_number
            .then(|| side.parse().map_err(|_| Error::input(say!(too_large, word = quote(&word)))))
    };
    side(rows).zip(side(columns)).map(|(rows, columns)| Ok((rows?, columns?)))
}

pub(crate) fn check_sides(rows: usize, columns: usize) -> Result<()> {
    let too_long = || Error::input(say!(board_sides, longest_side = LONGEST_SIDE));
    (rows.max(columns) <= LONGEST_SIDE).then_some(()).ok_or_else(too_long)
}

/// Whether `text` holds cells and nothing else.
pub(crate) fn is_picture(text: &str) -> bool {
    let mut marks =
        text.chars().map(plain).filter(|c| !c.is_whitespace() && !"/|".contains(*c)).peekable();
    marks.peek().is_some() && marks.all(|c| c == '.' || c == '#')
}

impl Board {
    pub fn full(rows: usize, columns: usize) -> Result<Self> {
        check_sides(rows, columns)?;
        let (rows, columns) = if rows * columns == 0 { (0, 0) } else { (rows, columns) };
        Ok(Self { rows, columns, free: vec![true; rows * columns] })
    }

    /// Reads `.` for a free cell and `#` for a taken one. A line's end, a `/` or a `|` ends a row.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut free, mut columns, mut row, mut cursor) = (Vec::new(), None, 0, Cursor::START);
        for typed in text.chars().chain(['\n']) {
            match plain(typed) {
                c @ ('.' | '#') => {
                    free.push(c == '.');
                    row += 1;
                }
                '\n' | '\r' | '/' | '|' if row > 0 => {
                    let first = *columns.get_or_insert(row);
                    if std::mem::take(&mut row) != first {
                        return Err(Error::input(say!(uneven_rows, first)).at(cursor.place));
                    }
                }
                c if c.is_whitespace() || c == '/' || c == '|' => {}
                _ => {
                    return Err(Error::input(say!(
                        expected_cell,
                        found = quote(&typed.to_string())
                    ))
                    .at(cursor.place));
                }
            }
            cursor.pass(typed);
        }
        let columns = columns.ok_or_else(|| Error::input(say!(empty_picture)))?;
        Ok(Self { free: free.clone(), ..Self::full(free.len() / columns, columns)? })
    }

    pub fn from_number(number: &Natural) -> Self {
        let side = |shift: usize| (number >> shift) % (LONGEST_SIDE + 1);
        let (rows, columns) = (side(0), side(SIDE_BITS));
        Self {
            rows,
            columns,
            free: (0..rows * columns).map(|cell| number.bit(2 * SIDE_BITS + cell)).collect(),
        }
    }

    pub fn number(&self) -> Natural {
        let mut number = Natural::from(self.rows | self.columns << SIDE_BITS);
        self.free_cells().for_each(|cell| number.set_bit(2 * SIDE_BITS + cell));
        number
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.free.len()).filter(|&cell| self.free[cell])
    }

    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn name(&self, cell: usize) -> String {
        let (row, column) = self.place(cell);
        cell_name(row, column)
    }

    pub fn without(&self, cells: &[usize]) -> Self {
        let mut left = self.clone();
        cells.iter().for_each(|&cell| left.free[cell] = false);
        left
    }

    pub fn word(&self) -> String {
        if self.free.iter().all(|&is_free| is_free) {
            return format!("{}x{}", self.rows, self.columns);
        }
        let row =
            |row: &[bool]| row.iter().map(|&is_free| if is_free { '.' } else { '#' }).collect();
        self.free.chunks(self.columns).map(row).collect::<Vec<String>>().join("/")
    }
}
