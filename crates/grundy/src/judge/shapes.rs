//! The shapes of a case. Each has a fast path over machine words that are already read, and an
//! exact one that takes whatever the fast path leaves: large numbers, faults, and cases that
//! straddle two reads.

use super::stream::Stream;
use crate::classic::nim::{self, Tally};
use crate::{Natural, Result};

pub(super) trait Shape: Sync {
    /// Answers up to `most` cases from the stream's ready words, and returns how many.
    fn answer_ready(&self, stream: &mut Stream, most: u64) -> u64;

    /// Reads one case and answers it.
    fn answer_one(&self, stream: &mut Stream) -> Result<()>;
}

/// A number that a case must have.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub name: &'static str,
    pub least: u64,
}

impl Field {
    pub const fn any(name: &'static str) -> Self {
        Self { name, least: 0 }
    }

    pub const fn positive(name: &'static str) -> Self {
        Self { name, least: 1 }
    }
}

/// `N` numbers, answered by one of two words.
pub(super) struct Fixed<const N: usize, Small> {
    pub fields: [Field; N],
    pub wins_small: Small,
    pub wins: fn(&[Natural; N]) -> bool,
    pub win: &'static str,
    pub loss: &'static str,
}

/// Answers are copied as whole slots, since a copy of a fixed size needs no branch.
const SLOT: usize = 16;

fn slot(answer: &str) -> ([u8; SLOT], usize) {
    let mut slot = [b'\n'; SLOT];
    slot[..answer.len()].copy_from_slice(answer.as_bytes());
    (slot, answer.len() + 1)
}

impl<const N: usize, Small: Fn([u64; N]) -> bool + Sync> Shape for Fixed<N, Small> {
    fn answer_ready(&self, stream: &mut Stream, most: u64) -> u64 {
        let answers = [slot(self.loss), slot(self.win)];
        let least = self.fields.map(|field| field.least);
        let kernel = stream.kernel();
        let (words, output) = stream.ready();
        let (cases, _) = words.as_chunks::<N>();
        let cases = &cases[..most.min(cases.len() as u64) as usize];
        let room = output.room(SLOT * cases.len());
        let (answered, written) = kernel.run(
            #[inline(always)]
            || {
                let mut written = 0;
                for (index, case) in cases.iter().enumerate() {
                    if case.iter().zip(least).any(|(&number, least)| number < least) {
                        return (index, written);
                    }
                    let (text, length) = &answers[usize::from((self.wins_small)(*case))];
                    room[written..written + SLOT].copy_from_slice(text);
                    written += length;
                }
                (cases.len(), written)
            },
        );
        output.commit(written);
        stream.consume(N * answered);
        answered as u64
    }

    fn answer_one(&self, stream: &mut Stream) -> Result<()> {
        let mut case = [Natural::ZERO; N];
        for (number, field) in case.iter_mut().zip(self.fields) {
            *number = stream.read(field)?;
        }
        let answer = if (self.wins)(&case) { self.win } else { self.loss };
        stream.ready().1.line(answer.as_bytes());
        Ok(())
    }
}

/// A count and that many Nim heaps, answered by the number of winning moves.
pub(super) struct NimMoveCount;

impl Shape for NimMoveCount {
    fn answer_ready(&self, stream: &mut Stream, most: u64) -> u64 {
        let kernel = stream.kernel();
        let (words, output) = stream.ready();
        let (mut rest, mut answered) = (words, 0);
        kernel.run(
            #[inline(always)]
            || {
                while let [count @ (1..), after @ ..] = rest
                    && *count <= after.len() as u64
                    && answered < most
                {
                    let heaps;
                    (heaps, rest) = after.split_at(*count as usize);
                    output.number(nim::count_winning_moves(heaps));
                    answered += 1;
                }
            },
        );
        let used = words.len() - rest.len();
        stream.consume(used);
        answered
    }

    fn answer_one(&self, stream: &mut Stream) -> Result<()> {
        let count = stream.read(Field::any("the number of heaps"))?;
        let mut missing = u64::try_from(count).unwrap_or(u64::MAX);
        let (mut tally, kernel) = (Tally::new(), stream.kernel());
        while missing > 0 {
            let (words, _) = stream.ready();
            let heaps = &words[..missing.min(words.len() as u64) as usize];
            let taken = heaps.len();
            kernel.run(
                #[inline(always)]
                || tally.add_small(heaps),
            );
            stream.consume(taken);
            missing -= taken as u64;
            if missing > 0 {
                tally.add(stream.read(Field::any("a heap size"))?);
                missing -= 1;
            }
        }
        stream.ready().1.number(tally.winning_moves());
        Ok(())
    }
}
