//! The union of many runs of bits: the inner loop of both steps.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast_slice};

use crate::base::Kernel;

/// As many words as stay in the narrower vector registers beside what is read.
const PASS: usize = 32;

/// Adds to `bits`, which are whole passes, as many from each of `places` in `cells`.
#[inline(always)]
pub(super) fn join<T: Pod, const N: usize>(
    kernel: Kernel,
    bits: &mut [u64; N],
    cells: &[T],
    places: &[u32],
) {
    match kernel.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a kernel has only a level that the processor supports.
        crate::base::Level::Avx512 => unsafe { join_avx512(bits, cells, places) },
        _ => {
            for (pass, words) in bits.as_chunks_mut::<PASS>().0.iter_mut().enumerate() {
                join_pass(kernel, words, &cells[8 * PASS * pass / size_of::<T>()..], places);
            }
        }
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

/// A load across two cache lines takes three times as long as one of a whole line. So this loads
/// whole lines, and picks the cells from each two. They have one byte or four.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn join_avx512<T: Pod, const N: usize>(bits: &mut [u64; N], cells: &[T], places: &[u32]) {
    use std::arch::x86_64::*;
    use std::array::from_fn;

    let (before, lines, _) = bytemuck::pod_align_to::<T, __m512i>(cells);
    let (in_line, bits) = (64 / size_of::<T>(), bits.as_chunks_mut::<8>().0);
    let bytes: __m512i = bytemuck::cast(from_fn::<u8, 64, _>(|at| at as u8));
    let words: __m512i = bytemuck::cast(from_fn::<u32, 16, _>(|at| at as u32));
    let mut sums = [_mm512_setzero_si512(); 16];
    for &place in places {
        let start = (place as usize).wrapping_sub(before.len());
        let (line, offset) = (start / in_line, start % in_line);
        if let Some(lines) = lines.get(line..line + N / 8 + 1) {
            for at in 0..N / 8 {
                let (low, high) = (lines[at], lines[at + 1]);
                let read = if size_of::<T>() == 1 {
                    let picks = _mm512_add_epi8(bytes, _mm512_set1_epi8(offset as i8));
                    _mm512_permutex2var_epi8(low, picks, high)
                } else {
                    let picks = _mm512_add_epi32(words, _mm512_set1_epi32(offset as i32));
                    _mm512_permutex2var_epi32(low, picks, high)
                };
                sums[at] = _mm512_or_si512(sums[at], read);
            }
        } else {
            let bytes: &[u8] = &cast_slice(&cells[place as usize..])[..8 * N];
            for at in 0..N / 8 {
                sums[at] = _mm512_or_si512(
                    sums[at],
                    bytemuck::pod_read_unaligned(&bytes[64 * at..][..64]),
                );
            }
        }
    }
    for at in 0..N / 8 {
        bits[at] = bytemuck::cast(_mm512_or_si512(bytemuck::cast(bits[at]), sums[at]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    fn assert_joins<T: Pod, const N: usize>(cells: &[T]) {
        let last = (cells.len() - 8 * N / size_of::<T>()) as u32;
        for first in 0..=last {
            let places = [first, last - first, first * 7 % last];
            let expected: [u64; N] = std::array::from_fn(|at| {
                let word = |place| &cast_slice::<T, u8>(&cells[place as usize..])[8 * at..][..8];
                places
                    .map(word)
                    .map(bytemuck::pod_read_unaligned::<u64>)
                    .iter()
                    .fold(1, |a, b| a | b)
            });
            for kernel in Kernel::available() {
                let mut bits = [1; N];
                join(kernel, &mut bits, cells, &places);
                assert_eq!(bits, expected, "{kernel} from {first}");
            }
        }
    }

    #[test]
    fn every_kernel_joins_from_any_place_and_any_alignment() {
        let mut random = Rng::with_seed(1);
        let words: Vec<u32> = (0..330).map(|_| random.u32(..) & random.u32(..)).collect();
        for skipped in 0..16 {
            assert_joins::<u32, 128>(&words[skipped..]);
            assert_joins::<u8, 64>(&cast_slice(&words)[5 * skipped..800]);
        }
    }
}
