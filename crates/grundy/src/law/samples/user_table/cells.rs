//! The lines of a user's table, and what one word of it says.

use super::Asked;
use crate::base::input::{declared_separator, is_rule};
use crate::base::text::{after, fault, quote, whole_number};
use crate::base::{Error, Message, Result};
use crate::game::Entry;

const LOSSES: &str = "P L lose loses losing loss lost second cold 必败 必败态 必败点 败 负 输 先手必败 后手必胜 后手 后手胜";
const WINS: &str = "N W win wins winning first hot 必胜 必胜态 必胜点 胜 赢 先手必胜 先手 先手胜";
const DRAWS: &str = "D draw 平 平局 和 和棋";
/// Headings of a column of values.
const VALUES: &str = "sg grundy nimber g value values mex 值 函数 格兰迪";
/// How the lines start that Code::Blocks and Dev-C++ print under a program's output, and Markdown's fences.
const TRAILERS: [&str; 5] =
    ["Process returned", "Process exited", "Press any key", "请按任意键", "```"];

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    /// The last line of words above the numbers, and all that is under it.
    pub header: &'a str,
    pub body: &'a str,
    pub asked: Asked<'a>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, asked: Asked<'a>) -> Self {
        let (mut header, mut body) = (&text[..0], declared_separator(text).1);
        let has_numbers = text.contains(|c: char| c.is_ascii_digit());
        let is_header = |line: &&str| {
            let is_title = |word: &str| {
                !word.trim_start_matches(['+', '-', '*']).starts_with(|c: char| c.is_ascii_digit())
            };
            // Among numbers, only the words that `table` writes are entries.
            let is_entry = |word: &str| match has_numbers {
                true => ["win", "draw", "-"].contains(&word),
                false => outcome(word).is_some() || truth(word).is_some(),
            };
            let is_assignment =
                line.contains(['=', ':']) && line.contains(|c: char| c.is_ascii_digit());
            words(line).all(is_title) && !is_assignment && !words(line).all(is_entry)
        };
        for line in lines(body).take_while(is_header) {
            (header, body) = (line, after(text, line));
        }
        Self { text, header, body, asked }
    }

    /// The text after a first line whose one number says how many entries follow, if it has that.
    pub fn after_count(&self) -> Option<Self> {
        let first = lines(self.body).next()?;
        let rest = lines(self.body).skip(1);
        let count = words(first).filter_map(whole_number).collect::<Vec<_>>();
        let next = rest.clone().flat_map(words).find_map(whole_number)?;
        let is_count = |len: usize| matches!(count[..], [count] if count > 7.max(next) && (count..=count + 1).contains(&(len as u64)));
        (is_count(rest.clone().count()) || is_count(rest.flat_map(words).count()))
            .then(|| Self { body: after(self.text, first), ..*self })
    }

    pub fn fault(&self, at: &str, cause: impl Into<Message>) -> Error {
        fault(self.text, at, cause)
    }

    /// A number of a position. `at` is the place of `word`.
    pub fn number(&self, word: &str, at: &str) -> Result<u64> {
        whole_number(word)
            .filter(|&number| self.asked.losing || number <= u32::MAX.into())
            .ok_or_else(|| self.fault(at, say!(expected_table_number, found = quote(word))))
    }

    /// A value, or a word for who wins. `true` is a win, as in the usual brute force.
    pub fn entry(&self, word: &str, at: &str) -> Result<Entry> {
        let by_truth = truth(word).map(|wins| if wins { Entry::Win } else { Entry::Value(0) });
        match outcome(word).or(by_truth) {
            _ if word == "-" => Ok(Entry::Excluded),
            _ if word.contains('^') => Err(self.fault(at, say!(genus_is_no_value))),
            Some(entry) => Ok(entry),
            None => Ok(Entry::Value(self.number(word, at)?.min(u32::MAX.into()))),
        }
    }

    /// The same, of a word that has a `label`. Under `losing`, 1 and `true` are losses.
    pub fn labelled_entry(&self, label: &str, word: &str, at: &str) -> Result<Entry> {
        let is_of_losses = marks_losses(label) == Some(true) && value_rank(label).is_none();
        match (self.entry(word, at)?, is_of_losses && outcome(word).is_none()) {
            (Entry::Value(0), true) => Ok(Entry::Win),
            (Entry::Value(1) | Entry::Win, true) => Ok(Entry::Value(0)),
            (_, true) => Err(self.fault(at, say!(zero_or_one, label = quote(label)))),
            (entry, false) => Ok(entry),
        }
    }
}

/// The lines that have words, without comments, the rules of a drawn table, and an IDE's last words.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_trailer = |line: &str| TRAILERS.iter().any(|start| line.starts_with(start));
    let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
    lines.filter(move |line| words(line).next().is_some() && !is_rule(line) && !is_trailer(line))
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || ",;|[](){}\"'".contains(c))
        .filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known == word || known.len() > 1 && known.eq_ignore_ascii_case(word))
}

/// Who wins, by a word for that.
pub(super) fn outcome(word: &str) -> Option<Entry> {
    let lists = [(LOSSES, Entry::Value(0)), (WINS, Entry::Win), (DRAWS, Entry::Draw)];
    let mut lists = lists.into_iter().filter(|_| word.starts_with(char::is_alphabetic));
    lists.find(|(list, _)| is_among(word, list)).map(|(_, entry)| entry)
}

pub(super) fn truth(word: &str) -> Option<bool> {
    [(true, "true yes 是"), (false, "false no 否")]
        .into_iter()
        .find(|(_, list)| is_among(word, list))
        .map(|(truth, _)| truth)
}

/// How surely `heading` is that of the values, the surest first; `None` if it is not.
pub(super) fn value_rank(heading: &str) -> Option<usize> {
    let heading = heading.to_lowercase();
    let has = |name: &str| match name.is_ascii() {
        true => heading.split(|c: char| !c.is_ascii_alphabetic()).any(|word| word == name),
        false => heading.contains(name),
    };
    VALUES.split(' ').position(has)
}

/// If `heading` is that of a column of winners, whether 1 or `true` under it is a loss.
pub(super) fn marks_losses(heading: &str) -> Option<bool> {
    let lower = heading.to_lowercase();
    let has = |list: &str| {
        let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        words.any(|word| is_among(word, list))
            || list.split(' ').any(|known| {
                known.chars().count() > 1 && !known.is_ascii() && lower.contains(known)
            })
    };
    let is_either = has("winner outcome result 胜负 输赢 结果 胜者")
        || lower.contains("p/n")
        || lower.contains("n/p");
    let is_loss =
        has(LOSSES) || lower.replace(['_', ' '], "-").contains("p-position") || lower == "p";
    match (is_loss, has(WINS)) {
        _ if is_either => Some(false),
        (true, _) => Some(true),
        (_, is_win) => is_win.then_some(false),
    }
}
