//! Searches splits for all missing values at once, with AVX-512.
//!
//! Two registers hold a page of 1,024 missing values as bits, and one byte permutation looks up 64
//! splits in it. A value is cut into two bytes for that: which byte of the page it is in, and which
//! page and bit. Both cuts commute with xor, so they are made once for a tile of heaps, which then
//! serves every total from the first-level cache.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::array;

use super::Survey;
use crate::Kernel;
use crate::kernel::Level;
use crate::values::Cell;

const PAGE: usize = 1024;
/// The most splits in a tile: a hit in each vector of 64 is then one bit of a word.
const TILE: usize = 4096;

/// Settles pages of values below `bound` for each survey, until `spare` values are known missing.
pub(super) fn search<T: Cell>(
    kernel: Kernel,
    cells: &[T],
    surveys: &mut [Survey],
    bound: usize,
    spare: usize,
) {
    assert_eq!(kernel.level(), Level::Avx512);
    let mut open: Vec<&mut Survey> = surveys.iter_mut().collect();
    for page in 0..bound.div_ceil(PAGE) {
        // SAFETY: a kernel has only a level that the processor supports.
        unsafe { search_page(cells, &mut open, page) };
        let end = (page + 1) * PAGE;
        open.retain_mut(|survey| {
            survey.settled = if end >= bound { u32::MAX } else { end as u32 };
            let missing: u32 = (0..end / 64).map(|word| survey.seen.word(word).count_zeros()).sum();
            (missing as usize) < spare
        });
    }
}

/// The values of a run of heaps, each cut in two.
#[derive(Default)]
struct Cut {
    /// Vectors, for their alignment.
    bytes: Vec<__m512i>,
    pages_and_bits: Vec<__m512i>,
}

impl Cut {
    #[inline(always)]
    fn fill(&mut self, values: impl ExactSizeIterator<Item = u32>) {
        let [bytes, bits] = [&mut self.bytes, &mut self.pages_and_bits].map(|cut| {
            cut.resize(values.len().div_ceil(64), bytemuck::Zeroable::zeroed());
            bytemuck::cast_slice_mut::<_, u8>(cut)
        });
        for ((byte, bit), value) in bytes.iter_mut().zip(bits).zip(values) {
            (*byte, *bit) = ((value >> 3) as u8 & 127, (value >> 10 << 3 | value & 7) as u8);
        }
    }

    #[inline(always)]
    fn vectors(&self, start: usize, len: usize) -> [&[[u8; 64]]; 2] {
        [&self.bytes, &self.pages_and_bits]
            .map(|cut| &bytemuck::cast_slice(cut)[start..].as_chunks().0[..len / 64])
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
fn search_page<T: Cell>(cells: &[T], surveys: &mut [&mut Survey], page: usize) {
    let (Some(first), Some(last)) = (surveys.first(), surveys.last()) else { return };
    let (least, most, halves) = (first.total, last.total, first.searched.clone());
    let bit_in_page = load(&array::from_fn(|i| u8::from(i >> 3 == page) << (i & 7)));
    let missing = surveys.iter().map(|survey| array::from_fn(|w| !survey.seen.word(16 * page + w)));
    let mut missing: Vec<[u64; 16]> = missing.collect();
    let (mut small, mut large) = (Cut::default(), Cut::default());
    let (mut hits, mut found_bytes, mut found_bits) =
        ([0u64; TILE / 64], [0; TILE + 64], [0; TILE + 64]);
    let mut start = halves.start;
    while start < halves.end {
        // The missing values are brought up to date after each tile, so the first tiles are short.
        let len = (start / 128 * 64).clamp(64, TILE).min(halves.end - start);
        let last = start + len - 1;
        small.fill(cells[start..=last].iter().rev().map(|&cell| cell.into()));
        large.fill(cells[least - last..=most - start].iter().map(|&cell| cell.into()));

        hits.fill(0);
        for (survey, missing) in surveys.iter().zip(&mut missing).filter(|(_, m)| **m != [0; 16]) {
            let [low, high] = bytemuck::cast::<_, [__m512i; 2]>(*missing);
            let ([x_bytes, x_bits], [y_bytes, y_bits]) =
                (small.vectors(0, len), large.vectors(survey.total - least, len));
            let cut = |vector: usize| {
                let byte = _mm512_xor_si512(load(&x_bytes[vector]), load(&y_bytes[vector]));
                let bit = _mm512_xor_si512(load(&x_bits[vector]), load(&y_bits[vector]));
                (byte, _mm512_permutexvar_epi8(bit, bit_in_page))
            };
            for (vector, hits) in hits[..len / 64].iter_mut().enumerate() {
                let (byte, bit) = cut(vector);
                *hits = _mm512_test_epi8_mask(_mm512_permutex2var_epi8(low, byte, high), bit);
            }
            let mut vectors = hits.as_chunks::<8>().0.iter().rfold(0, |vectors, &eight| {
                let eight = bytemuck::cast(eight);
                vectors << 8 | u64::from(_mm512_test_epi64_mask(eight, eight))
            });
            let mut found = 0;
            while vectors != 0 {
                let vector = vectors.trailing_zeros() as usize;
                let (byte, bit) = cut(vector);
                for (list, cuts) in [(&mut found_bytes, byte), (&mut found_bits, bit)] {
                    let cuts = _mm512_maskz_compress_epi8(hits[vector], cuts);
                    list[found..found + 64].copy_from_slice(bytemuck::bytes_of(&cuts));
                }
                found += hits[vector].count_ones() as usize;
                vectors &= vectors - 1;
            }
            let missing: &mut [u8; 128] = bytemuck::cast_mut(missing);
            for (&byte, &bit) in found_bytes[..found].iter().zip(&found_bits) {
                missing[usize::from(byte & 127)] &= !bit;
            }
        }
        start += len;
    }
    for (survey, missing) in surveys.iter_mut().zip(missing) {
        (0..16).for_each(|word| survey.seen.insert_word(16 * page + word, !missing[word]));
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: the reference covers the 64 bytes, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}
