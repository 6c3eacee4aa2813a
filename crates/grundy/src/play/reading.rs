//! Reads a move as a person types it.

use super::MOST_MOVES;
use crate::number::Brief;
use crate::text::{plain, quote};
use crate::{Budget, BuiltIn, Error, Move, Natural, Position, Result, parse_number};

/// Words that do not tell one move from another.
const FILLERS: [&str; 21] = [
    "take", "remove", "from", "heaps", "piles", "stone", "stones", "and", "the", "of", "each",
    "cover", "put", "queen", "on", "bite", "move", "mark", "cell", "rest", "->",
];
const HEAP: [&str; 3] = ["heap", "pile", "row"];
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

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What tells a move from others: an amount and then its heap, or cells in any order.
fn gist(words: &[String]) -> Vec<String> {
    let mut words: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
    let first = words.iter().position(|word| is_number(word)).unwrap_or(0);
    // In "heap 1 take 3" and "both 2", the place comes first.
    if words[..first].iter().any(|word| word == "both") {
        words.rotate_left(first);
    } else if words[..first].iter().any(|word| HEAP.contains(&&word[..]) || word == "from") {
        words.rotate_left(first + 1);
    }
    let is_article = |at: usize| words[at] == "a" && at + 1 < words.len();
    let is_kept = |&at: &usize| {
        !FILLERS.iter().chain(&HEAP).any(|filler| *filler == words[at]) && !is_article(at)
    };
    let mut gist: Vec<String> =
        (0..words.len()).filter(is_kept).map(|at| words[at].clone()).collect();
    if !gist.iter().any(|word| is_number(word)) {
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
        let said = gist(&typed);
        let numbers: Vec<Natural> = if lead.is_some() { left } else { &said }
            .iter()
            .filter_map(|word| parse_number(word).ok())
            .collect();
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

        if is_of_takes
            && !is_position
            && typed.len() > 1
            && typed.iter().all(|word| is_number(word))
        {
            return Err(Error::input(format!("{} may mean several things", quote(text.trim())))
                .with_hint("write `take 2 from heap 1`, or all the numbers that are left"));
        }
        let tests: [&dyn Fn(&Move) -> bool; 4] = [
            &|option| !is_position && gist(&tokens(&option.action())) == said,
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
                    && gist(&tokens(&option.action())).starts_with(&said)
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
        let is_plain = said.iter().all(|word| is_number(word) || word == "both");
        let cause = match (is_of_takes && !is_position, is_plain) {
            (true, false) => "is not understood as a move".into(),
            (true, true) => format!(
                "is not a legal move{}",
                self.obstacle(&numbers, &now, said.contains(&"both".into()))
            ),
            _ => format!("is not a legal move{}", self.obstacle(&[], &now, false)),
        };
        Err(Error::input(format!("{} {cause}", quote(text.trim())))
            .with_hint(example.unwrap_or("there is no move".into())))
    }

    /// Why no move takes the first of `numbers` from the heap that the second names.
    fn obstacle(&self, numbers: &[Natural], heaps: &[Natural], is_from_both: bool) -> String {
        let heap = numbers.get(1).map(|heap| {
            usize::try_from(heap).ok().and_then(|heap| heaps.get(heap.checked_sub(1)?))
        });
        match (
            numbers,
            heap.unwrap_or(if is_from_both { heaps.iter().min() } else { heaps.iter().max() }),
        ) {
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
                    .and_then(|game| game.rule().trim_end_matches('.').split(". It is").next());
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
