//! Solves a rule's positions by the mex rule, each after its options.

use super::store::{EXCLUDED, Store};
use crate::base::{Budget, Error, Flow, Stop};
use crate::lang::{MAX_ARITY, Machine, Sink, Sum, each_of_run};
use crate::math::Seen;
use crate::search::fold::{Cycle, Fold, OPEN, Tally, UNKNOWN, Valuation};

/// Why solving stopped.
pub(crate) enum Halt {
    /// Play can go round these positions.
    Cycle(Vec<Vec<i64>>),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) struct DepthFirst {
    pub machine: Machine,
    pub store: Store,
    /// Whether 1 stands for every value above 0. No move may split then.
    pub winners: bool,
    pub tally: Tally,
    /// The numbers of the unsolved options that the last survey met.
    unsolved: Vec<i64>,
    /// The losing option that last ended a survey. Nearby positions often have it too.
    last_loss: Vec<i64>,
}

impl DepthFirst {
    /// In misère play no move may split.
    pub fn new(machine: Machine, store: Store, valuation: Valuation) -> Self {
        let (winners, tally) = (valuation.is_of_winners(), Tally::new(valuation));
        Self { machine, store, winners, tally, unsolved: Vec::new(), last_loss: Vec::new() }
    }

    /// Solves `position`, which must be in the domain, and all of its options.
    pub fn solve_with_options(&mut self, position: &[i64]) -> Result<(), Halt> {
        self.solve(position)?;
        let lines: Vec<usize> = (0..self.machine.rule.lines.len()).collect();
        self.survey_fully(position, &lines, false)
    }

    /// Tallies the values of the options that `lines` give, solving any that need it.
    /// With `hasty`, a losing option ends the survey.
    pub fn survey_fully(
        &mut self,
        position: &[i64],
        lines: &[usize],
        hasty: bool,
    ) -> Result<(), Halt> {
        for quota in (0..).map(|doublings| 1 << doublings) {
            self.tally.clear();
            self.list(position, lines.iter().copied(), quota, hasty)?;
            let unsolved = std::mem::take(&mut self.unsolved);
            if unsolved.is_empty() {
                break;
            }
            unsolved.chunks(position.len()).try_for_each(|option| self.solve(option))?;
        }
        Ok(())
    }

    fn solve(&mut self, position: &[i64]) -> Result<(), Halt> {
        let root = self.store.index(position, 0, &self.machine.budget)?;
        self.fold(root)?.map(drop).map_err(|Cycle(indices)| {
            let positions = indices.into_iter().map(|index| {
                let mut position = vec![0; self.machine.rule.arity];
                self.store.position(index, &mut position);
                position
            });
            Halt::Cycle(positions.collect())
        })
    }

    /// Tallies the known options' values, and puts about `quota` of the others in `unsolved`.
    fn list(
        &mut self,
        position: &[i64],
        mut lines: impl Iterator<Item = usize>,
        quota: usize,
        hasty: bool,
    ) -> Result<(), Error> {
        self.unsolved.clear();
        let Self {
            machine, store, tally: Tally { seen, valuation, .. }, unsolved, last_loss, ..
        } = self;
        let mut survey = Survey {
            machine,
            store,
            seen,
            unsolved,
            room: quota.saturating_mul(position.len()),
            hasty,
            last_loss,
            ended: valuation.is_misere().into(),
        };
        lines
            .try_for_each(|line| machine.line_moves(line, position, &mut survey))
            .or_else(Stop::into_result)
    }
}

impl Fold for DepthFirst {
    fn cells(&mut self) -> &mut [u32] {
        &mut self.store.cells
    }

    fn tally(&mut self) -> (&mut Tally, &Budget) {
        (&mut self.tally, &self.machine.budget)
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + size_of_val(&self.unsolved[..])
    }

    fn survey(
        &mut self,
        index: usize,
        quota: usize,
        unsolved: &mut Vec<usize>,
        held: usize,
    ) -> Result<(), Error> {
        let (arity, mut position) = (self.machine.rule.arity, [0; MAX_ARITY]);
        self.store.position(index, &mut position[..arity]);
        let (met, total) = self.machine.progress.get();
        self.machine.progress.set((met + u64::from(quota == 1 && total.is_none()), total));
        self.list(&position[..arity], 0..self.machine.rule.lines.len(), quota, self.winners)?;
        for option in self.unsolved.chunks(arity) {
            unsolved.push(self.store.index(option, held, &self.machine.budget)?);
        }
        Ok(())
    }
}

struct Survey<'a> {
    machine: &'a Machine,
    store: &'a Store,
    seen: &'a mut Seen,
    unsolved: &'a mut Vec<i64>,
    room: usize,
    hasty: bool,
    last_loss: &'a mut Vec<i64>,
    /// The value of what a move that ends the game leaves.
    ended: u32,
}

impl Survey<'_> {
    #[inline]
    fn found(&mut self, value: u32) -> Flow {
        self.seen.insert(value);
        if self.hasty && value == 0 {
            self.unsolved.clear();
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }

    /// Queues the unsolved parts of a move, unless it leaves the domain.
    #[cold]
    fn defer(&mut self, sum: &Sum) -> Flow {
        let start = self.unsolved.len();
        for part in sum.parts() {
            match self.store.get(part) {
                OPEN | UNKNOWN if self.machine.admits(part)? => self.unsolved.extend(part),
                EXCLUDED.. => {
                    self.unsolved.truncate(start);
                    break;
                }
                _ => {}
            }
        }
        if self.unsolved.len() < self.room { Ok(()) } else { Err(Stop::ENOUGH) }
    }

    /// The cell of a part at the start of a run and its stride, if the whole run is in the box.
    fn stride(&self, part: &[i64], step: &[i64], len: u64) -> Option<(usize, isize)> {
        let (first, mut stride) = (self.store.in_box(part)?, 0isize);
        for ((&number, &step), &side) in part.iter().zip(step).zip(&self.store.sides) {
            if (number + (len as i64 - 1) * step) as u64 >= side as u64 {
                return None;
            }
            stride = stride.wrapping_mul(side as isize).wrapping_add(step as isize);
        }
        Some((first, stride))
    }

    /// Marks the moves of a run straight from the table, up to the first that needs more care.
    /// Returns how many it marked.
    #[inline]
    fn mark_run<const PARTS: usize>(&mut self, sum: &Sum, step: &[i64], len: u64) -> Option<u64> {
        let arity = self.machine.rule.arity;
        let mut cursors = [(0, 0); PARTS];
        for (part, cursor) in cursors.iter_mut().enumerate() {
            let numbers = part * arity..(part + 1) * arity;
            *cursor = self.stride(&sum.numbers[numbers.clone()], &step[numbers], len)?;
        }
        let (cells, current) = (&self.store.cells[..], self.seen.current);
        // With a power of two, the xor of values below it is below it too.
        let (stamps, least) = (&mut self.seen.stamps[..], usize::from(self.hasty));
        for done in 0..len {
            let (mut value, mut any) = (0, 0);
            for (index, stride) in &mut cursors {
                (value, any) = (value ^ cells[*index] as usize, any | cells[*index] as usize);
                *index = index.wrapping_add_signed(*stride);
            }
            if any >= stamps.len() || value < least {
                return Some(done);
            }
            stamps[value] = current;
        }
        Some(len)
    }
}

/// Whether `position` is among the first `len` that go by `step` from `first`.
fn is_on_run(position: &[i64], first: &[i64], step: &[i64], len: u64) -> bool {
    let gaps = || position.iter().zip(first).map(|(x, first)| x - first).zip(step);
    let count = gaps().find_map(|(gap, &step)| gap.checked_div(step));
    position.len() == first.len()
        && count.is_some_and(|count| {
            (count as u64) < len && gaps().all(|(gap, &step)| gap == count * step)
        })
}

impl Sink for Survey<'_> {
    #[inline]
    fn one(&mut self, sum: &Sum) -> Flow {
        if let [_] = sum.copies[..] {
            return match self.store.get(&sum.numbers) {
                EXCLUDED => Ok(()),
                OPEN | UNKNOWN => self.defer(sum),
                0 if self.hasty => {
                    self.last_loss.clone_from(&sum.numbers);
                    self.found(0)
                }
                value => self.found(value * (sum.copies[0] as u32 % 2)),
            };
        }
        let mut total = self.ended;
        for (part, copies) in sum.parts().zip(&sum.copies) {
            match self.store.get(part) {
                EXCLUDED.. => return self.defer(sum),
                value => total ^= value * (*copies as u32 % 2),
            }
        }
        self.found(total)
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], mut len: u64, machine: &Machine) -> Flow {
        /// Moves that are marked between two looks at the budget.
        const STRETCH: u64 = 1 << 20;
        if self.hasty && is_on_run(self.last_loss, &sum.numbers, step, len) {
            return self.found(0);
        }
        // Where the second half of a run swaps the two parts of the first, it adds nothing.
        if let [_, _] = sum.copies[..] {
            let ((first, second), (up, down)) =
                (sum.numbers.split_at(step.len() / 2), step.split_at(step.len() / 2));
            let swaps = |at: usize| {
                up[at] == down[at].wrapping_neg()
                    && first[at] + (len as i64 - 1) * up[at] == second[at]
            };
            len = if (0..first.len()).all(swaps) { len.div_ceil(2) } else { len };
        }
        while len > 0 {
            let stretch = len.min(STRETCH);
            let marked = match sum.copies.len() {
                1 => self.mark_run::<1>(sum, step, stretch),
                2 => self.mark_run::<2>(sum, step, stretch),
                _ => None,
            };
            // A run that leaves the box is taken one by one, and may come back into it.
            let (marked, careful) =
                marked.map_or((0, stretch), |marked| (marked, u64::from(marked < stretch)));
            machine.tick(marked / 4)?;
            sum.numbers
                .iter_mut()
                .zip(step)
                .for_each(|(x, step)| *x = x.wrapping_add(step.wrapping_mul(marked as i64)));
            each_of_run(self, sum, step, careful, machine)?;
            len -= marked + careful;
        }
        Ok(())
    }
}
