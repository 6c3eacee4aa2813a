//! The memoised search: each position gets its value after its options, with no recursion.

use super::genus::Genus;
use crate::base::{Budget, Flow, Interner, Result, Stop};
use crate::math::{Seen, out_of_memory};

/// A position's cell holds its value, or one of these.
pub(crate) const UNKNOWN: u32 = u32::MAX;
/// The position is on the line of play that is being solved.
pub(crate) const OPEN: u32 = u32::MAX - 1;

/// How the values of a position's options make its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Valuation {
    Nimber,
    /// 0 for a loss and 1 for a win, so that one losing option settles a position.
    Winner,
    /// The mex rule, with 1 where the game has ended.
    MisereValue,
    MisereWinner,
    /// The index of its genus.
    Genus,
}

impl Valuation {
    pub fn is_of_winners(self) -> bool {
        matches!(self, Self::Winner | Self::MisereWinner)
    }

    /// Whether it gives 1 where the game has ended.
    pub fn is_misere(self) -> bool {
        matches!(self, Self::MisereValue | Self::MisereWinner)
    }

    /// How many unsolved options to queue, after `last` the time before. Its growth bounds both the
    /// queue of a deep game and the listings of a wide one.
    fn quota(self, last: usize) -> usize {
        match self {
            Self::Nimber | Self::Winner => (2 * last).max(1),
            // An option is a whole sum, which is costly, and any one of them may settle it.
            Self::MisereWinner => last + 1 + last / 8,
            Self::MisereValue | Self::Genus => 4 * last + 4,
        }
    }
}

/// The values of one position's options.
pub(crate) struct Tally {
    pub valuation: Valuation,
    /// Unless it is for genera, a search may mark values here itself.
    pub seen: Seen,
    added: Vec<u32>,
    genera: Interner<u32>,
}

impl Tally {
    pub fn new(valuation: Valuation) -> Self {
        Self { valuation, seen: Seen::default(), added: Vec::new(), genera: Interner::new() }
    }

    pub fn clear(&mut self) {
        self.seen.clear();
        self.added.clear();
    }

    /// Adds an option's value, and stops the listing if that settles the position.
    #[inline]
    pub fn add(&mut self, value: u32) -> Flow {
        if self.valuation == Valuation::Genus && !self.seen.has(value) {
            self.added.push(value);
        }
        self.seen.insert(value);
        if self.is_settled() { Err(Stop::ENOUGH) } else { Ok(()) }
    }

    fn is_settled(&self) -> bool {
        self.valuation.is_of_winners() && self.seen.has(0)
    }

    pub fn genus(&self, value: u32) -> Genus {
        Genus(self.genera.get(value as usize).into())
    }

    fn value(&mut self, budget: &Budget) -> Result<u32> {
        let mex = self.seen.next_absent(0);
        Ok(match self.valuation {
            _ if self.valuation.is_misere() && mex == 0 && self.seen.is_empty() => 1,
            Valuation::Nimber | Valuation::MisereValue => mex,
            Valuation::Winner | Valuation::MisereWinner => mex.min(1),
            Valuation::Genus => {
                let options = self.added.iter().map(|&at| self.genera.get(at as usize));
                let genus = Genus::mex(&options.collect::<Vec<_>>());
                self.genera.intern(&genus.0, 0, budget)? as u32
            }
        })
    }
}

/// Play can go round the positions with these indices.
pub(crate) struct Cycle(pub Vec<usize>);

/// Positions that have indices, and whose options can be surveyed.
pub(crate) trait Fold {
    fn cells(&mut self) -> &mut [u32];

    fn tally(&mut self) -> (&mut Tally, &Budget);

    /// The bytes that the positions take.
    fn bytes(&self) -> usize;

    /// Adds the values of a position's solved options to the tally, and about `quota` of the
    /// positions that the others need to `unsolved`. The search itself holds `held` bytes.
    fn survey(
        &mut self,
        index: usize,
        quota: usize,
        unsolved: &mut Vec<usize>,
        held: usize,
    ) -> Result<()>;

    /// The value of a position. What was solved stays, however the search ends.
    fn fold(&mut self, root: usize) -> Result<Result<u32, Cycle>> {
        let mut stack = vec![Waiting { index: root, quota: 0 }];
        let cycle = descend(self, &mut stack);
        let cells = self.cells();
        stack.iter().filter(|open| open.quota > 0).for_each(|open| cells[open.index] = UNKNOWN);
        Ok(cycle?.map_or(Ok(cells[root]), Err))
    }
}

struct Waiting {
    index: usize,
    /// How many options it queued last; 0 before the first look.
    quota: usize,
}

fn descend<F: Fold + ?Sized>(positions: &mut F, stack: &mut Vec<Waiting>) -> Result<Option<Cycle>> {
    let mut unsolved = Vec::new();
    while let (depth, Some(Waiting { index, quota })) = (stack.len(), stack.last_mut()) {
        let (index, held) = (*index, 32 * depth + 8 * unsolved.capacity());
        if *quota == 0 && positions.cells()[index] != UNKNOWN {
            stack.pop();
            continue;
        }
        positions.cells()[index] = OPEN;
        let tally = positions.tally().0;
        *quota = tally.valuation.quota(*quota);
        tally.clear();
        unsolved.clear();
        positions.survey(index, *quota, &mut unsolved, held)?;
        let bytes = held + positions.bytes();
        let (tally, budget) = positions.tally();
        if unsolved.is_empty() || tally.is_settled() {
            positions.cells()[index] = tally.value(budget)?;
            stack.pop();
            continue;
        }
        budget.hold(bytes as u64, || say!(for_line_of_play, depth))?;
        if let Some(&first) = unsolved.iter().find(|&&option| positions.cells()[option] == OPEN) {
            let line = stack.iter().filter(|open| open.quota > 0).map(|open| open.index);
            return Ok(Some(Cycle(line.skip_while(|&index| index != first).take(64).collect())));
        }
        stack.try_reserve(unsolved.len()).map_err(|_| out_of_memory(depth))?;
        stack.extend(unsolved.iter().map(|&index| Waiting { index, quota: 0 }));
    }
    Ok(None)
}
