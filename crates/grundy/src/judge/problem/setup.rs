//! A problem with all its lines read, and its names shared out between the game and the position.

use std::ops::Range;

use super::answers::{Answers, Gap};
use super::bounds::Bounds;
use super::format::{Format, Sort as ItemSort};
use super::measure::Measure;
use super::placing::{Placing, Shape};
use crate::base::text::quote;
use crate::base::{Error, ErrorKind, Result};
use crate::catalog::{GameText, Ruleset, Twin, check_used};
use crate::judge::Case;
use crate::lang::{Field, Given, Key, Parameters, Sort, Value};
use crate::math::{Brief, Natural};

/// A game, some of whose parameters are yet to be given.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Family {
    pub text: GameText,
    pub fixed: Parameters,
    /// A game on a graph, whose file is read once.
    pub graph: Option<Ruleset>,
}

/// A parameter of the game that the input gives.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Parameter {
    pub name: String,
    pub variables: Range<usize>,
    /// `None` for a number. If its variable is an array, each part has its own.
    pub sort: Option<Sort>,
}

#[derive(Debug)]
pub(in crate::judge) struct Setup {
    pub family: Family,
    pub format: Format,
    pub parameters: Vec<Parameter>,
    /// The game for some values of those, which shows what its positions are like.
    pub sample: Ruleset,
    pub placing: Placing,
    pub bounds: Bounds,
    pub answers: Answers,
}

impl Family {
    /// The game with these parameters too, and the names of all that it uses.
    pub fn game(&self, given: Parameters) -> Result<(Ruleset, Vec<String>)> {
        match &self.graph {
            Some(game) if self.text.lines.get(Key::Misere).is_some() => {
                Ok((game.clone().played_misere(), Vec::new()))
            }
            Some(game) => Ok((game.clone(), Vec::new())),
            None => self.text.game(&[given, self.fixed.clone()].concat()),
        }
    }

    /// The built-in game that it is, with any names that are still open. `sets` stand for sets.
    pub fn twin(&self, sets: &[&str]) -> Option<Twin> {
        let name = self.text.name_with(&self.fixed).filter(|_| self.graph.is_none())?;
        Twin::of(crate::catalog::after_misere(&name).unwrap_or(&name), sets)
    }

    /// A built-in game with some value for each name that is still open, and the names that it uses.
    pub fn sample(&self, twin: &Twin) -> Option<(Ruleset, Vec<String>)> {
        self.game(twin.names.iter().map(|(name, _)| (name.clone(), Value::Number(2))).collect())
            .ok()
    }

    /// Whether it is a built-in game with such a name. It must use all that is set.
    pub fn is_open(&self) -> Result<bool> {
        let Some(twin) = self.twin(&[]).filter(|twin| !twin.names.is_empty()) else {
            return Ok(false);
        };
        self.sample(&twin).map_or(Ok(()), |(_, used)| check_used(&self.fixed, &used)).map(|()| true)
    }

    /// The game as a rule, with the `given` parameters and the others free.
    pub fn as_rule(&self, given: &Parameters, sets: &[&str]) -> Result<Option<Ruleset>> {
        if self.text.is_rule {
            return self.game(given.clone()).map(|(game, _)| Some(game));
        }
        let twin = self.twin(sets);
        let of_heap = || self.game(Vec::new()).ok()?.0.heap_rule();
        let Some(text) = twin.as_ref().and_then(Twin::rule).or_else(of_heap) else {
            return Ok(None);
        };
        let renamed = |(name, value): &(String, Value)| {
            (twin.as_ref().map_or(name.clone(), |twin| twin.own(name)), value.clone())
        };
        let rule = GameText { text, is_rule: true, ..self.text.clone() };
        let game = rule.game(&given.iter().map(renamed).collect())?.0;
        let is_misere =
            crate::catalog::after_misere(&self.text.text).is_some() && !game.is_misere();
        Ok(Some(if is_misere { game.played_misere() } else { game }))
    }
}

/// The game that a case is played in. A list that is the sum of its members is those heaps.
pub(in crate::judge) fn reduced(game: Ruleset) -> Ruleset {
    game.of_members().filter(|_| !game.is_misere()).cloned().unwrap_or(game)
}

impl Parameter {
    /// Its value in `case`, for the part at this index.
    pub fn value(&self, case: &Case, part: usize) -> Result<Value> {
        let too_large = |number: &Natural| {
            Error::input(say!(
                parameter_too_large,
                setting = say!(because, what = self.name, cause = Brief(number))
            ))
        };
        let word = |number: &Natural| i64::try_from(number).map_err(|_| too_large(number));
        let columns = &case[self.variables.clone()];
        let rows = || {
            (0..columns[0].len())
                .map(|row| columns.iter().map(|column| word(&column[row])).collect())
        };
        Ok(match self.sort {
            None => Value::Number(word(&columns[0][part % columns[0].len().max(1)])?),
            Some(Sort::Set | Sort::Tuples(_)) => {
                Value::Many(Given::set(rows().collect::<Result<_>>()?))
            }
            Some(sort) => {
                Value::Many(Given::new(columns[0].iter().map(word).collect::<Result<_>>()?, sort))
            }
        })
    }

    fn sample(&self) -> (String, Value) {
        let given = |sort| Value::Many(Given::new(vec![2; self.variables.len()], sort));
        (self.name.clone(), self.sort.map_or(Value::Number(2), given))
    }
}

/// Every name of `format` as a parameter. With `has_own`, a group's names are numbers.
fn candidates(format: &Format, text: &GameText, has_own: bool) -> Vec<Parameter> {
    let mut all = Vec::new();
    for item in format.items() {
        let (variables, width) = (item.variables.clone(), item.variables.len());
        let sort = Some(if width == 1 { Sort::Set } else { Sort::Tuples(width) });
        all.extend(item.set.clone().map(|name| Parameter { name, variables, sort }));
        all.extend(item.variables.clone().map(|at| {
            let name = format.names.all[at].clone();
            let sort = match item.sort {
                ItemSort::Number => None,
                ItemSort::Members if width > 1 && has_own => None,
                ItemSort::Members if !text.text.replace(' ', "").contains(&format!("{name}[")) => {
                    Some(Sort::Set)
                }
                _ => Some(Sort::List),
            };
            Parameter { name, variables: at..at + 1, sort }
        }));
    }
    all
}

impl Setup {
    pub fn new(family: &Family) -> Result<Self> {
        let lines = &family.text.lines;
        let input = lines.get(Key::Input).ok_or_else(|| {
            // A line that was meant for it is a fault in the rule, which has a place.
            let fault = family.game(Vec::new()).err().filter(|_| family.text.is_rule);
            fault.unwrap_or(Error::input(say!(no_input_format))).with_hint(say!(give_input_format))
        })?;
        let format = Format::parse(input)?;
        let trial = |has_own| {
            let all = candidates(&format, &family.text, has_own);
            family.game(all.iter().map(Parameter::sample).collect()).map(|game| (game, all))
        };
        let ((game, used), mut parameters) =
            trial(true).or_else(|error| trial(false).map_err(|_| error))?;
        parameters.retain(|parameter| used.contains(&parameter.name));
        if let Some((name, _)) =
            family.fixed.iter().find(|(name, _)| format.names.find(name).is_some())
        {
            return Err(Error::input(say!(set_twice, name = quote(name))));
        }
        check_used(&family.fixed, &used)?;
        game.rule().map_or(Ok(()), |rule| rule.check_set())?;
        let answers = Answers::new(lines);
        // Equal members of a bag give one move, and equal heaps one each.
        let is_bag = game.schema().is_some_and(|schema| schema.fields == [Field::Bag]);
        let sample = if is_bag && answers.need(Gap::Count) { game } else { reduced(game) };
        let taken = parameters
            .iter()
            .flat_map(|parameter| parameter.variables.clone())
            .fold(0, |all, at| all | 1 << at);
        let others = taken | format.case_counters() | format.member_counters();
        let placed = (input, lines.get(Key::Position));
        let placing = Placing::new(&sample, &format, placed, others, answers.need(Gap::Count))?;
        let bounds = Bounds::parse(lines.all(Key::Bounds), &format.names, format.case_counters())?;
        if let Some(line) =
            lines.get(Key::Win).filter(|_| sample.is_misere() && answers.need(Gap::Value))
        {
            return Err(line.error(say!(no_value_in_misere)));
        }
        let setup =
            Self { family: family.clone(), format, parameters, sample, placing, bounds, answers };
        let is_apart = |own: &Parameter| {
            let [piece] = &setup.placing.pieces[..] else { return false };
            let is_of_group = |column: &Measure| {
                let group = || setup.format.item_of(column.each.trailing_zeros() as usize);
                column.each != 0
                    && !column.expr().is_list()
                    && group().variables.contains(&own.variables.start)
            };
            piece.measures().iter().all(is_of_group)
                && setup.placing.shape == Shape::Parts(piece.measures().len())
        };
        if let Some(own) = setup.own_parameters().find(|own| !is_apart(own)) {
            return Err(input.error(say!(own_parameter_needs_part, name = own.name)));
        }
        Ok(setup)
    }

    /// Refuses a problem whose cases cannot be made up one by one, since they read their own count.
    pub fn check_apart(&self) -> Result<()> {
        let is_read = |at: usize| {
            (self.placing.reads() | self.format.member_counters()) >> at & 1 == 1
                || self.parameters.iter().any(|parameter| parameter.variables.contains(&at))
        };
        let mut names = self.format.names.all.iter().enumerate();
        match names.find(|&(at, _)| self.format.counts_cases(at) && is_read(at)) {
            Some((_, name)) => Err(Error::new(ErrorKind::OutOfReach, say!(counter_is_read, name))),
            None => Ok(()),
        }
    }

    /// The parameters of which each part has its own.
    pub fn own_parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| {
            parameter.sort.is_none() && self.format.names.is_list(parameter.variables.start)
        })
    }

    pub fn is_misere(&self) -> bool {
        self.sample.is_misere()
    }

    /// Whether to know the losing positions is not enough.
    pub fn needs_values(&self) -> bool {
        self.placing.is_sum() || self.answers.need(Gap::Value)
    }

    /// How large each field of a part can be, if the bounds tell.
    pub fn fields(&self, arity: usize) -> Option<Vec<Natural>> {
        let most = |measure: &Measure| match measure
            .variable()
            .map(|at| self.format.item_of(at).is_of_letters())
        {
            Some(true) => Some(u32::from(char::MAX).into()),
            _ => Some(self.bounds.sizes(measure.reads)?.of(measure.expr()).0),
        };
        let (all, pieces) = (
            self.placing.measures().map(most).collect::<Option<Vec<Natural>>>()?,
            &self.placing.pieces,
        );
        let is_aligned = all.len() % arity == 0
            && (self.placing.is_of_numbers() || pieces.len() == 1 && all.len() > 1);
        let field = |at: usize| {
            if is_aligned { all.iter().skip(at).step_by(arity).max() } else { all.iter().max() }
        };
        (0..arity).map(|at| field(at).cloned()).collect()
    }

    /// The names of the parameters that are no numbers.
    pub fn sets(&self) -> Vec<&str> {
        self.parameters
            .iter()
            .filter(|parameter| parameter.sort.is_some())
            .map(|parameter| &parameter.name[..])
            .collect()
    }

    pub fn values(&self, case: &Case, part: usize) -> Result<Parameters> {
        self.parameters
            .iter()
            .map(|parameter| Ok((parameter.name.clone(), parameter.value(case, part)?)))
            .collect()
    }

    /// The game of the part at this index.
    pub fn game(&self, case: &Case, part: usize) -> Result<Ruleset> {
        let game = match &self.parameters[..] {
            [] => self.sample.clone(),
            _ => self.family.game(self.values(case, part)?)?.0,
        };
        // The same values must give positions of one shape.
        let game = if self.sample.has_lists() { game } else { reduced(game) };
        Ok(game.on_runs().filter(|_| self.placing.shape == Shape::Runs).unwrap_or(game))
    }
}
