//! Checks a certificate.

use super::certificate::{Certificate, Evidence};
use super::{LawQuery, periodic};
use crate::base::text::quote;
use crate::base::{Budget, Error, Locale, Message, Result};
use crate::catalog::{Ruleset, graph_game};
use crate::engines::classic::misere;
use crate::engines::graph::NamedGraph;
use crate::lang::Value;
use crate::lang::{Rule, is_rule};
use crate::math::{Period, show};
use crate::proof::automaton::{Automaton, Logic, Numeration};
use crate::proof::{Claim, Goal, MoveRelations};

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
        } else if !is_cited {
            game.engine().check_table()?;
        }
        let (claim, outcome) = match &self.proof {
            Evidence::Automaton { numeration, transitions, outputs } => self.induct(
                &game,
                &self.claim(game.arity(), numeration, transitions, outputs)?,
                budget,
            )?,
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
            Evidence::Theorem { statement } => self.compare(&game, statement, budget)?,
        };
        let used = game.as_rule().into_iter().flat_map(|game| game.rule.parameters());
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

    fn claim(
        &self,
        arity: usize,
        numeration: &str,
        rows: &[Vec<u32>],
        outputs: &[u32],
    ) -> Result<Claim> {
        let system = Numeration::ALL.into_iter().find(|system| system.name == numeration);
        let system = system
            .ok_or_else(|| Error::input(say!(no_such_numeration, name = quote(numeration))))?;
        let fits = |tracks: &usize| {
            !rows.is_empty()
                && rows
                    .iter()
                    .all(|row| system.radix().checked_pow(*tracks as u32) == Some(row.len()))
        };
        let tracks = (arity..=arity + usize::from(self.of == Goal::Values)).find(fits);
        let tracks = tracks.ok_or_else(|| Error::input(say!(one_transition_each)))?;
        let gives_values = self.of == Goal::Values && tracks == arity;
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
                outputs: outputs.into(),
            };
            return Ok(Claim { goal: self.of, system, automaton });
        };
        Err(Error::input(cause))
    }

    fn induct(&self, game: &Ruleset, claim: &Claim, budget: &Budget) -> Result<Finding> {
        let rule = &game.as_rule().ok_or_else(|| Error::input(say!(automaton_needs_rule)))?.rule;
        let (logic, names) = (Logic::new(claim.system, budget), game.variables());
        let moves = MoveRelations::compile(rule, &logic)?;
        let outcome = match (moves.measure(&logic, &names)?, moves.flaw(&logic, claim)?) {
            (Some(measure), None) => Ok(claim.basis(&measure)),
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
        let known = law.certificate().map(|certificate| &certificate.proof);
        Ok(
            match known.is_ok_and(
                |known| matches!(known, Evidence::Theorem { statement: own } if own == statement),
            ) {
                true => (law.statement, Ok(say!(cited_theorem, basis = law.basis))),
                false => {
                    (statement.replace(char::is_control, "").into(), Err(say!(not_the_theorem)))
                }
            },
        )
    }
}
