//! What an opponent needs: the legal moves, a person's move from its words, and the best reply.

mod reading;
mod typed;
mod words;

use hashbrown::HashSet;
pub(crate) use reading::Order;

use super::solve::{Query, quickest_win};
use crate::base::{Budget, Error, ErrorKind, MILLION, Result, Stop};
use crate::catalog::{Move, Part, Position};
use crate::game::{Moves, Winner};
use crate::math::{self, Natural};

/// The most moves that are looked through.
const MOST_MOVES: usize = 100_000;
/// How many of a lost position's moves are compared, and with how much work.
const MOST_COMPARED: usize = 100;
const THINKING: u64 = 700 * MILLION;

impl Position {
    /// The first `most` legal moves. Of a position of Bash, Nim or Wythoff's game, the smallest
    /// takes come first.
    ///
    /// # Errors
    /// If the budget runs out, or in any other game a number is above 2^62.
    pub fn moves(&self, most: usize, budget: &Budget) -> Result<Vec<Move>> {
        let mut listed = Vec::new();
        for part in self.parts() {
            let mut moves = Moves::keeping(most - listed.len(), budget);
            list(part, &mut moves)?;
            listed.extend(moves.kept.into_iter().map(|kept| self.play(part, kept)));
        }
        Ok(listed)
    }

    /// A picture of each of its boards, if it is on boards.
    pub fn picture(&self) -> Option<String> {
        let pictures: Vec<String> = self
            .parts()
            .map(|part| Some(part.game.engine().draw(part.numbers, None)?.to_string()))
            .collect::<Option<_>>()?;
        (!pictures.is_empty()).then(|| pictures.join("\n\n"))
    }

    /// How many of its moves are looked through. Each may spell out a position.
    fn most_listed(&self) -> usize {
        (MOST_MOVES / self.len().div_ceil(20).max(1)).max(1)
    }

    /// Each move of the three main games that takes `amount`.
    fn takes(&self, amount: &Natural) -> Vec<Move> {
        let moves = self.parts().flat_map(|part| {
            let lefts = part.game.engine().takes(part.numbers, amount).unwrap_or_default();
            lefts.into_iter().map(move |left| self.play(part, (left, None)))
        });
        moves.collect()
    }
}

fn list(part: Part, moves: &mut Moves) -> Result<()> {
    let rules = part.game.engine();
    if rules.options(part.numbers, moves)? {
        return Ok(());
    }
    for amount in 1u64.. {
        match rules.takes(part.numbers, &amount.into()) {
            None => break,
            Some(lefts) if lefts.is_empty() || !moves.wants_more() => return Ok(()),
            Some(lefts) => lefts.into_iter().for_each(|left| moves.push(left)),
        }
        moves.tick()?;
    }
    let numbers = math::words(part.numbers).ok_or_else(|| {
        Error::new(ErrorKind::OutOfReach, say!(too_large_to_list, game = part.game))
    })?;
    let mut seen = HashSet::new();
    let listed = rules.mover(moves.budget()).options(&numbers, &mut |left| {
        if seen.insert(left.numbers.to_vec()) {
            moves.push(left.numbers.iter().map(|&number| number.into()));
        }
        moves.tick()?;
        if moves.wants_more() { Ok(()) } else { Err(Stop::ENOUGH) }
    });
    listed.or_else(Stop::into_result)
}

impl Query {
    /// A move of perfect play, or `None` if there is no move. It wins if it can, and otherwise keeps
    /// a draw. From a lost position it puts the end off, and leaves few winning replies.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve) and [`Position::moves`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>> {
        let (query, budget) = (self.clone().explain(false).moves(1), &self.budget);
        let verdict = query.solve(position)?;
        if let Some(winning) = verdict.winning_moves().first() {
            // A search for the winner may pass a cycle by, and its first win may only go round.
            let is_open = (self.misere || position.is_misere())
                && verdict.length().is_none()
                && verdict.winning_move_count() != Some(&Natural::ONE);
            let look =
                || budget.metered(THINKING, |budget| quickest_win(position, budget)).0.ok()?;
            return Ok(is_open.then(look).flatten().or(Some(winning.clone())));
        }
        let mut moves = position.takes(&Natural::ONE);
        moves.extend(position.moves(
            if position.has_varied_parts() { position.most_listed() } else { MOST_MOVES },
            budget,
        )?);
        if verdict.winner() != Winner::Second {
            let due = if verdict.winner() == Winner::First { Winner::Second } else { Winner::Draw };
            for option in &moves {
                if query.clone().moves(0).solve(&option.to())?.winner() == due {
                    return Ok(Some(option.clone()));
                }
            }
            let unfound = Error::new(ErrorKind::OutOfReach, say!(too_many_to_compare));
            return if moves.is_empty() { Ok(None) } else { Err(unfound) };
        }
        moves.sort_by_cached_key(|option| {
            let before: Natural = position.part_at(option.spot).numbers.iter().sum();
            dashu_int::IBig::from(before) - option.left.iter().sum::<Natural>()
        });
        let resistance = |option: &Move, thinking: &Budget| {
            let (to, query) = (option.to(), self.clone().explain(false).budget(thinking.clone()));
            thinking.check(phrase!(unit_moves), 0).ok()?;
            let verdict = query.moves(MOST_COMPARED).solve(&to).ok()?;
            let replies = to.moves(10 * MOST_COMPARED, thinking).ok()?.len();
            Some((verdict.length(), replies, std::cmp::Reverse(verdict.winning_moves().len())))
        };
        // On one thread, a search takes the same work each time.
        let (best, _) = budget.clone().threads(1).metered(THINKING, |thinking| {
            let options = moves.iter().take(MOST_COMPARED);
            let compared =
                options.map_while(|option| Some((resistance(option, thinking)?, option)));
            compared.min_by(|x, y| y.0.cmp(&x.0)).map(|(_, option)| option)
        });
        Ok(best.or(moves.first()).cloned())
    }
}
