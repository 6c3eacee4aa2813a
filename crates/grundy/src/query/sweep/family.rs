//! The games of a family.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::text::{plain, quote};
use crate::base::{Error, Place, Result};
use crate::catalog::{Notation, each_setting};
use crate::lang::{Rule, is_rule, uncommented};
use crate::math::{index, parse_number};

const MOST_GAMES: usize = 1_000_000;
/// About what a game takes in the lists of a sweep.
const GAME_BYTES: usize = 1200;
const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Member {
    /// A name, a code or a rule's text, so that it needs no file.
    pub game: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: BTreeMap<String, i64>,
}

impl Member {
    fn new(game: String) -> Self {
        Self { game, parameters: BTreeMap::new() }
    }

    pub fn notation(&self) -> Result<Notation<'static>> {
        self.parameters.iter().try_fold(Notation::new(), |notation, (name, value)| {
            notation.set(&format!("{name}={value}"))
        })
    }
}

fn check_count(count: usize, notation: &Notation) -> Result<()> {
    if count > MOST_GAMES {
        return Err(Error::input(say!(too_many_games, most_games = MOST_GAMES)));
    }
    notation.budget.take_in(count * GAME_BYTES, phrase!(unit_games), count)
}

pub(super) fn members(family: &str, ranges: &[&str], notation: &Notation) -> Result<Vec<Member>> {
    let word: String = family.chars().map(plain).collect::<String>().to_lowercase();
    let numbers = |text: &str| {
        text.split(',')
            .map(|number| Ok(index(parse_number(number.trim())?)))
            .collect::<Result<Vec<usize>>>()
    };
    // A parameter that is no number is written into the rule, so that each result stands alone.
    let is_fixed = |setting: &&str| setting.contains(|c| "{([@".contains(plain(c)));
    let (fixed, ranges): (Vec<&str>, Vec<&str>) =
        ranges.iter().flat_map(|ranges| each_setting(ranges)).partition(is_fixed);
    let notation = &fixed.into_iter().try_fold(notation.borrowed(), Notation::set)?;
    let games = match word.split_once(':') {
        _ if is_rule(family) || word.ends_with(".game") => vec![spelled(family, notation)?],
        Some(("octal", digits)) => match numbers(digits)?[..] {
            [digits @ 1..=6] => {
                (0..1 << (3 * digits)).map(|code| format!("0.{code:0digits$o}")).collect()
            }
            _ => return Err(Error::input(say!(octal_digits))),
        },
        Some(("subtraction-sets", bounds)) => match numbers(bounds)?[..] {
            [size @ 1..=64, largest] if size <= largest => {
                subtraction_sets(size, largest, notation)?
            }
            _ => {
                return Err(Error::input(say!(subtraction_sets)));
            }
        },
        _ => listed(family.strip_prefix('@').unwrap_or(family), notation)?,
    };
    check_count(games.len(), notation)?;
    let mut members: Vec<Member> = games.into_iter().map(Member::new).collect();
    for range in ranges {
        let (name, values) = values(range)?;
        check_count(members.len().saturating_mul(values.len()), notation)?;
        if members[0].parameters.contains_key(&name) {
            return Err(Error::input(say!(set_twice, name = quote(&name))));
        }
        let with = |member: &Member, value| {
            let mut member = member.clone();
            member.parameters.insert(name.clone(), value);
            member
        };
        members = members
            .iter()
            .flat_map(|member| values.iter().map(|&value| with(member, value)))
            .collect();
    }
    members[0].notation()?.game(&members[0].game)?;
    Ok(members)
}

/// The text of a game, whether or not it is in a file.
fn spelled(word: &str, notation: &Notation) -> Result<String> {
    let game = notation.game(word)?;
    if !game.is_rule() && (game.engine().has_names() || game.engine().layout().is_whole()) {
        game.engine().check_table()?;
    }
    Ok(match game.rule().map(Rule::self_contained) {
        Some(rule) if game.is_misere() => format!("{rule}\nmisere"),
        Some(rule) => rule,
        None if !word.to_lowercase().ends_with(".game") => word.into(),
        None if game.is_misere() => format!("misere-{}", game.normal_name()),
        None => game.to_string(),
    })
}

fn listed(path: &str, notation: &Notation) -> Result<Vec<String>> {
    let text = notation
        .read(path, MAX_FILE_BYTES)
        .map_err(|error| error.in_file(path).with_hint(say!(a_family_is)))?;
    let mut games = Vec::new();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let (line_text, marks) = (text.trim_matches(|c| plain(c).is_whitespace()), ['"', '\'']);
        // A rule may stand in quotes as a whole, or have strings of its own.
        let has_strings = is_rule(line_text) && !line_text.split(marks).nth(1).is_some_and(is_rule);
        let word = match has_strings {
            true => uncommented(line_text).trim_end(),
            false => line_text
                .split('#')
                .next()
                .unwrap_or("")
                .trim_matches(|c: char| plain(c).is_whitespace() || marks.contains(&c)),
        };
        if !word.is_empty() {
            games.push(
                spelled(word, notation)
                    .map_err(|error| error.at(Place { line, column: 1 }).in_file(path))?,
            );
            check_count(games.len(), notation)?;
        }
    }
    if games.is_empty() {
        Err(Error::input(say!(no_game_in_file)).in_file(path))
    } else {
        Ok(games)
    }
}

fn subtraction_sets(size: usize, largest: usize, notation: &Notation) -> Result<Vec<String>> {
    let (mut set, mut games): (Vec<usize>, _) = ((1..=size).collect(), Vec::new());
    loop {
        games.push(format!(
            "subtract:{}",
            set.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
        ));
        check_count(games.len(), notation)?;
        let Some(at) = (0..size).rfind(|&at| set[at] < largest - (size - 1 - at)) else {
            return Ok(games);
        };
        let first = set[at] + 1;
        set[at..].iter_mut().zip(first..).for_each(|(member, next)| *member = next);
    }
}

/// Reads `k=3` or `k=1..10`.
fn values(range: &str) -> Result<(String, Vec<i64>)> {
    let range: String = range.chars().map(plain).collect();
    let unfit =
        || Error::input(say!(gives_no_values, range = quote(&range))).with_hint(say!(how_to_range));
    let (name, ends) = range.split_once('=').ok_or_else(unfit)?;
    let end = |text: &str| {
        let (sign, digits) =
            text.trim().strip_prefix('-').map_or((1, text.trim()), |digits| (-1, digits));
        i64::try_from(parse_number(digits)?).map(|size| sign * size).map_err(|_| unfit())
    };
    let (first, last) = ends.split_once("..").unwrap_or((ends, ends));
    let values: Vec<i64> = (end(first)?..=end(last)?).take(MOST_GAMES + 1).collect();
    if values.is_empty() { Err(unfit()) } else { Ok((name.trim().into(), values)) }
}
