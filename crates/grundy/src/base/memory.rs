//! Hints for tables that are far larger than the caches. They change no result.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// Starts to bring `word` into the cache.
#[inline(always)]
pub(crate) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, which reads nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch(word.as_ptr().cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(word.load(std::sync::atomic::Ordering::Relaxed));
}

/// Zeros, in huge pages where those must be asked for.
pub(crate) fn zeroed_words(len: usize) -> Vec<AtomicU64> {
    let mut words: Vec<AtomicU64> = Vec::with_capacity(len);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = words.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(bytes) = (8 * len).checked_sub(skipped) {
            let (start, bytes) = (start.wrapping_add(skipped), bytes / HUGE_PAGE * HUGE_PAGE);
            // SAFETY: the pages belong to the vector, and this advice leaves them as they are.
            unsafe { libc::madvise(start.cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    words.resize_with(len, AtomicU64::default);
    words
}
