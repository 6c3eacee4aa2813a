//! The only starter of threads. One that has done its job waits here for the next.
#![allow(unsafe_code)]

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::{process, thread};

/// How often a thread looks for a message before it sleeps. Waking costs more than a short round.
const LOOKS: usize = 1000;

type Job<'a> = &'a (dyn Fn() + Sync);

static IDLE: Mutex<Vec<Helper>> = Mutex::new(Vec::new());

struct Helper {
    stack: usize,
    /// A forked process has its parent's list, and none of its threads.
    process: u32,
    jobs: Sender<Job<'static>>,
    ends: Receiver<thread::Result<()>>,
}

impl Helper {
    fn hire(stack: usize) -> Option<Self> {
        // The lock may have been held at a fork, so nobody waits for it.
        let idle = IDLE.try_lock().ok().and_then(|mut idle| {
            let suits = |helper: &Self| helper.stack == stack && helper.process == process::id();
            idle.iter().rposition(suits).map(|at| idle.remove(at))
        });
        idle.or_else(|| Self::start(stack))
    }

    fn start(stack: usize) -> Option<Self> {
        let ((jobs, inbox), (outbox, ends)) = (channel::<Job>(), channel());
        let serve = move || {
            while let Some(end) =
                receive(&inbox).map(|job| panic::catch_unwind(AssertUnwindSafe(job)))
            {
                let _ = outbox.send(end);
            }
        };
        thread::Builder::new().stack_size(stack).spawn(serve).ok()?;
        Some(Self { stack, process: process::id(), jobs, ends })
    }

    /// Waits for the end of its job.
    fn dismiss(self) -> thread::Result<()> {
        let end = receive(&self.ends).unwrap_or(Ok(()));
        if let Ok(mut idle) = IDLE.try_lock() {
            idle.push(self);
        }
        end
    }
}

fn receive<T>(messages: &Receiver<T>) -> Option<T> {
    for _ in 0..LOOKS {
        match messages.try_recv() {
            Err(TryRecvError::Empty) => thread::yield_now(),
            message => return message.ok(),
        }
    }
    messages.recv().ok()
}

/// Gives each of `jobs` a thread of its own with `stack` bytes, while any can be had. Meanwhile the
/// caller does `own`, which is told how many of the jobs got one.
pub(super) fn beside<R>(
    jobs: &[impl Fn() + Sync],
    stack: usize,
    own: impl FnOnce(usize) -> R,
) -> R {
    let helpers: Vec<_> = jobs.iter().map_while(|_| Helper::hire(stack)).collect();
    let own = panic::catch_unwind(AssertUnwindSafe(|| {
        for (helper, job) in helpers.iter().zip(jobs) {
            // SAFETY: even after a panic, each helper ends its job before this function returns.
            let _ = helper.jobs.send(unsafe { std::mem::transmute::<Job, Job<'static>>(job) });
        }
        own(helpers.len())
    }));
    let ends: Vec<_> = helpers.into_iter().map(Helper::dismiss).collect();
    let ended: thread::Result<()> = ends.into_iter().collect();
    ended.and(own).unwrap_or_else(|panic| panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn threads_serve_again_even_after_a_panic() {
        let (stack, seen) = (3 << 16, Mutex::new(HashSet::new()));
        let fail = || {
            seen.lock().unwrap().insert(thread::current().id());
            panic::resume_unwind(Box::new(7))
        };
        for _ in 0..100 {
            let panic = panic::catch_unwind(|| beside(&[fail], stack, drop)).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&7));
        }
        // Other tests may hold the list now and then.
        assert!(seen.into_inner().unwrap().len() < 50);
    }
}
