//! A rule as `solve`, `table` and `law` see it.

use std::sync::Arc;

use super::cyclic::Cyclic;
use super::extent::{sides_for, size_of_box};
use super::runs::MoveRun;
use super::scan::Scan;
use super::search::{DepthFirst, Halt};
use super::solved::{Known, Solved};
use super::store::{EXCLUDED, Store};
use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::engines::heap::HeapEngine;
use crate::game::{
    Action, Cells, Engine, Entry, Filler, KnownLaw, Layout, Listed, Mover, Need, Plan, Site, Study,
};
use crate::lang::{Kind, Line, Machine, Rule};
use crate::math::{Natural, show, show_briefly};
use crate::search::fold::Valuation;

/// The work that a lone position's value may take before its winner will do.
pub(crate) const VALUE_ALLOWANCE: u64 = 1 << 30;

#[derive(Debug)]
pub(crate) struct RuleEngine {
    name: String,
    pub rule: Arc<Rule>,
    /// The same game in the heap engine, if it has that shape.
    pub heap: Option<HeapEngine>,
}

impl RuleEngine {
    pub fn new(rule: Rule) -> Self {
        let (name, rule) = (rule.name(), Arc::new(rule));
        let heap = super::heap::heap_game(&Machine::plain(rule.clone(), &Budget::new()))
            .map(HeapEngine::new);
        Self { name, rule, heap }
    }

    /// Refuses a part that is not surely a position, however large it is.
    pub fn check_large(&self, part: &[Natural]) -> Result<()> {
        // Past 64 bits, only a rule with no `where` is known to have the position.
        match self.rule.domain.is_empty() {
            true => Ok(()),
            false => {
                self.position(part, &Machine::plain(self.rule.clone(), &Budget::new())).map(drop)
            }
        }
    }

    /// The places in a position that no move changes.
    pub fn fixed_places(&self) -> Vec<usize> {
        let keeps = |line: &Line, at: usize| {
            line.coordinates().is_some_and(|all| {
                all.chunks(self.rule.arity)
                    .all(|part| matches!(part[at].kind, Kind::Slot(slot) if slot == at))
            })
        };
        (0..self.rule.arity)
            .filter(|&at| self.rule.lines.iter().all(|line| keeps(line, at)))
            .collect()
    }

    /// Moves from a part that is too large to search, and whether they are all.
    pub fn runs(&self, part: &[Natural], budget: &Budget) -> Result<(Vec<MoveRun>, bool)> {
        super::runs::runs(&Machine::new(self.rule.clone(), budget), part)
    }

    pub(super) fn engine(
        &self,
        sides: Vec<usize>,
        valuation: Valuation,
        budget: &Budget,
    ) -> Result<DepthFirst> {
        Ok(DepthFirst::new(
            Machine::new(self.rule.clone(), budget),
            Store::new(sides, budget)?,
            valuation,
        ))
    }

    /// The numbers of `part`, which must be a position of the rule.
    pub(super) fn position(&self, part: &[Natural], machine: &Machine) -> Result<Vec<i64>> {
        let shown = || show_briefly(part);
        let position: Vec<i64> =
            part.iter().map(i64::try_from).collect::<Result<_, _>>().map_err(|_| {
                Error::new(
                    ErrorKind::OutOfReach,
                    say!(too_large_for_search, position = shown(), game = self.name),
                )
                .with_hint(say!(rule_numbers_limit))
            })?;
        machine.check_domain(&position, || show(&position)).map(|()| position)
    }

    /// Solves `roots`. If their values take more than `allowance`, their winners will do.
    fn known(
        &self,
        roots: &[Vec<i64>],
        winners: bool,
        allowance: u64,
        machine: &Machine,
    ) -> Result<Known> {
        match self.search(roots, normal(winners), allowance, &machine.budget) {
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
    /// of a box below the roots, scanning the box is quicker. That visits positions out of reach
    /// too, so if the scan meets a fault or a cycle, the map goes on.
    pub(super) fn search(
        &self,
        roots: &[Vec<i64>],
        valuation: Valuation,
        allowance: u64,
        budget: &Budget,
    ) -> Result<Option<DepthFirst>, Halt> {
        let attempt = |engine: &mut DepthFirst, allowance: u64| {
            engine.machine.allowance.set(engine.machine.work.get().saturating_add(allowance));
            let solved = roots.iter().try_for_each(|root| engine.solve_with_options(root));
            let is_spent = solved.is_err() && engine.machine.is_spent();
            engine.machine.allowance.set(u64::MAX);
            if is_spent { Ok(false) } else { solved.map(|()| true) }
        };
        let mut sparse = self.engine(vec![0; self.rule.arity], valuation, budget)?;
        let sides = sides_for(roots, &sparse.machine);
        let size = size_of_box(&sides);
        if budget.hold(size.saturating_mul(6), Message::default).is_ok() {
            if attempt(&mut sparse, size / 16)? {
                return Ok(Some(sparse));
            }
            if sparse.store.mostly_lies_within(&sides) {
                let mut scan =
                    Scan::new(self.engine(sides, valuation, &budget.less(sparse.store.bytes()))?);
                scan.engine.machine.allowance.set(allowance);
                let mut scanned = Ok(());
                while scanned.is_ok() && !scan.is_done() {
                    scanned = scan.advance();
                }
                match scanned {
                    Ok(()) => {
                        return Ok(attempt(&mut scan.engine, allowance)?.then_some(scan.engine));
                    }
                    Err(_) if scan.engine.machine.is_spent() => return Ok(None),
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

fn normal(winners: bool) -> Valuation {
    if winners { Valuation::Winner } else { Valuation::Nimber }
}

impl Engine for RuleEngine {
    fn mover(&self, budget: &Budget) -> Box<dyn Mover + Send> {
        match &self.heap {
            Some(heap) => heap.mover(budget),
            None => Box::new(Machine::new(self.rule.clone(), budget)),
        }
    }
    fn name(&self) -> String {
        self.name.clone()
    }

    fn entries(&self, parts: &[&[Natural]], winners: bool, budget: &Budget) -> Result<Vec<Entry>> {
        // Short of a formula, a search may reach far fewer positions than a table has.
        if let Some(heap) = self.heap.as_ref().filter(|heap| heap.known_law(false).is_some()) {
            return heap.entries(parts, winners, budget);
        }
        let machine = Machine::new(self.rule.clone(), budget);
        let roots =
            parts.iter().map(|part| self.position(part, &machine)).collect::<Result<Vec<_>>>()?;
        let solved = Solved {
            known: self.known(&roots, winners && !self.rule.may_split(), u64::MAX, &machine)?,
            machine,
        };
        Ok(roots.iter().map(|root| solved.found(root)).collect())
    }

    fn rule(&self) -> Option<&Arc<Rule>> {
        Some(&self.rule)
    }

    fn known_law(&self, losing: bool) -> Option<KnownLaw> {
        self.heap.as_ref()?.known_law(losing)
    }

    fn layout(&self) -> Layout {
        Layout::Parts(self.rule.arity)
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

    fn allows(&self, part: &[Natural], left: &[Natural]) -> bool {
        self.heap.as_ref().is_some_and(|heap| heap.allows(part, left))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        if let Some(heap) = &self.heap {
            return heap.describe(from, to, site);
        }
        let parts: Vec<String> = to.chunks(from.len()).map(show).collect();
        let left =
            if let [only] = &parts[..] { only.clone() } else { format!("[{}]", parts.join(", ")) };
        let words = say!(move_by_rule, from = show(from), left);
        Action::new(words, from.iter().chain(to).cloned())
    }

    fn tabulate(&self, plan: &Plan, budget: &Budget) -> Result<Box<dyn Filler>> {
        if let Some(heap) = &self.heap {
            return heap.tabulate(plan, budget);
        }
        let winners = plan.winners && !self.rule.may_split();
        let engine =
            self.engine(vec![plan.side; plan.arity], normal(winners), &budget.less(2 * plan.len))?;
        Ok(Box::new(ScanFiller { scan: Scan::new(engine), entries: Listed::default() }))
    }
}

struct ScanFiller {
    scan: Scan,
    entries: Listed,
}

impl Filler for ScanFiller {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let (scanned, done) = (self.scan.advance(), self.entries.cells().len());
        let DepthFirst { machine, store, .. } = &self.scan.engine;
        let entry = |&cell: &u32| {
            if cell == EXCLUDED { Entry::Excluded } else { Entry::Value(cell.into()) }
        };
        match &store.cells[done..self.scan.next] {
            cells if cells.contains(&EXCLUDED) => {
                self.entries.extend(cells.iter().map(entry), budget)
            }
            cells => self.entries.extend_values(cells, budget),
        }?;
        match scanned {
            Ok(()) => Ok(()),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Cycle(cycle)) => {
                let rest = (self.scan.next..store.boxed).map(|index| {
                    let mut position = vec![0; machine.rule.arity];
                    store.position(index, &mut position);
                    position
                });
                let graph = Cyclic::new(machine, rest.clone(), &cycle)?;
                self.entries.extend(rest.map(|position| graph.entry(&position)), budget)
            }
        }
    }

    fn cells(&self) -> Cells<'_> {
        self.entries.cells()
    }
}
