//! Expressions, clauses and patterns, as trees.

use std::sync::Arc;

use super::operators::{Binary, Fold, Unary};
use super::parameters::{Given, Sort};
use super::source::Span;

/// The most fields in a position.
pub(crate) const MAX_ARITY: usize = 16;
/// The most names that a line can bind: the position's fields, then the rest.
pub(crate) const MAX_SLOTS: usize = 48;

/// The values of a line's names.
pub(crate) type Frame = [i64; MAX_SLOTS];

pub(crate) type Name = (String, Span);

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

impl Item {
    pub fn is_star(&self) -> bool {
        matches!(self, Self::Star(_))
    }

    /// The slot that it fills, or that it must equal.
    pub fn slot(&self) -> Option<usize> {
        match *self {
            Self::Any(slot)
            | Self::Star(slot)
            | Self::Equal(Expr { kind: Kind::Slot(slot), .. }) => Some(slot),
            Self::Equal(_) => None,
        }
    }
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
    /// Rising, with each value once if it stands an odd number of times.
    Unpaired,
}

impl Order {
    /// Arranges `members` from `start` on.
    #[inline]
    pub fn apply<T: Ord + Clone>(self, members: &mut Vec<T>, start: usize) {
        match self {
            Self::Reversed => members[start..].reverse(),
            _ => members[start..].sort_unstable(),
        }
        if matches!(self, Self::Distinct | Self::Unpaired) {
            let all = members.split_off(start);
            let runs =
                all.chunk_by(T::eq).filter(|run| self == Self::Distinct || run.len() % 2 == 1);
            members.extend(runs.map(|run| run[0].clone()));
        }
    }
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

    /// Its value, if it is an operation on numbers. A fault stays in the tree: it counts only if
    /// play gets there.
    pub fn worked_out(self) -> Self {
        let value = match &self {
            Self::Unary(operator, x) => x.as_number().map(|x| operator.apply(x)),
            Self::Binary(operator, both) => {
                both[0].as_number().zip(both[1].as_number()).map(|(x, y)| operator.apply(x, y))
            }
            _ => None,
        };
        value.and_then(Result::ok).map_or(self, Self::Number)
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
            Kind::Spread(list) => list.is_string(),
            // Strings that `+` has joined, and one that `*` has repeated.
            Kind::List(items) => {
                !items.is_empty() && items.iter().all(|item| item.is_spread() && item.is_string())
            }
            Kind::Each(_, clauses) => matches!(&clauses[..], [_, Clause::For { name, set, .. }]
                if name.0 == "_" && set.arguments.first().is_some_and(Self::is_string)),
            kind => matches!(kind, Kind::Given(Given { sort: Sort::Text, .. })),
        }
    }

    pub fn is_spread(&self) -> bool {
        matches!(self.kind, Kind::Spread(_))
    }

    /// The list in its braces, or else itself.
    pub fn unbraced(&self) -> &Self {
        if let Kind::Arrange(Order::Bag, list) = &self.kind { list } else { self }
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
