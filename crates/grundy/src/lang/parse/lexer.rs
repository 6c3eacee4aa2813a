//! Cuts a rule into tokens.

use crate::base::text::{folded, is_of_word, plain, quote};
use crate::base::{Locale, Message, Result, wording};
use crate::lang::source::{Source, Span, is_rule, quote_mark};
use crate::math::parse_number;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Number(i64),
    Name(String),
    /// The characters of a string.
    Text(Vec<i64>),
    /// An operator, a bracket or a keyword.
    Symbol(&'static str),
    /// A line break outside brackets, or a semicolon.
    Break,
    End,
}

pub(crate) const SEVERAL_MOVES: &Message = phrase!(several_moves);

const KEYWORDS: [&str; 8] = ["for", "in", "if", "where", "and", "or", "not", "xor"];

/// The longest first.
const SYMBOLS: [&str; 27] = [
    "->", "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%", "&", "|",
    "<", ">", "(", ")", "[", "]", "{", "}", ",", "~",
];

/// What people bring from other notations, and what to write for it.
const FOREIGN: [(&str, &Message); 10] = [
    ("^", phrase!(write_power_or_xor)),
    ("&&", phrase!(write_and)),
    ("||", phrase!(write_or)),
    ("=>", phrase!(write_arrow)),
    ("...", phrase!(write_two_dots)),
    ("..=", phrase!(write_plain_dots)),
    ("…", phrase!(write_two_dots)),
    ("=", phrase!(write_equals)),
    ("!", phrase!(write_not)),
    (":", phrase!(no_colon)),
];

/// What a character from a Chinese keyboard or a word processor stands for.
fn spelling(c: char) -> String {
    match c {
        '→' => "->".into(),
        '≤' => "<=".into(),
        '≥' => ">=".into(),
        '≠' => "!=".into(),
        '×' => "*".into(),
        '÷' => "/".into(),
        '【' => "[".into(),
        '】' => "]".into(),
        '《' => "<".into(),
        '》' => ">".into(),
        '–' => "-".into(),
        _ => quote_mark(c).unwrap_or(plain(c)).into(),
    }
}

/// The phrases in which other languages state a law, the longest first, each with its English.
fn stated_phrases() -> Vec<(String, String)> {
    let mut phrases = Vec::new();
    for (id, template) in Locale::all().flat_map(|locale| locale.family("stated_")) {
        let pairs = wording(template).into_iter().zip(wording(Locale::ENGLISH.template(id)));
        let foreign = pairs.filter(|(own, _)| !folded(own).is_ascii());
        phrases.extend(foreign.map(|(own, english)| (folded(own.trim()), format!(" {english} "))));
    }
    phrases.sort_by(|x: &(String, _), y| y.0.len().cmp(&x.0.len()).then(x.cmp(y)));
    phrases
}

/// What the source of a problem's statement has for operators, the longest first.
const LATEX: [(&str, &str); 11] = [
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("\\leq", "<="),
    ("\\geq", ">="),
    ("\\neq", "!="),
    ("\\le", "<="),
    ("\\ge", ">="),
    ("\\ne", "!="),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("$", " "),
];

fn raised_digit(c: char) -> Option<char> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..).find_map(|(raised, digit)| (raised == c).then_some(digit))
}

/// What a text is, which decides the marks that it may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Rule,
    /// `=` compares, and `...` continues a sequence.
    Formula,
    /// As in a problem's statement, `=` compares, and a power is `10^9`, `10^{9}` or `10⁹`. A number
    /// past 64 bits stands as the largest within them.
    Problem,
}

/// The text as it is meant, and for each of its bytes, where it was typed.
fn as_meant(source: &Source, within: Span, dialect: Dialect) -> (String, Vec<Span>) {
    let (mut text, mut origins) = (String::new(), Vec::new());
    let phrases = match dialect {
        Dialect::Rule => Vec::new(),
        Dialect::Formula => stated_phrases(),
        Dialect::Problem => LATEX.map(|(own, plain)| (own.into(), plain.into())).into(),
    };
    let (is_problem, mut taken, mut is_in_power) =
        (dialect == Dialect::Problem, within.start, false);
    for (start, c) in source.text[..within.end].char_indices() {
        let rest = || source.text[start..].chars();
        let is_next =
            |phrase: &str| rest().map(plain).take(phrase.chars().count()).eq(phrase.chars());
        if start < taken {
            continue;
        } else if let Some((phrase, english)) = phrases.iter().find(|(phrase, _)| is_next(phrase)) {
            taken = start + rest().take(phrase.chars().count()).map(char::len_utf8).sum::<usize>();
            text += english;
            origins.resize(text.len(), Span { start, end: taken });
            continue;
        }
        match (c, raised_digit(c)) {
            (_, Some(digit)) if is_problem => {
                if !source.text[..start].ends_with(|c| raised_digit(c).is_some()) {
                    text += "**";
                }
                text.push(digit);
            }
            ('{', _) if is_problem && source.text[..start].ends_with('^') => {
                is_in_power = true;
                text.push('(');
            }
            ('}', _) if std::mem::take(&mut is_in_power) => text.push(')'),
            ('^' | '＾', _) if is_problem => text += "**",
            // A Chinese keyboard gives two long dashes for one.
            ('—', _) if source.text[..start].ends_with('—') => {}
            ('—', _) => text.push('-'),
            _ => text += &spelling(c),
        }
        origins.resize(text.len(), Span { start, end: start + c.len_utf8() });
    }
    (text, origins)
}

pub(crate) fn tokens(
    source: &Source,
    within: Span,
    dialect: Dialect,
) -> Result<Vec<(Token, Span)>> {
    let is_formula = dialect == Dialect::Formula;
    let (text, origins) = as_meant(source, within, dialect);
    let (mut tokens, mut at, mut open) = (Vec::<(Token, Span)>::new(), 0, Vec::new());
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let span = |len: usize| origins[at].to(origins[at + len - 1]);
        let run = |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
        let foreign = FOREIGN.into_iter().find(|(mark, _)| rest.starts_with(mark));
        let (token, len) = match (c, symbol, foreign) {
            ('#', ..) => (None, run(|c| !matches!(c, '\n' | '\r'))),
            (' ', ..) => (None, 1),
            ('\n' | '\r', ..) => (open.is_empty().then_some(Token::Break), 1),
            (';', ..) => (Some(Token::Break), 1),
            // A rule that a shell has left in its quotes is no string.
            ('"' | '\'', ..) if at > 0 || !rest[1..].split(c).next().is_some_and(is_rule) => {
                let end =
                    rest[1..].find([c, '\n', '\r']).filter(|&end| rest[1 + end..].starts_with(c));
                let end = end.ok_or_else(|| source.error(span(1), say!(string_not_closed)))?;
                let inside = &source.text[origins[at].end..origins[at + 1 + end].start];
                (Some(Token::Text(inside.chars().map(|c| plain(c) as i64).collect())), end + 2)
            }
            ('=', None, Some(("=", _))) if is_after_let(&tokens) => (Some(Token::Symbol("=")), 1),
            (':', ..) if open.last() == Some(&'[') => (Some(Token::Symbol(":")), 1),
            ('=', None, Some(("=", _))) if dialect != Dialect::Rule => {
                (Some(Token::Symbol("==")), 1)
            }
            ('.', _, Some(("...", _))) if is_formula => (Some(Token::Symbol("...")), 3),
            ('0'..='9', ..) => {
                let len = run(is_of_word);
                let is_long = || dialect == Dialect::Problem && parse_number(&rest[..len]).is_ok();
                let number = number(&rest[..len])
                    .or_else(|cause| is_long().then_some(Token::Number(i64::MAX)).ok_or(cause));
                (Some(number.map_err(|cause| source.error(span(len), cause))?), len)
            }
            _ if is_of_word(c) => {
                let word = &rest[..run(is_of_word)];
                let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == word);
                (Some(keyword.map_or_else(|| Token::Name(word.into()), Token::Symbol)), word.len())
            }
            (_, _, Some((mark, hint))) if symbol.is_none_or(|symbol| symbol.len() < mark.len()) => {
                let cause = say!(foreign_mark, mark);
                let line =
                    tokens.rsplit(|(token, _)| *token == Token::Break).next().unwrap_or_default();
                let has = |word| line.iter().any(|(token, _)| *token == Token::Symbol(word));
                let joins_moves = ["||", "&&"].contains(&mark) && has("->") && !has("if");
                let hint = if joins_moves { SEVERAL_MOVES } else { hint };
                return Err(source.error(span(mark.len()), cause).with_hint(hint));
            }
            (_, Some(symbol), _) => {
                match c {
                    '(' | '[' | '{' => open.push(c),
                    ')' | ']' | '}' => drop(open.pop()),
                    _ => {}
                }
                (Some(Token::Symbol(symbol)), symbol.len())
            }
            _ => {
                let error =
                    source.error(span(1), say!(meaningless_mark, mark = quote(&c.to_string())));
                return Err(if c == '.' {
                    error.with_hint(say!(numbers_are_whole))
                } else {
                    error
                });
            }
        };
        tokens.extend(token.map(|token| (token, span(len))));
        at += len;
    }
    let end = tokens
        .iter()
        .rfind(|(token, _)| *token != Token::Break)
        .map_or(within.start, |(_, span)| span.end);
    tokens.push((Token::End, Span { start: end, end }));
    Ok(tokens)
}

fn is_after_let(tokens: &[(Token, Span)]) -> bool {
    matches!(tokens, [.., (Token::Name(word), _), (Token::Name(_), _)] if word == "let")
}

fn number(word: &str) -> Result<Token, Message> {
    let too_large = || say!(too_large_in_rule, word = quote(word));
    // A long exponent would take a while to work out, only to be refused.
    if word
        .split_once(['e', 'E'])
        .is_some_and(|(_, power)| power.parse::<u64>().is_ok_and(|p| p > 99))
    {
        return Err(too_large());
    }
    match parse_number(word) {
        Ok(number) => number.try_into().map(Token::Number).map_err(|_| too_large()),
        Err(_) => Err(say!(product_needs_star, word = quote(word))),
    }
}
