//! Expressions that automata can follow, though they cannot follow their parts.

use super::arithmetic::Cases;
use super::expression::Compiler;
use super::functions::Tally;
use crate::base::Result;
use crate::lang::{Binary, Expr, Kind, Unary};
use crate::math::Linear;
use crate::proof::automaton::Automaton;

/// The largest modulus of a count of digits, and the largest number that one is compared with.
const MOST_COUNTED: i64 = 16;

impl Compiler<'_> {
    /// The cases of a count of digits modulo a small number or compared with one, of
    /// `isqrt(d * x * x)`, and of `x * y == 0`.
    pub(super) fn idiom(self, expr: &Expr, within: &Automaton) -> Result<Option<Cases>> {
        let logic = self.logic;
        let (operator, [x, y]) = match &expr.kind {
            Kind::Binary(operator, both) => (*operator, &**both),
            Kind::Unary(Unary::Isqrt, square) => {
                let Some((d, x)) = multiple_of_square(square) else { return Ok(None) };
                let size = x.clone().call(Unary::Abs);
                return self.varying(&size, within, |when, x| logic.times_root(d, when, x));
            }
            _ => return Ok(None),
        };
        match (operator, x.as_number(), y.as_number()) {
            (Binary::Remainder, _, Some(modulus @ 1..=MOST_COUNTED)) => {
                self.digits(x, Tally::Modulo(modulus), within)
            }
            (Binary::Equal | Binary::Unequal, _, Some(0))
                if matches!(x.kind, Kind::Binary(Binary::Multiply, _)) =>
            {
                let sizes = factors(x).into_iter().map(|factor| factor.clone().call(Unary::Abs));
                let least = Expr::joined(Binary::Min, sizes);
                self.number(&least.op(operator, 0), within).map(Some)
            }
            (_, None, Some(bound @ 0..=MOST_COUNTED))
            | (_, Some(bound @ 0..=MOST_COUNTED), None)
                if operator.compares() =>
            {
                let is_first = x.as_number().is_none();
                // All counts above the bound compare alike.
                let counts =
                    self.digits(if is_first { x } else { y }, Tally::UpTo(bound + 1), within)?;
                let compare = |when: &Automaton, count: &Linear| match is_first {
                    true => logic.binary(operator, when, count, &bound.into()),
                    false => logic.binary(operator, when, &bound.into(), count),
                };
                counts.map(|counts| logic.then(within, counts, compare)).transpose()
            }
            _ => Ok(None),
        }
    }

    /// The cases of `count` as it is tallied, if it counts the digits of a number that varies.
    fn digits(self, count: &Expr, tally: Tally, within: &Automaton) -> Result<Option<Cases>> {
        let Some((function, x, base)) = count_of_digits(count) else { return Ok(None) };
        // A zero in base 4 or 8 is two or three in base 2.
        let (base, bits) = match (function, base) {
            (Unary::Twos, 4 | 8) => (2, i64::from(base.ilog2())),
            _ => (base, 1),
        };
        let logic = self.logic;
        self.varying(x, within, |when, x| {
            let relation = logic.count_digits(function, base, tally.times(bits))?;
            let count = logic.call(&relation, when, std::slice::from_ref(x))?;
            if bits == 1 {
                return Ok(count);
            }
            logic.then(when, count, |when, count| {
                logic.binary(Binary::Divide, when, count, &bits.into())
            })
        })
    }

    /// `None` if `x` is a constant in each case, where plain arithmetic does.
    fn varying(
        self,
        x: &Expr,
        within: &Automaton,
        next: impl FnMut(&Automaton, &Linear) -> Result<Cases>,
    ) -> Result<Option<Cases>> {
        let cases = self.number(x, within)?;
        let varies = cases.iter().any(|case| case.value.as_number().is_none());
        varies.then(|| self.logic.then(within, cases, next)).transpose()
    }
}

fn factors(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Binary(Binary::Multiply, both) => both.iter().flat_map(factors).collect(),
        Kind::Binary(Binary::Power, both) if both[1].as_number() == Some(2) => vec![&both[0]; 2],
        _ => vec![expr],
    }
}

/// `expr` as d and x, if it is d x x in any order.
fn multiple_of_square(expr: &Expr) -> Option<(i64, &Expr)> {
    let (numbers, others): (Vec<_>, Vec<_>) =
        factors(expr).into_iter().partition(|factor| factor.as_number().is_some());
    let d = numbers.iter().try_fold(1i64, |d, number| d.checked_mul(number.as_number()?))?;
    match others[..] {
        [x, same] if x == same => Some((d, x)),
        _ => None,
    }
}

/// What `expr` counts, by its name in base 2, of which number and in which base.
fn count_of_digits(expr: &Expr) -> Option<(Unary, &Expr, i64)> {
    match &expr.kind {
        Kind::Unary(function @ (Unary::Twos | Unary::Popcount | Unary::Bitlen), x) => {
            Some((*function, x, 2))
        }
        Kind::Binary(Binary::Zeros, both) => Some((Unary::Twos, &both[0], both[1].as_number()?)),
        Kind::Binary(Binary::DigitSum, both) => {
            Some((Unary::Popcount, &both[0], both[1].as_number()?))
        }
        _ => None,
    }
}
