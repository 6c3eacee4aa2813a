//! The functions. None but `xor` is a keyword: a name is one only before `(`.

use super::Parser;
use super::lexer::Token;
use crate::base::Result;
use crate::base::text::{nearest, quote};
use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::syntax::{Expr, Family, Kind, Order, Set};

#[derive(Clone, Copy, PartialEq)]
enum Callee {
    Unary(Unary),
    /// Of a number and a base.
    InBase(Binary),
    /// These two are of a list, or of their arguments.
    Fold(Fold),
    Arrange(Order),
    /// With its number of arguments.
    Set(Family, usize),
}

const CALLEES: [(&str, Callee); 34] = [
    ("min", Callee::Fold(Fold::By(Binary::Min))),
    ("max", Callee::Fold(Fold::By(Binary::Max))),
    ("gcd", Callee::Fold(Fold::By(Binary::Gcd))),
    ("sum", Callee::Fold(Fold::By(Binary::Add))),
    ("xor", Callee::Fold(Fold::By(Binary::Xor))),
    ("bit_or", Callee::Fold(Fold::By(Binary::BitOr))),
    ("len", Callee::Fold(Fold::Len)),
    ("mex", Callee::Fold(Fold::Mex)),
    ("all", Callee::Fold(Fold::All)),
    ("any", Callee::Fold(Fold::Any)),
    ("count", Callee::Fold(Fold::Count)),
    ("leading", Callee::Fold(Fold::Leading)),
    ("distinct", Callee::Arrange(Order::Distinct)),
    ("unpaired", Callee::Arrange(Order::Unpaired)),
    ("sorted", Callee::Arrange(Order::Rising)),
    ("reversed", Callee::Arrange(Order::Reversed)),
    ("abs", Callee::Unary(Unary::Abs)),
    ("isqrt", Callee::Unary(Unary::Isqrt)),
    ("popcount", Callee::Unary(Unary::Popcount)),
    ("ctz", Callee::Unary(Unary::Ctz)),
    ("bitlen", Callee::Unary(Unary::Bitlen)),
    ("lowbit", Callee::Unary(Unary::Lowbit)),
    ("highbit", Callee::Unary(Unary::Highbit)),
    ("is_prime", Callee::Unary(Unary::IsPrime)),
    ("digit_sum", Callee::InBase(Binary::DigitSum)),
    ("divisors", Callee::Set(Family::Divisors, 1)),
    ("digits", Callee::Set(Family::Digits, 1)),
    ("squares", Callee::Set(Family::Squares, 1)),
    ("primes", Callee::Set(Family::Primes, 1)),
    ("fibonacci", Callee::Set(Family::Fibonacci, 1)),
    ("powers", Callee::Set(Family::Powers, 2)),
    ("rank_of_least_prime_factor", Callee::Unary(Unary::LeastPrimeRank)),
    ("count_of_prime_factors", Callee::Unary(Unary::PrimeFactors)),
    ("count_of_distinct_primes", Callee::Unary(Unary::DistinctPrimes)),
];

fn name_of(callee: Callee) -> Option<&'static str> {
    CALLEES.iter().find(|(_, known)| *known == callee).map(|&(name, _)| name)
}

impl Unary {
    /// What a rule calls it, if it is a function.
    pub fn name(self) -> Option<&'static str> {
        name_of(Callee::Unary(if self == Self::Twos { Self::Ctz } else { self }))
    }
}

impl Family {
    /// The function that gives such a set, if one does.
    pub fn name(self) -> Option<&'static str> {
        (1..=2).find_map(|arguments| name_of(Callee::Set(self, arguments)))
    }
}

impl Parser<'_> {
    fn callee(&self, name: &str) -> Option<Callee> {
        if self.is_formula && name == "ctz" {
            return Some(Callee::Unary(Unary::Twos));
        }
        CALLEES.iter().find(|(known, _)| *known == name).map(|&(_, callee)| callee)
    }

    pub(super) fn is_at_a_set_call(&self) -> bool {
        matches!(self.peek(), Token::Name(name)
            if self.is_at(1, "(") && matches!(self.callee(name), Some(Callee::Set(..))))
    }

    pub(super) fn call(&mut self, name: &str) -> Result<Expr> {
        let (start, callee) = (self.span(), self.callee(name));
        if callee.is_none() && !(self.is_formula && name == "g") {
            let names = CALLEES.map(|(name, _)| name);
            let error = self.source.error(start, say!(no_such_function, name = quote(name)));
            return Err(error.with_hint(match (name, nearest(name, names)) {
                ("range", _) => say!(write_range),
                ("pow", _) => say!(write_power),
                (_, Some(near)) => say!(nearest_name, near),
                _ => say!(functions_are, names = names.join(", ")),
            }));
        }
        self.next += 1;
        let list = self.display(")")?;
        let span = self.since(start);
        let mut arguments = if let Kind::List(items) = list.kind { items } else { vec![list] };
        let are_plain = !arguments.iter().any(Expr::is_spread);
        let callee = match (name, arguments.len()) {
            ("ctz", 2) => Some(Callee::InBase(Binary::Zeros)),
            ("digits", 2) => Some(Callee::Set(Family::Digits, 2)),
            _ => callee,
        };
        let kind = match (callee, arguments.len()) {
            (Some(Callee::InBase(operator)), 1 | 2) => {
                let both = [arguments.remove(0), arguments.pop().unwrap_or(10.into())];
                Kind::Binary(operator, Box::new(both))
            }
            (None, 1) => Kind::Itself(Box::new(arguments.remove(0))),
            (Some(Callee::Unary(operator)), 1) => {
                Kind::Unary(operator, Box::new(arguments.remove(0)))
            }
            (Some(Callee::Set(family, count)), len) if len == count => {
                Kind::Members(Box::new(Set { family, arguments, span }))
            }
            (Some(Callee::Fold(Fold::By(operator))), 2..) if are_plain => {
                let first = arguments.remove(0);
                let all =
                    arguments.into_iter().try_fold(first, |all, x| self.binary(operator, all, x));
                return all.map(|all| Expr { span, ..all });
            }
            (Some(callee @ (Callee::Fold(_) | Callee::Arrange(_))), len @ 1..) => {
                let is_one_list = len == 1 && are_plain;
                let list = if is_one_list {
                    arguments.remove(0)
                } else {
                    self.node(Kind::List(arguments), start)?
                };
                match callee {
                    Callee::Arrange(order) => Kind::Arrange(order, Box::new(list)),
                    Callee::Fold(fold) => Kind::folded(fold, list),
                    _ => unreachable!("it is one of the two"),
                }
            }
            (callee, _) => {
                let cause = match callee {
                    Some(Callee::Fold(_) | Callee::Arrange(_)) => say!(takes_numbers_or_set, name),
                    Some(Callee::Set(_, 2)) => say!(takes_base_and_bound, name),
                    _ => say!(takes_one_number, name),
                };
                return Err(self.source.error(span, cause));
            }
        };
        self.node(kind, start)
    }
}
