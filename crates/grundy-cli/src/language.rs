//! The language of all that the command writes for people.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::RwLock;

use grundy::{Locale, Message, say};

static CHOSEN: RwLock<Locale> = RwLock::new(Locale::ENGLISH);

/// Chooses before the arguments are parsed, since their help and their errors need it. The parser
/// then reports a name that is no language's.
pub fn choose(arguments: &[OsString]) {
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let own = words.split(|word| word == "--").next().unwrap_or_default();
    let value = |at: usize| match own[at].strip_prefix("--lang")? {
        "" => own.get(at + 1).map(ToString::to_string),
        rest => rest.strip_prefix('=').map(String::from),
    };
    let variable = || std::env::var("GRUNDY_LANG").ok().filter(|name| !name.is_empty());
    // A script must get the same words on every machine.
    let system = || io::stdout().is_terminal().then(sys_locale::get_locale).flatten();
    let known = |name: Option<String>| name?.parse().ok();
    let named = known((0..own.len()).rev().find_map(value)).or_else(|| known(variable()));
    if let Ok(mut chosen) = CHOSEN.write() {
        *chosen = named.or_else(|| known(system())).unwrap_or_default();
    }
}

/// A variable that is set to nothing counts as not set.
pub fn parse(name: &str) -> Result<Locale, Message> {
    let names: Vec<_> = Locale::all().map(Locale::tag).collect();
    if name.is_empty() {
        Ok(locale())
    } else {
        name.parse().map_err(|_| say!(choices, names = names.join(", ")))
    }
}

pub fn locale() -> Locale {
    CHOSEN.read().map_or(Locale::ENGLISH, |chosen| *chosen)
}

pub fn text(message: Message) -> String {
    message.text(locale()).into()
}

pub fn words(phrase: &'static Message) -> &'static str {
    phrase.text(locale())
}
