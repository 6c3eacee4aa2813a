//! Checks a certificate.

use serde::Serialize;

use super::certificate::{Certificate, Evidence};
use super::{LawQuery, periodic};
use crate::base::text::quote;
use crate::base::{Budget, Error, Result};
use crate::catalog::{Ruleset, graph_game};
use crate::engines::classic::misere;
use crate::engines::graph::NamedGraph;
use crate::lang::{Rule, is_rule};
use crate::math::{Period, show};
use crate::proof::automaton::{Automaton, Logic, Numeration};
use crate::proof::{Claim, Goal, MoveRelations};

/// What the check of a [`Certificate`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    holds: bool,
    game: String,
    claim: String,
    reason: String,
}

impl Verification {
    /// Whether the claim is confirmed.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The game's name, or its rule and parameters.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What the certificate says of the game.
    pub fn claim(&self) -> &str {
        &self.claim
    }

    /// What the claim rests on, or where it fails.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

/// A claim, with what it rests on or where it fails.
type Finding = (String, Result<String, String>);

impl Certificate {
    /// Checks the claim, and trusts nothing of the search that found it.
    ///
    /// # Errors
    /// If the certificate is ill-formed, or the check outgrows the budget.
    pub fn verify(&self, budget: &Budget) -> Result<Verification> {
        let parameters: Vec<_> = self.parameters.clone().into_iter().collect();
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
            return Err(Error::input(
                "the game is named for misère play, but the claim is of normal play",
            ));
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
                let heap = heap.ok_or_else(|| {
                    Error::input("a period is from 1 to 2^56, and is of the values of a heap game")
                })?;
                periodic::confirm(
                    heap,
                    Period { start: preperiod, length: period, saltus },
                    budget,
                )?
            }
            Evidence::Theorem { statement } => self.compare(&game, statement, budget)?,
        };
        let used = game.as_rule().into_iter().flat_map(|game| &game.rule.parameters);
        let settings: String =
            used.map(|(name, value)| format!("\nwith {name} = {value}")).collect();
        // What is shown must have the lines that were read, and nothing that a terminal obeys.
        let lines = self.game.trim().replace("\r\n", "\n").replace('\r', "\n");
        let game = lines.replace(|c: char| c != '\n' && c.is_control(), " ") + &settings;
        Ok(Verification {
            holds: outcome.is_ok(),
            game,
            claim,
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
        let system = system.ok_or_else(|| {
            Error::input(format!("{} is not a numeration system", quote(numeration)))
        })?;
        let fits = |tracks: &usize| {
            !rows.is_empty()
                && rows
                    .iter()
                    .all(|row| system.radix().checked_pow(*tracks as u32) == Some(row.len()))
        };
        let tracks = (arity..=arity + usize::from(self.of == Goal::Values)).find(fits);
        let tracks = tracks
            .ok_or_else(|| Error::input("each state needs one transition for each letter"))?;
        let gives_values = self.of == Goal::Values && tracks == arity;
        let cause = if outputs.len() != rows.len() {
            "each state needs one output"
        } else if rows.iter().flatten().any(|&to| to as usize >= rows.len()) {
            "a transition leads to no state"
        } else if rows[0][0] != 0 {
            "state 0 must stay on leading zeros"
        } else if !gives_values && outputs.iter().any(|&output| output > 1) {
            "the outputs must be 0 or 1"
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
        let rule =
            &game.as_rule().ok_or_else(|| Error::input("an automaton's game must be a rule"))?.rule;
        let (logic, names) = (Logic::new(claim.system, budget), game.variables());
        let moves = MoveRelations::compile(rule, &logic)?;
        let outcome = match (moves.measure(&logic, &names)?, moves.flaw(&logic, claim)?) {
            (Some(measure), None) => Ok(claim.basis(&measure)),
            (None, _) => Err(MoveRelations::ENDLESS.into()),
            (_, Some(flaw)) => Err(format!("the induction step fails at {}", show(&flaw))),
        };
        let table = claim.table().map(|table| format!("\n{table}"));
        Ok((claim.statement(&names) + &table.unwrap_or_default(), outcome))
    }

    fn compare(&self, game: &Ruleset, statement: &str, budget: &Budget) -> Result<Finding> {
        let misere = self.of == Goal::MisereLosing;
        let known =
            if misere { misere::known_law(game.engine()) } else { game.engine().known_law(false) };
        if known.is_none() {
            return Err(Error::input("this game has no built-in theorem"));
        }
        let law = LawQuery::new()
            .losing(self.of == Goal::Losing)
            .misere(misere)
            .budget(budget.clone())
            .find(game)?;
        let outcome = match law.certainty() == crate::game::Certainty::Proved
            && law.statement() == statement
        {
            true => Ok(format!(
                "it is the game's known law ({}), which is cited and not derived",
                law.basis()
            )),
            false => Err("it is not the game's known law".into()),
        };
        Ok((statement.chars().filter(|c| !c.is_control()).collect(), outcome))
    }
}
