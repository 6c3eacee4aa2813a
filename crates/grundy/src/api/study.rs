//! The routes that ask about a whole game.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::question::{Question, answer, given};
use crate::base::{Budget, Error, Locale, Result, ToMessage};
use crate::catalog::{BuiltIn, Ruleset};
use crate::game::Entry;
use crate::judge::{Judge, Problem};
use crate::law::{Language, LawQuery, QuotientQuery};
use crate::math::Natural;
use crate::proof::Claim;
use crate::query::CountQuery;
use crate::table::TableQuery;

const MOST_ENTRIES: u64 = 1 << 20;
const MOST_LISTED_ENTRIES: u64 = 1 << 14;
const MOST_DRAWN_STATES: usize = 200;

impl Question {
    pub(super) fn games(&self, _: &Budget) -> Result<String> {
        let games: Vec<_> = BuiltIn::all().map(|game| game.in_locale(self.locale)).collect();
        Ok(json!({ "games": games, "formats": Judge::formats().collect::<Vec<_>>() }).to_string())
    }

    /// What a game's text says, which takes no solving.
    pub(super) fn game(&self, budget: &Budget) -> Result<String> {
        let game = self.ruleset(budget)?;
        let free = game.parameters().into_iter().filter(|(_, value)| value.is_none());
        let known = game.built_in().filter(|_| !game.is_rule());
        let example = known.and_then(|(known, _)| Some(known.example().split_once(' ')?.1));
        let shape = match game.schema() {
            None if example.is_some_and(|example| example.contains('x')) => "grid",
            None if game.engine().layout().is_whole() && game.arity() == 1 => "list",
            None => "numbers",
            Some(schema) if schema.is_grid => "grid",
            Some(schema) if schema.is_of_numbers() => "list",
            Some(schema) if schema.fields.len() == 1 => "text",
            Some(_) => "mixed",
        };
        let facts = json!({
            "is_rule": game.is_rule(),
            "rule": described(&game, self.locale),
            "names": game.variables(),
            "free": free.map(|(name, _)| name).collect::<Vec<_>>(),
            "shape": shape,
            "example": example,
            "is_of_heaps": game.is_of_heaps(),
            "misere": game.is_misere(),
            "warnings": game.warnings_in(None, self.locale),
        });
        Ok(facts.to_string())
    }

    pub(super) fn table(&self, budget: &Budget) -> Result<String> {
        let game = self.ruleset(budget)?;
        if game.has_lists() {
            return self.table_of_lists(&game, budget);
        }
        let upto = self.upto()?.unwrap_or(*[511, 63, 11].get(game.arity() - 1).unwrap_or(&1));
        check_size(upto.saturating_add(1).saturating_pow(game.arity() as u32), MOST_ENTRIES)?;
        let table = TableQuery::new()
            .misere(self.misere)
            .winners_only(self.losing)
            .budget(budget.clone())
            .compute(&game, upto)?;
        let facts = json!({ "arity": game.arity(), "names": game.variables(), "upto": upto, "warnings": game.warnings_in(Some(upto), self.locale) });
        let entries: Vec<i64> = table.entries(0..table.size()).map(code).collect();
        Ok(answer(facts, BTreeMap::from([("entries", entries)])))
    }

    fn table_of_lists(&self, game: &Ruleset, budget: &Budget) -> Result<String> {
        let query =
            TableQuery::new().misere(self.misere).winners_only(self.losing).length(self.length()?);
        let has_text = game.schema().is_some_and(|schema| schema.texts != 0 && !schema.is_grid);
        let upto = self.upto()?.unwrap_or(if has_text { 6 } else { 4 });
        let mut table = query.budget(budget.clone()).start(game, upto)?;
        check_size(table.size(), MOST_LISTED_ENTRIES)?;
        while table.grow()? {}
        let positions: Vec<String> = (0..table.size()).map(|index| table.label(index)).collect();
        let entries: Vec<i64> = table.entries(0..table.size()).map(code).collect();
        let facts = json!({ "upto": upto, "length": table.length(), "warnings": game.warnings_in(Some(upto), self.locale) });
        Ok(answer(facts, json!({ "positions": positions, "entries": entries })))
    }

    fn law_query(&self, game: &Ruleset, budget: &Budget) -> Result<LawQuery> {
        let query = LawQuery::new().losing(self.losing).misere(self.misere).budget(budget.clone());
        Ok(query.upto(self.upto()?).length(self.length()?.filter(|_| game.has_lists())))
    }

    pub(super) fn law(&self, budget: &Budget) -> Result<String> {
        let problem = Problem::new(&self.game, &self.notation(budget)?)?;
        let game = problem.game()?;
        let query = self.law_query(&game, budget)?;
        let law = problem.law(&query)?.in_locale(self.locale);
        let [cpp, python, rust] = [Language::Cpp, Language::Python, Language::Rust]
            .map(|language| problem.function(&law, language, &query));
        let no_code = [&cpp, &python, &rust].into_iter().find_map(|code| code.as_ref().err());
        let facts = json!({
            "no_code": no_code.map(|cause| cause.to_message().text(self.locale).to_string()),
            "code": { "cpp": cpp.ok(), "python": python.ok(), "rust": rust.ok() },
            "graph": law.claim().and_then(|claim| graph(claim, self.locale)),
            "free": law.free_parameters(),
            "warnings": game.warnings_in(self.upto()?, self.locale),
        });
        Ok(answer(facts, law))
    }

    pub(super) fn check(&self, budget: &Budget) -> Result<String> {
        let game = self.ruleset(budget)?;
        let report = self.law_query(&game, budget)?.check(&game, &self.formula)?;
        let warnings = game.warnings_in(self.upto()?, self.locale);
        let facts = json!({ "free": report.free_parameters(), "warnings": warnings });
        Ok(answer(facts, report.in_locale(self.locale)))
    }

    pub(super) fn count(&self, budget: &Budget) -> Result<String> {
        let game = self.ruleset(budget)?;
        let query = CountQuery::over(&self.range)
            .heaps(self.heaps.read(phrase!(page_heaps))?)
            .start(given(&self.start))
            .condition(given(&self.condition))
            .sum(given(&self.sum))
            .winning(self.winning)
            .misere(self.misere)
            .conjecture(self.conjecture)
            .budget(budget.clone());
        let modulus = self.modulus.read::<Natural>(phrase!(page_mod))?;
        let count = modulus.into_iter().fold(query, CountQuery::modulo).tally(&game)?;
        let facts = json!({ "warnings": game.warnings_in(None, self.locale) });
        Ok(answer(facts, count.in_locale(self.locale)))
    }

    pub(super) fn quotient(&self, budget: &Budget) -> Result<String> {
        let game = self.ruleset(budget)?;
        let quotient = QuotientQuery::new()
            .upto(self.upto()?)
            .budget(budget.clone())
            .find(&game)?
            .in_locale(self.locale);
        Ok(answer(
            json!({ "text": quotient.to_string(), "warnings": game.warnings_in(self.upto()?, self.locale) }),
            quotient,
        ))
    }
}

fn check_size(entries: u64, most_entries: u64) -> Result<()> {
    if entries > most_entries {
        let cause = say!(table_too_large_for_page, most_entries);
        return Err(Error::input(cause).with_hint(say!(command_goes_further)));
    }
    Ok(())
}

/// A game's moves: in words if it is built in, and otherwise as it was written.
pub(super) fn described(game: &Ruleset, locale: Locale) -> String {
    let Some((known, argument)) = game.built_in().filter(|_| !game.is_rule()) else {
        let code = say!(rule_of_code, game);
        return if game.is_rule() { game.to_string() } else { code.text(locale).into() };
    };
    let (rule, takes) = (known.in_locale(locale).rule(), argument.replace(',', ", "));
    match known.name().split_once(':').map(|(_, letter)| format!(" {letter} ")) {
        _ if known.name() == "subtract:SET" => say!(rule_with_takes, takes).text(locale).into(),
        _ if known.name() == "allbut:SET" => say!(rule_without_takes, takes).text(locale).into(),
        Some(letter) if rule.contains(&letter) => rule.replace(&letter, &format!(" {argument} ")),
        Some(_) => format!("{rule} ({game})"),
        None => rule.into(),
    }
}

/// An automaton for drawing. Its first state is the start, and one that never accepts is left out.
fn graph(claim: &Claim, locale: Locale) -> Option<Value> {
    let Claim { automaton, system, .. } = claim;
    let states = (automaton.states() <= MOST_DRAWN_STATES).then(|| automaton.edges(*system))?;
    let states = states.into_iter().map(|(state, edges)| {
        json!({ "state": state, "output": automaton.outputs[state as usize], "edges": edges })
    });
    let (digits, states) = (system.to_message(), states.collect::<Vec<_>>());
    let of = claim.goal;
    Some(
        json!({ "digits": digits.text(locale), "of": of, "tracks": automaton.tracks.len(), "states": states }),
    )
}

/// A win whose value is not known is -1, a draw -2, and what is no position -3.
fn code(entry: Entry) -> i64 {
    match entry {
        Entry::Value(value) => value as i64,
        Entry::Win => -1,
        Entry::Draw => -2,
        Entry::Excluded => -3,
    }
}
