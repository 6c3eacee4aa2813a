//! Boards as words: `5x8`, a picture, or the file of a picture or a graph.

use super::{MAX_FILE_BYTES, Notation};
use crate::base::{Error, Result};
use crate::catalog::position::Position;
use crate::catalog::{Ruleset, graph_game};
use crate::engines::board::{Board, Chomp, Placing, is_picture, sides};
use crate::math::parse_number;

impl Notation<'_> {
    /// The boards that `words` give, or `None` if they are to be read as numbers or names.
    pub(super) fn boards(&self, game: &Ruleset, words: &[&str]) -> Option<Result<Position>> {
        let boards: Result<Vec<_>> = match (game.engine().downcast::<Placing>(), words) {
            (Some(Placing::Graph(_)), []) => return Some(named(game.clone(), "all")),
            (Some(Placing::Graph(_)), _) | (None, []) => return None,
            (Some(_), []) => {
                Err(Error::input(say!(no_board_after, game)).with_hint(say!(board_example, game)))
            }
            (Some(kind), _) => words.iter().map(|word| self.board(game, kind, word)).collect(),
            (None, _) => {
                game.engine().downcast::<Chomp>()?;
                let bars = words.iter().map(|word| sides(word)).collect::<Option<Vec<_>>>()?;
                bars.into_iter().map(|sides| bar(game, sides?)).collect()
            }
        };
        Some(boards.map(Position::sum))
    }

    fn board(&self, game: &Ruleset, kind: &Placing, word: &str) -> Result<Position> {
        let is_number = parse_number(word).is_ok();
        if sides(word).is_some()
            || is_picture(word)
            || (is_number && matches!(kind, Placing::Queens))
        {
            return named(game.clone(), word);
        }
        if is_number {
            return Err(Error::input(say!(no_board, word)).with_hint(say!(board_as_one_word, game)));
        }
        let path = word.strip_prefix('@').unwrap_or(word);
        let position = self.read(path, MAX_FILE_BYTES).and_then(|text| {
            if matches!(kind, Placing::NodeKayles) && !is_picture(&text) {
                let build =
                    graph_game("node-kayles").ok_or_else(|| Error::input(say!(no_picture)))?;
                return named(self.on_graph(build, text, path)?, "all");
            }
            Position::new(game.clone(), [Board::parse(&text)?.number()])
        });
        position.map_err(|error| error.in_file(path))
    }
}

fn named(game: Ruleset, word: &str) -> Result<Position> {
    let number = game.engine().read(0, word)?;
    Position::new(game, [number])
}

fn bar(game: &Ruleset, (rows, columns): (usize, usize)) -> Result<Position> {
    Chomp::check_sides(rows, columns)?;
    Position::new(game.clone(), vec![columns; rows])
}
