//! Solves positions through a conjectured law.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::catalog::Ruleset;
use crate::engines::rule::MoveRun;
use crate::game::{Moves, Need, Study};
use crate::lang::formula::Formula;
use crate::lang::{Binary, Kind};
use crate::law::Law;
use crate::law::LawQuery;
use crate::law::find::conjecture;
use crate::math::{Brief, Natural, Nimber};

/// A run of at most this many moves is tried whole.
const SHORT_RUN: u64 = 1 << 17;
/// How many moves are tried at each end of a longer run.
const RUN_ENDS: u64 = 256;
/// On the line through a position, a number this small stays, and a difference this small does.
const NEAR: u8 = 64;

pub(crate) struct Assumed<'a> {
    game: &'a Ruleset,
    law: Law,
    formula: Formula,
    /// The values of the formula's parameters.
    parameters: Vec<IBig>,
    /// The places in a position that give the formula's first variables.
    places: Vec<usize>,
    /// Whether the law holds only on a line, which moves leave.
    is_of_line: bool,
    /// Each part with its value; for a law of losing positions, 1 stands for any win.
    values: hashbrown::HashMap<Vec<Natural>, Natural>,
}

impl<'a> Assumed<'a> {
    /// Answers `parts` by a law of all positions, or failing that, of the line through a lone one.
    pub fn new(
        game: &'a Ruleset,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if game.engine().check_table().is_err() || game.engine().layout().is_whole() {
            return Ok(None);
        }
        if let Some(rule) = game.as_rule() {
            parts.iter().try_for_each(|part| rule.check_large(part))?;
        }
        let mut query = LawQuery::new().budget(budget.clone());
        query.skips_faults = true;
        let mut attempts = vec![(query.clone(), (0..game.arity()).collect::<Vec<_>>(), false)];
        attempts
            .extend(with_fixed_places(game, &query).map(|(query, places)| (query, places, false)));
        if let ([part], Need::Winner) = (parts, need)
            && let Some((start, along)) = line_through(part)
        {
            attempts
                .extend([false, true].map(|losing| {
                    (query.clone().losing(losing).start(&*start), vec![along], true)
                }));
        }
        for (query, places, is_of_line) in attempts {
            let law = match conjecture(game, &query) {
                // The fault may be at a position that play never reaches from these.
                Err(error) if error.kind() == ErrorKind::Input => continue,
                law => law?,
            };
            if query.start.is_none() && law.refuted(game, &query).is_some() {
                continue;
            }
            let Some(formula) = law
                .form
                .formula()
                .cloned()
                .filter(|formula| need == Need::Winner || !formula.term.is_condition())
            else {
                continue;
            };
            let set = game.parameters();
            let value = |name: &String| {
                set.iter()
                    .find(|(known, _)| known == name)?
                    .1
                    .filter(|&value| value >= 1)
                    .map(IBig::from)
            };
            let Some(parameters) = formula.names[places.len()..].iter().map(value).collect() else {
                continue;
            };
            let mut assumed = Self {
                game,
                law,
                formula,
                parameters,
                places,
                is_of_line,
                values: Default::default(),
            };
            for part in parts {
                let value = assumed.value_of(&signed(part), budget)?.ok_or_else(|| {
                    Error::new(
                        ErrorKind::OutOfReach,
                        say!(conjecture_not_worked_out, law = assumed.law.statement),
                    )
                })?;
                assumed.values.insert(part.to_vec(), value);
            }
            return Ok(Some(assumed));
        }
        Ok(None)
    }

    pub fn statement(&self) -> &Message {
        &self.law.statement
    }

    fn arguments(&self, part: &[IBig]) -> Vec<IBig> {
        self.places.iter().map(|&at| &part[at]).chain(&self.parameters).cloned().collect()
    }

    fn value_of(&self, part: &[IBig], budget: &Budget) -> Result<Option<Natural>> {
        let arguments = self.arguments(part);
        let draws = self.formula.draws.as_ref().map(|draws| draws.evaluate(&arguments, budget));
        if !self.formula.covers(&arguments, budget)?
            || draws.transpose()?.is_some_and(|is_draw| is_draw != Some(IBig::ZERO))
        {
            return Ok(None);
        }
        let value = self.formula.quickest().evaluate(&arguments, budget)?;
        Ok(value.and_then(|value| {
            if self.formula.term.is_condition() { IBig::ONE - value } else { value }.try_into().ok()
        }))
    }

    /// The indices in a long run at which a move to `target` is likely.
    fn likely(
        &self,
        run: &MoveRun,
        part: &[Natural],
        target: &Natural,
        budget: &Budget,
    ) -> Result<Vec<IBig>> {
        let last = IBig::from(&run.len - 1u8);
        if self.formula.quick.is_some() {
            // Each try of a descent is slow, and its moves to a value lie nowhere in particular.
            return Ok(Vec::new());
        }
        let mut indices: Vec<IBig> = (0..RUN_ENDS).flat_map(|at| [at.into(), &last - at]).collect();
        // Where the law is a xor, a multiple or near a heap's own size, the heap to aim at is known.
        let change = self.values[part].clone() ^ target;
        let scales = self.parameters.iter().cloned().chain((1..=8).map(IBig::from));
        let mut goals: Vec<IBig> = scales.map(|scale| scale * target).collect();
        for shift in 0..3u8 {
            let sum = part.iter().fold(Natural::ZERO, |sum, heap| sum ^ (heap + shift));
            goals.extend(part.iter().flat_map(|heap| {
                [&change, &sum].map(|flip| IBig::from((heap + shift) ^ flip) - shift)
            }));
        }
        for (first, step) in run.first.iter().zip(&run.step).filter(|(_, step)| !step.is_zero()) {
            indices.extend(goals.iter().map(|goal| (goal - first) / step));
        }
        // Where it compares two sides, halving finds where they cross.
        for node in self
            .formula
            .term
            .nodes()
            .into_iter()
            .filter(|_| run.first.len() == part.len() && self.formula.term.is_condition())
        {
            let Kind::Binary(Binary::Equal | Binary::Less | Binary::LessOrEqual, sides) =
                &node.kind
            else {
                continue;
            };
            let test = sides[0].clone().op(Binary::Less, sides[1].clone());
            let side = |index: &IBig| test.evaluate(&self.arguments(&run.at(index)), budget);
            let mut marks: Vec<IBig> = indices
                .iter()
                .filter(|index| (IBig::ZERO..=last.clone()).contains(index))
                .cloned()
                .collect();
            marks.extend((0..=16u8).map(|at| &last * at / 16u8));
            for (first, step) in run.first.iter().zip(&run.step).filter(|(_, step)| !step.is_zero())
            {
                marks.extend(
                    run.first
                        .iter()
                        .map(|other| ((other - first) / step).clamp(IBig::ZERO, last.clone())),
                );
            }
            marks.sort();
            for pair in marks.windows(2).take(2048) {
                let (mut low, mut high, below) =
                    (pair[0].clone(), pair[1].clone(), side(&pair[0])?);
                while &high - &low > IBig::ONE && side(&high)? != below {
                    budget.check(phrase!(unit_moves), 0)?;
                    let middle: IBig = (&low + &high) / 2u8;
                    if side(&middle)? == below { low = middle } else { high = middle }
                }
                indices.extend((&high - &low == IBig::ONE).then_some(low));
            }
        }
        let mut near: Vec<IBig> =
            indices.iter().flat_map(|index| (-3..=3).map(move |by| index + by)).collect();
        near.retain(|index| IBig::ZERO <= *index && *index <= last);
        near.sort();
        near.dedup();
        Ok(near)
    }
}

fn signed(part: &[Natural]) -> Vec<IBig> {
    part.iter().map(|number| number.clone().into()).collect()
}

/// If moves change only one number of a position, a query that takes the others for parameters,
/// and the places of its variables.
fn with_fixed_places(game: &Ruleset, query: &LawQuery) -> Option<(LawQuery, Vec<usize>)> {
    let (fixed, names) = (game.as_rule()?.fixed_places(), game.variables());
    let heap = (0..names.len()).find(|at| !fixed.contains(at))?;
    let mut query = query.clone().start(&*format!("({})", names.join(", ")));
    query.start_name = Some(names[heap].clone());
    query.start_parameters = fixed.iter().map(|&at| names[at].clone()).collect();
    (!fixed.is_empty() && fixed.len() + 1 == names.len())
        .then(|| (query, [vec![heap], fixed].concat()))
}

/// A start in n whose line passes through `part`, and the coordinate that n is.
fn line_through(part: &[Natural]) -> Option<(String, usize)> {
    let along = (0..part.len()).rev().max_by_key(|&at| &part[at]).filter(|_| part.len() > 1)?;
    let coordinate = |number: &Natural| match &part[along] - number {
        below if below.is_zero() => Some("n".into()),
        below if below <= NEAR.into() => Some(format!("n - {below}")),
        _ => (*number <= NEAR.into()).then(|| number.to_string()),
    };
    Some((
        format!("({})", part.iter().map(coordinate).collect::<Option<Vec<String>>>()?.join(", ")),
        along,
    ))
}

impl Study for Assumed<'_> {
    fn method(&self) -> Message {
        say!(conjecture_method)
    }

    fn is_conjectured(&self) -> bool {
        true
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.values[part].clone().into())
            .filter(|value: &Nimber| value.is_zero() || !self.formula.term.is_condition())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (budget, target) = (moves.budget(), target.as_natural());
        let Some(rule) = self.game.as_rule().filter(|_| !self.is_of_line) else {
            return Ok(false);
        };
        let (runs, mut complete) = rule.runs(part, budget)?;
        let mut seen = hashbrown::HashSet::new();
        for run in &runs {
            let indices = match u64::try_from(&run.len) {
                Ok(len)
                    if len <= if self.formula.quick.is_some() { RUN_ENDS } else { SHORT_RUN } =>
                {
                    (0..len).map(IBig::from).collect()
                }
                _ => {
                    complete = false;
                    self.likely(run, part, target, budget)?
                }
            };

            for index in indices {
                // Moves that cannot all be counted are worth finding only to be listed.
                if !complete && !moves.wants_more() {
                    return Ok(false);
                }
                moves.weigh()?;
                let left = run.at(&index);
                let values = left
                    .chunks(part.len())
                    .map(|part| self.value_of(part, budget))
                    .collect::<Result<Option<Vec<_>>>>()?;
                // A law of losing positions says nothing of a sum.
                let Some(values) =
                    values.filter(|values| values.len() < 2 || !self.formula.term.is_condition())
                else {
                    complete = false;
                    continue;
                };
                let mut parts: Vec<Vec<Natural>> = left
                    .chunks(part.len())
                    .map(|part| part.iter().map(|x| x.unsigned_abs()).collect())
                    .collect();
                parts.sort();
                if values.into_iter().fold(Natural::ZERO, |sum, value| sum ^ value) == *target
                    && parts.iter().all(|part| rule.check_large(part).is_ok())
                    && seen.insert(parts.clone())
                {
                    moves.push(parts.concat());
                }
            }
        }
        Ok(complete)
    }

    fn working(&self, part: &[Natural]) -> Message {
        let law = &self.law.statement;
        match self.value(part) {
            Some(value) => say!(by_conjecture_value, law, value = Brief(value.as_natural())),
            None => say!(by_conjecture_wins, law),
        }
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        say!(conjecture_lesson, basis = self.law.basis)
    }
}
