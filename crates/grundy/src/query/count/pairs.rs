//! Counts Beatty pairs and cones, by floor sums.

use dashu_int::IBig;

use super::listed;
use super::question::{Question, Span, Totals};
use crate::base::Result;
use crate::lang::{Expr, Kind};
use crate::law::Assumption;
use crate::math::{Figure, Natural, triangle};

/// Past this, the axes and the diagonal are each all alike, and the figure has no exception.
const EARLY: u8 = 16;

/// A count, and the sums of the two numbers.
type Moments = [IBig; 3];

/// `None` unless the game, or its conjectured `law`, has a figure, and the question is of a box, or
/// of what lies on some sides of its diagonal.
pub(super) fn totals(question: &Question, law: Option<&Assumption>) -> Result<Option<Totals>> {
    let figure = match law {
        // A `where` could cut any part out of it.
        Some(law) => law
            .whole_formula()
            .and_then(|formula| formula.figure)
            .filter(|_| question.game.rule().is_none_or(|rule| rule.first().domain.is_empty())),
        None => question.game.engine().figure().filter(|_| !question.misere),
    };
    let is_number = |side: &Expr| matches!(side.kind, Kind::Slot(0 | 1));
    let compares = |test: &Expr| match &test.kind {
        Kind::Binary(op, sides) => op.compares() && sides.iter().all(is_number),
        _ => false,
    };
    let is_simple = question.is_plain()
        && question.condition.as_ref().is_none_or(|test| compares(&test.fields()[0]));
    let Some(figure) = figure.filter(|_| is_simple) else { return Ok(None) };
    let Some([constant, of_a, of_b]) = question.linear_sum()? else { return Ok(None) };
    let one_by_one = |spans: &[Span]| listed::totals(&Question { spans, ..question.clone() }, law);
    let is_counted = |point: [u8; 2]| {
        let spans = point.map(|number| Span {
            name: String::new(),
            first: number.into(),
            last: number.into(),
        });
        one_by_one(&spans).map(|totals| totals.count.is_one())
    };
    let (far, condition) = (4 * EARLY, question.function(&question.condition, 1));
    let lines = [is_counted([0, far])?, is_counted([far, 0])?, is_counted([far, far])?];
    let shape = Shape {
        figure,
        winning: question.winning,
        lines,
        sides: [condition(&[1, 2])? != 0, condition(&[2, 1])? != 0],
    };
    let by_shape = |spans: &[Span], sign: i8| {
        let [count, a, b] = shape.within(spans).map(|moment| moment * sign);
        Totals { sum: &constant * &count + &of_a * a + &of_b * b, count }
    };
    let early: Vec<Span> = question
        .spans
        .iter()
        .map(|span| Span { last: span.last.clone().min(EARLY.into()), ..span.clone() })
        .collect();
    let mut totals = by_shape(question.spans, 1);
    if early.iter().all(|span| span.len() > Natural::ZERO) {
        totals += by_shape(&early, -1);
        totals += one_by_one(&early)?;
    }
    Ok(Some(totals))
}

/// What is counted, but for exceptions near the origin.
struct Shape {
    figure: Figure,
    winning: bool,
    /// Whether the lines a = 0, b = 0 and a = b are, and whether anything is where a < b and where b < a.
    lines: [bool; 3],
    sides: [bool; 2],
}

impl Shape {
    fn within(&self, spans: &[Span]) -> Moments {
        let [a, b] = [&spans[0], &spans[1]].map(|span| {
            [(IBig::from(span.last.clone()), 1), (IBig::from(span.first.clone()) - 1u8, -1)]
        });
        let corners = a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
        add(corners
            .map(|((a, up), (b, right))| self.upto(a, b).map(|moment| moment * (up * right))))
    }

    fn upto(&self, a: &IBig, b: &IBig) -> Moments {
        if *a.min(b) < IBig::ZERO {
            return Moments::default();
        }
        let [count, of_b, of_a] = self.above(b, a);
        let parts = [
            [b.clone(), IBig::ZERO, triangle(b)],
            [a.clone(), triangle(a), IBig::ZERO],
            [a.min(b).clone(), triangle(a.min(b)), triangle(a.min(b))],
            self.above(a, b),
            [count, of_a, of_b],
        ];
        add(parts
            .into_iter()
            .zip([&self.lines[..], &self.sides].concat())
            .filter(|(_, is_counted)| *is_counted)
            .map(|(part, _)| part))
    }

    /// The pairs with 0 < x < y.
    fn above(&self, most_x: &IBig, most_y: &IBig) -> Moments {
        let losing = self.figure.totals(most_x, most_y);
        match self.winning {
            true => {
                add([Figure::all_pairs(most_x, most_y), losing.map(|moment| -moment)].into_iter())
            }
            false => losing,
        }
    }
}

fn add(terms: impl Iterator<Item = Moments>) -> Moments {
    terms.fold(Moments::default(), |[n, a, b], [count, of_a, of_b]| [n + count, a + of_a, b + of_b])
}
