//! Misère play, in which whoever cannot move wins. Values do not add up there, so but for a few
//! formulas, a sum is searched as a whole.

mod classes;
mod search;
mod table;

use classes::{Lefts, tidy};
pub(super) use search::Search;
pub(crate) use table::MisereFiller;

use super::fold::Valuation;
use crate::base::{Budget, Error, ErrorKind, Result, Stop};
use crate::game::{Engine, Entry};
use crate::math::{Natural, Parts, show};

use hashbrown::HashSet;

const LESSON: &str = "\
In misère play a position with no move wins, and any other wins exactly when some move leaves a
losing one. The values of normal play do not decide that, and the parts of a sum cannot be solved
one by one, so the whole sum is searched.";

/// A part of a sum: the index of its game, and its numbers.
pub(crate) type Summand<'a> = (usize, &'a [Natural]);

/// What was found, with each winning move as its part's index and what it leaves.
pub(crate) struct Finding {
    pub entry: Entry,
    pub moves: Vec<(usize, Vec<Natural>)>,
    pub length: Option<u64>,
    pub method: String,
    pub reason: String,
    pub lesson: &'static str,
}

fn too_large(game: &dyn Engine) -> Error {
    let cause = format!("this position of {} is too large for a misère search", game.name());
    Error::new(ErrorKind::OutOfReach, cause).with_hint(
        "misère play has formulas only for Nim, one heap of Bash and one pair of Wythoff's game",
    )
}

pub(crate) fn solve(games: &[&dyn Engine], parts: &[Summand], budget: &Budget) -> Result<Finding> {
    let movers = games.iter().map(|game| game.mover(budget)).collect();
    let mut search = Search::new(movers, Valuation::MisereWinner, budget);
    let root = |&(game, numbers): &Summand| {
        let words = search.parts.movers[game].pack(numbers);
        Ok((game, words.ok_or_else(|| too_large(games[game]))?))
    };
    let roots = parts.iter().map(root).collect::<Result<Vec<_>>>()?;
    let mut classes = Vec::new();
    for (game, numbers) in &roots {
        if !search.parts.movers[*game].admits(numbers)? {
            return Err(Error::input(format!(
                "{} is not a position of {}",
                show(numbers),
                games[*game].name()
            )));
        }
        classes.push(search.parts.sum(*game, Parts::one(numbers))?);
    }

    // Every option is needed, to count the winning moves, and the whole sum last.
    let (mut options, mut sums, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (index, (game, numbers)) in roots.iter().enumerate() {
        let (mut seen, mut lefts) = (HashSet::new(), Lefts::default());
        let listed = search.parts.movers[*game].options(numbers, &mut |left| {
            bytes += 200 + 24 * left.numbers.len() as u64 + 4 * classes.len() as u64;
            budget.hold(bytes, || "listing the moves".into())?;
            budget.check("moves", lefts.len() as u64)?;
            if seen.insert(left.numbers.to_vec()) {
                lefts.push(left);
            }
            Ok(())
        });
        listed.or_else(Stop::into_result)?;
        for left in (0..lefts.len()).map(|at| lefts.get(at)) {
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
    let how = match entry {
        Entry::Value(0) => "every move leaves a winning position",
        Entry::Draw => "no move leaves a losing position, but play can go on for ever",
        _ => "some move leaves a losing position",
    };
    Ok(Finding {
        entry,
        moves: moves
            .into_iter()
            .map(|(_, (index, left))| (index, search.parts.movers[parts[index].0].unpack(&left)))
            .collect(),
        length: length.map(u64::from),
        method: "misère search".into(),
        reason: format!("a search of misère play shows that {how}."),
        lesson: LESSON,
    })
}
