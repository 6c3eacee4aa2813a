//! Lists of numbers, in a word or in a file.

use dashu_int::ops::BitTest;

use crate::text::{Cursor, plain, quote};
use crate::{Error, Natural, Result, parse_number};

const MAX_NUMBERS: usize = 5_000_000;
/// A short text such as `10^999999` stands for a long number, so their total needs its own limit.
const MAX_TOTAL_DIGITS: usize = 50_000_000;

/// How much a position holds so far.
#[derive(Default)]
pub(super) struct Size {
    numbers: usize,
    bits: usize,
}

impl Size {
    /// Reads numbers parted by spaces, commas or semicolons, with `#` comments.
    pub fn read_list(
        &mut self,
        text: &str,
        in_file: bool,
        numbers: &mut Vec<Natural>,
    ) -> Result<()> {
        let mut cursor = Cursor::START;
        let (mut word, mut start, mut in_comment) = (String::new(), cursor.place, false);
        for typed in text.chars().chain(['\n']) {
            let c = plain(typed);
            in_comment = (in_comment || (in_file && c == '#')) && !matches!(c, '\n' | '\r');
            if in_comment || c.is_ascii_whitespace() || c == ';' {
                let read = self.read_word(&word, numbers);
                read.map_err(|error| if in_file { error.at(start) } else { error })?;
                word.clear();
            } else {
                if word.is_empty() {
                    start = cursor.place;
                }
                word.push(c);
            }
            cursor.pass(typed);
        }
        Ok(())
    }

    fn read_word(&mut self, word: &str, numbers: &mut Vec<Natural>) -> Result<()> {
        let word = word.trim_matches([',', '(', ')']);
        if looks_grouped(word) {
            return Err(Error::input(format!("{} may be one number or several", quote(word)))
                .with_hint("part numbers with spaces, and group digits with `_`: 1_000_000"));
        }
        for item in word.split(',').filter(|item| !item.is_empty()) {
            let number = parse_number(item)?;
            self.numbers += 1;
            self.bits += number.bit_len();
            if self.numbers > MAX_NUMBERS || self.bits / 10 * 3 > MAX_TOTAL_DIGITS {
                return Err(Error::input(format!(
                    "the position is too large: the limit is {MAX_NUMBERS} numbers \
                     and about {MAX_TOTAL_DIGITS} digits in all"
                )));
            }
            numbers.push(number);
        }
        Ok(())
    }
}

/// Whether the commas in `word` could mark thousands.
fn looks_grouped(word: &str) -> bool {
    word.split_once(',').is_some_and(|(head, rest)| {
        (1..=3).contains(&head.len())
            && !head.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3)
            && word.bytes().all(|byte| byte == b',' || byte.is_ascii_digit())
    })
}
