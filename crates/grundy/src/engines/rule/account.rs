//! The words for what a search of any rule has found.

use crate::base::{Flow, Message, Result, Stop};
use crate::game::{Entry, Study};
use crate::lang::{Schema, Sum};
use crate::math::Natural;

type Visit<'a> = &'a mut dyn FnMut(&Sum) -> Flow;

pub(crate) fn reason_of(entry: Entry, working: Message) -> Message {
    let how = match entry {
        Entry::Value(0) => say!(no_move_wins),
        Entry::Draw => say!(no_move_but_draws),
        _ => say!(some_move_wins),
    };
    say!(working_and_how, working, how)
}

/// `position` is the part as it is written.
pub(crate) fn working_of(study: &dyn Study, part: &[Natural], position: String) -> Message {
    match study.value(part) {
        Some(value) => say!(rule_gives_value, position, value),
        None if study.is_infinite(part) => say!(rule_gives_infinity, position),
        None => say!(rule_gives_win, position),
    }
}

/// The first of some `moves`, with the entry of each part that they leave.
pub(crate) fn lesson_of(
    schema: &Schema,
    moves: &dyn Fn(Visit) -> Flow,
    entry: &dyn Fn(&[i64]) -> Result<Entry>,
) -> Message {
    const MOST_SHOWN: usize = 20;
    let mut lines = Vec::new();
    let listed = moves(&mut |sum| {
        if lines.len() == MOST_SHOWN {
            return Err(Stop::ENOUGH);
        }
        let parts = sum.parts().zip(&sum.copies).take(8).map(|(part, copies)| {
            let position =
                if schema.is_plain() { schema.show(part) } else { schema.show_briefly(part) };
            Ok(match entry(part)? {
                Entry::Value(value) if *copies > 1 => say!(option_copies, copies, position, value),
                Entry::Value(value) => say!(option_of_value, position, value),
                Entry::Draw => say!(option_draws, position),
                _ => say!(option_wins, position),
            })
        });
        let parts = parts.collect::<Result<Vec<_>>>()?.into_iter();
        lines.push(
            parts
                .reduce(|first, second| say!(two_things, first, second))
                .unwrap_or(say!(option_ends)),
        );
        Ok(())
    });
    lines.extend(listed.is_err().then(|| "...".into()));
    lines.extend(lines.is_empty().then_some(say!(none)));
    say!(rule_lesson, options = Message::join(lines, "\n  "))
}
