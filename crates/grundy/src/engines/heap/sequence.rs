//! A heap game's values, growing: picks the method, watches for a period and keeps the checkpoint.

use std::ops::Range;

use super::all_but::AllBut;
use super::dense::Dense;
use super::sparse::{Sparse, SparseSpace};
use super::stream::Stream;
use super::subtraction::Subtraction;
use super::takes::Takes;
use super::theorems::Theorem;
use super::triples::Triples;
use super::{HeapGame, period, saved};
use crate::base::{Budget, Keeper, Reader, Result};
use crate::math::{Natural, Period, Values, narrow};

enum Method {
    Subtraction(Box<Subtraction>),
    AllBut(AllBut),
    Triples(Triples),
    Dense(Dense),
    Sparse(Box<Sparse>),
}

/// How keenly a sequence looks for a period.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Watch {
    Never,
    /// At each doubling: the period only saves work.
    Loosely,
    /// So that it stops at about the value that completes the proof.
    Closely,
    /// The same, and when memory runs short it goes on as a [`Stream`], which holds few of the values.
    Endlessly,
}

/// The values of a heap game from heap 0 on. Every one of them has been checked.
pub(crate) struct Sequence {
    game: HeapGame,
    /// It is empty while there is a stream.
    values: Values,
    stream: Option<Box<Stream>>,
    method: Option<Method>,
    /// The length at which the method is chosen again, and the rare heaps at the last choice.
    next_choice: usize,
    rare_at_choice: usize,
    watch: Watch,
    next_search: usize,
    proved: Option<(Period, Theorem)>,
    keeper: Option<Keeper>,
    saved: usize,
    /// The length that it must have to become a stream.
    whole_until: usize,
}

impl Sequence {
    /// Starts from the budget's checkpoint, if it has one.
    pub fn new(game: &HeapGame, watch: Watch, budget: &Budget) -> Result<Self> {
        let keeper = budget.keeper(game.to_string());
        let read = |reader: &mut Reader| match game {
            HeapGame::Code(code) if reader.format() == Stream::FORMAT => {
                let stream = Box::new(Stream::load(code, reader, budget)?);
                Ok((stream.first(), Some(stream)))
            }
            _ => Ok((saved::read(reader, budget)?, None)),
        };
        let stored = keeper.as_ref().map(|keeper| keeper.load(read));
        let (values, stream) = stored.transpose()?.flatten().unwrap_or_default();
        let saved = stream.as_ref().map_or(values.len(), |stream| stream.len());
        let stream = stream.filter(|_| watch == Watch::Endlessly);
        Ok(Self {
            game: game.clone(),
            saved,
            values: if stream.is_some() { Values::default() } else { values },
            stream,
            method: None,
            next_choice: 0,
            rare_at_choice: 0,
            watch,
            next_search: 64,
            proved: None,
            whole_until: 0,
            keeper,
        })
    }

    /// Forgets any values past the first `len` that the checkpoint gave. The checkpoint keeps them.
    pub fn keep_only(&mut self, len: usize) {
        if let Some(stream) = self.stream.take_if(|stream| stream.len() > len) {
            self.values = stream.first();
        }
        self.values.truncate(len);
    }

    /// How many values have been checked.
    pub fn len(&self) -> usize {
        self.stream.as_ref().map_or(self.values.len(), |stream| stream.len())
    }

    /// Whether it holds them all, as [`values`](Self::values).
    pub fn is_whole(&self) -> bool {
        self.stream.is_none()
    }

    /// The values of `heaps`, even if they are no longer held.
    pub fn read(&self, heaps: Range<usize>, budget: &Budget) -> Result<Vec<u32>> {
        match &self.stream {
            Some(stream) => stream.read(heaps, budget),
            None => Ok(self.values.range(heaps).collect()),
        }
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn proved(&self) -> Option<(Period, Theorem)> {
        self.proved
    }

    /// The value of `heap`, which must be in the table unless a period is proved.
    pub fn value(&self, heap: &Natural) -> Natural {
        self.values.at(heap, self.proved.map(|(period, _)| period))
    }

    /// Goes on until there are `goal` values or a period is proved.
    pub fn reach(&mut self, goal: usize, total: Option<u64>, budget: &Budget) -> Result<()> {
        while self.len() < goal && self.proved.is_none() {
            self.step(goal, total, budget)?;
        }
        Ok(())
    }

    /// Does a moment's work toward `goal` values. `total` is for the report of progress.
    pub fn step(&mut self, goal: usize, total: Option<u64>, budget: &Budget) -> Result<()> {
        let done = self.len();
        let stepped = budget
            .step(phrase!(unit_values), done as u64, total)
            .and_then(|()| self.advance(goal, budget))
            .map(|()| self.outgrow(goal, budget));
        let len = self.len();
        // Splits whose values are large fit no vector's lanes, and are each looked at.
        let is_wide = matches!(&self.game, HeapGame::Code(code) if code.most_heaps() > 1)
            && len > done
            && self.is_whole()
            && self.values.get(len - 1) as usize > 256.max(len / 64);
        let wide = if is_wide { 48 * (len - done) as u128 * len as u128 } else { 0 };
        budget.spend((self.work(len).saturating_sub(self.work(done)) + wide).min(1 << 31) as usize);
        if stepped.is_err() {
            // A method that stops half way is out of step with the values.
            self.method = None;
        }
        if stepped.is_err() || self.keeper.as_ref().is_some_and(Keeper::is_due) {
            self.save()?;
        }
        stepped
    }

    /// About the work of the first `len` values. It goes by the game alone, since the method and the
    /// length of a step depend on the machine.
    fn work(&self, len: usize) -> u128 {
        let len = len as u128;
        match &self.game {
            HeapGame::Code(code) if code.most_heaps() == 3 => len * len * 2,
            HeapGame::Code(code) if code.most_heaps() == 2 => {
                len * len.min(1 << 17) / 200 + 50 * len
            }
            HeapGame::Subtract(Takes::Endless(_)) => len * len.isqrt() / 20,
            _ => 10 * len,
        }
    }

    pub fn save(&mut self) -> Result<()> {
        let len = self.len();
        if let Some(keeper) = self.keeper.as_mut().filter(|_| len > self.saved) {
            match &self.stream {
                Some(stream) => keeper.save_as(Stream::FORMAT, |out| stream.write(out)),
                None => keeper.save(|out| saved::write(&self.values, out)),
            }?;
            self.saved = len;
        }
        Ok(())
    }

    /// Becomes a stream if it may, the values fill half of the room, and `goal` of them would nearly fill it.
    fn outgrow(&mut self, goal: usize, budget: &Budget) {
        if let (HeapGame::Code(code), Some(Method::Sparse(sparse))) = (&self.game, &self.method)
            && self.watch == Watch::Endlessly
            && self.values.len() >= self.whole_until
            && self.values.as_bytes().len() as u64 >= budget.room() / 2
            && (goal as u64).saturating_mul(self.values.width() as u64)
                >= budget.room() - budget.room() / 8
            && let Some(early) = Stream::early(code, sparse.space(), self.values.len())
        {
            let (space, values) = (sparse.space().clone(), std::mem::take(&mut self.values));
            self.method = None;
            self.stream = Some(Box::new(Stream::new(code.clone(), space, values, early)));
        }
    }

    /// The period of a stream. If its theorem's range has been checked, it is now proved.
    fn stream_period(&mut self, is_last: bool, budget: &Budget) -> Result<Option<Period>> {
        let found =
            self.stream.as_mut().map_or(Ok(None), |stream| stream.period(is_last, budget))?;
        let proved =
            found.and_then(|period| Some((period, self.game.theorem(&period, &self.values)?)));
        self.proved = proved.filter(|(_, theorem)| theorem.values_needed <= self.len());
        Ok(found)
    }

    fn advance(&mut self, mut goal: usize, budget: &Budget) -> Result<()> {
        if let Some(stream) = &mut self.stream {
            if !stream.advance(goal, budget)? {
                let len = stream.len();
                budget.hold(stream.whole_bytes(), || say!(for_new_rare_heap, len))?;
                // It works them out again, and holds them all until it is past that heap.
                (self.values, self.whole_until) = (stream.first(), len + 1);
                self.stream = None;
            }
            return self.stream_period(false, budget).map(drop);
        }
        let len = self.values.len();
        if let Some((period, _)) = self.proved {
            return self.repeat(period, goal.min(len + (1 << 18)), budget);
        }
        if self.watch != Watch::Never {
            if len >= self.next_search {
                return self.search(budget).map(drop);
            }
            goal = goal.min(self.next_search);
        }
        let mut method = match self.method.take() {
            Some(method) if len < self.next_choice => method,
            current => self.choose(current, budget),
        };
        let values = &mut self.values;
        match &mut method {
            Method::Subtraction(method) => method.advance(values, goal, budget),
            Method::AllBut(method) => method.advance(values, goal, budget),
            Method::Triples(method) => method.advance(values, goal, budget),
            Method::Dense(method) => method.advance(values, goal, budget),
            Method::Sparse(method) => method.advance(values, goal, budget),
        }?;
        self.method = Some(method);
        Ok(())
    }

    /// The cheapest method for the next values.
    fn choose(&mut self, current: Option<Method>, budget: &Budget) -> Method {
        let (values, len, kernel) = (&self.values, self.values.len(), budget.chosen_kernel());
        self.next_choice = usize::MAX;
        let code = match &self.game {
            HeapGame::Subtract(takes) => {
                return Method::Subtraction(Subtraction::new(takes.clone(), values, kernel).into());
            }
            HeapGame::AllBut(barred) => return Method::AllBut(AllBut::new(barred.clone(), values)),
            HeapGame::Code(code) if code.most_heaps() == 3 => {
                return Method::Triples(Triples::new(code.clone(), values));
            }
            HeapGame::Code(code) => code,
        };
        self.next_choice = (len + len / 4).max(Sparse::LEAST_START);
        let current = match current {
            // No other mask can have overtaken one that has gained few rare heaps.
            Some(Method::Sparse(sparse))
                if sparse.space().rare_heaps().len()
                    <= self.rare_at_choice + self.rare_at_choice / 8 =>
            {
                return Method::Sparse(sparse);
            }
            current => current,
        };
        let largest = values.max(0..len);
        let dense_cost = Dense::cost(len, largest, kernel);
        let space = self.sparse_space(len).filter(|space| {
            len >= Sparse::LEAST_START
                && Sparse::cost(code, space, len, largest, kernel) < dense_cost
        });
        self.rare_at_choice = space.as_ref().map_or(0, |space| space.rare_heaps().len());
        match (space, current) {
            (Some(space), Some(Method::Sparse(sparse))) if space == *sparse.space() => {
                Method::Sparse(sparse)
            }
            (Some(space), _) => {
                Method::Sparse(Box::new(Sparse::new(code.clone(), space, values, kernel)))
            }
            (None, Some(dense @ Method::Dense(_))) => dense,
            (None, _) => Method::Dense(Dense::new(code.clone(), values)),
        }
    }

    /// The best sparse space of the first `len` values, if at most a quarter of them are rare.
    pub fn sparse_space(&self, len: usize) -> Option<SparseSpace> {
        let HeapGame::Code(code) = &self.game else { return None };
        SparseSpace::find(code, &self.values, len, len / 4)
    }

    /// The period that the values seem to have. If a theorem confirms it, it is now proved.
    pub fn search(&mut self, budget: &Budget) -> Result<Option<Period>> {
        if !self.is_whole() {
            return self.stream_period(true, budget);
        }
        let (game, values, len) = (&self.game, &self.values, self.values.len());
        let needed = |period: &Period| game.theorem(period, values).map(|t| t.values_needed);
        let is_proved = |period: &Period| needed(period).is_some_and(|needed| needed <= len);
        let found =
            period::search(values, game.least_repeat(len), game.may_rise(), is_proved, budget)?;
        self.proved = found.filter(is_proved).and_then(|p| Some((p, game.theorem(&p, values)?)));
        if self.proved.is_some() {
            self.method = None;
        }
        let regular = if self.watch == Watch::Loosely { 2 * len } else { len + len / 4 };
        let soon = found.as_ref().and_then(needed).map_or(regular, |n| n.max(len + len / 64));
        self.next_search = regular.min(soon);
        Ok(found)
    }

    fn repeat(&mut self, period: Period, goal: usize, budget: &Budget) -> Result<()> {
        let len = self.values.len();
        let mut more = Vec::with_capacity(goal - len);
        for heap in len - period.length..goal - period.length {
            let value = if heap < len { self.values.get(heap) } else { more[heap - len] };
            more.push(narrow(u64::from(value) + period.saltus())?);
        }
        self.values.extend(&more, budget)
    }
}

/// Work that is given up half way, as when its output is closed, is saved too.
impl Drop for Sequence {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            // There is nobody left to tell of a failure.
            let _ = self.save();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    /// The best space of the first 8,192 values of 0.56 has its next rare heap at 22,778.
    fn before_a_rare_heap() -> Sequence {
        let (code, budget) = ("0.56".parse().unwrap(), Budget::new());
        let mut sequence = Sequence::new(&HeapGame::Code(code), Watch::Endlessly, &budget).unwrap();
        sequence.reach(8192, None, &budget).unwrap();
        let (space, values) =
            (sequence.sparse_space(8192).unwrap(), std::mem::take(&mut sequence.values));
        sequence.stream = Some(Box::new(Stream::new("0.56".parse().unwrap(), space, values, 1856)));
        sequence.method = None;
        sequence
    }

    #[test]
    fn a_new_rare_heap_ends_a_stream_and_not_the_proof() {
        let mut sequence = before_a_rare_heap();
        sequence.reach(usize::MAX, None, &Budget::new()).unwrap();
        let period = Period { start: 326_640, length: 144, saltus: 0 };
        assert_eq!((sequence.is_whole(), sequence.proved().unwrap().0), (true, period));

        let stop =
            before_a_rare_heap().reach(usize::MAX, None, &Budget::new().memory_limit(20_000));
        assert_eq!(stop.unwrap_err().kind(), ErrorKind::Memory);
    }
}
