//! The latest heaps as bit planes: for each value, a bit for each heap that has it.

use std::array;

use super::reads::join;
use crate::base::Kernel;
use crate::math::Values;

/// Words that are read from a plane at once.
pub(super) const WORDS: usize = 64;

/// A bit for each heap of a run.
pub(super) type Bits = [u64; WORDS];

pub(super) struct Planes {
    bytes: Vec<u8>,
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
        let mut planes = Self { bytes: Vec::new(), stride: 64 * lines, reach, origin, next };
        planes.append(&values.range(next..values.len()).collect::<Vec<_>>());
        planes
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// One more than the largest value that has a plane.
    pub fn count(&self) -> u32 {
        (self.bytes.len() / self.stride) as u32
    }

    /// Adds the next heaps.
    pub fn append(&mut self, values: &[u32]) {
        let count = values.iter().fold(0, |most, &value| value.max(most)) as usize + 1;
        self.bytes.resize(self.bytes.len().max(count * self.stride), 0);
        if self.bit(self.next + values.len()) / 8 + 8 * WORDS >= self.stride {
            let stale = self.next.wrapping_sub(self.origin) / 64 * 8;
            for plane in self.bytes.chunks_mut(self.stride) {
                let kept = self.reach / 8 + 8;
                plane.copy_within(stale..stale + kept, 0);
                plane[kept..].fill(0);
            }
            self.origin = self.origin.wrapping_add(8 * stale);
        }
        for (bit, &value) in (self.bit(self.next)..).zip(values) {
            self.bytes[value as usize * self.stride + bit / 8] |= 1 << (bit % 8);
        }
        self.next += values.len();
    }

    /// Takes away the last heaps, which have these values.
    pub fn remove(&mut self, values: &[u32]) {
        self.next -= values.len();
        for (bit, &value) in (self.bit(self.next)..).zip(values) {
            self.bytes[value as usize * self.stride + bit / 8] &= !(1 << (bit % 8));
        }
    }

    /// Numbers the heaps `count` lower, a multiple of 64. The origin may then lie before heap 0.
    pub fn renumber(&mut self, count: usize) {
        (self.origin, self.next) = (self.origin.wrapping_sub(count), self.next - count);
    }

    fn bit(&self, heap: usize) -> usize {
        (heap + self.reach).wrapping_sub(self.origin)
    }

    /// The place, for [`read`](Self::read), of the plane of `value` from `back` heaps before a run,
    /// and by how many bits what is read there starts too early.
    pub fn place(&self, value: u32, back: usize) -> (usize, usize) {
        let bit = self.reach - back;
        (value as usize * self.stride + bit / 8, bit % 8)
    }

    /// The bits at `place` for the run from heap `start`, a multiple of 64.
    #[inline(always)]
    pub fn read(&self, place: usize, start: usize) -> Bits {
        let at = place + start.wrapping_sub(self.origin) / 8;
        let (words, _) = self.bytes[at..at + 8 * WORDS].as_chunks();
        array::from_fn(|index| u64::from_le_bytes(words[index]))
    }

    /// The union of what is [read](Self::read) at each of `places`.
    #[inline(always)]
    pub fn read_all(&self, kernel: Kernel, places: &[u32], start: usize) -> Bits {
        let mut bits = [0; WORDS];
        join(kernel, &mut bits, &self.bytes[start.wrapping_sub(self.origin) / 8..], places);
        bits.map(u64::from_le)
    }
}

/// `bits` without the first `by`, which is below 64. The last word is lost.
#[inline(always)]
pub(super) fn shifted(bits: &Bits, by: usize) -> Bits {
    let mut moved = [0; WORDS];
    for index in 0..WORDS - 1 {
        moved[index] = bits[index] >> by | bits[index + 1] << 1 << (63 - by);
    }
    moved
}
