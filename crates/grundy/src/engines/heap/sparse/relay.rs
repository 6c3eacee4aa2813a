//! Lets other threads mark the farthest taps, a few stretches ahead of the one that finds the
//! candidates. That one never waits: it does itself what is not ready.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::strips::{LEAD, Stretch, Strips};

pub(super) struct Relay {
    /// Strips with no entries yet, and the entries before the round.
    strips: Strips,
    window: Vec<u32>,
    /// For each stretch of the round.
    entries: Vec<OnceLock<Vec<u32>>>,
    marks: Vec<Mutex<Vec<Stretch>>>,
    /// The stretches before this one have been taken by a helper, or passed over.
    taken: AtomicUsize,
}

impl Relay {
    pub fn new(strips: Strips, window: &[u32], stretches: usize) -> Self {
        let entries = (0..stretches).map(|_| OnceLock::new()).collect();
        let marks = (0..stretches).map(|_| Mutex::default()).collect();
        Self { strips, window: window.into(), entries, marks, taken: AtomicUsize::new(0) }
    }

    /// Hands over the entries of the stretch before `stretch`, and takes any marks that are ready for that.
    pub fn exchange(&self, stretch: usize, entries: &[u32]) -> Vec<Stretch> {
        if let Some(before) = stretch.checked_sub(1) {
            let _ = self.entries[before].set(entries.into());
        }
        self.marks[stretch]
            .try_lock()
            .map(|mut marks| std::mem::take(&mut *marks))
            .unwrap_or_default()
    }

    /// Marks stretches until none is left that it could be in time for, or `is_over` says so.
    pub fn help(&self, is_over: impl Fn() -> bool) {
        let (mut strips, mut window) = (self.strips.clone(), self.window.clone());
        let (mut known, mut seen) = (0, window.len());
        while !is_over() {
            while let Some(entries) = self.entries.get(known).and_then(OnceLock::get) {
                window.extend(entries);
                known += 1;
            }
            let Some(slot) = self.marks.get(known + LEAD) else { return };
            if self.taken.fetch_max(known + LEAD + 1, Relaxed) > known + LEAD {
                std::thread::yield_now();
                continue;
            }
            strips.advance(&window, window.len() - seen, Vec::new());
            seen = window.len();
            let marks = strips.usual_marks();
            if let Ok(mut slot) = slot.lock() {
                *slot = marks;
            }
        }
    }
}
