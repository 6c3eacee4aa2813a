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
    bytes: Vec<u8>,
    pages_and_bits: Vec<u8>,
}

impl Cut {
    #[inline(always)]
    fn fill(&mut self, values: impl Iterator<Item = u32> + Clone) {
        self.bytes.clear();
        self.bytes.extend(values.clone().map(|value| (value >> 3) as u8 & 127));
        self.pages_and_bits.clear();
        self.pages_and_bits.extend(values.map(|value| (value >> 10 << 3 | value & 7) as u8));
    }

    #[inline(always)]
    fn vectors(&self, start: usize, len: usize) -> impl Iterator<Item = (&[u8; 64], &[u8; 64])> {
        let [bytes, bits] = [&self.bytes, &self.pages_and_bits].map(|v| &v[start..start + len]);
        bytes.as_chunks().0.iter().zip(bits.as_chunks().0)
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,bmi1,popcnt")]
fn search_page<T: Cell>(cells: &[T], surveys: &mut [&mut Survey], page: usize) {
    let (Some(first), Some(last)) = (surveys.first(), surveys.last()) else { return };
    let (least, most, halves) = (first.total, last.total, first.searched.clone());
    let bit_in_page = load(&array::from_fn(|i| u8::from(i >> 3 == page) << (i & 7)));
    let (mut small, mut large) = (Cut::default(), Cut::default());
    let mut start = halves.start;
    while start < halves.end {
        // The missing values are brought up to date after each tile, so the first tiles are short.
        let len = (start / 256 * 64).clamp(64, TILE).min(halves.end - start);
        let last = start + len - 1;
        small.fill(cells[start..=last].iter().rev().map(|&cell| cell.into()));
        large.fill(cells[least - last..=most - start].iter().map(|&cell| cell.into()));
        for survey in surveys.iter_mut() {
            let missing: [u64; 16] = array::from_fn(|word| !survey.seen.word(16 * page + word));
            if missing == [0; 16] {
                continue;
            }
            let [low, high] = bytemuck::cast::<_, [[u8; 64]; 2]>(missing).map(|half| load(&half));
            let mut hits = [0u64; TILE / 64];
            let splits = small.vectors(0, len).zip(large.vectors(survey.total - least, len));
            for (hits, ((x_byte, x_bit), (y_byte, y_bit))) in hits.iter_mut().zip(splits) {
                let byte = _mm512_xor_si512(load(x_byte), load(y_byte));
                let bit = _mm512_xor_si512(load(x_bit), load(y_bit));
                *hits = _mm512_test_epi8_mask(
                    _mm512_permutex2var_epi8(low, byte, high),
                    _mm512_permutexvar_epi8(bit, bit_in_page),
                );
            }
            let mut vectors = 0;
            for (index, eight) in bytemuck::cast_slice(&hits).iter().enumerate() {
                vectors |=
                    u64::from(_mm512_test_epi64_mask(load(eight), load(eight))) << (8 * index);
            }
            while vectors != 0 {
                let vector = vectors.trailing_zeros() as usize;
                let a = last - 64 * vector - hits[vector].trailing_zeros() as usize;
                survey.seen.insert((cells[a] ^ cells[survey.total - a]).index() as u64);
                hits[vector] &= hits[vector] - 1;
                vectors &= vectors - u64::from(hits[vector] == 0);
            }
        }
        start += len;
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: the reference covers the 64 bytes, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}
