//! Says why a verdict holds, on the position's own numbers.

use dashu_int::ops::BitTest;
use unicode_width::UnicodeWidthStr;

use super::ValuedSum;
use crate::base::text::padded;
use crate::base::{Message, ToMessage};
use crate::catalog::Part;
use crate::engines::runs::Runs;
use crate::game::Winner;
use crate::math::{Brief, Natural};

/// The most parts that are shown one by one.
const MOST_PARTS: usize = 16;
/// The most binary columns that are shown.
const MOST_COLUMNS: usize = 64;

/// A part as it is typed, with long numbers cut short.
pub(super) fn name(part: &Part) -> Message {
    if let Some(schema) = part.game.schema() {
        return arrange!(
            "{game} {position}",
            game = part.game,
            position = schema.show_briefly(part.numbers)
        );
    }
    if part.game.engine().downcast::<Runs>().is_some() {
        return arrange!("{game} {run}", game = part.game, run = Runs::word(part.numbers));
    }
    let word = |(at, number)| match part.game.engine().has_names() {
        true => part.game.engine().label(at, number).into(),
        false => Brief(number).to_message(),
    };
    let words = part.numbers.iter().take(MOST_PARTS).enumerate().map(word);
    let more = (part.numbers.len() > MOST_PARTS).then(|| "...".into());
    Message::join([part.game.to_message()].into_iter().chain(words).chain(more), " ")
}

pub(super) fn reason(sum: &ValuedSum, winner: Winner) -> Message {
    if let [studied] = &sum.parts[..] {
        return sum.study_of(studied).reason(studied.part.numbers);
    }
    let (count, total) = (sum.parts.len(), Brief(sum.known.as_natural()));
    if sum.infinite > 1 {
        return say!(two_infinite_parts);
    }
    if let Some(studied) = sum.parts.iter().find(|studied| studied.is_infinite) {
        let part = name(&studied.part);
        return match winner {
            Winner::First => say!(infinite_part_wins, part, total),
            _ => say!(infinite_part_draws, part, total),
        };
    }
    if let Some(part) = sum.unknown.first() {
        return say!(one_part_wins, part = name(part));
    }
    let working = match values(sum) {
        None => say!(equal_parts_cancel, total),
        Some(_) if count > MOST_PARTS && is_nim(sum) => say!(xor_of_heaps, count, total),
        Some(_) if count > MOST_PARTS => say!(xor_of_parts, count, total),
        Some(values) => {
            let terms = Message::join(values.into_iter().map(Brief), " xor ");
            match is_nim(sum) {
                true => say!(heaps_give, terms, total),
                false => say!(parts_give, terms, total),
            }
        }
    };
    say!(sum_loses_at_zero, working)
}

pub(super) fn lesson(sum: &ValuedSum) -> Message {
    if let [studied] = &sum.parts[..] {
        return sum.study_of(studied).lesson(studied.part.numbers);
    }
    let mut paragraphs = Vec::new();
    if !is_nim(sum) {
        let mut lines = vec![say!(parts_lesson)];
        lines.extend(sum.parts.iter().take(MOST_PARTS).map(|studied| {
            let cause = sum.study_of(studied).working(studied.part.numbers);
            arrange!("  {line}", line = say!(because, what = name(&studied.part), cause))
        }));
        lines.extend(and_more(sum.parts.len()));
        paragraphs.push(Message::join(lines, "\n"));
    }
    paragraphs.push(match values(sum) {
        Some(values) => columns(&values, sum.known.as_natural(), is_nim(sum)),
        None if sum.infinite > 0 => say!(infinite_parts_lesson),
        None => say!(equal_parts_lesson),
    });
    Message::join(paragraphs, "\n\n")
}

fn is_nim(sum: &ValuedSum) -> bool {
    sum.studies.iter().all(|study| study.is_nim())
}

fn values<'a>(sum: &'a ValuedSum) -> Option<Vec<&'a Natural>> {
    sum.parts.iter().map(|studied| Some(studied.value.as_ref()?.as_natural())).collect()
}

fn and_more(count: usize) -> Option<Message> {
    (count > MOST_PARTS).then(|| say!(and_more, count = count - MOST_PARTS))
}

/// The values in binary, one above the other, and what their columns show.
fn columns(values: &[&Natural], total: &Natural, is_nim: bool) -> Message {
    let size = if is_nim { say!(a_heap) } else { say!(a_value) };
    let row =
        |index: usize| if is_nim { say!(numbered_heap, index) } else { say!(numbered_part, index) };
    let bits = values.iter().map(|value| value.bit_len()).max().unwrap_or(0).max(1);
    // Of very long numbers, show the columns from the one that decides.
    let top = if bits > MOST_COLUMNS && !total.is_zero() { total.bit_len() } else { bits };
    let top = top.max(bits.min(MOST_COLUMNS));
    let bottom = top.saturating_sub(MOST_COLUMNS);
    let shown = &values[..values.len().min(MOST_PARTS)];
    let brief = |number: &Natural, locale| Brief(number).to_message().text(locale).to_string();
    let width =
        |locale| shown.iter().chain([&total]).map(|n| brief(n, locale).width()).max().unwrap_or(0);
    let margin = |locale| (row(shown.len()).text(locale).width() + 1).max(8);
    let line = |label: Message, value: &Natural| {
        let digits = (bottom..top).rev().map(|bit| if value.bit(bit) { '1' } else { '0' });
        let cut = |is_cut| if is_cut { "..." } else { "" };
        let digits: String = digits.collect();
        Message::each(|locale| {
            let (label, number) =
                (padded(label.text(locale), margin(locale)), brief(value, locale));
            let gap = " ".repeat(width(locale) - number.width());
            format!("  {label}{gap}{number} = {}{digits}{}", cut(top < bits), cut(bottom > 0))
        })
    };

    let rows = shown.iter().zip(1..).map(|(value, index)| line(row(index), value));
    let rows =
        Message::join(rows.chain(and_more(values.len())).chain([line(say!(xor_row), total)]), "\n");
    let conclusion = match total.bit_len().checked_sub(1) {
        None => say!(columns_are_even, size),
        Some(highest) => {
            let weight =
                if highest < 20 { (1 << highest).to_string() } else { format!("2^{highest}") };
            let movers = values.iter().zip(1..).filter(|(value, _)| value.bit(highest));
            let lines = movers.clone().take(MOST_PARTS).map(|(value, index)| {
                let cause = arrange!(
                    "{value} xor {total} = {left}",
                    value = Brief(value),
                    total = Brief(total),
                    left = Brief(&(*value ^ total))
                );
                arrange!("  {line}", line = say!(because, what = row(index), cause))
            });
            say!(
                column_is_odd,
                weight,
                size,
                moves = Message::join(lines.chain(and_more(movers.count())), "\n")
            )
        }
    };
    say!(columns_lesson, size, rows, conclusion)
}
