//! A law on machine words, which spares a guesser most of its work on long numbers.

use dashu_int::IBig;

use crate::lang::eval::{Scope, Whole};
use crate::lang::operators::{Binary, Fault, Unary};
use crate::lang::syntax::{Expr, Set};

const NEGATIVE: Fault = phrase!(law_not_worked_out);

impl Expr {
    /// What [`evaluate`](Self::evaluate) gives, or `None` if only that can tell.
    pub fn on_words(&self, variables: &[i64]) -> Option<i64> {
        variables.evaluate(self).ok().map(|Word(value)| value)
    }
}

pub(crate) struct Word(i64);

impl From<i64> for Word {
    fn from(number: i64) -> Self {
        Self(number)
    }
}

impl From<Word> for IBig {
    fn from(Word(number): Word) -> Self {
        number.into()
    }
}

impl Whole for Word {
    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    fn unary(operator: Unary, Self(x): Self) -> Result<Self, Fault> {
        if x < 0 { Err(NEGATIVE) } else { operator.apply(x).map(Self) }
    }

    fn binary(operator: Binary, Self(x): Self, Self(y): Self) -> Result<Self, Fault> {
        let is_undefined = x.min(y) < 0 && operator.needs_naturals_in_a_law();
        if is_undefined { Err(NEGATIVE) } else { operator.apply(x, y).map(Self) }
    }
}

impl Scope for &[i64] {
    type Number = Word;
    type Error = ();

    fn slot(self, slot: usize) -> Word {
        Word(self[slot])
    }

    fn extreme(self, _: Binary, _: &Set) -> Result<Option<Word>, ()> {
        Err(())
    }

    fn contains(self, _: &Set, _: Word) -> Result<bool, ()> {
        Err(())
    }

    fn itself(self, _: Word) -> Result<Option<Word>, ()> {
        Err(())
    }

    fn fault(self, _: &Expr, _: Fault) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Budget;

    fn random(rng: &mut fastrand::Rng, depth: u32) -> Expr {
        use Binary::{Add, Divide, Less, Min, Multiply, Or, Remainder, Subtract, Xor};
        let operators = [Add, Subtract, Multiply, Divide, Remainder, Xor, Min, Less, Or];
        let functions = [Unary::Isqrt, Unary::Twos, Unary::Popcount, Unary::Bitlen];
        match rng.u32(..if depth == 0 { 2 } else { 7 }) {
            0 => rng.i64(-3..9).into(),
            1 => Expr::slot(rng.usize(..2)),
            2 => random(rng, depth - 1).call(functions[rng.usize(..4)]),
            _ => random(rng, depth - 1).op(operators[rng.usize(..9)], random(rng, depth - 1)),
        }
    }

    #[test]
    fn words_agree_with_long_numbers() {
        let (mut rng, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let (term, at) = (random(&mut rng, 4), [rng.i64(0..9), rng.i64(0..) >> rng.u32(..63)]);
            let Some(value) = term.on_words(&at) else { continue };
            let exact = term.evaluate(&at.map(IBig::from), &Budget::new()).unwrap();
            assert_eq!(exact, Some(value.into()), "{term:?} at {at:?}");
            answered += 1;
        }
        assert!(answered > 10_000);
    }
}
