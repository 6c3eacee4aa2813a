//! A position as boards of cells, and each move as the cells that a person clicks to make it.

use std::ops::Range;

use serde::Serialize;

use crate::base::Locale;
use crate::catalog::{Move, Part, Position, Ruleset};
use crate::engines::classic::coins::{Coins, heads};
use crate::engines::classic::{game::ClassicEngine, multiple::MultipleNim};
use crate::engines::heap::HeapGame;
use crate::engines::heap_game;
use crate::game::{Mark, cell_name};
use crate::lang::{Field, Member};
use crate::math::{Natural, index};

const MOST_BOARDS: usize = 64;
const MOST_CELLS: usize = 1024;
const MOST_STONES: usize = 60;
/// The moves of all heaps that are drawn must be among those that are listed.
const MOST_STONES_IN_ALL: usize = 300;
/// Equal members of a list give many ways to one move.
const MOST_WAYS: usize = 32;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Grid,
    /// A heap that is taken from its end.
    Stones,
    /// A heap that a take may split.
    Pins,
    /// Too many stones to draw.
    Amount,
    /// Too many pins to draw.
    Row,
    /// The numbers, letters or names of any other part.
    Tiles,
}

#[derive(Serialize)]
struct Board {
    kind: Kind,
    /// Its marks or members. A heap has its size alone.
    cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<usize>,
    /// The number of its part, from 1.
    part: usize,
    /// The number by which moves call a heap.
    heap: usize,
}

/// The index of a board, and of a cell in it.
type Cell = (usize, usize);

#[derive(Default, Serialize)]
pub(super) struct Click {
    /// Words that name this move alone.
    typed: String,
    action: String,
    /// What is clicked to make it, which is nothing if it must be typed, and all that it changes.
    keys: Vec<Cell>,
    cells: Vec<Cell>,
}

/// It has no boards if the position is too large to draw.
#[derive(Serialize)]
pub(super) struct Scene {
    boards: Vec<Board>,
    #[serde(skip)]
    locale: Locale,
}

impl Scene {
    pub fn new(position: &Position, locale: Locale) -> Self {
        let stones = position.numbers().map(index).fold(0, usize::saturating_add);
        let parts = position.parts().zip(1..).take(MOST_BOARDS + 1);
        let boards: Vec<_> =
            parts.flat_map(|(part, number)| boards(part, number, stones)).collect();
        let cells: usize = boards.iter().map(|board| board.cells.len()).sum();
        let fits = boards.len() <= MOST_BOARDS && cells <= MOST_CELLS;
        Self { boards: if fits { boards } else { Vec::new() }, locale }
    }

    /// The ways to make one of its moves. The first leaves just what the move says.
    pub fn clicks(&self, played: &Move) -> Vec<Click> {
        let (part, number) = (played.from.part_at(played.spot), played.part());
        let first = self.boards.iter().position(|board| board.part == number);
        let Some((at, board)) = first.map(|at| (at, &self.boards[at])) else {
            return vec![self.click(played)];
        };
        let on_board = |cells: Vec<usize>| Vec::from_iter(cells.into_iter().map(|cell| (at, cell)));
        let click = |played: &Move, keys, cells| Click {
            keys: on_board(keys),
            cells: on_board(cells),
            ..self.click(played)
        };
        let whole = |played: &Move, cells: Vec<usize>| click(played, cells.clone(), cells);
        match board.kind {
            Kind::Grid => {
                let (keys, cells) = on_grid(board, played);
                vec![click(played, keys, cells)]
            }
            Kind::Stones | Kind::Amount | Kind::Row => vec![self.take(played, at)],
            Kind::Pins => {
                let both = [Some(played.clone()), played.mirrored()].into_iter().flatten();
                let ways = |played: Move| {
                    Vec::from_iter(
                        knocked(index(&part.numbers[0]), &played.left)
                            .into_iter()
                            .map(|pins| whole(&played, pins.collect())),
                    )
                };
                both.flat_map(ways).collect()
            }
            // Coins that are not drawn are the places of the heads, but a move also turns tails.
            Kind::Tiles if part.game.engine().downcast::<ClassicEngine<Coins>>().is_some() => {
                let (before, after) =
                    (coin_row(part.game, part.numbers), coin_row(part.game, &played.left));
                let (before, after) = before.zip(after).unwrap_or_default();
                let is_turned = |&at: &usize| before[at] != (after.get(at) == Some(&true));
                vec![whole(played, (0..before.len()).filter(is_turned).collect())]
            }
            Kind::Tiles => {
                let game = part.game.after_a_move();
                let to: Vec<_> = game
                    .engine()
                    .layout()
                    .cut(&played.left)
                    .into_iter()
                    .map(|part| tiles(game, part))
                    .collect();
                let is_bag = part.game.schema().is_some_and(|schema| schema.fields == [Field::Bag]);
                let ways = if is_bag {
                    taken_from_bag(&board.cells, &to.concat())
                } else {
                    changed(&board.cells, &to)
                };
                ways.into_iter().map(|cells| whole(played, cells)).collect()
            }
        }
    }

    /// A move that has been made, with those of its cells that are still where they were.
    pub fn trace(&self, played: &Move) -> Click {
        let before = Self::new(&played.from, self.locale);
        let mut click =
            before.clicks(played).into_iter().next().unwrap_or_else(|| self.click(played));
        let stays = |&(at, _): &Cell| match (&before.boards[at], self.boards.get(at)) {
            (old, Some(new))
                if before.boards.len() == self.boards.len() && old.kind == new.kind =>
            {
                old.kind == Kind::Stones
                    || old.kind != Kind::Pins
                        && (old.columns, old.cells.len()) == (new.columns, new.cells.len())
            }
            _ => false,
        };
        click.keys.retain(stays);
        click.cells.retain(stays);
        click
    }

    fn click(&self, played: &Move) -> Click {
        // The words of a split do not say on which side each heap is.
        let is_split = played.left.len() > 1 && played.from.part_at(played.spot).game.is_of_heaps();
        let typed = match is_split && !played.from.has_varied_parts() {
            true => format!("to {}", played.to().words().collect::<Vec<_>>().join(" ")),
            false => played.said().to_string(),
        };
        let played = played.clone().in_locale(self.locale);
        Click { typed, action: played.action(), ..Click::default() }
    }

    /// A take from the heaps that start with board `first`. One stone names a take from one heap.
    fn take(&self, played: &Move, first: usize) -> Click {
        let heaps = played.from.part_at(played.spot).numbers.iter().enumerate();
        let left = |at: usize| played.left.get(at).map_or(0, index);
        let is_drawn = |board: &Board| (board.kind, board.part) == (Kind::Stones, played.part());
        let drawn = heaps.filter(|(at, _)| self.boards.get(first + at).is_some_and(is_drawn));
        let cells: Vec<Cell> = drawn
            .flat_map(|(at, size)| (left(at)..index(size)).map(move |stone| (first + at, stone)))
            .collect();
        let is_from_one = !played.described().marks.contains(&Mark::Both);
        Click {
            keys: Vec::from_iter(cells.first().copied().filter(|_| is_from_one)),
            cells,
            ..self.click(played)
        }
    }
}

/// `stones` is how many the whole position has.
fn boards(part: Part, number: usize, stones: usize) -> Vec<Board> {
    let engine = part.game.engine();
    let board = |kind, cells| Board {
        kind,
        cells,
        columns: None,
        part: number,
        heap: part.site.offset + 1,
    };
    if let Some(picture) = engine.draw(part.numbers, None) {
        let cells = picture.marks.iter().map(char::to_string).collect();
        return vec![Board { columns: Some(picture.columns), ..board(Kind::Grid, cells) }];
    }
    if let Some(row) = coin_row(part.game, part.numbers) {
        let faces = row.into_iter().map(|is_head| if is_head { "●" } else { "○" }.into());
        return vec![board(Kind::Tiles, faces.collect())];
    }
    let is_drawn = |size: &Natural| index(size) <= MOST_STONES && stones <= MOST_STONES_IN_ALL;
    // The cap on a take shows in the stones that can be clicked.
    if engine.downcast::<ClassicEngine<MultipleNim>>().is_some() && is_drawn(&part.numbers[0]) {
        return vec![board(Kind::Stones, vec![part.numbers[0].to_string()])];
    }
    let kind = match heap_game(engine) {
        Some(HeapGame::Code(_)) => Kind::Pins,
        Some(_) => Kind::Stones,
        None if engine.takes(part.numbers, &Natural::ONE).is_some() => Kind::Stones,
        None => return vec![board(Kind::Tiles, tiles(part.game, part.numbers))],
    };
    let large = if kind == Kind::Pins { Kind::Row } else { Kind::Amount };
    let heap = |(size, heap): (&Natural, usize)| Board {
        heap,
        ..board(if is_drawn(size) { kind } else { large }, vec![size.to_string()])
    };
    part.numbers.iter().zip(part.site.offset + 1..).map(heap).collect()
}

/// For a game on a short row of coins, whether each is a head, up to the last that is.
fn coin_row(game: &Ruleset, part: &[Natural]) -> Option<Vec<bool>> {
    game.engine().downcast::<ClassicEngine<Coins>>().filter(|coins| coins.0.0.len() == 1)?;
    let places: Vec<usize> = heads(part, 1).iter().map(|head| index(&head[0])).collect();
    let last = Some(places.last().copied().unwrap_or(0)).filter(|&last| last <= MOST_STONES)?;
    Some((1..=last).map(|place| places.contains(&place)).collect())
}

fn tiles(game: &Ruleset, part: &[Natural]) -> Vec<String> {
    let part = &part[..part.len().min(MOST_CELLS + 1)];
    match game.schema().filter(|schema| schema.fields.len() == 1) {
        Some(schema) if schema.is_text(0) => {
            part.iter().map(|member| member.letter().unwrap_or('?').into()).collect()
        }
        Some(_) => part.iter().map(Natural::to_string).collect(),
        None => game.words(part),
    }
}

/// The cells that a move names, and those that it changes.
fn on_grid(board: &Board, played: &Move) -> (Vec<usize>, Vec<usize>) {
    let (marks, columns) = (played.described().marks, board.columns.unwrap_or(1));
    let is_named =
        |cell: &usize| marks.contains(&Mark::Name(cell_name(cell / columns, cell % columns)));
    let after = played.drawn().map_or(Vec::new(), |picture| picture.marks);
    let changed = (0..after.len()).filter(|&cell| !board.cells[cell].starts_with(after[cell]));
    let changed: Vec<usize> = changed.collect();
    (changed.iter().copied().filter(is_named).collect(), changed)
}

/// The pins that go from a row of `size`, at either end if one row is `left`. A bare split has the pin after it.
fn knocked(size: usize, left: &[Natural]) -> Vec<Range<usize>> {
    match Vec::from_iter(left.iter().map(index).filter(|&row| row > 0))[..] {
        [] => Vec::from_iter(Some(0..size)),
        [row] => vec![row..size, 0..size - row],
        [first, .., last] => Vec::from_iter(Some(first..(size - last).max(first + 1))),
    }
}

/// Each set of members whose change makes the parts `to` of `from`.
fn changed(from: &[String], to: &[Vec<String>]) -> Vec<Vec<usize>> {
    let (Some(first), Some(last)) = (to.first(), to.last()) else {
        return vec![(0..from.len()).collect()];
    };
    if to.len() == 1 && first.len() == from.len() {
        return vec![(0..from.len()).filter(|&at| from[at] != first[at]).collect()];
    }
    let start = from.iter().zip(first).take_while(|(x, y)| x == y).count();
    let kept = from.iter().rev().zip(last.iter().rev()).take_while(|(x, y)| x == y).count();
    let spans: Vec<Range<usize>> = match from.len().checked_sub(first.len()) {
        // Some members go, and their neighbours may be just like them.
        Some(gone) if to.len() == 1 && start + kept >= first.len() => {
            (first.len() - kept..=start).rev().take(MOST_WAYS).map(|at| at..at + gone).collect()
        }
        _ => {
            let start = start.min(from.len().saturating_sub(1));
            Vec::from_iter(Some(start..(from.len() - kept).max(start + 1).min(from.len())))
        }
    };
    spans.into_iter().map(Vec::from_iter).collect()
}

/// Each set of members of a bag that are no longer in `to`.
fn taken_from_bag(from: &[String], to: &[String]) -> Vec<Vec<usize>> {
    let (mut ways, mut start) = (vec![Vec::new()], 0);
    for equal in from.chunk_by(String::eq) {
        let kept = to.iter().filter(|member| **member == equal[0]).count();
        let gone = equal.len().saturating_sub(kept);
        let firsts = start..=start + if gone > 0 { kept } else { 0 };
        let longer = |way: &Vec<usize>| {
            Vec::from_iter(
                firsts.clone().map(|at| way.iter().copied().chain(at..at + gone).collect()),
            )
        };
        ways = ways.iter().flat_map(longer).take(MOST_WAYS).collect();
        start += equal.len();
    }
    ways
}
