//! Marking with WebAssembly's vectors. They have no variable shift, but a block is one vector of
//! bytes, in which a look-up marks eight values at once.

use std::arch::wasm32::*;

use super::{BLOCK, Tap, entries, words_of};
use crate::math::Cell;

/// [`super::mark`]
#[inline(always)]
pub(super) fn mark<T: Cell, const WORDS: usize>(
    source: &[T],
    taps: &[Tap],
    first_word: usize,
) -> [[u32; BLOCK]; WORDS] {
    // An index past the table gives 0.
    let bits = u64x2(0x8040_2010_0804_0201, 0);
    let (first, past) = (u32x4_splat(32 * first_word as u32), u32x4_splat(255));
    let mut marks = [[u8x16_splat(0); 4]; WORDS];
    for tap in taps {
        let [a, b, c, d]: [v128; 4] = bytemuck::cast(entries(source, tap));
        let value =
            |entries| u32x4_min(u32x4_sub(v128_xor(entries, u32x4_splat(tap.xor)), first), past);
        let mut values = u8x16_narrow_i16x8(
            u16x8_narrow_i32x4(value(a), value(b)),
            u16x8_narrow_i32x4(value(c), value(d)),
        );
        for mark in marks.as_flattened_mut() {
            *mark = v128_or(*mark, u8x16_swizzle(bits, values));
            values = u8x16_sub(values, u8x16_splat(8));
        }
    }
    marks.map(|word| words_of(bytemuck::cast(word)))
}
