//! The union of many runs of bits: the inner loop of both steps.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx512;

use bytemuck::{Pod, cast_slice};

use crate::base::{Kernel, Level};

/// The words of a run that starts at any bit.
pub(super) const WORDS: usize = 64;
/// As many words as stay in the narrower vector registers beside what is read.
const PASS: usize = 32;

/// A bit for each heap of a run.
pub(super) type Bits = [u64; WORDS];

/// Where a run starts: at a byte, and some bits later.
#[derive(Clone, Copy)]
pub(super) struct Place {
    byte: usize,
    shift: usize,
}

impl Place {
    /// The place `bit` bits after `word`. Runs share the work of a shift, so few shifts are best;
    /// but AVX-512 picks words twice as fast as bytes.
    pub fn new(kernel: Kernel, word: usize, bit: usize) -> Self {
        let shift = bit % if kernel.level() == Level::Avx512 { 32 } else { 8 };
        Self { byte: 4 * word + (bit - shift) / 8, shift }
    }

    /// The run from here, but for its last word.
    #[inline(always)]
    pub fn read(self, words: &[u32]) -> Bits {
        let (run, _) = cast_slice::<u32, u8>(words)[self.byte..][..8 * WORDS].as_chunks();
        shifted(&std::array::from_fn(|at| u64::from_le_bytes(run[at])), self.shift)
    }
}

/// The bytes of some places, for each shift.
#[derive(Clone, Default)]
pub(super) struct Runs(Vec<(usize, Vec<u32>)>);

impl Runs {
    pub fn len(&self) -> usize {
        self.0.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    pub fn add(&mut self, Place { byte, shift }: Place) {
        match self.0.iter_mut().find(|group| group.0 == shift) {
            Some((_, bytes)) => bytes.push(byte as u32),
            None => self.0.push((shift, vec![byte as u32])),
        }
    }

    /// The union of what is [read](Place::read) at each place. They must have been made for `kernel`.
    #[inline(always)]
    pub fn read(&self, kernel: Kernel, words: &[u32]) -> Bits {
        #[cfg(target_arch = "x86_64")]
        if kernel.level() == Level::Avx512 {
            // SAFETY: a kernel has only a level that the processor supports.
            return unsafe { avx512::join_shifted(words, &self.0) };
        }
        let mut all = [0; WORDS];
        for (shift, bytes) in &self.0 {
            let mut bits = [0; WORDS];
            join_passes(kernel, &mut bits, cast_slice::<u32, u8>(words), bytes);
            let bits = shifted(&bits.map(u64::from_le), *shift);
            all.iter_mut().zip(bits).for_each(|(all, word)| *all |= word);
        }
        all
    }
}

/// `bits` without the first `by`, which is below 64. The last word is lost.
#[inline(always)]
fn shifted(bits: &Bits, by: usize) -> Bits {
    // Kept apart from the shift, the reads stay in whole vectors.
    let (bits, mut moved) = (std::hint::black_box(bits), [0; WORDS]);
    for index in 0..WORDS - 1 {
        moved[index] = bits[index] >> by | bits[index + 1] << 1 << (63 - by);
    }
    moved
}

/// Adds to `bits`, which are whole passes, as many from each of `places` in `words`.
#[inline(always)]
pub(super) fn join<const N: usize>(
    kernel: Kernel,
    bits: &mut [u64; N],
    words: &[u32],
    places: &[u32],
) {
    match kernel.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a kernel has only a level that the processor supports.
        Level::Avx512 => unsafe { avx512::join(bits, words, places) },
        _ => join_passes(kernel, bits, words, places),
    }
}

#[inline(always)]
fn join_passes<T: Pod>(kernel: Kernel, bits: &mut [u64], cells: &[T], places: &[u32]) {
    for (pass, words) in bits.as_chunks_mut::<PASS>().0.iter_mut().enumerate() {
        join_pass(kernel, words, &cells[8 * PASS * pass / size_of::<T>()..], places);
    }
}

/// Inlined, the passes would crowd each other out of the registers.
#[inline(never)]
fn join_pass<T: Pod>(kernel: Kernel, words: &mut [u64; PASS], cells: &[T], places: &[u32]) {
    kernel.run(
        #[inline(always)]
        || {
            let mut sum = *words;
            for &place in places {
                let read = &cells[place as usize..][..8 * PASS / size_of::<T>()];
                let (read, _) = cast_slice::<T, u8>(read).as_chunks();
                for at in 0..PASS {
                    sum[at] |= u64::from_ne_bytes(read[at]);
                }
            }
            *words = sum;
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    fn sparse_words() -> Vec<u32> {
        let mut random = Rng::with_seed(1);
        (0..330).map(|_| random.u32(..) & random.u32(..)).collect()
    }

    /// The union of the runs from the bits `starts`, one bit at a time.
    fn union<const N: usize>(words: &[u32], starts: [usize; 3]) -> [u64; N] {
        let bytes: &[u8] = cast_slice(words);
        let has =
            |bit: usize| starts.iter().any(|at| bytes[(at + bit) / 8] >> ((at + bit) % 8) & 1 == 1);
        std::array::from_fn(|at| {
            (0..64).fold(0, |word, bit| word | u64::from(has(64 * at + bit)) << bit)
        })
    }

    #[test]
    fn every_kernel_joins_from_any_word_and_any_alignment() {
        let all = sparse_words();
        for words in (0..16).map(|skipped| &all[skipped..]) {
            let last = words.len() - 256;
            for first in 0..=last {
                let places = [first, last - first, first * 7 % last];
                let expected = union(words, places.map(|place| 32 * place)).map(|word| word | 1);
                for kernel in Kernel::available() {
                    let mut bits = [1; 128];
                    join(kernel, &mut bits, words, &places.map(|place| place as u32));
                    assert_eq!(bits, expected, "{kernel} from {first}");
                }
            }
        }
    }

    #[test]
    fn every_kernel_reads_runs_from_any_bit_and_any_alignment() {
        let all = sparse_words();
        for words in (0..16).map(|skipped| &all[skipped..170]) {
            let last = 32 * words.len() - 64 * WORDS;
            for first in (0..=last).step_by(5) {
                let starts = [first, last - first, first * 7 % last];
                let expected: [u64; WORDS - 1] = union(words, starts);
                for kernel in Kernel::available() {
                    let (mut runs, mut singly) = (Runs::default(), [0; WORDS]);
                    for place in starts.map(|start| Place::new(kernel, 0, start)) {
                        runs.add(place);
                        singly
                            .iter_mut()
                            .zip(place.read(words))
                            .for_each(|(all, word)| *all |= word);
                    }
                    assert_eq!(
                        runs.read(kernel, words)[..WORDS - 1],
                        expected,
                        "{kernel} from {first}"
                    );
                    assert_eq!(singly[..WORDS - 1], expected, "{kernel} from {first}");
                }
            }
        }
    }
}
