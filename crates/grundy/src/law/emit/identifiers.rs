//! The user's names, as far as the languages allow them.

use super::helpers::is_helper;
use super::language::Language;

/// The keywords and macros of the three languages, and what emitted code has of its own.
const RESERVED: &str = "_ abs abstract alignas alignof and and_eq as asm assert async at auto await become \
    bitand bitor bool box break case catch char class compl concept const constexpr continue crate \
    decltype def default del delete dict do double dyn elif else enum errno except explicit export extern \
    false final finally float fn for friend from gen getchar global goto i128 i64 if impl import in inline int is iter \
    lambda len let linux list long loop macro main map match max min mod move mut mutable namespace new next none \
    noexcept nonlocal not not_eq nullptr operator or or_eq ord override pass print printf priv private protected pub public raise \
    range ref register requires return self set short signed sizeof static std stderr stdin stdout str struct super switch \
    sys template this throw trait true try tuple type typedef typeid typename typeof union unix unsafe unsigned unsized \
    use using virtual void volatile where while with xor xor_eq yield \
    above at_least case_number cells grundy higher is_legal is_position key known loses lower make_table moves_to \
    opening options out output read_list read_number read_word search state step table text transition value \
    values_below weight winning_moves wins words";

/// A name for `name` that no language reserves, and that is not `taken`.
pub(crate) fn identifier(name: &str, taken: &[String], language: Language) -> String {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !name.starts_with('_');
    let stem = match name.len() {
        _ if !is_plain => "x".into(),
        1 if language != Language::Rust => name.into(),
        // Code has `max_n` for the side of a table.
        _ => name.to_lowercase().replace("max_", "most_"),
    };
    let is_numbered =
        |name: &str| name.strip_prefix("list").is_some_and(|rest| rest.parse::<u32>().is_ok());
    let is_free = |name: &String| {
        !taken.contains(name)
            && !RESERVED.split(' ').any(|word| word == name)
            && !is_helper(name)
            && !is_numbered(name)
    };
    let numbered = (2..).map(|number| format!("{}_{number}", stem.trim_end_matches('_')));
    [stem.clone(), format!("{stem}_")].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

pub(crate) fn identifiers(names: &[String], language: Language) -> Vec<String> {
    names.iter().fold(Vec::new(), |mut taken, name| {
        taken.push(identifier(name, &taken, language));
        taken
    })
}
