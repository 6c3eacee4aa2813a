//! A rule with `start` lines: one move by those, and then another game.

use std::sync::Arc;

use super::list::{by_rule, distinct, keeper, left_of, position_of};
use super::rule::{Spelled, is_position, lesson_of, numbers, reason_of, working_of};
use crate::base::{Budget, Flow, Message, Result, Stop};
use crate::game::{Action, Engine, Entry, Layout, Mover, Moves, Need, Sink, Site, Studier, Study};
use crate::lang::{Machine, Rule, Sum};
use crate::math::{Natural, Nimber};

/// Comes before the words of a start position, to tell it from a later one.
const START: u64 = u64::MAX;

#[derive(Debug)]
pub(crate) struct Opening {
    rule: Arc<Rule>,
    first: Arc<Rule>,
    later: Arc<dyn Engine>,
}

/// The opening moves.
struct Opener {
    first: Machine,
    later: Machine,
}

impl Opener {
    fn moves(&self, position: &[i64], mut visit: impl FnMut(&Sum) -> Flow) -> Flow {
        self.first.all_moves(position, &mut |sum: &Sum| {
            if self.later.admits_all(sum)? { visit(sum) } else { Ok(()) }
        })
    }
}

impl Opening {
    /// `later` is the game of the rule's other lines.
    pub fn new(rule: Rule, later: Arc<dyn Engine>) -> Self {
        Self { first: Arc::new(rule.first().clone()), rule: Arc::new(rule), later }
    }

    fn opener(&self, budget: &Budget) -> Opener {
        let [first, later] =
            [&self.first, &self.rule].map(|rule| Machine::new(rule.clone(), budget));
        Opener { first, later }
    }
}

fn natural(part: &[i64]) -> Vec<Natural> {
    part.iter().map(|&number| (number as u64).into()).collect()
}

impl Engine for Opening {
    fn name(&self) -> String {
        self.rule.name()
    }

    fn rule(&self) -> Option<&Arc<Rule>> {
        Some(&self.rule)
    }

    fn inner(&self) -> Option<Arc<dyn Engine>> {
        Some(self.later.clone())
    }

    fn layout(&self) -> Layout {
        if self.first.schema.is_plain() { Layout::Parts(self.first.arity) } else { Layout::Listed }
    }

    fn mover(&self, budget: &Budget) -> Box<dyn Mover + Send> {
        Box::new(BothStages { opener: self.opener(budget), later: self.later.mover(budget) })
    }

    fn options(&self, part: &[Natural], moves: &mut Moves) -> Result<bool> {
        let opener = self.opener(moves.budget());
        let position = position_of(part, &self.name(), &opener.first)?;
        let flow = opener.moves(&position, keeper(&opener.later, moves));
        flow.or_else(Stop::into_result).map(|()| true)
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        self.study_through(parts, need, budget, &|options, need| {
            self.later.study(options, need, budget)
        })
    }

    fn study_through<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
        later: Studier<'a, '_>,
    ) -> Result<Box<dyn Study + 'a>> {
        let (opener, name) = (self.opener(budget), self.name());
        let (mut reached, mut bytes) = (crate::base::Interner::new(), 0);
        let roots = parts
            .iter()
            .map(|part| position_of(part, &name, &opener.first))
            .collect::<Result<Vec<_>>>()?;
        for root in &roots {
            let flow = opener.moves(root, |sum| {
                opener.first.tick(40 + sum.numbers.len() as u64)?;
                for part in sum.parts() {
                    let known = reached.len();
                    if reached.intern(part, bytes, budget)? == known {
                        bytes += 120 + 32 * part.len();
                    }
                }
                Ok(())
            });
            flow.or_else(Stop::into_result)?;
        }
        let options: Vec<Vec<Natural>> =
            (0..reached.len()).map(|at| natural(reached.get(at))).collect();
        let need = if self.first.may_split() { Need::Value } else { need };
        let later = later(&options.iter().map(Vec::as_slice).collect::<Vec<_>>(), need)?;
        let mut opened = Opened { opener, later, entries: Default::default() };
        for (part, root) in parts.iter().zip(&roots) {
            opened.entries.insert(part.to_vec(), opened.entry_of(root)?);
        }
        Ok(Box::new(opened))
    }

    fn describe(&self, from: &[Natural], left: &[Natural], site: Site) -> Action {
        // A heap game has words only for its own kinds of move, of which an opening may be a take.
        let has_words = super::heap_engine(&*self.later).is_none()
            || matches!((from, left), ([from], [rest]) if rest < from);
        if self.first.schema == self.rule.schema && has_words {
            return self.later.describe(from, left, site);
        }
        let parts =
            self.later.layout().cut(left).into_iter().map(|part| self.rule.schema.show(part));
        by_rule(self.first.schema.show(from), parts.collect())
    }
}

struct Opened<'a> {
    opener: Opener,
    later: Box<dyn Study + 'a>,
    /// Each start position's entry, and whether its value is infinite.
    entries: hashbrown::HashMap<Vec<Natural>, (Result<Nimber, Entry>, bool)>,
}

impl Opened<'_> {
    /// The xor of the values that are known, and the parts that have none.
    fn values(&self, sum: &Sum) -> (Nimber, Vec<Vec<Natural>>) {
        let (mut total, mut unknown) = (Nimber::ZERO, Vec::new());
        for (part, copies) in sum.parts().map(natural).zip(&sum.copies) {
            match self.later.value(&part) {
                Some(value) if copies % 2 == 1 => total ^= &value,
                Some(_) => {}
                None => unknown.extend(std::iter::repeat_n(part, *copies.min(&2) as usize)),
            }
        }
        (total, unknown)
    }

    /// The mex of the options. By Smith's rule it is the value only if each infinite option can
    /// move back to it.
    fn entry_of(&self, position: &[i64]) -> Result<(Result<Nimber, Entry>, bool)> {
        let (mut values, mut others) = (hashbrown::HashSet::new(), Vec::new());
        let flow = self.opener.moves(position, |sum| {
            match self.values(sum) {
                (total, unknown) if unknown.is_empty() => drop(values.insert(total)),
                other => others.push(other),
            }
            Ok(())
        });
        flow.or_else(Stop::into_result)?;
        let mex =
            (0u64..).map(Nimber::from).find(|value| !values.contains(value)).unwrap_or_default();
        let short = if mex.is_zero() { Entry::Draw } else { Entry::Win };
        for (rest, unknown) in others {
            let mut back = Moves::keeping(1, &self.opener.first.budget);
            match &unknown[..] {
                [only] if !self.later.is_infinite(only) && mex.is_zero() => continue,
                [only] if !self.later.is_infinite(only) => return Ok((Err(Entry::Win), false)),
                [only] => drop(self.later.moves_to(only, &(&mex ^ &rest), &mut back)?),
                _ => {}
            }
            if back.count.is_zero() {
                return Ok((Err(short), true));
            }
        }
        Ok((Ok(mex), false))
    }
}

fn entry(value: Option<Nimber>) -> Entry {
    value.and_then(|value| value.to_u64()).map_or(Entry::Win, Entry::Value)
}

impl Study for Opened<'_> {
    fn method(&self) -> Message {
        say!(opening_method, method = self.later.method())
    }

    fn is_conjectured(&self) -> bool {
        self.later.is_conjectured()
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        self.entries.get(part)?.0.clone().ok()
    }

    fn is_infinite(&self, part: &[Natural]) -> bool {
        self.entries.get(part).is_some_and(|(_, is_infinite)| *is_infinite)
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (mut is_new, schema) =
            (distinct(&self.opener.first, false), &self.opener.later.rule.schema);
        let flow = self.opener.moves(&numbers(part), |sum| {
            let (total, unknown) = self.values(sum);
            if unknown.is_empty() && total == *target && is_new(sum)? {
                moves.push_lazily(|| left_of(sum, schema).collect())?;
            }
            Ok(())
        });
        flow.or_else(Stop::into_result).map(|()| true)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        let known = self.entries.get(part).and_then(|(found, _)| found.clone().err());
        reason_of(known.unwrap_or(entry(self.value(part))), self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        working_of(self, part, self.opener.first.rule.schema.show_briefly(part))
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        let schema = &self.opener.later.rule.schema;
        lesson_of(schema, &|visit| self.opener.moves(&numbers(part), visit), &|option| {
            self.later.entry(&natural(option), &self.opener.first.budget)
        })
    }
}

struct BothStages {
    opener: Opener,
    later: Box<dyn Mover + Send>,
}

fn start(part: &[u64]) -> Option<Vec<i64>> {
    Some(part.strip_prefix(&[START])?.iter().map(|&number| number as i64).collect())
}

impl Mover for BothStages {
    fn pack(&self, part: &[Natural]) -> Option<Vec<u64>> {
        Some([vec![START], crate::math::words(part)?].concat())
    }

    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let Some(position) = start(part) else { return self.later.options(part, visit) };
        let mut left = Spelled::default();
        self.opener.moves(&position, |sum| visit(left.of(sum, &self.opener.later)?))
    }

    fn admits(&self, part: &[u64]) -> Result<bool> {
        let Some(position) = start(part) else { return self.later.admits(part) };
        is_position(&position, &self.opener.first)
    }

    fn pieces(&self, part: &[u64]) -> Option<Vec<Vec<u64>>> {
        (part[0] != START).then(|| self.later.pieces(part))?
    }
}
