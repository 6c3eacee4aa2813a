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

const ROLES: [(Role, &Message); 17] = [
    (Role::Filler, phrase!(typed_filler)),
    (Role::And, phrase!(typed_and)),
    (Role::Take, phrase!(typed_take)),
    (Role::Counter, phrase!(typed_counter)),
    (Role::Ordinal, phrase!(typed_ordinal)),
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
    let runs = text.split(|c: char| c.is_whitespace() || ",()[]:!".contains(c));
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

/// A Chinese numeral below 100.
fn numeral(text: &str) -> Option<usize> {
    let digit = |text: &str, if_empty| match text {
        "" => if_empty,
        "两" => Some(2),
        "零" => Some(0),
        _ => {
            "一 二 三 四 五 六 七 八 九".split(' ').position(|known| known == text).map(|at| at + 1)
        }
    };
    match text.split_once('十') {
        Some((tens, ones)) => Some(10 * digit(tens, Some(1))? + digit(ones, Some(0))?),
        None => digit(text, None),
    }
}
