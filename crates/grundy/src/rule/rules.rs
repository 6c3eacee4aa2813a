//! A rule as `solve`, `table` and `law` see it.

use std::sync::Arc;

use hashbrown::HashSet;

use super::cyclic::{Cyclic, show};
use super::engine::{Engine, Halt};
use super::machine::{Machine, Sum};
use super::store::{EXCLUDED, Store};
use super::sweep::Sweep;
use super::{Rule, shape};
use crate::heap::HeapRules;
use crate::number::Brief;
use crate::rules::{Mover, Moves, Need, Rules, Run, Sink, Site, Study};
use crate::table::{Cells, Filler, Listed, Plan};
use crate::{Budget, Entry, Error, ErrorKind, Flow, Law, LawQuery, Natural, Nimber, Result, Stop};

/// The work that a lone position's value may take before its winner will do.
const VALUE_ALLOWANCE: u64 = 1 << 30;
/// The most copies of one part that a move spells out.
pub(super) const MOST_COPIES: i64 = 100;

#[derive(Debug)]
pub(crate) struct RuleGame {
    name: String,
    rule: Arc<Rule>,
    /// The same game in the heap engine, if it has that shape.
    heap: Option<HeapRules>,
}

impl RuleGame {
    pub fn new(rule: Rule) -> Self {
        let name = rule.source.file.clone().unwrap_or_else(|| {
            let lines =
                rule.source.text.lines().map(|line| line.split('#').next().unwrap_or("").trim());
            format!("'{}'", lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; "))
        });
        let rule = Arc::new(rule);
        let heap =
            shape::heap_game(&Machine::plain(rule.clone(), &Budget::new())).map(HeapRules::new);
        Self { name, rule, heap }
    }

    fn engine(&self, sides: Vec<usize>, winners: bool, budget: &Budget) -> Result<Engine> {
        Ok(Engine::new(
            Machine::new(self.rule.clone(), budget),
            Store::new(sides, budget)?,
            winners,
        ))
    }

    /// The numbers of `part`, which must be a position of the rule.
    fn position(&self, part: &[Natural], machine: &Machine) -> Result<Vec<i64>> {
        let shown = || show(&part.iter().map(Brief).collect::<Vec<_>>());
        let position: Vec<i64> = part.iter().map(i64::try_from).collect::<Result<_, _>>().map_err(|_| {
            Error::new(ErrorKind::OutOfReach, format!("{} is too large for a search of {}", shown(), self.name))
                .with_hint("numbers in a rule stay below 2^63, unless it is a heap game with a proved period")
        })?;
        if machine.admits(&position).or_else(|stop| stop.into_result().map(|()| true))? {
            return Ok(position);
        }
        let span = self.rule.domain[0].span;
        Err(self.rule.source.error(span, format!("{} is not a position of this rule", shown())))
    }

    /// Solves `roots`. If their values take more than `allowance`, their winners will do.
    fn known(
        &self,
        roots: &[Vec<i64>],
        winners: bool,
        allowance: u64,
        machine: &Machine,
    ) -> Result<Known> {
        match self.search(roots, winners, allowance, &machine.budget) {
            Ok(Some(engine)) => Ok(Known::Searched(Box::new(engine))),
            Ok(None) => self.known(roots, true, u64::MAX, machine),
            Err(Halt::Cycle(cycle)) => {
                Cyclic::new(machine, roots.iter().cloned(), &cycle).map(Known::Cyclic)
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Solves `roots` and their options, within `allowance`.
    ///
    /// It starts with a map of just the positions that play reaches. If those turn out to fill much
    /// of the box below the roots, sweeping the box is quicker. That visits positions out of reach
    /// too, so if the sweep meets a fault or a cycle, the map goes on.
    fn search(
        &self,
        roots: &[Vec<i64>],
        winners: bool,
        allowance: u64,
        budget: &Budget,
    ) -> Result<Option<Engine>, Halt> {
        let attempt = |engine: &mut Engine, allowance: u64| {
            engine.machine.allowance.set(engine.machine.work.get().saturating_add(allowance));
            let solved = roots.iter().try_for_each(|root| engine.solve_with_options(root));
            let is_spent = solved.is_err() && engine.machine.is_spent();
            engine.machine.allowance.set(u64::MAX);
            if is_spent { Ok(false) } else { solved.map(|()| true) }
        };
        let side = |at: usize| roots.iter().map(|root| root[at] as usize + 1).max().unwrap_or(0);
        let sides: Vec<usize> = (0..self.rule.arity).map(side).collect();
        let size = sides.iter().fold(1u64, |size, &side| size.saturating_mul(side as u64));
        let mut sparse = self.engine(vec![0; sides.len()], winners, budget)?;
        if budget.hold(size.saturating_mul(6), String::new).is_ok() {
            if attempt(&mut sparse, size / 16)? {
                return Ok(Some(sparse));
            }
            if sparse.store.mostly_lies_within(&sides) {
                let mut sweep =
                    Sweep::new(self.engine(sides, winners, &budget.less(sparse.store.bytes()))?);
                sweep.engine.machine.allowance.set(allowance);
                let mut swept = Ok(());
                while swept.is_ok() && !sweep.is_done() {
                    swept = sweep.advance();
                }
                match swept {
                    Ok(()) => {
                        return Ok(attempt(&mut sweep.engine, allowance)?.then_some(sweep.engine));
                    }
                    Err(_) if sweep.engine.machine.is_spent() => return Ok(None),
                    Err(Halt::Failed(error))
                        if matches!(error.kind(), ErrorKind::Time | ErrorKind::Cancelled) =>
                    {
                        return Err(error.into());
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(attempt(&mut sparse, allowance)?.then_some(sparse))
    }
}

impl Mover for Machine {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let mut left = Vec::new();
        self.moves(&part.iter().map(|&number| number as i64).collect::<Vec<_>>(), |sum| {
            left.clear();
            for (part, &copies) in sum.numbers.chunks(part.len()).zip(&sum.copies) {
                // In misère play equal parts do not cancel, so every copy is needed.
                self.budget.hold((copies as u64).saturating_mul(64 * part.len() as u64), || {
                    format!("a sum of {copies} parts")
                })?;
                self.tick(copies as u64)?;
                (0..copies).for_each(|_| left.extend(part.iter().map(|&number| number as u64)));
            }
            visit(&left)
        })
    }

    fn admits(&self, part: &[u64]) -> Result<bool> {
        let position: Vec<i64> = part.iter().map(|&number| number as i64).collect();
        Machine::admits(self, &position).or_else(|stop| stop.into_result().map(|()| true))
    }
}

impl Rules for RuleGame {
    fn mover(&self, budget: &Budget) -> Box<dyn Mover> {
        match &self.heap {
            Some(heap) => heap.mover(budget),
            None => Box::new(Machine::new(self.rule.clone(), budget)),
        }
    }
    fn name(&self) -> String {
        self.name.clone()
    }

    fn check(&self, _: &[Natural]) -> Result<()> {
        self.rule.check_set()
    }

    fn check_table(&self) -> Result<()> {
        self.rule.check_set()
    }

    fn check_large(&self, part: &[Natural]) -> Result<()> {
        // Past 64 bits, only a rule with no `where` is known to have the position.
        match self.rule.domain.is_empty() {
            true => Ok(()),
            false => {
                self.position(part, &Machine::plain(self.rule.clone(), &Budget::new())).map(drop)
            }
        }
    }

    fn may_be_guessed(&self) -> bool {
        true
    }

    fn variables(&self) -> Vec<String> {
        self.rule.lines[0].names[..self.rule.arity].iter().map(|(name, _)| name.clone()).collect()
    }

    fn parameters(&self) -> Vec<(String, Option<i64>)> {
        let set = self.rule.parameters.iter().map(|(name, value)| (name.clone(), Some(*value)));
        let mut all: Vec<_> =
            set.chain(self.rule.free.iter().map(|(name, _)| (name.clone(), None))).collect();
        all.sort();
        all
    }

    fn with_parameters(&self, values: &[(String, i64)]) -> Result<Option<Arc<dyn Rules>>> {
        let Rule { source, parameters, .. } = &*self.rule;
        let rule =
            Rule::parse(&source.text, source.file.as_deref(), &[values, parameters].concat())?;
        Ok(Some(Arc::new(Self::new(rule))))
    }

    fn runs(&self, part: &[Natural], budget: &Budget) -> Result<(Vec<Run>, bool)> {
        super::runs::runs(&Machine::new(self.rule.clone(), budget), part)
    }

    fn entries(&self, parts: &[&[Natural]], winners: bool, budget: &Budget) -> Result<Vec<Entry>> {
        let machine = Machine::new(self.rule.clone(), budget);
        let roots =
            parts.iter().map(|part| self.position(part, &machine)).collect::<Result<Vec<_>>>()?;
        let solved = Solved {
            known: self.known(&roots, winners && !self.rule.may_split(), u64::MAX, &machine)?,
            machine,
        };
        Ok(roots.iter().map(|root| solved.entry(root)).collect())
    }

    fn identity(&self) -> String {
        format!("{}\n{:?}", self.rule.source.text, self.rule.parameters)
    }

    fn arity(&self) -> usize {
        self.rule.arity
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        if let Some(heap) = &self.heap {
            return heap.study(parts, need, budget);
        }
        let machine = Machine::new(self.rule.clone(), budget);
        let roots =
            parts.iter().map(|part| self.position(part, &machine)).collect::<Result<Vec<_>>>()?;
        let may_settle = need == Need::Winner && !self.rule.may_split();
        let allowance = if may_settle { VALUE_ALLOWANCE } else { u64::MAX };
        Ok(Box::new(Solved { known: self.known(&roots, false, allowance, &machine)?, machine }))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> String {
        if let Some(heap) = &self.heap {
            return heap.describe(from, to, site);
        }
        let parts: Vec<String> = to.chunks(from.len()).map(show).collect();
        let to =
            if let [only] = &parts[..] { only.clone() } else { format!("[{}]", parts.join(", ")) };
        format!("move {} -> {to}", show(from))
    }

    fn tabulate(&self, plan: &Plan, budget: &Budget) -> Result<Box<dyn Filler>> {
        if let Some(heap) = &self.heap {
            return heap.tabulate(plan, budget);
        }
        let winners = plan.winners && !self.rule.may_split();
        let engine =
            self.engine(vec![plan.side; plan.arity], winners, &budget.less(2 * plan.len))?;
        Ok(Box::new(SweepFiller { sweep: Sweep::new(engine), entries: Listed::default() }))
    }

    fn law(&self, query: &LawQuery) -> Result<Law> {
        match &self.heap {
            Some(heap) => heap.law(query),
            None => crate::law::conjecture(self, query),
        }
    }
}

enum Known {
    Searched(Box<Engine>),
    Cyclic(Cyclic),
}

struct Solved {
    machine: Machine,
    known: Known,
}

fn numbers(part: &[Natural]) -> Vec<i64> {
    part.iter().filter_map(|number| number.try_into().ok()).collect()
}

impl Solved {
    fn entry(&self, position: &[i64]) -> Entry {
        match &self.known {
            Known::Cyclic(graph) => {
                graph.vertex(position).map_or(Entry::Excluded, |v| graph.solution.entry(v))
            }
            Known::Searched(engine) => match engine.store.get(position) {
                1.. if engine.winners => Entry::Win,
                value => Entry::Value(value.into()),
            },
        }
    }

    fn length(&self, position: &[i64]) -> Option<u32> {
        let Known::Cyclic(graph) = &self.known else { return None };
        graph.solution.length(graph.vertex(position)?)
    }

    fn has_value(&self, sum: &Sum, target: Option<u64>) -> bool {
        let parts = sum.numbers.chunks(self.machine.rule.arity).zip(&sum.copies);
        let values = parts.map(|(part, copies)| match self.entry(part) {
            Entry::Value(value) => Some(value * (*copies as u64 % 2)),
            _ => None,
        });
        target.is_some() && values.reduce(|x, y| Some(x? ^ y?)).unwrap_or(Some(0)) == target
    }

    /// The parts that `sum` leaves with their copies, the same for all spellings of one move.
    /// `idle` is a part with no moves, which is dropped from a list and stands for an empty one.
    fn parts_left(&self, sum: &Sum, idle: Option<&[i64]>) -> Vec<(Vec<i64>, i64)> {
        let parts = sum.numbers.chunks(self.machine.rule.arity).zip(&sum.copies);
        let mut parts: Vec<_> = parts
            .filter(|(part, _)| Some(*part) != idle)
            .map(|(part, &n)| (part.to_vec(), n))
            .collect();
        parts.sort();
        parts.dedup_by(|next, last| {
            let is_same = next.0 == last.0;
            last.1 = if is_same {
                last.1.checked_add(next.1).unwrap_or(i64::MAX - 1 + (last.1 ^ next.1) % 2)
            } else {
                last.1
            };
            is_same
        });
        parts.extend(idle.filter(|_| parts.is_empty()).map(|idle| (idle.to_vec(), 1)));
        parts
    }
}

impl Study for Solved {
    fn method(&self) -> String {
        match &self.known {
            Known::Cyclic(_) => "graph of the rule's positions",
            Known::Searched(engine) if engine.store.boxed > 0 => "table of the rule",
            Known::Searched(_) => "search of the rule",
        }
        .into()
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        if let Entry::Value(value) = self.entry(&numbers(part)) { Some(value.into()) } else { None }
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
        let ends = graph.vertex(&numbers(from)).zip(graph.vertex(&numbers(to)));
        ends.map_or(i64::MIN, |(from, to)| graph.solution.progress(from, to))
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let zero = vec![0; part.len()];
        let is_idle = self.machine.admits(&zero).is_ok_and(|admitted| admitted)
            && self.machine.moves(&zero, |_| Err(Stop::ENOUGH)).is_ok();
        let (mut seen, mut found, mut bytes) = (HashSet::new(), Vec::new(), 0);
        let listed = self.machine.moves(&numbers(part), |sum| {
            if self.has_value(sum, target.to_u64()) {
                let parts = self.parts_left(sum, is_idle.then_some(&zero));
                if seen.insert(parts.clone()) {
                    bytes += 128 * (1 + parts.len() * part.len()) as u64;
                    self.machine.budget.hold(bytes, || "counting the winning moves".into())?;
                    found.push((Solved::length(self, &sum.numbers), parts));
                }
            }
            Ok(())
        });
        listed.or_else(Stop::into_result)?;
        // Where play can cycle, only the quickest wins are sure to make progress.
        found.sort_by_key(|(length, _)| *length);
        for (_, parts) in found {
            // Pairs cancel, so a great many copies are left as one or two.
            let kept =
                |copies: i64| if copies > MOST_COPIES { 2 - copies % 2 } else { copies } as usize;
            let left = parts.iter().flat_map(|(part, copies)| part.repeat(kept(*copies)));
            let left = left.map(|number| Natural::from(number as u64));
            if parts.iter().all(|(_, copies)| *copies <= MOST_COPIES) {
                moves.push(left);
            } else {
                let lists: Vec<_> = parts
                    .iter()
                    .map(|(part, copies)| format!("[{}] * {copies}", show(part)))
                    .collect();
                moves.push_said(
                    left,
                    format!("move {} -> {}, in which pairs cancel", show(part), lists.join(" + ")),
                );
            }
        }
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> String {
        let how = match self.entry(&numbers(part)) {
            Entry::Value(0) => "no move leads to a losing position",
            Entry::Draw => {
                "no move leads to a losing position, but some move keeps play going for ever"
            }
            _ => "some move leads to a losing position",
        };
        format!("{}: {how}.", self.working(part))
    }

    fn working(&self, part: &[Natural]) -> String {
        let position = show(part);
        match self.value(part) {
            Some(value) => format!("the rule's moves give {position} the value {value}"),
            None if self.is_infinite(part) => {
                format!("play from {position} can cycle, and its value is infinite")
            }
            None => format!("the rule's moves make {position} a win"),
        }
    }

    fn lesson(&self, part: &[Natural]) -> String {
        const MOST_SHOWN: usize = 20;
        let mut lines = vec![
            "A position's value is the least number that is not the value of an option, and an option\n\
             of several parts has the xor of their values. The value 0 loses. The options here:\n".to_string(),
        ];
        // An error would have ended the search before this.
        let _ = self.machine.moves(&numbers(part), |sum| {
            let parts =
                sum.numbers.chunks(part.len()).zip(&sum.copies).take(8).map(|(part, copies)| {
                    let copies =
                        if *copies > 1 { format!("{copies} copies of ") } else { String::new() };
                    match self.entry(part) {
                        Entry::Value(value) => format!("{copies}{} of value {value}", show(part)),
                        Entry::Draw => format!("{}, a draw", show(part)),
                        _ => format!("{}, a win", show(part)),
                    }
                });
            let parts = parts.collect::<Vec<_>>().join(" and ");
            lines.push(match lines.len() {
                ..=MOST_SHOWN if parts.is_empty() => "  the end of the game, of value 0".into(),
                ..=MOST_SHOWN => format!("  {parts}"),
                _ => "  ...".into(),
            });
            if lines.len() > MOST_SHOWN + 1 { Err(Stop::ENOUGH) } else { Ok(()) }
        });
        lines.extend((lines.len() == 1).then(|| "  none".into()));
        lines.join("\n")
    }
}

struct SweepFiller {
    sweep: Sweep,
    entries: Listed,
}

impl Filler for SweepFiller {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let (swept, done) = (self.sweep.advance(), self.entries.cells().len());
        let Engine { machine, store, .. } = &self.sweep.engine;
        let entry = |&cell: &u32| {
            if cell == EXCLUDED { Entry::Excluded } else { Entry::Value(cell.into()) }
        };
        self.entries.extend(store.cells[done..self.sweep.next].iter().map(entry), budget)?;
        match swept {
            Ok(()) => Ok(()),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Cycle(cycle)) => {
                let rest = (self.sweep.next..store.boxed).map(|index| {
                    let mut position = vec![0; machine.rule.arity];
                    store.position(index, &mut position);
                    position
                });
                let graph = Cyclic::new(machine, rest.clone(), &cycle)?;
                let entry = |at: Vec<i64>| {
                    graph.vertex(&at).map_or(Entry::Excluded, |v| graph.solution.entry(v))
                };
                self.entries.extend(rest.map(entry), budget)
            }
        }
    }

    fn cells(&self) -> Cells<'_> {
        self.entries.cells()
    }
}
