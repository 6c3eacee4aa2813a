//! The backstop of `--memory` and `--time-limit`. The library keeps to its budget by counting, and
//! stops with what it knows. Where it counts too little, or one step is long, this ends the process.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use grundy::{Error, ErrorKind, say};

use crate::console;

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// Work may go past its limit by an eighth and by this much, to sum up. The manual states the margin.
const SPARE_BYTES: u64 = 16 << 20;
const SPARE_TIME: Duration = Duration::from_millis(200);

/// The time limit, and when its margin is over too.
static CLOCK: Mutex<Option<(Duration, Instant)>> = Mutex::new(None);

fn clock() -> MutexGuard<'static, Option<(Duration, Instant)>> {
    CLOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// Watches until it is dropped.
pub struct Watch {
    _alive: Sender<()>,
}

impl Watch {
    /// Watches the clock, and that the process grows by no more than `memory`.
    pub fn start(memory: Option<u64>) -> Self {
        let most =
            memory.map(|bytes| bytes.saturating_add(bytes / 8 + SPARE_BYTES + resident_bytes()));
        let (alive, dropped) = mpsc::channel();
        // Without a thread, the library's own counting still holds.
        let _ = thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let overdue = clock().filter(|(_, end)| Instant::now() > *end);
                let error = match overdue {
                    Some((limit, _)) => Error::new(
                        ErrorKind::Time,
                        say!(time_ran_out, limit = format!("{limit:?}")),
                    ),
                    None if most.is_some_and(|most| resident_bytes() > most) => {
                        Error::new(ErrorKind::Memory, say!(memory_passed))
                    }
                    None => continue,
                };
                process::exit(console::report(error).into());
            }
        });
        Self { _alive: alive }
    }
}

pub fn start_clock(limit: Duration) {
    let allowed = limit.saturating_add(limit / 8).saturating_add(SPARE_TIME);
    *clock() = Instant::now().checked_add(allowed).map(|end| (limit, end));
}

/// An answer that is found gets printed, however long that takes.
pub fn stop_clock() {
    *clock() = None;
}

/// Does `work` with the clock stopped, as a slow reader of the output is no fault of the work's.
pub fn pause<T>(work: impl FnOnce() -> T) -> T {
    let (running, began) = (clock().take(), Instant::now());
    let result = work();
    *clock() = running.and_then(|(limit, end)| Some((limit, end.checked_add(began.elapsed())?)));
    result
}
