//! Counts work, so that one method gives way to another at the same point on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Work is counted in steps that take about a nanosecond, so this many take about a millisecond.
pub(crate) const MILLION: u64 = 1_000_000;

/// The work done under one allowance, which also counts against those around it.
pub(super) struct Meter {
    outer: Option<Arc<Meter>>,
    spent: AtomicU64,
    most: AtomicU64,
}

impl Meter {
    pub fn new(most: u64, outer: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { outer, spent: 0.into(), most: most.into() })
    }

    /// This meter and those around it.
    pub fn outward(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |meter| meter.outer.as_deref())
    }

    pub fn add(&self, work: u64) {
        self.spent.fetch_add(work, Relaxed);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn is_over(&self) -> bool {
        self.spent() > self.most.load(Relaxed)
    }

    pub fn lift(&self) {
        self.most.store(u64::MAX, Relaxed);
    }
}
