//! Seeded random numbers that are the same on every machine.

use std::ops::{Deref, DerefMut, RangeBounds};

/// fastrand draws a `usize` in another way where that has 32 bits. These methods stand in for those
/// that draw one, and give what a 64-bit machine does.
#[derive(Clone, Debug)]
pub(crate) struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let ends = [range.start_bound(), range.end_bound()];
        let [start, end] = ends.map(|end| end.map(|&end| end as u64));
        self.0.u64((start, end)) as usize
    }

    pub fn choice<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
    ) -> Option<I::Item> {
        let mut items = Some(items.into_iter()).filter(|items| items.len() > 0)?;
        items.nth(self.usize(..items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.usize(..=at)));
    }
}

impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn it_draws_what_fastrand_does() {
    let (mut own, mut plain) = (Rng::with_seed(1), fastrand::Rng::with_seed(1));
    let [mut first, mut second] = [Vec::from_iter(0..50), Vec::from_iter(0..50)];
    own.shuffle(&mut first);
    plain.shuffle(&mut second);
    assert_eq!(first, second);
    assert_eq!(own.usize(3..=900), plain.usize(3..=900));
    assert_eq!(own.choice(&first), plain.choice(&second));
    assert_eq!(own.choice([0; 0]), None);
}
