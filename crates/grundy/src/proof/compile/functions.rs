//! Functions that are not linear, yet have an automaton in the right numeration system.

use super::arithmetic::{Case, Cases, case, not_linear};
use crate::base::Result;
use crate::lang::{Sequence, Unary};
use crate::math::Linear;
use crate::proof::automaton::{Automaton, Logic};

/// How a count is kept small.
#[derive(Clone, Copy)]
pub(crate) enum Tally {
    Modulo(i64),
    /// It stops at this.
    UpTo(i64),
}

impl Tally {
    fn of(self, count: i64) -> i64 {
        match self {
            Self::Modulo(modulus) => count % modulus,
            Self::UpTo(most) => count.min(most),
        }
    }

    pub fn times(self, factor: i64) -> Self {
        match self {
            Self::Modulo(modulus) => Self::Modulo(modulus * factor),
            Self::UpTo(most) => Self::UpTo(most * factor),
        }
    }
}

impl Logic {
    /// The relation of a number and a count of its digits in `base`, as it is tallied: of the zeros
    /// at its end, of their sum, or of them all.
    pub fn count_digits(&self, function: Unary, base: i64, tally: Tally) -> Result<Automaton> {
        self.in_base(base)?;
        // The count is `None` until the first digit that is not 0.
        let step = |&(count, result): &(Option<i64>, i64), letter: usize| {
            let count = match (function, count, letter as i64 / base) {
                (_, None, 0) => None,
                (Unary::Twos, _, 1..) => Some(0),
                (Unary::Popcount, count, digit) => Some(tally.of(count.unwrap_or(0) + digit)),
                _ => Some(tally.of(count.unwrap_or(0) + 1)),
            };
            Some((count, base * result + letter as i64 % base))
                .filter(|&(_, result)| tally.of(result) == result)
        };
        self.machine(vec![0, 1], (None, 0), step, |&(count, result)| {
            (count.unwrap_or(0) == result).into()
        })
    }

    /// The relation of a number and its lowest bit that is set, or its highest; 0 has 0.
    pub fn one_bit(&self, is_lowest: bool) -> Result<Automaton> {
        self.in_base(2)?;
        // Whether the number has had a 1, and whether the result has.
        let step = |&(has_begun, is_placed): &(bool, bool), letter: usize| match letter {
            0b00 => Some((has_begun, is_placed)),
            0b10 => (is_placed != is_lowest).then_some((true, is_placed)),
            0b11 => (!is_placed).then_some((true, true)),
            _ => None,
        };
        self.machine(vec![0, 1], (false, false), step, |(has_begun, is_placed)| {
            (has_begun == is_placed).into()
        })
    }

    /// The members of a sequence. If it has no end, it must follow the recurrence of the weights, so
    /// that from some member on, each has the word of the last and one more 0.
    pub fn members_of(&self, sequence: &Sequence) -> Result<Automaton> {
        let Sequence { seeds, factors, constant } = sequence;
        if seeds.iter().any(|&seed| seed < 0) {
            return Err(not_linear());
        }
        let (mut members, mut found) = (seeds.clone(), self.none(vec![0])?);
        if !factors.is_empty() {
            let [p, q] = self.system.factors.map(i64::from);
            let is_of_weights = (*factors == [p, q] || *factors == [p] && q == 0)
                && *constant == 0
                && seeds.is_sorted()
                && seeds.len() >= factors.len();
            is_of_weights.then_some(()).ok_or_else(not_linear)?;
            let word = |number: i64| self.system.word(&[(number as u64).into()], &self.budget);
            let stem = loop {
                let (last, before) =
                    (members[members.len() - 1], members[members.len().max(2) - 2]);
                let next = p.checked_mul(last).and_then(|x| x.checked_add(q.checked_mul(before)?));
                let (next, stem) =
                    (next.filter(|&next| next > last).ok_or_else(not_linear)?, word(last)?);
                if word(next)? == [&stem[..], &[0]].concat() {
                    break stem;
                }
                members.push(next);
            };
            let step = |&read: &usize, digit| match (read, stem.get(read)) {
                (0, _) | (_, None) if digit == 0 => Some(read),
                (_, due) => (due == Some(&digit)).then_some(read + 1),
            };
            found = self.machine(vec![0], 0, step, |&read| (read == stem.len()).into())?;
        }
        members.iter().try_fold(found, |found, &member| {
            self.or(&found, &self.equal(&Linear::var(0), &member.into())?)
        })
    }

    fn in_base(&self, base: i64) -> Result<()> {
        (self.system.factors.map(i64::from) == [base, 0]).then_some(()).ok_or_else(not_linear)
    }

    /// x sqrt(d) rounded down. The weights grow by r = (k + sqrt(k k + 4)) / 2, so with
    /// d = j j (k k + 4) / 4 it is j x r rounded down, less j k x / 2.
    pub fn times_root(&self, d: i64, when: &Automaton, x: &Linear) -> Result<Cases> {
        let k = i64::from(self.system.factors[0]);
        let fits = |j: &i64| {
            j * j * (k * k + 4) == d.saturating_mul(4)
                && j * k % 2 == 0
                && self.system.factors[1] == 1
        };
        let j = (1..=20).find(fits).ok_or_else(not_linear)?;
        let product = self.call(&times_ratio(self)?, when, &[x.times(j)?])?;
        self.then(when, product, |when, product| Ok(case(when, product.plus(-j * k / 2, x)?)))
    }
}

/// The relation of n and n r rounded down, where the weights grow by r.
///
/// Appending a 0 to n gives n r but for an error below 1, which is a sum of powers of -1 / r. The
/// lowest digit that is not 0 decides its sign.
fn times_ratio(logic: &Logic) -> Result<Automaton> {
    let (radix, system) = (logic.system.radix(), logic.system);
    let shifts = |&due: &usize, letter: usize| (letter / radix == due).then_some(letter % radix);
    let shifted = logic.machine(vec![0, 2], 0, shifts, |&due| (due == 0).into())?;
    let zeros = |is_even: &Option<bool>, digit| {
        Some(if digit > 0 { Some(true) } else { is_even.map(|is_even| !is_even) })
    };
    let is_second_above = system.second_weight > system.factors[0];
    let is_above = logic
        .machine(vec![0], None, zeros, |&is_even| (is_even == Some(is_second_above)).into())?;
    let mut relation = logic.none(vec![0, 1])?;
    for Case { when, value } in
        logic.fork(&shifted, &is_above, Linear::var(2).shifted(-1)?, Linear::var(2))?
    {
        relation = logic.or(
            &relation,
            &logic.exists(2, &logic.and(&when, &logic.equal(&value, &Linear::var(1))?)?)?,
        )?;
    }
    Ok(relation)
}

#[cfg(test)]
mod tests {
    use dashu_int::ops::SquareRoot;

    use super::*;
    use crate::base::Budget;
    use crate::math::Natural;
    use crate::proof::automaton::{Numeration, Solutions};

    #[test]
    fn functions_of_digits_agree_with_arithmetic() {
        use crate::lang::Binary;
        let (budget, mut random) = (Budget::new(), fastrand::Rng::with_seed(1));
        for system in Numeration::COMMON.into_iter().filter(|system| system.is_base()) {
            let (logic, base) = (Logic::new(system, &budget), system.radix() as i64);
            let mut agrees = |relation: Result<Automaton>, due: &dyn Fn(i64) -> i64| {
                let relation = relation.unwrap();
                for n in (0..300)
                    .chain((0..100).map(|_| random.i64(0..1 << 40) * base.pow(random.u32(..9))))
                {
                    let found =
                        Solutions::new(&relation, system, &[(n as u64).into()], &budget).unwrap();
                    assert!(
                        found.flatten().eq([vec![Natural::from(due(n) as u64)]]),
                        "{n} in base {base}"
                    );
                }
            };
            for tally in (1..=4).flat_map(|k| [Tally::Modulo(k), Tally::UpTo(k)]) {
                for (function, op) in
                    [(Unary::Twos, Binary::Zeros), (Unary::Popcount, Binary::DigitSum)]
                {
                    agrees(logic.count_digits(function, base, tally), &|n| {
                        tally.of(op.apply(n, base).unwrap())
                    });
                }
            }
            for function in [Unary::Lowbit, Unary::Highbit].into_iter().filter(|_| base == 2) {
                agrees(logic.one_bit(function == Unary::Lowbit), &|n| function.apply(n).unwrap());
            }
        }
    }

    #[test]
    fn a_product_with_the_ratio_agrees_with_the_square_root() {
        let mut random = fastrand::Rng::with_seed(1);
        for system in Numeration::COMMON.into_iter().filter(|system| !system.is_base()) {
            let (relation, k) =
                (times_ratio(&Logic::new(system, &Budget::new())).unwrap(), system.factors[0]);
            for n in (0..500).chain((0..500).map(|_| random.u64(..))).map(Natural::from) {
                let due = (&n * k + (&n * &n * (k * k + 4)).sqrt()) / 2u8;
                assert!(
                    Solutions::new(&relation, system, &[n], &Budget::new())
                        .unwrap()
                        .flatten()
                        .eq([vec![due]])
                );
            }
        }
    }
}
