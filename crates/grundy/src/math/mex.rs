//! Sets of values whose mex is quick to find.

/// Values that come and go: their counts, under a tree of bits that marks where a value is absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Multiset {
    counts: Vec<u32>,
    /// Level 0 has a bit for each value that is present; each further level has a bit for each
    /// full word of the one below.
    levels: [Vec<u64>; 3],
}

impl Multiset {
    #[inline]
    pub fn add(&mut self, value: u32) {
        let mut index = value as usize;
        if index >= self.counts.len() {
            self.grow(index + 1);
        }
        self.counts[index] += 1;
        for level in &mut self.levels {
            level[index / 64] |= 1 << (index % 64);
            index /= 64;
            if level[index] != u64::MAX {
                break;
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, value: u32) {
        let mut index = value as usize;
        self.counts[index] -= 1;
        if self.counts[index] == 0 {
            for level in &mut self.levels {
                level[index / 64] &= !(1 << (index % 64));
                index /= 64;
            }
        }
    }

    /// The least value from `least` up that is not a member.
    #[inline]
    pub fn next_absent(&self, least: u32) -> u32 {
        self.next_clear(0, least as usize) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.levels[0].iter().all(|&word| word == 0)
    }

    pub fn bytes(&self) -> usize {
        5 * self.counts.len()
    }

    fn next_clear(&self, level: usize, mut index: usize) -> usize {
        loop {
            let word = self.levels[level].get(index / 64).copied().unwrap_or(0);
            let clear = !word >> (index % 64);
            if clear != 0 {
                return index + clear.trailing_zeros() as usize;
            }
            let next = index / 64 + 1;
            index = 64 * if level < 2 { self.next_clear(level + 1, next) } else { next };
        }
    }

    #[cold]
    fn grow(&mut self, mut len: usize) {
        self.counts.resize(len, 0);
        for level in &mut self.levels {
            len = len.div_ceil(64);
            level.resize(len, 0);
        }
    }
}

/// A set of small values, one bit each, for taking their mex.
#[derive(Clone, Debug, Default)]
pub(crate) struct ValueSet(Vec<u64>);

impl ValueSet {
    #[inline]
    pub fn insert(&mut self, value: u64) {
        self.insert_word((value / 64) as usize, 1 << (value % 64));
    }

    /// The set of the indices whose flag is 1, among flags that are 0 or 1 and come in 64s.
    pub fn from_flags(flags: &[u8]) -> Self {
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let word = |flags: &[u8]| {
            flags.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | gather(eight))
        };
        Self(flags.chunks(64).map(word).collect())
    }

    #[inline]
    pub fn insert_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    /// Inserts the members of [word](Self::word) `index`.
    #[inline]
    pub fn insert_word(&mut self, index: usize, members: u64) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] |= members;
    }

    #[inline]
    pub fn contains(&self, value: u64) -> bool {
        self.word((value / 64) as usize) >> (value % 64) & 1 == 1
    }

    pub fn bytes(&self) -> usize {
        8 * self.0.capacity()
    }

    /// The members from `64 * index` to `64 * index + 63`, as bits.
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub fn mex(&self) -> u64 {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        64 * full as u64 + u64::from(self.word(full).trailing_ones())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// A set that is emptied in one step.
#[derive(Default)]
pub(crate) struct Seen {
    /// A value is present if its stamp is the current one.
    pub stamps: Vec<u32>,
    pub current: u32,
}

impl Seen {
    pub fn clear(&mut self) {
        if self.current == u32::MAX {
            *self = Self::default();
        }
        self.current += 1;
    }

    #[inline]
    pub fn insert(&mut self, value: u32) {
        if value as usize >= self.stamps.len() {
            self.stamps.resize((value as usize + 1).next_power_of_two(), 0);
        }
        self.stamps[value as usize] = self.current;
    }

    pub fn is_empty(&self) -> bool {
        !self.stamps.contains(&self.current)
    }

    #[inline]
    pub fn has(&self, value: u32) -> bool {
        self.stamps.get(value as usize) == Some(&self.current)
    }

    /// The least value from `least` up that is absent.
    #[inline]
    pub fn next_absent(&self, least: u32) -> u32 {
        let rest = self.stamps.get(least as usize..).unwrap_or_default();
        least + rest.iter().take_while(|&&stamp| stamp == self.current).count() as u32
    }
}
