//! A formula about a game, and the way to decide it. `law`, `check` and `verify` all come here.

use super::prove::{first_line, prove};
use crate::base::{Budget, Error, ErrorKind, MILLION, Message, Result};
use crate::catalog::Ruleset;
use crate::lang::{Binary, Expr, Fold, Kind, Rule, Schema, Statement};
use crate::law::certificate::{Certificate, Evidence, Lemma};
use crate::law::samples::Start;
use crate::proof::automaton::{Logic, Numeration, beyond};
use crate::proof::{Claim, Decision, Effort, Goal, Known, Stated, Windows, of_one_member};

/// The longest lists that are proved one length at a time, and the work that each length may take.
const LONGEST_UNROLLED: usize = 6;
const FOR_A_LENGTH: u64 = 500 * MILLION;

pub(crate) struct Assertion {
    /// Its parameters that are not set are the formula's last names.
    game: Ruleset,
    start: Option<(String, Start)>,
    stated: Stated,
    text: String,
}

/// What a proof rests on, and how to check it again.
pub(crate) type Proved = (Message, Certificate);

fn free(game: &Ruleset) -> Vec<String> {
    game.parameters()
        .into_iter()
        .filter(|(_, value)| value.is_none())
        .map(|(name, _)| name)
        .collect()
}

/// `expr`, with the values of the parameters that are set in place of the slots from `first`.
fn with_values(expr: &Expr, first: usize, values: &[Option<i64>]) -> Expr {
    expr.rewritten(&|node| match node.kind {
        Kind::Slot(slot) => Some((*values.get(slot.checked_sub(first)?)?)?.into()),
        _ => None,
    })
}

/// The first success in one of `systems`, or else the first failure.
fn in_turn<T>(
    systems: Vec<Numeration>,
    budget: &Budget,
    decide: impl Fn(&Logic) -> Result<T>,
) -> Result<T> {
    let mut failure = None;
    for system in systems {
        match decide(&Logic::new(system, budget)) {
            Err(error) if error.kind() == ErrorKind::OutOfReach => {
                failure = failure.or(Some(error))
            }
            decided => return decided,
        }
    }
    Err(failure.unwrap_or_else(|| beyond(say!(not_linear))))
}

impl Assertion {
    /// The work that a decision may take where a user waits for just that, and where it is a bonus.
    pub const WORK: u64 = 8000 * MILLION;
    pub const BRIEF_WORK: u64 = 2000 * MILLION;

    /// `stated` is in the names of the position or the start, and then the free parameters in order.
    pub fn new(game: &Ruleset, start: Option<&str>, stated: Stated, text: &str) -> Result<Self> {
        let start = start
            .map(|text| Start::parse(text, game, None, None).map(|start| (text.into(), start)));
        Ok(Self { game: game.clone(), start: start.transpose()?, stated, text: text.into() })
    }

    /// The names of a formula about `game`: the position's, the free parameters, and those that are set.
    pub fn names(game: &Ruleset, position: Vec<String>) -> (Vec<String>, Vec<i64>) {
        let set = game.parameters().into_iter().filter_map(|(name, value)| Some((name, value?)));
        let unhidden = |name| if position.contains(&name) { "_".into() } else { name };
        let (fixed, values): (Vec<String>, _) =
            set.map(|(name, value)| (unhidden(name), value)).unzip();
        ([position, free(game), fixed].concat(), values)
    }

    /// Reads `text`, a formula or a law's whole statement. It comes with what it says, for people.
    pub fn parse(
        game: &Ruleset,
        start: Option<&str>,
        goal: Goal,
        text: &str,
    ) -> Result<(Self, Message)> {
        let position = start.map(|text| Start::parse(text, game, None, None)).transpose()?;
        let position = position.map_or_else(|| game.variables(), |start| start.names);
        let schema = game
            .schema()
            .filter(|_| start.is_none())
            .cloned()
            .unwrap_or_else(|| Schema::tuple(position.len()));
        let (names, values) = Self::names(game, position);
        let statement = Statement::parse(text, &names, &schema, &Budget::new())?;
        if !statement.is_plain {
            return Err(beyond(say!(no_proof_of_this_sort)));
        } else if statement.is_losing.is_some_and(|is_losing| is_losing == (goal == Goal::Values)) {
            return Err(Error::input(say!(lemma_is_of_another_kind)));
        }
        let (first, values) =
            (names.len() - values.len(), Vec::from_iter(values.into_iter().map(Some)));
        let [domain, term] = statement.parts().0.map(|part| with_values(part, first, &values));
        let formula = text.trim().replace(char::is_control, " ");
        let law = match (statement.is_losing, goal) {
            (Some(_), _) => formula.into(),
            (_, Goal::Values) => say!(value_is_formula, formula),
            _ => say!(loses_by_formula, formula),
        };
        let law = if goal == Goal::MisereLosing { say!(in_misere_play, law) } else { law };
        let law = start.map_or(law.clone(), |start| {
            say!(law_at_start, start = start.replace(char::is_control, " "), law)
        });
        Ok((Self::new(game, start, Stated { goal, term, domain, is_law: false }, text)?, law))
    }

    /// Decides it with no more than so much `work`. The error says why it is not decided.
    pub fn settle(&self, work: u64, budget: &Budget) -> Result<Decision<Proved>> {
        let settled = budget.without_checkpoint().within(work, |budget| {
            let lemma = self.lemma(budget)?;
            let evidence = Evidence::Formula {
                statement: self.text.clone(),
                start: self.start.as_ref().map(|(text, _)| text.clone()),
                lemma: lemma
                    .as_ref()
                    .map(|claim| Lemma { of: claim.goal, proof: Box::new(claim.into()) }),
            };
            let certificate = Certificate::new(&self.game, self.stated.goal, evidence);
            Ok(self.decide(lemma.as_ref(), budget)?.map(|basis| (basis, certificate)))
        });
        match settled.and_then(|settled| settled.ok_or_else(|| beyond(say!(proof_gave_up)))) {
            Err(error)
                if error.kind() == ErrorKind::OutOfReach
                    && self.game.has_lists()
                    && work > Self::BRIEF_WORK =>
            {
                self.of_short_lists(error, budget)
            }
            settled => settled,
        }
    }

    /// A counter-example among the short lists, or else `error` with the lengths that are proved.
    fn of_short_lists<T>(&self, error: Error, budget: &Budget) -> Result<Decision<T>> {
        let (free, mut proved) = (free(&self.game), None);
        let Some(rule) = self.game.rule().filter(|_| self.start.is_none()) else {
            return Err(error);
        };
        let opened = rule.opened(&free)?;
        for longest in 1..=LONGEST_UNROLLED {
            let Stated { term, domain, .. } = &self.stated;
            // A domain that reads no list stays clear of the position.
            let domain = if domain.reads(0) {
                None
            } else {
                Some(domain.renumbered(&|slot| (slot + longest).min(63)))
            };
            let Some(((rule, term), domain)) =
                opened.unrolled(longest).zip(term.unrolled(longest)).zip(domain)
            else {
                break;
            };
            let stated = Stated { term, domain, ..self.stated.clone() };
            let decide = |budget: &Budget| {
                stated.by_induction(&rule, free.len(), &Logic::new(Numeration::BINARY, budget))
            };
            match budget.without_checkpoint().within(FOR_A_LENGTH, decide) {
                Ok(Some(Decision::Holds(_))) => proved = Some(longest),
                Ok(Some(Decision::Fails { position, truth })) => {
                    let position =
                        [&position[1..=position[0] as usize], &position[longest + 1..]].concat();
                    return Ok(Decision::Fails { position, truth });
                }
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                _ => break,
            }
        }
        Err(match proved.filter(|&longest| longest > 1) {
            Some(longest) => {
                beyond(say!(proved_for_short_lists, cause = first_line(&error), longest))
            }
            None => error,
        })
    }

    fn spelled_out(&self) -> Result<Ruleset> {
        self.game.spelled_out().ok_or_else(|| beyond(say!(not_a_rule)))
    }

    /// A proved automaton, where the formula alone says too little of the options.
    fn lemma(&self, budget: &Budget) -> Result<Option<Claim>> {
        let (game, goal) = (self.spelled_out()?, self.stated.goal);
        let needs_one = |rule: &Rule| {
            rule.opening.is_some()
                || self.start.is_some()
                || self.stated.term.is_recurrence()
                || goal == Goal::Losing && rule.may_split()
        };
        if game.has_lists() || !game.rule().is_some_and(needs_one) {
            return Ok(None);
        }
        let splits =
            goal == Goal::Losing && game.rule().is_some_and(|rule| rule.first().may_split());
        let goal = if splits { Goal::Values } else { goal };
        Ok(Some(prove(game.after_a_move(), &[goal], None, Effort::Brief, budget)?.claim.clone()))
    }

    /// It trusts nothing of `lemma`, which is a claim about the lines that are no start.
    pub fn decide(&self, lemma: Option<&Claim>, budget: &Budget) -> Result<Decision<Message>> {
        let (game, free) = (self.spelled_out()?, free(&self.game));
        let rule = game.rule().ok_or_else(|| beyond(say!(not_a_rule)))?;
        match lemma {
            Some(_) if !free.is_empty() => Err(beyond(say!(parameter_not_set))),
            Some(claim) => self.by_lemma(rule, claim, &Logic::new(claim.system, budget)),
            None if rule.opening.is_some() || self.start.is_some() => Err(beyond(say!(not_linear))),
            None if game.has_lists() => {
                self.of_any_length(&game, rule, &free, budget).map(Decision::Holds)
            }
            None => by_induction(&self.stated, rule, &free, budget),
        }
    }

    fn by_lemma(&self, rule: &Rule, claim: &Claim, logic: &Logic) -> Result<Decision<Message>> {
        let (mut known, measure) = Known::by_induction(rule, claim, logic)?;
        if let Some((_, Start { names, position })) = &self.start {
            let values = Vec::from_iter(self.game.parameters().into_iter().map(|(_, value)| value));
            let fields =
                position.fields().iter().map(|field| with_values(field, names.len(), &values));
            known = known.along(&Vec::from_iter(fields), names.len(), logic)?;
        }
        let Known { moves, truth, .. } = known.toward(self.stated.goal, logic)?;
        let decision = self.stated.against(&truth, &moves, logic)?;
        Ok(decision.map(|()| claim.basis(&measure.words(&rule.variables()))))
    }

    /// A xor of terms is proved to be the value, and so to be 0 just where a position loses.
    fn of_any_length(
        &self,
        game: &Ruleset,
        rule: &Rule,
        free: &[String],
        budget: &Budget,
    ) -> Result<Message> {
        let Stated { goal, term, domain, .. } = &self.stated;
        let value = match (goal, &term.kind) {
            (Goal::Values, _) => Some(term),
            (Goal::Losing, Kind::Binary(Binary::Equal, sides)) if sides[1] == 0.into() => {
                Some(&sides[0])
            }
            _ => None,
        };
        let unfit = || beyond(say!(no_xor_of_near_members));
        let Some(Kind::Fold(Fold::By(Binary::Xor), list)) =
            value.filter(|_| !domain.reads(0)).map(|value| &value.kind)
        else {
            return Err(unfit());
        };
        if let Some((heap, term)) =
            game.of_members().and_then(Ruleset::rule).zip(of_one_member(list))
        {
            let of_one = Stated { goal: Goal::Values, term, ..self.stated.clone() };
            return match by_induction(&of_one, heap, free, budget)? {
                Decision::Holds(basis) => Ok(say!(by_members, basis)),
                Decision::Fails { position, .. } => {
                    Err(beyond(say!(step_fails, position = position[0])))
                }
            };
        }
        let windows = Windows::of(rule).ok_or_else(unfit)?;
        self.stated.by_windows(list, &windows, &Logic::new(Numeration::BINARY, budget))?;
        Ok(say!(by_windows))
    }
}

fn by_induction(
    stated: &Stated,
    rule: &Rule,
    free: &[String],
    budget: &Budget,
) -> Result<Decision<Message>> {
    let (opened, systems) = (rule.opened(free)?, Numeration::suggested(&rule.constants(), None));
    in_turn(systems, budget, |logic| {
        let decision = stated.by_induction(&opened, free.len(), logic)?;
        Ok(decision.map(|measure| {
            let basis = say!(
                by_induction,
                measure = measure.words(&rule.variables()),
                system = logic.system
            );
            if free.is_empty() { basis } else { say!(from_one_up, basis, names = free.join(", ")) }
        }))
    })
}
