//! A board as marks in rows and columns, and the names of its cells.

use std::fmt;

/// It displays with the names of its columns and rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    rows: usize,
    pub columns: usize,
    /// Row by row.
    pub marks: Vec<char>,
}

impl Picture {
    pub fn new(rows: usize, columns: usize, mark: impl Fn(usize, usize) -> char) -> Self {
        let marks = (0..rows * columns).map(|cell| mark(cell / columns, cell % columns)).collect();
        Self { rows, columns, marks }
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = column_name(self.columns.max(1) - 1).len() + 1;
        let margin = self.rows.to_string().len();
        write!(f, "{:margin$}", "")?;
        (0..self.columns).try_for_each(|column| write!(f, "{:>width$}", column_name(column)))?;
        (0..self.rows).try_for_each(|row| {
            let marks = &self.marks[row * self.columns..][..self.columns];
            let cells: String = marks.iter().map(|mark| format!("{mark:>width$}")).collect();
            write!(f, "\n{:>margin$}{}", row + 1, cells.trim_end())
        })
    }
}

/// A cell as on a chessboard, but with row 1 at the top.
pub(crate) fn cell_name(row: usize, column: usize) -> String {
    format!("{}{}", column_name(column), row + 1)
}

fn column_name(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}
