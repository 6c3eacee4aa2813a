//! Help and usage errors. The parser's own words are English, so other languages have theirs here.

use std::io::{self, Write};

use clap::error::{ContextKind, ErrorKind};
use grundy::{Error, Locale, Message, ToMessage, phrase, say};

use crate::console;
use crate::language::{locale, words};

/// The headings and notes that the parser adds to the help. A longer one comes before its start.
const FIXED: [&Message; 18] = [
    phrase!(clap_usage),
    phrase!(clap_commands),
    phrase!(clap_arguments),
    phrase!(clap_options),
    phrase!(clap_any_options),
    phrase!(clap_command),
    phrase!(clap_help_command),
    phrase!(clap_help_for),
    phrase!(clap_short_help),
    phrase!(clap_long_help),
    phrase!(clap_help),
    phrase!(clap_version),
    phrase!(clap_default),
    phrase!(clap_variable),
    phrase!(clap_values_wrapped),
    phrase!(clap_values),
    phrase!(clap_values_heading),
    phrase!(clap_aliases),
];

pub fn translated(help: &str) -> String {
    FIXED
        .iter()
        .fold(help.into(), |help, fixed| help.replace(fixed.text(Locale::ENGLISH), words(fixed)))
}

/// Prints what the parser has to say, and returns the exit status.
pub fn report(error: &clap::Error) -> u8 {
    let help = || translated(&error.render().ansi().to_string());
    // If the output is gone there is nowhere left to complain.
    let _ = match error.kind() {
        _ if locale() == Locale::ENGLISH => error.print(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            write!(anstream::stdout(), "{}", help())
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            write!(anstream::stderr(), "{}", help())
        }
        _ => refuse(error),
    };
    error.exit_code() as u8
}

fn refuse(error: &clap::Error) -> io::Result<()> {
    use ContextKind::*;
    let get = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let (argument, value) = (get(InvalidArg), get(InvalidValue));
    let cause = match error.kind() {
        ErrorKind::InvalidValue if value.is_none() => say!(usage_no_value, argument),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            say!(usage_bad_value, value, argument)
        }
        ErrorKind::UnknownArgument => say!(usage_unknown, argument),
        ErrorKind::InvalidSubcommand => say!(usage_no_command, name = get(InvalidSubcommand)),
        ErrorKind::MissingSubcommand => say!(usage_command_missing),
        ErrorKind::MissingRequiredArgument => say!(usage_missing, argument),
        ErrorKind::ArgumentConflict if get(PriorArg) == argument => say!(usage_twice, argument),
        ErrorKind::ArgumentConflict => say!(usage_conflict, argument, other = get(PriorArg)),
        ErrorKind::InvalidUtf8 => say!(usage_not_text),
        _ => say!(usage_wrong),
    };
    let source = std::error::Error::source(error);
    let own = source.and_then(|source| source.downcast_ref::<Error>());
    let reason =
        own.map(ToMessage::to_message).or(source.and_then(|source| source.downcast_ref().cloned()));
    let near = [SuggestedSubcommand, SuggestedArg, SuggestedValue].into_iter().find_map(get);
    let hint = match (near, get(ValidValue)) {
        (Some(near), _) => say!(nearest_name, near = near.rsplit(", ").next()),
        (_, Some(names)) => say!(choices, names),
        _ => say!(usage_see_help),
    };
    let cause = reason.into_iter().fold(cause, |what, cause| say!(because, what, cause));
    console::report(Error::new(grundy::ErrorKind::Input, cause).with_hint(hint));
    get(Usage).map_or(Ok(()), |usage| {
        writeln!(io::stderr(), "\n{}", translated(&usage.replace(" --lang <LANG>", "")))
    })
}
