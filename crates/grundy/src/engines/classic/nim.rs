//! Nim: take any amount from one heap. A heap is its own value (Bouton, 1901).

use dashu_int::ops::BitTest;

use crate::base::{Budget, Flow, Message, Result};
use crate::game::{
    Computed, Engine, Filler, KnownLaw, Mover, Moves, Need, Plan, Sentence, Sink, Study,
};
use crate::lang::Expr;
use crate::lang::formula::Formula;
use crate::math::{Brief, Natural, Nimber, Parts};

#[derive(Debug)]
pub(crate) struct Nim;

impl Mover for Nim {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        (0..part[0]).try_for_each(|left| visit(Parts::one(&[left])))
    }
}

impl Engine for Nim {
    fn takes(&self, part: &[Natural], amount: &Natural) -> Option<Vec<Vec<Natural>>> {
        Some(Vec::from_iter((*amount <= part[0]).then(|| vec![&part[0] - amount])))
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(Self)
    }

    fn name(&self) -> String {
        "nim".into()
    }

    fn study(&self, _: &[&[Natural]], _: Need, _: &Budget) -> Result<Box<dyn Study>> {
        Ok(Box::new(Self))
    }

    fn tabulate(&self, plan: &Plan, _: &Budget) -> Result<Box<dyn Filler>> {
        Computed::filler(plan, |heap| heap[0])
    }

    fn known_law(&self, losing: bool) -> Option<KnownLaw> {
        let (statement, term) = match losing {
            true => (
                Sentence::new("heaps lose exactly when their xor is 0", say!(law_of_nim_losses)),
                Expr::slot(0).is(0),
            ),
            false => (
                Sentence::new(
                    "g(n) = n, and several heaps have the xor of their sizes",
                    say!(law_of_nim),
                ),
                Expr::slot(0),
            ),
        };
        let formula = Some(Formula::new(&["n"], term));
        Some(KnownLaw { formula, ..KnownLaw::new(statement, phrase!(source_of_nim)) })
    }
}

impl Study for Nim {
    fn method(&self) -> Message {
        say!(nim_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(part[0].clone().into())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        if target.as_natural() < &part[0] {
            moves.push([target.as_natural().clone()]);
        }
        Ok(true)
    }

    fn reason(&self, _: &[Natural]) -> Message {
        say!(nim_of_one_heap)
    }

    fn working(&self, part: &[Natural]) -> Message {
        say!(nim_working, heap = Brief(&part[0]))
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        say!(nim_lesson, heap = Brief(&part[0]))
    }

    fn is_nim(&self) -> bool {
        true
    }
}

/// The number of winning moves: the heaps that have the highest bit of the xor.
#[inline(always)]
pub(crate) fn count_winning_moves(heaps: &[u64]) -> u64 {
    let total = heaps.iter().fold(0, |total, heap| total ^ heap);
    total.checked_ilog2().map_or(0, |bit| count_with_bit(heaps, bit))
}

#[inline(always)]
fn count_with_bit(heaps: &[u64], bit: u32) -> u64 {
    heaps.iter().map(|heap| heap >> bit & 1).sum()
}

/// Counts winning moves over a stream of heaps, without keeping the heaps.
pub(crate) struct Tally {
    /// For each bit, how many of the small heaps have it.
    small: [u64; 64],
    /// The same for the large heaps, in binary: bit b of `large[i]` is bit i of the count for b.
    large: Vec<Natural>,
}

impl Tally {
    pub fn new() -> Self {
        Self { small: [0; 64], large: Vec::new() }
    }

    #[inline(always)]
    pub fn add_small(&mut self, heaps: &[u64]) {
        let bits = u64::BITS - heaps.iter().fold(0, |any, heap| any | heap).leading_zeros();
        for bit in 0..bits {
            self.small[bit as usize] += count_with_bit(heaps, bit);
        }
    }

    pub fn add(&mut self, heap: Natural) {
        let mut carry = heap;
        for digit in &mut self.large {
            let next = &*digit & &carry;
            *digit ^= carry;
            carry = next;
            if carry.is_zero() {
                return;
            }
        }
        self.large.push(carry);
    }

    pub fn winning_moves(&self) -> u64 {
        let count = |bit: usize| {
            let digits = self.large.iter().rev();
            let large = digits.fold(0, |count, digit| 2 * count + u64::from(digit.bit(bit)));
            large + self.small.get(bit).unwrap_or(&0)
        };
        let highest_large = self.large.first().map_or(0, Natural::bit_len);
        (0..highest_large.max(64)).rev().map(count).find(|count| count % 2 == 1).unwrap_or(0)
    }
}
