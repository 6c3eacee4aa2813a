//! Writes a term for people, or in a programming language.

use super::language::Language;
use crate::base::{Locale, Message};
use crate::lang::formula::Formula;
use crate::lang::{Binary, Expr, Kind, Sequence, Unary};

/// Writes terms. With no language, it writes for people.
pub(crate) struct Writer<'a> {
    pub language: Option<Language>,
    /// The language of its words, if it writes for people.
    pub locale: Locale,
    pub names: &'a [String],
    /// The tables and sequences met so far, which code defines apart, by their index here.
    pub lists: Vec<&'a Expr>,
}

impl Unary {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Isqrt => "isqrt",
            Self::Twos => "ctz",
            Self::Popcount => "popcount",
            Self::Bitlen => "bitlen",
            Self::LeastPrimeRank => "rank_of_least_prime_factor",
            Self::PrimeFactors => "count_of_prime_factors",
            Self::DistinctPrimes => "count_of_distinct_primes",
            _ => unreachable!("no law has this function"),
        }
    }
}

pub(crate) fn commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl<'a> Writer<'a> {
    pub fn new(language: Option<Language>, names: &'a [String]) -> Self {
        Self { language, locale: Locale::ENGLISH, names, lists: Vec::new() }
    }

    pub fn write(&mut self, term: &'a Expr) -> String {
        match (&term.kind, self.language) {
            (Kind::Number(number), _) => number.to_string(),
            (Kind::Slot(index), _) => self.names[*index].clone(),
            (Kind::Unary(function, argument), _) => {
                format!("{}({})", function.name(), self.write(argument))
            }
            (Kind::Itself(argument), language) => {
                let others = self.names[1..]
                    .iter()
                    .filter(|_| language.is_some())
                    .map(|name| format!(", {name}"));
                let others: String = others.collect();
                format!(
                    "{}({}{others})",
                    if language.is_some() { "grundy" } else { "g" },
                    self.write(argument)
                )
            }
            (Kind::Entry(table, index), None) => {
                format!("[{}][{}]", commas(table), self.write(index))
            }
            (Kind::Among(item, sequence), None) => {
                let words = say!(stated_member, item = self.write(item), set = describe(sequence));
                words.text(self.locale).into()
            }
            (Kind::Entry(_, argument) | Kind::Among(argument, _), Some(_)) => {
                self.lists.push(term);
                format!("list{}({})", self.lists.len(), self.write(argument))
            }
            (Kind::If(three), language) => {
                let [test, then] = [0, 1].map(|at| {
                    self.enclosed(
                        &three[at],
                        matches!(three[at].kind, Kind::If(_)) && language != Some(Language::Rust),
                    )
                });
                let otherwise = self.write(&three[2]);
                match language {
                    None => say!(stated_choice, then, test, otherwise).text(self.locale).into(),
                    Some(Language::Python) => format!("{then} if {test} else {otherwise}"),
                    Some(Language::Cpp) => format!("{test} ? {then} : {otherwise}"),
                    Some(_) => {
                        format!("if {test} {{ {then} }} else {{ {otherwise} }}")
                    }
                }
            }
            (Kind::Binary(op @ (Binary::Min | Binary::Max), both), language) => {
                let name =
                    match (*op == Binary::Min, matches!(language, None | Some(Language::Python))) {
                        (true, true) => "min",
                        (false, true) => "max",
                        (true, false) => "smaller",
                        (false, false) => "larger",
                    };
                format!("{name}({}, {})", self.write(&both[0]), self.write(&both[1]))
            }
            (Kind::Binary(op, both), _) => {
                let [left, right] = [0, 1]
                    .map(|at| self.enclosed(&both[at], needs_parentheses(*op, &both[at], at == 0)));
                format!("{left} {} {right}", self.symbol(*op))
            }
            _ => {
                unreachable!("no law has a rule's sets")
            }
        }
    }

    fn enclosed(&mut self, term: &'a Expr, parentheses: bool) -> String {
        if parentheses { format!("({})", self.write(term)) } else { self.write(term) }
    }

    fn symbol(&self, op: Binary) -> &'static str {
        let [people, python, others] = match op {
            Binary::Add => ["+"; 3],
            Binary::Subtract => ["-"; 3],
            Binary::Multiply => ["*"; 3],
            Binary::Divide => ["//", "//", "/"],
            Binary::Remainder => ["mod", "%", "%"],
            Binary::Xor => ["xor", "^", "^"],
            Binary::Equal => ["=", "==", "=="],
            Binary::Unequal => ["!="; 3],
            Binary::Less => ["<"; 3],
            Binary::LessOrEqual => ["<="; 3],
            Binary::And => [phrase!(stated_and).text(self.locale), "and", "&&"],
            Binary::Or => [phrase!(stated_or).text(self.locale), "or", "||"],
            _ => unreachable!("no law has this between its operands"),
        };
        self.language
            .map_or(people, |language| if language == Language::Python { python } else { others })
    }
}

/// Parentheses are left out only where people and all three languages agree without them.
fn needs_parentheses(outer: Binary, inner: &Expr, is_left: bool) -> bool {
    let level = |op| match op {
        Binary::And | Binary::Or => 0,
        Binary::Equal | Binary::Unequal | Binary::Less | Binary::LessOrEqual => 1,
        Binary::Add | Binary::Subtract | Binary::Xor => 2,
        _ => 3,
    };
    match &inner.kind {
        Kind::If(_) => true,
        Kind::Binary(Binary::Min | Binary::Max, _) => false,
        Kind::Binary(op, _) if is_left && *op == outer => {
            level(outer) == 1 || outer == Binary::Remainder
        }
        Kind::Binary(op, _) if *op == Binary::Xor || outer == Binary::Xor => true,
        Kind::Binary(op, _) => {
            level(*op) <= level(outer) && !(is_left && level(*op) == 2 && level(outer) == 2)
        }
        _ => false,
    }
}

fn describe(Sequence { seeds, factors, constant }: &Sequence) -> Message {
    if factors.is_empty() {
        return format!("{{{}}}", commas(seeds)).into();
    }
    let names: Vec<String> = (1..=factors.len()).map(|back| format!("s(i - {back})")).collect();
    let next = next_member(factors, *constant);
    say!(stated_sequence, seeds = commas(seeds), next = Writer::new(None, &names).write(&next))
}

/// The next member of a sequence, in the last one, the one before it, and so on.
pub(crate) fn next_member(factors: &[i64], constant: i64) -> Expr {
    let terms = factors
        .iter()
        .enumerate()
        .map(|(back, &factor)| (factor < 0, Expr::from(factor.abs()) * Expr::slot(back)));
    terms.fold(Expr::from(0), |sum, (is_less, term)| if is_less { sum - term } else { sum + term })
        + constant
}

impl Formula {
    /// `term`, which is in its names, for people.
    pub(crate) fn words(&self, term: &Expr) -> Message {
        Message::each(|locale| Writer { locale, ..Writer::new(None, &self.names) }.write(term))
    }

    /// The law for people. With `losing`, a law of values is stated as one of losing positions.
    pub(crate) fn statement(&self, losing: bool) -> Message {
        let (term, names) = (self.words(&self.term), commas(&self.names[..self.arity]));
        let position = if self.arity == 1 { names.clone() } else { format!("({names})") };
        let law = match (self.term.is_condition(), losing) {
            (true, _) => say!(stated_losing, position, condition = term),
            (false, true) => say!(stated_losing_by_values, position, names, term),
            (false, false) => arrange!("g({names}) = {term}", names, term),
        };
        match &self.domain {
            Some(domain) => say!(stated_domain, law, domain = self.words(domain)),
            None => law,
        }
    }
}
