//! Says a move so that a person can make it: which heap, which letters, which cells.

use crate::base::{Message, ToMessage};
use crate::game::{Action, Mark, Picture, cell_name};
use crate::lang::{Field, Member, Schema};
use crate::math::Natural;

/// The move from the part `from` to the parts `to`.
pub(super) fn describe(schema: &Schema, from: &[Natural], to: &[&[Natural]]) -> Action {
    let described = match (&schema.fields[..], to) {
        (_, [to]) if from == *to => None,
        (_, [to]) if schema.is_grid => Some(on_grid(from, to)),
        ([Field::Bag], [to]) => Some(in_bag(schema, from, to)),
        ([Field::List], [to]) if schema.is_of_numbers() && from.len() == to.len() => {
            Some(in_place(from, to))
        }
        ([Field::List], [to]) => Some(in_list(schema, from, to)),
        ([Field::List], [before, after]) => cut(schema, from, before, after),
        _ => None,
    };
    described.unwrap_or_else(|| {
        by_rule(schema.show(from), to.iter().map(|part| schema.show(part)).collect())
    })
}

/// The words that fit any move: the part, and what it becomes.
pub(crate) fn by_rule(from: String, parts: Vec<String>) -> Action {
    let left =
        if let [only] = &parts[..] { only.clone() } else { format!("[{}]", parts.join(", ")) };
    let marks =
        [&from, &left].into_iter().flat_map(|text| text.split(|c| ",()[]{}\" ".contains(c)));
    let marks: Vec<Mark> = marks.filter(|word| !word.is_empty()).map(Mark::of).collect();
    Action { is_whole: true, ..Action::new(say!(move_by_rule, from, left), marks) }
}

fn listing(items: impl IntoIterator<Item: ToMessage>) -> Message {
    let mut items: Vec<Message> = items.into_iter().map(|item| item.to_message()).collect();
    match items.pop() {
        Some(second) if !items.is_empty() => {
            let first = Message::join(items, say!(between_items));
            say!(two_things, first, second)
        }
        only => only.unwrap_or_default(),
    }
}

/// Some members, as a word if they are letters.
fn members(schema: &Schema, members: &[Natural]) -> Message {
    schema.word(0, members).map_or_else(|| listing(members), |word| format!("\"{word}\"").into())
}

fn marks(schema: &Schema, members: &[Natural]) -> Vec<Mark> {
    match schema.word(0, members) {
        Some(word) => Vec::from_iter((!word.is_empty()).then(|| Mark::of(&word))),
        None => members.iter().cloned().map(Mark::Number).collect(),
    }
}

fn in_place(from: &[Natural], to: &[Natural]) -> Action {
    let changed: Vec<usize> = (0..from.len()).filter(|&at| from[at] != to[at]).collect();
    let (fallen, risen): (Vec<usize>, Vec<usize>) =
        changed.iter().partition(|&&at| to[at] < from[at]);
    match (&fallen[..], &risen[..]) {
        (_, []) => {
            // Its heaps are counted within the list, so its part of a sum must still be named.
            let site = crate::game::Site { offset: 0, total: from.len() };
            Action { is_placed: false, ..Action::takes(from, to, site) }
        }
        (&[source], &[target]) if &from[source] - &to[source] == &to[target] - &from[target] => {
            let (amount, source, target) = (&from[source] - &to[source], source + 1, target + 1);
            let words = say!(move_between_heaps, amount, source, target);
            Action::new(words, [amount.into(), Mark::place(source), Mark::place(target)])
        }
        _ => {
            let each = |&at: &usize| say!(heap_to_size, heap = at + 1, size = to[at]);
            let marks = changed.iter().flat_map(|&at| [Mark::place(at + 1), to[at].clone().into()]);
            Action::new(say!(move_change, changes = listing(changed.iter().map(each))), marks)
        }
    }
}

fn in_list(schema: &Schema, from: &[Natural], to: &[Natural]) -> Action {
    let start = from.iter().zip(to).take_while(|(x, y)| x == y).count();
    let kept = from[start..]
        .iter()
        .rev()
        .zip(to[start..].iter().rev())
        .take_while(|(x, y)| x == y)
        .count();
    let (old, new) = (&from[start..from.len() - kept], &to[start..to.len() - kept]);
    let (place, own) = (stretch(schema, start, old.len().max(1)), members(schema, new));
    let words = match (old, new) {
        (_, []) => say!(move_remove, place),
        ([], _) if start == from.len() => say!(move_append, new = own),
        ([], _) => say!(move_insert, new = own, place),
        _ => say!(move_replace, place, new = own),
    };
    let ends = [start + 1].into_iter().chain((old.len() != 1).then_some(start + old.len()));
    Action::new(words, ends.map(Mark::place).chain(marks(schema, new)))
}

/// `len` members from the one at `start`.
fn stretch(schema: &Schema, start: usize, len: usize) -> Message {
    let (first, last) = (start + 1, start + len);
    match (schema.is_text(0), len) {
        (true, 1) => say!(one_letter, first),
        (true, _) => say!(some_letters, first, last),
        (false, 1) => say!(one_heap, first),
        (false, _) => say!(some_heaps, first, last),
    }
}

/// A move that keeps a start and an end of the list, as two parts.
fn cut(schema: &Schema, from: &[Natural], before: &[Natural], after: &[Natural]) -> Option<Action> {
    let (start, len) = (before.len(), from.len().checked_sub(before.len() + after.len())?);
    let words = match len {
        _ if !from.starts_with(before) || !from.ends_with(after) || start + len == 0 => {
            return None;
        }
        0 => say!(move_cut_after, place = stretch(schema, start - 1, 1)),
        _ => say!(move_cut_out, place = stretch(schema, start, len)),
    };
    let ends = [start + len.min(1)].into_iter().chain((len > 1).then_some(start + len));
    Some(Action::new(words, ends.map(Mark::place)))
}

fn in_bag(schema: &Schema, from: &[Natural], to: &[Natural]) -> Action {
    let without = |all: &[Natural], some: &[Natural]| -> Vec<Natural> {
        let mut some = some.iter().peekable();
        let mut is_among = |member: &Natural| {
            while some.next_if(|other| *other < member).is_some() {}
            some.next_if_eq(&member).is_some()
        };
        all.iter().filter(|member| !is_among(member)).cloned().collect()
    };
    let (gone, come) = (without(from, to), without(to, from));
    let (old, new) = (members(schema, &gone), members(schema, &come));
    let words = match (&gone[..], &come[..]) {
        ([size], [left]) if left < size && schema.is_of_numbers() => {
            let words = say!(move_take_from_size, amount = size - left, size);
            return Action::new(words, [size - left, size.clone()]);
        }
        (_, []) => say!(move_remove_members, old),
        ([], _) => say!(move_add_members, new),
        _ => say!(move_replace_members, old, new),
    };
    Action::new(words, [marks(schema, &gone), marks(schema, &come)].concat())
}

fn on_grid(from: &[Natural], to: &[Natural]) -> Action {
    let columns = from[1].size().unwrap_or(1);
    let mut changed: Vec<usize> = (2..from.len()).filter(|&at| from[at] != to[at]).collect();
    let name = |&at: &usize| cell_name((at - 2) / columns, (at - 2) % columns);
    changed.sort_by_key(|&at| &to[at]);
    let puts = changed.chunk_by(|&x, &y| to[x] == to[y]).map(|cells| {
        say!(
            letter_on_cells,
            letter = format!("\"{}\"", String::from_iter(to[cells[0]].letter())),
            cells = listing(cells.iter().map(name))
        )
    });
    let words = say!(move_put, puts = Message::join(puts, say!(between_puts)));
    Action::naming(words, &changed.iter().map(name).collect::<Vec<_>>())
}

/// A picture of a grid, with the names of its rows and columns.
pub(super) fn picture(grid: &[Natural]) -> Option<Picture> {
    let (rows, columns) = (grid.first()?.size()?, grid.get(1)?.size()?);
    Some(Picture::new(rows, columns, |row, column| {
        grid[2 + row * columns + column].letter().unwrap_or('?')
    }))
}
