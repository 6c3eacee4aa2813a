//! Misère play, in which whoever cannot move wins. Values do not add up there, so a sum is searched as a
//! whole: as it stands, or with its parts as reduced trees.

mod by_trees;
mod classes;
mod closure;
mod grove;
mod parted;
mod search;
mod table;
mod trees;

use hashbrown::HashSet;

pub(crate) use by_trees::TreeSearch;
pub(crate) use classes::Lefts;
use classes::tidy;
pub(crate) use closure::Closure;
pub(super) use search::Search;
pub(crate) use table::{MisereFiller, Shortcut};
pub(crate) use trees::Forest;

use super::fold::Valuation;
use crate::base::{Budget, Error, ErrorKind, Message, Result, Stop};
use crate::game::{Engine, Entry, Mover};
use crate::math::{Natural, Parts, show};

const LESSON: &Message = phrase!(misere_lesson);

/// A part of the sum that a search starts from: the index of its game, and its numbers.
pub(crate) type Root<'a> = (usize, &'a [Natural]);

/// What was found, with each winning move as its part's index and what it leaves.
pub(crate) struct Finding {
    pub entry: Entry,
    pub moves: Vec<(usize, Vec<Natural>)>,
    pub length: Option<u64>,
    pub method: Message,
    pub reason: Message,
    pub lesson: &'static Message,
}

impl Finding {
    pub fn searched(entry: Entry, moves: Vec<(usize, Vec<Natural>)>, length: Option<u32>) -> Self {
        let how = match entry {
            Entry::Value(0) => say!(misere_loses),
            Entry::Draw => say!(misere_draws),
            _ => say!(misere_wins),
        };
        let (method, reason) = (say!(misere_search), say!(misere_search_shows, how));
        Self { entry, moves, length: length.map(u64::from), method, reason, lesson: LESSON }
    }
}

fn too_large(game: &dyn Engine) -> Error {
    let cause = say!(too_large_for_misere, game = game.name());
    Error::new(ErrorKind::OutOfReach, cause).with_hint(say!(misere_formulas))
}

/// The words by which `mover` knows `part`, which must be a position.
pub(crate) fn packed(game: &dyn Engine, mover: &dyn Mover, part: &[Natural]) -> Result<Vec<u64>> {
    let words = mover.pack(part).ok_or_else(|| too_large(game))?;
    if mover.admits(&words)? {
        return Ok(words);
    }
    let position =
        game.rule().map_or_else(|| show(part), |rule| rule.first().schema.show_briefly(part));
    Err(Error::input(say!(not_a_position_of, position, game = game.name())))
}

/// The distinct options of `part` that are `wanted`.
pub(crate) fn options(
    (game, mover): (&dyn Engine, &dyn Mover),
    part: &[u64],
    budget: &Budget,
    mut wanted: impl FnMut(Parts) -> bool,
) -> Result<Lefts> {
    let (mut seen, mut lefts, mut count) = (HashSet::new(), Lefts::default(), 0u64);
    let listed = mover.options(part, &mut |left| {
        if count % 64 == 0 {
            budget.spend(64 * 30);
            budget.hold((200 * lefts.len() + lefts.bytes()) as u64, || say!(for_moves))?;
            budget.check(phrase!(unit_moves), count)?;
        }
        count += 1;
        if wanted(left) {
            // A rule may list the same parts in another order.
            let mut parts: Vec<Vec<u64>> = left.map(Vec::from).collect();
            if game.rule().is_some() {
                parts.sort();
            }
            if seen.insert(parts) {
                lefts.push(left);
            }
        }
        Ok(())
    });
    listed.or_else(Stop::into_result).map(|()| lefts)
}

/// Who wins from each of `parts` alone. They must be positions.
pub(crate) fn entries(
    game: &dyn Engine,
    parts: &[&[Natural]],
    budget: &Budget,
) -> Result<Vec<Entry>> {
    let mut search = Search::new(vec![game.mover(budget)], Valuation::MisereWinner, budget);
    let sum = |part: &&[Natural]| {
        let words = search.parts.movers[0].pack(part).ok_or_else(|| too_large(game))?;
        search.parts.sum(0, Parts::one(&words))
    };
    let sums = parts.iter().map(sum).collect::<Result<Vec<_>>>()?;
    Ok(search.solve_all(&sums)?.into_iter().map(|(entry, _)| entry).collect())
}

pub(crate) fn solve(games: &[&dyn Engine], parts: &[Root], budget: &Budget) -> Result<Finding> {
    solve_for(Valuation::MisereWinner, games, parts, budget)
}

/// A search for values passes over no position, so it meets any cycle, and then ranks the wins by length.
pub(crate) fn solve_for(
    valuation: Valuation,
    games: &[&dyn Engine],
    parts: &[Root],
    budget: &Budget,
) -> Result<Finding> {
    let movers = games.iter().map(|game| game.mover(budget)).collect();
    let mut search = Search::new(movers, valuation, budget);
    let root =
        |&(game, part): &Root| Ok((game, packed(games[game], &*search.parts.movers[game], part)?));
    let roots = parts.iter().map(root).collect::<Result<Vec<_>>>()?;
    let classes = roots.iter().map(|(game, part)| search.parts.sum(*game, Parts::one(part)));
    let classes = classes.collect::<Result<Vec<_>>>()?;

    // Every option is needed, to count the winning moves, and the whole sum last.
    let (mut options, mut sums, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (index, (game, numbers)) in roots.iter().enumerate() {
        let mover = (games[*game], &*search.parts.movers[*game] as &dyn Mover);
        let lefts = self::options(mover, numbers, &budget.less(bytes), |_| true)?;
        for left in (0..lefts.len()).map(|at| lefts.get(at)) {
            bytes += 200 + 24 * left.numbers.len() + 4 * classes.len();
            budget.spend(200 + 20 * classes.len());
            budget.hold(bytes as u64, || say!(for_moves))?;
            budget.check(phrase!(unit_moves), sums.len() as u64)?;
            let changed = search.parts.sum(*game, left)?;
            sums.push(tidy(
                [&classes[..index], &[changed], &classes[index + 1..]].concat().concat(),
            ));
            options.push((index, left.numbers.to_vec()));
        }
    }
    sums.push(tidy(classes.concat()));
    let mut results = search.solve_all(&sums)?;
    let (entry, length) = results.pop().unwrap_or((Entry::Win, None));
    let mut moves: Vec<_> =
        results.into_iter().zip(options).filter(|((entry, _), _)| entry.is_losing()).collect();
    moves.sort_by_key(|((_, length), _)| *length);
    let unpacked = |(_, (index, left)): (_, (usize, Vec<u64>))| {
        (index, search.parts.movers[parts[index].0].unpack(&left))
    };
    Ok(Finding::searched(entry, moves.into_iter().map(unpacked).collect(), length))
}
