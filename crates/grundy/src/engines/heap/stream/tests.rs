//! A stream against the sequence that holds every value. With very few early values, witnesses go missing.

use super::*;
use crate::base::Kernel;
use crate::engines::heap::{HeapGame, Sequence, Watch};

/// How often each way of a stream was taken.
#[derive(Debug, Default)]
struct Seen {
    streams: usize,
    missed_witnesses: usize,
    new_rare_heaps: usize,
    periods: usize,
}

/// Follows the game from `from` values to `to`, with as few early ones as there can be.
fn follow(code: &str, (from, to): (usize, usize), budget: &Budget, seen: &mut Seen) {
    let (name, code) = (code, code.parse::<Code>().unwrap());
    let mut whole = Sequence::new(&HeapGame::Code(code.clone()), Watch::Never, budget).unwrap();
    whole.reach(from, None, budget).unwrap();
    let Some(space) = whole.sparse_space(from) else { return };
    let early = History::order_of(&code, &space);
    if 3 * early > from {
        return;
    }
    let mut stream = Stream::new(code, space.clone(), whole.values().clone(), early);
    whole.reach(to, None, budget).unwrap();
    seen.streams += 1;
    while stream.len() < to && seen.missed_witnesses < 300 * seen.streams {
        if !stream.advance(to, budget).unwrap() {
            assert!(space.is_rare(whole.values().get(stream.len()), stream.len()), "{name}");
            assert_eq!(stream.period(true, budget).unwrap(), None, "{name}");
            seen.new_rare_heaps += 1;
            break;
        }
        seen.missed_witnesses += usize::from(stream.sparse.is_none());
    }
    let all = stream.read(0..stream.len(), budget).unwrap();
    assert!(stream.history.values.len() < 5 * early, "{name}");
    assert_eq!((0..all.len()).find(|&heap| all[heap] != whole.values().get(heap)), None, "{name}");
    if let Some(period) = stream.period(true, budget).unwrap() {
        let mut closely =
            Sequence::new(&HeapGame::Code(stream.history.code), Watch::Closely, budget).unwrap();
        closely.reach(4 * to, None, budget).unwrap();
        assert_eq!(Some(period), closely.proved().map(|(period, _)| period), "{name}");
        seen.periods += 1;
    }
}

#[test]
fn a_stream_has_the_values_and_the_period_of_the_whole_sequence() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(24), Seen::default());
    let budgets: Vec<_> = Kernel::available()
        .flat_map(|kernel| [1, 3].map(|n| Budget::new().kernel(kernel).threads(n)))
        .collect();
    let drawn: Vec<_> =
        (0..60).map(|_| format!("{}.{:03o}", 4 * random.u8(..2), random.u32(1..512))).collect();
    let known = ["0.356", "0.644", "0.156", "0.165", "0.77", "0.054", "0.104", "0.454", "0.106"];
    for code in drawn.iter().map(String::as_str).chain(known) {
        for from in [1024, 4096] {
            follow(code, (from, 20_000), random.choice(&budgets).unwrap(), &mut seen);
        }
    }
    follow("0.56", (8192, 30_000), &budgets[0], &mut seen);
    follow("0.16", (1 << 16, 520_000), &budgets[1], &mut seen);
    assert!(seen.missed_witnesses > 0 && seen.new_rare_heaps > 0 && seen.periods > 10, "{seen:?}");
}
