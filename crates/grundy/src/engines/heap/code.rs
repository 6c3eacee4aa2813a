//! Octal and hexadecimal codes: digit k says into how many heaps a take of k may leave the rest.

use std::{fmt, str::FromStr};

use crate::base::text::quote;
use crate::base::{Error, Flow, Message, Result};
use crate::game::Visitor;

/// A take-and-break game. Bit i of digit k allows a take of k to leave i non-empty heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// The last is not 0, unless it is the only one.
    digits: Vec<u8>,
    /// Whether the two heaps of a split must differ, as in Grundy's game.
    unequal: bool,
}

impl Code {
    /// The most digits after the point.
    pub const MAX_DIGITS: usize = 1000;

    /// The game with these digits, of which the first must leave neither nothing nor one heap.
    pub fn new(mut digits: Vec<u8>) -> Self {
        debug_assert!(digits[0] & 3 == 0);
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
        Self { digits, unequal: false }
    }

    pub fn grundys_game() -> Self {
        Self { digits: vec![4], unequal: true }
    }

    /// Whether `text` is meant as a code and not as a name.
    pub fn is_meant_by(text: &str) -> bool {
        let Some((head, _)) = text.split_once('.') else { return false };
        let is_digit = head.len() == 1 && head.bytes().all(|byte| byte.is_ascii_hexdigit());
        (is_digit || head.bytes().all(|byte| byte.is_ascii_digit())) && !text.contains(['/', '\\'])
    }

    pub fn is_unequal(&self) -> bool {
        self.unequal
    }

    pub fn largest_take(&self) -> usize {
        self.digits.len() - 1
    }

    /// The most heaps that a move can leave, or 1 if that is more.
    pub fn most_heaps(&self) -> usize {
        self.digits.iter().fold(2, |any, digit| any | digit).ilog2() as usize
    }

    /// The takes that may leave `heaps` heaps, rising.
    pub fn takes_leaving(&self, heaps: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.digits.len()).filter(move |&take| self.digits[take] >> heaps & 1 == 1)
    }

    pub fn may_take_whole(&self, heap: usize) -> bool {
        self.digits.get(heap).is_some_and(|digit| digit & 1 == 1)
    }

    /// The largest that the smaller heap can be when `total` is split in two.
    pub fn largest_half(&self, total: usize) -> usize {
        total.saturating_sub(self.unequal.into()) / 2
    }

    pub fn options(&self, heap: u64, visit: &mut impl Visitor<u64>) -> Flow {
        for (take, &digit) in (0..=heap).zip(&self.digits) {
            let rest = heap - take;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                visit.position(rest)?;
            }
            if digit & 4 != 0 {
                let largest = rest.saturating_sub(self.unequal.into()) / 2;
                (1..=largest).try_for_each(|a| visit.sum(&[a, rest - a]))?;
            }
            if digit & 8 != 0 {
                for a in 1..=rest / 3 {
                    (a..=(rest - a) / 2).try_for_each(|b| visit.sum(&[a, b, rest - a - b]))?;
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = |cause: Message| Error::input(say!(in_the_code, code = quote(text), cause));
        let (head, tail) = text.split_once('.').unwrap_or((text, ""));
        let first = match head.to_ascii_lowercase().as_str() {
            "" if tail.is_empty() => return Err(fault(say!(code_no_digit))),
            "" | "0" => 0,
            "4" => 4,
            "8" => 8,
            "c" => 12,
            _ => {
                return Err(fault(say!(code_before_point, head = quote(head)))
                    .with_hint(say!(code_must_split)));
            }
        };
        if tail.chars().count() > Self::MAX_DIGITS {
            return Err(fault(say!(code_too_long, most = Self::MAX_DIGITS)));
        }
        let digits = tail.chars().zip(1..).map(|(c, place)| {
            c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
                fault(say!(code_bad_digit, digit = quote(&c.to_string()), place))
                    .with_hint(say!(code_digits))
            })
        });
        [Ok(first)].into_iter().chain(digits).collect::<Result<_>>().map(Self::new)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.unequal {
            return f.write_str("grundys-game");
        }
        write!(f, "{:x}.", self.digits[0])?;
        match &self.digits[1..] {
            [] => f.write_str("0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit:x}")),
        }
    }
}
