//! Expressions and sets.

use super::lexer::Token;
use super::{MAX_DEPTH, MAX_SIZE, Parser};
use crate::base::Result;
use crate::base::text::{nearest, quote};
use crate::lang::operators::{Binary, Unary};
use crate::lang::source::Span;
use crate::lang::syntax::{Expr, Family, Kind, Set};

/// Python's precedence, the loosest first. `not` and the comparisons come after `and`.
const LEVELS: [&[(&str, Binary)]; 9] = [
    &[("or", Binary::Or)],
    &[("and", Binary::And)],
    &[
        ("<", Binary::Less),
        ("<=", Binary::LessOrEqual),
        (">", Binary::Greater),
        (">=", Binary::GreaterOrEqual),
        ("==", Binary::Equal),
        ("!=", Binary::Unequal),
    ],
    &[("|", Binary::BitOr)],
    &[("xor", Binary::Xor)],
    &[("&", Binary::BitAnd)],
    &[("<<", Binary::ShiftLeft), (">>", Binary::ShiftRight)],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[
        ("*", Binary::Multiply),
        ("/", Binary::Divide),
        ("//", Binary::Divide),
        ("%", Binary::Remainder),
    ],
];
const COMPARISON: usize = 2;
const ARITHMETIC: usize = 3;
const PRODUCT: usize = 8;

#[derive(Clone, Copy)]
enum Callee {
    Unary(Unary),
    /// Of two or more numbers.
    Fold(Binary),
    /// With its number of arguments.
    Set(Family, usize),
}

const CALLEES: [(&str, Callee); 15] = [
    ("min", Callee::Fold(Binary::Min)),
    ("max", Callee::Fold(Binary::Max)),
    ("gcd", Callee::Fold(Binary::Gcd)),
    ("abs", Callee::Unary(Unary::Abs)),
    ("isqrt", Callee::Unary(Unary::Isqrt)),
    ("popcount", Callee::Unary(Unary::Popcount)),
    ("ctz", Callee::Unary(Unary::Ctz)),
    ("bitlen", Callee::Unary(Unary::Bitlen)),
    ("is_prime", Callee::Unary(Unary::IsPrime)),
    ("divisors", Callee::Set(Family::Divisors, 1)),
    ("digits", Callee::Set(Family::Digits, 1)),
    ("squares", Callee::Set(Family::Squares, 1)),
    ("primes", Callee::Set(Family::Primes, 1)),
    ("fibonacci", Callee::Set(Family::Fibonacci, 1)),
    ("powers", Callee::Set(Family::Powers, 2)),
];

/// What a formula may call besides.
const IN_FORMULAS: [(&str, Callee); 4] = [
    ("ctz", Callee::Unary(Unary::Twos)),
    ("rank_of_least_prime_factor", Callee::Unary(Unary::LeastPrimeRank)),
    ("count_of_prime_factors", Callee::Unary(Unary::PrimeFactors)),
    ("count_of_distinct_primes", Callee::Unary(Unary::DistinctPrimes)),
];

impl Parser<'_> {
    fn callee(&self, name: &str) -> Option<Callee> {
        let mut known = IN_FORMULAS.iter().filter(|_| self.is_formula).chain(&CALLEES);
        known.find(|(known, _)| *known == name).map(|&(_, callee)| callee)
    }

    pub(super) fn set(&mut self) -> Result<Set> {
        let start = self.span();
        self.set_or_number()?.map_err(|_| {
            let error = self.source.error(self.since(start), say!(number_for_set));
            error.with_hint(say!(how_to_write_sets))
        })
    }

    fn set_or_number(&mut self) -> Result<Result<Set, Expr>> {
        let start = self.span();
        let named = match self.peek() {
            Token::Name(name) if self.is_at(1, "(") => self.callee(name),
            _ => None,
        };
        let (family, arguments) = if let Some(Callee::Set(family, count)) = named {
            (family, self.arguments(count)?)
        } else if self.eat("{") {
            (
                Family::Listed,
                self.nested(|parser| parser.items("}", |parser| parser.expression(0)))?,
            )
        } else if self.is_at(0, "[") {
            return Err(self.expected(say!(a_set)).with_hint(say!(use_braces)));
        } else {
            let first = self.expression(ARITHMETIC)?;
            if !self.eat("..") {
                return Ok(Err(first));
            }
            (Family::Range, vec![first, self.expression(ARITHMETIC)?])
        };
        Ok(Ok(Set { family, arguments, span: self.since(start) }))
    }

    /// The `count` arguments of the call that comes next.
    fn arguments(&mut self, count: usize) -> Result<Vec<Expr>> {
        let (name, start) = self.name()?;
        self.expect("(")?;
        let arguments = self.nested(|parser| parser.items(")", |parser| parser.expression(0)))?;
        if arguments.len() != count {
            let cause = match count {
                1 => say!(takes_one_number, name),
                _ => say!(takes_base_and_bound, name),
            };
            return Err(self.source.error(self.since(start), cause));
        }
        Ok(arguments)
    }

    pub(super) fn node(&self, kind: Kind, start: Span) -> Result<Expr> {
        let expr = Expr { span: self.since(start), ..kind.into() };
        if expr.depth > MAX_DEPTH || expr.size > MAX_SIZE {
            return Err(self.too_deep(expr.span));
        }
        Ok(expr)
    }

    fn binary(&self, operator: Binary, left: Expr, right: Expr) -> Result<Expr> {
        let start = left.span;
        self.node(Kind::Binary(operator, Box::new([left, right])), start)
    }

    /// Takes an operator of `level` or a tighter one, and returns it with its level.
    fn operator(&mut self, level: usize) -> Option<(Binary, usize)> {
        if level <= PRODUCT && self.eat_words("mod") {
            return Some((Binary::Remainder, PRODUCT));
        }
        let mut known =
            (level..LEVELS.len()).flat_map(|at| LEVELS[at].iter().map(move |op| (op, at)));
        known.find(|((symbol, _), _)| self.eat(symbol)).map(|(&(_, operator), at)| (operator, at))
    }

    /// An expression with no operator looser than `level`.
    pub(super) fn expression(&mut self, level: usize) -> Result<Expr> {
        let start = self.span();
        let mut left = if level <= COMPARISON && self.eat("not") {
            let operand = self.nested(|parser| parser.expression(COMPARISON))?;
            self.node(Kind::Unary(Unary::Not, Box::new(operand)), start)?
        } else {
            self.signed()?
        };
        // In `a < b < c`, as in Python, b is compared with both of its neighbours.
        let mut compared: Option<Expr> = None;
        loop {
            if level <= COMPARISON
                && (self.is_at(0, "in") || self.is_at(0, "not") && self.is_at(1, "in"))
            {
                let is_negated = self.eat("not");
                self.expect("in")?;
                let set = self.nested(Self::set)?;
                left = self.node(Kind::Member(Box::new(left), Box::new(set)), start)?;
                if is_negated {
                    left = self.node(Kind::Unary(Unary::Not, Box::new(left)), start)?;
                }
                continue;
            }
            if level <= COMPARISON && self.eat_words("is in") {
                let sequence = Box::new(self.sequence()?);
                left = self.node(Kind::Among(Box::new(left), sequence), start)?;
                continue;
            }
            let Some((operator, at)) = self.operator(level) else {
                return if level == 0 && self.is_formula { self.choice(left) } else { Ok(left) };
            };
            let right = self.nested(|parser| parser.expression(at + 1))?;
            let last = std::mem::replace(&mut compared, (at == COMPARISON).then(|| right.clone()));
            left = match last.filter(|_| at == COMPARISON) {
                Some(middle) => {
                    self.binary(Binary::And, left, self.binary(operator, middle, right)?)?
                }
                None => self.binary(operator, left, right)?,
            };
        }
    }

    pub(super) fn signed(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.eat("-") {
            let operand = self.nested(Self::signed)?;
            return self.node(Kind::Unary(Unary::Negate, Box::new(operand)), start);
        }
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        let base = self.atom()?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.binary(Binary::Power, base, exponent)
    }

    fn atom(&mut self) -> Result<Expr> {
        let (token, start) = self.tokens[self.next].clone();
        let kind = match token {
            Token::Name(name) if self.is_at(1, "(") => return self.call(&name),
            Token::Name(name) => Kind::Name(name),
            Token::Number(number) => Kind::Number(number),
            Token::Symbol("(") => {
                self.next += 1;
                let inner = self.nested(|parser| parser.expression(0))?;
                self.expect(")")?;
                return Ok(Expr { span: self.since(start), ..inner });
            }
            Token::Symbol("[") if self.is_formula => return self.entry(),
            Token::Symbol("[") => {
                return Err(self
                    .expected(say!(a_number_or_name))
                    .with_hint(say!(list_comes_first)));
            }
            _ => return Err(self.expected(say!(a_number_or_name))),
        };
        self.next += 1;
        self.node(kind, start)
    }

    fn call(&mut self, name: &str) -> Result<Expr> {
        let start = self.span();
        let operator = match self.callee(name) {
            None if self.is_formula && name == "g" => {
                let argument = Box::new(self.arguments(1)?.remove(0));
                return self.node(Kind::Itself(argument), start);
            }
            Some(Callee::Fold(operator)) => operator,
            Some(Callee::Unary(operator)) => {
                let operand = Box::new(self.arguments(1)?.remove(0));
                return self.node(Kind::Unary(operator, operand), start);
            }
            Some(Callee::Set(..)) => {
                let error = self.source.error(start, say!(set_for_number, name));
                return Err(error.with_hint(say!(take_members, name)));
            }
            None => {
                let names = CALLEES.map(|(name, _)| name);
                return Err(self
                    .source
                    .error(start, say!(no_such_function, name = quote(name)))
                    .with_hint(match (name, nearest(name, names)) {
                        ("range", _) => say!(write_range),
                        ("pow", _) => say!(write_power),
                        (_, Some(near)) => say!(nearest_name, near),
                        _ => say!(functions_are, names = names.join(", ")),
                    }));
            }
        };
        self.next += 2;
        let mut items = self.nested(|parser| parser.items(")", Self::set_or_number))?.into_iter();
        match (items.len(), items.next()) {
            (1, Some(Ok(set))) if operator != Binary::Gcd => {
                self.node(Kind::Extreme(operator, Box::new(set)), start)
            }
            (2.., Some(Err(first))) if items.as_slice().iter().all(Result::is_err) => {
                let all = items
                    .filter_map(Result::err)
                    .try_fold(first, |all, next| self.binary(operator, all, next))?;
                Ok(Expr { span: self.since(start), ..all })
            }
            _ => {
                let cause = match operator {
                    Binary::Gcd => say!(takes_numbers, name),
                    _ => say!(takes_numbers_or_set, name),
                };
                Err(self.source.error(self.since(start), cause))
            }
        }
    }
}
