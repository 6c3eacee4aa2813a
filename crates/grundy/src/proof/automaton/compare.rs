//! The relations that compare linear forms.

use std::cmp::Ordering;

use super::Automaton;
use super::logic::Logic;
use crate::base::Result;
use crate::math::{Linear, Natural, Var};

const LARGEST_FACTOR: u64 = 1 << 16;
/// A larger constant is read as a track of its own, which takes far fewer states.
const LARGEST_COUNTED: i128 = 32;

/// What the digits so far tell of a sum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Partial {
    /// Its value, and its value with one more digit.
    Open([i64; 2]),
    Settled(Ordering),
}

impl Logic {
    pub fn equal(&self, x: &Linear, y: &Linear) -> Result<Automaton> {
        self.compare(x, y, Ordering::is_eq)
    }

    pub fn at_most(&self, x: &Linear, y: &Linear) -> Result<Automaton> {
        self.compare(x, y, Ordering::is_le)
    }

    /// Where the order of `x` and `y` passes `test`.
    pub fn compare(&self, x: &Linear, y: &Linear, test: fn(Ordering) -> bool) -> Result<Automaton> {
        let Linear { mut factors, constant } = x.plus(-1, y)?;
        if factors.values().any(|factor| factor.unsigned_abs() > LARGEST_FACTOR) {
            return Err(Linear::too_large());
        } else if constant.abs() > LARGEST_COUNTED {
            let var = self.fresh();
            factors.insert(var, constant.signum() as i64);
            let free = self.compare(&Linear { factors, constant: 0 }, &0.into(), test)?;
            return self
                .exists(var, &self.and(&free, &self.only(var, constant.unsigned_abs().into())?)?);
        }
        let (system, goal) = (self.system, -constant as i64);
        let (tracks, factors): (Vec<Var>, Vec<i64>) = factors.into_iter().unzip();
        let sum = |letter| {
            system
                .digits(letter, tracks.len())
                .zip(&factors)
                .map(|(digit, factor)| digit as i64 * factor)
                .sum()
        };
        let sums: Vec<i64> = (0..self.letters(tracks.len())?).map(sum).collect();

        // With m digits to come, each track adds less than weight m times its factor. The sum so far
        // and the weights follow one recurrence with no negative factor, so a margin that holds for
        // m = 0 and m = 1 holds for every m.
        let gain: i64 = factors.iter().filter(|&&factor| factor > 0).sum();
        let loss = factors.iter().sum::<i64>() - gain;
        let second = i64::from(system.second_weight);
        let settle = |[value, shifted]: [i64; 2]| {
            if (value + loss).min(shifted + loss * second) > goal.max(0) {
                Partial::Settled(Ordering::Greater)
            } else if (value + gain).max(shifted + gain * second) < goal.min(0) {
                Partial::Settled(Ordering::Less)
            } else {
                Partial::Open([value, shifted])
            }
        };
        self.machine(
            tracks,
            Partial::Open([0, 0]),
            |&partial, letter| match partial {
                Partial::Open(sum) => Some(settle(system.append(sum, sums[letter]))),
                Partial::Settled(order) => test(order).then_some(partial),
            },
            |&partial| match partial {
                Partial::Open([value, _]) => test(value.cmp(&goal)).into(),
                Partial::Settled(order) => test(order).into(),
            },
        )
    }

    /// `var` is `number`, which is not 0.
    fn only(&self, var: Var, number: Natural) -> Result<Automaton> {
        let word = self.system.word(&[number], &self.budget)?;
        let step = |&read: &usize, digit| match (read, digit) {
            (0, 0) => Some(0),
            _ => (word.get(read) == Some(&digit)).then_some(read + 1),
        };
        self.machine(vec![var], 0, step, |&read| (read == word.len()).into())
    }

    /// Where `arguments` are not negative, and `relation` holds of them.
    pub fn apply(&self, relation: &Automaton, arguments: &[Linear]) -> Result<Automaton> {
        let (mut tracks, mut defined) = (Vec::new(), Vec::new());
        for argument in arguments {
            let plain = argument
                .vars()
                .find(|&var| *argument == Linear::var(var) && !tracks.contains(&var));
            let track = plain.unwrap_or_else(|| self.fresh());
            defined.extend(plain.is_none().then_some((track, argument)));
            tracks.push(track);
        }
        defined.into_iter().try_fold(relation.on(tracks), |applied, (track, argument)| {
            self.exists(track, &self.and(&applied, &self.equal(&Linear::var(track), argument)?)?)
        })
    }
}
