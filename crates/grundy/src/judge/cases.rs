//! The cases that are read one at a time. Each function reads a case and writes its answer.

use super::layout::Stand;
use super::ready::Field;
use super::shapes::Shape;
use super::stream::Stream;
use crate::base::Result;
use crate::engines::classic::multiple::MultipleNim;
use crate::engines::classic::staircase::{self, SilverDollar};
use crate::engines::classic::{euclid, wythoff};
use crate::engines::heap::{Code, HeapGame, Ranges, Sequence, Takes, Watch};
use crate::math::{Brief, Endless, Natural, index};

/// The largest heap of a game that needs a table, and the longest answer to one case.
const TABLE_LIMIT: u64 = 10_000_000;
/// The longest list that is held in memory.
const LIST_LIMIT: u64 = 10_000_000;

const HEAP: Field = Field::any(phrase!(field_heap));
const HEAPS: Field = Field::any(phrase!(field_heaps));

pub(super) struct Cased(pub fn(&mut Stream) -> Result<()>);

impl Shape for Cased {
    fn answer_one(&self, stream: &mut Stream) -> Result<()> {
        self.0(stream)
    }
}

/// A list of heaps, which wins unless the xor of their values is 0. A heap's value is a function
/// of it and its index from 0: `small` below 2^63, and otherwise `large`.
pub(super) struct List<Small> {
    pub answers: [&'static str; 2],
    pub small: Small,
    pub large: fn(&Natural, u64) -> Natural,
}

impl<Small: Fn(u64, u64) -> u64 + Sync> Shape for List<Small> {
    fn answer_one(&self, stream: &mut Stream) -> Result<()> {
        let (mut small, mut large) = (0, Natural::ZERO);
        stream.list(
            |heaps, first| {
                small = heaps
                    .iter()
                    .zip(first..)
                    .fold(small, |sum, (&heap, at)| sum ^ (self.small)(heap, at))
            },
            |heap, at| large ^= (self.large)(&heap, at),
        )?;
        say(stream, large != small.into(), self.answers)
    }
}

fn say(stream: &mut Stream, wins: bool, [win, loss]: [&str; 2]) -> Result<()> {
    stream.line(if wins { win } else { loss })
}

/// `N` numbers, unless they are the zeros that close the input.
fn closing<const N: usize>(stream: &mut Stream, field: Field) -> Result<Option<[Natural; N]>> {
    let mut numbers = [Natural::ZERO; N];
    for number in &mut numbers {
        *number = stream.read(field)?;
    }
    stream.is_closed = numbers.iter().all(Natural::is_zero);
    Ok((!stream.is_closed).then_some(numbers))
}

/// A list that is kept whole. It grows only as its numbers really come.
fn kept(stream: &mut Stream, length: Field, item: Field) -> Result<Vec<Natural>> {
    let count = stream.read_word(length.at_most(LIST_LIMIT))?;
    stream.stand = Stand::Either;
    let item = |done| {
        if done % (1 << 12) == 0 {
            stream.budget.take_in(3 * size_of::<Natural>() * done, phrase!(unit_numbers), done)?;
        }
        stream.read(item)
    };
    (0..index(count)).map(item).collect()
}

pub(crate) fn opening_bids(stream: &mut Stream) -> Result<()> {
    let target = stream.read(Field::positive(phrase!(field_target)))?;
    let most = stream.read(Field::positive(phrase!(field_raise)))?;
    if target > most {
        let bid = target % (most + 1u8);
        return stream.line(&if bid.is_zero() { "none".into() } else { bid.to_string() });
    }
    // Every bid that reaches the target wins at once.
    let Ok(more @ ..TABLE_LIMIT) = u64::try_from(&most - &target) else {
        return Err(stream.fault(say!(too_many_bids, table_limit = TABLE_LIMIT)));
    };
    for past in 0..more {
        stream.budget.check(phrase!(unit_bids), past)?;
        stream.text(&format!("{} ", &target + past))?;
    }
    stream.line(&most.to_string())
}

/// The value of `heap` in the one game of a format, whose table is kept from case to case.
fn tabled(stream: &mut Stream, game: fn() -> HeapGame, heap: &Natural) -> Result<Natural> {
    let sequence = match &mut stream.sequence {
        Some(sequence) => sequence,
        empty => empty.insert(Sequence::new(&game(), Watch::Never, &stream.budget)?),
    };
    let len = usize::try_from(heap).unwrap_or(0) + 1;
    if len > sequence.values().len() {
        sequence.reach(len.max(sequence.values().len() / 8 * 9), None, &stream.budget)?;
    }
    Ok(sequence.value(heap))
}

pub(crate) fn fibonacci_takes(stream: &mut Stream) -> Result<()> {
    let Some(heaps) = closing::<3>(stream, HEAP.at_most(TABLE_LIMIT))? else { return Ok(()) };
    let mut sum = Natural::ZERO;
    for heap in heaps {
        sum ^= tabled(stream, || HeapGame::Subtract(Takes::Endless(Endless::Fibonacci)), &heap)?;
    }
    say(stream, !sum.is_zero(), ["Fibo", "Nacci"])
}

pub(crate) fn unequal_split(stream: &mut Stream) -> Result<()> {
    let heap = stream.read(HEAP.at_most(TABLE_LIMIT))?;
    let value = tabled(stream, || HeapGame::Code(Code::grundys_game()), &heap)?;
    say(stream, !value.is_zero(), ["first", "second"])
}

pub(crate) fn nim_moves(stream: &mut Stream) -> Result<()> {
    let heaps = kept(stream, HEAPS, HEAP)?;
    let sum = heaps.iter().fold(Natural::ZERO, |sum, heap| sum ^ heap);
    say(stream, !sum.is_zero(), ["Yes", "No"])?;
    let mut moves = heaps.iter().map(|heap| (heap, heap ^ &sum)).filter(|(heap, left)| left < heap);
    moves.try_for_each(|(heap, left)| stream.line(&format!("{heap} {left}")))
}

pub(crate) fn wythoff_moves(stream: &mut Stream) -> Result<()> {
    let Some(mut heaps) = closing::<2>(stream, HEAP)? else { return Ok(()) };
    heaps.sort();
    let mut pairs = wythoff::losing_options(&heaps[0], &heaps[1]);
    pairs.iter_mut().for_each(|pair| pair.sort());
    say(stream, !pairs.is_empty(), ["1", "0"])?;
    let mut fresh = pairs.iter().enumerate().filter(|(at, pair)| !pairs[..*at].contains(pair));
    fresh.try_for_each(|(_, [x, y])| stream.line(&format!("{x} {y}")))
}

/// The least winning take from an opening heap.
fn least_take(stream: &Stream, heap: &Natural, factor: Natural) -> Result<Option<Natural>> {
    Ok(MultipleNim { factor }.terms(heap, &stream.budget)?.pop().filter(|least| least < heap))
}

pub(crate) fn fibonacci_nim(stream: &mut Stream) -> Result<()> {
    let Some([heap]) = closing(stream, HEAP)? else { return Ok(()) };
    let wins = least_take(stream, &heap, 2u8.into())?.is_some();
    say(stream, wins, ["First win", "Second win"])
}

pub(crate) fn multiple_nim(stream: &mut Stream) -> Result<()> {
    let (heap, factor) = (stream.read(HEAP)?, stream.read(Field::positive(phrase!(field_factor)))?);
    let take = least_take(stream, &heap, factor)?.map_or("lose".into(), |take| take.to_string());
    stream.line(&format!("Case {}: {take}", stream.case))
}

fn subtraction(stream: &mut Stream) -> Result<Sequence> {
    let takes =
        kept(stream, Field::any(phrase!(field_takes)), Field::positive(phrase!(field_take)))?;
    // A take that no table reaches leaves every period unproved, whatever its true size.
    let takes =
        takes.iter().map(|take| u64::try_from(take).map_or(1 << 59, |take| take.min(1 << 59)));
    let game = HeapGame::Subtract(Takes::Finite(Ranges::new(takes.map(|take| take..=take))));
    Sequence::new(&game, Watch::Loosely, &stream.budget)
}

/// The value of `heap`, from a table or its period.
fn reach(stream: &mut Stream, sequence: &mut Sequence, heap: &Natural) -> Result<Natural> {
    let len = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
    sequence.reach(len.min(TABLE_LIMIT as usize + 1), None, &stream.budget)?;
    if len > sequence.values().len() && sequence.proved().is_none() {
        return Err(stream.fault(say!(
            heap_out_of_reach,
            table_limit = TABLE_LIMIT,
            heap = Brief(heap)
        )));
    }
    Ok(sequence.value(heap))
}

pub(crate) fn subtraction_sums(stream: &mut Stream) -> Result<()> {
    let (mut sequence, mut answers) = (subtraction(stream)?, String::new());
    stream.stand = Stand::First;
    for _ in 0..stream.read_word(Field::any(phrase!(field_positions)).at_most(LIST_LIMIT))? {
        let mut sum = Natural::ZERO;
        stream.stand = Stand::First;
        let heaps = stream.read_word(HEAPS)?;
        stream.stand = Stand::Either;
        for _ in 0..heaps {
            let heap = stream.read(HEAP)?;
            sum ^= reach(stream, &mut sequence, &heap)?;
        }
        answers.push(if sum.is_zero() { 'L' } else { 'W' });
    }
    stream.line(&answers)
}

pub(crate) fn subtraction_row(stream: &mut Stream) -> Result<()> {
    let last = stream.read_word(Field::any(phrase!(field_largest_heap)).at_most(TABLE_LIMIT))?;
    let mut sequence = subtraction(stream)?;
    reach(stream, &mut sequence, &last.into())?;
    let letters =
        (1..=last).map(|heap| if sequence.value(&heap.into()).is_zero() { 'L' } else { 'W' });
    stream.line(&letters.collect::<String>())
}

pub(crate) fn misere_nim(stream: &mut Stream) -> Result<()> {
    let (mut sum, mut any, mut large) = (0, 0, None::<Natural>);
    stream.list(
        |heaps, _| heaps.iter().for_each(|heap| (sum, any) = (sum ^ heap, any | heap)),
        |heap, _| *large.get_or_insert_default() ^= heap,
    )?;
    let wins = large.map_or(sum != u64::from(any <= 1), |large| large != sum.into());
    say(stream, wins, ["John", "Brother"])
}

/// Taking one from each odd heap leaves them all even, and no move keeps them so.
pub(crate) fn any_odd(stream: &mut Stream) -> Result<()> {
    let (mut small, mut large) = (false, false);
    stream.list(
        |heaps, _| small |= heaps.iter().any(|heap| heap % 2 == 1),
        |heap, _| large |= heap % 2u8 == 1,
    )?;
    say(stream, small || large, ["first", "second"])
}

pub(crate) fn sliding_tokens(stream: &mut Stream) -> Result<()> {
    let mut cells =
        kept(stream, Field::any(phrase!(field_tokens)), Field::positive(phrase!(field_cell)))?;
    cells.sort();
    if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(stream.fault(say!(two_tokens_on_cell, cell = Brief(&pair[0]))));
    }
    let wins = !staircase::value(&SilverDollar::staircase(&cells).1).is_zero();
    say(stream, wins, ["Georgia will win", "Bob will win"])
}

pub(crate) fn euclid(stream: &mut Stream) -> Result<()> {
    let Some([x, y]) = closing(stream, HEAP)? else { return Ok(()) };
    let wins = !euclid::value(&x, &y, &stream.budget)?.is_zero();
    say(stream, wins, ["Stan wins", "Ollie wins"])
}
