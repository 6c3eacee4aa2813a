//! Turning games on one row of coins. The last coin turned must go from heads to tails.

use dashu_int::ops::BitTest;

use crate::base::{Flow, Message, ToMessage};
use crate::game::Sentence;
use crate::math::Natural;

/// Which coins may be turned together. Places count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// One or two.
    TurningTurtles,
    /// One, two or three.
    MockTurtles,
    /// Any run of neighbours.
    Ruler,
}

/// The coins that a move turns in one row.
#[derive(Clone, Debug)]
pub(super) enum Turned {
    Some(Vec<Natural>),
    /// The first and the last.
    Run(Natural, Natural),
}

/// The longest run whose coins are listed.
const LONGEST_LISTED: usize = 256;

impl Turned {
    pub fn is_listable(&self) -> bool {
        !matches!(self, Self::Run(first, last) if last - first >= LONGEST_LISTED.into())
    }

    /// The places, or for a run too long to list, a few places of the same value in all.
    pub fn places(&self) -> Vec<Natural> {
        match self {
            Self::Some(places) => places.clone(),
            Self::Run(first, last) if self.is_listable() => {
                (0usize..).map(|at| first + at).take_while(|place| place <= last).collect()
            }
            Self::Run(first, last) => {
                let value = gray(last) ^ gray(&(first - 1u8));
                (0..value.bit_len())
                    .filter(|&bit| value.bit(bit))
                    .map(|bit| Natural::ONE << bit)
                    .collect()
            }
        }
    }
}

impl ToMessage for Turned {
    fn to_message(&self) -> Message {
        match self {
            Self::Run(first, last) if first < last => say!(run_of_coins, first, last),
            _ => Message::join(self.places(), ", "),
        }
    }
}

/// The xor of the ruler's values from place 1 to `last`.
fn gray(last: &Natural) -> Natural {
    last ^ (last >> 1)
}

impl Line {
    pub const ALL: [Self; 3] = [Self::TurningTurtles, Self::MockTurtles, Self::Ruler];

    /// The move that turns just `places`, which rise.
    pub(super) fn turning(self, places: Vec<Natural>) -> Turned {
        match (self, &places[..]) {
            (Self::Ruler, [first, .., last]) => Turned::Run(first.clone(), last.clone()),
            _ => Turned::Some(places),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TurningTurtles => "turning-turtles",
            Self::MockTurtles => "mock-turtles",
            Self::Ruler => "ruler",
        }
    }

    pub(super) fn law(self) -> Sentence {
        match self {
            Self::TurningTurtles => Sentence::new("its place n", say!(law_of_turtles)),
            Self::MockTurtles => Sentence::new(
                "the one of 2n - 2 and 2n - 1 that has an odd number of 1s in binary",
                say!(law_of_mock_turtles),
            ),
            Self::Ruler => {
                Sentence::new("the largest power of 2 that divides n", say!(law_of_ruler))
            }
        }
    }

    /// The value of a lone head.
    pub(super) fn value(self, place: &Natural) -> Natural {
        match (self, place.trailing_zeros()) {
            (Self::TurningTurtles, _) | (_, None) => place.clone(),
            (Self::MockTurtles, _) => {
                let index = place - 1u8;
                (&index << 1) + u8::from(index.count_ones().is_multiple_of(2))
            }
            (Self::Ruler, Some(zeros)) => Natural::ONE << zeros,
        }
    }

    /// Visits the places of each turn that ends at `last`.
    pub(super) fn turns(self, last: u64, visit: &mut dyn FnMut(&[u64]) -> Flow) -> Flow {
        let mut run = vec![last];
        visit(&run)?;
        (1..last).rev().try_for_each(|other| match self {
            Self::TurningTurtles => visit(&[other, last]),
            Self::MockTurtles => {
                visit(&[other, last])?;
                (1..other).try_for_each(|third| visit(&[third, other, last]))
            }
            Self::Ruler => {
                run.push(other);
                visit(&run)
            }
        })
    }

    /// How many turns end at `last` and have values that add up to `change`, and each by its index.
    pub(super) fn turns_by(
        self,
        last: &Natural,
        change: &Natural,
    ) -> (Natural, Box<dyn Fn(usize) -> Turned>) {
        let (last, rest) = (last.clone(), self.value(last) ^ change);
        let only = |exists: bool, turned: Turned| -> (Natural, Box<dyn Fn(usize) -> Turned>) {
            (u8::from(exists).into(), Box::new(move |_| turned.clone()))
        };
        let beside = |other: Natural| only(other < last, Turned::Some(vec![other, last.clone()]));
        match self {
            Self::Ruler => {
                let mut before = gray(&last) ^ change;
                (0..usize::BITS - before.bit_len().leading_zeros())
                    .for_each(|step| before ^= &before >> (1 << step));
                only(before < last, Turned::Run(before + 1u8, last.clone()))
            }
            _ if rest.is_zero() => only(true, Turned::Some(vec![last])),
            Self::TurningTurtles => beside(rest),
            Self::MockTurtles if rest.count_ones() % 2 == 1 => beside((rest >> 1) + 1u8),
            Self::MockTurtles => {
                // Two more coins, whose indices from 0 have a given xor. The later has its top bit.
                let (xor, earlier) = (&rest >> 1, &last - 1u8);
                let top = xor.bit_len() - 1;
                let (over, whole) = earlier.split_bits(top + 1);
                let half = Natural::ONE << top;
                let count = (whole << top) + (over.max(half.clone()) - &half);
                let nth = move |index: usize| {
                    let (low, high) = Natural::from(index).split_bits(top);
                    let later = high << (top + 1) | &half | low;
                    Turned::Some(vec![(&later ^ &xor) + 1u8, later + 1u8, last.clone()])
                };
                (count, Box::new(nth))
            }
        }
    }
}
