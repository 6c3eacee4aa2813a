//! The tokenizer for any processor: eight digits at a time, inside one machine word.

use super::BLOCK;

/// The bytes that a number which starts in a block may read past its start.
const REACH: usize = 24;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Among digits and blanks, only the digits have this bit.
const DIGIT_BITS: u64 = 0x10 * EACH_BYTE;
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

/// A bit for each digit of `block`, or `None` if it has anything but digits and blanks.
#[inline(always)]
fn digit_mask(block: &[u8; BLOCK]) -> Option<u64> {
    let is_clean =
        |b: u8| b.is_ascii_digit() | (b == b' ') | (b == b'\n') | (b == b'\r') | (b == b'\t');
    let gather = |bytes: &[u8; 8]| {
        (u64::from_le_bytes(*bytes) >> 4 & EACH_BYTE).wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let clean = block.iter().fold(true, |clean, &byte| clean & is_clean(byte));
    clean.then(|| block.as_chunks().0.iter().rev().fold(0, |mask, bytes| mask << 8 | gather(bytes)))
}

/// Returns how many blocks were clean, and how many numbers end in them.
pub(super) fn scan(text: &[u8], words: &mut [u64]) -> (usize, usize) {
    let (mut blocks, mut count, mut open) = (0, 0, 0);
    'blocks: while let Some(window) = text[blocks * BLOCK..].first_chunk::<{ BLOCK + REACH }>()
        && let Some(digits) = window.first_chunk().and_then(digit_mask)
        && let Some(slots) = words[count..].first_chunk_mut::<BLOCK>()
    {
        let (mut starts, mut found) = (digits & !(digits << 1 | open), 0);
        while starts != 0 {
            let start = starts.trailing_zeros() as usize % BLOCK;
            let Some(number) = window[start..].first_chunk().and_then(parse) else { break 'blocks };
            slots[found % BLOCK] = number;
            found += 1;
            starts &= starts - 1;
        }
        (blocks, count, open) = (blocks + 1, count + found, digits >> 63);
    }
    (blocks, count - open as usize)
}

/// The number at the start of `text`, unless it has more than 19 digits. If a stray byte ends it,
/// the result is garbage, which `scan` drops.
#[inline(always)]
fn parse(text: &[u8; REACH]) -> Option<u64> {
    let mut number = 0u64;
    for (index, bytes) in text.as_chunks().0.iter().enumerate() {
        let word = u64::from_le_bytes(*bytes);
        let blanks = !word & DIGIT_BITS;
        if blanks != 0 {
            let length = blanks.trailing_zeros() as usize / 8;
            let last = eight_digits(word << 8 << (56 - 8 * length));
            let number = number.wrapping_mul(POWERS_OF_TEN[length]).wrapping_add(last);
            return (8 * index + length < 20).then_some(number);
        }
        number = number.wrapping_mul(100_000_000).wrapping_add(eight_digits(word));
    }
    None
}

/// Joins neighbouring digits, then pairs, then fours. The first digit is in the lowest byte.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word & (0x0f * EACH_BYTE)).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
}
