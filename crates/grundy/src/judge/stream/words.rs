//! What no kernel reads: long numbers, text and faults, a character at a time.

use super::Stream;
use crate::base::text::{plain, quote};
use crate::base::{Error, Message, Result};
use crate::judge::layout::Stand;
use crate::judge::ready::Field;
use crate::math::{MAX_DIGITS, Natural, too_large};

impl Stream<'_> {
    /// Where on its line the next word stands.
    pub fn next_stand(&mut self) -> Result<Stand> {
        self.find_word(true)?;
        Ok(if self.is_lead() { Stand::First } else { Stand::Later })
    }

    pub fn is_at_minus(&mut self) -> Result<bool> {
        let has_word = self.find_word(true)? && self.used == self.count;
        Ok(has_word && first_char(&self.text[self.next..self.filled]).map(plain) == Some('-'))
    }

    /// Takes a closing number, which may be negative.
    pub fn expect_number(&mut self, number: i64) -> Result<()> {
        let what = Message::from(number.to_string());
        self.stand = Stand::Either;
        let found = match self.is_at_minus()? {
            true => self.read_letters(&number.to_string(), MAX_DIGITS)?,
            false => self.read(Field::any(&what))?.to_string(),
        };
        (found == number.to_string())
            .then_some(())
            .ok_or_else(|| self.fault(say!(expected_but_found, what, found = quote(&found))))
    }

    /// The next word, which is called `name` and has at most `most` bytes.
    pub fn read_letters(&mut self, name: &str, most: usize) -> Result<String> {
        if self.is_at_end()? {
            let what = say!(field_in_case, name, case = self.case.max(1));
            return Err(Error::input(say!(expected_but_input_ends, what)).at(self.last_end));
        }
        self.check_stand();
        let (start, word) = (self.cursor.place, self.read_token(most, usize::MAX)?);
        (self.last_slow, self.last_end) = (start, self.cursor.place);
        match word.chars().find(|c| c.is_control()) {
            Some(found) => {
                Err(self.fault(say!(text_has_control, found = quote(&found.to_string()))))
            }
            None if word.len() > most => Err(self.fault(say!(text_too_long, most))),
            None => Ok(word),
        }
    }

    pub(super) fn read_slowly(&mut self, field: Field) -> Result<Natural> {
        const MOST_STRAYS: usize = 64;
        let start = self.cursor.place;
        let word = self.read_token(MAX_DIGITS + 1, MOST_STRAYS)?;
        (self.last_slow, self.last_end) = (start, self.cursor.place);
        let digits = word.strip_prefix('+').unwrap_or(&word);
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let found = if !is_digits(digits) {
            match word.strip_prefix('-').is_some_and(is_digits) {
                true => say!(the_negative_number, word = quote(&word)),
                false => quote(&word).into(),
            }
        } else if digits.len() > MAX_DIGITS {
            return Err(too_large(field.name.into()).at(start));
        } else {
            match digits.parse::<Natural>() {
                Ok(number) if field.allows(&number) => return Ok(number),
                _ => quote(&digits[digits.find(|c| c != '0').unwrap_or(digits.len() - 1)..]).into(),
            }
        };
        Err(self.unexpected(field, Some(found)).at(start))
    }

    /// The characters up to the next blank. It stops early past `most` bytes, or so many that are no digits.
    fn read_token(&mut self, most: usize, most_strays: usize) -> Result<String> {
        let (mut word, mut strays) = (String::new(), 0);
        while word.len() <= most && strays < most_strays {
            let text = &self.text[self.next..self.filled];
            let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()];
            word += str::from_utf8(digits).unwrap_or_default();
            self.cursor.pass_ascii(digits);
            self.next += digits.len();
            self.batch = self.next;
            match first_char(&self.text[self.next..self.filled]) {
                Some(c) if plain(c).is_ascii_whitespace() => break,
                Some(c) => {
                    word.push(plain(c));
                    strays += usize::from(!plain(c).is_ascii_digit());
                    self.pass(c);
                }
                None if self.ended => break,
                None => self.fill()?,
            }
        }
        Ok(word)
    }

    pub(super) fn unexpected(
        &self,
        Field { name, least, most }: Field,
        found: Option<Message>,
    ) -> Error {
        let name = match self.case {
            0 => name.into(),
            case => say!(field_in_case, name, case),
        };
        let what = match most {
            Some(most) => say!(field_within, name, least, most),
            None => say!(field_from, name, least),
        };
        Error::input(match found {
            Some(found) => say!(expected_but_found, what, found),
            None => say!(expected_but_input_ends, what),
        })
    }
}

/// The first character of UTF-8, unless it has not come whole.
pub(super) fn first_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}
