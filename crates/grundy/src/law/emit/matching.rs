//! A pattern of a list or a bag, as loops over the ways to match it.

use super::loops::Body;
use super::plain;
use super::render::Writer;
use super::step::{Step, Type, new, range, when};
use crate::lang::Item;

/// `base` and a number, as one would write it.
fn shifted(base: &str, by: i64) -> String {
    match (base, by) {
        (_, 0) => base.into(),
        ("0", _) => by.to_string(),
        (_, ..0) => format!("{base} - {}", -by),
        _ => format!("{base} + {by}"),
    }
}

impl Writer {
    pub(super) fn matching(
        &mut self,
        list: &str,
        items: &[Item],
        is_bag: bool,
        body: Body,
    ) -> Vec<Step> {
        let (length, stars) =
            (self.fresh("length"), items.iter().filter(|item| item.is_star()).count());
        let steps = match is_bag {
            true => self.in_bag(list, (&length, 0), items, body),
            false => self.in_list(list, &length, ("0", 0), items, body),
        };
        let (named, first) = (items.len() - stars, new(&length, &self.code().length(list)));
        match stars {
            0 => vec![first, when(&format!("{length} == {named}"), steps)],
            // The loop of a first star among several leaves room for the members after it.
            _ if named > 0 && !is_bag && (stars == 1 || !items[0].is_star()) => {
                vec![first, when(&format!("{length} >= {named}"), steps)]
            }
            _ => [vec![first], steps].concat(),
        }
    }

    /// `inner`, once `item` has taken `member`.
    fn taking(&mut self, item: &Item, member: &str, inner: Body) -> Vec<Step> {
        match item {
            Item::Equal(known) => vec![when(
                &format!("{member} == {}", self.write(&plain::value(known))),
                inner(self),
            )],
            Item::Any(slot) => [vec![new(&self.declare(*slot), member)], inner(self)].concat(),
            Item::Star(slot) => {
                [vec![Step::Hold(self.declare(*slot), Type::List, member.into())], inner(self)]
                    .concat()
            }
        }
    }

    /// `items` start at the index that is `base` and `past`.
    fn in_list(
        &mut self,
        list: &str,
        length: &str,
        (base, past): (&str, i64),
        items: &[Item],
        body: Body,
    ) -> Vec<Step> {
        let Some((item, rest)) = items.split_first() else { return body(self) };
        let (at, named) =
            (shifted(base, past), rest.iter().filter(|item| !item.is_star()).count() as i64);
        let upto = |writer: &mut Self, member: String, end: (&str, i64)| {
            writer.taking(item, &member, &|writer| writer.in_list(list, length, end, rest, body))
        };
        let lent = self.code().lent(list);
        if !item.is_star() {
            upto(self, self.code().member(list, &at), (base, past + 1))
        } else if rest.iter().any(Item::is_star) {
            let end = self.fresh("i");
            vec![range(
                &end,
                &at,
                &shifted(length, -named),
                upto(self, format!("slice({lent}, {at}, {end})"), (&end, 0)),
            )]
        } else {
            upto(
                self,
                format!("slice({lent}, {at}, {})", shifted(length, -named)),
                (length, -named),
            )
        }
    }

    /// `bag` is what is left after so many members are `taken`.
    fn in_bag(
        &mut self,
        bag: &str,
        (length, taken): (&str, i64),
        items: &[Item],
        body: Body,
    ) -> Vec<Step> {
        match items {
            [] => return body(self),
            [Item::Star(slot)] => {
                self.names[*slot] = bag.into();
                return body(self);
            }
            _ => {}
        }
        let (lent, index, left) = (self.code().lent(bag), self.fresh("i"), self.fresh("others"));
        let (member, others, last) = match items[0] {
            Item::Star(_) => {
                let all = format!("power(2, {}) - 1", shifted(length, -taken));
                (
                    format!("chosen({lent}, {index})"),
                    format!("chosen({lent}, {all} - {index})"),
                    all,
                )
            }
            _ => (
                self.code().member(bag, &index),
                format!("without({lent}, {index})"),
                shifted(length, -taken - 1),
            ),
        };
        let inner = |writer: &mut Self| {
            let counted = (length, taken + i64::from(!items[0].is_star()));
            [
                vec![Step::Hold(left.clone(), Type::List, others.clone())],
                writer.in_bag(&left, counted, &items[1..], body),
            ]
            .concat()
        };
        vec![range(&index, "0", &last, self.taking(&items[0], &member, &inner))]
    }
}
