//! Lines on a bag for which it does not matter which of the members that they name is which.

use crate::lang::operators::Binary;
use crate::lang::rule::{Line, Rule, Term};
use crate::lang::syntax::{Clause, Expr, Item, Kind, Order};

impl Rule {
    /// The same game, in which such lines try each choice of members in one order only.
    pub fn with_each_choice_once(&self) -> Self {
        let mut rule = self.clone();
        for line in &mut rule.lines {
            let ignores_order = line.ignores_order_of_members();
            if let Some(Clause::Match { members_rise, .. }) = line.clauses.first_mut() {
                *members_rise = ignores_order;
            }
        }
        rule
    }
}

impl Line {
    /// Swaps of neighbours make every order, so it is enough that each leaves the line as it is.
    fn ignores_order_of_members(&self) -> bool {
        let [Clause::Match { is_bag: true, items, .. }, clauses @ ..] = &self.clauses[..] else {
            return false;
        };
        let slots = items.iter().filter(|item| !item.is_star());
        let slots = slots.map(|item| if let Item::Any(slot) = item { Some(*slot) } else { None });
        let read = clauses.iter().map(|clause| match clause {
            Clause::Match { .. } => None,
            _ => Some(clause.expressions()),
        });
        let read = read.chain(self.result.iter().map(|term| match term {
            Term::Part(fields) => Some(&fields[..]),
            _ => None,
        }));
        let (Some(slots), Some(read)) =
            (slots.collect::<Option<Vec<_>>>(), read.collect::<Option<Vec<_>>>())
        else {
            return false;
        };
        slots.windows(2).all(|pair| {
            let swapped =
                |slot| pair.iter().position(|&own| own == slot).map_or(slot, |at| pair[1 - at]);
            read.iter().copied().flatten().all(|expr| are_alike(expr, &expr.renumbered(&swapped)))
        })
    }
}

/// Whether they are equal but for the order of a bag's items, and of operands that commute.
fn are_alike(x: &Expr, y: &Expr) -> bool {
    use Binary::{Add, BitAnd, BitOr, Equal, Gcd, Max, Min, Multiply, Unequal, Xor};
    let in_order =
        |own: &[Expr], other: &[Expr]| own.iter().zip(other).all(|(x, y)| are_alike(x, y));
    match (&x.kind, &y.kind) {
        (Kind::Binary(operator, own), Kind::Binary(same, other)) if operator == same => {
            let commutes = matches!(
                operator,
                Add | Multiply | Xor | BitAnd | BitOr | Min | Max | Gcd | Equal | Unequal
            );
            in_order(&own[..], &other[..]) || commutes && (own[0] == other[1] && own[1] == other[0])
        }
        (Kind::Unary(operator, own), Kind::Unary(same, other)) => {
            operator == same && are_alike(own, other)
        }
        (Kind::Arrange(Order::Bag, own), Kind::Arrange(Order::Bag, other)) => {
            let (Kind::List(own), Kind::List(other)) = (&own.kind, &other.kind) else {
                return x == y;
            };
            let mut left: Vec<&Expr> = other.iter().collect();
            own.iter().all(|item| {
                left.iter()
                    .position(|other| are_alike(item, other))
                    .map(|at| left.remove(at))
                    .is_some()
            })
        }
        _ => x == y,
    }
}
