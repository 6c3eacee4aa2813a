//! The plain evaluator: walks a rule's tree, one move at a time.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::plan::{Plan, sweeps};
use super::walk::Scope;
use crate::base::{Budget, Error, ErrorKind, Flow, Stop};
use crate::lang::operators::{Binary, Fault};
use crate::lang::rule::{Line, Rule, Term};
use crate::lang::schema::{Field, Schema};
use crate::lang::source::Span;
use crate::lang::syntax::{Clause, Expr, Frame, Kind, MAX_SLOTS, Set};
use crate::math::Parts;

/// The most parts that a move may spell out. Repeating a list spells out nothing.
const MAX_PARTS: usize = 1_000_000;
/// Work between two looks at the budget, in about the time of one move.
const WORK_PER_CHECK: u64 = 1 << 14;

pub(super) type Body<'a> = &'a mut dyn FnMut(&mut Frame) -> Flow;
pub(crate) type Step<T> = Result<T, Stop>;

/// What a move leaves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sum {
    /// The coordinates of each part in turn. None is negative.
    pub numbers: Vec<i64>,
    /// Where each part ends among them.
    pub ends: Vec<usize>,
    /// How often each part occurs: at least once.
    pub copies: Vec<i64>,
}

impl Sum {
    #[inline]
    pub fn parts(&self) -> Parts<'_, i64> {
        Parts::ending_at(&self.ends, &self.numbers)
    }
}

/// Receives moves. They may still lead out of the rule's domain.
pub(crate) trait Sink {
    fn one(&mut self, sum: &Sum) -> Flow;

    /// `len` moves: the first leaves `sum`, and each adds `step` to the numbers of the one before.
    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        each_of_run(self, sum, step, len, machine)
    }
}

pub(crate) fn each_of_run<S: Sink + ?Sized>(
    sink: &mut S,
    sum: &mut Sum,
    step: &[i64],
    len: u64,
    machine: &Machine,
) -> Flow {
    (0..len).try_for_each(|_| {
        sink.one(sum)?;
        sum.numbers.iter_mut().zip(step).for_each(|(x, step)| *x = x.wrapping_add(*step));
        machine.tick(sum.copies.len() as u64 + 1)
    })
}

impl<F: FnMut(&Sum) -> Flow> Sink for F {
    fn one(&mut self, sum: &Sum) -> Flow {
        self(sum)
    }
}

/// What a slot holds for the list at `range` in the store, and the range back.
#[inline]
pub(super) fn handle(range: Range<usize>) -> i64 {
    (range.start as i64) << 32 | range.len() as i64
}

#[inline]
pub(super) fn place(handle: i64) -> Range<usize> {
    let start = (handle >> 32) as u32 as usize;
    start..start.saturating_add(handle as u32 as usize)
}

/// Evaluates one rule within a budget.
pub(crate) struct Machine {
    pub rule: Arc<Rule>,
    pub budget: Budget,
    /// For each line, how its last `for` can be sped up.
    pub plans: Vec<Option<Plan>>,
    sweeps: Vec<bool>,
    pub primes: RefCell<Arc<Vec<i64>>>,
    /// The positions met and the positions wanted, for the report of progress.
    pub progress: Cell<(u64, Option<u64>)>,
    pub work: Cell<u64>,
    /// The work at which to give up.
    pub allowance: Cell<u64>,
    /// For a recurrence, what the law gives at the positions that were checked before.
    pub earlier: HashMap<Vec<i64>, i64>,
    /// A bit for each field that holds a stand-in, which a fault must not show.
    pub(super) unread: u64,
    /// The members of the lists that have slots.
    pub(super) store: RefCell<Vec<i64>>,
    next_check: Cell<u64>,
    /// The work that the budget was told of, and the other costs that it is yet to be, in its steps.
    told: Cell<u64>,
    steps: Cell<u64>,
    /// The size of the largest expression, by which the cost of a move is judged.
    weight: u64,
    pub has_lists: bool,
    spare: Cell<Sum>,
}

impl Machine {
    pub fn new(rule: Arc<Rule>, budget: &Budget) -> Self {
        let (plans, sweeps) = rule.lines.iter().map(|line| (Plan::of(line), sweeps(line))).unzip();
        Self { plans, sweeps, ..Self::plain(rule, budget) }
    }

    /// A machine that takes no short cut.
    pub fn plain(rule: Arc<Rule>, budget: &Budget) -> Self {
        let has_lists = !rule.schema.is_plain();
        Self {
            plans: Vec::new(),
            sweeps: Vec::new(),
            weight: 1 + rule.source.text.len() as u64 / 512,
            rule,
            budget: budget.clone(),
            primes: RefCell::default(),
            progress: Cell::default(),
            work: Cell::new(0),
            allowance: Cell::new(u64::MAX),
            earlier: HashMap::new(),
            unread: 0,
            store: RefCell::default(),
            next_check: Cell::new(0),
            has_lists,
            told: Cell::new(0),
            steps: Cell::new(0),
            spare: Cell::default(),
        }
    }

    /// Notes some work, and now and then looks at the budget.
    #[inline]
    pub fn tick(&self, work: u64) -> Flow {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() < self.next_check.get() { Ok(()) } else { self.check() }
    }

    /// Notes a cost that does not grow with the moves, for the budget alone.
    #[inline]
    pub fn charge(&self, steps: u64) {
        self.steps.set(self.steps.get().wrapping_add(steps));
    }

    #[cold]
    fn check(&self) -> Flow {
        let steps = (self.work.get() - self.told.replace(self.work.get())).saturating_mul(4);
        self.budget.spend(steps.saturating_add(self.steps.take()).min(1 << 31) as usize);
        self.next_check.set(self.work.get().saturating_add(WORK_PER_CHECK / self.weight));
        let (done, total) = self.progress.get();
        self.budget.step(phrase!(unit_positions), done, total)?;
        if self.is_spent() {
            return Err(Error::new(ErrorKind::OutOfReach, say!(allowance_passed)).into());
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > self.allowance.get()
    }

    /// Runs `body` with the fields of `position` in their slots.
    #[inline]
    pub fn framed<T>(&self, position: &[i64], body: impl FnOnce(&mut Frame) -> T) -> T {
        let mut frame = [0; MAX_SLOTS];
        if !self.has_lists {
            frame[..position.len()].copy_from_slice(position);
            return body(&mut frame);
        }
        self.scoped(|| {
            let schema = &self.rule.schema;
            for ((slot, field), range) in
                frame.iter_mut().zip(&schema.fields).zip(schema.cut(position))
            {
                *slot = if *field == Field::Number {
                    position[range.start]
                } else {
                    self.keep(&position[range])
                };
            }
            body(&mut frame)
        })
    }

    /// Whether `position` meets the rule's `where` conditions.
    pub fn admits(&self, position: &[i64]) -> Step<bool> {
        for condition in &self.rule.domain {
            if self.framed(position, |frame| self.evaluate(condition, frame))? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn admits_all(&self, sum: &Sum) -> Step<bool> {
        sum.parts().try_fold(true, |all, part| Ok(all && self.admits(part)?))
    }

    /// Refuses a position, which is `shown` so, at the first `where` that keeps it out.
    pub fn check_domain(&self, position: &[i64], shown: impl Fn() -> String) -> Result<(), Error> {
        let checked = self.rule.domain.iter().try_for_each(|condition| {
            match self.framed(position, |frame| self.evaluate(condition, frame))? {
                0 => Err(self
                    .rule
                    .source
                    .error(condition.span, say!(not_a_position_of_rule, position = shown()))
                    .into()),
                _ => Ok(()),
            }
        });
        checked.or_else(Stop::into_result)
    }

    /// Hands `visit` each move from `position` that stays in the domain.
    pub fn moves(&self, position: &[i64], mut visit: impl FnMut(&Sum) -> Flow) -> Flow {
        self.all_moves(position, &mut |sum: &Sum| {
            if self.admits_all(sum)? { visit(sum) } else { Ok(()) }
        })
    }

    /// Hands `sink` the moves of every line.
    pub fn all_moves(&self, position: &[i64], sink: &mut impl Sink) -> Flow {
        if self.rule.schema.is_grid {
            return self.rewrite(position, sink);
        }
        let mut lines = 0..self.rule.lines.len();
        self.framed(position, |frame| lines.try_for_each(|line| self.moves_in(line, frame, sink)))
    }

    /// Hands `sink` the moves of one line.
    pub fn line_moves(&self, index: usize, position: &[i64], sink: &mut impl Sink) -> Flow {
        self.framed(position, |frame| self.moves_in(index, frame, sink))
    }

    fn moves_in(&self, index: usize, frame: &mut Frame, sink: &mut impl Sink) -> Flow {
        let (line, mut sum) = (&self.rule.lines[index], self.spare.take());
        self.charge(30);
        let flow = match self.plans.get(index) {
            Some(Some(plan)) => self.each(&line.clauses[..plan.clause], frame, &mut |frame| {
                self.batched(line, plan, frame, &mut sum, sink)
            }),
            Some(None) if self.sweeps[index] => {
                let before = &line.clauses[..line.clauses.len() - 1];
                self.each(before, frame, &mut |frame| self.swept(line, frame, &mut sum, sink))
            }
            _ => {
                self.each(&line.clauses, frame, &mut |frame| self.emit(line, frame, &mut sum, sink))
            }
        };
        self.spare.set(sum);
        flow
    }

    /// Calls `body` for each way through `clauses`.
    pub fn each(&self, clauses: &[Clause], frame: &mut Frame, body: Body) -> Flow {
        self.tick(4)?;
        match clauses {
            [] => body(frame),
            [Clause::If(condition), ..] if self.evaluate(condition, frame)? == 0 => Ok(()),
            [Clause::If(_), rest @ ..] => self.each(rest, frame, body),
            [Clause::For { slot, set, .. }, rest @ ..] => {
                let members = self.members(set, frame)?;
                (0..members.len()).try_for_each(|index| {
                    frame[*slot] = members.get(index);
                    self.each(rest, frame, body)
                })
            }
            [Clause::Let { slot, value, .. }, rest @ ..] => self.scoped(|| {
                frame[*slot] = match value.is_list() {
                    true => self.keep(&self.collected(value, frame)?),
                    false => self.evaluate(value, frame)?,
                };
                self.each(rest, frame, body)
            }),
            [Clause::Match { slot, is_bag, members_rise, items }, rest @ ..] => {
                let (all, body) =
                    (place(frame[*slot]), &mut |frame: &mut Frame| self.each(rest, frame, body));
                match is_bag {
                    true => self.match_bag(items, all, members_rise.then_some(0), frame, body),
                    false => self.match_list(items, all, frame, body),
                }
            }
            [Clause::Unpack { .. }, ..] => unreachable!("binding leaves none"),
        }
    }

    pub fn emit(
        &self,
        line: &Line,
        frame: &mut Frame,
        sum: &mut Sum,
        sink: &mut impl Sink,
    ) -> Flow {
        sum.numbers.clear();
        sum.ends.clear();
        sum.copies.clear();
        self.spell(&line.result, 1, line.span, frame, sum)?;
        self.charge(10 + 8 * sum.numbers.len() as u64);
        self.tick(sum.copies.len() as u64)?;
        if sum.numbers.iter().any(|&number| number < 0) { Ok(()) } else { sink.one(sum) }
    }

    fn spell(
        &self,
        terms: &[Term],
        copies: i64,
        line: Span,
        frame: &mut Frame,
        sum: &mut Sum,
    ) -> Flow {
        terms.iter().try_for_each(|term| match term {
            Term::Part(_) if sum.copies.len() == MAX_PARTS => {
                Err(self.fault(line, 0, frame, phrase!(too_many_parts)))
            }
            Term::Part(coordinates) => {
                sum.copies.push(copies);
                for (at, field) in (1..).zip(coordinates) {
                    if field.is_list() {
                        let (start, is_counted) = (sum.numbers.len(), at < coordinates.len());
                        self.extend(field, frame, &mut sum.numbers)?;
                        if is_counted {
                            sum.numbers.insert(start, (sum.numbers.len() - start) as i64);
                        }
                    } else {
                        sum.numbers.push(self.evaluate(field, frame)?);
                    }
                }
                sum.ends.push(sum.numbers.len());
                Ok(())
            }
            Term::Repeat(terms, count) => match self.evaluate(count, frame)? {
                ..=0 => Ok(()),
                times => match Binary::Multiply.apply(copies, times) {
                    Ok(copies) => self.spell(terms, copies, line, frame, sum),
                    Err(fault) => Err(self.fault(count.span, count.slots, frame, fault)),
                },
            },
            Term::Each(terms, clauses) => {
                self.each(clauses, frame, &mut |frame| self.spell(terms, copies, line, frame, sum))
            }
        })
    }

    #[inline]
    pub fn evaluate(&self, expr: &Expr, frame: &Frame) -> Step<i64> {
        (self, frame).evaluate(expr)
    }

    /// The error for a fault at `span`. It shows the position, and the other `slots` in use.
    #[cold]
    pub fn fault(&self, span: Span, slots: u64, frame: &Frame, cause: Fault) -> Stop {
        let (Rule { source, schema, arity, .. }, names) = (&*self.rule, self.rule.names_at(span));
        let value = |slot: usize| {
            if names.lists >> slot & 1 == 0 {
                return frame[slot].to_string();
            }
            let store = self.store.borrow();
            let members = store.get(place(frame[slot])).unwrap_or_default();
            let field = schema.fields.get(slot).copied().unwrap_or(Field::List);
            let texts = u64::from(schema.texts != 0);
            Schema { texts, ..Schema::new(vec![field]) }.show_briefly(members)
        };
        let shown =
            names.slots.iter().enumerate().filter_map(|(slot, (name, _))| match slot < *arity {
                true if self.unread >> slot & 1 == 1 => None,
                true if name == "_" => Some(value(slot)),
                is_field => (name != "_" && (is_field || slots >> slot & 1 == 1))
                    .then(|| format!("{name} = {}", value(slot))),
            });
        let values: Vec<_> = shown.collect();
        let error = source.error(span, say!(fault_at, cause, values = values.join(", ")));
        // A formula stands alone, and so has no `where` to name its position.
        let is_formula = self.rule.whole.slots.is_empty();
        match (slots, is_formula) {
            // No guard helps what reads no name.
            (0, _) => error,
            (_, true) => error.with_hint(say!(choose_in_formula)),
            (_, false) => error.with_hint(say!(keep_case_out)),
        }
        .into()
    }
}

impl Scope for (&Machine, &Frame) {
    type Number = i64;
    type Error = Stop;

    #[inline]
    fn slot(self, slot: usize) -> i64 {
        self.1[slot]
    }

    fn extreme(self, which: Binary, set: &Set) -> Step<Option<i64>> {
        let members = self.0.members(set, self.1)?;
        let last = members.len().checked_sub(1);
        Ok(last.map(|last| members.get(if which == Binary::Min { 0 } else { last })))
    }

    fn contains(self, set: &Set, item: i64) -> Step<bool> {
        self.0.is_member(item, set, self.1)
    }

    fn itself(self, argument: i64) -> Step<Option<i64>> {
        let position = [&[argument], &self.1[1..self.0.rule.arity]].concat();
        Ok(self.0.earlier.get(&position).copied())
    }

    fn of_lists(self, kind: &Kind) -> Step<Result<i64, Fault>> {
        self.0.of_lists(kind, self.1)
    }

    fn fault(self, expr: &Expr, cause: Fault) -> Stop {
        self.0.fault(expr.span, expr.slots, self.1, cause)
    }
}
