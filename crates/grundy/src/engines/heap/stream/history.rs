//! All the values so far, of which only the first, the latest and some snapshots are held.
//!
//! Past the last rare heap, a value is its candidate, which is a function of the `order` values
//! before it. So any value can be worked out again from the snapshot before it, with no check.

use std::ops::Range;

use memchr::memmem;

use crate::base::{Budget, Result};
use crate::engines::heap::code::Code;
use crate::engines::heap::sparse::{SparseSpace, replay};
use crate::math::{Cell, Values, with_cells};

/// What is let go is a multiple of this, so a heap keeps its parity and its bit in a plane.
pub(super) const GRAIN: usize = 64;

pub(super) struct History {
    pub code: Code,
    pub space: SparseSpace,
    /// The first `early` values, and after a gap of `skipped`, more than as many of the latest.
    pub values: Values,
    pub early: usize,
    pub skipped: usize,
    /// Snapshot i has the values before heap `early + i * spacing`.
    pub snapshots: Vec<Values>,
    pub spacing: usize,
    /// The snapshots have been taken and looked for up to this heap.
    pub watched: usize,
}

impl History {
    /// How far back a candidate looks.
    pub fn order_of(code: &Code, space: &SparseSpace) -> usize {
        let last = space.rare_heaps().last().map_or(0, |&heap| heap as usize);
        (last + code.largest_take() + 1).next_multiple_of(GRAIN)
    }

    pub fn new(code: Code, space: SparseSpace, values: Values, early: usize) -> Self {
        let order = Self::order_of(&code, &space);
        let snapshots = vec![values.part(early - order..early)];
        Self {
            code,
            space,
            values,
            early,
            skipped: 0,
            snapshots,
            spacing: 4 * order,
            watched: early,
        }
    }

    pub fn len(&self) -> usize {
        self.values.len() + self.skipped
    }

    pub fn order(&self) -> usize {
        self.snapshots[0].len()
    }

    /// How many values are best read at once.
    pub fn block(&self) -> usize {
        self.order().max(self.early / 16)
    }

    /// The bytes beside those of `values`, with room for the blocks that are read.
    pub fn other_bytes(&self) -> usize {
        self.snapshots.len() * self.order() * self.values.width() + 8 * self.block()
    }

    /// How many values can be let go, once they have been watched.
    pub fn surplus(&self) -> usize {
        self.values.len().saturating_sub(2 * self.early + self.order()) / GRAIN * GRAIN
    }

    pub fn forget(&mut self, count: usize) {
        self.values.remove(self.early..self.early + count);
        self.skipped += count;
    }

    fn end_of(&self, snapshot: usize) -> usize {
        self.early + snapshot * self.spacing
    }

    /// Takes the snapshots that are due. By Brent's method it also looks for the two latest whose
    /// numbers are powers of 2, and gives the end of one that recurs, with the distance to where it first does.
    pub fn watch(&mut self) -> Option<(usize, usize)> {
        let mut found = None;
        while self.watched < self.len() {
            let (count, due) = (self.snapshots.len(), self.end_of(self.snapshots.len()));
            let (end, anchor) = (due.min(self.len()), count.next_power_of_two() / 2);
            let recurs = |at| {
                Some((self.end_of(at), self.find(&self.snapshots[at], end)? - self.end_of(at)))
            };
            found = found.or_else(|| recurs(anchor / 2)).or_else(|| recurs(anchor));
            self.watched = end;
            if end == due {
                self.snapshots
                    .push(self.values.part(end - self.skipped - self.order()..end - self.skipped));
            }
            // Halving keeps those that are looked for.
            if end == due
                && count.is_power_of_two()
                && count >= 4
                && 2 * count * self.order() > self.early
            {
                self.snapshots = self.snapshots.drain(..).step_by(2).collect();
                self.spacing *= 2;
            }
        }
        found
    }

    /// The first heap past those watched, up to `end`, that has `snapshot` before it.
    fn find(&self, snapshot: &Values, end: usize) -> Option<usize> {
        fn first<T: Cell>(cells: &[T], wanted: &Values) -> Option<usize> {
            (wanted.max(0..wanted.len()) <= T::MAX).then_some(())?;
            let wanted: Vec<T> = wanted.range(0..wanted.len()).map(T::new).collect();
            let (finder, bytes) = (
                memmem::Finder::new(bytemuck::cast_slice(&wanted)),
                bytemuck::cast_slice::<_, u8>(cells),
            );
            let next = |from: usize| Some(from + finder.find(&bytes[from..])?);
            let mut places = std::iter::successors(next(0), |place| next(place + 1));
            places
                .find(|place| place.is_multiple_of(size_of::<T>()))
                .map(|place| place / size_of::<T>())
        }
        let span = self.watched + 1 - self.order() - self.skipped..end - self.skipped;
        Some(self.watched + 1 + with_cells!(&self.values, cells => first(&cells[span], snapshot))?)
    }

    /// The values of any heaps so far.
    pub fn read(&self, heaps: Range<usize>, budget: &Budget) -> Result<Vec<u32>> {
        let [gap, latest] =
            [self.early, self.early + self.skipped].map(|end| end.clamp(heaps.start, heaps.end));
        let mut read: Vec<u32> = self.values.range(heaps.start..gap).collect();
        if gap < latest {
            self.recompute(gap..latest, &mut read, budget)?;
        }
        read.extend((latest..heaps.end).map(|heap| self.values.get(heap - self.skipped)));
        Ok(read)
    }

    fn recompute(&self, heaps: Range<usize>, read: &mut Vec<u32>, budget: &Budget) -> Result<()> {
        let (order, snapshot) = (self.order(), (heaps.start - self.early) / self.spacing);
        // The rare heaps, and then the values before `next`.
        let (mut values, mut next) = (self.values.part(0..order), self.end_of(snapshot));
        values.extend(&Vec::from_iter(self.snapshots[snapshot].range(0..order)), budget)?;
        while next < heaps.end {
            budget.check(phrase!(unit_values), self.len() as u64)?;
            let count = (heaps.end - next).min((4 * order).max(1 << 18));
            replay(&self.code, &self.space, &mut values, count, budget)?;
            read.extend(values.range(2 * order + heaps.start.saturating_sub(next)..values.len()));
            values.remove(order..order + count);
            next += count;
        }
        Ok(())
    }
}
