//! A problem as a program to submit: by its law if it has one, and otherwise from its rule.

mod calls;
mod function;
mod input;
mod output;
mod position;
mod worked;

use calls::Core;
use worked::{Worked, too_slow};

use super::Case;
use super::kit::Space;
use super::problem::Problem;
use super::problem::answers::Gap;
use super::problem::format::Item;
use super::problem::setup::Setup;
use super::problem::truth::Truth;
use super::problem::way::{Source, Way};
use crate::base::{Budget, Error, ErrorKind, Locale, MILLION, Message, Result, Rng};
use crate::lang::formula::Sizes;
use crate::law::emit::Code;
use crate::law::{Language, Law, LawQuery};
use crate::math::Natural;
use crate::proof::Effort;

/// The work of the look for a law, unless the rule cannot be worked out in its place.
const FIRST_LOOK: u64 = 5000 * MILLION;
/// The work of making up cases, whose positions may be lists far longer than their input.
const ALL_DRAWS: u64 = 5000 * MILLION;
/// The work of each exact answer that a law is held to, and of them all.
const EACH_CHECK: u64 = 20 * MILLION;
const ALL_CHECKS: u64 = 1000 * MILLION;

/// Source code for a [`Problem`].
#[derive(Clone, Debug)]
pub struct Program {
    code: String,
    law: Option<Law>,
}

impl Program {
    /// The whole file.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The law that it answers by. With none it works the rule out, which is exact.
    pub fn law(&self) -> Option<&Law> {
        self.law.as_ref()
    }
}

fn beyond(cause: Message) -> Error {
    Error::new(ErrorKind::OutOfReach, cause)
}

impl Problem {
    /// A whole program, by the law that `query` finds, or else one that works the rule out. Its
    /// comments are in `locale`.
    ///
    /// # Errors
    /// If there is no input format, or no law and the rule would take more than a judge's second or two.
    pub fn program(&self, language: Language, query: &LawQuery, locale: Locale) -> Result<Program> {
        if !language.is_of_programs() {
            return Err(Error::input(say!(no_code_without_automaton)));
        }
        let setup = Setup::new(&self.family)?;
        // The look for a law may take all the time, and the rest has limits of its own.
        let budget = query.budget.without_time_limit();
        let draw = |budget: &Budget| {
            let space = Space::new(&setup, budget).with_short_lists();
            Ok([space.small(300), space.corners(&mut Rng::with_seed(0))].concat())
        };
        let cases = budget.within(ALL_DRAWS, draw)?.ok_or_else(|| too_slow(language))?;
        let by_law = |work: u64| {
            let find = |budget: &Budget| {
                Way::find(&setup, &query.clone().budget(budget.clone()), true, Effort::Full)
            };
            let way = match Way::cited(&setup)
                .map_or_else(|| query.budget.metered(work, find).0, |way| Ok(Some(way)))
            {
                Err(error) if error.kind() == ErrorKind::Time => None,
                found => found?,
            };
            let Some(way) = way else { return Ok(None) };
            let way =
                Way { law: way.law.of_misere_play(setup.is_misere()).in_locale(locale), ..way };
            check(&setup, &way, &cases, &budget)?;
            Ok::<_, Error>(Some(Program {
                code: by_law(&setup, &way, language)?,
                law: Some(way.law),
            }))
        };
        let refusal = match by_law(FIRST_LOOK) {
            Ok(Some(program)) => return Ok(program),
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            found => found.err(),
        };
        match (by_rule(&setup, &cases, (language, locale), &budget), refusal) {
            (Err(error), Some(refusal)) if error.kind() == ErrorKind::OutOfReach => Err(refusal),
            (Err(error), None) if error.kind() == ErrorKind::OutOfReach => by_law(u64::MAX)?
                .ok_or_else(|| match query.budget.check(phrase!(unit_guesses), 0) {
                    Err(_) if error.hint().is_none() => error.with_hint(say!(no_time_for_law)),
                    _ => error,
                }),
            (code, _) => Ok(Program { code: code?, law: None }),
        }
    }
}

fn by_rule(
    setup: &Setup,
    cases: &[Case],
    (language, locale): (Language, Locale),
    budget: &Budget,
) -> Result<String> {
    let (worked, mut code) =
        (Worked::new(setup, cases, language, budget)?, Code::new(language, true, locale));
    code.head(&say!(code_works_rule_out));
    code.ending(setup.is_misere());
    let function = worked.write(&mut code);
    output::write(setup, &mut code, Core::Rule(&worked, function))?;
    Ok(code.finish())
}

/// Refuses a law that says nothing of one of `cases`, or is false of one.
fn check(setup: &Setup, way: &Way, cases: &[Case], budget: &Budget) -> Result<()> {
    let mut truth = Truth::bare(setup, budget);
    if setup.answers.need(Gap::Count) && way.moves.is_none() {
        return Err(beyond(say!(no_program_for_count)));
    }
    for case in cases {
        let Ok(numbers) = truth.numbers(case) else { continue };
        if !truth.admits(case, &numbers)? {
            continue;
        }
        let shown = || {
            let named = setup
                .format
                .names
                .all
                .iter()
                .zip(case)
                .enumerate()
                .filter(|(at, _)| !setup.format.counts_cases(*at));
            Message::join(
                named.map(|(_, (name, row))| {
                    arrange!("{name} = {row}", name, row = crate::math::show_briefly(row))
                }),
                ", ",
            )
        };
        let Some(said) = way.outcome(setup, case, &numbers, budget)? else {
            let cause = say!(law_misses_case, case = shown(), law = way.law.words());
            return Err(beyond(cause).with_hint(say!(bound_as_law)));
        };
        let is_checked = way.is_conjectured() && truth.spent < ALL_CHECKS && numbers.len() < 20;
        if is_checked
            && let Ok(Some(exact)) = truth.exactly(case, &numbers, EACH_CHECK)
            && exact.winner != said.winner
        {
            return Err(beyond(say!(guess_refuted, law = way.law.words(), position = shown())));
        }
    }
    Ok(())
}

/// How large each argument of the law can be, if the bounds tell.
fn sizes(setup: &Setup, way: &Way) -> Option<Sizes> {
    let arity = way
        .sources
        .iter()
        .filter_map(|source| if let Source::Field(at) = source { Some(at + 1) } else { None })
        .max();
    let (fields, bounds) = (setup.fields(arity.unwrap_or(1))?, &setup.bounds);
    let most = |source: &Source| match *source {
        Source::Field(at) => Some(fields[at].clone()),
        Source::Variable(at) => bounds.ends[at][1].clone(),
        Source::Fixed(number) => Some(number.unsigned_abs().into()),
    };
    let mut sizes = Sizes::new(way.sources.iter().map(most).collect::<Option<_>>()?);
    let length = |item: &Item| match item.has_any_length() {
        true => bounds.lengths[item.variables.start][1].clone(),
        false => item
            .sides
            .iter()
            .map(|side| Some(bounds.sizes(side.reads)?.of(side.expr()).0))
            .product::<Option<Natural>>()
            .map(|len| len * item.variables.len()),
    };
    let is_as_read = setup.placing.measures().all(|measure| !measure.expr().is_list());
    sizes.longest = setup
        .format
        .items()
        .map(length)
        .sum::<Option<Natural>>()
        .filter(|_| is_as_read)
        .unwrap_or(sizes.longest);
    for measure in setup.placing.measures().filter(|measure| measure.variable().is_none()) {
        let input = Sizes { longest: sizes.longest.clone(), ..bounds.sizes(measure.reads)? };
        sizes.beside = input.of(measure.expr()).1.max(sizes.beside);
    }
    Some(sizes)
}

/// How large they can be, if each number of the input is at most 10 to the power `digits`.
fn usual_sizes(setup: &Setup, way: &Way, digits: usize) -> Sizes {
    let read = Natural::from(10u8).pow(digits);
    let input = Sizes::new(vec![read.clone(); setup.format.names.all.len()]);
    let (values, peaks): (Vec<_>, Vec<_>) =
        setup.placing.measures().map(|measure| input.of(measure.expr())).unzip();
    Sizes {
        beside: peaks.into_iter().max().unwrap_or_default(),
        ..Sizes::new(vec![values.into_iter().fold(read, Natural::max); way.sources.len()])
    }
}

fn by_law(setup: &Setup, way: &Way, language: Language) -> Result<String> {
    let sizes = sizes(setup, way);
    // A judge may lack 128 bits, so with no bounds a program keeps to 64 and says how far those go.
    let fits = |&digits: &usize| way.law.fits(63, &usual_sizes(setup, way, digits));
    let digits = (0..=18).rev().find(fits).unwrap_or(0);
    let usual = usual_sizes(setup, way, digits);
    let mut code = way.law.code(language, Some(sizes.as_ref().unwrap_or(&usual)))?;
    code.head(&match sizes {
        None if language != Language::Python => say!(code_without_bounds, digits),
        _ => way.law.range(language, sizes.as_ref()),
    });
    output::write(setup, &mut code, Core::Law(way))?;
    Ok(code.finish())
}
