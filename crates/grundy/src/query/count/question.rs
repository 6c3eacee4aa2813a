//! What is to be counted, once it is read.

use std::ops::AddAssign;
use std::rc::Rc;

use dashu_int::IBig;

use super::CountQuery;
use crate::base::text::{folded, quote};
use crate::base::{Budget, Error, Result};
use crate::catalog::Ruleset;
use crate::game::Entry;
use crate::lang::{Expr, Expressions, Schema};
use crate::law::Start;
use crate::math::{Natural, parse_number, show};

const MOST_DIGITS: usize = 1000;
const MOST_RANGES: usize = 16;

/// One name's range, with both its ends.
#[derive(Clone)]
pub(super) struct Span {
    pub name: String,
    pub first: Natural,
    pub last: Natural,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Totals {
    pub count: IBig,
    pub sum: IBig,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
    }
}

impl Span {
    pub fn all(text: &str) -> Result<Vec<Self>> {
        let mut spans = Vec::<Self>::new();
        for range in folded(text).split(',') {
            let malformed = || {
                Error::input(say!(not_a_range, range = quote(range)))
                    .with_hint(say!(how_to_write_ranges))
            };
            let (name, ends) = range.split_once('=').ok_or_else(malformed)?;
            let (name, (first, last)) =
                (name.trim().to_string(), ends.split_once("..").unwrap_or((ends, ends)));
            if !name.starts_with(char::is_alphabetic)
                || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
                || [first, last].iter().any(|end| end.trim().starts_with(char::is_alphabetic))
            {
                return Err(malformed());
            }
            let (first, last) = (parse_number(first)?, parse_number(last)?);
            if spans.iter().any(|span| span.name == name) {
                return Err(Error::input(say!(range_twice, name = quote(&name))));
            } else if last > Natural::from(10u8).pow(MOST_DIGITS) || spans.len() == MOST_RANGES {
                return Err(Error::input(say!(
                    range_limits,
                    ranges = MOST_RANGES,
                    digits = MOST_DIGITS
                )));
            }
            spans.push(Self { name, first, last });
        }
        Ok(spans)
    }

    pub fn len(&self) -> Natural {
        if self.first > self.last { Natural::ZERO } else { &self.last - &self.first + 1u8 }
    }
}

/// Each choice of a number from every span, unless there are more than `most`, or one is past 63 bits.
pub(super) fn points(spans: &[Span], most: u64) -> Option<impl Iterator<Item = Vec<i64>> + use<>> {
    let count = u64::try_from(spans.iter().map(Span::len).product::<Natural>())
        .ok()
        .filter(|&count| count <= most)?;
    let side = |span: &Span| {
        i64::try_from(&span.last)
            .ok()
            .and(i64::try_from(&span.first).ok())
            .zip(u64::try_from(span.len()).ok())
    };
    let sides: Vec<(i64, u64)> = spans.iter().map(side).collect::<Option<_>>()?;
    Some((0..count).map(move |mut index| {
        let mut point = vec![0; sides.len()];
        for (number, &(first, len)) in point.iter_mut().zip(&sides).rev() {
            (*number, index) = (first + (index % len) as i64, index / len);
        }
        point
    }))
}

#[derive(Clone)]
pub(super) struct Question<'a> {
    pub game: &'a Ruleset,
    pub spans: &'a [Span],
    pub start: Rc<Start>,
    /// How many positions of the game the start is the sum of.
    pub parts: usize,
    /// These two are in the spans' names, and then in the parameters, which have these values.
    pub condition: Option<Rc<Expressions>>,
    pub sum: Option<Rc<Expressions>>,
    pub parameters: Vec<i64>,
    pub winning: bool,
    pub misere: bool,
    pub budget: Budget,
}

impl<'a> Question<'a> {
    pub fn new(query: &CountQuery, game: &'a Ruleset, spans: &'a [Span]) -> Result<Self> {
        if game.is_rule() || game.engine().has_names() {
            game.engine().check_table()?;
        }
        let names: Vec<String> = spans.iter().map(|span| span.name.clone()).collect();
        let text = query.start.clone().map_or_else(|| own_position(game, &names), Ok)?;
        let start = Start::parse(&text, game, Some(&names), game.schema())?;
        let (count, arity) = (start.position.fields().len(), game.arity());
        let is_whole = game.engine().layout().is_whole();
        if !is_whole && count % arity != 0 {
            return Err(Error::input(say!(other_count, game, arity, count)));
        }
        let parameters =
            game.parameters().into_iter().map(|(_, value)| value.unwrap_or(1)).collect();
        let all = Start::scope(&names, game);
        let number = |text: &Option<String>| {
            text.as_ref()
                .map(|text| {
                    Expressions::parse(text, &all, game.rule(), Some(&Schema::tuple(1)))
                        .map(Rc::new)
                })
                .transpose()
        };
        Ok(Self {
            game,
            spans,
            start: Rc::new(start),
            parts: if is_whole { 1 } else { count / arity },
            condition: number(&query.condition)?,
            sum: number(&query.sum)?,
            parameters,
            winning: query.winning,
            misere: query.misere || game.is_misere(),
            budget: query.budget.clone(),
        })
    }

    pub fn within(&self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self.clone() }
    }

    pub fn size(&self) -> Natural {
        self.spans.iter().map(Span::len).product()
    }

    /// The largest number of any span.
    pub fn largest(&self) -> Option<&Natural> {
        self.spans.iter().map(|span| &span.last).max()
    }

    /// Whether the start is just the spans' names, in their order.
    fn starts_at_point(&self) -> bool {
        self.start.position.fields() == Vec::from_iter((0..self.spans.len()).map(Expr::slot))
    }

    /// Whether a point of the spans is itself one position.
    pub fn is_plain(&self) -> bool {
        self.starts_at_point() && self.parts == 1 && self.spans.len() == self.game.arity()
    }

    /// Whether it only counts sums of several heaps, one from each span.
    pub fn is_of_free_heaps(&self) -> bool {
        let is_bare = self.condition.is_none() && self.sum.is_none();
        is_bare && self.game.is_of_heaps() && self.spans.len() > 1 && self.starts_at_point()
    }

    pub fn counts(&self, entry: Entry) -> bool {
        if self.winning {
            matches!(entry, Entry::Win | Entry::Value(1..))
        } else {
            entry.is_losing()
        }
    }

    /// `expression` as a function of a point.
    pub fn function(
        &self,
        expression: &Option<Rc<Expressions>>,
        default: i64,
    ) -> impl Fn(&[i64]) -> Result<i64> {
        let number = expression.as_ref().map(|expression| expression.number(&self.budget));
        move |point| {
            number
                .as_ref()
                .map_or(Ok(default), |number| number(&[point, &self.parameters].concat()))
        }
    }

    /// The constant of the sum and its factor for each of at most two names, if it is of that form.
    pub fn linear_sum(&self) -> Result<Option<[IBig; 3]>> {
        let count = self.spans.len();
        if self
            .sum
            .as_ref()
            .is_some_and(|sum| (0..count).any(|slot| !sum.fields()[0].is_affine_in(slot)))
        {
            return Ok(None);
        }
        let (sum, mut at) = (self.function(&self.sum, 0), <[IBig; 4]>::default());
        for (value, point) in at.iter_mut().zip([[0, 0], [1, 0], [0, 1], [1, 1]]) {
            *value = sum(&point[..count])?.into();
        }
        let [constant, x, y, both] = at;
        Ok((&both + &constant == &x + &y).then(|| [constant.clone(), x - &constant, y - constant]))
    }
}

/// The position that `names` make: by name if they are the game's own, and else in their order.
fn own_position(game: &Ruleset, names: &[String]) -> Result<String> {
    let own = game.variables();
    let is_own = |name: &&String| own.contains(name);
    match names.iter().filter(is_own).count() {
        _ if game.has_lists() => {
            Err(Error::input(say!(count_of_lists_needs_start, game)).with_hint(say!(give_a_start)))
        }
        count if count == own.len() && count == names.len() => Ok(show(&own)),
        count
            if !names.is_empty()
                && (count == 0
                    || own.len() == 1
                    || names.starts_with(&own)
                    || game.engine().layout().is_whole()) =>
        {
            Ok(show(names))
        }
        _ => {
            Err(Error::input(say!(position_is, position = show(&own)))
                .with_hint(say!(give_a_start)))
        }
    }
}
