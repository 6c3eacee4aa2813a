//! Lists the small positions of a schema.

use super::schema::{Field, Schema};
use crate::base::Flow;

/// Which positions are listed.
#[derive(Clone, Debug)]
pub(crate) struct Extent<'a> {
    /// The largest number, and the longest side of a grid.
    pub upto: i64,
    /// The most members of a list or cells of a grid. With none, a grid is blank.
    pub length: Option<usize>,
    /// What text and grids are made of, rising.
    pub letters: &'a [i64],
}

impl Schema {
    /// Hands `visit` each position: those of few members first, and then in dictionary order.
    pub fn positions(&self, extent: &Extent, visit: &mut dyn FnMut(&[i64]) -> Flow) -> Flow {
        let longest = extent.length.unwrap_or(0);
        if self.is_grid {
            let side = extent.length.map_or(extent.upto, |cells| extent.upto.min(cells as i64));
            let letters = if extent.length.is_some() { extent.letters } else { &['.' as i64] };
            let most = extent.length.map_or(side * side, |cells| (cells as i64).min(side * side));
            return (1..=most).try_for_each(|cells| {
                let mut all_rows =
                    (1..=side).filter(|rows| cells % rows == 0 && cells / rows <= side);
                all_rows.try_for_each(|rows| {
                    let (mut part, choices) = (vec![rows, cells / rows], Choices::Letters(letters));
                    choices.each(cells as usize, false, &mut part, &mut |part| visit(part))
                })
            });
        }
        let most = longest.saturating_mul(self.lists().count_ones() as usize);
        (0..=most).try_for_each(|members| self.fill(0, members, extent, &mut Vec::new(), visit))
    }

    /// Goes on from field `at`, with this many `members` still to be shared among the lists.
    fn fill(
        &self,
        at: usize,
        members: usize,
        extent: &Extent,
        part: &mut Vec<i64>,
        visit: &mut dyn FnMut(&[i64]) -> Flow,
    ) -> Flow {
        let Some(&field) = self.fields.get(at) else { return visit(part) };
        let choices = if self.is_text(at) {
            Choices::Letters(extent.letters)
        } else {
            Choices::Upto(extent.upto)
        };
        if field == Field::Number {
            return choices
                .each(1, false, part, &mut |part| self.fill(at + 1, members, extent, part, visit));
        }
        let (longest, start) = (extent.length.unwrap_or(0), part.len());
        let others = longest.saturating_mul((self.lists() >> at >> 1).count_ones() as usize);
        (members.saturating_sub(others)..=members.min(longest)).try_for_each(|len| {
            part.extend((at + 1 < self.fields.len()).then_some(len as i64));
            choices.each(len, field == Field::Bag, part, &mut |part| {
                self.fill(at + 1, members - len, extent, part, visit)
            })?;
            part.truncate(start);
            Ok(())
        })
    }
}

#[derive(Clone, Copy)]
enum Choices<'a> {
    Upto(i64),
    Letters(&'a [i64]),
}

impl Choices<'_> {
    /// Runs `body` with each run of `len` of them, or each that `rises`, after `part`.
    fn each(
        self,
        len: usize,
        rises: bool,
        part: &mut Vec<i64>,
        body: &mut dyn FnMut(&mut Vec<i64>) -> Flow,
    ) -> Flow {
        let (last, letters) = match self {
            Self::Upto(last) => (last, &[][..]),
            Self::Letters(letters) => (letters.len() as i64 - 1, letters),
        };
        let (start, mut digits) = (part.len(), vec![0; len]);
        if last < 0 && len > 0 {
            return Ok(());
        }
        loop {
            part.extend(digits.iter().map(|&digit| *letters.get(digit as usize).unwrap_or(&digit)));
            body(part)?;
            part.truncate(start);
            let Some(at) = digits.iter().rposition(|&digit| digit < last) else { return Ok(()) };
            let next = digits[at] + 1;
            digits[at..].fill(if rises { next } else { 0 });
            digits[at] = next;
        }
    }
}
