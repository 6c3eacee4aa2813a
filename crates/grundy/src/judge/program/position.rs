//! The code that makes a position of what was read.

use super::input::Input;
use crate::judge::problem::format::Sort;
use crate::judge::problem::measure::Measure;
use crate::judge::problem::placing::Piece;
use crate::lang::{Expr, Field, Fold, Kind, Order};
use crate::law::emit::plain;
use crate::law::emit::step::{Step, named, new, push, range};

/// What is done with the fields of a part.
type Each<'a> = &'a dyn Fn(&[String]) -> Vec<Step>;

impl Input<'_> {
    pub fn written<'m>(&mut self, measures: impl IntoIterator<Item = &'m Measure>) -> Vec<String> {
        let one = |measure| {
            let number = self.expr(measure);
            self.writer.write(&number)
        };
        measures.into_iter().map(one).collect()
    }

    /// The steps that hand `visit` each row of `piece`.
    pub fn rows(&mut self, piece: &Piece, visit: Each) -> Vec<Step> {
        let (measures, format) = (piece.measures(), &self.setup.format);
        let steps = if measures[0].expr().is_list() {
            let list = self.expr(&measures[0]);
            self.writer.each(&list, &|writer, item| visit(&[writer.write(&plain::value(item))]))
        } else {
            let row = self.written(measures);
            [self.prepared(), visit(&row)].concat()
        };
        let Some(array) = measures
            .iter()
            .find(|measure| measure.each != 0)
            .map(|measure| measure.each.trailing_zeros() as usize)
        else {
            return steps;
        };
        let count = match format.item_of(array) {
            item if item.has_any_length() => Expr::list(array).fold(Fold::Len),
            item => self.count(item),
        };
        let last = self.writer.write(&(count - 1));
        [self.prepared(), vec![range(&self.index, "0", &last, steps)]].concat()
    }

    /// The steps that put the numbers of `pieces` in a list, and its name.
    fn list(&mut self, pieces: &[Piece]) -> (Vec<Step>, String) {
        if let [Piece::Numbers(columns)] = pieces
            && let [only] = &columns[..]
            && let Some(at) = only.variable().filter(|_| only.each != 0)
        {
            return (Vec::new(), self.names[at].clone());
        }
        let name = self.writer.fresh("position");
        let filled = pieces.iter().flat_map(|piece| {
            self.rows(piece, &|row| row.iter().map(|number| push(&name, number)).collect())
        });
        ([Step::Start(name.clone())].into_iter().chain(filled).collect(), name)
    }

    /// The steps that make the fields of a position that has lists, and those fields.
    pub fn fields(&mut self) -> (Vec<Step>, Vec<String>) {
        let (setup, language, mut steps, mut fields) =
            (self.setup, self.language, Vec::new(), Vec::new());
        let (pieces, schema) = (&setup.placing.pieces[..], setup.sample.schema());
        let kinds = schema.map_or(&[Field::List][..], |schema| &schema.fields);
        if schema.is_some_and(|schema| schema.is_grid) {
            let grid = pieces[0].measures()[0]
                .variable()
                .map(|at| setup.format.item_of(at))
                .filter(|item| item.sort == Sort::Grid);
            for side in grid.map_or_else(
                || setup.placing.measures().collect(),
                |item| item.sides.iter().collect::<Vec<_>>(),
            ) {
                let side = self.expr(side);
                fields.push(self.writer.enclosed(&side, side.size > 1));
            }
            let blank = [
                Step::Start("cells".into()),
                range(&self.index, "1", &fields.join(" * "), vec![push("cells", "46")]),
            ];
            steps.extend(blank.into_iter().filter(|_| grid.is_none()));
            fields.push(
                language.lent(grid.map_or("cells", |item| &self.names[item.variables.start])),
            );
            return ([self.prepared(), steps].concat(), fields);
        }
        for (pieces, kind) in
            pieces.chunks(if kinds.len() == 1 { pieces.len() } else { 1 }).zip(kinds)
        {
            let field = match pieces[0].number().filter(|_| *kind == Field::Number) {
                Some(number) => self.expr(number),
                None => {
                    let (filled, name) = self.list(pieces);
                    steps.extend(filled);
                    if *kind == Field::Bag {
                        Kind::Arrange(Order::Rising, Box::new(named(&name))).into()
                    } else {
                        named(&name)
                    }
                }
            };
            let text = self.writer.write(&field);
            steps.extend(self.prepared());
            fields.push(if *kind == Field::Number { text } else { language.lent(&text) });
        }
        (steps, fields)
    }

    /// The steps that hand `visit` each part of a position of numbers.
    pub fn parts(&mut self, arity: usize, visit: Each) -> Vec<Step> {
        let pieces = &self.setup.placing.pieces;
        if self.setup.placing.is_of_numbers() {
            let row = self.written(self.setup.placing.measures());
            return self.prepared().into_iter().chain(row.chunks(arity).flat_map(visit)).collect();
        } else if pieces.iter().all(|piece| piece.measures().len() % arity == 0) {
            return pieces
                .iter()
                .flat_map(|piece| {
                    self.rows(piece, &|row| row.chunks(arity).flat_map(visit).collect())
                })
                .collect();
        }
        let ((mut steps, list), language, index) = (self.list(pieces), self.language, &self.index);
        let (length, field) = (self.writer.fresh("length"), |at| {
            language.member(&list, &format!("{arity} * {index} + {at}"))
        });
        steps.push(new(&length, &language.length(&list)));
        steps.push(range(
            index,
            "0",
            &format!("{length} / {arity} - 1"),
            visit(&(0..arity).map(field).collect::<Vec<_>>()),
        ));
        steps
    }
}
