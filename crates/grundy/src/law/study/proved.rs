//! Solves positions through a proved automaton.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::straight::idle_part;
use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::engines::rule::RuleEngine;
use crate::game::{Moves, Study};
use crate::math::{Brief, Linear, Natural, Nimber, show_briefly};
use crate::proof::automaton::{Automaton, Logic, Solutions};
use crate::proof::{Goal, MoveRelations, Part, Proof};

/// Moves that leave sums are counted one by one, up to this many.
const MOST_COUNTED: usize = 2000;

pub(crate) struct Proven<'a> {
    game: &'a RuleEngine,
    proof: Arc<Proof>,
    logic: Logic,
    moves: MoveRelations,
    said: Automaton,
    /// Each part's value; in a law of losing positions, 1 stands for any win.
    values: HashMap<Vec<Natural>, Natural>,
    /// Relations of a position, for values a value, and each part of a move to it with its copies.
    winning: OnceCell<Vec<Automaton>>,
}

impl<'a> Proven<'a> {
    pub fn new(
        game: &'a RuleEngine,
        proof: Arc<Proof>,
        parts: &[&[Natural]],
        budget: &Budget,
    ) -> Result<Self> {
        let (claim, logic) = (&proof.claim, Logic::new(proof.claim.system, budget));
        let moves = MoveRelations::compile(&game.rule, &logic)?;
        let (said, mut values) = (moves.relation(&logic, claim)?, HashMap::new());
        for part in parts {
            let read = |relation| {
                Solutions::new(relation, claim.system, part, budget)
                    .and_then(|mut found| found.next().transpose())
            };
            let value = match (read(&said)?, claim.goal) {
                (Some(mut value), Goal::Values) => value.remove(0),
                (Some(_), _) => Natural::ZERO,
                (None, _) if read(&moves.domain)?.is_some() => Natural::ONE,
                (None, _) => {
                    return Err(Error::input(say!(
                        not_a_position_of_rule,
                        position = show_briefly(part)
                    )));
                }
            };
            values.insert(part.to_vec(), value);
        }
        Ok(Self { game, proof, logic, moves, said, values, winning: OnceCell::new() })
    }

    /// One relation for each number of parts.
    fn relations(&self) -> Result<Vec<Automaton>> {
        let (logic, mut relations) = (&self.logic, Vec::<Automaton>::new());
        let mut tracks = self.said.tracks.clone();
        for branch in &self.moves.branches {
            let mut relation =
                self.moves.leaving(logic, self.proof.claim.goal, &self.said, branch)?;
            let copies = |part: &Part| self.game.rule.may_split().then(|| part.copies.clone());
            let left: Vec<Linear> = branch
                .parts
                .iter()
                .flat_map(|part| part.numbers.iter().cloned().chain(copies(part)))
                .collect();
            let width = self.said.tracks.len() + left.len();
            tracks.resize_with(width.max(tracks.len()), || logic.fresh());
            for (&track, number) in tracks[self.said.tracks.len()..].iter().zip(&left) {
                relation = logic.and(&relation, &logic.equal(&Linear::var(track), number)?)?;
            }
            let at = relations
                .iter()
                .position(|known| known.tracks.len() == width)
                .unwrap_or(relations.len());
            if at == relations.len() {
                relations.push(logic.none(tracks[..width].to_vec())?);
            }
            relations[at] = logic.or(&relations[at], &logic.keep(&relation, &tracks[..width])?)?;
        }
        Ok(relations)
    }
}

/// Records a move to `left`, parts that each come with their copies, unless it was `seen`. `idle`
/// is a part with no moves, which is dropped from a list and stands for an empty one.
fn push_sum(
    from: &[Natural],
    left: &[Natural],
    idle: Option<&[Natural]>,
    seen: &mut HashSet<Vec<(Vec<Natural>, Natural)>>,
    moves: &mut Moves,
) {
    let mut parts = BTreeMap::<Vec<Natural>, Natural>::new();
    for (copies, part) in left
        .chunks(from.len() + 1)
        .filter_map(<[_]>::split_last)
        .filter(|(_, part)| Some(*part) != idle)
    {
        *parts.entry(part.into()).or_default() += copies;
    }
    let mut parts = Vec::from_iter(parts);
    parts.extend(idle.filter(|_| parts.is_empty()).map(|idle| (idle.into(), Natural::ONE)));
    if seen.insert(parts.clone()) {
        moves.push_copies(from, &parts);
    }
}

impl Study for Proven<'_> {
    fn method(&self) -> Message {
        say!(automaton_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.values[part].clone().into())
            .filter(|value: &Nimber| value.is_zero() || self.proof.claim.goal == Goal::Values)
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let relations = match self.winning.get() {
            Some(relations) => relations,
            None => match self.relations() {
                Err(error) if error.kind() == ErrorKind::OutOfReach => return Ok(false),
                relations => relations.map(|relations| self.winning.get_or_init(|| relations))?,
            },
        };
        let mut given = part.to_vec();
        given.extend((self.proof.claim.goal == Goal::Values).then(|| target.as_natural().clone()));
        let idle = idle_part(self.game, part.len(), moves.budget())?;
        let is_plain = relations.len() == 1 && !self.game.rule.may_split();
        let (mut seen, mut visited) = (HashSet::new(), 0);
        for relation in relations {
            let solutions = Solutions::new(relation, self.logic.system, &given, moves.budget())?;
            let total =
                is_plain.then(|| solutions.total()).transpose()?.map(|total| total + &moves.count);
            for left in solutions {
                visited += 1;
                match &total {
                    Some(_) if !moves.wants_more() => break,
                    // One move may have any number of spellings.
                    None if visited
                        > MOST_COUNTED
                            + if moves.wants_more() { 4 * moves.kept.len() } else { 0 } =>
                    {
                        return Ok(false);
                    }
                    _ => moves.weigh()?,
                }
                match left? {
                    left if is_plain && !left.is_empty() => moves.push(left),
                    mut left => {
                        // Where moves never split, no track has the copies.
                        if !self.game.rule.may_split() && !left.is_empty() {
                            left.push(Natural::ONE);
                        }
                        push_sum(part, &left, idle.as_deref(), &mut seen, moves);
                    }
                }
            }
            moves.count = total.unwrap_or(moves.count.clone());
        }
        Ok(true)
    }

    fn working(&self, part: &[Natural]) -> Message {
        let (system, position) = (self.logic.system, show_briefly(part));
        match (self.proof.claim.goal, self.value(part)) {
            (Goal::Values, Some(value)) => {
                say!(by_automaton_value, system, position, value = Brief(value.as_natural()))
            }
            (_, Some(_)) => say!(by_automaton_loses, system, position),
            (_, None) => say!(by_automaton_wins, system, position),
        }
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        let Proof { claim, measure } = &*self.proof;
        let table = claim.table().map(|table| arrange!("\n\n{table}", table));
        say!(
            automaton_lesson,
            law = claim.statement(&self.game.rule.variables()),
            basis = claim.basis(measure),
            table
        )
    }
}
