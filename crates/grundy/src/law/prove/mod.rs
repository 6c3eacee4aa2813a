//! From a rule to a theorem: learn an automaton from a table, and have [`crate::proof`] check it.

mod formula;
mod learn;
mod proven;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use learn::{Samples, learn};
pub(crate) use proven::Proven;

use super::{Formula, Law, LawKind, LawQuery};
use crate::automaton::{Automaton, Linear, Logic, Numeration, beyond};
use crate::proof::{Claim, Evidence, Goal, Moves};
use crate::rule::{Rule, show};
use crate::rules::Rules;
use crate::table::{Plan, Play};
use crate::{Budget, Certainty, Entry, Error, ErrorKind, Natural, Result};

/// The sizes of the tables that are tried in turn, as powers of 2.
const TABLES: [u32; 5] = [9, 13, 16, 19, 22];
/// No larger table is tried after one that took this long.
const PATIENCE: Duration = Duration::from_millis(300);
const TIME_LIMIT: Duration = Duration::from_secs(25);
/// Values below this are learned as an automaton's outputs, and any others as a track.
const FEW_VALUES: u32 = 8;

/// A claim that was checked.
#[derive(Debug)]
pub(crate) struct Proof {
    claim: Claim,
    measure: String,
}

/// The proofs that were found for one rule.
#[derive(Debug, Default)]
pub(crate) struct Proofs(Mutex<Vec<Arc<Proof>>>);

impl Proofs {
    pub fn known(&self, goal: Goal) -> Option<Arc<Proof>> {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().find(|proof| proof.claim.goal == goal).cloned()
    }
}

/// A proof of the first of `goals` that has one. The error says why there is none. `guessed` is
/// the conjecture, if one was looked for.
pub(crate) fn prove(
    rules: &dyn Rules,
    goals: &[Goal],
    guessed: Option<&Law>,
    budget: &Budget,
) -> Result<Arc<Proof>> {
    let (rule, proofs) =
        rules.rule().zip(rules.proofs()).ok_or_else(|| beyond("it is not a rule"))?;
    if rules.check_table().is_err() {
        return Err(beyond("a parameter is not set"));
    }
    let (budget, mut failure) =
        (budget.for_a_while(|_| TIME_LIMIT).without_checkpoint(), beyond("no goal fits"));
    for &goal in goals {
        let goal = match goal {
            Goal::MisereLosing if rule.may_split() => {
                return Err(beyond("in misère play, a move must not leave a sum"));
            }
            _ if rule.may_split() => Goal::Values,
            goal => goal,
        };
        if let Some(proof) = proofs.known(goal) {
            return Ok(proof);
        }
        let is_last = rule.may_split() || goals.last() == Some(&goal);
        match search(
            rules,
            rule,
            goal,
            guessed,
            &budget.for_a_while(|left| if is_last { left } else { left / 4 }),
        ) {
            Ok(proof) => {
                let proof = Arc::new(proof);
                proofs.0.lock().unwrap_or_else(PoisonError::into_inner).push(proof.clone());
                return Ok(proof);
            }
            Err(error) if error.kind() == ErrorKind::Cancelled || rule.may_split() => {
                return Err(error);
            }
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn search(
    rules: &dyn Rules,
    rule: &Rule,
    goal: Goal,
    guessed: Option<&Law>,
    budget: &Budget,
) -> Result<Proof> {
    let measured = |system| {
        let logic = Logic::new(system, budget);
        Moves::compile(rule, &logic)?.measure(&logic, &rules.variables())
    };
    let [binary, others @ ..] = Numeration::ALL;
    let measure = measured(binary).or_else(|error| {
        others.into_iter().find_map(|system| measured(system).ok()).ok_or(error)
    })?;
    let measure = measure.ok_or_else(|| beyond(Moves::ENDLESS))?;
    // The measure is about numbers, so it holds however they are written.
    let claim = learned(rules, rule, goal, budget).or_else(|failure| {
        if failure.kind() != ErrorKind::OutOfReach || (guessed.is_none() && goal == Goal::Values) {
            return Err(failure);
        }
        let query =
            LawQuery::new().losing(true).misere(goal == Goal::MisereLosing).budget(budget.clone());
        let law = guessed.cloned().map_or_else(|| super::conjecture(rules, &query), Ok)?;
        law.formula.and_then(|formula| translated(&formula, rule, goal, budget)).ok_or(failure)
    })?;
    Ok(Proof { claim, measure })
}

/// A true claim from a guessed formula, for a law that no table is long enough to teach.
fn translated(formula: &Formula, rule: &Rule, goal: Goal, budget: &Budget) -> Option<Claim> {
    Numeration::ALL.into_iter().filter(|_| !formula.term.is_recurrence()).find_map(|system| {
        let logic = Logic::new(system, budget);
        let moves = Moves::compile(rule, &logic).ok()?;
        let tracks = (0..moves.value() + u32::from(goal == Goal::Values)).collect();
        let automaton =
            formula::relation(formula, &logic.none(tracks).ok()?, &moves, &logic).ok()?;
        let claim = Claim { goal, system, automaton };
        moves.flaw(&logic, &claim).ok()?.is_none().then_some(claim)
    })
}

/// A true claim from ever larger tables.
fn learned(rules: &dyn Rules, rule: &Rule, goal: Goal, budget: &Budget) -> Result<Claim> {
    let (mut failure, mut tried) = (beyond("no small automaton fits its table"), Vec::new());
    for bits in TABLES {
        let began = Instant::now();
        let table = Table::new(rules, goal, 1 << (bits as usize / rules.arity()), budget)?;
        let is_slow = began.elapsed() > PATIENCE;
        for system in Numeration::ALL {
            let logic = Logic::new(system, budget);
            let Some(automaton) = table.learn(&logic)? else { continue };
            if tried.contains(&automaton) || !table.suits(&automaton, &logic) {
                continue;
            }
            tried.push(automaton.clone());
            let claim = Claim { goal, system, automaton };
            match Moves::compile(rule, &logic).and_then(|moves| moves.flaw(&logic, &claim)) {
                Ok(None) => return Ok(claim),
                Ok(Some(flaw)) => {
                    failure = beyond(format!(
                        "the automaton that fits its table fails at {}",
                        show(&flaw)
                    ));
                }
                Err(error) if error.kind() == ErrorKind::OutOfReach => failure = error,
                Err(error) => return Err(error),
            }
        }
        // Values that outgrow a small table's side are no automaton's; a larger one would not help.
        if is_slow || (table.largest as usize > 2 * table.side && bits > TABLES[0]) {
            break;
        }
    }
    Err(failure)
}

/// Each position's value, or 1 if it loses.
struct Table {
    arity: usize,
    side: usize,
    outputs: Vec<u32>,
    largest: u32,
}

impl Table {
    fn new(rules: &dyn Rules, goal: Goal, side: usize, budget: &Budget) -> Result<Self> {
        let play = if goal == Goal::MisereLosing { Play::Misere } else { Play::Normal };
        let plan = Plan {
            play,
            winners: goal != Goal::Values,
            ..Plan::new(rules.arity(), side as u64 - 1, budget)?
        };
        let mut filler = plan.filler(rules, budget)?;
        while filler.cells().len() < plan.len {
            filler.grow(budget)?;
        }
        let cells = filler.cells();
        let output = |index| match (cells.get(index), goal) {
            (Entry::Value(value), Goal::Values) => value as u32,
            (entry, _) => entry.is_losing().into(),
        };
        let outputs: Vec<u32> = (0..plan.len).map(output).collect();
        Ok(Self {
            arity: plan.arity,
            side,
            largest: outputs.iter().copied().max().unwrap_or(0),
            outputs,
        })
    }

    fn get(&self, position: &[usize]) -> u32 {
        self.outputs[position.iter().fold(0, |index, number| index * self.side + number)]
    }

    /// Tries an automaton on a spread of positions, which is far quicker than refuting it by logic.
    fn suits(&self, automaton: &Automaton, logic: &Logic) -> bool {
        const TRIES: usize = 1000;
        let marked: Vec<usize> =
            (0..self.outputs.len()).filter(|&at| self.outputs[at] > 0).collect();
        let spread = (0..self.outputs.len()).step_by((self.outputs.len() / TRIES) | 1);
        spread.chain(marked.iter().copied().step_by(marked.len() / TRIES + 1)).all(|at| {
            let number = |place| Natural::from(at / self.side.pow(place) % self.side);
            let mut numbers: Vec<Natural> = (0..self.arity as u32).rev().map(number).collect();
            let has_value_track = automaton.tracks.len() > self.arity;
            numbers.extend(has_value_track.then(|| self.outputs[at].into()));
            let due = if has_value_track { 1 } else { self.outputs[at] };
            logic
                .system
                .word(&numbers, &logic.budget)
                .is_ok_and(|word| automaton.output(&word) == due)
        })
    }

    fn learn(&self, logic: &Logic) -> Result<Option<Automaton>> {
        let (arity, side) = (self.arity, self.side);
        let direct = learn(&Samples { tracks: arity, side, output: &|at| self.get(at) }, logic)?;
        if self.largest < FEW_VALUES || direct.is_some() {
            return Ok(direct);
        }
        // The tuples with a value are far more than the positions.
        let side = side.min(1 << (20 / (arity + 1)));
        let output = |at: &[usize]| (self.get(&at[..arity]) as usize == at[arity]).into();
        learn(&Samples { tracks: arity + 1, side, output: &output }, logic)
    }
}

impl Law {
    /// This law of a rule as a theorem, or else with the reason that it is none.
    pub(super) fn with_proof(self, rules: &dyn Rules, query: &LawQuery) -> Result<Self> {
        let gives_values = self.formula.is_some() && !self.is_losing;
        let goals: &[Goal] = match (query.misere, query.losing, gives_values) {
            (true, ..) => &[Goal::MisereLosing],
            (_, true, false) => &[Goal::Losing],
            (_, false, true) => &[Goal::Values],
            _ => &[Goal::Values, Goal::Losing],
        };
        let proved = prove(rules, goals, Some(&self), &query.budget)
            .and_then(|proof| self.theorem(&proof, rules, query));
        match proved {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            Err(_) if self.certainty == Certainty::Unknown => Ok(self),
            Err(error) => Ok(Self {
                basis: format!("{}; there is no proof, as {}", self.basis, first_line(&error)),
                ..self
            }),
            law => law,
        }
    }

    fn theorem(&self, proof: &Proof, rules: &dyn Rules, query: &LawQuery) -> Result<Self> {
        let (Proof { claim, measure }, names) = (proof, rules.variables());
        let logic = Logic::new(claim.system, &query.budget);
        let moves =
            Moves::compile(rules.rule().ok_or_else(|| beyond("it is not a rule"))?, &logic)?;
        let (mut basis, mut said, mut shown) =
            (claim.basis(measure), moves.relation(&logic, claim)?, claim.clone());
        if claim.goal == Goal::Values && query.losing {
            let zero = logic.equal(&Linear::var(moves.value()), &0.into())?;
            shown = Claim {
                goal: Goal::Losing,
                automaton: logic.exists(moves.value(), &logic.and(&said, &zero)?)?,
                ..shown
            };
            said = if self.is_losing { shown.automaton.clone() } else { said };
        } else if claim.goal == Goal::Losing && !query.losing {
            basis += "; no law of the values was found";
        }
        let is_same = |formula| formula::is_same(formula, &said, &moves, &logic);
        let law = match self.formula.as_ref().map(is_same).transpose() {
            Ok(Some(true)) => Self { checked_upto: None, ..self.clone() },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            compared => {
                let is_open = compared.is_err() && self.is_losing == (shown.goal != Goal::Values);
                basis.extend(
                    is_open.then(|| format!("; it is only conjectured that {}", self.statement)),
                );
                Self {
                    is_losing: shown.goal != Goal::Values,
                    ..Self::new(LawKind::Automaton, shown.statement(&names))
                }
            }
        };
        Ok(Self {
            evidence: Some((claim.goal, Evidence::from(claim))),
            claim: Some((shown, names)),
            ..law.proved(basis)
        })
    }
}

impl Claim {
    /// The same claim, but that a track for the value accepts any lower one too. Code finds the
    /// value from that by halving.
    pub(super) fn for_search(&self, arity: usize) -> Result<Self> {
        if self.automaton.tracks.len() == arity {
            return Ok(self.clone());
        }
        let (logic, value) = (Logic::new(self.system, &Budget::new()), arity as u32);
        let reaches = logic.at_most(&Linear::var(value + 1), &Linear::var(value))?;
        Ok(Self {
            automaton: logic.exists(value, &logic.and(&self.automaton, &reaches)?)?,
            ..self.clone()
        })
    }
}

fn first_line(error: &Error) -> String {
    error.to_string().lines().next().unwrap_or_default().into()
}
