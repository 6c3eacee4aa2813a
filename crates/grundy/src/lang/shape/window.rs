//! Lines that read a few members of a list, wherever those are, and nothing else of it.

use crate::lang::rule::{Line, Rule, Term};
use crate::lang::schema::Field;
use crate::lang::syntax::{Clause, Expr, Item, Kind, Order};

/// The line `(*l, WINDOW, *r) -> (*l, ..., *r)` or `{WINDOW, *rest} -> {..., *rest}`. Its result
/// may be a sum whose first part starts with `l` and whose last ends with `r`.
pub(crate) struct Window<'a> {
    pub line: &'a Line,
    pub items: &'a [Item],
    /// For each part of the result, the items that take the window's place.
    pub parts: Vec<Vec<&'a Expr>>,
}

/// The window of each line, if each has one.
pub(crate) fn windows(rule: &Rule) -> Option<Vec<Window<'_>>> {
    let is_one_list = matches!(rule.schema.fields[..], [Field::List | Field::Bag]);
    is_one_list.then(|| rule.lines.iter().map(Window::of).collect())?
}

impl<'a> Window<'a> {
    fn of(line: &'a Line) -> Option<Self> {
        let [Clause::Match { is_bag, items, .. }, clauses @ ..] = &line.clauses[..] else {
            return None;
        };
        let mut parts: Vec<Vec<&Expr>> = line.result.iter().map(items_of).collect::<Option<_>>()?;
        let is_all_of = |item: &Expr, slot: usize| matches!(&item.kind, Kind::Spread(list) if list.kind == Kind::ListSlot(slot));
        let (items, outside) = match (is_bag, &items[..], &mut parts[..]) {
            (true, [items @ .., Item::Star(rest)], [part]) => {
                part.remove(part.iter().position(|item| is_all_of(item, *rest))?);
                (items, 1 << rest)
            }
            (false, [Item::Star(left), items @ .., Item::Star(right)], [first, ..]) => {
                first.first().filter(|item| is_all_of(item, *left))?;
                first.remove(0);
                parts.last_mut()?.pop().filter(|item| is_all_of(item, *right))?;
                (items, 1 << left | 1 << right)
            }
            _ => return None,
        };
        let mut read =
            clauses.iter().flat_map(Clause::expressions).chain(parts.iter().flatten().copied());
        let is_local = read.all(|expr| expr.slots & outside == 0);
        let is_fixed = !items.is_empty() && !items.iter().any(|item| matches!(item, Item::Star(_)));
        (is_local && is_fixed).then_some(Self { line, items, parts })
    }

    /// The members that it matches, if it names none.
    pub fn letters(&self) -> Option<Vec<i64>> {
        let letter =
            |item: &Item| if let Item::Equal(known) = item { known.as_number() } else { None };
        self.items.iter().map(letter).collect()
    }

    /// What it puts in the window's place, if that is always the same run of members.
    pub fn written(&self) -> Option<Vec<i64>> {
        let ([part], [_]) = (&self.parts[..], &self.line.clauses[..]) else { return None };
        let members = part.iter().map(|item| match &item.kind {
            Kind::Number(number @ 0..) => Some(vec![*number]),
            Kind::Spread(list) => match &list.kind {
                Kind::Given(given) if given.numbers.iter().all(|&x| x >= 0) => {
                    Some(given.numbers.to_vec())
                }
                _ => None,
            },
            _ => None,
        });
        members.collect::<Option<Vec<_>>>().map(|members| members.concat())
    }

    /// Whether it only cuts the list in two, and keeps a start and an end of the window as they are.
    pub fn only_cuts(&self) -> bool {
        let keeps = |(item, kept): (&Item, &&Expr)| match item {
            Item::Equal(known) => known == *kept,
            Item::Any(slot) | Item::Star(slot) => kept.kind == Kind::Slot(*slot),
        };
        let [before, after] = &self.parts[..] else { return false };
        before.len() + after.len() <= self.items.len()
            && self.items.iter().zip(before).all(keeps)
            && self.items.iter().rev().zip(after.iter().rev()).all(keeps)
    }
}

fn items_of(term: &Term) -> Option<Vec<&Expr>> {
    let Term::Part(fields) = term else { return None };
    let list = match &fields[0].kind {
        Kind::Arrange(Order::Bag, list) => list,
        _ => &fields[0],
    };
    if let Kind::List(items) = &list.kind { Some(items.iter().collect()) } else { None }
}
