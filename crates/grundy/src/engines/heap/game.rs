//! Heap games as `solve`, `table` and `law` see them.

use super::HeapGame;
use super::moves::{Finder, Wanted};
use super::sequence::{Sequence, Watch};
use super::sparse::SparseSpace;
use super::subtraction::Sieve;
use super::takes::Takes;
use crate::base::{Budget, Error, ErrorKind, Flow, Message, Result, Stop};
use crate::engines::classic::{self, Bash, Interval};
use crate::game::{
    Action, Cells, Engine, Filler, Game, KnownLaw, Mark, Mover, Moves, Need, Plan, Sink, Site,
    Study,
};
use crate::math::{Brief, Natural, Nimber, Parts, Period, Values, index};

/// From this heap on, a lone heap of an endless subtraction game gets only its winner.
const SIEVED_FROM: usize = 1 << 22;
/// Up to here the law of a range of takes is proved from a table, so that `verify` can check it.
const LARGEST_TABLED_TAKE: u64 = 1 << 20;
const LARGEST_WRITTEN_TAKE: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct HeapEngine {
    name: String,
    pub game: HeapGame,
    /// Whether the numbers are Treblecross strips, of which n cells play as heap n + 2.
    strips: bool,
}

impl HeapEngine {
    pub fn new(game: HeapGame) -> Self {
        Self::named(&game.to_string(), game)
    }

    pub fn named(name: &str, game: HeapGame) -> Self {
        Self { name: name.into(), game, strips: false }
    }

    pub fn treblecross() -> Self {
        let game = HeapGame::Code(super::code::Code::new(vec![0, 0, 0, 7]));
        Self { strips: true, ..Self::named("treblecross", game) }
    }

    /// How much larger a heap is than the number that stands for it.
    pub fn offset(&self) -> usize {
        if self.strips { 2 } else { 0 }
    }

    /// A period of the heaps' values that the first `most` of them prove.
    pub fn proved_period(&self, most: usize, budget: &Budget) -> Result<Option<Period>> {
        if self.endless_takes().is_some() {
            return Ok(None);
        }
        let mut sequence = Sequence::new(&self.game, Watch::Closely, &budget.without_checkpoint())?;
        sequence.reach(most, None, budget)?;
        Ok(sequence.proved().map(|(period, _)| period))
    }

    /// One range of takes has a formula, which needs no table however large they are.
    fn interval(&self) -> Option<Interval> {
        let HeapGame::Subtract(Takes::Finite(takes)) = &self.game else { return None };
        let (least, most) = takes.after(0)?.into_inner();
        (most == takes.largest()).then_some(Interval { least, most })
    }

    fn endless_takes(&self) -> Option<&Takes> {
        match &self.game {
            HeapGame::Subtract(takes @ Takes::Endless(_)) => Some(takes),
            _ => None,
        }
    }
}

impl Mover for HeapEngine {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        if !self.strips {
            return self.game.options(&part[0], &mut |left: &[u64]| visit(Parts::heaps(left)));
        }
        (0..part[0].div_ceil(2)).try_for_each(|left| {
            visit(Parts::heaps(&[left, part[0] - 1 - left].map(|heap| heap.saturating_sub(2))))
        })
    }
}

impl Engine for HeapEngine {
    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(self.clone())
    }
    fn name(&self) -> String {
        self.name.clone()
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        match self.interval() {
            Some(Interval { least: 1, most }) => return Ok(Box::new(Bash::new(most.into())?)),
            Some(interval) => return classic::game::study(&interval, parts, need, budget),
            None => {}
        }
        let largest =
            parts.iter().map(|part| &part[0]).max().unwrap_or(&Natural::ZERO) + self.offset();
        let count = &largest + 1u8;
        let len = index(&count);
        let explain = |error: Error| match error.kind() {
            ErrorKind::Time | ErrorKind::Memory => {
                error.with_hint(say!(no_period_yet, game = self.name, heap = Brief(&largest)))
            }
            _ => error,
        };
        if let Some(takes) = self.endless_takes() {
            if usize::try_from(&count).is_err() {
                let cause = say!(no_room_for_table, len = Brief(&count));
                return Err(explain(Error::new(ErrorKind::Memory, cause)));
            }
            if need == Need::Winner && len > SIEVED_FROM {
                let mut sieve = Sieve::new(takes, len, budget).map_err(explain)?;
                while sieve.decided() < len {
                    sieve.advance(budget).map_err(explain)?;
                }
                return Ok(Box::new(Sieved { takes, sieve }));
            }
            budget
                .hold(len as u64, || say!(for_table_upto, last = Brief(&largest)))
                .map_err(explain)?;
        }
        let mut sequence = Sequence::new(&self.game, Watch::Closely, &budget.without_checkpoint())?;
        let total = u64::try_from(&count).ok().filter(|&total| total <= 1 << 40);
        sequence.reach(len, total, budget).map_err(explain)?;
        Ok(Box::new(Tabled { rules: self, sequence }))
    }

    fn written(&self) -> Option<String> {
        let HeapGame::Subtract(Takes::Finite(takes)) = &self.game else { return None };
        let listed = || takes.members().map(|take| take.to_string()).collect::<Vec<_>>().join(", ");
        (takes.largest() <= LARGEST_WRITTEN_TAKE)
            .then(|| format!("n -> n - t for t in {{{}}}", listed()))
    }

    fn known_law(&self, losing: bool) -> Option<KnownLaw> {
        self.interval()
            .filter(|interval| interval.most > LARGEST_TABLED_TAKE)
            .map(|interval| interval.known_law(losing))
    }

    fn allows(&self, part: &[Natural], left: &[Natural]) -> bool {
        !self.strips && self.game.allows(&part[0], left)
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        if self.strips {
            let right = to.last().unwrap_or(&Natural::ZERO) + 2u8;
            let cell = if from[0] > right { &from[0] - right } else { Natural::ONE };
            let words = match site.heap(0) {
                None => say!(move_mark, cell),
                Some(strip) => say!(move_mark_in, cell, strip),
            };
            return Action::new(
                words,
                [cell].into_iter().chain(site.heap(0).map(Natural::from)).map(Mark::Place),
            )
            .placed();
        }
        Action::take(&from[0], to, site.heap(0))
    }

    fn tabulate(&self, plan: &Plan, budget: &Budget) -> Result<Box<dyn Filler>> {
        let len = plan.len + self.offset();
        if let Some(takes) =
            self.endless_takes().filter(|_| plan.winners && !budget.has_checkpoint())
        {
            let sieve = Sieve::new(takes, len, &budget.less(len))?;
            return Ok(Box::new(SieveFiller { sieve, winners: Values::default() }));
        }
        let watch = if plan.use_period { Watch::Loosely } else { Watch::Never };
        let sequence = Sequence::new(&self.game, watch, budget)?;
        Ok(Box::new(SequenceFiller { sequence, offset: self.offset(), len }))
    }
}

/// Heaps whose values come from a table, or from its period.
struct Tabled<'a> {
    rules: &'a HeapEngine,
    sequence: Sequence,
}

impl Study for Tabled<'_> {
    fn method(&self) -> Message {
        let name = &self.rules.name;
        match self.sequence.proved() {
            Some(_) => say!(period_method, name),
            None => say!(table_method, name),
        }
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.sequence.value(&(&part[0] + self.rules.offset())).into())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (sequence, target, game) = (&self.sequence, target.as_natural(), &self.rules.game);
        if !self.rules.strips {
            let (values, period) = (sequence.values(), sequence.proved().map(|(period, _)| period));
            return Finder { values, period, wanted: Wanted::Value(target), moves }
                .find(game, &part[0]);
        }
        // Marking a cell spoils two on each side of it. Up to 5 cells, the middle one spoils all.
        let cells = index(&part[0]);
        let strip = |heap: usize| Natural::from(heap.saturating_sub(2));
        for left in (0..cells.div_ceil(2)).filter(|&left| (cells, left) != (3, 1)) {
            let right = cells - 1 - left;
            if sequence.value(&left.into()) ^ sequence.value(&right.into()) == *target {
                moves.push([strip(left), strip(right)]);
            }
            moves.tick()?;
        }
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        say!(loses_at_zero, working = self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        let heap = &part[0] + self.rules.offset();
        let (name, value) = (Brief(&part[0]), self.sequence.value(&heap));
        let value = Brief(&value);
        let Some((period, _)) =
            self.sequence.proved().filter(|(p, _)| !p.reduce(&heap).1.is_zero())
        else {
            return say!(table_gives, name, value);
        };
        let (start, length, (like, periods)) = (period.start, period.length, period.reduce(&heap));
        match period.saltus {
            0 => say!(values_repeat, start, length, name, like, value),
            saltus => say!(
                values_rise,
                start,
                saltus,
                length,
                name,
                like,
                periods = Brief(&periods),
                value
            ),
        }
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        const SHOWN: usize = 24;
        let values = self.sequence.values();
        let first = values.range(self.rules.offset()..values.len().min(SHOWN));
        let first: Vec<String> = first.map(|value| value.to_string()).collect();
        let first = first.join(" ") + if values.len() > SHOWN { " ..." } else { "" };
        let proof = self.sequence.proved().map(|(_, theorem)| {
            say!(heap_lesson_period, count = theorem.values_needed, theorem = theorem.name)
        });
        say!(heap_lesson, first, proof, working = self.working(part))
    }
}

/// Heaps of which only the winners are known.
struct Sieved<'a> {
    takes: &'a Takes,
    sieve: Sieve,
}

impl Study for Sieved<'_> {
    fn method(&self) -> Message {
        say!(sieve_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        (!self.sieve.wins(index(&part[0]))).then_some(Nimber::ZERO)
    }

    fn moves_to(&self, part: &[Natural], _: &Nimber, moves: &mut Moves) -> Result<bool> {
        let heap = index(&part[0]);
        let listed = self.takes.try_each(heap as u64, |take| {
            if !self.sieve.wins(heap - take as usize) {
                moves.push([(heap - take as usize).into()]);
            }
            Ok(moves.tick()?)
        });
        listed.or_else(Stop::into_result).map(|()| true)
    }

    fn working(&self, part: &[Natural]) -> Message {
        match self.value(part) {
            Some(_) => say!(sieve_loses, heap = part[0]),
            None => say!(sieve_wins, heap = part[0]),
        }
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        say!(sieve_lesson)
    }
}

pub(crate) struct SequenceFiller {
    sequence: Sequence,
    offset: usize,
    len: usize,
}

impl SequenceFiller {
    pub fn sparse_space(&self) -> Option<SparseSpace> {
        let len = self.len.min(self.sequence.values().len());
        self.sequence.sparse_space(len).filter(|_| self.offset == 0)
    }
}

impl Filler for SequenceFiller {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        self.sequence.step(self.len, Some(self.len as u64), budget)?;
        if self.sequence.values().len() >= self.len { self.sequence.save() } else { Ok(()) }
    }

    fn cells(&self) -> Cells<'_> {
        Cells { skipped: self.offset, ..Cells::of(self.sequence.values()) }
    }

    fn keeps_checkpoint(&self) -> bool {
        true
    }
}

struct SieveFiller {
    sieve: Sieve,
    winners: Values,
}

impl Filler for SieveFiller {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        self.sieve.advance(budget)?;
        let fresh = (self.winners.len()..self.sieve.decided()).map(|n| self.sieve.wins(n).into());
        self.winners.extend(&fresh.collect::<Vec<_>>(), budget)
    }

    fn cells(&self) -> Cells<'_> {
        Cells::of(&self.winners)
    }
}
