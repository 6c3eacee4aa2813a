//! From tokens to a tree, by recursive descent.

use super::lexer::{Token, tokens};
use super::operators::{Binary, Unary};
use super::source::{Source, Span};
use super::syntax::{Clause, Expr, Family, Kind, Line, MAX_ARITY, Set, Term};
use crate::text::{nearest, quote};
use crate::{Error, Result};

/// Limits that keep every walk of a tree short, and within the stack.
const MAX_DEPTH: usize = 100;
const MAX_SIZE: usize = 50_000;
const MAX_CLAUSES: usize = 32;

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

fn callee(name: &str) -> Option<Callee> {
    CALLEES.iter().find(|(known, _)| *known == name).map(|&(_, callee)| callee)
}

/// The lines of moves, at least one, and the `where` conditions.
pub(super) fn parse(source: &Source) -> Result<(Vec<Line>, Vec<Expr>)> {
    let mut parser = Parser { source, tokens: tokens(source)?, next: 0, nesting: 0, arity: None };
    let (mut lines, mut domain) = (Vec::new(), Vec::new());
    loop {
        match parser.peek() {
            Token::End if lines.is_empty() => {
                return Err(parser.expected("a move, such as `n -> n - 1`"));
            }
            Token::End => return Ok((lines, domain)),
            Token::Break => parser.next += 1,
            _ => {
                match parser.eat("where") {
                    true => domain.push(parser.expression(0)?),
                    false => lines.push(parser.line()?),
                }
                parser.end_of_line()?;
            }
        }
    }
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
    /// The length of the first pattern.
    arity: Option<usize>,
}

impl Parser<'_> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the last token that was taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next - 1].1)
    }

    fn is_at(&self, ahead: usize, symbol: &'static str) -> bool {
        self.tokens.get(self.next + ahead).is_some_and(|(token, _)| *token == Token::Symbol(symbol))
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let is_next = self.is_at(0, symbol);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let Span { start, end } = self.span();
        let found = match self.peek() {
            Token::End => "but the rule ends".into(),
            Token::Break => "but the line ends".into(),
            _ => format!("found {}", quote(&self.source.text[start..end])),
        };
        self.source.error(self.span(), format!("expected {what}, {found}"))
    }

    fn end_of_line(&self) -> Result<()> {
        let hint = match self.peek() {
            Token::Break | Token::End => return Ok(()),
            Token::Symbol(",") => {
                "a tuple goes in parentheses, and a sum of parts in square brackets"
            }
            Token::Symbol("where") => {
                "`where` takes a line of its own; a condition on one move uses `if`"
            }
            Token::Symbol("and" | "or") => "a condition starts with `if`",
            Token::Symbol("/" | "//" | "%" | "-") => {
                "a count of copies goes in parentheses: `[p] * (n / 2)`"
            }
            Token::Name(name) if name == "mod" => "write `%` for a remainder",
            Token::Name(name) if name == "else" => {
                "write each case on its own line, with its own `if`"
            }
            _ => "an operator may be missing; moves are parted by line breaks or `;`",
        };
        Err(self.expected("`for`, `if` or the end of the line").with_hint(hint))
    }

    /// Runs `parse` one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_DEPTH {
            return Err(self.too_deep(self.span()));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn too_deep(&self, span: Span) -> Error {
        self.source.error(span, format!("this nests past the limit of {MAX_DEPTH} levels"))
    }

    /// Items parted by commas, up to and with `close`.
    fn items<T>(
        &mut self,
        close: &'static str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.is_at(0, close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<(String, Span)> {
        let (Token::Name(name), span) = self.tokens[self.next].clone() else {
            return Err(self.expected("a name"));
        };
        self.next += 1;
        Ok((name, span))
    }

    fn line(&mut self) -> Result<Line> {
        let start = self.span();
        let form = "a move reads `n -> n - 1`, or for two heaps `(a, b) -> (a - 1, b)`";
        let names = if self.eat("(") {
            self.items(")", Self::name)
        } else {
            self.name().map(|name| vec![name])
        };
        let names = names.map_err(|error| error.with_hint(form))?;
        self.check_arity(names.len(), self.since(start))?;
        self.expect("->").map_err(|error| error.with_hint(form))?;
        let is_list =
            (0..).find(|&ahead| !self.is_at(ahead, "(")).is_some_and(|at| self.is_at(at, "["));
        let result = if is_list { self.sum()? } else { vec![self.part()?] };
        let clauses = self.clauses()?;
        Ok(Line { span: self.since(start), names, result, clauses })
    }

    fn check_arity(&mut self, len: usize, span: Span) -> Result<()> {
        let numbers = |len| if len == 1 { "1 number".into() } else { format!("{len} numbers") };
        match *self.arity.get_or_insert(len) {
            _ if !(1..=MAX_ARITY).contains(&len) => {
                Err(self.source.error(span, format!("a position is 1 to {MAX_ARITY} numbers")))
            }
            arity if arity == len => Ok(()),
            arity => {
                let cause = format!(
                    "this has {}, but the first pattern has {}",
                    numbers(len),
                    numbers(arity)
                );
                Err(self.source.error(span, cause).with_hint(
                    "all positions of a rule have the same length; a sum of parts goes in square brackets",
                ))
            }
        }
    }

    fn part(&mut self) -> Result<Term> {
        let (start, restart) = (self.span(), self.next);
        let mut coordinates = Vec::new();
        if self.eat("(") {
            coordinates = self.items(")", |parser| parser.expression(0))?;
        }
        // One item in parentheses may be only the start of an expression.
        if coordinates.len() < 2
            && !(self.next > restart && self.tokens[self.next - 2].0 == Token::Symbol(","))
        {
            self.next = restart;
            coordinates = vec![self.expression(0)?];
        }
        self.check_arity(coordinates.len(), self.since(start))?;
        Ok(Term::Part(coordinates))
    }

    fn sum(&mut self) -> Result<Vec<Term>> {
        let mut terms = self.repeated()?;
        while self.eat("+") {
            terms.extend(self.repeated()?);
        }
        Ok(terms)
    }

    fn repeated(&mut self) -> Result<Vec<Term>> {
        let list = self.nested(Self::list)?;
        self.repeats_of(list)
    }

    fn repeats_of(&mut self, terms: Vec<Term>) -> Result<Vec<Term>> {
        if !self.eat("*") {
            return Ok(terms);
        }
        let count = self.signed()?;
        self.nested(|parser| parser.repeats_of(vec![Term::Repeat(terms, count)]))
    }

    fn list(&mut self) -> Result<Vec<Term>> {
        if self.eat("(") {
            let terms = self.sum()?;
            return self.expect(")").map(|()| terms);
        }
        self.expect("[")?;
        if self.eat("]") {
            return Ok(Vec::new());
        }
        let mut terms = vec![self.part()?];
        if self.is_at(0, "for") {
            terms = vec![Term::Each(terms, self.clauses()?)];
        } else if self.eat(",") {
            terms.extend(self.items("]", Self::part)?);
            return Ok(terms);
        }
        self.expect("]").map(|()| terms)
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        while self.is_at(0, "for") || self.is_at(0, "if") {
            if clauses.len() == MAX_CLAUSES {
                return Err(self
                    .source
                    .error(self.span(), format!("the limit is {MAX_CLAUSES} clauses")));
            }
            if self.eat("for") {
                let name = self.name()?;
                self.expect("in")?;
                clauses.push(Clause::For { name, slot: 0, set: self.set()? });
            } else {
                self.expect("if")?;
                clauses.push(Clause::If(self.expression(0)?));
            }
        }
        Ok(clauses)
    }

    fn set(&mut self) -> Result<Set> {
        let start = self.span();
        self.set_or_number()?.map_err(|_| {
            let error =
                self.source.error(self.since(start), "this is a number, where a set is needed");
            error.with_hint("write a range as `1..n`, or list the members as `{1, 2, 5}`")
        })
    }

    fn set_or_number(&mut self) -> Result<Result<Set, Expr>> {
        let start = self.span();
        let named = match self.peek() {
            Token::Name(name) if self.is_at(1, "(") => callee(name),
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
            return Err(self
                .expected("a set")
                .with_hint("list the members in braces: `{1, 2, 5}`"));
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
            let wanted = if count == 1 { "one number" } else { "a base and a bound" };
            return Err(self.source.error(self.since(start), format!("`{name}` takes {wanted}")));
        }
        Ok(arguments)
    }

    fn node(&self, mut kind: Kind, start: Span) -> Result<Expr> {
        let (span, children) = (self.since(start), kind.children());
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
        if depth > MAX_DEPTH || size > MAX_SIZE {
            return Err(self.too_deep(span));
        }
        Ok(Expr { kind, span, slots: 0, depth, size })
    }

    fn binary(&self, operator: Binary, left: Expr, right: Expr) -> Result<Expr> {
        let start = left.span;
        self.node(Kind::Binary(operator, Box::new([left, right])), start)
    }

    /// Takes an operator of `level` or a tighter one, and returns it with its level.
    fn operator(&mut self, level: usize) -> Option<(Binary, usize)> {
        let mut known =
            (level..LEVELS.len()).flat_map(|at| LEVELS[at].iter().map(move |op| (op, at)));
        known.find(|((symbol, _), _)| self.eat(symbol)).map(|(&(_, operator), at)| (operator, at))
    }

    /// An expression with no operator looser than `level`.
    fn expression(&mut self, level: usize) -> Result<Expr> {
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
            let Some((operator, at)) = self.operator(level) else { return Ok(left) };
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

    fn signed(&mut self) -> Result<Expr> {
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
            Token::Symbol("[") => {
                return Err(self
                    .expected("a number or a name")
                    .with_hint("a list comes first: `[p] * k`"));
            }
            _ => return Err(self.expected("a number or a name")),
        };
        self.next += 1;
        self.node(kind, start)
    }

    fn call(&mut self, name: &str) -> Result<Expr> {
        let start = self.span();
        let operator = match callee(name) {
            Some(Callee::Fold(operator)) => operator,
            Some(Callee::Unary(operator)) => {
                let operand = Box::new(self.arguments(1)?.remove(0));
                return self.node(Kind::Unary(operator, operand), start);
            }
            Some(Callee::Set(..)) => {
                let error = self
                    .source
                    .error(start, format!("`{name}` is a set, where a number is needed"));
                return Err(
                    error.with_hint(format!("take its members with `for k in {name}(...)`"))
                );
            }
            None => {
                let near = nearest(name, CALLEES.map(|(name, _)| name)).unwrap_or_default();
                return Err(self
                    .source
                    .error(start, format!("there is no function {}", quote(name)))
                    .with_hint(match name {
                        "range" => "write `a..b`, which includes both ends".into(),
                        "pow" => "write `a ** b`".into(),
                        _ => format!("the nearest known name is `{near}`; a product needs its `*`"),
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
                let or_set = if operator == Binary::Gcd { "" } else { ", or one set" };
                Err(self.source.error(
                    self.since(start),
                    format!("`{name}` takes two or more numbers{or_set}"),
                ))
            }
        }
    }
}
