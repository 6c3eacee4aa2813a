//! What a search of a rule has found out.

use hashbrown::HashSet;

use super::account::{lesson_of, reason_of, working_of};
use super::cyclic::Cyclic;
use super::numbers::{has_value, is_idle, numbers};
use super::search::DepthFirst;
use crate::base::{Message, Result, Stop};
use crate::game::{Entry, Moves, Study};
use crate::lang::{Machine, Sum};
use crate::math::{Natural, Nimber, show};

pub(crate) enum Known {
    Searched(Box<DepthFirst>),
    Cyclic(Cyclic),
}

pub(crate) struct Solved {
    pub machine: Machine,
    pub known: Known,
}

impl Solved {
    pub fn found(&self, position: &[i64]) -> Entry {
        match &self.known {
            Known::Cyclic(graph) => graph.entry(position),
            Known::Searched(engine) => match engine.store.get(position) {
                1.. if engine.winners => Entry::Win,
                value => Entry::Value(value.into()),
            },
        }
    }

    fn length(&self, position: &[i64]) -> Option<u32> {
        let Known::Cyclic(graph) = &self.known else { return None };
        graph.length(position)
    }

    /// The parts that `sum` leaves with their copies, the same for all spellings of one move.
    /// `idle` is a part with no moves, which is dropped from a list and stands for an empty one.
    fn parts_left(&self, sum: &Sum, idle: Option<&[i64]>) -> Vec<(Vec<i64>, i64)> {
        let parts = sum.parts().zip(&sum.copies);
        let mut parts: Vec<_> = parts
            .filter(|(part, _)| Some(*part) != idle)
            .map(|(part, &n)| (part.to_vec(), n))
            .collect();
        parts.sort();
        parts.dedup_by(|next, last| {
            let is_same = next.0 == last.0;
            if is_same {
                // A count that overflows keeps its parity.
                last.1 = last.1.checked_add(next.1).unwrap_or(i64::MAX - 1 + (last.1 ^ next.1) % 2);
            }
            is_same
        });
        parts.extend(idle.filter(|_| parts.is_empty()).map(|idle| (idle.to_vec(), 1)));
        parts
    }
}

impl Study for Solved {
    fn method(&self) -> Message {
        match &self.known {
            Known::Cyclic(_) => say!(rule_graph_method),
            Known::Searched(engine) if engine.store.boxed > 0 => say!(rule_table_method),
            Known::Searched(_) => say!(rule_search_method),
        }
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        if let Entry::Value(value) = self.found(&numbers(part)) { Some(value.into()) } else { None }
    }

    fn is_infinite(&self, part: &[Natural]) -> bool {
        self.may_cycle() && self.value(part).is_none()
    }

    fn length(&self, part: &[Natural]) -> Option<u64> {
        Solved::length(self, &numbers(part)).map(u64::from)
    }

    fn may_cycle(&self) -> bool {
        matches!(self.known, Known::Cyclic(_))
    }

    fn progress(&self, from: &[Natural], to: &[Natural]) -> i64 {
        let Known::Cyclic(graph) = &self.known else { return i64::MIN };
        graph.progress(&numbers(from), &numbers(to)).unwrap_or(i64::MIN)
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let zero = vec![0; part.len()];
        let idle = is_idle(&zero, &self.machine).then_some(&zero[..]);
        let (mut seen, mut found, mut bytes) = (HashSet::new(), Vec::new(), 0);
        let listed = self.machine.moves(&numbers(part), |sum| {
            if has_value(sum, target.to_u64(), |part| Ok(self.found(part)))? {
                let parts = self.parts_left(sum, idle);
                if seen.insert(parts.clone()) {
                    bytes += 128 * (1 + parts.len() * part.len()) as u64;
                    self.machine.budget.hold(bytes, || say!(for_counting_moves))?;
                    found.push((Solved::length(self, &sum.numbers), parts));
                }
            }
            Ok(())
        });
        listed.or_else(Stop::into_result)?;
        // Where play can cycle, only the quickest wins are sure to make progress.
        found.sort_by_key(|(length, _)| *length);
        for (_, parts) in found {
            let natural = |number: i64| Natural::from(number as u64);
            let parts = parts
                .into_iter()
                .map(|(part, copies)| (part.into_iter().map(natural).collect(), natural(copies)));
            moves.push_copies(part, &parts.collect::<Vec<_>>());
        }
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        reason_of(self.found(&numbers(part)), self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        working_of(self, part, show(part))
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        let schema = &self.machine.rule.schema;
        lesson_of(schema, &|visit| self.machine.moves(&numbers(part), visit), &|option| {
            Ok(self.found(option))
        })
    }
}
