//! Lines that read a few members of a list, wherever those are, and nothing else of it.

use crate::lang::operators::Binary;
use crate::lang::rule::{Line, Rule, Term};
use crate::lang::schema::Field;
use crate::lang::syntax::{Clause, Expr, Family, Item, Kind};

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
        let is_all_of = |item: &Expr, slot: usize| *item == Expr::list(slot).spread();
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
        let is_fixed = !items.is_empty() && !items.iter().any(Item::is_star);
        (is_local && is_fixed).then_some(Self { line, items, parts })
    }

    /// For each of its members, all that it can be: what the pattern says, or one of the conditions.
    pub fn choices(&self) -> Option<Vec<Vec<i64>>> {
        let tests: Vec<_> = self.tests().into_iter().flatten().collect();
        let choices = |item: &Item| match (item, item.slot()) {
            (Item::Equal(known), None) => known.as_number().map(|letter| vec![letter]),
            (_, slot) => tests
                .iter()
                .find(|(tested, _)| Some(*tested) == slot)
                .map(|(_, members)| members.clone()),
        };
        self.items.iter().map(choices).collect()
    }

    /// All that its clauses ask, where each is that a slot holds one of some numbers.
    fn tests(&self) -> Vec<Option<(usize, Vec<i64>)>> {
        let tests = self.line.clauses[1..].iter().flat_map(|clause| match clause {
            Clause::If(condition) => tests(condition),
            _ => vec![None],
        });
        tests.collect()
    }

    /// What it puts in the window's place, if that is always the same run of members, and it asks
    /// for nothing but that they all were `letter`.
    pub fn written(&self, letter: i64) -> Option<Vec<i64>> {
        let [part] = &self.parts[..] else { return None };
        let is_letter = |members: &Vec<i64>| *members == [letter];
        let asks_no_more = self
            .tests()
            .iter()
            .all(|test| test.as_ref().is_some_and(|(_, members)| is_letter(members)));
        (asks_no_more && self.choices()?.iter().all(is_letter)).then_some(())?;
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

fn tests(condition: &Expr) -> Vec<Option<(usize, Vec<i64>)>> {
    let (tested, members) = match &condition.kind {
        Kind::Binary(Binary::And, both) => return both.iter().flat_map(tests).collect(),
        Kind::Binary(Binary::Equal, both) => (&both[0], both[1].as_number().map(|only| vec![only])),
        Kind::Member(item, set) => (
            &**item,
            match (set.family, &set.arguments[..]) {
                (Family::Listed, members) => members.iter().map(Expr::as_number).collect(),
                (Family::List, [Expr { kind: Kind::Given(given), .. }]) => {
                    Some(given.numbers.to_vec())
                }
                _ => None,
            },
        ),
        _ => return vec![None],
    };
    let Kind::Slot(slot) = tested.kind else { return vec![None] };
    vec![members.map(|members| (slot, members))]
}

fn items_of(term: &Term) -> Option<Vec<&Expr>> {
    let Term::Part(fields) = term else { return None };
    let Kind::List(items) = &fields[0].unbraced().kind else { return None };
    Some(items.iter().collect())
}
