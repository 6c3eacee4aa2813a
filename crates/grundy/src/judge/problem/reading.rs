//! Reads a problem's input, and answers each case.

use super::answers::{Gap, Outcome};
use super::format::{Framing, Item, Level, Sort};
use super::setup::Setup;
use super::truth::Truth;
use crate::base::text::Heading;
use crate::base::{Error, ErrorKind, Message, Place, Result};
use crate::judge::Case;
use crate::judge::layout::Stand;
use crate::judge::ready::Field;
use crate::judge::stream::Stream;
use crate::math::{Brief, Natural};

/// The most members of an array, a word or a grid.
const MOST_MEMBERS: u64 = 10_000_000;
/// How many short cases are answered at once.
const BATCH: usize = 512;

pub(in crate::judge) struct Reader<'a, 'b> {
    setup: &'a Setup,
    truth: Truth<'a>,
    stream: &'a mut Stream<'b>,
    case: Case,
    /// What errors call each name, and where on its line it stood in the first case.
    labels: Vec<Message>,
    stands: Vec<Option<Stand>>,
    text: String,
    /// How many cases are to be read one by one, before a batch is tried again.
    pause: u64,
    pub answered: u64,
    pub conjectured: u64,
    pub output_heading: Option<Place>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(truth: Truth<'a>, stream: &'a mut Stream<'b>) -> Self {
        let (setup, names) = (truth.setup, &truth.setup.format.names);
        let label = |(at, name): (usize, &String)| match names.is_list(at) {
            true => say!(field_member, name),
            false => name.into(),
        };
        let (labels, stands) =
            (names.all.iter().enumerate().map(label).collect(), vec![None; names.all.len()]);
        let (case, (text, pause, answered, conjectured, output_heading)) =
            (setup.format.blank(), Default::default());
        Self {
            setup,
            truth,
            stream,
            case,
            labels,
            stands,
            text,
            pause,
            answered,
            conjectured,
            output_heading,
        }
    }

    /// The law that some answers rest on, if it is only conjectured.
    pub fn conjecture(&self) -> Option<&Message> {
        self.truth.way.as_ref().filter(|_| self.conjectured > 0).map(|way| way.law.words())
    }

    /// Reads the cases of one level, with all within them.
    pub fn cases(&mut self, depth: usize) -> Result<()> {
        let levels = &self.setup.format.levels;
        let (level, is_last) = (&levels[depth], depth + 1 == levels.len());
        let promised = if let Framing::Counted(by) = level.framing {
            Some(self.case[by][0].clone())
        } else {
            None
        };
        let is_open = matches!(level.framing, Framing::Until(_));
        let mut left = promised.as_ref().map_or(if is_open { u64::MAX } else { 1 }, |count| {
            count.try_into().unwrap_or(u64::MAX)
        });
        while left > 0 {
            if is_last && let answered @ 1.. = self.answer_ready(level, left)? {
                left -= answered;
                continue;
            }
            self.stream.case = if depth > 0 || is_last { self.answered + 1 } else { 0 };
            if is_open {
                if self.output_heading.is_none() {
                    self.output_heading = self.stream.skip_heading(Heading::Output)?;
                }
                if self.output_heading.is_some() || self.stream.is_at_end()? {
                    break;
                }
            }
            let is_case = self.read(level).map_err(|error| match &promised {
                Some(count) if self.stream.has_ended() && error.hint().is_none() => {
                    error.with_hint(say!(promised_cases, count = Brief(count)))
                }
                _ => error,
            })?;
            match (is_case, is_last) {
                (false, _) => break,
                (_, true) => self.answer()?,
                _ => self.cases(depth + 1)?,
            }
            left -= 1;
        }
        Ok(())
    }

    fn answer(&mut self) -> Result<()> {
        self.text.clear();
        let outcome = self.truth.decide(&self.case).and_then(|outcome| self.write(&outcome));
        outcome.map_err(|error| match error.kind() {
            ErrorKind::Cancelled => error,
            _ => self.stream.placed(error),
        })?;
        self.stream.text(&self.text)
    }

    fn write(&mut self, outcome: &Outcome) -> Result<()> {
        self.setup.answers.write(outcome, self.answered + 1, &mut self.text)?;
        self.answered += 1;
        self.conjectured += u64::from(outcome.is_conjectured);
        Ok(())
    }

    /// Answers up to `most` cases that are a line of numbers each and have been read already.
    fn answer_ready(&mut self, level: &Level, most: u64) -> Result<u64> {
        let width = level.items.len();
        self.pause = self.pause.saturating_sub(1);
        if self.pause > 0
            || level.items.iter().any(|item| item.sort != Sort::Number)
            || self.setup.answers.need(Gap::Count)
        {
            return Ok(0);
        }
        let ready = self.stream.ready().0;
        let words =
            &ready.words[..ready.in_lines_of(width, 0, ready.words.len().min(BATCH * width))];
        let closing = level.framing.closing();
        let is_case = |row: &&[u64]| {
            row.iter().all(|&x| x >> 63 == 0)
                && (closing.is_empty()
                    || closing.iter().zip(*row).any(|(&end, &x)| end != x as i64))
        };
        let len = words
            .chunks_exact(width)
            .take(most.min(BATCH as u64) as usize)
            .take_while(is_case)
            .count();
        if len < 8 {
            return Ok(0);
        }
        let column =
            |at: usize| words[at..].iter().step_by(width).take(len).map(|&x| x as i64).collect();
        let Some(values) =
            self.truth.on_columns(&self.case, &(0..width).map(column).collect::<Vec<_>>(), len)
        else {
            self.pause = 64;
            return Ok(0);
        };
        self.stream.consume(len * width);
        self.text.clear();
        if let [[(win, _)], [(loss, _)], _] =
            self.setup.answers.0.each_ref().map(|line| &line.0[..])
        {
            let lines = [loss, win].map(|line| format!("{line}\n"));
            self.text.extend(values.iter().map(|&value| &lines[usize::from(value != 0)][..]));
            self.answered += len as u64;
        } else {
            values.iter().try_for_each(|&value| {
                self.write(&Outcome::of_value((value as u64).into(), true))
            })?;
        }
        if self.truth.way.as_ref().is_some_and(|way| way.is_conjectured()) {
            self.conjectured += len as u64;
        }
        self.stream.case = self.answered + 1;
        self.stream.text(&self.text).map(|()| len as u64)
    }

    /// Reads the items of a level, unless they are the numbers that close it.
    fn read(&mut self, level: &Level) -> Result<bool> {
        let closing = level.framing.closing();
        if closing.first().is_some_and(|&first| first < 0) && self.stream.is_at_minus()? {
            return closing
                .iter()
                .try_for_each(|&number| self.stream.expect_number(number))
                .map(|()| false);
        }
        for (place, item) in level.items.iter().enumerate() {
            let at = item.variables.start;
            self.stream.stand =
                if place == 0 { Stand::First } else { self.stands[at].unwrap_or(Stand::Either) };
            if self.stands[at].is_none() && item.sort != Sort::Members {
                self.stands[at] = Some(self.stream.next_stand()?);
            }
            match item.sort {
                Sort::Number => {
                    self.case[at][0] = self.stream.read(Field::any(&self.labels[at]))?
                }
                _ => self.read_members(item)?,
            }
            if place + 1 == closing.len() && level.is_closed_by(&self.case) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn read_members(&mut self, item: &Item) -> Result<()> {
        let (at, width, stream) = (item.variables.start, item.variables.len(), &mut *self.stream);
        let len = item.len(&self.case, &stream.budget).map_err(|error| stream.placed(error))?;
        if len > MOST_MEMBERS {
            let name = &self.setup.format.names.all[at];
            return Err(stream.fault(say!(too_many_members, name, most = MOST_MEMBERS)));
        }
        let row =
            item.sides.last().map(|side| side.count(&self.case, &stream.budget)).transpose()?;
        let (len, columns) = (len as usize, &mut self.case[item.variables.clone()]);
        columns.iter_mut().for_each(Vec::clear);
        while item.is_of_letters() && columns[0].len() < len {
            let (before, name) = (columns[0].len() as u64, &self.setup.format.names.all[at]);
            let word = stream.read_letters(name, MOST_MEMBERS as usize)?;
            columns[0].extend(word.chars().map(|c| Natural::from(u32::from(c))));
            stream.stand = Stand::Either;
            // Letters may stand apart, but no word is only a piece of its row.
            let count = columns[0].len() as u64 - before;
            if let Some(row) = row.filter(|&row| count != 1 && (count != row || before % row != 0))
            {
                return Err(stream.fault(say!(word_of_other_length, row, name, count)));
            }
        }
        let mut done = 0;
        while !item.is_of_letters() && done < len * width {
            stream.budget.take_in(3 * size_of::<Natural>() * done, phrase!(unit_numbers), done)?;
            let ready = stream.ready().0.words;
            let count = ready.len().min(len * width - done);
            for (place, &word) in (done..).zip(&ready[..count]) {
                columns[if width == 1 { 0 } else { place % width }].push(word.into());
            }
            stream.consume(count);
            stream.stand = Stand::Either;
            if count == 0 {
                columns[done % width]
                    .push(stream.read(Field::any(&self.labels[at + done % width]))?);
            }
            done += count.max(1);
        }
        Ok(())
    }
}

impl Stream<'_> {
    /// `error`, as one of the case that has just been read.
    fn placed(&mut self, error: Error) -> Error {
        let fault = self.fault(crate::base::ToMessage::to_message(&error));
        error.told_as(fault)
    }
}
