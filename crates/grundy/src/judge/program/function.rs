//! A game with no input format, as the one function `grundy` or `loses`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::worked::{MOST_STEPS, Worked, aim, opened, rule_of, too_many_steps};
use crate::base::{ErrorKind, Locale, Result};
use crate::catalog::{Gives, Ruleset};
use crate::judge::problem::Problem;
use crate::judge::problem::bounds::Bounds;
use crate::judge::problem::measure::Names;
use crate::judge::problem::way::cited;
use crate::lang::formula::Sizes;
use crate::lang::{Key, Parameters, Rule, Value};
use crate::law::emit::step::{Step, Type, give};
use crate::law::emit::{Aim, Code, Played, Sweep, lookups};
use crate::law::{Language, Law, LawQuery};

/// With no bounds, a rule is tried on about so many positions, and with these parameters.
const TRIED_CELLS: u64 = 1000;
const MOST_TRIED_CELLS: u64 = 100_000;
const TRIED_PARAMETERS: [i64; 4] = [1, 2, 3, 7];

impl Problem {
    /// The law of its game. For a built-in game whose argument is a name, as in `bash:m`, that is the
    /// theorem for all its values.
    ///
    /// # Errors
    /// As for [`LawQuery::find`] and [`game`](Self::game).
    pub fn law(&self, query: &LawQuery) -> Result<Law> {
        let theorem = self.family.is_open()?.then(|| self.theorem(query)).flatten();
        theorem.map_or_else(|| query.find(&self.game()?), Ok)
    }

    fn theorem(&self, query: &LawQuery) -> Option<Law> {
        let twin = self.family.twin(&[]).filter(|_| query.start.is_none())?;
        let (sample, _) = self.family.sample(&twin)?;
        match (query.misere || sample.is_misere(), query.losing) {
            (true, _) => cited(&twin, &sample.played_misere(), &[Gives::MisereLosing])
                .map(|law| law.of_misere_play(true)),
            (_, true) => cited(&twin, &sample, &[Gives::Losing, Gives::Value]),
            _ => cited(&twin, &sample, &[Gives::Value, Gives::Losing]),
        }
    }

    /// The function `grundy` or `loses`, by the [`law`](Self::law) that `query` has found, in integers
    /// that suit the bounds. If that has no code, the function works the rule out.
    ///
    /// # Errors
    /// If the game has neither a law with code nor a rule, or its table passes a judge's time.
    pub fn function(&self, law: &Law, language: Language, query: &LawQuery) -> Result<String> {
        let theorem = (!law.has_form())
            .then(|| self.theorem(query))
            .flatten()
            .map(|own| own.in_locale(law.locale()));
        let law = theorem.as_ref().unwrap_or(law);
        match (law.has_form(), self.family.text.lines.get(Key::Bounds)) {
            _ if !language.is_of_programs() => law.emit(language),
            (true, Some(_)) => {
                let lists =
                    (0..law.arguments().len()).map(|at| u64::from(law.takes_list(at)) << at).sum();
                within(law, sizes(self, &Names { all: law.arguments(), lists })?, language)
            }
            (false, _) if query.start.is_none() => {
                worked(self, &self.game()?, query, (language, law.locale()))
            }
            _ => law.emit(language),
        }
    }
}

/// What the problem's bounds say of `names`, if they bound them all.
fn sizes(problem: &Problem, names: &Names) -> Result<Option<Sizes>> {
    let bounds = Bounds::parse(problem.family.text.lines.all(Key::Bounds), names, 0)?;
    let longest = (0..names.all.len())
        .filter(|&at| names.is_list(at))
        .map(|at| bounds.lengths[at][1].clone())
        .sum::<Option<_>>();
    Ok(bounds
        .sizes(u64::MAX)
        .map(|sizes| Sizes { longest: longest.unwrap_or(sizes.longest), ..sizes }))
}

fn within(law: &Law, sizes: Option<Sizes>, language: Language) -> Result<String> {
    let mut code = law.code(language, sizes.as_ref())?;
    code.head(&say!(code_arguments, names = law.arguments().join(", ")));
    code.head(&law.range(language, sizes.as_ref()));
    Ok(code.finish())
}

/// Values of the `free` parameters to try: small ones, and those just past the rule's own numbers.
fn settings(free: &[String], rule: &Rule) -> Vec<Parameters> {
    let past = rule.constants().into_iter().map(|x| x.saturating_abs().saturating_add(1));
    let near = past.filter(|&x| x <= TRIED_CELLS as i64).take(4);
    let values: BTreeSet<i64> = TRIED_PARAMETERS.into_iter().chain(near).collect();
    free.iter().fold(vec![Vec::new()], |all, name| {
        let with = |given: Parameters| {
            values.iter().map(move |&x| [&given[..], &[(name.clone(), Value::Number(x))]].concat())
        };
        all.into_iter().flat_map(with).collect()
    })
}

/// The function that fills a table, or else searches.
fn worked(
    problem: &Problem,
    game: &Ruleset,
    query: &LawQuery,
    (language, locale): (Language, Locale),
) -> Result<String> {
    let (family, budget) = (&problem.family, query.budget.without_time_limit());
    let free: Vec<String> = game
        .parameters()
        .into_iter()
        .filter(|(_, value)| value.is_none())
        .map(|(name, _)| name)
        .collect();
    let open = opened(free.iter().map(|name| (name.clone(), 0)));
    let rule = rule_of(family.as_rule(&open, &[])?)?;
    let aim = aim(
        &rule,
        query.misere || game.is_misere(),
        !query.losing && !query.misere && !game.is_misere(),
    )?;
    let names = Names {
        all: [rule.first().variables(), free.clone()].concat(),
        lists: rule.first().schema.lists(),
    };
    let bounded = sizes(problem, &names)?.and_then(|sizes| {
        sizes.most[..rule.first().arity]
            .iter()
            .map(|most| most.try_into().ok())
            .collect::<Option<Vec<i64>>>()
    });
    let side = (1..)
        .take_while(|side: &u64| side.saturating_pow(rule.first().arity as u32) <= TRIED_CELLS)
        .last()
        .unwrap_or(1)
        .max(2) as i64
        - 1;
    // A move by a large number shows only in a table that passes it.
    let side =
        rule.constants().iter().map(|x| x.saturating_abs().saturating_mul(2)).fold(side, i64::max);
    let is_seen = bounded.is_some()
        || (side as u64 + 1).saturating_pow(rule.first().arity as u32) <= MOST_TRIED_CELLS;
    let rules = settings(&free, &rule)
        .iter()
        .map(|given| rule_of(family.as_rule(given, &[])?).map(Arc::new))
        .collect::<Result<Vec<_>>>()?;
    let (sides, most) =
        (bounded.clone().unwrap_or(vec![side; rule.first().arity]), language.pick(MOST_STEPS));
    let is_tabled = rule.schema.is_plain() && rule.opening.is_none() && is_seen;
    let sweep = is_tabled
        .then(|| {
            Sweep::of(&rules, &sides, if bounded.is_some() { most } else { 30 * most }, &budget)
        })
        .transpose()?
        .flatten();
    if let Some(sweep) = sweep.as_ref().filter(|sweep| bounded.is_some() && sweep.steps > most) {
        return Err(too_many_steps(sweep.steps, language));
    }
    let sweep = sweep.filter(|sweep| sweep.never_grows || bounded.is_some() && free.is_empty());
    if sweep.is_none() && rule.first().schema.is_plain() {
        let roots: Vec<Vec<i64>> =
            (0..=side.min(30)).map(|x| vec![x; rule.first().arity]).collect();
        rules.iter().try_for_each(|rule| match lookups(rule, &roots, false, 100_000, &budget) {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            _ => Ok(()),
        })?;
    }
    let (worked, mut code) =
        (Worked::of(rule, &open, aim, sweep, language), Code::new(language, true, locale));
    code.head(&say!(code_works_rule_out));
    code.ending(query.misere || game.is_misere());
    code.head(&say!(code_arguments, names = names.all.join(", ")));
    let (name, played) = (worked.write(&mut code), worked.played());
    let fields = played.fields(played.rule.first(), language);
    let own: Vec<String> = fields
        .iter()
        .map(|(name, kind)| if *kind == Type::List { language.lent(name) } else { name.clone() })
        .collect();
    let (first, entry) = match &worked.sweep {
        Some(sweep) => {
            let sides = if sweep.never_grows {
                own.clone()
            } else {
                sweep.sides.iter().map(i64::to_string).collect()
            };
            code.note(&say!(code_fills_anew));
            (
                Step::Hold(
                    "table".into(),
                    played.table_type(),
                    format!("{name}({})", played.arguments(&sides, language)),
                ),
                Played::in_table(&own, language),
            )
        }
        None => (
            played.new_memo(&code),
            played.in_search(name, &own, language.pick(["known", "known", "&mut known"]), language),
        ),
    };
    let (function, result, answer) = match aim {
        Aim::Values => ("grundy", Type::Int, entry),
        Aim::Winners => ("loses", Type::Bool, language.not(&entry)),
        Aim::MisereValues => ("loses", Type::Bool, format!("{entry} == 0")),
    };
    code.function(
        function,
        &[fields, played.parameters.clone()].concat(),
        result,
        &[first, give(&answer)],
    );
    Ok(code.finish())
}
