//! A rule as a tree.

use std::sync::Arc;

use super::grid::Rewrite;
use super::operators::{Binary, Fold, Unary};
use super::parameters::{Given, Sort, Value};
use super::schema::Schema;
use super::source::{Source, Span, uncommented};

/// The most fields in a position.
pub(crate) const MAX_ARITY: usize = 16;
/// The most names that a line can bind: the position's fields, then the rest.
pub(crate) const MAX_SLOTS: usize = 48;

/// The values of a line's names.
pub(crate) type Frame = [i64; MAX_SLOTS];

pub(crate) type Name = (String, Span);

/// A rule whose names are all bound.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) source: Source,
    /// How many fields a position has.
    pub arity: usize,
    pub schema: Schema,
    pub lines: Vec<Line>,
    /// The lines of a grid, with their images.
    pub rewrites: Vec<Rewrite>,
    /// The `start` lines, as a rule of their own.
    pub opening: Option<Arc<Rule>>,
    /// The `where` conditions, and their slots, which begin with a name for each field.
    pub domain: Vec<Expr>,
    pub whole: Names,
    /// The characters of its strings, rising, if it has any string.
    pub letters: Option<Vec<i64>>,
    /// Each use of a parameter that has a value.
    pub uses: Vec<(Name, Value)>,
    /// The parameters that have no value, each where it is first used. They stand as 1, so such a
    /// rule must not be played.
    pub(crate) free: Vec<Name>,
    /// Whether it is the game of one member of a list, which its text does not give directly.
    pub is_of_members: bool,
}

/// One kind of move.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub span: Span,
    pub names: Names,
    /// The move leaves the sum of these.
    pub result: Vec<Term>,
    /// Those that match its pattern come first.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// The name in each slot.
    pub slots: Vec<Name>,
    /// A bit for each slot that holds a list.
    pub lists: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub piece: Piece,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Name(String),
    Star(String),
    Number(i64),
    Text(Vec<i64>),
    /// In parentheses: a tuple, or a list.
    List(Vec<Pattern>),
    Bag(Vec<Pattern>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// A position: as it is written, one expression, and once it is bound, one for each field.
    Part(Vec<Expr>),
    /// `LIST * count`
    Repeat(Vec<Term>, Expr),
    /// `[position for ...]`
    Each(Vec<Term>, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For {
        name: Name,
        slot: usize,
        set: Set,
    },
    If(Expr),
    Let {
        name: Name,
        slot: usize,
        value: Expr,
    },
    /// `for (a, b) in SET`, until it is bound.
    Unpack {
        names: Vec<Name>,
        set: Set,
    },
    /// Each way that the list or the bag in `slot` is made of `items`. A bag's stars come last.
    /// With `members_rise`, only those in which the members that it names come in rising order.
    Match {
        slot: usize,
        is_bag: bool,
        members_rise: bool,
        items: Vec<Item>,
    },
}

/// What some members of a list must be, or the slot that takes them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Equal(Expr),
    Any(usize),
    Star(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub family: Family,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Rising, as braces make it.
    Bag,
    Rising,
    Reversed,
    /// Rising, with no repeats.
    Distinct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Range,
    Listed,
    /// The members of one list, in its order and with its repeats.
    List,
    Divisors,
    Digits,
    Squares,
    Primes,
    Fibonacci,
    Powers,
}

/// The one tree of expressions: of rules, of laws, and of what a user asks to check.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: Kind,
    pub span: Span,
    /// A bit for each slot that it reads.
    pub slots: u64,
    /// The height of the tree and its number of nodes, which the parser limits.
    pub depth: usize,
    pub size: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Number(i64),
    /// Binding turns it into a slot, or a parameter's number.
    Name(String),
    Slot(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The least or the largest member, by [`Binary::Min`] or [`Binary::Max`].
    Extreme(Binary, Box<Set>),
    Member(Box<Expr>, Box<Set>),
    /// A condition, and the values for when it holds and when it does not.
    If(Box<[Expr; 3]>),
    /// The entry at an index from 0.
    Entry(Arc<[i64]>, Box<Expr>),
    /// Only formulas have this kind and the next.
    Among(Box<Expr>, Box<Sequence>),
    /// The law itself, with this as its first variable. A guess has it at most once in a branch.
    Itself(Box<Expr>),
    Fold(Fold, Box<Expr>),
    /// A list, and an index from 0, or from -1 at its end.
    Index(Box<[Expr; 2]>),
    /// -1, 0 or 1, as the first list comes before the second in a dictionary, is it, or comes after.
    Compare(Box<[Expr; 2]>),
    /// This kind and all that follow are lists.
    ListSlot(usize),
    Given(Given),
    Members(Box<Set>),
    /// Its items are numbers and spreads.
    List(Vec<Expr>),
    Spread(Box<Expr>),
    /// A comprehension.
    Each(Box<Expr>, Vec<Clause>),
    Arrange(Order, Box<Expr>),
    /// Whether each end is written; and the list, the ends and the step.
    Slice([bool; 2], Box<[Expr; 4]>),
}

/// A rising sequence. With no factors, it ends after its seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    pub seeds: Vec<i64>,
    /// The next member is the constant plus these times the last, the one before it, and so on.
    pub factors: Vec<i64>,
    pub constant: i64,
}

macro_rules! children {
    ($kind:expr, $iter:ident, $expressions:ident, $($borrow:tt)+) => {{
        let mut clauses: $($borrow)+ [Clause] = $($borrow)+ [];
        let (one, many): (Option<$($borrow)+ Expr>, $($borrow)+ [Expr]) = match $kind {
            Self::Number(_) | Self::Name(_) | Self::Slot(_) | Self::ListSlot(_) | Self::Given(_) => {
                (None, $($borrow)+ [])
            }
            Self::Unary(_, one) | Self::Entry(_, one) | Self::Among(one, _) | Self::Itself(one)
            | Self::Fold(_, one) | Self::Spread(one) | Self::Arrange(_, one) => {
                (Some(one), $($borrow)+ [])
            }
            Self::Binary(_, both) | Self::Index(both) | Self::Compare(both) => (None, $($borrow)+ **both),
            Self::If(three) => (None, $($borrow)+ **three),
            Self::Slice(_, four) => (None, $($borrow)+ **four),
            Self::List(items) => (None, items),
            Self::Extreme(_, set) | Self::Members(set) => (None, $($borrow)+ set.arguments),
            Self::Member(item, set) => (Some(item), $($borrow)+ set.arguments),
            Self::Each(item, own) => {
                clauses = own;
                (Some(item), $($borrow)+ [])
            }
        };
        many.$iter().chain(one).chain(clauses.$iter().flat_map(Clause::$expressions))
    }};
}

macro_rules! expressions {
    ($clause:expr, $from:ident, $($borrow:tt)+) => {
        match $clause {
            Self::For { set, .. } | Self::Unpack { set, .. } => $($borrow)+ set.arguments,
            Self::If(one) | Self::Let { value: one, .. } => std::slice::$from(one),
            Self::Match { .. } => $($borrow)+ [],
        }
    };
}

impl Clause {
    pub fn expressions(&self) -> &[Expr] {
        expressions!(self, from_ref, &)
    }

    pub fn expressions_mut(&mut self) -> &mut [Expr] {
        expressions!(self, from_mut, &mut)
    }

    pub fn names(&self) -> &[Name] {
        match self {
            Self::For { name, .. } | Self::Let { name, .. } => std::slice::from_ref(name),
            Self::Unpack { names, .. } => names,
            _ => &[],
        }
    }
}

/// Names and places do not count.
impl PartialEq for Clause {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::For { slot, set, .. }, Self::For { slot: own, set: same, .. }) => {
                (slot, set) == (own, same)
            }
            (Self::If(test), Self::If(same)) => test == same,
            (Self::Let { slot, value, .. }, Self::Let { slot: own, value: same, .. }) => {
                (slot, value) == (own, same)
            }
            _ => false,
        }
    }
}

impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        (self.family, &self.arguments) == (other.family, &other.arguments)
    }
}

/// A list after `in`, where braces are a set.
impl From<Expr> for Set {
    fn from(list: Expr) -> Self {
        let span = list.span;
        let (family, arguments) = match list.kind {
            Kind::Members(set) => return *set,
            Kind::Arrange(Order::Bag, members) => match members.kind {
                Kind::List(items) if !items.iter().any(Expr::is_spread) => (Family::Listed, items),
                _ => (Family::List, vec![Expr::at(span, Kind::Arrange(Order::Distinct, members))]),
            },
            _ => (Family::List, vec![list]),
        };
        Self { family, arguments, span }
    }
}

impl Kind {
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        children!(self, iter, expressions, &)
    }

    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        children!(self, iter_mut, expressions_mut, &mut)
    }

    /// A set's least and largest members are known without listing it.
    pub fn folded(fold: Fold, list: Expr) -> Self {
        match (fold, &list.kind) {
            (
                Fold::By(which @ (Binary::Min | Binary::Max)),
                Self::Members(_) | Self::Arrange(Order::Bag, _),
            ) => Self::Extreme(which, Box::new(list.into())),
            _ => Self::Fold(fold, Box::new(list)),
        }
    }
}

/// A node that has no place in a text.
impl From<Kind> for Expr {
    fn from(kind: Kind) -> Self {
        let own = if let Kind::Slot(slot) | Kind::ListSlot(slot) = kind { 1 << slot } else { 0 };
        let (slots, depth, size) =
            kind.children().fold((own, 0, 1), |(slots, depth, size), child| {
                (slots | child.slots, (child.depth + 1).max(depth), size + child.size)
            });
        Self { kind, span: Span { start: 0, end: 0 }, slots, depth, size }
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Expr {
    pub fn at(span: Span, kind: Kind) -> Self {
        Self { span, ..kind.into() }
    }

    /// Whether it is a list, once it is bound.
    pub fn is_list(&self) -> bool {
        use Kind::*;
        match &self.kind {
            If(three) => three[1].is_list(),
            kind => matches!(
                kind,
                ListSlot(_)
                    | Given(_)
                    | Members(_)
                    | List(_)
                    | Spread(_)
                    | Each(..)
                    | Arrange(..)
                    | Slice(..)
            ),
        }
    }

    pub fn is_string(&self) -> bool {
        match &self.kind {
            Kind::If(three) => three[1].is_string() && three[2].is_string(),
            kind => matches!(kind, Kind::Given(Given { sort: Sort::Text, .. })),
        }
    }

    pub fn is_spread(&self) -> bool {
        matches!(self.kind, Kind::Spread(_))
    }

    pub fn spread(self) -> Self {
        Self::at(self.span, Kind::Spread(Box::new(self)))
    }

    pub fn as_number(&self) -> Option<i64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn reads(&self, slot: usize) -> bool {
        self.slots >> slot & 1 == 1
    }

    /// Whether it is a multiple of `slot` plus the rest, whatever the other slots hold.
    pub fn is_affine_in(&self, slot: usize) -> bool {
        match &self.kind {
            _ if !self.reads(slot) => true,
            Kind::Slot(_) => true,
            Kind::Unary(Unary::Negate, operand) => operand.is_affine_in(slot),
            Kind::Binary(operator, operands) => {
                let is_linear = match operator {
                    Binary::Add | Binary::Subtract => true,
                    Binary::Multiply => !operands.iter().all(|operand| operand.reads(slot)),
                    _ => false,
                };
                is_linear && operands.iter().all(|operand| operand.is_affine_in(slot))
            }
            _ => false,
        }
    }
}

impl Names {
    /// The expression that reads a slot.
    pub fn read(&self, slot: usize) -> Expr {
        if self.lists >> slot & 1 == 1 { Kind::ListSlot(slot) } else { Kind::Slot(slot) }.into()
    }
}

impl Term {
    /// The positions that are written in `terms`.
    pub fn parts(terms: &[Self]) -> Vec<&[Expr]> {
        let parts = terms.iter().flat_map(|term| match term {
            Self::Part(part) => vec![&part[..]],
            Self::Repeat(terms, _) | Self::Each(terms, _) => Self::parts(terms),
        });
        parts.collect()
    }
}

impl Line {
    /// The coordinates of all the parts in turn, if the result is a fixed list of numbers.
    pub fn coordinates(&self) -> Option<Vec<&Expr>> {
        let parts = self.result.iter().map(|term| match term {
            Term::Part(coordinates) if !coordinates.iter().any(Expr::is_list) => Some(coordinates),
            _ => None,
        });
        Some(parts.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }
}

impl Rule {
    /// A rule with no moves.
    pub fn empty(source: &Source, schema: Schema) -> Self {
        let (lines, rewrites, domain, whole, uses, free) = Default::default();
        Self {
            source: source.clone(),
            arity: schema.fields.len(),
            schema,
            lines,
            rewrites,
            opening: None,
            domain,
            whole,
            letters: None,
            uses,
            free,
            is_of_members: false,
        }
    }

    /// Its file, or else its text on one line, in quotes.
    pub fn name(&self) -> String {
        self.source.file.clone().unwrap_or_else(|| {
            let lines = self.text().lines().map(|line| uncommented(line).trim());
            format!("'{}'", lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; "))
        })
    }

    /// Text that two rules share only if they are the same game.
    pub fn identity(&self) -> String {
        let stage = (self.opening.is_some(), self.is_of_members, self.first().schema.texts);
        format!("{}\n{:?} {stage:?}", self.self_contained(), self.parameters())
    }

    /// The most members that a pattern names one by one.
    pub fn longest_pattern(&self) -> usize {
        let lengths = self.lines.iter().flat_map(|line| &line.clauses).map(|clause| match clause {
            Clause::Match { items, .. } => {
                items.iter().filter(|item| !matches!(item, Item::Star(_))).count()
            }
            _ => 0,
        });
        lengths.max().unwrap_or(0)
    }

    /// The same rule, with the members of its lists taken for characters.
    pub fn on_text(&self) -> Self {
        let of_text = |schema: &Schema| Schema { texts: schema.lists(), ..schema.clone() };
        let opening = self.opening.as_ref().map(|first| Arc::new(first.on_text()));
        Self { schema: of_text(&self.schema), opening, ..self.clone() }
    }

    /// The slots that the text at `span` can read.
    pub fn names_at(&self, span: Span) -> &Names {
        let lines = self.lines.iter().chain(self.opening.iter().flat_map(|first| &first.lines));
        let around = { lines }.find(|line| (line.span.start..line.span.end).contains(&span.start));
        around.map_or(&self.whole, |line| &line.names)
    }

    /// What it calls the fields of a position.
    pub fn variables(&self) -> Vec<String> {
        self.whole.slots[..self.arity].iter().map(|(name, _)| name.clone()).collect()
    }

    /// The parameters that are numbers, with their values, in the order of their first uses.
    pub fn parameters(&self) -> Vec<(String, i64)> {
        let mut numbers: Vec<(String, i64)> = Vec::new();
        for ((name, _), value) in &self.uses {
            if let (&Value::Number(value), false) =
                (value, numbers.iter().any(|(known, _)| known == name))
            {
                numbers.push((name.clone(), value));
            }
        }
        numbers
    }

    /// Its text, with each parameter that is no number written out, so that it can be stored.
    pub fn self_contained(&self) -> String {
        let (mut text, mut uses) = (self.source.text.clone(), self.uses.iter().collect::<Vec<_>>());
        uses.sort_by_key(|((_, span), _)| std::cmp::Reverse(span.start));
        uses.dedup_by_key(|((_, span), _)| span.start);
        for ((_, span), value) in uses {
            if let Value::Many(given) = value {
                text.replace_range(span.start..span.end, &given.to_string());
            }
        }
        text
    }

    /// The lines that the user's position moves by.
    pub fn first(&self) -> &Self {
        self.opening.as_deref().unwrap_or(self)
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Whether some move may leave more than one part.
    pub fn may_split(&self) -> bool {
        self.lines.iter().any(|line| !matches!(line.result[..], [] | [Term::Part(_)]))
    }
}
