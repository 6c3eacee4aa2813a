//! The union of many stretches of bits: the inner loop of both steps.

/// As many words as stay in vector registers beside what is read.
pub(super) type Stretch = [u64; 32];

/// Adds to `bits` those that start at each of `places` in `bytes`.
#[inline(always)]
pub(super) fn join(mut bits: Stretch, bytes: &[u8], places: &[u32]) -> Stretch {
    for &place in places {
        let (words, _) = bytes[place as usize..][..size_of::<Stretch>()].as_chunks();
        for at in 0..bits.len() {
            bits[at] |= u64::from_le_bytes(words[at]);
        }
    }
    bits
}
