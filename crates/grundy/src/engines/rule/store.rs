//! What is known of each position: a dense table for a box of them, and a map for the rest.

use crate::base::{Budget, Interner, Result};
use crate::math::out_of_memory;
use crate::search::fold::UNKNOWN;

/// The cell of what is no position.
pub(crate) const EXCLUDED: u32 = u32::MAX - 2;

pub(crate) struct Store {
    /// Each coordinate of a position in the box is below its side.
    pub sides: Vec<usize>,
    /// The box in dictionary order, then the positions outside it.
    pub cells: Vec<u32>,
    pub boxed: usize,
    outside: Interner<i64>,
}

impl Store {
    /// The product of `sides` must not overflow.
    pub fn new(sides: Vec<usize>, budget: &Budget) -> Result<Self> {
        let boxed: usize = sides.iter().product();
        budget.hold((boxed as u64).saturating_mul(4), || say!(for_table_of_positions, boxed))?;
        let mut cells = Vec::new();
        cells.try_reserve(boxed).map_err(|_| out_of_memory(boxed))?;
        while cells.len() < boxed {
            budget.check(phrase!(unit_positions), 0)?;
            cells.resize(boxed.min(cells.len() + (1 << 24)), UNKNOWN);
        }
        Ok(Self { sides, cells, boxed, outside: Interner::new() })
    }

    pub fn bytes(&self) -> usize {
        4 * self.cells.len() + self.outside.bytes()
    }

    #[inline]
    pub fn in_box(&self, position: &[i64]) -> Option<usize> {
        position.iter().zip(&self.sides).try_fold(0, |index, (&number, &side)| {
            ((number as u64) < side as u64).then(|| index * side + number as usize)
        })
    }

    #[inline]
    pub fn get(&self, position: &[i64]) -> u32 {
        let index =
            self.in_box(position).or_else(|| Some(self.boxed + self.outside.find(position)?));
        index.map_or(UNKNOWN, |index| self.cells[index])
    }

    /// The index of the cell of `position`, which is made if there is none.
    pub fn index(&mut self, position: &[i64], held: usize, budget: &Budget) -> Result<usize> {
        if let Some(index) = self.in_box(position) {
            return Ok(index);
        }
        budget.spend(150);
        self.cells.try_reserve(1).map_err(|_| out_of_memory(self.cells.len()))?;
        let index =
            self.boxed + self.outside.intern(position, held + 4 * self.cells.len(), budget)?;
        self.cells.resize(self.cells.len().max(index + 1), UNKNOWN);
        Ok(index)
    }

    /// Whether most of the positions in the map would fit in a box with these sides.
    pub fn mostly_lies_within(&self, sides: &[usize]) -> bool {
        let fits = |&index: &usize| {
            self.outside.get(index).iter().zip(sides).all(|(&x, &side)| (x as u64) < side as u64)
        };
        2 * (0..self.outside.len()).filter(fits).count() >= self.outside.len()
    }

    /// Writes the numbers of the position at `index`.
    pub fn position(&self, mut index: usize, numbers: &mut [i64]) {
        if let Some(outside) = index.checked_sub(self.boxed) {
            return numbers.copy_from_slice(self.outside.get(outside));
        }
        for (number, side) in numbers.iter_mut().zip(&self.sides).rev() {
            (*number, index) = ((index % side) as i64, index / side);
        }
    }
}
