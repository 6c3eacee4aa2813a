//! Heaps of consecutive sizes, too many to list. A part is the first size and the last, and its
//! value is the xor of two totals of the heaps below a size.

use std::sync::Arc;

use dashu_int::ops::{BitTest, DivRem};

use super::classic::bash::Bash;
use super::classic::game::ClassicEngine;
use super::classic::lasker::Lasker;
use super::classic::nim::Nim;
use super::heap_engine;
use crate::base::{Budget, Error, ErrorKind, Flow, Message, Result};
use crate::game::{Action, Engine, Layout, Mover, Moves, Need, Sink, Study};
use crate::math::{Brief, Natural, Nimber, Period, index};

/// The most heaps whose values are worked out one by one.
const MOST_TABLED: usize = 1 << 22;
/// How many heaps of one run are asked for their winning moves.
const MOST_ASKED: usize = 20;

#[derive(Debug)]
pub(crate) struct Runs {
    /// The game of one heap.
    pub heap: Arc<dyn Engine>,
}

impl Runs {
    /// A run as it is typed.
    pub fn word(run: &[Natural]) -> String {
        if run[0] == run[1] { run[0].to_string() } else { format!("{}..{}", run[0], run[1]) }
    }

    fn values(&self, [least, largest]: [&Natural; 2], budget: &Budget) -> Result<Values> {
        if let Some(bash) = self.heap.downcast::<Bash>() {
            return Ok(Values::Rests(&bash.most + 1u8));
        }
        let reach = index(largest);
        let heap = heap_engine(&*self.heap);
        let period = match self.heap.downcast::<Nim>() {
            Some(_) => Some(Period { start: 0, length: 1, saltus: 1 }),
            None if self.heap.downcast::<ClassicEngine<Lasker>>().is_some() => {
                Some(Period { start: 1, length: 4, saltus: 4 })
            }
            None => heap.map(|heap| heap.proved_period(reach / 16, budget)).transpose()?.flatten(),
        };
        let period = period.filter(|period| period.saltus == 0 || period.saltus.is_power_of_two());
        // A rule need not have the heaps below those that are asked about.
        let first = if period.is_some() { 0 } else { index(least) };
        let period = period.unwrap_or(Period { start: reach, length: 1, saltus: 0 });
        let beyond = || {
            Error::new(
                ErrorKind::OutOfReach,
                say!(run_needs_period, game = self.name(), most = MOST_TABLED),
            )
        };
        let len = period
            .start
            .checked_add(period.length)
            .filter(|&len| len <= MOST_TABLED)
            .ok_or_else(beyond)?;
        budget.hold(64 * len as u64, || say!(for_table_of_values, len))?;
        let sizes: Vec<Natural> = (first..len).map(Natural::from).collect();
        let study = self.heap.study(&sizes.chunks(1).collect::<Vec<_>>(), Need::Value, budget)?;
        let mut totals = vec![0; first + 1];
        for size in sizes.chunks(1) {
            let value = study.value(size).and_then(|value| value.to_u64()).ok_or_else(beyond)?;
            totals.push(totals[totals.len() - 1] ^ value);
        }
        Ok(Values::Tabled(period, totals))
    }
}

impl Engine for Runs {
    fn name(&self) -> String {
        self.heap.name()
    }

    fn identity(&self) -> String {
        format!("runs of {}", self.heap.identity())
    }

    fn layout(&self) -> Layout {
        Layout::Parts(2)
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        self.heap.check(numbers)
    }

    fn options(&self, _: &[Natural], _: &mut Moves) -> Result<bool> {
        Err(too_many_moves())
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(Unsearched)
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        _: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        let largest = parts.iter().map(|run| &run[1]).max().cloned().unwrap_or_default();
        let least = parts.iter().map(|run| &run[0]).min().unwrap_or(&largest);
        Ok(Box::new(Totalled { runs: self, values: self.values([least, &largest], budget)? }))
    }
}

/// No run is small enough for its moves to be listed.
struct Unsearched;

fn too_many_moves() -> Error {
    Error::new(ErrorKind::OutOfReach, say!(run_is_not_searched))
}

impl Mover for Unsearched {
    fn options(&self, _: &[u64], _: Sink) -> Flow {
        Err(too_many_moves().into())
    }

    fn pack(&self, _: &[Natural]) -> Option<Vec<u64>> {
        Some(vec![0])
    }

    fn admits(&self, _: &[u64]) -> Result<bool> {
        Err(too_many_moves())
    }
}

enum Values {
    /// A heap's value is its remainder by this.
    Rests(Natural),
    /// With the xor of the values below each heap, up to the end of the first turn.
    Tabled(Period, Vec<u64>),
}

/// 0 xor 1 xor ... xor (n - 1)
fn xor_below(n: &Natural) -> Natural {
    match n % 4u8 {
        0 => Natural::ZERO,
        1 => n - 1u8,
        2 => Natural::ONE,
        _ => n.clone(),
    }
}

impl Values {
    /// The xor of the values of the heaps below `end`.
    fn below(&self, end: &Natural) -> Natural {
        let (Period { start, length, saltus }, totals) = match self {
            Self::Rests(modulus) => {
                let (turns, rest) = end.div_rem(modulus);
                return xor_below(&rest)
                    ^ if turns.bit(0) { xor_below(modulus) } else { Natural::ZERO };
            }
            Self::Tabled(period, totals) => (*period, totals),
        };
        if let Some(&total) = usize::try_from(end).ok().and_then(|end| totals.get(end)) {
            return total.into();
        }
        let (turns, rest) = (end - start).div_rem(length);
        if saltus == 0 {
            let whole = if turns.bit(0) { totals[start + length] ^ totals[start] } else { 0 };
            return (totals[start + rest] ^ whole).into();
        }
        // In each place of the period, the bits below the saltus stay, and those above it count up.
        (0..length).fold(totals[start].into(), |total: Natural, place| {
            let value = totals[start + place] ^ totals[start + place + 1];
            let count = &turns + u8::from(place < rest);
            let (first, low) =
                (Natural::from(value / u64::from(saltus)), value % u64::from(saltus));
            total
                ^ Natural::from(low * u64::from(count.bit(0)))
                ^ ((xor_below(&(&first + count)) ^ xor_below(&first)) * saltus)
        })
    }

    fn of_run(&self, first: &Natural, last: &Natural) -> Natural {
        self.below(first) ^ self.below(&(last + 1u8))
    }

    /// Some heaps from `first` on, among which are the first whose value has the bit `top`.
    fn likely(&self, first: &Natural, top: usize) -> impl Iterator<Item = Natural> {
        let value = self.of_run(first, first);
        let rise = if value.bit(top) {
            Natural::ZERO
        } else {
            ((&value >> top | Natural::ONE) << top) - &value
        };
        let (width, leap) = match self {
            Self::Rests(modulus) if &value + &rise < *modulus => (0, rise),
            Self::Rests(modulus) => (0, modulus - value + (Natural::ONE << top)),
            Self::Tabled(period, totals) if period.saltus == 0 => (totals.len(), Natural::ZERO),
            Self::Tabled(period, totals) => {
                (2 * totals.len(), rise / period.saltus * period.length)
            }
        };
        let (first, leap) = (first.clone(), leap.max(width.into()) - width);
        (0..2 * width + MOST_ASKED).map(move |step| &first + &leap + step)
    }
}

struct Totalled<'a> {
    runs: &'a Runs,
    values: Values,
}

impl Study for Totalled<'_> {
    fn method(&self) -> Message {
        say!(run_method)
    }

    fn value(&self, run: &[Natural]) -> Option<Nimber> {
        Some(self.values.of_run(&run[0], &run[1]).into())
    }

    fn moves_to(&self, run: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let ([first, last], game) = ([&run[0], &run[1]], &self.runs.heap);
        let change = self.values.of_run(first, last) ^ target.as_natural();
        let (Some(top), counted) = (change.bit_len().checked_sub(1), moves.count.clone()) else {
            return Ok(true);
        };
        let lowers = |heap: &Natural| self.values.of_run(heap, heap).bit(top);
        let likely =
            self.values.likely(first, top).take_while(|heap| moves.wants_more() && heap <= last);
        let heaps: Vec<Natural> = likely.filter(lowers).take(MOST_ASKED).collect();
        let study = (!heaps.is_empty())
            .then(|| game.study(&heaps.chunks(1).collect::<Vec<_>>(), Need::Value, moves.budget()))
            .transpose()?;
        for (heap, study) in heaps.iter().zip(study.iter().cycle()) {
            let (mut own, part) =
                (Moves::keeping(moves.room(), moves.budget()), std::slice::from_ref(heap));
            study.moves_to(part, &(self.values.of_run(heap, heap) ^ &change).into(), &mut own)?;
            for (left, _) in own.kept {
                let shown =
                    if left.is_empty() { "0".into() } else { crate::math::listed(&left, " + ") };
                let words =
                    say!(move_in_run, heap = Brief(heap), run = Runs::word(run), left = shown);
                let action = Action::new(words, run.iter().chain(part).chain(&left).cloned());
                let before = (heap > first).then(|| [first.clone(), heap - 1u8]);
                let after = (heap < last).then(|| [heap + 1u8, last.clone()]);
                let singles = left.into_iter().map(|heap| [heap.clone(), heap]);
                moves.push_said(before.into_iter().chain(singles).chain(after).flatten(), action);
            }
        }
        // In Nim each heap that has the top bit has one winning move, and no other has any.
        let with_top = |end: &Natural| {
            (end >> (top + 1) << top)
                + if end.bit(top) { end - (end >> top << top) } else { Natural::ZERO }
        };
        let is_nim = game.downcast::<Nim>().is_some();
        if is_nim {
            moves.count = counted + with_top(&(last + 1u8)) - with_top(first);
        }
        Ok(is_nim)
    }

    fn working(&self, run: &[Natural]) -> Message {
        say!(
            run_working,
            first = Brief(&run[0]),
            last = Brief(&run[1]),
            value = Brief(&self.values.of_run(&run[0], &run[1]))
        )
    }

    fn lesson(&self, run: &[Natural]) -> Message {
        let lesson = phrase!(run_lesson);
        say!(lesson_here, lesson, working = self.working(run))
    }
}
