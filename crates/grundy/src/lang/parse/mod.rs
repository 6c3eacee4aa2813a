//! From tokens to a tree, by recursive descent.

mod calls;
mod expression;
mod formula;
mod lexer;
mod lists;
mod pattern;

pub(super) use formula::parse_statement;
pub(super) use lexer::SEVERAL_MOVES;
use lexer::{Dialect, Token, tokens};

use super::grid::Rewrite;
use super::rule::Term;
use super::source::{Source, Span};
use super::syntax::{Clause, Expr, Pattern};
use crate::base::text::{is_of_word, quote};
use crate::base::{Error, Message, Result, ToMessage};

/// Limits that keep every walk of a tree short, and within the stack.
const MAX_DEPTH: usize = 100;
const MAX_SIZE: usize = 50_000;
const MAX_CLAUSES: usize = 32;
/// The level of the operators that are tighter than comparisons.
const ARITHMETIC: usize = 3;

/// A rule before its names are bound. It has a line that is no `start` line, or else a grid's.
#[derive(Default)]
pub(super) struct Written {
    pub lines: Vec<WrittenLine>,
    pub conditions: Vec<Condition>,
    pub rewrites: Vec<Rewrite>,
    pub letters: Option<Vec<i64>>,
}

pub(super) struct WrittenLine {
    pub span: Span,
    pub is_start: bool,
    pub pattern: Pattern,
    pub result: Vec<Term>,
    pub clauses: Vec<Clause>,
}

/// A `where` line.
pub(super) struct Condition {
    pub pattern: Option<Pattern>,
    pub test: Expr,
}

pub(super) fn parse(source: &Source) -> Result<Written> {
    let (mut parser, mut written) = (Parser::new(source, Dialect::Rule)?, Written::default());
    while *parser.peek() != Token::End {
        let start = parser.span();
        if *parser.peek() == Token::Break {
            parser.next += 1;
            continue;
        } else if parser.eat("where") {
            let pattern = parser.attempt(|parser| {
                parser.pattern().and_then(|pattern| parser.expect("if").map(|()| pattern))
            });
            written.conditions.push(Condition { pattern, test: parser.expression(0)? });
        } else if !parser.is_at(1, "->") && parser.eat_name("grid") {
            for rewrite in parser.rewrites()? {
                written.rewrites.extend((!written.rewrites.contains(&rewrite)).then_some(rewrite));
            }
        } else {
            written.lines.push(parser.line()?);
        }
        parser.end_of_line()?;
        if !written.rewrites.is_empty() && written.lines.len() + written.conditions.len() > 0 {
            return Err(source.error(parser.since(start), say!(grid_lines_alone)));
        }
    }
    if written.rewrites.is_empty() && written.lines.iter().all(|line| line.is_start) {
        let hint = written.lines.first().map(|_| say!(start_needs_more));
        return Err(hint.into_iter().fold(parser.expected(say!(a_move)), Error::with_hint));
    }
    for (token, _) in &parser.tokens {
        if let Token::Text(letters) = token {
            let is_cell = |c: &&i64| {
                written.rewrites.is_empty() || !"/? ".chars().any(|mark| mark as i64 == **c)
            };
            written.letters.get_or_insert_default().extend(letters.iter().filter(is_cell));
        }
    }
    written.letters.iter_mut().for_each(|letters| {
        letters.sort_unstable();
        letters.dedup();
    });
    Ok(written)
}

/// Each number that a rule's text has, with its place.
pub(super) fn numbers_in(source: &Source) -> Vec<(i64, Span)> {
    let all = tokens(source, source.whole(), Dialect::Rule).unwrap_or_default().into_iter();
    all.filter_map(
        |(token, span)| if let Token::Number(number) = token { Some((number, span)) } else { None },
    )
    .collect()
}

/// An expression with nothing after it.
pub(super) fn parse_alone(source: &Source) -> Result<Expr> {
    let mut parser = Parser::new(source, Dialect::Rule)?;
    let part = parser.expression(0)?;
    parser.end().map(|()| part)
}

/// The items of a problem's line, which commas part.
pub(super) fn parse_items(source: &Source, span: Span) -> Result<Vec<Expr>> {
    let mut parser = Parser::within(source, span, Dialect::Problem)?;
    let mut items = vec![parser.item()?];
    while parser.eat(",") && *parser.peek() != Token::End {
        items.push(parser.item()?);
    }
    parser.end().map(|()| items)
}

pub(super) fn choice_or_sum() -> Message {
    say!(choice_or_sum, several_moves = SEVERAL_MOVES)
}

struct Parser<'a> {
    source: &'a Source,
    tokens: Vec<(Token, Span)>,
    next: usize,
    nesting: usize,
    /// Whether it may have the words in which laws are stated.
    is_formula: bool,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source, dialect: Dialect) -> Result<Self> {
        Self::within(source, source.whole(), dialect)
    }

    fn within(source: &'a Source, span: Span, dialect: Dialect) -> Result<Self> {
        let tokens = tokens(source, span, dialect)?;
        Ok(Self { source, tokens, next: 0, nesting: 0, is_formula: dialect == Dialect::Formula })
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

    /// Takes a word that is no keyword, so that it may be a name elsewhere.
    fn eat_name(&mut self, word: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Name(name) if name == word);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(format!("`{symbol}`"))) }
    }

    /// Whether `//` and one word come before this token, as in a comment of C.
    fn follows_slashes(&self) -> bool {
        let before = self.source.text[..self.span().start].trim_end();
        before.trim_end_matches(is_of_word).trim_end().ends_with("//")
    }

    fn expected(&self, what: impl ToMessage) -> Error {
        let cause = match self.peek() {
            Token::End => say!(expected_but_rule_ends, what),
            Token::Break => say!(expected_but_line_ends, what),
            _ => say!(expected_but_found, what, found = quote(self.source.at(self.span()))),
        };
        self.source.error(self.span(), cause)
    }

    fn end_of_line(&self) -> Result<()> {
        let hint = match self.peek() {
            Token::Break | Token::End => return Ok(()),
            Token::Symbol(",") => &choice_or_sum(),
            Token::Symbol("|" | "or" | "->") => SEVERAL_MOVES,
            Token::Symbol("where") => phrase!(where_on_own_line),
            Token::Symbol("and") => phrase!(condition_starts_with_if),
            Token::Symbol("/" | "//" | "%" | "-") => phrase!(count_in_parentheses),
            Token::Name(name) if name == "mod" => phrase!(write_percent),
            Token::Name(name) if name == "else" => phrase!(no_else),
            Token::Symbol("~") => phrase!(write_two_dots),
            Token::Name(_) if self.follows_slashes() => phrase!(comment_mark),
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

    fn line(&mut self) -> Result<WrittenLine> {
        let (start, form) = (self.span(), phrase!(form_of_a_line));
        let is_start = !self.is_at(1, "->") && self.eat_name("start");
        let hint = if self.is_at(0, "[") { phrase!(lists_in_parentheses) } else { form };
        let pattern = self.pattern().map_err(|error| error.with_hint(hint))?;
        self.expect("->").map_err(|error| error.with_hint(form))?;
        let is_sum =
            (0..).find(|&ahead| !self.is_at(ahead, "(")).is_some_and(|at| self.is_at(at, "["));
        let result = if is_sum { self.sum()? } else { vec![Term::Part(vec![self.expression(0)?])] };
        let clauses = self.clauses()?;
        Ok(WrittenLine { span: self.since(start), is_start, pattern, result, clauses })
    }

    fn part(&mut self) -> Result<Term> {
        if self.is_at(0, "*") {
            return Err(self
                .expected(say!(a_number_or_name))
                .with_hint(say!(lists_in_parentheses)));
        }
        self.conditional().map(|part| Term::Part(vec![part]))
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
        loop {
            let start = self.span();
            let clause = if self.eat("for") {
                self.for_clause()?
            } else if self.eat("if") {
                Clause::If(self.expression(0)?)
            } else if self.eat_name("let") {
                let name = self.name()?;
                self.expect("=")?;
                Clause::Let { name, slot: 0, value: self.expression(0)? }
            } else {
                return Ok(clauses);
            };
            if clauses.len() == MAX_CLAUSES {
                return Err(self
                    .source
                    .error(start, say!(too_many_clauses, max_clauses = MAX_CLAUSES)));
            }
            clauses.push(clause);
        }
    }

    fn for_clause(&mut self) -> Result<Clause> {
        let (is_enclosed, mut names) = (self.eat("("), vec![self.name()?]);
        while self.eat(",") {
            names.push(self.name()?);
        }
        if is_enclosed {
            self.expect(")")?;
        }
        self.expect("in")?;
        let set = self.set()?;
        Ok(match names.len() {
            1 => Clause::For { name: names.remove(0), slot: 0, set },
            _ => Clause::Unpack { names, set },
        })
    }
}
