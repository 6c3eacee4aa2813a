//! Reads a move as a person types it.

use super::MOST_MOVES;
use crate::number::Brief;
use crate::text::{plain, quote};
use crate::{Budget, BuiltIn, Error, Move, Natural, Position, Result, parse_number};

/// Words that do not tell one move from another.
const FILLERS: [&str; 22] = [
    "take", "from", "heap", "heaps", "pile", "stone", "stones", "and", "the", "of", "each",
    "cover", "put", "queen", "on", "bite", "move", "mark", "cell", "rest", "->", "a",
];
const LEAVING: [&str; 4] = ["to", "leave", "leaving", "->"];

fn tokens(text: &str) -> Vec<String> {
    let text: String = text.chars().map(plain).collect();
    let words = text
        .split(|c: char| c.is_whitespace() || ",()[]".contains(c))
        .filter(|word| !word.is_empty());
    words
        .map(|word| parse_number(word).map_or_else(|_| word.into(), |number| number.to_string()))
        .collect()
}

/// What tells a move from others. Cells may come in any order, and numbers may not.
fn gist(words: &[String], names: bool) -> Vec<String> {
    let is_filler = |word: &String| {
        FILLERS.contains(&&word.to_lowercase()[..])
            && !(names && word == "a" && words.last() == Some(word))
    };
    let mut gist: Vec<String> =
        words.iter().filter(|word| !is_filler(word)).map(|word| word.to_lowercase()).collect();
    if gist.iter().all(|word| word.starts_with(char::is_alphabetic)) {
        gist.sort();
    }
    gist
}

fn heaps(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut heaps: Vec<String> = words.filter(|word| word != "0").collect();
    heaps.sort();
    heaps
}

impl Position {
    /// The legal move that `text` gives: its words, such as `take 2 from heap 1` or `b2 c2`, or the
    /// position that it leaves, such as `to 1 4 5`. As many bare numbers as the position has are
    /// what is left, but for a lone heap, where the number is what is taken.
    ///
    /// # Errors
    /// If that is no legal move, or fits several. The error says why.
    pub fn read_move(&self, text: &str, budget: &Budget) -> Result<Move> {
        let (typed, now) = (tokens(text), self.numbers().cloned().collect::<Vec<_>>());
        let lead = typed.iter().rposition(|word| {
            LEAVING.contains(&&word.to_lowercase()[..]) && (word != "->" || typed[0] == "->")
        });
        let left = &typed[lead.map_or(0, |at| at + 1)..];
        let numbers: Vec<Natural> =
            left.iter().filter_map(|word| parse_number(word).ok()).collect();
        let is_position = lead.is_some()
            || (numbers.len() == left.len() && left.len() == now.len() && now.len() > 1);

        // Listing cannot reach a large take, so those that the text suggests are added.
        let falls = now
            .iter()
            .zip(&numbers)
            .filter(|(before, after)| before > after)
            .map(|(before, after)| before - after);
        let amounts: Vec<Natural> = numbers
            .iter()
            .take(1)
            .cloned()
            .chain(falls.take(1))
            .filter(|amount| !amount.is_zero())
            .collect();
        let mut moves: Vec<Move> = amounts.iter().flat_map(|amount| self.takes(amount)).collect();
        let is_of_takes =
            self.parts().all(|part| part.game.rules().takes(part.numbers, &Natural::ONE).is_some());
        moves.extend(self.moves(
            if is_of_takes { 1 } else { MOST_MOVES / now.len().div_ceil(20).max(1) },
            budget,
        )?);

        let names = self.parts().any(|part| part.game.rules().has_names());
        let said = gist(&typed, names);
        let tests: [&dyn Fn(&Move) -> bool; 4] = [
            &|option| !is_position && gist(&tokens(&option.action()), names) == said,
            &|option| {
                (is_position || typed.len() == left.len() && !is_of_takes)
                    && tokens(&option.to().words().collect::<Vec<_>>().join(" ")) == left
            },
            &|option| {
                is_position
                    && !is_of_takes
                    && heaps(option.to().words()) == heaps(left.iter().cloned())
            },
            &|option| {
                !is_position
                    && !said.is_empty()
                    && gist(&tokens(&option.action()), names).starts_with(&said)
            },
        ];
        for (test, is_exact) in tests.into_iter().zip([false, true, true, false]) {
            let mut fitting = moves.iter().filter(|option| test(option));
            let Some(first) = fitting.next() else { continue };
            return match fitting
                .find(|other| !is_exact && heaps(other.to().words()) != heaps(first.to().words()))
            {
                None => Ok(first.clone()),
                Some(other) => {
                    Err(Error::input(format!("{} fits more than one move", quote(text.trim())))
                        .with_hint(format!(
                            "say what is left, as in {} or {}",
                            leaving(first),
                            leaving(other)
                        )))
                }
            };
        }
        let example = moves.last().map(|option| {
            format!("one move is {}, or {}", quote(&option.action()), leaving(option))
        });
        let taken = (!is_position && is_of_takes).then_some(&numbers[..]);
        Err(Error::input(format!(
            "{} is not a legal move{}",
            quote(text.trim()),
            self.obstacle(taken.unwrap_or_default(), &now)
        ))
        .with_hint(example.unwrap_or("there is no move".into())))
    }

    /// Why no move takes the first of `numbers` from the heap that the second names.
    fn obstacle(&self, numbers: &[Natural], heaps: &[Natural]) -> String {
        let heap = numbers.get(1).map(|heap| {
            usize::try_from(heap).ok().and_then(|heap| heaps.get(heap.checked_sub(1)?))
        });
        match (numbers, heap.unwrap_or(heaps.iter().max())) {
            ([amount, ..], _) if amount.is_zero() => ": a move takes at least 1".into(),
            ([_, heap], None) => format!(": there is no heap {}", Brief(heap)),
            ([amount, ..], Some(size)) if amount > size => {
                format!(": there are only {} to take", Brief(size))
            }
            _ => {
                let name =
                    self.parts().next().map(|part| part.game.to_string()).unwrap_or_default();
                let (stem, argument) = name.split_once(':').unwrap_or((&name, ""));
                let game = BuiltIn::all().find(|game| {
                    game.name().split(':').next() == Some(stem)
                        && game.name().contains(':') != argument.is_empty()
                });
                let rule = game
                    .filter(|_| self.is_one_game())
                    .and_then(|game| game.rule().split('.').next());
                rule.map(|rule| {
                    format!(". The rule: {}", rule.replace(" M ", &format!(" {argument} ")))
                })
                .unwrap_or_default()
            }
        }
    }
}

fn leaving(option: &Move) -> String {
    quote(&format!("to {}", option.to().words().collect::<Vec<_>>().join(" ")))
}
