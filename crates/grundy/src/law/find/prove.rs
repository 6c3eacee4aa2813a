//! From a rule to a theorem: learn an automaton from a table, and have [`crate::proof`] check it.

use std::sync::Arc;

use super::conjecture::conjecture;
use crate::base::{Budget, Error, ErrorKind, MILLION, Message, Result, ToMessage};
use crate::catalog::Ruleset;
use crate::game::Certainty;
use crate::lang::Rule;
use crate::lang::formula::Formula;
use crate::law::certificate::Evidence;
use crate::law::form::Form;
use crate::law::{Law, LawQuery};
use crate::math::{Linear, Natural, show};
use crate::proof::automaton::{Logic, Numeration, beyond};
use crate::proof::{Claim, Effort, Goal, MoveRelations, Proof, Stated};

/// The work of the look for a fault in a formula that is not proved yet.
const REFUTING: u64 = 1500 * MILLION;

impl Effort {
    /// The work that one goal may take, where another will do in its place or not.
    fn allowance(self, is_last: bool) -> u64 {
        MILLION
            * match self {
                Self::Slight => 60,
                Self::Brief => 400,
                Self::Full if is_last => 12_000,
                Self::Full => 4000,
            }
    }
}

fn rule_of(game: &Ruleset) -> Result<&Rule> {
    let rule = &game.as_rule().ok_or_else(|| beyond(say!(not_a_rule)))?.rule;
    game.engine().check_table().map_err(|_| beyond(say!(parameter_not_set))).map(|()| &**rule)
}

/// A proof of the first of `goals` that has one. The error says why there is none. `guessed` is
/// the conjecture, if one was looked for.
pub(crate) fn prove(
    game: &Ruleset,
    goals: &[Goal],
    guessed: Option<&Law>,
    effort: Effort,
    budget: &Budget,
) -> Result<Arc<Proof>> {
    let (rule, proofs, budget) = (rule_of(game)?, game.proofs(), budget.without_checkpoint());
    let goals = match goals {
        [Goal::MisereLosing] if rule.may_split() => {
            return Err(beyond(say!(misere_sums)));
        }
        // Winners alone do not decide a sum.
        _ if rule.may_split() => &[Goal::Values],
        goals => goals,
    };
    let mut failure = beyond(say!(no_proof_before));
    for (at, &goal) in (1..).zip(goals) {
        if let Some(proof) = proofs.found().iter().find(|proof| proof.claim.goal == goal) {
            return Ok(proof.clone());
        }
        let was_missed = |&(missed, tried): &(Goal, Effort)| missed == goal && tried >= effort;
        if guessed.is_none() && proofs.missed().iter().any(was_missed) {
            continue;
        }
        let allowance = effort.allowance(at == goals.len());
        failure = match budget.within(allowance, |budget| search(game, goal, guessed, budget)) {
            Ok(Some(proof)) => {
                let proof = Arc::new(proof);
                proofs.found().push(proof.clone());
                return Ok(proof);
            }
            Ok(None) => beyond(say!(proof_gave_up)),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => error,
        };
        // A search that the budget cut short may yet succeed.
        if guessed.is_none()
            && failure.kind() == ErrorKind::OutOfReach
            && budget.check(phrase!(unit_states), 0).is_ok()
        {
            proofs.missed().push((goal, effort));
        }
    }
    Err(failure)
}

/// Keeps any proof that comes cheaply with the game, so that a long search for a formula cannot use
/// up its time.
pub(crate) fn prove_cheaply(game: &Ruleset, query: &LawQuery) -> Result<()> {
    let nothing = Law::unknown(0, None);
    match prove(game, nothing.goals(query), Some(&nothing), Effort::Slight, &query.budget) {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        _ => Ok(()),
    }
}

/// The measure that play lowers. It is about numbers, so it holds however they are written.
fn measure(game: &Ruleset, budget: &Budget) -> Result<Message> {
    let measured = |system| {
        let logic = Logic::new(system, budget);
        MoveRelations::compile(rule_of(game)?, &logic)?.measure(&logic, game.arity())
    };
    let systems = Numeration::suggested(&rule_of(game)?.constants(), None);
    let measure = measured(systems[0]).or_else(|error| {
        systems[1..].iter().copied().find_map(|system| measured(system).ok()).ok_or(error)
    })?;
    Ok(measure.ok_or_else(|| beyond(MoveRelations::ENDLESS))?.words(&game.variables()))
}

fn search(game: &Ruleset, goal: Goal, guessed: Option<&Law>, budget: &Budget) -> Result<Proof> {
    let (rule, measure) = (rule_of(game)?, measure(game, budget)?);
    // A condition that is true is proved sooner than its automaton is learned.
    if let Some(formula) = guessed
        .and_then(Law::formula)
        .filter(|formula| formula.term.is_condition() && goal != Goal::Values)
        && let (Some((claim, None)), _) =
            budget.metered(REFUTING, |budget| checked(formula, rule, goal, budget))
    {
        return Ok(Proof { claim, measure });
    }
    let claim = crate::law::learn::learned(game, rule, goal, budget).or_else(|failure| {
        if failure.kind() != ErrorKind::OutOfReach || (guessed.is_none() && goal == Goal::Values) {
            return Err(failure);
        }
        // No table may be long enough to teach a law that a formula states.
        let query =
            LawQuery::new().losing(true).misere(goal == Goal::MisereLosing).budget(budget.clone());
        let law = guessed.cloned().map_or_else(|| conjecture(game, &query), Ok)?;
        match law.form.formula().and_then(|formula| checked(formula, rule, goal, budget)) {
            Some((claim, None)) => Ok(claim),
            _ => Err(failure),
        }
    })?;
    Ok(Proof { claim, measure })
}

/// A formula in the game's own names, if it answers `goal`.
fn stated(formula: &Formula, goal: Goal) -> Result<Stated> {
    let fits = formula.parameters() == 0
        && formula.quick.is_none()
        && formula.term.is_condition() != (goal == Goal::Values);
    let stated = Stated { goal, term: formula.term.clone(), domain: 1.into(), is_law: true };
    fits.then_some(stated).ok_or_else(|| beyond(say!(not_linear)))
}

/// A formula as a claim, with a position at which its induction step fails if there is one.
fn checked(
    formula: &Formula,
    rule: &Rule,
    goal: Goal,
    budget: &Budget,
) -> Option<(Claim, Option<Vec<Natural>>)> {
    Numeration::suggested(&rule.constants(), None)
        .into_iter()
        .filter(|_| !formula.term.is_recurrence())
        .find_map(|system| {
            let logic = Logic::new(system, budget);
            let moves = MoveRelations::compile(rule, &logic).ok()?;
            let automaton = stated(formula, goal).ok()?.relation(&moves, None, &logic).ok()?;
            let claim = Claim { goal, system, automaton };
            let flaw = moves.flaw(&logic, &claim).ok()?;
            Some((claim, flaw))
        })
}

impl Law {
    /// What would prove this guess, or else answer the query, the best first.
    fn goals(&self, query: &LawQuery) -> &'static [Goal] {
        let gives_values =
            self.form.formula().is_some_and(|formula| formula.domain.is_none()) && !self.is_losing;
        match (query.misere, query.losing, gives_values) {
            (true, ..) => &[Goal::MisereLosing],
            (_, true, false) => &[Goal::Losing],
            (_, false, true) => &[Goal::Values],
            _ => &[Goal::Values, Goal::Losing],
        }
    }

    /// This law of a rule as a theorem, or else with the reason that it is none.
    pub(crate) fn with_proof(self, game: &Ruleset, query: &LawQuery) -> Result<Self> {
        // A fault is quicker to find than a proof.
        let is_open = game.proofs().found().is_empty();
        let refuted = is_open.then(|| self.refuted(game, query));
        let proved = prove(game, self.goals(query), Some(&self), Effort::Full, &query.budget)
            .and_then(|proof| self.by_proof(&proof, game, query));
        match proved {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            Err(_) if self.certainty() == Certainty::Unknown => Ok(self),
            Err(error) => {
                Ok(refuted.unwrap_or_else(|| self.refuted(game, query)).unwrap_or_else(|| Self {
                    basis: say!(no_proof, basis = self.basis, cause = first_line(&error)),
                    ..self
                }))
            }
            law => law,
        }
    }

    /// The news that there is no law, if this guess is false beyond its table.
    pub(crate) fn refuted(&self, game: &Ruleset, query: &LawQuery) -> Option<Self> {
        // Misère values cannot be claimed.
        let goal = Some(Goal::new(self.is_losing, query.misere))
            .filter(|_| self.is_losing || !query.misere)?;
        let formula = self.form.formula().filter(|formula| formula.domain.is_none())?;
        let rule = rule_of(game).ok()?;
        let (flaw, _) = query.budget.metered(REFUTING, |budget| {
            measure(game, budget).ok().and_then(|_| checked(formula, rule, goal, budget)?.1)
        });
        let flaw = flaw?;
        let basis = say!(guess_refuted, law = self.statement, position = show(&flaw));
        Some(Self { basis, ..Self::unknown(self.checked_upto()?, None) })
    }

    fn by_proof(&self, proof: &Proof, game: &Ruleset, query: &LawQuery) -> Result<Self> {
        let (Proof { claim, measure }, names) = (proof, game.variables());
        // The proof has built these relations once, so they take no longer than it did.
        let mut logic = Logic::new(claim.system, &query.budget.without_time_limit());
        let moves = MoveRelations::compile(rule_of(game)?, &logic)?;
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
            basis = say!(two_clauses, first = basis, second = say!(no_law_of_values));
        }
        logic.budget = query.budget.clone();
        let goal = if said.tracks.len() > names.len() { Goal::Values } else { shown.goal };
        let is_same = |formula| -> Result<bool> {
            Ok(logic
                .differ(&said, &stated(formula, goal)?.relation(&moves, Some(&said), &logic)?)?
                .is_empty())
        };
        let law = match self.form.formula().map(is_same).transpose() {
            Ok(Some(true)) => self.clone(),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            compared => {
                let is_open = compared.is_err() && self.is_losing == (shown.goal != Goal::Values);
                if is_open {
                    basis = say!(only_conjectured, basis, law = self.statement);
                }
                let statement = shown.statement(&names);
                let form = Form::Automaton { claim: shown.clone(), names, domain: moves.domain };
                Self::new(form, statement, shown.goal != Goal::Values)
            }
        };
        Ok(law.proved(basis, game, (claim.goal, Evidence::from(claim)), Some(shown)))
    }
}

impl Claim {
    /// The same claim, but that a track for the value accepts any lower one too. Code finds the
    /// value from that by halving.
    pub(crate) fn for_search(&self, arity: usize) -> Result<Self> {
        if self.automaton.tracks.len() == arity {
            return Ok(self.clone());
        }
        let (logic, value) = (Logic::new(self.system, &Budget::new()), arity);
        let reaches = logic.at_most(&Linear::var(value + 1), &Linear::var(value))?;
        Ok(Self {
            automaton: logic.exists(value, &logic.and(&self.automaton, &reaches)?)?,
            ..self.clone()
        })
    }
}

pub(crate) fn first_line(error: &Error) -> Message {
    let message = error.to_message();
    Message::each(|locale| message.text(locale).lines().next().unwrap_or_default().into())
}
