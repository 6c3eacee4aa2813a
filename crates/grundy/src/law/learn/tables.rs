//! Finds a true claim by learning automata from ever larger tables.

use super::backward::Backward;
use super::{Samples, learn};
use crate::base::{Budget, ErrorKind, MILLION, Result, Rng, Stop};
use crate::catalog::Ruleset;
use crate::game::Entry;
use crate::lang::{Machine, Rule};
use crate::math::{Natural, show};
use crate::proof::automaton::{Automaton, Logic, Numeration, beyond};
use crate::proof::{Claim, Goal, MoveRelations};
use crate::table::TableQuery;

/// The sizes of the tables that are tried in turn, as powers of 2.
const TABLES: [u32; 5] = [9, 13, 16, 19, 22];
/// No larger table is tried after one that took this much work.
const PATIENCE: u64 = 300 * MILLION;
/// How often a claim that fails is corrected, and the work that this may take.
const CORRECTIONS: usize = 6;
const FOR_CORRECTIONS: u64 = 200 * MILLION;
/// Values below this are learned as an automaton's outputs, and any others as a track.
const FEW_VALUES: u32 = 8;

pub(crate) fn learned(game: &Ruleset, rule: &Rule, goal: Goal, budget: &Budget) -> Result<Claim> {
    let (mut failure, mut tried) = (beyond(say!(no_automaton_fits)), Vec::new());
    let backward =
        (goal == Goal::Losing).then(|| Backward::new(rule, budget)).transpose()?.flatten();
    for bits in TABLES {
        let side = 1 << (bits as usize / game.arity());
        let (table, work) = budget.metered(u64::MAX, |budget| match &backward {
            Some(backward) => Ok(Outputs {
                arity: game.arity(),
                side,
                outputs: backward.losing(side.ilog2() as usize, budget)?,
                largest: 1,
            }),
            None => Outputs::new(game, goal, side, budget),
        });
        let (table, is_slow) = (table?, work > PATIENCE);
        for system in Numeration::suggested(&rule.constants(), table.slope()) {
            let logic = Logic::new(system, budget);
            let Some(automaton) = table.learn(&logic)? else { continue };
            if tried.contains(&automaton) || !table.suits(&automaton, &logic) {
                continue;
            }
            tried.push(automaton.clone());
            let claim = Claim { goal, system, automaton };
            if let Some(flaw) = far_flaw(rule, &claim, budget) {
                failure = beyond(say!(automaton_fails, position = show(&flaw)));
                continue;
            }
            match MoveRelations::compile(rule, &logic).and_then(|moves| moves.flaw(&logic, &claim))
            {
                Ok(None) => return Ok(claim),
                Ok(Some(flaw)) => {
                    failure = beyond(say!(automaton_fails, position = show(&flaw)));
                    // A larger table mends a flaw that it reaches, and with fewer states.
                    let is_far = flaw
                        .iter()
                        .any(|x| x >> (TABLES[4] as usize / game.arity()) > Natural::ZERO);
                    if is_far && let Some(claim) = corrected(rule, claim, budget)? {
                        return Ok(claim);
                    }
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

/// Each round puts right, at once, all the positions at which the checker finds the claim at odds
/// with its options. That ends where an exception that no table reaches upsets few others.
fn corrected(rule: &Rule, mut claim: Claim, budget: &Budget) -> Result<Option<Claim>> {
    let rounds = |budget: &Budget| {
        let logic = Logic::new(claim.system, budget);
        let moves = MoveRelations::compile(rule, &logic)?;
        for _ in 0..CORRECTIONS {
            claim.automaton = moves.due(&logic, claim.goal, &moves.relation(&logic, &claim)?)?;
            if moves.flaw(&logic, &claim)?.is_none() {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    };
    match budget.within(FOR_CORRECTIONS, rounds) {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        found => Ok(found.ok().flatten().flatten()),
    }
}

/// A position far past the table at which the claim disagrees with its own options. Where moves are
/// few, that is far quicker to find than by logic.
fn far_flaw(rule: &Rule, claim: &Claim, budget: &Budget) -> Option<Vec<i64>> {
    const TRIES: usize = 300;
    const ALLOWANCE: u64 = 1 << 9;
    let (machine, mut rng) = (Machine::plain(rule.clone().into(), budget), Rng::with_seed(1));
    let said = |part: &[i64]| {
        let word = claim
            .system
            .word(&Vec::from_iter(part.iter().map(|&x| Natural::from(x as u64))), budget)
            .ok()?;
        let output = claim.automaton.output(&word);
        Some(if claim.goal == Goal::Values { output } else { 1 - output })
    };
    let is_wrong = |position: &Vec<i64>| {
        let mut values = Vec::new();
        machine.allowance.set(machine.work.get() + ALLOWANCE);
        let listed = machine.moves(position, |sum| {
            let mut parts = sum.parts().zip(&sum.copies).filter(|(_, copies)| *copies % 2 == 1);
            let none = u32::from(claim.goal == Goal::MisereLosing && sum.copies.is_empty());
            values.push(
                parts
                    .try_fold(none, |total, (part, _)| Some(total ^ said(part)?))
                    .ok_or(Stop::ENOUGH)?,
            );
            if values.len() > 16 { Err(Stop::ENOUGH) } else { Ok(()) }
        });
        let mex = (0..)
            .find(|value| !values.contains(value))
            .map(|mex| if claim.goal == Goal::Values { mex } else { mex.min(1) });
        listed.is_ok()
            && !values.is_empty()
            && machine.admits(position).unwrap_or(false)
            && said(position).is_some_and(|own| Some(own) != mex)
    };
    let has_outputs = claim.automaton.tracks.len() == rule.arity;
    let mut far = (0..TRIES).filter(|_| has_outputs).map(|_| {
        let most = 1 << rng.u32(10..40);
        (0..rule.arity).map(|_| rng.i64(0..most)).collect()
    });
    far.find(is_wrong)
}

/// Each position's value, or 1 if it loses.
struct Outputs {
    arity: usize,
    side: usize,
    outputs: Vec<u32>,
    largest: u32,
}

impl Outputs {
    fn new(game: &Ruleset, goal: Goal, side: usize, budget: &Budget) -> Result<Self> {
        let query =
            TableQuery::new().misere(goal == Goal::MisereLosing).winners_only(goal != Goal::Values);
        let table = query.budget(budget.clone()).compute(game, side as u64 - 1)?;
        let output = |entry| match (entry, goal) {
            (Entry::Value(value), Goal::Values) => value as u32,
            (entry, _) => entry.is_losing().into(),
        };
        let outputs: Vec<u32> = table.entries(0..table.size()).map(output).collect();
        let largest = outputs.iter().copied().max().unwrap_or(0);
        Ok(Self { arity: game.arity(), side, outputs, largest })
    }

    /// In a table of two numbers, the last pair off the diagonal that loses and has the larger second.
    fn slope(&self) -> Option<[i64; 2]> {
        let pairs = (0..self.outputs.len()).rev().map(|at| [at / self.side, at % self.side]);
        let mut losing = pairs.take_while(|_| self.arity == 2 && self.largest == 1);
        losing.find(|&[a, b]| a < b && self.get(&[a, b]) == 1).map(|pair| pair.map(|x| x as i64))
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
