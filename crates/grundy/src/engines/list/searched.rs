//! What the general search finds out: values if it can, winners if those will do, and a graph of
//! the positions where play can cycle.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::cuts::Cuts;
use super::options::{distinct, left_of};
use super::search::Search;
use crate::base::{Budget, ErrorKind, Message, Result, Stop};
use crate::engines::rule::{
    Cyclic, VALUE_ALLOWANCE, has_value, lesson_of, numbers, reason_of, working_of,
};
use crate::game::{Entry, Moves, Need, Study};
use crate::lang::{Machine, Schema};
use crate::math::{Natural, Nimber};
use crate::search::fold::Fold;

/// The first turn of the search for a winner. The search for the value gets so many times as much.
const FIRST_TURN: u64 = 1 << 23;
const VALUE_SHARE: u64 = 6;

enum Method {
    Search(Box<Search>),
    Graph(Cyclic),
}

pub(super) struct Searched<'a> {
    schema: &'a Schema,
    machine: Machine,
    roots: Vec<Vec<i64>>,
    method: RefCell<Method>,
    /// The roots that are solved. To work one out again could fail for want of time.
    solved: HashMap<Vec<i64>, Entry>,
}

impl<'a> Searched<'a> {
    /// Nothing is solved until it is asked for.
    pub fn new(schema: &'a Schema, machine: &Machine, roots: Vec<Vec<i64>>, winners: bool) -> Self {
        let cuts = Cuts::of(&machine.rule);
        let winners = winners && cuts.are_none() && !machine.rule.may_split();
        let method = Method::Search(Box::new(Search::new(machine, cuts, winners))).into();
        let machine = Machine::new(machine.rule.clone(), &machine.budget);
        Self { schema, machine, roots, method, solved: HashMap::new() }
    }

    /// Where the winner will do, its search and that of the value take turns.
    pub fn solved(
        schema: &'a Schema,
        machine: &Machine,
        roots: Vec<Vec<i64>>,
        need: Need,
    ) -> Result<Self> {
        let values = Self::new(schema, machine, roots.clone(), false);
        if need == Need::Value || machine.rule.may_split() || !Cuts::of(&machine.rule).are_none() {
            return values.settled();
        }
        let (winners, budget) = (Self::new(schema, machine, roots, true), &machine.budget);
        let (mut turn, mut left, mut is_won) = (FIRST_TURN, VALUE_ALLOWANCE, false);
        while left > 0 {
            let work = if is_won { left } else { left.min(VALUE_SHARE * turn) };
            // A known winner must not be lost to the time limit.
            let own = if is_won { budget.hurried() } else { budget.clone() };
            match values.is_solved_within(work, own.less(winners.bytes())) {
                Ok(true) => return values.settled(),
                Ok(false) => left -= work,
                Err(error)
                    if error.kind() == ErrorKind::Memory
                        || is_won && error.kind() == ErrorKind::Time =>
                {
                    break;
                }
                Err(error) => return Err(error),
            }
            match winners.is_solved_within(turn, budget.less(values.bytes())) {
                Ok(true)
                    if winners.may_cycle()
                        || winners.entries()?.iter().all(|entry| entry.is_losing()) =>
                {
                    break;
                }
                Ok(is_solved) => (is_won, turn) = (is_solved, 2 * turn),
                Err(error) if error.kind() == ErrorKind::Memory => break,
                Err(error) => return Err(error),
            }
        }
        drop(values);
        winners.settled()
    }

    fn settled(self) -> Result<Self> {
        let entries = self.entries()?;
        Ok(Self { solved: self.roots.iter().cloned().zip(entries).collect(), ..self })
    }

    fn with_search<T>(&self, act: impl FnOnce(&mut Search) -> T) -> Option<T> {
        if let Method::Search(search) = &mut *self.method.borrow_mut() {
            Some(act(search))
        } else {
            None
        }
    }

    fn bytes(&self) -> usize {
        self.with_search(|search| search.bytes()).unwrap_or(0)
    }

    fn is_solved_within(&self, work: u64, budget: Budget) -> Result<bool> {
        self.with_search(|Search { machine, .. }| {
            machine.allowance.set(machine.work.get() + work);
            machine.budget = budget;
        });
        let solved = self.entries();
        let is_spent = self.with_search(|Search { machine, .. }| {
            machine.budget = self.machine.budget.clone();
            machine.allowance.replace(u64::MAX) < machine.work.get()
        });
        solved
            .map(|_| true)
            .or_else(|error| if is_spent == Some(true) { Ok(false) } else { Err(error) })
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.roots.iter().map(|root| self.entry(root)).collect()
    }

    /// The entry of a root, or of any position that play reaches from one.
    fn entry(&self, position: &[i64]) -> Result<Entry> {
        let mut method = self.method.borrow_mut();
        let cycle = match &mut *method {
            Method::Graph(graph) => return Ok(graph.entry(position)),
            Method::Search(search) => match search.value(position)? {
                Ok(1..) if search.is_of_winners() => return Ok(Entry::Win),
                Ok(value) => return Ok(Entry::Value(value.into())),
                Err(cycle) => cycle,
            },
        };
        let graph = Cyclic::new(&self.machine, self.roots.iter().cloned(), &cycle)?;
        let entry = graph.entry(position);
        *method = Method::Graph(graph);
        Ok(entry)
    }

    fn in_graph<T>(&self, read: impl FnOnce(&Cyclic) -> Option<T>) -> Option<T> {
        if let Method::Graph(graph) = &*self.method.borrow() { read(graph) } else { None }
    }
}

impl Study for Searched<'_> {
    fn method(&self) -> Message {
        if self.may_cycle() { say!(rule_graph_method) } else { say!(rule_search_method) }
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        if let Entry::Value(value) = self.solved[&numbers(part)] {
            Some(value.into())
        } else {
            None
        }
    }

    fn is_infinite(&self, part: &[Natural]) -> bool {
        self.may_cycle() && self.value(part).is_none()
    }

    fn length(&self, part: &[Natural]) -> Option<u64> {
        self.in_graph(|graph| graph.length(&numbers(part))).map(u64::from)
    }

    fn may_cycle(&self) -> bool {
        matches!(*self.method.borrow(), Method::Graph(_))
    }

    fn progress(&self, from: &[Natural], left: &[Natural]) -> i64 {
        self.in_graph(|graph| graph.progress(&numbers(from), &numbers(left.get(1..)?)))
            .unwrap_or(i64::MIN)
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (mut is_new, mut found) = (distinct(&self.machine, false), Vec::new());
        let flow = self.machine.moves(&numbers(part), |sum| {
            if has_value(sum, target.to_u64(), |part| self.entry(part))? && is_new(sum)? {
                found.push(sum.clone());
            }
            Ok(())
        });
        let is_complete = match flow.or_else(Stop::into_result) {
            // The winner is known by now, and is worth more than the rest of the moves.
            Err(error)
                if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory)
                    && !found.is_empty() =>
            {
                false
            }
            listed => listed.map(|()| true)?,
        };
        // Where play can cycle, only the quickest wins are sure to make progress.
        found.sort_by_key(|sum| {
            self.in_graph(|graph| graph.length(&sum.numbers).filter(|_| !sum.ends.is_empty()))
        });
        found.iter().for_each(|sum| moves.push(left_of(sum, self.schema)));
        Ok(is_complete)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        reason_of(self.solved[&numbers(part)], self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        working_of(self, part, self.schema.show_briefly(part))
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        lesson_of(self.schema, &|visit| self.machine.moves(&numbers(part), visit), &|option| {
            self.entry(option)
        })
    }
}
