//! The judge's input as a stream of numbers, tied to its output so that answers go out before
//! any wait for more input.
//!
//! A kernel turns clean text into machine words in bulk. What it declines (full-width digits, long
//! numbers, faults, the last few bytes of a read) is taken here, a character at a time.

mod words;

use std::io::{self, Read, Write};

use words::first_char;

use super::kernel::{Leads, Tokenizer};
use super::layout::{Slip, Stand};
use super::ready::{Field, Output, Ready};
use crate::base::input::{TextReader, read_failed};
use crate::base::text::{Cursor, Heading, plain};
use crate::base::{Budget, Error, Kernel, Message, Place, Result};
use crate::engines::heap::Sequence;
use crate::math::Natural;

/// Bytes read at a time: few enough that the text and its numbers stay in the second-level cache.
const READ_SIZE: usize = 1 << 16;

pub(super) struct Stream<'a> {
    source: TextReader<&'a mut dyn Read>,
    sink: &'a mut dyn Write,
    output: Output,
    tokenizer: Tokenizer,
    leads: Leads,
    /// Where the next number should stand, and the first line on which one stood elsewhere.
    pub stand: Stand,
    slip: Option<Slip>,
    /// The line of the first number.
    pub first_line: u64,
    /// Whether the input has words, whose digits no kernel may take for a number.
    pub has_text: bool,
    ended: bool,
    /// `text[batch..next]` gave the `words`, and `text[next..filled]` is still to be read.
    text: Box<[u8]>,
    batch: usize,
    next: usize,
    filled: usize,
    /// The place of `text[batch]`.
    cursor: Cursor,
    /// The place just after the last number before `text[batch]`.
    last_end: Place,
    /// The place of the last number that was read a character at a time.
    last_slow: Place,
    /// The tokenizer's `words[used..count]` are ready.
    used: usize,
    count: usize,
    /// The number of the current case, from 1, for error messages.
    pub case: u64,
    /// Whether a case of zeros has closed the input.
    pub is_closed: bool,
    pub budget: Budget,
    /// The table of a format that has just one game.
    pub sequence: Option<Sequence>,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read, sink: &'a mut dyn Write, budget: &Budget) -> Self {
        Self {
            source: TextReader::new(source),
            sink,
            output: Output::default(),
            tokenizer: Tokenizer::new(budget.chosen_kernel(), READ_SIZE),
            leads: Leads::new(READ_SIZE / 2),
            stand: Stand::First,
            slip: None,
            first_line: 1,
            has_text: false,
            ended: false,
            text: vec![0; READ_SIZE].into(),
            batch: 0,
            next: 0,
            filled: 0,
            cursor: Cursor::START,
            last_end: Cursor::START.place,
            last_slow: Cursor::START.place,
            used: 0,
            count: 0,
            case: 0,
            is_closed: false,
            budget: budget.clone(),
            sequence: None,
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.tokenizer.kernel
    }

    /// The numbers that can be had without reading, and the output for their answers.
    pub fn ready(&mut self) -> (Ready<'_>, &mut Output) {
        let leads = self.slip.is_none().then_some(&self.leads);
        (
            Ready { words: &self.tokenizer.words[self.used..self.count], leads, first: self.used },
            &mut self.output,
        )
    }

    pub fn consume(&mut self, words: usize) {
        self.used += words;
    }

    /// The next number, of any size.
    pub fn read(&mut self, field: Field) -> Result<Natural> {
        if self.is_at_end()? {
            return Err(self.unexpected(field, None).at(self.last_end));
        }
        self.check_stand();
        if self.used == self.count {
            return self.read_slowly(field);
        }
        let word = self.tokenizer.words[self.used];
        if !field.allows(&word.into()) {
            return Err(self
                .unexpected(field, Some(format!("`{word}`").into()))
                .at(self.ready_place()));
        }
        self.used += 1;
        Ok(word.into())
    }

    /// The next number as a machine word. No case has more than 2^64 numbers, so a larger count
    /// ends in the same error as the largest word does.
    pub fn read_word(&mut self, field: Field) -> Result<u64> {
        Ok(self.read(field)?.try_into().unwrap_or(u64::MAX))
    }

    /// Reads a count and that many heaps. Runs of heaps below 2^63 go to `small` and the others to
    /// `large`, each with its index from 0.
    pub fn list(
        &mut self,
        mut small: impl FnMut(&[u64], u64),
        mut large: impl FnMut(Natural, u64),
    ) -> Result<()> {
        let (count, mut index) = (self.read_word(Field::any(phrase!(field_heaps)))?, 0);
        self.stand = Stand::Either;
        while index < count {
            let (all, _) = self.ready();
            let most = (count - index).min(all.words.len() as u64) as usize;
            let first = usize::from(index == 0).min(most);
            let ready = &all.words[..first + all.in_lines_of(0, first, most - first)];
            if !ready.is_empty() && ready.iter().fold(0, |any, heap| any | heap) >> 63 == 0 {
                small(ready, index);
                let len = ready.len();
                (self.used, index, self.stand) =
                    (self.used + len, index + len as u64, Stand::Later);
                continue;
            }
            for _ in 0..ready.len().max(1) {
                let heap = self.read(Field::any(phrase!(field_heap)))?;
                match i64::try_from(&heap) {
                    Ok(heap) => small(&[heap as u64], index),
                    Err(_) => large(heap, index),
                }
                index += 1;
            }
        }
        Ok(())
    }

    /// An error about the current case, placed at its last number.
    pub fn fault(&mut self, cause: Message) -> Error {
        let place = match self.used.checked_sub(1) {
            Some(last) if self.batch < self.next => {
                self.used = last;
                self.ready_place()
            }
            _ => self.last_slow,
        };
        Error::input(say!(in_case, case = self.case, cause)).at(place)
    }

    /// Writes a piece of an answer.
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.output.room(text.len()).copy_from_slice(text.as_bytes());
        self.output.commit(text.len());
        if self.output.len > 4 * READ_SIZE { self.flush() } else { Ok(()) }
    }

    pub fn line(&mut self, text: &str) -> Result<()> {
        self.text(text).and_then(|()| self.text("\n"))
    }

    /// Takes the next number if it is 0. There must be a next number.
    pub fn skip_zero(&mut self) -> Result<bool> {
        self.check_stand();
        self.stand = Stand::Either;
        if self.used == self.count {
            let count = self.read_slowly(Field::any(phrase!(field_length)))?;
            (self.tokenizer.words[0], self.used, self.count) =
                (count.try_into().unwrap_or(u64::MAX), 0, 1);
        }
        let is_zero = self.tokenizer.words[self.used] == 0;
        self.used += usize::from(is_zero);
        Ok(is_zero)
    }

    /// The first slip so far. Input that is all on one line has no lines to go by.
    pub fn slip(&self) -> Option<Slip> {
        self.slip.filter(|slip| slip.is_short || self.end_of_last().line > self.first_line)
    }

    /// Takes the next line if it is a `wanted` heading, and returns its place.
    pub fn skip_heading(&mut self, wanted: Heading) -> Result<Option<Place>> {
        const LONGEST: usize = 80;
        if !self.find_word(true)?
            || self.used < self.count
            || self.text[self.next].is_ascii_digit()
            || !self.is_fresh()
        {
            return Ok(None);
        }
        let length = loop {
            let text = &self.text[self.next..self.filled.min(self.next + LONGEST)];
            match memchr::memchr2(b'\n', b'\r', text) {
                None if text.len() < LONGEST && !self.ended => self.fill()?,
                end => break end.unwrap_or(text.len()),
            }
        };
        let (line, place) = (str::from_utf8(&self.text[self.next..][..length]), self.cursor.place);
        let line = line.ok().filter(|line| Heading::of(line) == Some(wanted)).map(String::from);
        line.iter().flat_map(|line| line.chars()).for_each(|c| self.pass(c));
        Ok(line.map(|_| place))
    }

    /// Whether nothing but blanks remains. It waits for input if it must.
    pub fn is_at_end(&mut self) -> Result<bool> {
        Ok(!self.find_word(true)?)
    }

    /// Whether the input is known to be used up.
    pub fn has_ended(&self) -> bool {
        self.ended && self.next == self.filled && self.used == self.count
    }

    /// The place of any text that remains.
    pub fn leftover(&mut self, wait: bool) -> Result<Option<Place>> {
        Ok(self.find_word(wait)?.then(|| self.ready_place()))
    }

    pub fn flush(&mut self) -> Result<()> {
        let written = std::mem::take(&mut self.output.len);
        let sent =
            self.sink.write_all(&self.output.bytes[..written]).and_then(|()| self.sink.flush());
        sent.map_err(|error| Error::failed(say!(answers_not_written), error))
    }

    /// Goes on until a word is ready or the next character is not blank; false if neither comes.
    fn find_word(&mut self, wait: bool) -> Result<bool> {
        while self.used == self.count {
            self.close_batch();
            let text = &self.text[self.next..self.filled];
            let (length, count) = if self.has_text { (0, 0) } else { self.tokenizer.scan(text) };
            if count > 0 && self.slip.is_none() {
                self.leads.find(&text[..length], self.is_fresh(), self.tokenizer.kernel);
            }
            (self.next, self.used, self.count) = (self.next + length, 0, count);
            if length > 0 {
                continue;
            }
            match first_char(text) {
                Some(c) if plain(c).is_ascii_whitespace() => self.pass(c),
                Some(_) => break,
                None if wait && !self.ended => self.fill()?,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Whether no number stands on the cursor's line before it.
    fn is_fresh(&self) -> bool {
        self.cursor.place.line > self.last_end.line || self.last_end == Cursor::START.place
    }

    /// Whether the next word is the first on its line.
    fn is_lead(&self) -> bool {
        if self.used < self.count { self.leads.is_lead(self.used) } else { self.is_fresh() }
    }

    /// The place just after the last number that was taken.
    fn end_of_last(&self) -> Place {
        let taken = self.text[self.batch..][..self.ready_start()].trim_ascii_end();
        if taken.is_empty() { self.last_end } else { self.place_after(taken.len()) }
    }

    /// Notes a slip if the next number does not stand where it should.
    fn check_stand(&mut self) {
        let wanted = std::mem::replace(&mut self.stand, Stand::Later);
        let is_lead = self.is_lead();
        if self.slip.is_some() || wanted == Stand::Either || is_lead == (wanted == Stand::First) {
            return;
        }
        let place = if is_lead { self.end_of_last() } else { self.ready_place() };
        self.slip = Some(Slip { place, is_short: is_lead, case: self.case });
    }

    /// Moves the cursor past the text that the kernel has read.
    fn close_batch(&mut self) {
        let text = &self.text[self.batch..self.next];
        let (numbers, blanks) = text.split_at(text.trim_ascii_end().len());
        if !numbers.is_empty() {
            self.cursor.pass_ascii(numbers);
            self.last_end = self.cursor.place;
        }
        blanks.iter().for_each(|&blank| self.cursor.pass(char::from(blank)));
        self.batch = self.next;
    }

    /// The place of the next ready word, or with none ready, of the next character.
    fn ready_place(&self) -> Place {
        self.place_after(self.ready_start())
    }

    /// How far into the batch that is.
    fn ready_start(&self) -> usize {
        let text = &self.text[self.batch..self.next];
        let is_start = |&at: &usize| text[at].is_ascii_digit() && (at == 0 || text[at - 1] < b'0');
        (0..text.len()).filter(is_start).nth(self.used).unwrap_or(text.len())
    }

    fn place_after(&self, length: usize) -> Place {
        let mut cursor = self.cursor;
        cursor.pass_ascii(&self.text[self.batch..][..length]);
        cursor.place
    }

    fn pass(&mut self, c: char) {
        self.cursor.pass(c);
        self.next += c.len_utf8();
        self.batch = self.next;
    }

    fn fill(&mut self) -> Result<()> {
        self.flush()?;
        if self.case > 1 {
            self.budget.check(phrase!(unit_cases), self.case - 1)?;
        }
        self.text.copy_within(self.next..self.filled, 0);
        (self.batch, self.next, self.filled) = (0, 0, self.filled - self.next);
        let count = loop {
            match self.source.read(&mut self.text[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(read_failed(say!(input_not_read), error).at(self.cursor.place));
                }
                read => break read.map_err(|error| read_failed(say!(input_not_read), error))?,
            }
        };
        self.filled += count;
        self.ended = count == 0;
        Ok(())
    }
}
