//! Reads, draws and solves the boards of a placing game.

use std::cell::RefCell;
use std::sync::Arc;

use super::free_cells::FreeCells;
use super::picture::Board;
use super::placing::{Graph, MOST_CELLS, Placing};
use super::search::{BoardSearch, Frame, MOST_BITS, search};
use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::game::{Action, Engine, Mover, Moves, Need, Picture, Shapes, Site, Study};
use crate::math::{Natural, Nimber, index, parse_number};

impl Engine for Placing {
    fn name(&self) -> String {
        match self {
            Self::Cram => "cram".into(),
            Self::NodeKayles => "node-kayles".into(),
            Self::Queens => "queens".into(),
            Self::Graph(graph) => format!("node-kayles:{}", graph.named.file),
        }
    }

    fn has_names(&self) -> bool {
        true
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        for number in numbers {
            let board = Board::from_number(number);
            let is_of_graph =
                |graph: &Graph| (board.rows, board.columns) == (1, graph.covered.len());
            if board.number() != *number
                || matches!(self, Self::Graph(graph) if !is_of_graph(graph))
            {
                return Err(Error::input(say!(number_is_no_board)).with_hint(say!(board_in_words)));
            }
            if board.free_cells().count() > MOST_CELLS || Frame::of(self, &board).bits() > MOST_BITS
            {
                let cause = say!(board_too_large, most_cells = MOST_CELLS, most_bits = MOST_BITS);
                return Err(Error::new(ErrorKind::OutOfReach, cause));
            }
        }
        Ok(())
    }

    fn read(&self, _: usize, word: &str) -> Result<Natural> {
        let board = match (self, super::picture::sides(word)) {
            (Self::Graph(graph), _) if graph.covered.is_empty() => {
                return Err(Error::new(
                    ErrorKind::OutOfReach,
                    say!(graph_too_large, most_cells = MOST_CELLS),
                ));
            }
            (Self::Graph(graph), _) => {
                let mut board = Board::full(1, graph.covered.len())?;
                if word != "all" {
                    board.free.fill(false);
                    for name in word.split(',').filter(|name| !name.is_empty() && word != "none") {
                        board.free[index(graph.named.find(name)?)] = true;
                    }
                }
                board
            }
            (_, Some(sides)) => sides.and_then(|(rows, columns)| Board::full(rows, columns))?,
            (Self::Queens, None) if !super::picture::is_picture(word) => {
                let side = index(parse_number(word)?);
                Board::full(side, side)?
            }
            _ => Board::parse(word)?,
        };
        Ok(board.number())
    }

    fn label(&self, _: usize, number: &Natural) -> String {
        let board = Board::from_number(number);
        let Self::Graph(graph) = self else { return board.word() };
        match board.free_cells().map(|vertex| graph.named.name(vertex)).collect::<Vec<_>>() {
            // A lone vertex's comma tells it from the two words below.
            names if names.len() == 1 && ["all", "none"].contains(&&names[0][..]) => {
                format!("{},", names[0])
            }
            names if names.len() == board.columns => "all".into(),
            names if names.is_empty() => "none".into(),
            names => names.join(","),
        }
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(FreeCells::new(self.clone()))
    }

    fn shapes(&self, part: &[Natural], budget: &Budget) -> Result<Option<Arc<dyn Shapes>>> {
        let shapes: Box<dyn Shapes> =
            search(self, &Board::from_number(&part[0]), String::new(), budget);
        Ok(Some(shapes.into()))
    }

    fn options(&self, part: &[Natural], moves: &mut Moves) -> Result<bool> {
        let board = Board::from_number(&part[0]);
        for placement in self.placements(&board) {
            moves.push_said(
                [board.without(&placement.taken).number()],
                self.action(&board, &placement),
            );
        }
        Ok(true)
    }

    fn check_table(&self) -> Result<()> {
        Err(super::no_table(self))
    }

    fn resumes(&self) -> bool {
        true
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        _: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        let mut boards: Vec<Searched> = Vec::new();
        for part in parts {
            if boards.iter().all(|known| known.number != part[0]) {
                let edges = if let Self::Graph(graph) = self {
                    format!(" {:?}", graph.covered)
                } else {
                    String::new()
                };
                let board = Board::from_number(&part[0]);
                let name = format!("{} {}{edges}", self.name(), self.label(0, &part[0]));
                // Each board keeps its table until its moves are found.
                let mut search = search(self, &board, name, &budget.shared_among(parts.len()));
                let value = search.value(&board)?;
                search.save()?;
                boards.push(Searched {
                    number: part[0].clone(),
                    value,
                    search: RefCell::new(search),
                });
            }
        }
        Ok(Box::new(Boards { kind: self, boards }))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let board = Board::from_number(&from[0]);
        self.placement_to(&board, &to[0]).map_or_else(
            || Action::naming(Message::default(), &[]),
            |placement| self.action(&board, &placement),
        )
    }

    fn draw(&self, from: &[Natural], to: Option<(&[Natural], &Action)>) -> Option<Picture> {
        let board =
            Some(Board::from_number(&from[0])).filter(|_| !matches!(self, Self::Graph(_)))?;
        let placement = to.and_then(|(_, action)| {
            self.placements(&board)
                .into_iter()
                .find(|placement| self.action(&board, placement) == *action)
        });
        Some(Picture::new(board.rows, board.columns, |row, column| {
            match (row * board.columns + column, &placement) {
                (cell, Some(placement)) if placement.chosen.contains(&cell) => 'O',
                (cell, Some(placement)) if placement.taken.contains(&cell) => 'x',
                (cell, _) if board.free[cell] => '.',
                _ => '#',
            }
        }))
    }
}

struct Searched {
    number: Natural,
    value: Nimber,
    search: RefCell<Box<dyn BoardSearch>>,
}

struct Boards<'a> {
    kind: &'a Placing,
    boards: Vec<Searched>,
}

impl Boards<'_> {
    fn searched(&self, part: &[Natural]) -> &Searched {
        self.boards.iter().find(|board| board.number == part[0]).unwrap_or(&self.boards[0])
    }
}

impl Study for Boards<'_> {
    fn method(&self) -> Message {
        say!(pruning_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.searched(part).value.clone())
    }

    fn nodes(&self) -> Option<u64> {
        Some(self.boards.iter().map(|board| board.search.borrow().nodes()).sum())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (board, mut search) =
            (Board::from_number(&part[0]), self.searched(part).search.borrow_mut());
        let placements = self.kind.placements(&board);
        // A value is at most the number of moves.
        if *target.as_natural() >= placements.len().into() {
            return Ok(true);
        }
        for placement in placements {
            if !moves.wants_more() {
                return search.save().map(|()| false);
            }
            let left = board.without(&placement.taken);
            match search.has_value(&left, target) {
                Ok(true) => moves.push_said([left.number()], self.kind.action(&board, &placement)),
                Ok(false) => {}
                // The value is known by now, and is worth more than the rest of the moves.
                Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                    return Ok(false);
                }
                Err(error) => return Err(error),
            }
        }
        search.save().map(|()| true)
    }

    fn working(&self, part: &[Natural]) -> Message {
        let caveat = if let Placing::Graph(graph) = self.kind { graph.named.caveat } else { None };
        say!(
            board_working,
            board = self.kind.label(0, &part[0]),
            value = self.searched(part).value,
            caveat
        )
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        say!(board_lesson)
    }
}
