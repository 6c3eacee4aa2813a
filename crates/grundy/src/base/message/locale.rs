//! The languages of people, each with its catalogue.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use hashbrown::HashMap;

use super::template::wording;

/// A language of people. Text is English unless another is asked for, with an `in_locale` method.
///
/// ```
/// let verdict = grundy::solve(&"nim 3 4 5".parse()?)?.in_locale("zh".parse()?);
/// assert_eq!(verdict.winning_moves()[0].to_string(), "从第 1 堆取 2 颗，剩下 1 4 5");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locale(pub(super) usize);

macro_rules! catalogues {
    ($($tag:literal),*) => {
        [$(($tag, include_str!(concat!("../../../messages/", $tag, ".txt")))),*]
    };
}

const CATALOGUES: [(&str, &str); 2] = catalogues!["en", "zh"];

type Templates = HashMap<&'static str, Cow<'static, str>>;

impl Locale {
    /// English.
    pub const ENGLISH: Self = Self(0);
    /// Simplified Chinese.
    pub const CHINESE: Self = Self(1);

    /// Every language that there is a catalogue for.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// `en` or `zh`.
    pub fn tag(self) -> &'static str {
        CATALOGUES[self.0].0
    }

    /// The text of a message, with its arguments left open. The id stands for one that is missing.
    pub(crate) fn template(self, id: &str) -> &str {
        self.templates().get(id).map_or(id, |template| template)
    }

    /// The messages whose ids start with `prefix`.
    pub(crate) fn family(self, prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let all = self.templates().iter().map(|(&id, template)| (id, &**template));
        all.filter(move |(id, _)| id.starts_with(prefix))
    }

    fn templates(self) -> &'static Templates {
        static ALL: [OnceLock<Templates>; CATALOGUES.len()] = [const { OnceLock::new() }; _];
        ALL[self.0].get_or_init(|| parse(CATALOGUES[self.0].1))
    }
}

/// A line `id = text` starts a message, and each line `  | text` adds a line to it.
fn parse(catalogue: &'static str) -> Templates {
    let mut entries: Vec<(&str, Cow<str>)> = Vec::new();
    for line in catalogue.lines().filter(|line| !line.starts_with('#')) {
        match (line.strip_prefix("  |"), entries.last_mut(), line.split_once(' ')) {
            (Some(more), Some((_, text)), _) => {
                text.to_mut().extend(["\n", more.strip_prefix(' ').unwrap_or(more)]);
            }
            (None, _, Some((id, rest))) => {
                let text = rest.trim_start_matches('=').trim_start();
                let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
                entries.push((id, quoted.unwrap_or(text).into()));
            }
            _ => {}
        }
    }
    // One with no arguments is used as it stands, so its braces are undoubled here.
    let plain = |text: Cow<'static, str>| match text.contains("{{").then(|| wording(&text)) {
        Some(mut runs) if runs.len() == 1 => runs.remove(0).into(),
        _ => text,
    };
    entries.into_iter().map(|(id, text)| (id, plain(text))).collect()
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.tag())
    }
}
