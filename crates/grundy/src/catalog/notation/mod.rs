//! Reads games and positions as they are written on a command line.

mod boards;
mod lists;
mod numbers;
mod texts;

use std::io::{self, Read};
use std::str::FromStr;

use numbers::Size;
pub(crate) use texts::GameText;

use super::position::Position;
use super::{OnGraph, Ruleset, graph_game, is_bare_bash};
use crate::base::text::{folded, plain, quote};
use crate::base::{Budget, Error, Result};
use crate::engines::graph::{self, GraphLayout, NamedGraph};
use crate::lang::{Parameters, Value, is_rule};
use crate::math::{Brief, Natural, parse_number};

const MAX_FILE_BYTES: usize = 64 << 20;
/// Bash's game with its largest take as a parameter.
const BASH: &str = "n -> n - k for k in 1..m";
type Opener<'a> = Box<dyn Fn(&str) -> io::Result<Box<dyn Read + 'a>> + 'a>;

/// Reads games and positions from words. Unlike [`str::parse`], it can be given access to files.
///
/// ```
/// let notation = grundy::Notation::new().files(|path| std::fs::File::open(path));
/// let position = notation.position(["nim", "1e3", "2^4", "+", "wythoff", "3", "5"])?;
/// assert_eq!(position.to_string(), "nim 1000 16 + wythoff 3 5");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Default)]
pub struct Notation<'a> {
    open: Option<Opener<'a>>,
    pub(crate) parameters: Parameters,
    layout: Option<GraphLayout>,
    pub(crate) budget: Budget,
}

impl<'a> Notation<'a> {
    /// A notation that reads no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `open` read the files that words name: rules in `.game` files, graphs, and numbers as
    /// `@FILE`.
    #[must_use]
    pub fn files<R: Read + 'a>(mut self, open: impl Fn(&str) -> io::Result<R> + 'a) -> Self {
        self.open = Some(Box::new(move |path| Ok(Box::new(open(path)?))));
        self
    }

    /// Keeps the reading of files and of long positions within `budget`.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Says how a graph's file is laid out, where its text leaves that open: `edges`, `header`,
    /// `indexed`, `counts`, `adjacency`, `lists-from-0`, `lists-from-1`, or for GML `ids`.
    ///
    /// # Errors
    /// If `layout` is none of those.
    pub fn layout<'b>(mut self, layout: impl Into<Option<&'b str>>) -> Result<Self> {
        self.layout = layout.into().map(str::parse).transpose()?;
        Ok(self)
    }

    /// Gives rules their parameters, written as `k=3` or `l=2,r=5`. One may be a set, `S={1,3,4}`;
    /// a set of tuples, `I={(1,3),(2,4)}`; a list, `A=(3,1,2)`; or a [file](Self::files) that has a
    /// member of a set on each line, `I=@FILE`.
    ///
    /// # Errors
    /// If `settings` is not of that form, sets a name twice, or has a number of 2^63 or more.
    pub fn set(mut self, settings: &str) -> Result<Self> {
        for setting in each_setting(settings) {
            let Some((name, value)) = setting.split_once(['=', '＝']) else {
                return Err(Error::input(say!(sets_no_parameter, setting = quote(setting)))
                    .with_hint(say!(how_to_set)));
            };
            let name = folded(name).trim().to_string();
            let value = match value.trim().strip_prefix(['@', '＠']) {
                Some(path) => self
                    .read(path, MAX_FILE_BYTES)
                    .and_then(|text| Value::of_file(&text))
                    .map_err(|error| error.in_file(path))?,
                None => Value::parse(folded(value).trim())?,
            };
            if self.parameters.iter().any(|(known, _)| *known == name) {
                return Err(Error::input(say!(set_twice, name = quote(&name))));
            }
            self.parameters.push((name, value));
        }
        Ok(self)
    }

    /// A copy that reads files through this one.
    pub(crate) fn borrowed(&self) -> Notation<'_> {
        let open = self.open.as_ref().map(|open| {
            Box::new(|path: &str| Ok(Box::new(open(path)?) as Box<dyn Read>)) as Opener
        });
        Notation {
            open,
            parameters: self.parameters.clone(),
            layout: self.layout,
            budget: self.budget.clone(),
        }
    }

    /// The game that `word` gives: a name, a code, a rule, or the path of a `.game` file.
    ///
    /// # Errors
    /// If it gives none, or a parameter that is set is not the game's. One that is not set stays free:
    /// a law may be asked for, but no position and no table.
    pub fn game(&self, word: &str) -> Result<Ruleset> {
        let mut used = Vec::new();
        let is_free = is_bare_bash(word) && self.parameters.iter().all(|(name, _)| name != "m");
        let game = self.game_using(if is_free { BASH } else { word }, &mut used)?;
        check_used(&self.parameters, &used).map(|()| game)
    }

    fn game_using(&self, word: &str, used: &mut Vec<String>) -> Result<Ruleset> {
        if let Some((name, path)) =
            word.split_once([':', '：']).filter(|(_, path)| !path.is_empty())
            && let Some(build) = graph_game(name)
        {
            let path = path.strip_prefix('@').unwrap_or(path);
            let graph = self
                .read(path, graph::MAX_FILE_BYTES)
                .and_then(|text| self.on_graph(build, text, path));
            return graph.map_err(|error| error.in_file(path));
        }
        if let Some((name, Value::Number(most))) =
            self.parameters.iter().find(|(name, _)| name == "m" && is_bare_bash(word))
        {
            used.push(name.clone());
            return Ruleset::bash(u64::try_from(*most).unwrap_or(0));
        }
        let text = self.text(word)?;
        if !text.is_rule && text.lines.is_empty() && !word.contains([':', '：']) {
            return word.parse();
        }
        let (game, mut own) = text.game(&self.parameters)?;
        own.retain(|name| !used.contains(name));
        used.extend(own);
        Ok(game)
    }

    /// The text that `word` gives, unless it is a game on a graph.
    pub(crate) fn text(&self, word: &str) -> Result<GameText> {
        if word.to_lowercase().ends_with(".game") {
            let text = self.read(word, crate::lang::MAX_BYTES);
            GameText::written(&text.map_err(|error| error.in_file(word))?, Some(word))
        } else if is_rule(word) || word.lines().nth(1).is_some() && word.contains("game ") {
            GameText::written(word, None)
        } else {
            Ok(GameText::named(word))
        }
    }

    pub(super) fn rule(&self, text: &str) -> Result<Ruleset> {
        Ok(GameText::written(text, None)?.game(&self.parameters)?.0)
    }

    fn on_graph(&self, build: OnGraph, text: String, path: &str) -> Result<Ruleset> {
        let graph = NamedGraph::parse(&text, path, self.layout, &self.budget)?;
        drop(text);
        build.build(graph, &self.budget)
    }

    /// The position written as `GAME NUMBER... [+ GAME NUMBER...]...`.
    ///
    /// # Errors
    /// If a game, a number or a file is wrong, missing or past a limit.
    pub fn position(&self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Position> {
        let words: Vec<_> = words
            .into_iter()
            .enumerate()
            .map(|(done, word)| numbers::weigh(done, 0, &self.budget).map(|()| word))
            .collect::<Result<_>>()?;
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let (mut size, mut used) = (Size::new(&self.budget), Vec::new());
        let terms = words.split(|word| word.chars().map(plain).eq(['+']));
        let terms = terms
            .map(|words| self.term(words, &mut size, &mut used))
            .collect::<Result<Vec<_>>>()?;
        check_used(&self.parameters, &used).map(|()| Position::sum(terms))
    }

    fn term(&self, words: &[&str], size: &mut Size, used: &mut Vec<String>) -> Result<Position> {
        let [name, rest @ ..] = words else {
            return Err(Error::input(say!(game_missing)).with_hint(say!(game_on_each_side)));
        };
        if let (Some(_), [path, rest @ ..], Err(_)) =
            (graph_game(name), rest, name.parse::<Ruleset>())
        {
            return self.term(&[&[&format!("{name}:{path}")[..]], rest].concat(), size, used);
        }
        let game = self.game_using(name, used).map_err(|error| explain_slip(error, name, rest))?;
        self.of_game(game, rest, size)
    }

    /// The position of `game` that `words` give.
    pub(crate) fn position_in(&self, game: &Ruleset, words: &[String]) -> Result<Position> {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        self.of_game(game.clone(), &words, &mut Size::new(&self.budget))
    }

    fn of_game(&self, game: Ruleset, rest: &[&str], size: &mut Size) -> Result<Position> {
        if let Some(boards) = self.boards(&game, rest) {
            return boards;
        } else if let Some(schema) = game.schema() {
            return self.listed(&game, schema, rest, size);
        }
        let on_runs = game.on_runs();
        size.runs = on_runs.as_ref().map(|_| Vec::new());
        let numbers = self.numbers(&game, rest, size)?;
        let Some((game, runs)) = on_runs.zip(size.runs.take().filter(|runs| !runs.is_empty()))
        else {
            return Position::new(game, numbers);
        };
        let mut ends: Vec<[Natural; 2]> =
            numbers.into_iter().map(|first| [first.clone(), first]).collect();
        runs.into_iter().for_each(|(at, last)| ends[at][1] = last);
        Position::new(game, ends.concat())
    }

    fn numbers(&self, game: &Ruleset, rest: &[&str], size: &mut Size) -> Result<Vec<Natural>> {
        let tokens = game
            .file()
            .tokens
            .iter()
            .filter(|_| rest.is_empty() && !game.engine().layout().is_whole());
        let mut numbers: Vec<_> = tokens.map(|&vertex| vertex.into()).collect();
        size.lone_word_holds = if rest.len() == 1 { game.arity() } else { 1 };
        for word in rest {
            let rules = game.engine();
            match word.strip_prefix(['@', '＠']) {
                None if rules.has_names() => numbers.push(rules.read(numbers.len(), word)?),
                Some(path) if rules.has_names() => {
                    let text =
                        self.read(path, MAX_FILE_BYTES).map_err(|error| error.in_file(path))?;
                    for word in text
                        .split(|c| plain(c) == ',' || plain(c).is_whitespace())
                        .filter(|word| !word.is_empty())
                    {
                        numbers::weigh(numbers.len(), text.len(), &self.budget)?;
                        numbers.push(
                            rules.read(numbers.len(), word).map_err(|error| error.in_file(path))?,
                        );
                    }
                }
                Some(path) => self
                    .read(path, MAX_FILE_BYTES)
                    .and_then(|text| size.read_list(&text, true, &mut numbers))
                    .map_err(|error| error.in_file(path))?,
                None => size.read_list(word, false, &mut numbers).map_err(|error| {
                    match word.starts_with(char::is_alphabetic) && word.parse::<Ruleset>().is_ok() {
                        true => error.with_hint(say!(join_games, word)),
                        false => error,
                    }
                })?,
            }
        }
        Ok(numbers)
    }

    pub(crate) fn read(&self, path: &str, most: usize) -> Result<String> {
        let open = self.open.as_ref().ok_or_else(|| Error::input(say!(no_files_here)))?;
        let file = open(path).map_err(|error| Error::failed(say!(file_not_opened), error))?;
        crate::base::input::read_to_string(file, most, &self.budget)
    }
}

/// Refuses a parameter that no game has `used`.
pub(crate) fn check_used(parameters: &Parameters, used: &[String]) -> Result<()> {
    let Some((name, _)) = parameters.iter().find(|(name, _)| !used.contains(name)) else {
        return Ok(());
    };
    let names: Vec<String> = used.iter().map(|name| quote(name)).collect();
    Err(Error::input(say!(no_such_parameter, name = quote(name))).with_hint(match names.len() {
        0 => say!(argument_after_colon),
        _ => say!(parameters_are, names = names.join(", ")),
    }))
}

/// What commas part, outside brackets.
pub(crate) fn each_setting(settings: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    settings.split(move |c| {
        depth += i32::from("([{".contains(plain(c))) - i32::from(")]}".contains(plain(c)));
        plain(c) == ',' && depth <= 0
    })
}

/// Gives a better hint for the usual ways to misplace a game's name or argument.
fn explain_slip(error: Error, name: &str, rest: &[&str]) -> Error {
    let numbers = || rest.iter().map(|word| parse_number(word).ok()).collect::<Option<Vec<_>>>();
    if is_bare_bash(name)
        && rest.len() == 2
        && let Some([heap, most]) = numbers().as_deref()
    {
        let (heap, most) = (Brief(heap), Brief(most));
        return error.with_hint(say!(bash_slip, heap, most));
    }
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return error.with_hint(say!(game_comes_first));
    }
    if let [game, number, ..] = name.split_whitespace().collect::<Vec<_>>()[..]
        && !is_rule(name)
        && parse_number(number).is_ok()
        && (game.contains(':') || game.parse::<Ruleset>().is_ok())
    {
        return error.with_hint(say!(separate_words));
    }
    error
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Notation::new().position(text.split_whitespace())
    }
}
