//! The division of values into rare and common ones.

use crate::engines::heap::code::Code;
use crate::math::{Cell, Values, with_cells};

/// A division of an octal game's heaps into a few rare ones and common ones.
///
/// A heap is rare if its value has an even number of the [mask](Self::mask)'s bits. In some games
/// the heap's own [parity](Self::heap_parity) counts as one more bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparseSpace {
    pub(super) rarity: Rarity,
    pub(super) rare: Vec<u64>,
}

impl SparseSpace {
    /// The bits of a value that decide whether it is rare.
    pub fn mask(&self) -> u64 {
        self.rarity.mask.into()
    }

    /// `Some(k)` if the parity of `heap + k` counts as one more bit.
    pub fn heap_parity(&self) -> Option<u64> {
        self.rarity.parity.map(u64::from)
    }

    /// The rare heaps from 1 up, rising.
    pub fn rare_heaps(&self) -> &[u64] {
        &self.rare
    }

    /// The space with the fewest rare heaps among the first `len` values, if they are at most
    /// `most_rare`.
    pub(crate) fn find(code: &Code, values: &Values, len: usize, most_rare: usize) -> Option<Self> {
        let take_parity = code.takes_leaving(2).next()? as u32 % 2;
        let bound = (values.max(0..len) as usize + 1).next_power_of_two();
        if code.most_heaps() != 2 || bound > 1 << 16 {
            return None;
        }
        // Count the heaps by value and parity. The transform then gives, for every mask at once,
        // the rare heaps less the common ones.
        let mut excess = vec![0i64; 2 * bound];
        with_cells!(values, cells => (1..len).for_each(|heap| {
            excess[2 * cells[heap].index() + (heap + take_parity as usize) % 2] += 1;
        }));
        crate::math::transform(&mut excess, |&x, &y| (x + y, x - y));
        // The parity of a split's heaps follows from the whole only if all takes agree in theirs.
        let may_mix = code.takes_leaving(2).all(|take| take as u32 % 2 == take_parity);
        let masks = (2..2 * bound).filter(|mask| may_mix || mask % 2 == 0);
        let best = masks.min_by_key(|&mask| excess[mask])?;
        if (excess[0] + excess[best]) / 2 > most_rare as i64 {
            return None;
        }
        Some(Self::with(best as u32 / 2, (best % 2 == 1).then_some(take_parity), values, len))
    }

    /// The space of the first `len` values that has this mask and this parity.
    pub(crate) fn with(mask: u32, parity: Option<u32>, values: &Values, len: usize) -> Self {
        let rarity = Rarity { mask, parity };
        let rare = (1..len).filter(|&heap| rarity.is_rare(values.get(heap), heap));
        Self { rarity, rare: rare.map(|heap| heap as u64).collect() }
    }

    pub(crate) fn is_rare(&self, value: u32, heap: usize) -> bool {
        self.rarity.is_rare(value, heap)
    }
}

/// Says which values are rare at a heap. The class of a split's value, at the heap that is split,
/// is the xor of its two heaps' classes; so a common option has exactly one rare heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rarity {
    mask: u32,
    parity: Option<u32>,
}

impl Rarity {
    #[inline(always)]
    pub fn is_rare(self, value: u32, heap: usize) -> bool {
        let extra = self.parity.map_or(0, |take| take + heap as u32 % 2);
        ((value & self.mask).count_ones() + extra).is_multiple_of(2)
    }

    /// The place of `value` among the values of its class: it without the mask's lowest bit,
    /// which the higher bits fix. This keeps both order and xor.
    #[inline(always)]
    pub fn rank(self, value: u32) -> u32 {
        let below = self.lowest_bit() - 1;
        value & below | value >> 1 & !below
    }

    /// The value that has `rank` among those that are common at `heap`.
    #[inline(always)]
    pub fn common(self, rank: u32, heap: usize) -> u32 {
        let below = self.lowest_bit() - 1;
        let value = rank & below | (rank & !below) << 1;
        value | if self.is_rare(value, heap) { self.lowest_bit() } else { 0 }
    }

    #[inline(always)]
    fn lowest_bit(self) -> u32 {
        self.mask & self.mask.wrapping_neg()
    }
}
