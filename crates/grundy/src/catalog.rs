//! From a game's name to its rules.

use std::{fmt, str::FromStr, sync::Arc};

use crate::classic::{bash::Bash, nim::Nim, wythoff::Wythoff};
use crate::heap::{Code, HeapGame, HeapRules, Takes};
use crate::rule::{Rule, RuleGame, is_rule};
use crate::rules::Rules;
use crate::sets::Endless;
use crate::text::{nearest, plain, quote};
use crate::{Error, Natural, Result, parse_number};

/// A game that [`solve`](crate::solve) knows. Parse one from a name (`nim`, `bash:3`), a code
/// (`0.77`) or a rule (`n -> n - 1; n -> n / 2 if n > 0`). A [`Notation`](crate::Notation) also reads
/// files and sets parameters.
#[derive(Clone, Debug)]
pub struct Ruleset {
    name: Arc<str>,
    identity: Arc<str>,
    rules: Arc<dyn Rules>,
}

struct Entry {
    /// The name first, then its aliases.
    names: &'static [&'static str],
    build: Build,
}

enum Build {
    Plain(fn() -> Ruleset),
    /// An octal game that has a name.
    Coded(&'static str),
    /// What follows the colon, an example of it, and the game that it selects.
    With(&'static str, &'static str, fn(&str) -> Result<Ruleset>),
}

const CATALOG: &[Entry] = &[
    Entry {
        names: &["bash", "巴什", "bachet"],
        build: Build::With("the largest take", "3", |most| Ruleset::bash(parse_number(most)?)),
    },
    Entry { names: &["nim", "尼姆"], build: Build::Plain(Ruleset::nim) },
    Entry { names: &["wythoff", "威佐夫", "wythoffs"], build: Build::Plain(Ruleset::wythoff) },
    Entry {
        names: &["subtract", "subtraction"],
        build: Build::With("the takes", "1,3,4", |takes| {
            Ok(Ruleset::heap(HeapGame::Subtract(Takes::Finite(takes.parse()?))))
        }),
    },
    Entry {
        names: &["allbut", "all-but"],
        build: Build::With("the barred takes", "2,3,7", |takes| {
            Ok(Ruleset::heap(HeapGame::AllBut(takes.parse()?)))
        }),
    },
    Entry {
        names: &["subtract-square", "subtract-squares", "subtract-a-square"],
        build: Build::Plain(|| Ruleset::endless(Endless::Squares)),
    },
    Entry {
        names: &["subtract-prime", "subtract-primes"],
        build: Build::Plain(|| Ruleset::endless(Endless::Primes)),
    },
    Entry {
        names: &["subtract-fibonacci"],
        build: Build::Plain(|| Ruleset::endless(Endless::Fibonacci)),
    },
    Entry { names: &["kayles"], build: Build::Coded("0.77") },
    Entry { names: &["dawson", "dawsons-chess"], build: Build::Coded("0.137") },
    Entry { names: &["dawsons-kayles"], build: Build::Coded("0.07") },
    Entry { names: &["officers"], build: Build::Coded("0.6") },
    Entry {
        names: &["treblecross"],
        build: Build::Plain(|| Ruleset::new(HeapRules::treblecross())),
    },
    Entry {
        names: &["grundys-game", "grundy", "grundys"],
        build: Build::Plain(|| Ruleset::heap(HeapGame::Code(Code::grundys_game()))),
    },
];

impl Ruleset {
    fn new(rules: impl Rules + 'static) -> Self {
        Self {
            name: rules.name().into(),
            identity: rules.identity().into(),
            rules: Arc::new(rules),
        }
    }

    pub(crate) fn rule(rule: Rule) -> Self {
        Self::new(RuleGame::new(rule))
    }

    fn heap(game: HeapGame) -> Self {
        Self::new(HeapRules::new(game))
    }

    fn endless(takes: Endless) -> Self {
        Self::heap(HeapGame::Subtract(Takes::Endless(takes)))
    }

    /// Bash's game: take 1 to `most` stones from a heap.
    ///
    /// # Errors
    /// If `most` is 0.
    pub fn bash(most: impl Into<Natural>) -> Result<Self> {
        Bash::new(most.into()).map(Self::new)
    }

    /// Nim: take any amount from a heap.
    pub fn nim() -> Self {
        Self::new(Nim)
    }

    /// Wythoff's game: take any amount from one of two heaps, or the same amount from both.
    pub fn wythoff() -> Self {
        Self::new(Wythoff)
    }

    /// How many numbers make one position: 1 for a heap game, 2 for Wythoff's.
    pub fn arity(&self) -> usize {
        self.rules.arity()
    }

    /// Whether the game was written as a rule.
    pub fn is_rule(&self) -> bool {
        is_rule(&self.identity)
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.rules
    }
}

/// Whether `word` is the name of Bash's game with no largest take.
pub(crate) fn is_bare_bash(word: &str) -> bool {
    find(&word.chars().map(plain).collect::<String>()).is_ok_and(|entry| entry.names[0] == "bash")
}

fn find(name: &str) -> Result<&'static Entry> {
    let key = name.trim().to_lowercase().replace(['_', ' '], "-").replace(['\'', '’'], "");
    let suffixes = ["游戏", "博弈", "博奕", "-game"];
    let stem = suffixes.iter().find_map(|suffix| key.strip_suffix(suffix)).unwrap_or(&key);
    let entry = |name: &str| CATALOG.iter().find(|entry| entry.names.contains(&name));
    entry(&key).or_else(|| entry(stem)).ok_or_else(|| {
        let names = CATALOG.iter().flat_map(|entry| entry.names).copied();
        let same_script = names.filter(|name| name.is_ascii() == stem.is_ascii());
        let error = Error::input(format!("there is no game called {}", quote(name)));
        match nearest(stem, same_script) {
            Some(near) => error.with_hint(format!("the nearest known name is `{near}`")),
            None => error,
        }
    })
}

impl FromStr for Ruleset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if is_rule(text) {
            return Rule::parse(text, None, &[]).map(Self::rule);
        }
        let text: String = text.chars().map(plain).collect();
        if Code::is_meant_by(text.trim()) {
            return Ok(Self::heap(HeapGame::Code(text.trim().parse()?)));
        }
        let (name, argument) = text.split_once(':').unwrap_or((&text, ""));
        let entry = find(name)?;
        let name = entry.names[0];
        match (&entry.build, argument.trim()) {
            (Build::Plain(build), "") => Ok(build()),
            (Build::Coded(code), "") => {
                Ok(Self::new(HeapRules::named(name, HeapGame::Code(code.parse()?))))
            }
            (Build::Plain(_) | Build::Coded(_), _) => {
                Err(Error::input(format!("{name} takes nothing after a colon"))
                    .with_hint(format!("write `{name}`, then a space and the position")))
            }
            (Build::With(what, example, _), "") => {
                Err(Error::input(format!("{name} needs {what}"))
                    .with_hint(format!("write it after a colon, as in `{name}:{example}`")))
            }
            (Build::With(_, _, build), argument) => build(argument),
        }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity) || self.identity == other.identity
    }
}

impl Eq for Ruleset {}
