//! How a program works a rule out, if it can do that in a judge's time.

use std::sync::Arc;

use super::beyond;
use crate::base::{Budget, Error, Result};
use crate::catalog::Ruleset;
use crate::judge::Case;
use crate::judge::problem::answers::Gap;
use crate::judge::problem::format::Framing;
use crate::judge::problem::placing::Shape;
use crate::judge::problem::setup::{Setup, reduced};
use crate::lang::formula::Sizes;
use crate::lang::{Key, MAX_SLOTS, Parameters, Rule, Sort, Value};
use crate::law::Language;
use crate::law::emit::step::Type;
use crate::law::emit::{Aim, Code, Played, Sweep, check_ends, identifiers, lookups};
use crate::math::Natural;

/// What a judge's second or two allows: moves in a table, and lookups in a search.
pub(super) const MOST_STEPS: [u64; 3] = [600_000_000, 20_000_000, 600_000_000];
const MOST_LOOKUPS: [u64; 3] = [5_000_000, 1_500_000, 5_000_000];
/// The lookups of the look for a cycle, in all the rules that are tried.
const FOR_CYCLES: u64 = 1 << 20;
/// How many cases there are taken to be, where the input does not count them.
const USUAL_CASES: u64 = 10;
/// How many values of the parameters a table is tried with.
const MOST_TRIED: usize = 24;

pub(super) struct Worked {
    rule: Rule,
    parameters: Vec<(String, Type)>,
    aim: Aim,
    /// Without one, it is a search.
    pub sweep: Option<Sweep>,
    /// Whether each case fills a table up to its own position.
    pub is_own_size: bool,
}

/// The rule of `game`, with a grid's lines as those of a list.
pub(super) fn rule_of(game: Option<Ruleset>) -> Result<Rule> {
    let none = || beyond(say!(no_rule_to_write)).with_hint(say!(write_it_as_a_rule));
    let rule = game.and_then(|game| game.rule().cloned()).ok_or_else(none)?;
    let rule = if rule.schema.is_grid { rule.with_lines()? } else { rule };
    match Played::is_writable(&rule) {
        true => Ok(rule),
        false => Err(beyond(say!(slice_has_no_code))),
    }
}

pub(super) fn aim(rule: &Rule, is_misere: bool, needs_values: bool) -> Result<Aim> {
    match (is_misere, needs_values || rule.may_split() || rule.first().may_split()) {
        (true, true) => Err(beyond(say!(no_program_for_misere_sums))),
        (true, false) => Ok(Aim::MisereValues),
        (false, has_values) => Ok(if has_values { Aim::Values } else { Aim::Winners }),
    }
}

/// Parameters with so many numbers to a member, as arguments of code.
pub(super) fn opened(parameters: impl Iterator<Item = (String, usize)>) -> Parameters {
    parameters
        .zip(MAX_SLOTS..)
        .map(|((name, width), slot)| (name, Value::Open { slot, width }))
        .collect()
}

impl Worked {
    pub fn of(
        rule: Rule,
        open: &Parameters,
        aim: Aim,
        sweep: Option<Sweep>,
        language: Language,
    ) -> Self {
        let names =
            identifiers(&open.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>(), language);
        let types =
            open.iter().map(|(_, value)| Type::of(!matches!(value, Value::Open { width: 0, .. })));
        Self {
            rule,
            parameters: names.into_iter().zip(types).collect(),
            aim,
            sweep,
            is_own_size: false,
        }
    }

    /// It is tried on `cases`, which have the corners of the bounds.
    pub fn new(setup: &Setup, cases: &[Case], language: Language, budget: &Budget) -> Result<Self> {
        setup.check_apart()?;
        let rule_with = |given: &Parameters| {
            let game = setup
                .family
                .as_rule(given, &setup.sets())?
                .filter(|_| setup.placing.shape != Shape::Words);
            rule_of(game.map(|game| {
                if setup.sample.has_lists() || setup.is_misere() { game } else { reduced(game) }
            }))
        };
        let width = |sort| {
            if let Some(Sort::Tuples(width)) = sort { width } else { usize::from(sort.is_some()) }
        };
        let open = opened(
            setup
                .parameters
                .iter()
                .map(|parameter| (parameter.name.clone(), width(parameter.sort))),
        );
        let rule = rule_with(&open)?;
        let is_fit = !rule.first().schema.is_plain() || setup.placing.fits(rule.first().arity);
        if setup.answers.need(Gap::Count) {
            return Err(beyond(say!(no_program_for_count)));
        } else if !is_fit || setup.placing.shape == Shape::Runs {
            return Err(too_slow(language));
        }
        let arity = if rule.first().schema.is_plain() { rule.first().arity } else { 1 };
        let unbounded = || beyond(say!(table_needs_bounds)).with_hint(say!(bounds_example));
        let sides = setup
            .fields(arity)
            .filter(|_| setup.family.text.lines.get(Key::Bounds).is_some())
            .ok_or_else(unbounded)?;
        let (aim, tables) = (aim(&rule, setup.is_misere(), setup.needs_values())?, tables(setup));
        let mut given: Vec<(Parameters, Vec<Vec<i64>>)> = Vec::new();
        for case in cases.iter().rev() {
            let numbers = setup
                .placing
                .numbers(&setup.format, case, budget)
                .map_err(|_| too_slow(language))?;
            for (index, part) in setup.placing.parts(&numbers).into_iter().enumerate().take(20) {
                let (values, part) = (
                    setup.values(case, index)?,
                    part.iter()
                        .map(i64::try_from)
                        .collect::<Result<_, _>>()
                        .map_err(|_| too_slow(language))?,
                );
                match given.iter_mut().find(|(known, _)| *known == values) {
                    Some((_, roots)) => roots.push(part),
                    None => given.push((values, vec![part])),
                }
            }
        }
        let stride = given.len().div_ceil(MOST_TRIED).max(1);
        let tried = given.iter().enumerate().filter(|(at, _)| *at < MOST_TRIED || at % stride == 0);
        let tried = tried
            .map(|(_, (values, roots))| Ok((Arc::new(rule_with(values)?), roots)))
            .collect::<Result<Vec<_>>>()?;
        let (most, mut steps) = (language.pick(MOST_STEPS) / tables, None);
        if let (true, Ok(sides)) = (
            rule.schema.is_plain() && rule.first().schema.is_plain() && !tried.is_empty(),
            after_opening(setup, &rule, sides.clone())
                .iter()
                .map(i64::try_from)
                .collect::<Result<Vec<_>, _>>(),
        ) {
            let rules: Vec<_> = tried.iter().map(|(rule, _)| rule.clone()).collect();
            // A table that had to grow for some values of the parameters might have to grow more for others.
            match Sweep::of(&rules, &sides, most, budget)?
                .filter(|sweep| open.is_empty() || sweep.sides == sides || sweep.steps > most)
            {
                Some(sweep) if sweep.steps <= most => {
                    let is_inner =
                        |at: usize| setup.format.level_of(at) + 1 == setup.format.levels.len();
                    let is_each = setup.format.levels.len() == 1
                        || setup
                            .parameters
                            .iter()
                            .any(|parameter| is_inner(parameter.variables.start));
                    let is_own_size = sweep.never_grows
                        && rule.opening.is_none()
                        && (is_each && !setup.placing.is_sum()
                            || setup.own_parameters().next().is_some());
                    return Ok(Self {
                        is_own_size,
                        ..Self::of(rule, &open, aim, Some(sweep), language)
                    });
                }
                sweep => steps = sweep.map(|sweep| sweep.steps.saturating_mul(tables)),
            }
        }
        let each = FOR_CYCLES / tried.len().max(1) as u64;
        for (rule, roots) in tried {
            check_ends(&rule, roots.iter().rev().cloned(), each, budget)?;
            if rule.first().schema.is_plain() {
                check_ends(&rule, corner(roots, &sides, each), each, budget)?;
            }
            let searched = lookups(
                &rule,
                roots,
                aim == Aim::Winners,
                language.pick(MOST_LOOKUPS) / tables,
                budget,
            );
            if steps.is_some() && searched.is_err() || searched?.is_none() {
                return Err(steps
                    .map_or_else(|| too_slow(language), |steps| too_many_steps(steps, language)));
            }
        }
        Ok(Self::of(rule, &open, aim, None, language))
    }

    pub fn played(&self) -> Played<'_> {
        Played { rule: &self.rule, parameters: self.parameters.clone(), aim: self.aim }
    }

    /// Defines its functions, and returns the name of the search or of what makes the table.
    pub fn write(&self, code: &mut Code) -> &'static str {
        match &self.sweep {
            Some(sweep) => {
                self.played().write_table(code, sweep.falling());
                "make_table"
            }
            None => self.played().write_search(code),
        }
    }
}

/// The positions from the least of `roots` up to `sides`, or those of a cube of about `most` at their start.
fn corner(roots: &[Vec<i64>], sides: &[Natural], most: u64) -> impl Iterator<Item = Vec<i64>> {
    let cube = 1 << (most.max(1).ilog2() / sides.len() as u32);
    let span = |(at, side): (usize, &Natural)| {
        let least = roots.iter().filter_map(|root| root.get(at).copied()).min().unwrap_or(0);
        let further = i64::try_from(side).unwrap_or(i64::MAX).saturating_sub(least);
        (least, further.clamp(0, cube - 1) + 1)
    };
    let spans: Vec<(i64, i64)> = sides.iter().enumerate().map(span).collect();
    (0..spans.iter().map(|(_, len)| len).product()).map(move |mut cell: i64| {
        let field = |&(least, len): &(i64, i64)| {
            let number = least + cell % len;
            cell /= len;
            number
        };
        spans.iter().map(field).collect()
    })
}

/// The largest of each field that any opening move leaves, from a position of up to `sides`.
fn after_opening(setup: &Setup, rule: &Rule, mut sides: Vec<Natural>) -> Vec<Natural> {
    let Some(first) = &rule.opening else { return sides };
    let end = |at: usize| setup.bounds.ends[at][1].clone().unwrap_or(u64::MAX.into());
    let parameters = setup.parameters.iter().map(|own| own.variables.clone().map(end).max());
    sides.resize(MAX_SLOTS, Natural::ZERO);
    sides.extend(parameters.map(Option::unwrap_or_default));
    let (sizes, mut reach) = (Sizes::new(sides), vec![Natural::ZERO; rule.arity]);
    first.lines.iter().for_each(|line| sizes.raise(&line.result, &line.clauses, &mut reach));
    reach
}

/// How many tables one input may need.
fn tables(setup: &Setup) -> u64 {
    let (format, bounds) = (&setup.format, &setup.bounds);
    let most = |at: usize| {
        bounds.ends[at][1].as_ref().map_or(USUAL_CASES, |most| most.try_into().unwrap_or(u64::MAX))
    };
    let depth = setup
        .parameters
        .iter()
        .map(|parameter| format.level_of(parameter.variables.start))
        .max()
        .unwrap_or(0);
    let cases = format.levels[1..=depth]
        .iter()
        .map(|level| if let Framing::Counted(by) = level.framing { most(by) } else { USUAL_CASES });
    let parts = setup
        .own_parameters()
        .take(1)
        .flat_map(|own| &format.item_of(own.variables.start).sides)
        .map(|side| side.variable().map_or(USUAL_CASES, most));
    cases.chain(parts).fold(1, u64::saturating_mul).max(1)
}

fn advice(language: Language) -> crate::base::Message {
    match language {
        Language::Python => say!(python_is_slower),
        _ => say!(lower_the_bounds),
    }
}

pub(super) fn too_slow(language: Language) -> Error {
    beyond(say!(search_too_slow)).with_hint(advice(language))
}

pub(super) fn too_many_steps(steps: u64, language: Language) -> Error {
    let cause = say!(table_too_slow, digits = steps.max(1).ilog10());
    beyond(cause).with_hint(advice(language))
}
