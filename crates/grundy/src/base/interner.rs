//! Numbers lists of numbers, keeping them end to end with no allocation for each.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::budget::Budget;
use super::error::{Error, ErrorKind, Result};

/// Gives each distinct list an index, from 0 up.
pub(crate) struct Interner<T> {
    items: Vec<T>,
    /// Where each list ends in `items`.
    ends: Vec<usize>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            ends: Vec::new(),
            table: HashTable::new(),
            hasher: Default::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.ends[..]) + self.table.allocation_size()
    }

    pub fn table_bytes(&self) -> usize {
        self.table.allocation_size()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[T] {
        list(&self.items, &self.ends, index)
    }

    #[inline]
    pub fn find(&self, list: &[T]) -> Option<usize> {
        // A call to compare memory pays for bytes, but not for a few words.
        let is_it = |&index: &u32| match size_of::<T>() {
            1 => self.get(index as usize) == list,
            _ => self.get(index as usize).iter().eq(list),
        };
        self.table.find(self.hasher.hash_one(list), is_it).map(|&index| index as usize)
    }

    /// The index of `list`, which is added if it is new. `held` bytes are in use besides.
    pub fn intern(&mut self, new: &[T], held: usize, budget: &Budget) -> Result<usize> {
        if let Some(index) = self.find(new) {
            return Ok(index);
        }
        let index = self.len();
        // While the table grows, the old one and the new one, twice its size, are both alive.
        let growth =
            if index == self.table.capacity() { 2 * self.table.allocation_size() } else { 0 };
        budget.hold((held + self.bytes() + growth) as u64, || say!(for_more_positions, index))?;
        self.push(new)
    }

    /// As [`intern`](Self::intern), for a caller that keeps the budget itself.
    pub fn add(&mut self, new: &[T]) -> Result<usize> {
        self.find(new).map_or_else(|| self.push(new), Ok)
    }

    fn push(&mut self, new: &[T]) -> Result<usize> {
        let index = self.len();
        let Self { items, ends, table, hasher } = self;
        let rehash = |items: &[T], ends: &[usize], index: u32| {
            hasher.hash_one(list(items, ends, index as usize))
        };
        let has_room = index < u32::MAX as usize - 8
            && table.try_reserve(1, |&index| rehash(items, ends, index)).is_ok()
            && items.try_reserve(new.len()).is_ok()
            && ends.try_reserve(1).is_ok();
        if !has_room {
            return Err(Error::new(ErrorKind::Memory, say!(out_of_memory_after, index)));
        }
        items.extend(new);
        ends.push(items.len());
        table
            .insert_unique(hasher.hash_one(new), index as u32, |&index| rehash(items, ends, index));
        Ok(index)
    }
}

#[inline]
fn list<'a, T>(items: &'a [T], ends: &[usize], index: usize) -> &'a [T] {
    &items[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]]
}
