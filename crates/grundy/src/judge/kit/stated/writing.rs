//! Cases as the text of an input.

use std::fmt::Write;

use super::space::Space;
use crate::judge::Case;
use crate::judge::kit::size;
use crate::judge::problem::format::{Framing, Item, Sort};
use crate::lang::Member;
use crate::math::Natural;

/// The most cases of a level whose count has no bound.
const USUAL_CASES: usize = 1000;
const MOST_CASES: usize = 200_000;

impl Space<'_> {
    /// The fewest cases that one block of a level has, and the most.
    fn cases_at(&self, depth: usize) -> [usize; 2] {
        let count = |end: &Option<Natural>, usual| {
            end.as_ref().map_or(usual, |end| end.size().unwrap_or(usize::MAX).clamp(1, MOST_CASES))
        };
        match self.setup.format.levels[depth].framing {
            Framing::Single => [1, 1],
            Framing::Until(_) => [1, USUAL_CASES],
            Framing::Counted(by) => {
                let [least, most] = &self.setup.bounds.ends[by];
                [count(least, 1), count(most, USUAL_CASES.max(count(least, 1)))]
            }
        }
    }

    /// The most cases in a block of the level at `depth`, with all those within.
    pub(super) fn capacity(&self, depth: usize) -> usize {
        (depth..self.setup.format.levels.len())
            .fold(1, |all: usize, depth| all.saturating_mul(self.cases_at(depth)[1]))
    }

    /// `cases` as those of the level at `depth`, each with the ones within it.
    fn blocks<'c>(&self, cases: &'c [Case], depth: usize) -> Vec<&'c [Case]> {
        let own = self.setup.format.levels[depth].variables.clone();
        let alike = cases.chunk_by(|x, y| x[own.clone()] == y[own.clone()]);
        alike.flat_map(|alike| alike.chunks(self.capacity(depth + 1))).collect()
    }

    fn is_framed(&self, cases: &[Case], depth: usize) -> bool {
        depth == self.setup.format.levels.len() || {
            let blocks = self.blocks(cases, depth);
            blocks.len() <= self.cases_at(depth)[1]
                && blocks.iter().all(|block| self.is_framed(block, depth + 1))
        }
    }

    /// Whether `cases` can be one input.
    pub(super) fn fit_together(&self, cases: &[Case]) -> bool {
        cases.len() >= self.fewest()
            && self.is_framed(cases, 0)
            && self.setup.bounds.room(cases, &self.budget) == cases.len()
    }

    fn fewest(&self) -> usize {
        (0..self.setup.format.levels.len()).map(|depth| self.cases_at(depth)[0]).product()
    }

    /// The first input that `cases` make in their order, and how many of them it takes.
    pub(super) fn first_input(&self, cases: &[Case], most_numbers: usize) -> (Vec<Case>, usize) {
        let (top, mut numbers) = (self.setup.format.levels[0].variables.clone(), 0);
        let goes_on = |case: &&Case| {
            let has_room = numbers < most_numbers;
            numbers += size(case);
            has_room && case[top.clone()] == cases[0][top.clone()]
        };
        let len = cases.iter().take(self.capacity(0)).take_while(goes_on).count();
        let mut len = self.setup.bounds.room(&cases[..len], &self.budget).max(1);
        while !self.is_framed(&cases[..len], 0) {
            len -= len.div_ceil(8);
        }
        (cases[..len].iter().cycle().take(len.max(self.fewest())).cloned().collect(), len)
    }

    pub(super) fn input(&self, cases: &[Case]) -> String {
        let mut text = String::new();
        self.write_level(cases, 0, &mut text);
        text
    }

    fn write_level(&self, cases: &[Case], depth: usize, text: &mut String) {
        let levels = &self.setup.format.levels;
        let Some(level) = levels.get(depth) else { return };
        for block in self.blocks(cases, depth) {
            for (place, item) in level.items.iter().enumerate() {
                let (at, next) = (item.variables.start, level.items.get(place + 1));
                let count = match next {
                    None if levels
                        .get(depth + 1)
                        .is_some_and(|inner| inner.framing == Framing::Counted(at)) =>
                    {
                        Some(self.blocks(block, depth + 1).len())
                    }
                    // A number that is ignored before a word is most likely its length.
                    Some(word)
                        if word.has_any_length() && self.setup.format.names.all[at] == "_" =>
                    {
                        Some(block[0][word.variables.start].len())
                    }
                    _ => None,
                };
                match count.filter(|_| item.sort == Sort::Number) {
                    Some(count) => *text += &count.to_string(),
                    None => self.write_item(item, &block[0], text),
                }
                let shares_line =
                    item.sort == Sort::Number && next.is_some_and(|next| next.sort == Sort::Number);
                text.push(if shares_line { ' ' } else { '\n' });
            }
            self.write_level(block, depth + 1, text);
        }
        if let closing @ [_, ..] = level.framing.closing() {
            *text += &(closing.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n");
        }
    }

    fn write_item(&self, item: &Item, case: &Case, text: &mut String) {
        let columns = &case[item.variables.clone()];
        let on_a_line = match &item.sides[..] {
            [_, across] => across.count(case, &self.budget).unwrap_or(1).max(1) as usize,
            _ if columns.len() > 1 => 1,
            _ => usize::MAX,
        };
        for (index, column) in (0..columns[0].len())
            .flat_map(|index| (0..columns.len()).map(move |column| (index, column)))
        {
            let starts_line = index % on_a_line == 0 && column == 0;
            *text += match (starts_line, index) {
                (true, 0) => "",
                (true, _) => "\n",
                _ if item.is_of_letters() => "",
                _ => " ",
            };
            let number = &columns[column][index];
            match number.letter().filter(|_| item.is_of_letters()) {
                Some(letter) => text.push(letter),
                None => drop(write!(text, "{number}")),
            }
        }
    }
}
