//! Text for people, in each of their languages. `docs/languages.md` says how to add to it.

mod locale;
mod template;

use std::borrow::Cow;
use std::fmt;

pub use locale::Locale;
pub(crate) use template::wording;

/// Words for people, in every [`Locale`]. It displays in English. One that is made from a string is
/// that string in all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Texts);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Texts {
    /// The id of a message that has no arguments.
    Listed(&'static str),
    Same(String),
    Each(Box<[String]>),
}

/// The catalogue's message with this id and these arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($id:ident $(,)?) => {
        $crate::Message::listed(stringify!($id))
    };
    ($id:ident, $($arguments:tt)+) => {
        $crate::Message::filled(stringify!($id), &$crate::arguments!($($arguments)+))
    };
}

/// A message with no arguments, as a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! phrase {
    ($id:ident) => {
        const { &$crate::Message::listed(stringify!($id)) }
    };
}

/// Messages in a layout that has no words of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! arrange {
    ($layout:literal, $($arguments:tt)+) => {
        $crate::Message::arranged($layout, &$crate::arguments!($($arguments)+))
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! arguments {
    (@ $name:ident) => { $crate::ToMessage::to_message(&$name) };
    (@ $name:ident $value:expr) => { $crate::ToMessage::to_message(&$value) };
    ($($name:ident $(= $value:expr)?),+ $(,)?) => {
        [$((stringify!($name), $crate::arguments!(@ $name $($value)?))),+]
    };
}

impl Message {
    /// The words in one language.
    pub fn text(&self, locale: Locale) -> &str {
        match &self.0 {
            Texts::Listed(id) => locale.template(id),
            Texts::Same(text) => text,
            Texts::Each(texts) => &texts[locale.0],
        }
    }

    #[doc(hidden)]
    pub const fn listed(id: &'static str) -> Self {
        Self(Texts::Listed(id))
    }

    #[doc(hidden)]
    pub fn filled(id: &str, arguments: &[(&str, Self)]) -> Self {
        Self::each(|locale| fill(locale.template(id), arguments, locale, locale != Locale::ENGLISH))
    }

    #[doc(hidden)]
    pub fn arranged(layout: &str, arguments: &[(&str, Self)]) -> Self {
        Self::each(|locale| fill(layout, arguments, locale, false))
    }

    /// The message whose id is this one's after `prefix`, if there is one and this has no arguments.
    pub(crate) fn variant(&self, prefix: &str) -> Option<Self> {
        let Texts::Listed(own) = self.0 else { return None };
        let mut ids = Locale::ENGLISH.family(prefix).map(|(id, _)| id);
        ids.find(|id| id.strip_prefix(prefix) == Some(own)).map(Self::listed)
    }

    pub(crate) fn each(text: impl FnMut(Locale) -> String) -> Self {
        Self(Texts::Each(Locale::all().map(text).collect()))
    }

    /// `items`, with `between` as the layout between them.
    pub(crate) fn join(items: impl IntoIterator<Item: ToMessage>, between: impl ToMessage) -> Self {
        let items: Vec<Self> = items.into_iter().map(|item| item.to_message()).collect();
        let between = between.to_message();
        Self::each(|locale| {
            let texts: Vec<&str> = items.iter().map(|item| item.text(locale)).collect();
            texts.join(between.text(locale))
        })
    }
}

fn fill(
    template: &str,
    arguments: &[(&str, Message)],
    locale: Locale,
    is_closed_up: bool,
) -> String {
    template::fill(template, is_closed_up, |wanted| {
        arguments
            .iter()
            .find(|(name, _)| *name == wanted)
            .map_or("", |(_, value)| value.text(locale))
    })
}

impl Default for Message {
    fn default() -> Self {
        String::new().into()
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self(Texts::Same(text.into()))
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Self {
        message.clone()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text(Locale::ENGLISH))
    }
}

/// So that an [`io::Error`](std::io::Error) can carry one.
impl std::error::Error for Message {}

/// What can be an argument of a message. `Display` would not do, since it is English alone.
#[doc(hidden)]
pub trait ToMessage {
    fn to_message(&self) -> Message;
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

/// A clause that may be absent.
impl<T: ToMessage> ToMessage for Option<T> {
    fn to_message(&self) -> Message {
        self.as_ref().map(T::to_message).unwrap_or_default()
    }
}

/// Makes arguments of types that display the same in every language.
macro_rules! wordless {
    ($($type:ty),*) => {$(
        impl $crate::base::ToMessage for $type {
            fn to_message(&self) -> $crate::base::Message {
                self.to_string().into()
            }
        }
    )*};
}

pub(crate) use wordless;

wordless!(u8, u16, u32, u64, u128, usize, i32, i64, char, str, String, Cow<'_, str>);
wordless!(dashu_int::UBig, std::path::Display<'_>);
