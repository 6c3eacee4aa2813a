//! CGSuite's codes: `0.[3]` repeats the digits in brackets for ever, and `4!.0` allows only splits
//! into heaps that differ.

use super::Ruleset;
use crate::base::text::quote;
use crate::base::{Error, Message, Result};
use crate::engines::heap::Code;

/// The game of a code that has such marks, as a built-in one if there is one and else as a rule.
pub(super) fn extended(text: &str) -> Result<Ruleset> {
    let fault = |cause: Message| Error::input(say!(in_the_code, code = quote(text), cause));
    let (first, cycle) = match text.split_once('[') {
        None => (text, ""),
        Some((first, rest)) => {
            let cycle = rest.strip_suffix(']').filter(|cycle| !cycle.is_empty());
            (first, cycle.ok_or_else(|| fault(say!(code_cycle)))?)
        }
    };
    let first = format!("{}{first}", if first.starts_with('.') { "0" } else { "" });
    format!("{first}{cycle}").replace('!', "").parse::<Code>()?;
    let (first, cycle) = (digits(&first), digits(cycle));
    let (Some(first), Some(cycle)) = (first, cycle) else {
        return Err(fault(say!(code_unequal)));
    };
    let all_are = |digits: &[(u32, bool)], wanted| digits.iter().all(|&(digit, _)| digit == wanted);
    let is_nim = !cycle.is_empty() && all_are(&cycle, 3) && all_are(&first[1..], 3);
    let rule = match first[0] {
        (0, _) if is_nim => return Ok(Ruleset::nim()),
        (4, false) if is_nim => "lasker".into(),
        (4, true) if all_are(&first[1..], 0) && all_are(&cycle, 0) => "grundys-game".into(),
        _ => {
            let single =
                (0..).zip(&first).map(|(take, digit)| (format!("for k in {{{take}}}"), digit));
            let repeated = (first.len()..).zip(&cycle).map(|(take, digit)| {
                (format!("for k in {take}..n if (k - {take}) % {} == 0", cycle.len()), digit)
            });
            let lines: Vec<String> =
                single.chain(repeated).flat_map(|(takes, &digit)| lines(&takes, digit)).collect();
            if lines.is_empty() { "0.0".into() } else { lines.join("; ") }
        }
    };
    rule.parse()
}

/// Each digit, and whether `!` follows it.
fn digits(text: &str) -> Option<Vec<(u32, bool)>> {
    let mut digits: Vec<(u32, bool)> = Vec::new();
    for c in text.chars().filter(|&c| c != '.') {
        match c.to_digit(16) {
            Some(digit) => digits.push((digit, false)),
            None => digits.last_mut().filter(|(digit, _)| (4..8).contains(digit))?.1 = true,
        }
    }
    Some(digits)
}

/// The moves that `digit` allows for the takes k that the clauses `takes` give.
fn lines(takes: &str, (digit, is_unequal): (u32, bool)) -> Vec<String> {
    let half = if is_unequal { "(n - k - 1) / 2" } else { "(n - k) / 2" };
    let all = [
        format!("n -> 0 {takes} if k == n"),
        format!("n -> n - k {takes} if k < n"),
        format!("n -> [a, n - k - a] {takes} for a in 1..{half}"),
        format!(
            "n -> [a, b, n - k - a - b] {takes} for a in 1..(n - k) / 3 for b in a..(n - k - a) / 2"
        ),
    ];
    (0..).zip(all).filter(|(heaps, _)| digit >> heaps & 1 == 1).map(|(_, line)| line).collect()
}
