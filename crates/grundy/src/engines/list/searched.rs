//! What the general search finds out: values if it can, winners if those will do, and a graph of
//! the positions where play can cycle.

use std::cell::RefCell;

use super::cuts::Cuts;
use super::options::{distinct, left_of, listed};
use super::search::Search;
use crate::base::{ErrorKind, Message, Result};
use crate::engines::rule::{Cyclic, lesson_of, reason_of, working_of};
use crate::game::{Entry, Moves, Need, Study};
use crate::lang::{Machine, Schema, Sum};
use crate::math::{Natural, Nimber};

/// The work that a lone position's value may take before its winner is looked for, and after.
const ALLOWANCES: [u64; 2] = [1 << 27, 1 << 29];

enum Method {
    Search(Box<Search>),
    Graph(Cyclic),
}

pub(super) struct Searched<'a> {
    schema: &'a Schema,
    machine: Machine,
    roots: Vec<Vec<i64>>,
    method: RefCell<Method>,
}

fn numbers(part: &[Natural]) -> Vec<i64> {
    part.iter().filter_map(|number| number.try_into().ok()).collect()
}

impl<'a> Searched<'a> {
    /// Nothing is solved until it is asked for.
    pub fn new(schema: &'a Schema, machine: &Machine, roots: Vec<Vec<i64>>, winners: bool) -> Self {
        let (cuts, fresh) =
            (Cuts::of(&machine.rule), || Machine::new(machine.rule.clone(), &machine.budget));
        let winners = winners && cuts.are_none() && !machine.rule.may_split();
        let method = Method::Search(Box::new(Search::new(fresh(), cuts, winners)));
        Self { schema, machine: fresh(), roots, method: method.into() }
    }

    pub fn solved(
        schema: &'a Schema,
        machine: &Machine,
        roots: Vec<Vec<i64>>,
        need: Need,
    ) -> Result<Self> {
        let values = Self::new(schema, machine, roots.clone(), false);
        if need == Need::Value || machine.rule.may_split() || !Cuts::of(&machine.rule).are_none() {
            return values.entries().map(|_| values);
        }
        if values.is_solved_within(ALLOWANCES[0])? {
            return Ok(values);
        }
        let lesser = Machine::new(machine.rule.clone(), &machine.budget.less(values.bytes()));
        let winners = Self::new(schema, &lesser, roots, true);
        if winners.entries()?.iter().all(|entry| entry.is_losing()) {
            return Ok(winners);
        }
        values.with_search(|search| {
            search.machine.budget = machine.budget.less(winners.bytes()).hurried()
        });
        match values.is_solved_within(ALLOWANCES[1]) {
            Ok(true) => {
                values.with_search(|search| search.machine.budget = machine.budget.clone());
                Ok(values)
            }
            Err(error) if error.kind() != ErrorKind::Time => Err(error),
            _ => Ok(winners),
        }
    }

    fn with_search<T>(&self, act: impl FnOnce(&mut Search) -> T) -> Option<T> {
        if let Method::Search(search) = &mut *self.method.borrow_mut() {
            Some(act(search))
        } else {
            None
        }
    }

    fn bytes(&self) -> usize {
        self.with_search(|search| crate::search::fold::Fold::bytes(search)).unwrap_or(0)
    }

    fn is_solved_within(&self, allowance: u64) -> Result<bool> {
        self.with_search(|Search { machine, .. }| {
            machine.allowance.set(machine.work.get() + allowance)
        });
        let solved = self.entries();
        let is_spent = self.with_search(|Search { machine, .. }| {
            machine.allowance.replace(u64::MAX) < machine.work.get()
        });
        match solved {
            Err(error) if is_spent == Some(true) || error.kind() == ErrorKind::Memory => Ok(false),
            solved => solved.map(|_| true),
        }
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

    /// The entry of a position that was solved before.
    fn known(&self, position: &[i64]) -> Entry {
        self.entry(position).unwrap_or(Entry::Win)
    }

    fn has_value(&self, sum: &Sum, target: Option<u64>) -> Result<bool> {
        let mut total = Some(0);
        for (part, copies) in sum.parts().zip(&sum.copies) {
            let value =
                if let Entry::Value(value) = self.entry(part)? { Some(value) } else { None };
            total = total.zip(value).map(|(total, value)| total ^ (value * (*copies as u64 % 2)));
        }
        Ok(target.is_some() && total == target)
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
        if let Entry::Value(value) = self.known(&numbers(part)) { Some(value.into()) } else { None }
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
        let is_complete = match listed(self.machine.moves(&numbers(part), |sum| {
            if self.has_value(sum, target.to_u64())? && is_new(sum)? {
                found.push(sum.clone());
            }
            Ok(())
        })) {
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
        reason_of(self.known(&numbers(part)), self.working(part))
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
