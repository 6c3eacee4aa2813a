//! The pruning solver's table. Threads add to it at once with no lock; it is resized between runs.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::base::memory::{prefetch, zeroed_words};

/// What is known of a position's value. Two such facts combine by `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Facts(pub u64);

/// From the lowest bit: values that are ruled out, the value plus 1, and the work that it took.
const RULED_OUT_BITS: u32 = 28;
const VALUE_BITS: u32 = 14;
const WORK_SHIFT: u32 = RULED_OUT_BITS + VALUE_BITS;
const WORK_BITS: u32 = 20;
/// A slot is empty, then claimed while its key is written, and then ready.
const CLAIMED: u64 = 1 << 62;
const READY: u64 = 1 << 63;

pub(crate) const LARGEST_VALUE: u32 = (1 << VALUE_BITS) - 2;

impl Facts {
    pub fn exactly(value: u32) -> Self {
        Self(u64::from(value + 1) << RULED_OUT_BITS)
    }

    /// Only small values can be ruled out; for a large one this says nothing.
    pub fn not(value: u32) -> Self {
        Self(u64::from(value < RULED_OUT_BITS) << value.min(RULED_OUT_BITS))
    }

    pub fn took(nodes: u64) -> Self {
        Self(1 << (WORK_SHIFT + (nodes.max(1).ilog2() / 2).min(WORK_BITS - 1)))
    }

    pub fn value(self) -> Option<u32> {
        ((self.0 >> RULED_OUT_BITS) as u32 & ((1 << VALUE_BITS) - 1)).checked_sub(1)
    }

    /// Whether the value is `value`, if that is known.
    pub fn decide(self, value: u32) -> Option<bool> {
        self.value()
            .map(|known| known == value)
            .or((self.0 & Self::not(value).0 != 0).then_some(false))
    }

    /// How many values are ruled out.
    pub fn ruled_out(self) -> u32 {
        (self.0 & ((1 << RULED_OUT_BITS) - 1)).count_ones()
    }

    /// The work in nodes, as a power of 4.
    fn work(self) -> usize {
        (((self.0 >> WORK_SHIFT) & ((1 << WORK_BITS) - 1)) | 1).ilog2() as usize
    }
}

impl std::ops::BitOrAssign for Facts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Open addressing. A slot is its facts and then its whole key.
pub(crate) struct Table {
    words: Vec<AtomicU64>,
    stride: usize,
    slots: usize,
}

#[inline(always)]
pub(crate) fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

impl Table {
    pub fn new(key_words: usize, slots: usize) -> Self {
        let stride = key_words + 1;
        Self { words: zeroed_words(slots * stride), stride, slots }
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn slot_bytes(&self) -> usize {
        8 * self.stride
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots as u128) >> 64) as usize
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots { 0 } else { slot + 1 }
    }

    /// Starts to bring a key's slot into the cache.
    #[inline(always)]
    pub fn touch(&self, hash: u64) {
        let first = self.home(hash) * self.stride;
        // A search often goes on to the next slot.
        for word in [first, first + 2 * self.stride - 1] {
            self.words.get(word).inspect(|word| prefetch(word));
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64], hash: u64) -> Facts {
        let mut slot = self.home(hash);
        loop {
            let words = &self.words[slot * (key.len() + 1)..][..key.len() + 1];
            let head = words[0].load(Acquire);
            if head == 0 || (head >= READY && holds(words, key)) {
                return Facts(head);
            }
            slot = self.after(slot);
        }
    }

    /// Returns whether the key is new. The caller keeps some slots empty.
    #[inline]
    pub fn add(&self, key: &[u64], hash: u64, facts: Facts) -> bool {
        let mut slot = self.home(hash);
        loop {
            let words = &self.words[slot * (key.len() + 1)..][..key.len() + 1];
            match words[0].load(Acquire) {
                0 if words[0].compare_exchange(0, CLAIMED, Relaxed, Relaxed).is_ok() => {
                    words[1..].iter().zip(key).for_each(|(word, &part)| word.store(part, Relaxed));
                    words[0].store(READY | facts.0, Release);
                    return true;
                }
                0 | CLAIMED => std::thread::yield_now(),
                _ if holds(words, key) => {
                    words[0].fetch_or(facts.0, Release);
                    return false;
                }
                _ => slot = self.after(slot),
            }
        }
    }

    /// Hands `visit` each entry: its facts, and then its key.
    pub fn try_each<E>(&self, mut visit: impl FnMut(&[u64]) -> Result<(), E>) -> Result<(), E> {
        let mut entry = vec![0; self.stride];
        for words in self.words.chunks(self.stride).filter(|words| words[0].load(Relaxed) != 0) {
            entry.iter_mut().zip(words).for_each(|(part, word)| *part = word.load(Relaxed));
            visit(&entry)?;
        }
        Ok(())
    }

    pub fn restore(&self, entry: &[u64]) -> bool {
        self.add(&entry[1..], hash(&entry[1..]), Facts(entry[0]))
    }

    pub fn resized(&self, slots: usize) -> Self {
        let resized = Self::new(self.stride - 1, slots);
        let _ = self.try_each(|entry| {
            resized.restore(entry);
            Ok::<_, ()>(())
        });
        resized
    }

    /// Keeps at most `room` entries, those that took the most work. Returns how many, and about
    /// the most nodes that a forgotten one took.
    pub fn thin(&mut self, room: usize) -> (usize, u64) {
        let mut counts = [0; WORK_BITS as usize];
        let _ = self.try_each(|entry| {
            counts[Facts(entry[0]).work()] += 1;
            Ok::<_, ()>(())
        });
        let kept = |least: usize| counts[least..].iter().sum::<usize>();
        let least = (1..counts.len()).find(|&least| kept(least) <= room).unwrap_or(counts.len());
        // From an empty slot on, each entry can only move back toward its home.
        let mut slot = (0..self.slots)
            .find(|slot| self.words[slot * self.stride].load(Relaxed) == 0)
            .unwrap_or(0);
        let mut entry = vec![0; self.stride];
        for _ in 0..self.slots {
            slot = self.after(slot);
            let words = &mut self.words[slot * self.stride..][..self.stride];
            entry
                .iter_mut()
                .zip(words)
                .for_each(|(part, word)| *part = std::mem::take(word.get_mut()));
            if entry[0] != 0 && Facts(entry[0]).work() >= least {
                self.restore(&entry);
            }
        }
        (kept(least), 1 << (2 * least))
    }
}

#[inline(always)]
fn holds(slot: &[AtomicU64], key: &[u64]) -> bool {
    slot[1..].iter().zip(key).all(|(word, &part)| word.load(Relaxed) == part)
}
