//! Shares work among the [pool](super::pool)'s threads. Where none can start, the caller does it.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex};
use std::thread;

use super::pool;

/// A stack that holds any walk of a rule's tree.
pub(crate) const ORDINARY_STACK: usize = 8 << 20;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// Where a share of the work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// On a thread with the stack that was asked for.
    Thread,
    Caller,
}

/// Does each of `shares` on a thread with `stack` bytes, while the caller does `meanwhile`, which is
/// told how many started. The caller then does the shares that got no thread.
pub(crate) fn share_out<S: Send, T: Send, R>(
    shares: impl IntoIterator<Item = S>,
    stack: usize,
    work: impl Fn(S, Seat) -> T + Sync,
    meanwhile: impl FnOnce(usize) -> R,
) -> (R, Vec<T>) {
    let slots = shares.into_iter().map(|share| Mutex::new((Some(share), None)));
    let slots: Vec<_> = slots.collect();
    let run = |slot: &Mutex<(Option<S>, Option<T>)>, seat| {
        if let Ok(mut slot) = slot.lock() {
            slot.1 = slot.0.take().map(|share| work(share, seat));
        }
    };
    let jobs: Vec<_> = slots.iter().map(|slot| || run(slot, Seat::Thread)).collect();
    let own = pool::beside(&jobs, stack, |started| {
        let own = meanwhile(started);
        slots[started..].iter().for_each(|slot| run(slot, Seat::Caller));
        own
    });
    (own, slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect())
}

/// The results of `shares` of some flat work, in order. The caller does the first.
pub(crate) fn side_by_side<S: Send, T: Send>(
    shares: impl IntoIterator<Item = S>,
    work: impl Fn(S) -> T + Sync,
) -> Vec<T> {
    let mut shares = shares.into_iter();
    let first = shares.next();
    let (first, others) = share_out(shares, 1 << 18, |share, _| work(share), |_| first.map(&work));
    first.into_iter().chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caller_does_the_shares_that_get_no_thread() {
        let run = |stack| share_out(1..=3, stack, |share, seat| (10 * share, seat), |count| count);
        let done = |seat| vec![(10, seat), (20, seat), (30, seat)];
        assert_eq!(run(ORDINARY_STACK), (3, done(Seat::Thread)));
        assert_eq!(run(usize::MAX / 2), (0, done(Seat::Caller)));
    }
}
