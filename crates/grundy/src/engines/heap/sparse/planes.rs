//! The latest heaps as bit planes: for each value, a bit for each heap that has it.

use std::array;

use bytemuck::{cast_slice, cast_slice_mut};

use super::reads::{Bits, Place, WORDS};
use crate::base::Kernel;
use crate::math::Values;

/// One value in so many is counted. A prime seldom falls in step with a period.
const SAMPLED: usize = 13;

pub(super) struct Planes {
    /// Bytes, in the alignment of words.
    words: Vec<u32>,
    frequencies: Vec<u64>,
    /// The bytes of one plane.
    stride: usize,
    /// How far back from a heap that is being checked the planes reach.
    reach: usize,
    /// Heap n is bit `n + reach - origin` of its plane. Both are multiples of 64.
    origin: usize,
    /// The heap after the last.
    next: usize,
}

impl Planes {
    /// Planes for the end of `values`, with room for runs of up to `room` more.
    pub fn new(values: &Values, largest: u32, room: usize) -> Self {
        let reach = ((16 << 20) / (largest as usize + 1)).clamp(1 << 14, 1 << 20) / 512 * 512;
        // An odd number of cache lines keeps the planes out of each other's cache sets.
        let lines = ((reach + room + reach.max(room) / 2) / 512 + WORDS / 8 + 2) | 1;
        let origin = values.len() / 64 * 64;
        let next = origin.saturating_sub(reach).max(1);
        let (words, frequencies) = Default::default();
        let mut planes = Self { words, frequencies, stride: 64 * lines, reach, origin, next };
        planes.append(&values.range(next..values.len()).collect::<Vec<_>>());
        planes
    }

    pub fn bytes(&self) -> usize {
        4 * self.words.len()
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// One more than the largest value that has a plane.
    pub fn count(&self) -> u32 {
        self.frequencies.len() as u32
    }

    /// Adds the next heaps.
    pub fn append(&mut self, values: &[u32]) {
        let count = values.iter().fold(0, |most, &value| value.max(most)) as usize + 1;
        self.frequencies.resize(self.frequencies.len().max(count), 0);
        self.words.resize(self.frequencies.len() * self.stride / 4, 0);
        values.iter().step_by(SAMPLED).for_each(|&value| self.frequencies[value as usize] += 1);
        if self.bit(self.next + values.len()) / 8 + 8 * WORDS >= self.stride {
            let stale = self.next.wrapping_sub(self.origin) / 64 * 8;
            for plane in cast_slice_mut::<u32, u8>(&mut self.words).chunks_mut(self.stride) {
                let kept = self.reach / 8 + 8;
                plane.copy_within(stale..stale + kept, 0);
                plane[kept..].fill(0);
            }
            self.origin = self.origin.wrapping_add(8 * stale);
        }
        let (first, bytes) = (self.bit(self.next), cast_slice_mut::<u32, u8>(&mut self.words));
        for (bit, &value) in (first..).zip(values) {
            bytes[value as usize * self.stride + bit / 8] |= 1 << (bit % 8);
        }
        self.next += values.len();
    }

    /// Takes away the last heaps, which have these values.
    pub fn remove(&mut self, values: &[u32]) {
        self.next -= values.len();
        let (first, bytes) = (self.bit(self.next), cast_slice_mut::<u32, u8>(&mut self.words));
        for (bit, &value) in (first..).zip(values) {
            bytes[value as usize * self.stride + bit / 8] &= !(1 << (bit % 8));
        }
    }

    /// Numbers the heaps `count` lower, a multiple of 64. The origin may then lie before heap 0.
    pub fn renumber(&mut self, count: usize) {
        (self.origin, self.next) = (self.origin.wrapping_sub(count), self.next - count);
    }

    fn bit(&self, heap: usize) -> usize {
        (heap + self.reach).wrapping_sub(self.origin)
    }

    /// About how often `value` has come up, beside the other values.
    pub fn frequency(&self, value: u32) -> u64 {
        self.frequencies[value as usize]
    }

    /// The place of the plane of `value`, from `back` heaps before a run.
    pub fn place(&self, kernel: Kernel, value: u32, back: usize) -> Place {
        Place::new(kernel, value as usize * self.stride / 4, self.reach - back)
    }

    /// The words in which the places lie, for the run from heap `start`, a multiple of 64.
    #[inline(always)]
    pub fn for_run(&self, start: usize) -> &[u32] {
        &self.words[start.wrapping_sub(self.origin) / 32..]
    }

    /// The heaps of the run from `start` that have `value`.
    #[inline(always)]
    pub fn heaps_with(&self, value: u32, start: usize) -> Bits {
        let at = value as usize * self.stride + self.bit(start) / 8;
        let (words, _) = cast_slice::<u32, u8>(&self.words)[at..at + 8 * WORDS].as_chunks();
        array::from_fn(|index| u64::from_le_bytes(words[index]))
    }
}
