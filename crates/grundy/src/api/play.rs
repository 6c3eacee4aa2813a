//! The routes that ask about one position.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::clicks::Scene;
use super::question::{Question, answer};
use super::study::described;
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::catalog::{Move, Position};
use crate::query::{Order, Query, Verdict};

const MOST_LEGAL_MOVES: usize = 600;
/// Each listed move spells out a position, so a long one gets few.
const MOST_LISTED_BYTES: usize = 1 << 22;

impl Question {
    /// A move may leave no part, so only the `start` can tell how play ends.
    fn query(&self, start: &Position, budget: &Budget) -> Query {
        Query::new().misere(self.misere || start.is_misere()).explain(true).budget(budget.clone())
    }

    pub(super) fn solve(&self, budget: &Budget) -> Result<String> {
        let position = self.position(budget)?;
        // Even one move spells the position out, in a text that is copied as it grows.
        budget.take_in(2 * spelled_bytes(&position), phrase!(unit_numbers), position.len())?;
        let verdict = self
            .query(&position, budget)
            .moves(room(&position, Query::DEFAULT_MOVES))
            .solve(&position)?;
        Ok(answer(
            json!({ "misere": self.misere || position.is_misere(), "warnings": position.warnings_in(self.locale) }),
            verdict.in_locale(self.locale),
        ))
    }

    /// The start, the moves from it with any reply, and where they lead.
    fn replay(&self, order: Order, budget: &Budget) -> Result<(Position, Vec<Move>, Position)> {
        let start = self.position(budget)?;
        if self.moves.len() >= room(&start, usize::MAX) {
            return Err(Error::input(say!(game_too_long)));
        }
        let (mut position, mut played) = (start.clone(), Vec::new());
        for text in &self.moves {
            let next = position.read_move_in(order, text, budget)?;
            position = next.to();
            played.push(next.in_locale(self.locale));
        }
        if self.reply
            && let Some(reply) = self.query(&start, budget).best_move(&position)?
        {
            position = reply.to();
            played.push(reply.in_locale(self.locale));
        }
        Ok((start, played, position))
    }

    pub(super) fn play(&self, budget: &Budget) -> Result<String> {
        let (start, played, position) = self.replay(Order::Listed, budget)?;
        let verdict = self.query(&start, budget).moves(1).solve(&position)?.in_locale(self.locale);
        let most = room(&position, MOST_LEGAL_MOVES);
        let legal = position.moves(most + 1, budget)?.into_iter();
        let legal: Vec<_> = legal.map(|legal| legal.in_locale(self.locale)).collect();
        let facts = json!({
            "picture": position.picture(),
            "has_more_moves": legal.len() > most,
            "misere": self.misere || start.is_misere(),
            "warnings": start.warnings_in(self.locale),
        });
        let legal_moves = &legal[..legal.len().min(most)];
        Ok(answer(facts, Played { start, position, played: &played, legal_moves, verdict }))
    }

    /// A game in progress, to draw and to click on. Only a reply and advice need it solved.
    pub(super) fn scene(&self, budget: &Budget) -> Result<String> {
        let (start, played, position) = self.replay(Order::Typed, budget)?;
        let most = room(&position, MOST_LEGAL_MOVES);
        let (has_more_moves, legal) = match position.moves(most + 1, budget) {
            Err(error) if error.kind() == ErrorKind::OutOfReach => (true, Vec::new()),
            legal => legal.map(|legal| (legal.len() > most, legal))?,
        };
        let verdict = self
            .advice
            .then(|| self.query(&start, budget).moves(1).solve(&position))
            .transpose()?;
        let (scene, games) = (Scene::new(&position, self.locale), start.games().0);
        let clicks: Vec<_> =
            legal.iter().take(most).flat_map(|legal| scene.clicks(legal)).collect();
        let hint = verdict
            .iter()
            .flat_map(Verdict::winning_moves)
            .flat_map(|best| scene.clicks(best))
            .next();
        let rules = games.iter().map(|game| json!({ "game": game.to_string(), "is_rule": game.is_rule(), "rule": described(game, self.locale) }));
        let facts = json!({
            "games": rules.collect::<Vec<_>>(),
            "start": start.words().collect::<Vec<_>>(),
            "position": position.words().collect::<Vec<_>>(),
            "played": played.iter().map(|played| scene.trace(played)).collect::<Vec<_>>(),
            "clicks": clicks,
            "has_more_moves": has_more_moves,
            "verdict": verdict.map(|verdict| verdict.in_locale(self.locale)),
            "hint": hint,
            "misere": self.misere || start.is_misere(),
            "warnings": start.warnings_in(self.locale),
        });
        Ok(answer(facts, scene))
    }
}

fn spelled_bytes(position: &Position) -> usize {
    position.numbers().map(|number| 8 + 3 * size_of_val(number.as_words())).sum()
}

/// How many moves from `position` an answer lists, up to `most`.
fn room(position: &Position, most: usize) -> usize {
    (MOST_LISTED_BYTES / (spelled_bytes(position) + 64)).clamp(1, most)
}

#[derive(Serialize)]
struct Played<'a> {
    #[serde(serialize_with = "words")]
    start: Position,
    #[serde(serialize_with = "words")]
    position: Position,
    #[serde(serialize_with = "steps")]
    played: &'a [Move],
    #[serde(serialize_with = "steps")]
    legal_moves: &'a [Move],
    verdict: Verdict,
}

fn words<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(position.words())
}

fn steps<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Step {
        action: String,
        #[serde(serialize_with = "words")]
        to: Position,
        /// Where the words of `to` might not tell it from another move, words that do.
        #[serde(skip_serializing_if = "Option::is_none")]
        typed: Option<String>,
    }
    serializer.collect_seq(moves.iter().map(|played| Step {
        action: played.action(),
        to: played.to(),
        typed: played.from.has_varied_parts().then(|| played.said().to_string()),
    }))
}
