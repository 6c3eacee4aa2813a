//! Limits on long work, with its progress and cancellation.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::checkpoint::{CheckpointStore, Keeper};
use super::clock::Stopwatch;
use super::error::{Error, ErrorKind, Result};
use super::kernel::Kernel;
use super::meter::Meter;
use super::threads::cores;
use crate::base::{Locale, Message};

/// The bytes of input that no limit counts.
const FREE_INPUT: usize = 1 << 20;
/// A need of more memory than this is not met by raising the limit.
const ANY_MACHINE: u64 = 1 << 42;

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a computation may spend. Clones share the deadline and the cancellation flag.
///
/// The default has no time limit, [`DEFAULT_MEMORY`](Self::DEFAULT_MEMORY), every core and the
/// best [`Kernel`].
#[derive(Clone)]
pub struct Budget {
    /// The start, the time allowed, and the limit that the user set.
    time: Option<(Stopwatch, Duration, Duration)>,
    meter: Option<Arc<Meter>>,
    memory: u64,
    /// The part of `memory` that the caller holds already.
    held: u64,
    threads: Option<NonZero<usize>>,
    kernel: Kernel,
    cancelled: Option<Arc<AtomicBool>>,
    listener: Option<Listener>,
    checkpoint: Option<(Arc<dyn CheckpointStore>, Duration)>,
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, in the plural: "positions", "values".
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
    label: &'static Message,
}

impl Progress {
    /// The unit in words for people.
    pub fn unit_in(&self, locale: Locale) -> &'static str {
        self.label.text(locale)
    }
}

impl Budget {
    /// The default limit on memory, in bytes: 4 GiB.
    pub const DEFAULT_MEMORY: u64 = 4 << 30;

    /// The default budget.
    pub fn new() -> Self {
        Self {
            time: None,
            meter: None,
            memory: Self::DEFAULT_MEMORY,
            held: 0,
            threads: None,
            kernel: Kernel::best(),
            cancelled: None,
            listener: None,
            checkpoint: None,
        }
    }

    /// Stops the work once `limit` has passed, counted from this call. `None` lifts the limit.
    #[must_use]
    pub fn time_limit(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.time = limit.into().map(|limit| (Stopwatch::start(), limit, limit));
        self
    }

    /// Keeps the input and the tables of one computation within `bytes`.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// Uses at most this many threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads);
        self
    }

    /// Uses this kernel in place of the best one. Results never depend on it.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Stops the work soon after `flag` is set, from any thread.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancelled = Some(flag);
        self
    }

    /// Tells `listener` how far the work has come, many times a second. It should return quickly.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Resumes a table or a law of a heap game from `store`, and saves there at about this
    /// `interval`, when the work stops and when it is done.
    #[must_use]
    pub fn checkpoint(mut self, store: impl CheckpointStore + 'static, interval: Duration) -> Self {
        self.checkpoint = Some((Arc::new(store), interval));
        self
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.time.is_some()
    }

    pub(crate) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    pub(crate) fn keeper(&self, game: String) -> Option<Keeper> {
        self.checkpoint.clone().map(|(store, interval)| Keeper::new(store, interval, game))
    }

    pub(crate) fn without_checkpoint(&self) -> Self {
        Self { checkpoint: None, ..self.clone() }
    }

    /// The budget for summing up after the time has run out.
    pub(crate) fn without_time_limit(&self) -> Self {
        Self { time: None, meter: None, ..self.clone() }
    }

    /// The budget that runs out a little before the user's limit, which leaves time to say what
    /// else might help.
    pub(crate) fn hurried(&self) -> Self {
        let early = |limit: Duration| limit - (limit / 4).min(Duration::from_secs(3));
        Self {
            time: self.time.map(|(start, _, limit)| (start, early(limit), limit)),
            ..self.clone()
        }
    }

    /// What `method` gives, with the work that it took. Past `most`, it stops as if the time had
    /// run out. A copy of its budget that outlives it has no such bound.
    pub(crate) fn metered<T>(&self, most: u64, method: impl FnOnce(&Self) -> T) -> (T, u64) {
        let meter = Meter::new(most, self.meter.clone());
        let result = method(&Self { meter: Some(meter.clone()), ..self.clone() });
        meter.lift();
        (result, meter.spent())
    }

    /// What `method` gives, unless that takes more than `most` work.
    pub(crate) fn within<T>(
        &self,
        most: u64,
        method: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.metered(most, method) {
            (Err(error), _) if error.kind() == ErrorKind::Cancelled => Err(error),
            // Even if it came to its end: with shorter steps it would have stopped before that.
            (_, spent) if spent > most => Ok(None),
            (result, _) => result.map(Some),
        }
    }

    /// Counts `work`, which must not depend on the machine. The next look at the budget acts on it.
    #[inline]
    pub(crate) fn spend(&self, work: usize) {
        self.meters().for_each(|meter| meter.add(work as u64));
    }

    fn meters(&self) -> impl Iterator<Item = &Meter> {
        self.meter.iter().flat_map(|meter| meter.outward())
    }

    /// The budget that is left while `bytes` are held.
    pub(crate) fn less(&self, bytes: usize) -> Self {
        Self { held: self.held.saturating_add(bytes as u64), ..self.clone() }
    }

    /// The bytes that may still be held.
    pub(crate) fn room(&self) -> u64 {
        self.memory.saturating_sub(self.held)
    }

    /// The budget of each of `count` pieces of work that hold their memory at once.
    pub(crate) fn shared_among(&self, count: usize) -> Self {
        let left = self.room();
        self.less((left - left / count as u64) as usize)
    }

    pub(crate) fn chosen_kernel(&self) -> Kernel {
        self.kernel
    }

    pub(crate) fn thread_count(&self) -> usize {
        /// More threads than this, and than the cores, only use up memory.
        const MOST_ASKED: usize = 256;
        self.threads.map_or_else(cores, |asked| asked.get().min(MOST_ASKED.max(cores())))
    }

    /// Reports progress, and fails if the work must stop.
    pub(crate) fn step(&self, unit: &'static Message, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(listener) = &self.listener {
            listener(&Progress { unit: unit.text(Locale::ENGLISH), done, total, label: unit });
        }
        self.check(unit, done)
    }

    /// Fails if the work must stop.
    pub(crate) fn check(&self, unit: &'static Message, done: u64) -> Result<()> {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            let message = say!(interrupted_after, done, unit);
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        match self.time {
            Some((start, allowed, limit)) if start.elapsed() >= allowed => {
                let message = say!(time_ran_out_after, limit = format!("{limit:?}"), done, unit);
                Err(Error::new(ErrorKind::Time, message))
            }
            _ if self.meters().any(Meter::is_over) => {
                Err(Error::new(ErrorKind::Time, say!(gave_up_after, done, unit)))
            }
            _ => Ok(()),
        }
    }

    /// Fails if the reading of input must stop, when it holds `bytes` and has come to `done` of
    /// `unit`. A short input is free, so that a small limit still lets a small question in.
    pub(crate) fn take_in(&self, bytes: usize, unit: &'static Message, done: usize) -> Result<()> {
        if bytes <= FREE_INPUT {
            return Ok(());
        }
        self.hold(bytes as u64, || say!(for_reading, done, unit))?;
        self.step(unit, done as u64, None)
    }

    /// The budget that is left while an input of `bytes` is held.
    pub(crate) fn after_input(&self, bytes: usize) -> Self {
        self.less(bytes.saturating_sub(FREE_INPUT))
    }

    /// Fails if `bytes` in all are more than the work may hold; `what` says what they are for.
    #[inline]
    pub(crate) fn hold(&self, bytes: u64, what: impl FnOnce() -> Message) -> Result<()> {
        let bytes = bytes.saturating_add(self.held);
        if bytes <= self.memory {
            return Ok(());
        }
        let (amount, limit) = (in_units(bytes), in_units(self.memory));
        let needed = if bytes == u64::MAX { say!(more_than, amount) } else { amount };
        let message = say!(over_memory_limit, what = what(), needed, limit);
        let error = Error::new(ErrorKind::Memory, message);
        Err(match bytes > ANY_MACHINE {
            true => error.with_hint(say!(no_machine_has)),
            false => error,
        })
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time.map(|(.., limit)| limit))
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}

fn in_units(bytes: u64) -> Message {
    let Some(power) = (bytes.max(1).ilog2() / 10).checked_sub(1) else {
        return say!(bytes, bytes);
    };
    let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
    match (u128::from(bytes) * 10).div_ceil(1024 << (10 * power)) {
        tenths if tenths % 10 == 0 => format!("{} {unit}", tenths / 10).into(),
        tenths => format!("{}.{} {unit}", tenths / 10, tenths % 10).into(),
    }
}
