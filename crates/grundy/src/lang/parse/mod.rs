//! From tokens to a tree, by recursive descent.

mod expression;
mod formula;
mod lexer;

pub(super) use formula::parse_statement;
use lexer::{SEVERAL_MOVES, Token, tokens};

use super::source::{Source, Span};
use super::syntax::{Clause, Expr, Line, MAX_ARITY, Term};
use crate::base::text::quote;
use crate::base::{Error, Message, Result, ToMessage};

/// Limits that keep every walk of a tree short, and within the stack.
const MAX_DEPTH: usize = 100;
const MAX_SIZE: usize = 50_000;
const MAX_CLAUSES: usize = 32;

/// The lines of moves, at least one, and the `where` conditions.
pub(crate) fn parse(source: &Source) -> Result<(Vec<Line>, Vec<Expr>)> {
    let mut parser = Parser::new(source, false)?;
    let (mut lines, mut domain) = (Vec::new(), Vec::new());
    loop {
        match parser.peek() {
            Token::End if lines.is_empty() => {
                return Err(parser.expected(say!(a_move)));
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

/// A position of `arity` expressions, with nothing after it.
pub(crate) fn parse_part(source: &Source, arity: usize) -> Result<Term> {
    let mut parser = Parser { arity: Some(arity), ..Parser::new(source, false)? };
    let part = parser.part()?;
    parser.end().map(|()| part)
}

fn choice_or_sum() -> Message {
    say!(choice_or_sum, several_moves = SEVERAL_MOVES)
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
    /// The length of the first pattern.
    arity: Option<usize>,
    /// Whether it may have the words in which laws are stated.
    is_formula: bool,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, is_formula: bool) -> Result<Self> {
        let tokens = tokens(source, is_formula)?;
        Ok(Self { source, tokens, next: 0, nesting: 0, arity: None, is_formula })
    }

    fn end(&self) -> Result<()> {
        if *self.peek() == Token::End {
            Ok(())
        } else {
            Err(self.expected(say!(an_operator_or_end)))
        }
    }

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
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(format!("`{symbol}`"))) }
    }

    fn expected(&self, what: impl ToMessage) -> Error {
        let Span { start, end } = self.span();
        let cause = match self.peek() {
            Token::End => say!(expected_but_rule_ends, what),
            Token::Break => say!(expected_but_line_ends, what),
            _ => say!(expected_but_found, what, found = quote(&self.source.text[start..end])),
        };
        self.source.error(self.span(), cause)
    }

    fn end_of_line(&self) -> Result<()> {
        let hint = match self.peek() {
            Token::Break | Token::End => return Ok(()),
            Token::Symbol(",") => &choice_or_sum(),
            Token::Symbol("|" | "or" | "->") => SEVERAL_MOVES,
            Token::Symbol("where") => {
                phrase!(where_on_own_line)
            }
            Token::Symbol("and") => phrase!(condition_starts_with_if),
            Token::Symbol("/" | "//" | "%" | "-") => {
                phrase!(count_in_parentheses)
            }
            Token::Name(name) if name == "mod" => phrase!(write_percent),
            Token::Name(name) if name == "else" => {
                phrase!(no_else)
            }
            _ => phrase!(operator_missing),
        };
        Err(self.expected(say!(a_clause_or_end)).with_hint(hint))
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
        self.source.error(span, say!(nests_too_deep, max_depth = MAX_DEPTH))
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
                return Err(self.expected(say!(a_comma_or, close)));
            }
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<(String, Span)> {
        let (Token::Name(name), span) = self.tokens[self.next].clone() else {
            return Err(self.expected(say!(a_name)));
        };
        self.next += 1;
        Ok((name, span))
    }

    fn line(&mut self) -> Result<Line> {
        let start = self.span();
        let form = phrase!(form_of_a_line);
        let names = if self.eat("(") {
            self.items(")", Self::name)
        } else {
            self.name().map(|name| vec![name])
        };
        let names = names.map_err(|error| error.with_hint(form))?;
        self.check_arity(names.len(), self.since(start))?;
        self.expect("->").map_err(|error| error.with_hint(form))?;
        if self.is_at(0, "{") {
            return Err(self.expected(say!(a_position)).with_hint(SEVERAL_MOVES));
        }
        let is_list =
            (0..).find(|&ahead| !self.is_at(ahead, "(")).is_some_and(|at| self.is_at(at, "["));
        let result = if is_list { self.sum()? } else { vec![self.part()?] };
        let clauses = self.clauses()?;
        Ok(Line { span: self.since(start), names, result, clauses })
    }

    fn check_arity(&mut self, len: usize, span: Span) -> Result<()> {
        match *self.arity.get_or_insert(len) {
            _ if !(1..=MAX_ARITY).contains(&len) => {
                Err(self.source.error(span, say!(arity_limit, max_arity = MAX_ARITY)))
            }
            arity if arity == len => Ok(()),
            arity => {
                let cause = say!(other_arity, len, arity);
                let same = say!(same_arity);
                let hint = match arity {
                    1 => say!(two_clauses, first = same, second = choice_or_sum()),
                    _ => same,
                };
                Err(self.source.error(span, cause).with_hint(hint))
            }
        }
    }

    fn part(&mut self) -> Result<Term> {
        self.coordinates().map(Term::Part)
    }

    fn coordinates(&mut self) -> Result<Vec<Expr>> {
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
        Ok(coordinates)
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
                    .error(self.span(), say!(too_many_clauses, max_clauses = MAX_CLAUSES)));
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
}
