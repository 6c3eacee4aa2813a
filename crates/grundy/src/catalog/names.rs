//! Finds a built-in game by any of its names, or says what may have been meant.

use super::BuiltIn;
use super::entries::CATALOG;
use crate::base::text::{folded, nearest, quote};
use crate::base::{Error, Message, Result};
use crate::engines::heap::Ranges;
use crate::lang::Rule;

/// `name` as the catalogue spells it, and that without any word for "game".
fn keys(name: &str) -> [String; 2] {
    let key = folded(name).trim().to_lowercase().replace(['_', ' '], "-").replace(['\'', '’'], "");
    let suffixes = ["游戏", "博弈", "博奕", "-game"];
    let stem = suffixes.iter().find_map(|suffix| key.strip_suffix(suffix)).unwrap_or(&key).into();
    [key, stem]
}

/// The game called `name`. Where two share a name, the argument tells them apart.
pub(super) fn called(name: &str, has_argument: bool) -> Option<&'static BuiltIn> {
    let keys = keys(name);
    let called =
        CATALOG.iter().filter(|game| game.keys().any(|known| keys.iter().any(|key| key == known)));
    called.min_by_key(|game| game.name().contains(':') != has_argument)
}

pub(super) fn find(name: &str, has_argument: bool) -> Result<&'static BuiltIn> {
    called(name, has_argument).ok_or_else(|| {
        let is_blank = folded(name).trim().is_empty();
        Error::input(if is_blank {
            say!(game_missing)
        } else {
            say!(no_such_game, name = quote(name))
        })
        .with_hint(advice(folded(name).trim(), &keys(name)[1]))
    })
}

/// What follows the prefix of a name such as `anti-nim`, which asks for misère play.
pub(crate) fn after_misere(name: &str) -> Option<&str> {
    let prefixes = ["misere", "misère", "anti", "反常", "反"];
    let rest = prefixes.iter().find_map(|prefix| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        (start.to_lowercase() == *prefix).then_some(rest)
    });
    rest.map(|rest| rest.trim_start_matches(['-', '_', ' '])).filter(|rest| !rest.is_empty())
}

fn advice(text: &str, stem: &str) -> Message {
    if text.starts_with(['\'', '‘', '“']) {
        return say!(wrong_quote);
    }
    if let Some((name, rest)) = text.split_once([' ', '('])
        && called(name, false).is_some_and(|game| game.name().contains(':'))
        && let argument = rest.trim_matches([' ', '(', ')'])
        && argument.parse::<Ranges>().is_ok()
    {
        return say!(after_a_colon, example = format!("{name}:{argument}"));
    }
    if text.contains([',', '{']) && text.parse::<Ranges>().is_ok() {
        return say!(write_subtract, takes = text.trim_matches(['{', '}']).replace(' ', ""));
    }
    let options = text.split([',', ';', '|']).flat_map(|option| option.split(" or "));
    let rule =
        options.map(|option| format!("n -> {}", option.trim())).collect::<Vec<_>>().join("; ");
    if Rule::parse(&rule, None, &Vec::new()).is_ok_and(|rule| rule.check_set().is_ok())
        && text.contains('n')
    {
        return say!(rule_has_arrows, rule);
    }
    match nearest(stem, CATALOG.iter().flat_map(BuiltIn::keys)) {
        Some(near) => say!(nearest_name, near),
        None => say!(games_lists_names),
    }
}
