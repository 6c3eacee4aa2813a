//! The genus of a position (Berlekamp, Conway and Guy, *Winning Ways*).

use std::fmt;

use crate::math::ValueSet;

/// A position's value in normal play, with its misère values beside 0, 1, 2, ... Nim heaps of 2.
///
/// It displays as `3^1431`: the last two terms then alternate for ever. Terms of several digits go
/// in brackets, and the genus of a Nim heap is just its size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus(
    /// The normal value, then the fewest misère values after which each is the last xor 2.
    pub(super) Vec<u32>,
);

impl Genus {
    /// The value in normal play.
    pub fn normal_value(&self) -> u64 {
        self.0[0].into()
    }

    /// The misère value of the position plus this many Nim heaps of 2. It is 0 where that loses.
    pub fn misere_value(&self, heaps_of_two: usize) -> u64 {
        term(&self.0, heaps_of_two).into()
    }

    /// The genus of a position whose options have these.
    pub(super) fn mex(options: &[&[u32]]) -> Self {
        let mex = |values: &mut dyn Iterator<Item = u32>| {
            let mut seen = ValueSet::default();
            values.for_each(|value| seen.insert(value.into()));
            seen.mex() as u32
        };
        let first =
            mex(&mut options.iter().map(|option| term(option, 0))) + u32::from(options.is_empty());
        let mut terms = vec![mex(&mut options.iter().map(|option| option[0])), first];
        // A heap of 2 can become 0 or 1. Once the options all alternate, each term is a function of
        // the last and of its parity, so one repeat after two steps lasts.
        let settled = options.iter().map(|option| option.len()).max().unwrap_or(0);
        while terms.len() < settled.max(2) + 2 || terms[terms.len() - 1] != terms[terms.len() - 3] {
            let (heaps, last) = (terms.len() - 1, terms[terms.len() - 1]);
            terms.push(mex(&mut options
                .iter()
                .map(|option| term(option, heaps))
                .chain([last, last ^ 1])));
        }
        while let [_, .., before, last] = terms[..]
            && last == before ^ 2
        {
            terms.pop();
        }
        Self(terms)
    }
}

fn term(terms: &[u32], heaps: usize) -> u32 {
    let last = terms.len() - 2;
    terms[1 + heaps.min(last)] ^ (2 * (heaps.saturating_sub(last) % 2) as u32)
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[..] {
            [0, 1, 2] | [1, 0, 3] => self.0[0].fmt(f),
            [value, misere] if value >= 2 && value == misere => value.fmt(f),
            _ => {
                let terms: Vec<String> =
                    (0..self.0.len()).map(|at| term(&self.0, at).to_string()).collect();
                match terms.iter().all(|term| term.len() == 1) {
                    true => write!(f, "{}^{}", self.0[0], terms.concat()),
                    false => write!(f, "{}^({})", self.0[0], terms.join(",")),
                }
            }
        }
    }
}
