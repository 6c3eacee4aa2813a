//! Rules on a list that read the same from either end.

use crate::lang::operators::Fold;
use crate::lang::rule::{Line, Rule, Term};
use crate::lang::schema::Field;
use crate::lang::syntax::{Clause, Expr, Family, Item, Kind};

impl Rule {
    /// Whether the mirror image of each line is one of its lines, but for the names.
    pub fn is_mirrored(&self) -> bool {
        let images = |is_reversed| -> Option<Vec<Image>> {
            self.lines.iter().map(|line| Image::of(line, is_reversed)).collect()
        };
        self.schema.fields == [Field::List]
            && self.domain.iter().all(ignores_order)
            && images(false).zip(images(true)).is_some_and(|(own, reversed)| {
                reversed.iter().all(|image| own.iter().any(|line| line.is_like(image)))
            })
    }
}

/// A line whose pattern's slots are numbered from left to right.
struct Image {
    items: Vec<Item>,
    clauses: Vec<Clause>,
    parts: Vec<Vec<Expr>>,
}

impl Image {
    fn of(line: &Line, is_reversed: bool) -> Option<Self> {
        let [Clause::Match { items, .. }, clauses @ ..] = &line.clauses[..] else { return None };
        let (items, mut order) = (turned(items.clone(), is_reversed), vec![0]);
        for slot in items.iter().flat_map(Item::slot) {
            order.extend((!order.contains(&slot)).then_some(slot));
        }
        let new = |slot| order.iter().position(|&old| old == slot).unwrap_or(slot);
        let item = |item: &Item| match (item, item.slot()) {
            (Item::Star(slot), _) => Item::Star(new(*slot)),
            (_, Some(slot)) => Item::Any(new(slot)),
            _ => item.clone(),
        };
        let members = |item: &Expr| match &item.kind {
            Kind::Spread(list) => match &list.kind {
                Kind::Given(given) => Some(given.numbers.iter().map(|&x| x.into()).collect()),
                Kind::ListSlot(slot) if order.contains(slot) => Some(vec![item.renumbered(&new)]),
                _ => None,
            },
            _ => ignores_order(item).then(|| vec![item.renumbered(&new)]),
        };
        let part = |term: &Term| {
            let Term::Part(fields) = term else { return None };
            let Kind::List(items) = &fields[0].kind else { return None };
            Some(turned(
                items.iter().map(members).collect::<Option<Vec<_>>>()?.concat(),
                is_reversed,
            ))
        };
        clauses.iter().flat_map(Clause::expressions).all(ignores_order).then_some(Self {
            items: items.iter().map(item).collect(),
            clauses: clauses.iter().map(|clause| clause.renumbered(&new)).collect(),
            parts: line.result.iter().map(part).collect::<Option<_>>()?,
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        (&self.items, &self.clauses) == (&other.items, &other.clauses)
            && (self.parts == other.parts || self.parts.iter().eq(other.parts.iter().rev()))
    }
}

fn turned<T>(mut items: Vec<T>, is_reversed: bool) -> Vec<T> {
    if is_reversed {
        items.reverse();
    }
    items
}

/// Whether it reads a named list only through what no order of its members changes.
fn ignores_order(expr: &Expr) -> bool {
    let is_unordered = |list: &Expr| matches!(list.kind, Kind::ListSlot(_)) || ignores_order(list);
    match &expr.kind {
        Kind::ListSlot(_) => false,
        Kind::Member(item, set) => ignores_order(item) && set.arguments.iter().all(is_unordered),
        Kind::Fold(Fold::Leading, list) => ignores_order(list),
        Kind::Fold(_, list) => match &list.kind {
            Kind::Each(item, clauses) => {
                ignores_order(item)
                    && clauses.iter().all(|clause| match clause {
                        Clause::For { set, .. } if set.family == Family::List => {
                            is_unordered(&set.arguments[0])
                        }
                        _ => clause.expressions().iter().all(ignores_order),
                    })
            }
            _ => is_unordered(list),
        },
        kind => kind.children().all(ignores_order),
    }
}
