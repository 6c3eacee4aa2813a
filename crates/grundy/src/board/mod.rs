//! Games on boards: Cram, Node Kayles, queens and Chomp. `docs/boards.md` explains the methods.

mod bits;
mod chomp;
mod chomp_table;
mod cram;
mod engine;
mod grid;
mod node_kayles;
mod picture;
mod placing;

use std::sync::Arc;

pub(crate) use chomp::Chomp;
pub(crate) use placing::Kind;

use crate::graph::NamedGraph;
use crate::rules::Rules;
use crate::{Error, ErrorKind, Position, Result, Ruleset};

fn no_table(game: &dyn Rules) -> Error {
    Error::input(format!("{} is played on boards, so it has no table and no law", game.name()))
        .with_hint("`solve` takes one board")
}

fn check_chomp_sides(rows: usize, columns: usize) -> Result<()> {
    let cause = || format!("a side of a bar has at most {} cells", chomp::LONGEST_SIDE);
    (rows.max(columns) <= chomp::LONGEST_SIDE)
        .then_some(())
        .ok_or_else(|| Error::new(ErrorKind::OutOfReach, cause()))
}

/// The boards that `words` give, if `game` has a notation for them. `read` gives a file's text.
pub(crate) fn position(
    game: &Ruleset,
    words: &[&str],
    read: impl Fn(&str) -> Result<String>,
) -> Option<Result<Position>> {
    let name = game.to_string();
    let whole =
        |game: Ruleset, word: &str| Position::new(game.clone(), [game.rules().read(0, word)?]);
    let board = |word: &&str| match (&name[..], picture::sides(word)) {
        ("chomp", Some(sides)) => {
            let (rows, columns) = sides?;
            check_chomp_sides(rows, columns)
                .and_then(|()| Position::new(game.clone(), vec![columns; rows]))
        }
        (_, Some(_)) => whole(game.clone(), word),
        _ if picture::is_picture(word)
            || (name == "queens" && crate::parse_number(word).is_ok()) =>
        {
            whole(game.clone(), word)
        }
        _ if crate::parse_number(word).is_ok() => Err(Error::input(format!("{word} is no board"))
            .with_hint(format!("give its rows and columns as one word: {name} 4x5"))),
        _ => {
            let path = word.strip_prefix('@').unwrap_or(word);
            let from_file = read(path).and_then(|text| {
                match name == "node-kayles" && !picture::is_picture(&text) {
                    true => whole(
                        Ruleset::from_rules(Arc::new(Kind::on_graph(NamedGraph::parse(
                            &text, path,
                        )?))),
                        "all",
                    ),
                    false => Position::new(game.clone(), [picture::Board::parse(&text)?.number()]),
                }
            });
            from_file.map_err(|error| error.in_file(path))
        }
    };
    match (&name[..], words) {
        (_, []) if name.starts_with("node-kayles:") => Some(whole(game.clone(), "all")),
        ("cram" | "node-kayles" | "queens", []) => {
            Some(Err(Error::input(format!("{name} has no board after it"))
                .with_hint(format!("for example: {name} 4x5"))))
        }
        ("chomp", _)
            if words.is_empty() || !words.iter().all(|word| picture::sides(word).is_some()) =>
        {
            None
        }
        ("cram" | "node-kayles" | "queens" | "chomp", _) => {
            Some(words.iter().map(board).collect::<Result<Vec<_>>>().map(Position::sum))
        }
        _ => None,
    }
}
