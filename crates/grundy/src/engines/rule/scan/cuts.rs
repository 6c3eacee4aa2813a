//! The moves that cut a position in two along one of its numbers, read straight from the table.
//!
//! While values are small they are marked as bits, in vectors: along the row for a cut of the last
//! number, and for any other, across all the positions of the row at once.

use crate::base::Kernel;
use crate::engines::rule::store::Store;
use crate::lang::shape::Cut;
use crate::math::Seen;

#[derive(Default)]
pub(super) struct Cuts {
    /// Each with the distance between cells along its number.
    cuts: Vec<(Cut, usize)>,
    /// No cell so far is above this.
    pub largest: u32,
    /// For each position of the present row, what the cuts of its other numbers leave.
    row: Vec<u32>,
}

/// The cells of the two parts of some moves. For each next move they come `stride` nearer.
struct Pairs {
    low: usize,
    high: usize,
    stride: usize,
    count: usize,
}

impl Pairs {
    #[inline(always)]
    fn of(&(ref cut, stride): &(Cut, usize), position: &[i64], index: usize) -> Option<Self> {
        let (number, [small, large]) = (position[cut.place], cut.least.map(i64::from));
        let rest = number - i64::from(cut.taken);
        let more = usize::try_from((rest >> 1).min(rest - large) - small).ok()?;
        let [low, high] =
            [small, rest - small].map(|share| index - (number - share) as usize * stride);
        Some(Self { low, high, stride, count: more + 1 })
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count).map(|at| (self.low + at * self.stride, self.high - at * self.stride))
    }
}

impl Cuts {
    pub fn add(&mut self, cut: Cut, store: &Store) {
        let stride = store.sides[cut.place + 1..].iter().product();
        self.cuts.push((cut, stride));
    }

    pub fn is_empty(&self) -> bool {
        self.cuts.is_empty()
    }

    /// Marks the values that they leave of `position`, whose cell is `index`, in `seen` or in the bits that it
    /// returns with the number of moves. It must be called for each position in turn.
    #[inline(always)]
    pub fn mark(
        &mut self,
        position: &[i64],
        index: usize,
        store: &Store,
        seen: &mut Seen,
        kernel: Kernel,
    ) -> (u32, usize) {
        let mut moves = 0;
        if self.largest < u32::BITS {
            let bits = kernel.run(
                #[inline(always)]
                || self.bits(position, index, store, &mut moves),
            );
            return (bits, moves);
        }
        // With a power of two, the xor of values below it is below it too.
        let all = (self.largest as usize + 1).next_power_of_two() - 1;
        seen.stamps.resize(seen.stamps.len().max(all + 1), 0);
        let (stamps, current) = (&mut seen.stamps[..=all], seen.current);
        for pairs in self.cuts.iter().filter_map(|cut| Pairs::of(cut, position, index)) {
            let cells = &store.cells[..];
            pairs.each().for_each(|(x, y)| stamps[(cells[x] ^ cells[y]) as usize & all] = current);
            moves += pairs.count;
        }
        (0, moves)
    }

    #[inline(always)]
    fn bits(&mut self, position: &[i64], index: usize, store: &Store, moves: &mut usize) -> u32 {
        let (last, cells, mut bits) = (position.len() - 1, &store.cells[..], 0);
        let starts_row = position[last] == 0 && last > 0;
        if starts_row {
            self.row.clear();
            self.row.resize(store.sides[last], 0);
        }
        for cut in &self.cuts {
            let Some(pairs) = Pairs::of(cut, position, index) else { continue };
            *moves += pairs.count;
            if cut.0.place == last {
                bits |= along_row(&cells[pairs.low..=pairs.high], pairs.count);
            } else if starts_row {
                for (low, high) in pairs.each() {
                    for ((bits, x), y) in self.row.iter_mut().zip(&cells[low..]).zip(&cells[high..])
                    {
                        *bits |= 1u32.wrapping_shl(x ^ y);
                    }
                }
            }
        }
        bits | self.row.get(position[last] as usize).unwrap_or(&0)
    }
}

/// The values of the `count` outermost pairs of `cells`.
#[inline(always)]
fn along_row(cells: &[u32], count: usize) -> u32 {
    const LANES: usize = 8;
    let bit = |x: u32, y: u32| 1u32.wrapping_shl(x ^ y);
    if count < LANES {
        return cells
            .iter()
            .zip(cells.iter().rev())
            .take(count)
            .fold(0, |bits, (&x, &y)| bits | bit(x, y));
    }
    let mut bits = [0; LANES];
    for group in 0..count.div_ceil(LANES) {
        // The last group overlaps the one before.
        let at = (group * LANES).min(count - LANES);
        let (small, large) = (&cells[at..][..LANES], &cells[cells.len() - at - LANES..][..LANES]);
        for lane in 0..LANES {
            bits[lane] |= bit(small[lane], large[LANES - 1 - lane]);
        }
    }
    bits.iter().fold(0, |all, bits| all | bits)
}
