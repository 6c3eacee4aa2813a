//! Checks a certificate.

use super::certificate::{Certificate, Evidence};
use super::{Assertion, LawQuery, Quotient, periodic};
use crate::base::text::quote;
use crate::base::{Budget, Error, Locale, Message, Result};
use crate::catalog::{Ruleset, graph_game};
use crate::engines::classic::misere;
use crate::engines::graph::NamedGraph;
use crate::lang::{Rule, Value, is_rule};
use crate::math::{Period, show};
use crate::proof::automaton::{Automaton, Logic, Numeration};
use crate::proof::{Claim, Decision, Goal, MoveRelations};

/// What the check of a [`Certificate`] found.
#[derive(Clone, Debug)]
pub struct Verification {
    holds: bool,
    game: Message,
    claim: Message,
    reason: Message,
    locale: Locale,
}

impl Verification {
    /// The same finding, with its words in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// Whether the claim is confirmed.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The game's name, or its rule and parameters.
    pub fn game(&self) -> &str {
        self.game.text(self.locale)
    }

    /// What the certificate says of the game.
    pub fn claim(&self) -> &str {
        self.claim.text(self.locale)
    }

    /// What the claim rests on, or where it fails.
    pub fn reason(&self) -> &str {
        self.reason.text(self.locale)
    }
}

/// A claim, with what it rests on or where it fails.
type Finding = (Message, Result<Message, Message>);

fn outcome(decision: Decision<Message>) -> Result<Message, Message> {
    match decision {
        Decision::Holds(basis) => Ok(basis),
        Decision::Fails { position, .. } => Err(say!(formula_is_false, position = show(&position))),
    }
}

impl Certificate {
    /// Checks the claim, and trusts nothing of the search that found it.
    ///
    /// # Errors
    /// If the certificate is ill-formed, or the check outgrows the budget.
    pub fn verify(&self, budget: &Budget) -> Result<Verification> {
        let parameters: Vec<_> = self
            .parameters
            .iter()
            .map(|(name, &value)| (name.clone(), Value::Number(value)))
            .collect();
        let is_cited = matches!(self.proof, Evidence::Theorem { .. });
        let on_graph = self.game.split_once(':').and_then(|(name, _)| graph_game(name));
        let game = match on_graph.filter(|_| is_cited) {
            // The theorem of a game on a graph is the same on every graph.
            Some(game) => game.build(NamedGraph::parse("a b", "", None, budget)?, budget)?,
            None if is_rule(&self.game) => {
                Ruleset::from_rule(Rule::parse(&self.game, None, &parameters)?)
            }
            None => self.game.parse()?,
        };
        if game.is_misere() && self.of != Goal::MisereLosing {
            return Err(Error::input(say!(misere_game_normal_claim)));
        } else if !is_cited && !matches!(self.proof, Evidence::Formula { .. }) {
            game.engine().check_table()?;
        }
        let (claim, outcome) = match &self.proof {
            Evidence::Automaton { .. } => {
                self.induct(&game, &self.proof.claim(self.of, game.arity())?, budget)?
            }
            Evidence::Formula { statement, start, lemma } => {
                let (assertion, law) =
                    Assertion::parse(&game, start.as_deref(), self.of, statement)?;
                let arity = game.spelled_out().map_or(0, |rule| rule.after_a_move().arity());
                let lemma = lemma.as_ref().map(|lemma| lemma.proof.claim(lemma.of, arity));
                (law, outcome(assertion.decide(lemma.transpose()?.as_ref(), budget)?))
            }
            &Evidence::Period { preperiod, period, saltus } => {
                let heap = game.as_heap().filter(|_| {
                    self.of == Goal::Values && period > 0 && preperiod.max(period) < usize::MAX >> 8
                });
                let heap = heap.ok_or_else(|| Error::input(say!(period_limits)))?;
                periodic::confirm(
                    heap,
                    Period { start: preperiod, length: period, saltus },
                    budget,
                )?
            }
            &Evidence::Quotient { ref monoid, upto, preperiod, period } => {
                Quotient::check_game(&game)?;
                if self.of != Goal::MisereLosing || preperiod.is_some() != period.is_some() {
                    return Err(Error::input(say!(quotient_claim_form)));
                }
                let period = preperiod.zip(period).map(|(start, length)| Period {
                    start,
                    length,
                    saltus: 0,
                });
                match monoid
                    .confirm(game.engine(), (upto, period), budget)?
                    .map(|found| Quotient::new(&game, found))
                {
                    Ok(quotient) => (quotient.headline(), Ok(quotient.basis_words())),
                    Err(flaw) => (say!(claim_of_quotient), Err(flaw)),
                }
            }
            Evidence::Theorem { statement } => self.compare(&game, statement, budget)?,
        };
        let used = game.rule().into_iter().flat_map(Rule::parameters);
        let settings = used.map(|(name, value)| say!(with_setting, name, value));
        // What is shown must have the lines that were read, and nothing that a terminal obeys.
        let lines = self.game.trim().replace("\r\n", "\n").replace('\r', "\n");
        let shown = lines.replace(|c: char| c != '\n' && c.is_control(), " ").into();
        let game = Message::join([shown].into_iter().chain(settings), "\n");
        Ok(Verification {
            holds: outcome.is_ok(),
            game,
            claim,
            locale: Locale::ENGLISH,
            reason: outcome.unwrap_or_else(|flaw| flaw),
        })
    }

    fn induct(&self, game: &Ruleset, claim: &Claim, budget: &Budget) -> Result<Finding> {
        let rule = &game.as_rule().ok_or_else(|| Error::input(say!(automaton_needs_rule)))?.rule;
        let (logic, names) = (Logic::new(claim.system, budget), game.variables());
        let moves = MoveRelations::compile(rule, &logic)?;
        let outcome = match (moves.measure(&logic, names.len())?, moves.flaw(&logic, claim)?) {
            (Some(measure), None) => Ok(claim.basis(&measure.words(&names))),
            (None, _) => Err(MoveRelations::ENDLESS.into()),
            (_, Some(flaw)) => Err(say!(step_fails, position = show(&flaw))),
        };
        Ok((
            Message::join([claim.statement(&names)].into_iter().chain(claim.table()), "\n"),
            outcome,
        ))
    }

    fn compare(&self, game: &Ruleset, statement: &str, budget: &Budget) -> Result<Finding> {
        let misere = self.of == Goal::MisereLosing;
        let known =
            if misere { misere::known_law(game.engine()) } else { game.engine().known_law(false) };
        if known.is_none() {
            return Err(Error::input(say!(no_theorem)));
        }
        let law = LawQuery::new()
            .losing(self.of == Goal::Losing)
            .misere(misere)
            .budget(budget.clone())
            .find(game)?;
        let own = law.certificate().map(|certificate| &certificate.proof);
        if !matches!(own, Ok(Evidence::Theorem { statement: own }) if own == statement) {
            return Ok((
                statement.replace(char::is_control, "").into(),
                Err(say!(not_the_theorem)),
            ));
        }
        let basis = law.derived(game, self.of, budget)?;
        Ok((law.statement, Ok(basis.unwrap_or(say!(cited_theorem, basis = law.basis)))))
    }
}

impl Evidence {
    fn claim(&self, goal: Goal, arity: usize) -> Result<Claim> {
        let Self::Automaton { numeration, transitions: rows, outputs } = self else {
            return Err(Error::input(say!(lemma_is_of_another_kind)));
        };
        let system = Numeration::all().find(|system| system.name() == *numeration);
        let system = system
            .ok_or_else(|| Error::input(say!(no_such_numeration, name = quote(numeration))))?;
        let fits = |tracks: &usize| {
            !rows.is_empty()
                && rows
                    .iter()
                    .all(|row| system.radix().checked_pow(*tracks as u32) == Some(row.len()))
        };
        let tracks = (arity..=arity + usize::from(goal == Goal::Values)).find(fits);
        let tracks = tracks.ok_or_else(|| Error::input(say!(one_transition_each)))?;
        let gives_values = goal == Goal::Values && tracks == arity;
        let cause = if outputs.len() != rows.len() {
            say!(one_output_each)
        } else if rows.iter().flatten().any(|&to| to as usize >= rows.len()) {
            say!(transition_to_nowhere)
        } else if rows[0][0] != 0 {
            say!(leading_zeros)
        } else if !gives_values && outputs.iter().any(|&output| output > 1) {
            say!(outputs_are_bits)
        } else {
            let automaton = Automaton {
                tracks: (0..tracks).collect(),
                next: rows.concat(),
                outputs: outputs.clone(),
            };
            return Ok(Claim { goal, system, automaton });
        };
        Err(Error::input(cause))
    }
}
