//! A family of positions, such as `(n, n - 1)`.

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::catalog::Ruleset;
use crate::lang::{Expressions, Schema};
use crate::math::Natural;

pub(crate) struct Start {
    /// What its positions vary with. The game's parameters come after these in `position`.
    pub names: Vec<String>,
    pub position: Expressions,
}

impl Start {
    /// A position of `game` in `names`, or else in those that it uses of `n` and the game's own.
    pub fn parse(
        text: &str,
        game: &Ruleset,
        names: Option<&[String]>,
        schema: Option<&Schema>,
    ) -> Result<Self> {
        if game.schema().is_some_and(|schema| schema.is_grid) {
            return Err(Error::input(say!(start_of_grid)));
        }
        let parse = |names: &[String]| {
            Expressions::parse(text, &Self::scope(names, game), game.rule(), schema)
        };
        let names = match names {
            Some(names) => names.to_vec(),
            None => {
                let mut known = vec!["n".to_string()];
                for name in game.variables() {
                    if !known.contains(&name) {
                        known.push(name);
                    }
                }
                let trial = parse(&known)?;
                let used: Vec<String> = (0..)
                    .zip(&known)
                    .filter(|(slot, _)| trial.reads(*slot))
                    .map(|(_, name)| name.clone())
                    .collect();
                if used.is_empty() { vec!["n".into()] } else { used }
            }
        };
        Ok(Self { position: parse(&names)?, names })
    }

    /// `names`, and then the parameters of `game`, which those hide.
    pub fn scope(names: &[String], game: &Ruleset) -> Vec<String> {
        let unhidden = |(name, _)| if names.contains(&name) { "_".into() } else { name };
        names.iter().cloned().chain(game.parameters().into_iter().map(unhidden)).collect()
    }

    /// The position at each of `points`, unless it has a negative number or divides by a 0.
    pub fn positions(
        &self,
        game: &Ruleset,
        points: &[Vec<i64>],
        budget: &Budget,
    ) -> Result<Vec<Option<Vec<Natural>>>> {
        let parameters: Vec<i64> =
            game.parameters().into_iter().map(|(_, value)| value.unwrap_or(1)).collect();
        let evaluate = self.position.evaluator(budget);
        let at = |point: &Vec<i64>| match evaluate(&[&point[..], &parameters].concat()) {
            Err(error) if error.kind() == ErrorKind::Input && point.contains(&0) => Ok(None),
            numbers => Ok(numbers?
                .map(|numbers| numbers.into_iter().map(|x| Natural::from(x as u64)).collect())),
        };
        points.iter().map(at).collect()
    }
}
