//! How the numbers of a case make a position.

use super::format::{Format, Sort};
use super::measure::Measure;
use crate::base::{Budget, Error, Result};
use crate::catalog::{Notation, Position, Ruleset};
use crate::engines::board::Placing as Boards;
use crate::game::Layout;
use crate::judge::Case;
use crate::lang::{Binary, Expr, Family, Field, Kind, Member, Passage, Schema};
use crate::math::{Natural, index};

#[derive(Clone, Debug)]
pub(in crate::judge) enum Piece {
    /// A number or a list, or else columns that are read row by row.
    Numbers(Vec<Measure>),
    /// The first heap of a run and its last, or a column of each.
    Run([Measure; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Shape {
    /// Every so many numbers are a part of a sum.
    Parts(usize),
    /// Each part is a run of heaps.
    Runs,
    /// All the numbers are one position of a built-in game.
    Whole,
    Listed(Schema),
    /// As they would be typed: a board, or the vertices of a graph.
    Words,
}

#[derive(Clone, Debug)]
pub(in crate::judge) struct Placing {
    pub pieces: Vec<Piece>,
    pub shape: Shape,
}

impl Piece {
    pub fn measures(&self) -> &[Measure] {
        match self {
            Self::Numbers(columns) => columns,
            Self::Run(ends) => ends,
        }
    }

    /// Its measure, if it is one number.
    pub fn number(&self) -> Option<&Measure> {
        match self {
            Self::Numbers(columns) => columns.first().filter(|first| first.is_one_number()),
            Self::Run(_) => None,
        }
    }
}

/// `[x] * n` with at most three copies. Those decide a sum as all of them would, even one that may draw.
fn with_few_copies(item: &Expr) -> Expr {
    let op = |op, x, y| Expr::at(item.span, Kind::Binary(op, Box::new([x, y])));
    match &item.kind {
        Kind::Binary(Binary::Multiply, both) if both[0].is_list() => {
            let [list, copies] = *both.clone();
            let few = op(Binary::Add, 2.into(), op(Binary::Remainder, copies.clone(), 2.into()));
            op(Binary::Multiply, list, op(Binary::Min, copies, few))
        }
        _ => item.clone(),
    }
}

impl Placing {
    /// From the `position` line, or else from all names of `input` but those that have a bit in `others`.
    pub fn new(
        game: &Ruleset,
        format: &Format,
        (input, line): (&Passage, Option<&Passage>),
        others: u64,
        counts_moves: bool,
    ) -> Result<Self> {
        let names = &format.names;
        let own = (0..names.all.len()).filter(|&at| others >> at & 1 == 0 && names.all[at] != "_");
        let mut items = match line {
            Some(line) => line.items()?,
            None => own.map(|at| Expr::at(input.span, Kind::Name(names.all[at].clone()))).collect(),
        };
        let (line, mut pieces) = (line.unwrap_or(input), Vec::new());
        if let [Expr { kind: Kind::List(inner), .. }] = &items[..] {
            items = inner.clone();
        }
        if game.engine().layout() == Layout::Parts(1) && !game.is_misere() && !counts_moves {
            items = items.iter().map(with_few_copies).collect();
        }
        let has_runs = !game.is_misere() && game.on_runs().is_some();
        for item in &items {
            let item = if let Kind::Spread(list) = &item.kind { list } else { item };
            if let Kind::Members(set) = &item.kind
                && set.family == Family::Range
                && has_runs
            {
                let ends = [
                    names.measure(line, &set.arguments[0])?,
                    names.measure(line, &set.arguments[1])?,
                ];
                if ends.iter().all(|end| !end.expr().is_list()) {
                    pieces.push(Piece::Run(ends));
                    continue;
                }
            }
            let measure = names.measure(line, item)?;
            let group = |measure: &Measure| {
                let item = (measure.each != 0)
                    .then(|| format.item_of(measure.each.trailing_zeros() as usize))?;
                (item.variables.len() > 1 && !measure.expr().is_list())
                    .then_some(item.variables.start)
            };
            match pieces.last_mut() {
                Some(Piece::Numbers(columns))
                    if group(&measure).is_some()
                        && group(&measure) == group(&columns[0])
                        && game.schema().is_none_or(|schema| schema.fields.len() == 1) =>
                {
                    columns.push(measure)
                }
                _ => pieces.push(Piece::Numbers(vec![measure])),
            }
        }
        let shape = match (game.schema(), game.engine().layout()) {
            (Some(schema), _) => Shape::Listed(schema.clone()),
            _ if game.engine().has_names() => Shape::Words,
            _ if pieces.iter().any(|piece| matches!(piece, Piece::Run(_))) => Shape::Runs,
            (_, Layout::Parts(arity)) => Shape::Parts(arity),
            _ => Shape::Whole,
        };
        let placing = Self { pieces, shape };
        let hint = say!(how_names_make_position);
        placing
            .misfit(game, format)
            .map_or(Ok(placing), |cause| Err(line.error(cause).with_hint(hint)))
    }

    /// Why its pieces are no position of `game`.
    fn misfit(&self, game: &Ruleset, format: &Format) -> Option<crate::base::Message> {
        let sorts: Vec<Sort> = self
            .measures()
            .filter_map(Measure::variable)
            .map(|at| format.item_of(at).sort)
            .collect();
        let (count, are_numbers) = (self.pieces.len(), self.is_of_numbers());
        let has_letters = sorts.iter().any(|sort| matches!(sort, Sort::Text | Sort::Grid));
        match &self.shape {
            _ if count == 0 => Some(say!(input_has_no_position)),
            Shape::Parts(arity) if are_numbers && count % arity != 0 => {
                Some(say!(other_count, game, arity, count))
            }
            Shape::Parts(_) | Shape::Runs | Shape::Whole
                if has_letters && !game.rule().is_some_and(|rule| rule.is_of_members) =>
            {
                Some(say!(game_takes_numbers, game))
            }
            Shape::Listed(schema) => {
                let is_fit = |(piece, field): (&Piece, &Field)| {
                    piece.number().is_some() == (*field == Field::Number)
                };
                let fits = match schema.fields.len() {
                    _ if schema.is_grid => {
                        count == 1 && sorts == [Sort::Grid] || count == 2 && are_numbers
                    }
                    1 => true,
                    len => len == count && self.pieces.iter().zip(&schema.fields).all(is_fit),
                };
                (!fits).then(|| say!(other_shape, wanted = schema.wanted()))
            }
            _ => None,
        }
    }

    pub fn measures(&self) -> impl Iterator<Item = &Measure> {
        self.pieces.iter().flat_map(Piece::measures)
    }

    /// A bit for each name of the input that the position reads.
    pub fn reads(&self) -> u64 {
        self.measures().fold(0, |all, measure| all | measure.reads)
    }

    /// Whether each piece is one number.
    pub fn is_of_numbers(&self) -> bool {
        self.pieces.iter().all(|piece| piece.number().is_some())
    }

    /// Whether its parts are positions of `arity` numbers. Those of a built-in game may have more.
    pub fn fits(&self, arity: usize) -> bool {
        self.shape != Shape::Whole || self.is_of_numbers() && self.pieces.len() == arity
    }

    /// Whether a case can have more than one part.
    pub fn is_sum(&self) -> bool {
        match self.shape {
            Shape::Parts(arity) => !self.is_of_numbers() || self.pieces.len() > arity,
            Shape::Runs => true,
            _ => false,
        }
    }

    /// The parts among a position's `numbers`.
    pub fn parts<'a>(&self, numbers: &'a [Natural]) -> Vec<&'a [Natural]> {
        match self.shape {
            Shape::Parts(arity) => numbers.chunks(arity).collect(),
            Shape::Runs => numbers.chunks(2).collect(),
            _ => vec![numbers],
        }
    }

    /// The position's numbers, as its game encodes them. A grid starts with its rows and columns.
    pub fn numbers(&self, format: &Format, case: &Case, budget: &Budget) -> Result<Vec<Natural>> {
        let mut fields: Vec<Vec<Natural>> = Vec::new();
        for piece in &self.pieces {
            if let Some(item) = piece.measures()[0]
                .variable()
                .map(|at| format.item_of(at))
                .filter(|item| item.sort == Sort::Grid && self.shape != Shape::Parts(1))
            {
                let is_picture = !matches!(&self.shape, Shape::Listed(schema) if !schema.is_grid);
                fields.extend(
                    item.sides
                        .iter()
                        .filter(|_| is_picture)
                        .map(|side| side.naturals(case, budget))
                        .collect::<Result<Vec<_>>>()?,
                );
            }
            let mut columns = piece
                .measures()
                .iter()
                .map(|column| column.naturals(case, budget))
                .collect::<Result<Vec<_>>>()?;
            let rows = piece
                .measures()
                .iter()
                .zip(&columns)
                .filter(|(measure, _)| !measure.is_one_number());
            let rows = (0..rows.map(|(_, column)| column.len()).min().unwrap_or(1))
                .map(|row| columns.iter().map(move |column| &column[row % column.len()]));
            fields.push(match piece {
                Piece::Run(_) => {
                    rows.filter(|ends| ends.clone().is_sorted()).flatten().cloned().collect()
                }
                _ if self.shape == Shape::Runs => {
                    rows.flatten().flat_map(|heap| [heap.clone(), heap.clone()]).collect()
                }
                _ if columns.len() == 1 => columns.remove(0),
                _ => rows.flatten().cloned().collect(),
            });
        }
        if let (Shape::Listed(Schema { is_grid: true, .. }), [rows, columns]) =
            (&self.shape, &fields[..])
        {
            let [rows, columns] = [rows, columns].map(|side| index(&side[0]));
            crate::engines::board::check_sides(rows, columns)?;
            fields.push(vec![b'.'.into(); rows * columns]);
        }
        let mut numbers = match &self.shape {
            Shape::Listed(schema) if schema.fields.len() > 1 => schema.join(&fields),
            _ if fields.len() == 1 => fields.remove(0),
            _ => fields.into_iter().flatten().collect(),
        };
        match &self.shape {
            Shape::Listed(schema) if schema.arrange(&mut numbers).is_none() => {
                Err(Error::input(say!(other_shape, wanted = schema.wanted())))
            }
            Shape::Parts(arity) if numbers.len() % arity != 0 => {
                Err(Error::input(say!(numbers_left_over, count = numbers.len(), arity)))
            }
            _ => Ok(numbers),
        }
    }

    /// The position of `game` that has these numbers.
    pub fn position(&self, game: &Ruleset, numbers: &[Natural]) -> Result<Position> {
        let is_board = matches!(
            game.engine().downcast(),
            Some(Boards::Cram | Boards::NodeKayles | Boards::Queens)
        );
        let words = match numbers {
            [] if !game.has_lists() => return Ok(Position::sum([])),
            _ if self.shape != Shape::Words => {
                return Position::new(game.clone(), numbers.iter().cloned());
            }
            [rows, columns] if is_board => vec![format!("{rows}x{columns}")],
            [_, columns, cells @ ..]
                if is_board && self.pieces.len() == 1 && !self.is_of_numbers() =>
            {
                let rows = cells.chunks(columns.size().unwrap_or(1).max(1));
                vec![
                    rows.map(|row| row.iter().flat_map(Member::letter).collect())
                        .collect::<Vec<String>>()
                        .join("/"),
                ]
            }
            _ => numbers.iter().map(Natural::to_string).collect(),
        };
        Notation::new().position_in(game, &words)
    }
}
