//! A load across two cache lines takes three times as long as one of a whole line. So these load
//! whole lines, and pick the words from each two.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Bits, WORDS};

/// The words in a cache line.
const LINE: usize = 16;

#[target_feature(enable = "avx512f")]
pub(super) fn join<const N: usize>(bits: &mut [u64; N], words: &[u32], places: &[u32]) {
    let sums = union(words, places.iter().map(|&place| place as usize), N / 8);
    for (bits, sum) in bits.as_chunks_mut::<8>().0.iter_mut().zip(sums) {
        *bits = cast(_mm512_or_si512(cast(*bits), sum));
    }
}

/// Each group has a shift below 32, and bytes that are multiples of 4.
#[target_feature(enable = "avx512f,avx512vbmi2")]
pub(super) fn join_shifted(words: &[u32], groups: &[(usize, Vec<u32>)]) -> Bits {
    let mut all = [_mm512_setzero_si512(); WORDS / 8];
    for (shift, bytes) in groups {
        let sums = union(words, bytes.iter().map(|&byte| byte as usize / 4), WORDS / 8);
        for at in 0..WORDS / 8 {
            let next = _mm512_alignr_epi32::<1>(sums[at + 1], sums[at]);
            let moved = _mm512_shrdv_epi32(sums[at], next, _mm512_set1_epi32(*shift as i32));
            all[at] = _mm512_or_si512(all[at], moved);
        }
    }
    cast(all)
}

/// The union of `count` vectors from each of `places`, and then zeros.
#[target_feature(enable = "avx512f")]
#[inline]
fn union(words: &[u32], places: impl Iterator<Item = usize>, count: usize) -> [__m512i; 16] {
    let (before, lines, _) = bytemuck::pod_align_to::<u32, __m512i>(words);
    let lanes: __m512i = cast(std::array::from_fn::<u32, LINE, _>(|lane| lane as u32));
    let mut sums = [_mm512_setzero_si512(); 16];
    for place in places {
        let start = place.wrapping_sub(before.len());
        let (line, offset) = (start / LINE, start % LINE);
        if let Some(lines) = lines.get(line..line + count + 1) {
            let picks = _mm512_add_epi32(lanes, _mm512_set1_epi32(offset as i32));
            for at in 0..count {
                let read = _mm512_permutex2var_epi32(lines[at], picks, lines[at + 1]);
                sums[at] = _mm512_or_si512(sums[at], read);
            }
        } else {
            let (reads, _) = words[place..][..LINE * count].as_chunks::<LINE>();
            for at in 0..count {
                sums[at] = _mm512_or_si512(sums[at], cast(reads[at]));
            }
        }
    }
    sums
}
