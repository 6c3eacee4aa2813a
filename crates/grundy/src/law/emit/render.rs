//! Writes a term for people, or in a programming language.

use super::code::Code;
use super::language::Language;
use super::plain::needs_steps;
use super::step::{Step, named};
use crate::base::text::commas;
use crate::base::{Locale, Message};
use crate::lang::formula::{FIRST_DEFINED, INDEX, MEMBER, Sizes};
use crate::lang::{Binary, Clause, Expr, Family, Kind, Sequence, Unary};

/// Writes terms. With no language, it writes for people.
pub(crate) struct Writer {
    pub language: Option<Language>,
    /// The type of the code's numbers.
    int: &'static str,
    /// The language of its words, if it writes for people.
    locale: Locale,
    /// By slot. An empty one stands for a letter.
    pub names: Vec<String>,
    /// Whether it writes a rule, whose numbers may be negative and whose tests guard what follows.
    pub is_rule: bool,
    /// A bit for each slot that may be negative.
    pub signed: u64,
    /// The names that were given a value, which C++ allows only once in a block.
    declared: Vec<String>,
    /// The tables and sequences met so far, which code defines apart, by their index here.
    pub lists: Vec<Expr>,
    /// The steps that must come first: in the function, and in each loop that is being written.
    pub blocks: Vec<Vec<Step>>,
    /// What those in the function work out, and how many variables there are.
    pub worked_out: Vec<(Expr, String)>,
    pub locals: usize,
}

impl Writer {
    pub fn new(language: Option<Language>, names: &[String]) -> Self {
        let (lists, worked_out, declared, locals, signed, is_rule) = Default::default();
        let (locale, names, blocks) = (Locale::ENGLISH, names.into(), vec![Vec::new()]);
        Self {
            language,
            int: "",
            locale,
            names,
            is_rule,
            signed,
            declared,
            lists,
            blocks,
            worked_out,
            locals,
        }
    }

    pub fn for_people(locale: Locale, names: &[String]) -> Self {
        Self { locale, ..Self::new(None, names) }
    }

    pub fn for_code(code: &Code, names: &[String]) -> Self {
        Self { int: code.int, ..Self::new(Some(code.language), names) }
    }

    pub fn for_rule(code: &Code) -> Self {
        Self { is_rule: true, ..Self::for_code(code, &[]) }
    }

    /// Its language, where only code can be meant.
    pub fn code(&self) -> Language {
        self.language.unwrap_or(Language::Python)
    }

    pub fn is_signed(&self, term: &Expr) -> bool {
        self.is_rule && term.may_be_negative(self.signed)
    }

    /// `term` for a function that ignores its sign, as its code does not.
    pub fn unsigned(&self, term: &Expr) -> Expr {
        if self.is_signed(term) { term.clone().call(Unary::Abs) } else { term.clone() }
    }

    /// The name of a slot that is about to get its value.
    pub fn declare(&mut self, slot: usize) -> String {
        while self.declared.contains(&self.names[slot]) {
            self.names[slot] = self.fresh(&format!("{}_", self.names[slot]));
        }
        self.declared.push(self.names[slot].clone());
        self.names[slot].clone()
    }

    /// What a slot is called. A term's own variables take letters that no argument has.
    pub fn name(&self, slot: usize) -> String {
        let (letters, skipped) = match slot {
            _ if self.names.get(slot).is_some_and(|name| !name.is_empty()) => {
                return self.names[slot].clone();
            }
            ..=MEMBER => ('x'..='z', 0),
            INDEX..FIRST_DEFINED => ('i'..='m', slot - INDEX),
            _ => ('r'..='w', slot - FIRST_DEFINED),
        };
        let mut unused = letters.map(String::from).filter(|name| !self.names.contains(name));
        unused.nth(skipped).unwrap_or(format!("v{slot}"))
    }

    pub fn write(&mut self, term: &Expr) -> String {
        if let Some(words) = self.language.is_none().then(|| self.idiom(term)).flatten() {
            return words.text(self.locale).into();
        }
        match (&term.kind, self.language) {
            (Kind::Number(number), _) => self.code().number(*number),
            (Kind::Name(name), _) => name.clone(),
            (Kind::Binary(op @ (Binary::And | Binary::Or), both), _)
                if self.is_rule && needs_steps(&both[1]) =>
            {
                let ([x, y], constant) =
                    ((**both).clone(), named(self.code().truth(*op == Binary::Or)));
                let three = if *op == Binary::And {
                    [x, y, constant]
                } else {
                    [x.call(Unary::Not), y, constant]
                };
                self.code_of_lists(&Kind::If(Box::new(three)).into())
            }
            (Kind::If(three), _)
                if self.is_rule && (term.is_list() || three[1..].iter().any(needs_steps)) =>
            {
                self.code_of_lists(term)
            }
            (Kind::Given(_) | Kind::Member(..), _) if self.is_rule => self.code_of_lists(term),
            (
                Kind::Binary(op @ (Binary::Divide | Binary::Remainder), both),
                Some(Language::Cpp | Language::Rust),
            ) if both.iter().any(|side| self.is_signed(side)) => {
                format!(
                    "floor_{}({})",
                    if *op == Binary::Divide { "div" } else { "mod" },
                    self.all(&**both)
                )
            }
            (Kind::Binary(Binary::ShiftRight, both), Some(Language::Cpp | Language::Rust))
                if self.is_rule && both[1].as_number().is_none_or(|by| by > 63) =>
            {
                format!("{} >> smaller({}, 63)", self.enclosed_side(term, 0), self.write(&both[1]))
            }
            (
                Kind::Binary(op @ (Binary::Gcd | Binary::Zeros | Binary::DigitSum), both),
                language,
            ) => {
                let sizes = both.each_ref().map(|side| self.unsigned(side));
                format!("{}({})", op.name_in(language).unwrap_or_default(), self.all(&sizes))
            }
            (Kind::Slot(slot) | Kind::ListSlot(slot), _) => self.name(*slot),
            (Kind::Given(letter), None) => match char::from_u32(letter.numbers[0] as u32) {
                Some(letter) if letter != '"' => format!("\"{letter}\""),
                _ => letter.numbers[0].to_string(),
            },
            (Kind::Given(letter), _) => letter.numbers[0].to_string(),
            (Kind::Unary(Unary::Not, test), None | Some(Language::Python)) => {
                format!(
                    "not {}",
                    self.enclosed(test, matches!(test.kind, Kind::Binary(..) | Kind::If(_)))
                )
            }
            (Kind::Unary(Unary::Not, test), _) => format!("!({})", self.write(test)),
            (Kind::Unary(function, argument), language) => {
                use Unary::{Abs, IsPrime, Isqrt, Lowbit, Negate};
                let argument = match function {
                    Abs | IsPrime | Isqrt | Lowbit | Negate => (**argument).clone(),
                    _ => self.unsigned(argument),
                };
                format!("{}({})", function.name_in(language), self.write(&argument))
            }
            (Kind::Member(digit, set), _) => {
                format!("has_digit({}, {})", self.all(&set.arguments), self.write(digit))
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
            (Kind::Entry(_, argument) | Kind::Among(argument, _), Some(_)) => {
                let argument = self.write(argument);
                self.lists.push(term.clone());
                format!("list{}({argument})", self.lists.len())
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
            (Kind::Binary(op, both), language) if op.name_in(language).is_some() => {
                format!("{}({})", op.name_in(language).unwrap_or_default(), self.all(&**both))
            }
            (Kind::Binary(op, _), _) => {
                let [left, right] = [0, 1].map(|at| self.enclosed_side(term, at));
                let wide = match (overflows_literals(term), self.code()) {
                    (true, Language::Cpp) => "1LL * ".into(),
                    (true, Language::Rust) => format!("1_{} * ", self.int),
                    _ => String::new(),
                };
                format!("{wide}{left} {} {right}", self.symbol(*op))
            }
            (_, Some(_)) => self.code_of_lists(term),
            (Kind::Index(both), _) => format!("{}[{}]", self.write(&both[0]), self.write(&both[1])),
            (Kind::Fold(fold, list), _) => format!("{}({})", fold.name(), self.write(list)),
            (Kind::Arrange(order, list), _) => {
                format!("{}({})", order.name_in(None), self.write(list))
            }
            (Kind::List(items), _) => self.all(items),
            (Kind::Spread(list), _) => format!("*{}", self.write(list)),
            _ => unreachable!("no law has a rule's sets"),
        }
    }

    /// What people put otherwise than code does.
    fn idiom(&mut self, term: &Expr) -> Option<Message> {
        if let Some((item, set)) = self.membership(term) {
            return Some(say!(stated_member, item, set));
        }
        match &term.kind {
            Kind::Unary(Unary::Not, test) => {
                self.membership(test).map(|(item, set)| say!(stated_no_member, item, set))
            }
            Kind::Binary(Binary::And, _) => {
                let [first, second] = chained(term)?;
                let last = self.write(second).split_off(self.enclosed_side(second, 0).len());
                Some((self.write(first) + &last).into())
            }
            Kind::Each(item, clauses) => {
                let item = self.enclosed(item, matches!(item.kind, Kind::If(_))).into();
                Some(clauses.iter().fold(item, |each: Message, clause| match clause {
                    Clause::For { slot, set, .. } => {
                        let ends: Vec<String> =
                            set.arguments.iter().map(|end| self.write(end)).collect();
                        say!(stated_each, each, name = self.name(*slot), set = ends.join(".."))
                    }
                    _ => say!(stated_only, each, test = self.all(clause.expressions())),
                }))
            }
            _ => None,
        }
    }

    /// An item and a set, if `term` says that the one is in the other.
    fn membership(&mut self, term: &Expr) -> Option<(String, Message)> {
        match &term.kind {
            Kind::Among(item, sequence) => Some((self.write(item), describe(sequence))),
            Kind::Member(digit, set) if set.family == Family::Digits => {
                Some((self.write(digit), format!("digits({})", self.all(&set.arguments)).into()))
            }
            _ => {
                let points =
                    points(term).filter(|points| points.len() > 1 && points[0].len() > 1)?;
                let tuples: Vec<String> =
                    points.iter().map(|point| crate::math::show(point)).collect();
                Some((
                    crate::math::show(&self.names[..points[0].len()]),
                    format!("{{{}}}", commas(&tuples)).into(),
                ))
            }
        }
    }

    pub fn all(&mut self, terms: &[Expr]) -> String {
        commas(&terms.iter().map(|term| self.write(term)).collect::<Vec<_>>())
    }

    /// One operand of `term`.
    fn enclosed_side(&mut self, term: &Expr, at: usize) -> String {
        let Kind::Binary(op, both) = &term.kind else { return self.write(term) };
        let is_one_phrase = self.language.is_none()
            && matches!(op, Binary::And | Binary::Or)
            && self.idiom(&both[at]).is_some();
        self.enclosed(&both[at], !is_one_phrase && needs_parentheses(*op, &both[at], at == 0))
    }

    pub fn enclosed(&mut self, term: &Expr, parentheses: bool) -> String {
        if parentheses { format!("({})", self.write(term)) } else { self.write(term) }
    }

    pub fn symbol(&self, op: Binary) -> &'static str {
        let [people, python, others] = match op {
            Binary::Add => ["+"; 3],
            Binary::Subtract => ["-"; 3],
            Binary::Multiply => ["*"; 3],
            Binary::Divide => ["//", "//", "/"],
            Binary::Remainder => ["mod", "%", "%"],
            Binary::Xor => ["xor", "^", "^"],
            Binary::BitAnd => ["&"; 3],
            Binary::BitOr => ["|"; 3],
            Binary::ShiftRight => [">>"; 3],
            Binary::Equal => ["=", "==", "=="],
            Binary::Unequal => ["!="; 3],
            Binary::Less => ["<"; 3],
            Binary::LessOrEqual => ["<="; 3],
            Binary::Greater => [">"; 3],
            Binary::GreaterOrEqual => [">="; 3],
            Binary::And => [phrase!(stated_and).text(self.locale), "and", "&&"],
            Binary::Or => [phrase!(stated_or).text(self.locale), "or", "||"],
            _ => unreachable!("no law has this between its operands"),
        };
        self.language
            .map_or(people, |language| if language == Language::Python { python } else { others })
    }
}

/// Whether `term` only chooses among literals and works on them, and passes the 32 bits that those have.
fn overflows_literals(term: &Expr) -> bool {
    fn is_of_literals(term: &Expr) -> bool {
        match &term.kind {
            Kind::If(three) => three[1..].iter().all(is_of_literals),
            Kind::Binary(op, both) => op.name_in(None).is_none() && both.iter().all(is_of_literals),
            kind => matches!(kind, Kind::Number(_)),
        }
    }
    matches!(term.kind, Kind::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, _))
        && is_of_literals(term)
        && Sizes::new(Vec::new()).of(term).0 > (i32::MAX as u32).into()
}

/// Parentheses are left out only where people and all three languages agree without them.
fn needs_parentheses(outer: Binary, inner: &Expr, is_left: bool) -> bool {
    let level = |op| match op {
        Binary::And | Binary::Or => 0,
        _ if Binary::compares(op) => 1,
        Binary::Add | Binary::Subtract | Binary::Xor => 2,
        _ => 3,
    };
    match &inner.kind {
        Kind::If(_) => true,
        Kind::Binary(op, _) if op.name_in(None).is_some() => false,
        Kind::Binary(op, _) if *op == outer && level(outer) == 0 => false,
        Kind::Binary(op, _) if is_left && *op == outer => {
            level(outer) == 1 || outer == Binary::Remainder
        }
        Kind::Binary(op, _)
            if [*op, outer].iter().any(|op| {
                matches!(op, Binary::Xor | Binary::BitAnd | Binary::BitOr | Binary::ShiftRight)
            }) =>
        {
            true
        }
        Kind::Binary(op, _) => {
            level(*op) <= level(outer) && !(is_left && level(*op) == 2 && level(outer) == 2)
        }
        _ => false,
    }
}

/// The two comparisons of `x <= y and y <= z`.
fn chained(term: &Expr) -> Option<[&Expr; 2]> {
    let Kind::Binary(Binary::And, both) = &term.kind else { return None };
    let [
        Kind::Binary(Binary::Less | Binary::LessOrEqual, low),
        Kind::Binary(Binary::Less | Binary::LessOrEqual, high),
    ] = [&both[0].kind, &both[1].kind]
    else {
        return None;
    };
    (low[1] == high[0]).then_some([&both[0], &both[1]])
}

/// The values of the first slots at which `term` holds, if it only lists those.
fn points(term: &Expr) -> Option<Vec<Vec<i64>>> {
    let Kind::Binary(op, both) = &term.kind else { return None };
    let coordinate = |test: &Expr, at: usize| match &test.kind {
        Kind::Binary(Binary::Equal, sides) if sides[0] == Expr::slot(at) => sides[1].as_number(),
        _ => None,
    };
    match op {
        Binary::Or => {
            let all = [points(&both[0])?, points(&both[1])?].concat();
            all.iter().all(|point| point.len() == all[0].len()).then_some(all)
        }
        Binary::And => {
            let [mut point] = <[_; 1]>::try_from(points(&both[0])?).ok()?;
            point.push(coordinate(&both[1], point.len())?);
            Some(vec![point])
        }
        _ => Some(vec![vec![coordinate(term, 0)?]]),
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
