//! The values that very many takes leave, for a stretch of heaps.
//!
//! Each option sets a byte, which costs the same for any value. A batch of takes serves the whole
//! stretch in turn, while what it reads is still in the cache.

use std::array;

use super::{BLOCK, STRETCH, Tap, words_of};
use crate::math::Cell;

const BATCH: usize = 256;

/// For each block of the stretch and each value, a byte for each lane.
#[derive(Default)]
pub(in crate::engines::heap) struct Flags([Vec<[u8; BLOCK]>; STRETCH / BLOCK]);

impl Flags {
    pub fn bytes(&self) -> usize {
        self.0[0].len() * STRETCH
    }

    /// Flags the options of the stretch after `cells`, whose values go up to `largest`. No tap is
    /// nearer than a stretch, and none has an xor.
    #[inline(never)]
    pub fn set<T: Cell>(&mut self, cells: &[T], largest: u32, taps: &[Tap]) {
        let all = (largest as usize + 1).next_power_of_two().max(32) - 1;
        for flags in &mut self.0 {
            flags.clear();
            flags.resize(all + 1, [0; BLOCK]);
        }
        let mut batch = [[T::default(); BLOCK]; BATCH];
        for taps in taps.chunks(BATCH) {
            for (block, flags) in self.0.iter_mut().enumerate() {
                // With no flags set between them, these loads overlap.
                for (read, tap) in batch.iter_mut().zip(taps) {
                    let at = cells.len() + BLOCK * block - tap.back as usize;
                    read.copy_from_slice(&cells[at..at + BLOCK]);
                }
                let flags = &mut flags[..=all];
                for read in &batch[..taps.len()] {
                    for lane in 0..BLOCK {
                        flags[read[lane].index() & all][lane] = 1;
                    }
                }
            }
        }
    }

    /// The marks of the values from `32 * word`, for the block from heap `first` of the stretch.
    #[inline(always)]
    pub fn word(&self, word: usize, first: usize) -> Option<[u32; BLOCK]> {
        let flags = self.0[first / BLOCK].get(32 * word..32 * word + 32)?;
        Some(words_of(array::from_fn(|byte| {
            let flags = flags[8 * byte..][..8].iter();
            flags.rfold(0, |bits, &flags| bits << 1 | u128::from_le_bytes(flags)).to_le_bytes()
        })))
    }
}
