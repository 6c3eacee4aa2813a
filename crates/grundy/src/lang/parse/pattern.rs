//! What stands before an arrow: a pattern, or a grid's picture.

use super::Parser;
use super::lexer::Token;
use crate::base::Result;
use crate::lang::grid::{Change, Rewrite};
use crate::lang::source::Span;
use crate::lang::syntax::{Pattern, Piece};

/// Matching goes one level deeper for each.
const MAX_MEMBERS: usize = 200;

fn members(pattern: &Pattern) -> usize {
    match &pattern.piece {
        Piece::List(items) | Piece::Bag(items) => items.iter().map(members).sum(),
        Piece::Text(letters) => letters.len(),
        _ => 1,
    }
}

impl Parser<'_> {
    pub(super) fn pattern(&mut self) -> Result<Pattern> {
        let (token, start) = self.tokens[self.next].clone();
        let piece = match token {
            Token::Symbol(open @ ("(" | "{")) => {
                self.next += 1;
                let close = if open == "(" { ")" } else { "}" };
                let mut items = self.nested(|parser| parser.items(close, Self::pattern))?;
                if let (")", [Pattern { piece: Piece::List(_) | Piece::Bag(_), .. }]) =
                    (close, &items[..])
                {
                    return Ok(items.remove(0));
                }
                if open == "(" { Piece::List(items) } else { Piece::Bag(items) }
            }
            Token::Symbol("*") => {
                self.next += 1;
                Piece::Star(self.name()?.0)
            }
            Token::Number(number) => {
                self.next += 1;
                Piece::Number(number)
            }
            Token::Text(letters) => {
                self.next += 1;
                Piece::Text(letters)
            }
            _ => Piece::Name(self.name()?.0),
        };
        let pattern = Pattern { piece, span: self.since(start) };
        match members(&pattern) {
            ..=MAX_MEMBERS => Ok(pattern),
            _ => Err(self.source.error(pattern.span, say!(pattern_too_long, most = MAX_MEMBERS))),
        }
    }

    /// The rest of a `grid` line, with its images if it is `turned`.
    pub(super) fn rewrites(&mut self) -> Result<Vec<Rewrite>> {
        let (from, columns, _) = self.picture()?;
        self.expect("->")?;
        let (to, width, span) = self.picture()?;
        let rows = from.len() / columns;
        if (to.len(), width) != (from.len(), columns) {
            let cause = say!(
                other_picture_size,
                size = format!("{}x{width}", to.len() / width),
                first = format!("{rows}x{columns}")
            );
            return Err(self.source.error(span, cause));
        }
        let change = |(from, to): (Option<i64>, Option<i64>)| Change { from, to: to.or(from) };
        let rewrite =
            Rewrite { rows, columns, cells: from.into_iter().zip(to).map(change).collect() };
        let maps = if self.eat_name("turned") { Rewrite::MAPS } else { 1 };
        if !matches!(self.peek(), Token::Break | Token::End) {
            return Err(self.expected(say!(turned_or_end)));
        }
        Ok((0..maps).map(|map| rewrite.image(map)).collect())
    }

    /// Its cells, and how many make a row.
    fn picture(&mut self) -> Result<(Vec<Option<i64>>, usize, Span)> {
        let (Token::Text(letters), span) = self.tokens[self.next].clone() else {
            return Err(self.expected(say!(a_picture)));
        };
        self.next += 1;
        let letters: Vec<i64> = letters.into_iter().filter(|&c| c != ' ' as i64).collect();
        let rows: Vec<&[i64]> = letters.split(|&c| c == '/' as i64).collect();
        let first = rows[0].len();
        if first == 0 || rows.iter().any(|row| row.len() != first) {
            let cause = if first == 0 { say!(empty_picture) } else { say!(uneven_rows, first) };
            return Err(self.source.error(span, cause));
        }
        let cells = rows.concat().into_iter().map(|c| Some(c).filter(|&c| c != '?' as i64));
        Ok((cells.collect(), first, span))
    }
}
