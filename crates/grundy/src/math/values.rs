//! Long runs of values, each held in as few bytes as the largest needs.

use std::ops::{BitXor, Range};

use super::number::Natural;
use super::period::Period;
use crate::base::{Budget, Error, ErrorKind, Result};

/// The integer that holds one value.
pub(crate) trait Cell:
    bytemuck::Pod + Default + Ord + BitXor<Output = Self> + Into<u32> + Send + Sync
{
    const MAX: u32;

    /// `value`, which must fit.
    fn new(value: u32) -> Self;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! cell {
    ($($int:ty),*) => {$(
        impl Cell for $int {
            const MAX: u32 = <$int>::MAX as u32;

            #[inline(always)]
            fn new(value: u32) -> Self {
                debug_assert!(value <= <Self as Cell>::MAX);
                value as Self
            }
        }
    )*};
}

cell!(u8, u16, u32);

/// A growing list of values. It widens when one does not fit.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates an expression on the vector inside [`Values`], whatever its width.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            $crate::math::Values::Narrow($cells) => $body,
            $crate::math::Values::Medium($cells) => $body,
            $crate::math::Values::Wide($cells) => $body,
        }
    };
}

pub(crate) use with_cells;

impl Default for Values {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Values {
    #[inline]
    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        with_cells!(self, cells => cells[index].index() as u32)
    }

    /// The value of `heap`, which must be among these unless they have a `period`.
    pub fn at(&self, heap: &Natural, period: Option<Period>) -> Natural {
        match (usize::try_from(heap), period) {
            (Ok(heap), _) if heap < self.len() => self.get(heap).into(),
            (_, Some(period)) => {
                let (heap, periods) = period.reduce(heap);
                periods * period.saltus + self.get(heap)
            }
            _ => unreachable!("the heap was not studied"),
        }
    }

    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = u32> + '_ {
        range.map(|index| self.get(index))
    }

    /// The largest value in `range`, or 0.
    pub fn max(&self, range: Range<usize>) -> u32 {
        with_cells!(self, cells => cells[range].iter().fold(0, |most, &cell| cell.max(most)).index())
            as u32
    }

    /// The bytes that one value takes.
    pub fn width(&self) -> usize {
        match self {
            Self::Narrow(_) => 1,
            Self::Medium(_) => 2,
            Self::Wide(_) => 4,
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        with_cells!(self, cells => bytemuck::cast_slice(cells))
    }

    pub fn truncate(&mut self, len: usize) {
        with_cells!(self, cells => cells.truncate(len));
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        match self {
            Self::Narrow(cells) => Self::Narrow(cells[range].into()),
            Self::Medium(cells) => Self::Medium(cells[range].into()),
            Self::Wide(cells) => Self::Wide(cells[range].into()),
        }
    }

    pub fn remove(&mut self, range: Range<usize>) {
        with_cells!(self, cells => drop(cells.drain(range)));
    }

    /// Gives back the memory that it no longer uses.
    pub fn shrink(&mut self) {
        with_cells!(self, cells => cells.shrink_to_fit());
    }

    /// Appends `more`, unless the list would then outgrow the budget.
    pub fn extend(&mut self, more: &[u32], budget: &Budget) -> Result<()> {
        let len = self.len() + more.len();
        self.widen(more.iter().fold(0, |any, value| any | value), budget)?;
        budget.hold((len * self.width()) as u64, || say!(for_values, len))?;
        with_cells!(self, cells => {
            cells.try_reserve(more.len()).map_err(|_| out_of_memory(len))?;
            append(cells, more);
        });
        Ok(())
    }

    fn widen(&mut self, largest: u32, budget: &Budget) -> Result<()> {
        let width = match largest {
            0..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        let len = self.len();
        if width > self.width() {
            let both = len * (width + self.width());
            budget.hold(both as u64, || say!(for_widening, len))?;
            *self = if width == 2 { Self::Medium(self.copy()?) } else { Self::Wide(self.copy()?) };
        }
        Ok(())
    }

    fn copy<T: Cell>(&self) -> Result<Vec<T>> {
        let mut cells = Vec::new();
        cells.try_reserve(self.len()).map_err(|_| out_of_memory(self.len()))?;
        cells.extend(self.range(0..self.len()).map(T::new));
        Ok(cells)
    }
}

fn append<T: Cell>(cells: &mut Vec<T>, more: &[u32]) {
    cells.extend(more.iter().map(|&value| T::new(value)));
}

pub(crate) fn out_of_memory(len: usize) -> Error {
    Error::new(ErrorKind::Memory, say!(no_room_for_table, len))
}

/// `value` as a table holds it.
pub(crate) fn narrow(value: u64) -> Result<u32> {
    value.try_into().map_err(|_| {
        Error::new(ErrorKind::OutOfReach, say!(value_too_large, value))
            .with_hint(say!(values_limit))
    })
}
