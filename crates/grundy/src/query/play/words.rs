//! Cuts a typed move into words, in every language at once.

use std::sync::LazyLock;

use crate::base::text::folded;
use crate::base::{Locale, Message};

/// What a word of the catalogues does in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It does not tell one move from another.
    Filler,
    From,
    And,
    /// The next number is an amount, or the last was.
    Take,
    Counter,
    /// The next number is a place.
    Ordinal,
    /// Before "heap", it stands for the last one's number.
    Last,
    /// The heap is emptied.
    All,
    /// The next number is a heap's, or all the next are, or the last was.
    Heap,
    Heaps,
    WasHeap,
    /// The next number is a part's, or the last was.
    Part,
    WasPart,
    Both,
    Split,
    Into,
    /// The position that the move leaves comes next.
    Leaving,
    /// So it may, or else the place that something goes to.
    To,
}

const ROLES: [(Role, &Message); 18] = [
    (Role::Filler, phrase!(typed_filler)),
    (Role::And, phrase!(typed_and)),
    (Role::Take, phrase!(typed_take)),
    (Role::Counter, phrase!(typed_counter)),
    (Role::Ordinal, phrase!(typed_ordinal)),
    (Role::Last, phrase!(typed_last)),
    (Role::All, phrase!(typed_all)),
    (Role::From, phrase!(typed_from)),
    (Role::Heap, phrase!(typed_heap)),
    (Role::Heaps, phrase!(typed_heaps)),
    (Role::WasHeap, phrase!(typed_was_heap)),
    (Role::Part, phrase!(typed_part)),
    (Role::WasPart, phrase!(typed_was_part)),
    (Role::Both, phrase!(typed_both)),
    (Role::Split, phrase!(typed_split)),
    (Role::Into, phrase!(typed_into)),
    (Role::Leaving, phrase!(typed_leaving)),
    (Role::To, phrase!(typed_to)),
];

/// The longest first.
static KNOWN: LazyLock<Vec<(&str, Role)>> = LazyLock::new(|| {
    let mut known = Vec::new();
    for (locale, (role, words)) in Locale::all().flat_map(|locale| ROLES.map(|role| (locale, role)))
    {
        known.extend(words.text(locale).split_whitespace().map(|word| (word, role)));
    }
    known.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    known
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub text: String,
    pub role: Option<Role>,
}

/// With `has_numerals`, a Chinese numeral is a number and not a name.
pub(super) fn words(text: &str, has_numerals: bool) -> Vec<Word> {
    let text = folded(unstopped(text)).replace('→', "->").replace("->", " -> ");
    let runs = text.split(|c: char| c.is_whitespace() || ",()[]{}\":!".contains(c));
    let spelled = runs.flat_map(unspaced).map(|text| word(text, has_numerals)).flat_map(|word| {
        match word.role {
            Some(Role::All) => vec![
                Word { role: Some(Role::Leaving), ..word },
                Word { text: "0".into(), role: None },
            ],
            _ => vec![word],
        }
    });
    spelled.collect()
}

/// `text` without a full stop, which the last cell of a board's picture is not.
pub(super) fn unstopped(text: &str) -> &str {
    let text = text.trim().trim_end_matches('。');
    text.strip_suffix('.')
        .filter(|rest| rest.ends_with(|c: char| c.is_alphanumeric() || c == ')'))
        .unwrap_or(text)
}

/// The words of a run with no spaces. Chinese has none, so its known words part the others.
fn unspaced(run: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, _) in run.char_indices().filter(|(_, c)| !c.is_ascii()) {
        let known = KNOWN.iter().find(|(word, _)| at >= start && run[at..].starts_with(word));
        if let Some((word, _)) = known {
            found.extend([&run[start..at], word]);
            start = at + word.len();
        }
    }
    found.into_iter().chain([&run[start..]]).filter(|word| !word.is_empty()).collect()
}

fn word(text: &str, has_numerals: bool) -> Word {
    let known = KNOWN.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    let text = numeral(text)
        .filter(|_| has_numerals)
        .map_or_else(|| text.into(), |number| number.to_string());
    Word { text, role: known.map(|&(_, role)| role) }
}

/// A Chinese numeral below 10,000. In "一百五" the last digit counts tens, and in "一百零五" ones.
fn numeral(text: &str) -> Option<usize> {
    let (mut total, mut digit, mut unit, mut has_zero) = (0, None, 10_000, false);
    for c in text.chars().map(|c| if c == '两' { '二' } else { c }) {
        let place = |known: &str| known.chars().position(|known| known == c);
        match (place("零一二三四五六七八九"), digit.take()) {
            (Some(0), None) => has_zero = true,
            (Some(next), None) => digit = Some(next),
            (Some(_), Some(_)) => return None,
            (None, times) => {
                unit =
                    Some(10 * 10usize.pow(place("十百千")? as u32)).filter(|&next| next < unit)?;
                (total, has_zero) = (total + unit * times.or((unit == 10).then_some(1))?, false);
            }
        }
    }
    let last = if has_zero || total == 0 { 1 } else { unit / 10 };
    (!text.is_empty()).then(|| total + last * digit.unwrap_or(0))
}

#[test]
fn numerals_are_read_as_they_are_spoken() {
    let known = [("零", 0), ("两", 2), ("十", 10), ("十二", 12), ("二十", 20), ("九十九", 99)];
    let long = [("一百", 100), ("一百零五", 105), ("一百五", 150), ("两千零一十三", 2013)];
    for (text, number) in known.into_iter().chain(long) {
        assert_eq!(numeral(text), Some(number), "{text}");
    }
    for text in ["", "二三", "十十", "百", "十百", "三堆"] {
        assert_eq!(numeral(text), None, "{text}");
    }
}
