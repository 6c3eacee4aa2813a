//! Where a list falls into pieces that no move can join.

use crate::base::{Result, Stop};
use crate::lang::shape::{Window, windows};
use crate::lang::{Field, Machine, Rule, Sum};

#[derive(Clone, Debug, Default)]
pub(super) struct Cuts {
    /// The members that some line can match, and the fewest that one needs. Any other stays for ever.
    live: Option<(Vec<i64>, usize)>,
    /// The width of each line, if all only cut the list, so that no match ever arises anew.
    widths: Option<Vec<usize>>,
}

impl Cuts {
    pub fn of(rule: &Rule) -> Self {
        let is_free = rule.domain.is_empty() && rule.schema.fields == [Field::List];
        let Some(windows) = windows(rule).filter(|_| is_free) else { return Self::default() };
        let widths = || windows.iter().map(|window| window.items.len());
        let letters: Option<Vec<_>> = windows.iter().map(Window::choices).collect();
        Self {
            live: letters.map(|letters| letters.concat().concat()).zip(widths().min()),
            widths: windows.iter().all(Window::only_cuts).then(|| widths().collect()),
        }
    }

    pub fn are_none(&self) -> bool {
        self.live.is_none() && self.widths.is_none()
    }

    /// Whether `visit` holds of all the pieces between the members that no line can match.
    #[inline(always)]
    pub fn pieces(
        &self,
        part: &[i64],
        mut visit: impl FnMut(&[i64]) -> Result<bool>,
    ) -> Result<bool> {
        let Some((live, least)) = &self.live else { return visit(part) };
        let pieces = part.split(|member| !live.contains(member));
        pieces
            .filter(|piece| piece.len() >= *least)
            .try_fold(true, |all, piece| Ok(all && visit(piece)?))
    }

    /// The runs of members that matches join, which are slower to find.
    pub fn stretches<'a>(&self, part: &'a [i64], machine: &Machine) -> Result<Vec<&'a [i64]>> {
        let Some(widths) = &self.widths else { return Ok(vec![part]) };
        let mut stretches: Vec<(usize, usize)> = Vec::new();
        for start in 0..part.len() {
            for (line, width) in widths.iter().enumerate() {
                let Some(window) = part.get(start..start + width) else { continue };
                let Err(stop) = machine.line_moves(line, window, &mut |_: &Sum| Err(Stop::ENOUGH))
                else {
                    continue;
                };
                stop.into_result()?;
                match stretches.last_mut() {
                    Some((_, end)) if start < *end => *end = (start + width).max(*end),
                    _ => stretches.push((start, start + width)),
                }
            }
        }
        Ok(stretches.into_iter().map(|(start, end)| &part[start..end]).collect())
    }
}
