//! Misère play, in which whoever cannot move wins. Values do not add up there, so but for a few
//! formulas, a sum is searched as a whole.

mod formulas;
mod genus;
mod parts;
mod search;
mod table;

pub(crate) use formulas::Formula;
pub use genus::Genus;
pub(crate) use table::MisereFiller;

use hashbrown::HashSet;
use search::{Goal, Search};

use crate::classic::formula::words;
use crate::position::Part;
use crate::{
    Budget, Certainty, Entry, Error, ErrorKind, Move, Natural, Position, Result, Ruleset, Stop,
    Verdict, Winner,
};

const LESSON: &str = "\
In misère play a position with no move wins, and any other wins exactly when some move leaves a
losing one. The values of normal play do not decide that, and the parts of a sum cannot be solved
one by one, so the whole sum is searched. Two parts that each have just one move, to the end, cancel.";

/// What was found, with each winning move as the part's offset and what it leaves.
struct Finding {
    winner: Winner,
    moves: Vec<(usize, Vec<Natural>)>,
    length: Option<u64>,
    method: String,
    reason: String,
    lesson: &'static str,
}

pub(crate) fn solve(
    position: &Position,
    most_moves: usize,
    explain: bool,
    budget: &Budget,
) -> Result<Verdict> {
    let parts: Vec<Part> = position.parts().collect();
    let formula = parts[0].game.rules().misere_formula().filter(|_| position.is_one_game());
    let found = match formula.and_then(|formula| formula.solve(&parts)) {
        Some(found) => found,
        None => searched(&parts, budget)?,
    };
    let count = found.moves.len();
    let moves = found.moves.into_iter().take(most_moves);
    Ok(Verdict {
        winner: found.winner,
        value: None,
        certainty: Certainty::Proved,
        method: found.method,
        move_count: Some(count.into()),
        moves: moves
            .map(|(offset, left)| Move { from: position.clone(), offset, left, words: None })
            .collect(),
        length: found.length,
        nodes: None,
        reason: match (found.winner, count) {
            (Winner::First, 0) => "there is no move, and in misère play that wins.".into(),
            _ => found.reason,
        },
        explanation: explain.then(|| found.lesson.into()),
    })
}

fn searched(parts: &[Part], budget: &Budget) -> Result<Finding> {
    let mut games: Vec<&Ruleset> = Vec::new();
    let mut roots = Vec::new();
    for part in parts {
        let game = games.iter().position(|&game| game == part.game).unwrap_or(games.len());
        games.extend((game == games.len()).then_some(part.game));
        let numbers = words(part.numbers).filter(|numbers| numbers.iter().all(|&x| x >> 62 == 0));
        roots.push((game, numbers.ok_or_else(|| {
            Error::new(ErrorKind::OutOfReach, format!("this position of {} is too large for a misère search", part.game))
                .with_hint("misère play has formulas only for Nim, one heap of Bash and one pair of Wythoff's game")
        })?));
    }
    let mut search = Search::new(games.iter().map(|game| game.rules()), Goal::Winner, budget);
    let mut classes = Vec::new();
    for ((game, numbers), part) in roots.iter().zip(parts) {
        if !search.parts.admits(*game, numbers)? {
            return Err(Error::input(format!("{numbers:?} is not a position of {}", part.game)));
        }
        classes.push(search.parts.sum(*game, numbers)?);
    }

    // Every option is needed, to count the winning moves, and the whole sum last.
    let (mut options, mut sums, mut bytes) = (Vec::new(), Vec::new(), 0);
    for (index, (game, numbers)) in roots.iter().enumerate() {
        let (mut seen, mut lefts) = (HashSet::new(), Vec::new());
        let listed = search.parts.movers[*game].0.options(numbers, &mut |left| {
            bytes += 200 + 24 * left.len() as u64 + 4 * classes.len() as u64;
            budget.hold(bytes, || "listing the moves".into())?;
            budget.check("moves", lefts.len() as u64)?;
            if seen.insert(left.to_vec()) {
                lefts.push(left.to_vec());
            }
            Ok(())
        });
        listed.or_else(Stop::into_result)?;
        for left in lefts {
            let changed = search.parts.sum(*game, &left)?;
            sums.push(parts::tidy(
                [&classes[..index], &[changed], &classes[index + 1..]].concat().concat(),
            ));
            options.push((parts[index].site.offset, left));
        }
    }
    sums.push(parts::tidy(classes.concat()));
    let mut results = search.solve_all(&sums)?;
    let (entry, length) = results.pop().unwrap_or((Entry::Win, None));
    let mut moves: Vec<_> =
        results.into_iter().zip(options).filter(|((entry, _), _)| entry.is_losing()).collect();
    moves.sort_by_key(|((_, length), _)| *length);
    let (winner, how) = match entry {
        Entry::Value(0) => (Winner::Second, "every move leaves a winning position"),
        Entry::Draw => {
            (Winner::Draw, "no move leaves a losing position, but play can go on for ever")
        }
        _ => (Winner::First, "some move leaves a losing position"),
    };
    Ok(Finding {
        winner,
        moves: moves
            .into_iter()
            .map(|(_, (offset, left))| (offset, left.into_iter().map(Natural::from).collect()))
            .collect(),
        length: length.map(u64::from),
        method: "misère search".into(),
        reason: format!("a search of misère play shows that {how}."),
        lesson: LESSON,
    })
}
