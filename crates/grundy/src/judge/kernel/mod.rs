//! Turns clean text (ASCII digits and blanks) into machine words, 64 bytes at a time.
#![allow(unsafe_code)]

mod swar;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::Kernel;
#[cfg(target_arch = "x86_64")]
use crate::kernel::Level;

const BLOCK: usize = 64;

/// How many words [`scan`] may write for a text of `bytes`, scratch included.
pub(super) const fn room_for(bytes: usize) -> usize {
    bytes / 2 + BLOCK
}

/// Reads numbers from the start of `text` into `words`, and returns the bytes and the count read.
///
/// It stops between two numbers, somewhere before the first stray byte, the first number of 20
/// digits, and the end. `text` must not start inside a number.
pub(super) fn scan(kernel: Kernel, text: &[u8], words: &mut [u64]) -> (usize, usize) {
    let (blocks, count) = match kernel.level() {
        // SAFETY: the processor supports the kernel's level.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { x86::scan_avx512(text, words) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::scan_avx2(text, words) },
        _ => swar::scan(text, words, swar::digit_mask),
    };
    // The kernels count the numbers that end inside their blocks.
    let clean = &text[..blocks * BLOCK];
    (clean.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |blank| blank + 1), count)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]

        #[test]
        fn every_kernel_reads_a_prefix_as_the_standard_parser_does(
            clean in "([0-9]{1,3}[ \n]|[0-9]{1,19}[ \t\r\n]{1,3}){0,120}",
            rest in "([0-9]{1,24}[ x/:\u{0}\u{b}\u{80}\u{3000}]){0,20}",
        ) {
            let text = format!("{clean}{rest}").into_bytes();
            for kernel in Kernel::available() {
                let mut words = vec![0; room_for(text.len())];
                let (length, count) = scan(kernel, &text, &mut words);
                let read = str::from_utf8(&text[..length]).unwrap();
                let expected: Vec<u64> =
                    read.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect();
                prop_assert_eq!(&words[..count], expected);
                prop_assert!(length == 0 || text[length - 1].is_ascii_whitespace());
                prop_assert!(length + 2 * BLOCK >= clean.len(), "{} stopped early", kernel);
            }
        }
    }
}
