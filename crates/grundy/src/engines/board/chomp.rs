//! Chomp: bite a cell with all that lies below it and to its right. The top left cell is poison.

use hashbrown::HashMap;

use super::chomp_table::ChompTable;
use crate::base::{Budget, Error, ErrorKind, Flow, Message, Result};
use crate::game::{
    Action, Engine, Layout, Mover, Moves, Need, Picture, Sink, Site, Study, cell_name,
};
use crate::math::{Natural, Nimber, Parts, index, listed};

/// No table of a longer side would fit in any memory, or be filled in a day.
const LONGEST_SIDE: usize = 1 << 22;
const MOST_DRAWN: usize = 64;

/// A position is the rows' lengths, from the poisoned row on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chomp;

impl Chomp {
    pub fn check_sides(rows: usize, columns: usize) -> Result<()> {
        if rows.max(columns) > LONGEST_SIDE {
            let cause = say!(bar_too_long, longest_side = LONGEST_SIDE);
            return Err(Error::new(ErrorKind::OutOfReach, cause));
        }
        Ok(())
    }
}

fn lengths(part: &[Natural]) -> Vec<usize> {
    part.iter().map(index).collect()
}

/// Each cell but the poison.
fn bites(rows: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |column| (row, column))).skip(1)
}

fn bitten(rows: &[usize], (row, column): (usize, usize)) -> impl Iterator<Item = usize> {
    rows.iter()
        .enumerate()
        .map(move |(at, &length)| if at < row { length } else { length.min(column) })
}

/// The same position with its rows as columns, if `is_turned`, and with no empty row.
fn oriented(rows: &[usize], is_turned: bool) -> Vec<usize> {
    match is_turned {
        true => {
            (0..rows[0]).map(|column| rows.partition_point(|&length| length > column)).collect()
        }
        false => rows[..rows.partition_point(|&length| length > 0)].into(),
    }
}

fn is_tall(rows: &[usize]) -> bool {
    rows.get(rows[0]).is_some_and(|&length| length > 0)
}

impl Mover for Chomp {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let rows: Vec<usize> = part.iter().map(|&length| index(length)).collect();
        bites(&rows).try_for_each(|bite| {
            visit(Parts::one(&bitten(&rows, bite).map(|length| length as u64).collect::<Vec<_>>()))
        })
    }
}

impl Engine for Chomp {
    fn name(&self) -> String {
        "chomp".into()
    }

    fn layout(&self) -> Layout {
        Layout::Whole(Some(1))
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        if let Some(row) = (1..numbers.len()).find(|&row| numbers[row] > numbers[row - 1]) {
            return Err(
                Error::input(say!(row_too_long, row = row + 1)).with_hint(say!(poisoned_row_first))
            );
        }
        if numbers[0].is_zero() {
            return Err(Error::input(say!(poisoned_row_empty)));
        }
        Self::check_sides(numbers.len(), index(&numbers[0]))
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(*self)
    }

    fn check_table(&self) -> Result<()> {
        Err(super::no_table(self))
    }

    fn resumes(&self) -> bool {
        true
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        _: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        let mut tables = HashMap::new();
        for rows in parts.iter().map(|part| lengths(part)) {
            let shape = oriented(&rows, is_tall(&rows));
            let budget = budget.less(4 * tables.values().map(ChompTable::len).sum::<usize>());
            tables.insert(rows, ChompTable::new(&shape, format!("chomp {shape:?}"), &budget)?);
        }
        Ok(Box::new(Bars(tables)))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let row = (0..to.len()).find(|&row| from[row] != to[row]).unwrap_or(0);
        let cell = cell_name(row, index(&to[row]));
        Action::naming(say!(move_bite, cell), &[cell])
    }

    fn draw(&self, from: &[Natural], to: Option<(&[Natural], &Action)>) -> Option<Picture> {
        let (rows, left) = (lengths(from), lengths(to.map_or(from, |(to, _)| to)));
        let bite = (0..rows.len()).find(|&row| rows[row] != left[row]).map(|row| (row, left[row]));
        let mark = |row: usize, column| match (row, column) {
            (0, 0) => 'P',
            cell if Some(cell) == bite => 'O',
            _ if column < left[row] => '.',
            _ if column < rows[row] => 'x',
            _ => ' ',
        };
        (rows.len().max(rows[0]) <= MOST_DRAWN)
            .then(|| Picture::new(rows.partition_point(|&length| length > 0), rows[0], mark))
    }
}

struct Bars(HashMap<Vec<usize>, ChompTable>);

impl Study for Bars {
    fn method(&self) -> Message {
        say!(chomp_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        let rows = lengths(part);
        Some(u64::from(self.0[&rows].value(&oriented(&rows, is_tall(&rows)))).into())
    }

    fn nodes(&self) -> Option<u64> {
        Some(self.0.values().map(|table| table.len() as u64 - 1).sum())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let rows = lengths(part);
        let (table, is_turned) = (&self.0[&rows], is_tall(&rows));
        let shape = oriented(&rows, is_turned);
        for (row, column) in bites(&rows) {
            moves.tick()?;
            let left: Vec<usize> =
                bitten(&shape, if is_turned { (column, row) } else { (row, column) }).collect();
            if target.to_u64() == Some(table.value(&left).into()) {
                moves.push(bitten(&rows, (row, column)).map(Natural::from));
            }
        }
        Ok(true)
    }

    fn working(&self, part: &[Natural]) -> Message {
        say!(chomp_working, shape = listed(part, " "), value = self.value(part).unwrap_or_default())
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        say!(chomp_lesson)
    }
}
