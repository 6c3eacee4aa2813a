//! Exact integers, and the ways that people write them.

use std::sync::LazyLock;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use crate::base::text::{commas, folded, quote};
use crate::base::{Error, Message, Result, ToMessage};

/// A whole number of any size, from 0 up. One below 2^128 needs no allocation.
pub type Natural = dashu_int::UBig;

/// A whole number of any size and either sign.
pub type Integer = dashu_int::IBig;

/// The most decimal digits that a number in any input may have.
pub const MAX_DIGITS: usize = 2_000_000;

/// The bits of 10^`MAX_DIGITS`, since log2(10) = 3.321928094...
const MAX_BITS: usize = (MAX_DIGITS as u64 * 3_321_928_095).div_ceil(1_000_000_000) as usize;
const MAX_OPERATORS: usize = 16;

/// Reads a number written as `1000000`, `1_000_000`, `1e6`, `2.5e9`, `10^100`, `2^64-1` or
/// `3*10^18+7`, in ordinary or full-width characters.
///
/// ```
/// assert_eq!(grundy::parse_number("2^64-1")?, u64::MAX.into());
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// # Errors
/// If the text is no such thing, is negative or a fraction, or passes [`MAX_DIGITS`] on the way.
pub fn parse_number(text: &str) -> Result<Natural> {
    if let Ok(word) = text.parse::<u64>() {
        return Ok(word.into());
    }
    let ascii = folded(text);
    sum(&ascii.trim().replace("**", "^").replace('×', "*").to_lowercase().replace("e+", "e"))
        .map_err(|fault| {
            let text = quote(text);
            match fault {
                Fault::Malformed => {
                    Error::input(say!(not_a_number, text)).with_hint(say!(ways_to_write_numbers))
                }
                Fault::Negative => Error::input(say!(negative_number, text)),
                Fault::Fraction => Error::input(say!(not_whole, text)),
                Fault::TooLarge => too_large(text.into()),
                Fault::TooIntricate => {
                    Error::input(say!(too_many_operators, text, max_operators = MAX_OPERATORS))
                }
            }
        })
}

pub(crate) fn too_large(what: Message) -> Error {
    Error::input(say!(too_many_digits, what, max_digits = MAX_DIGITS))
}

enum Fault {
    Malformed,
    Negative,
    Fraction,
    TooLarge,
    TooIntricate,
}

fn sum(text: &str) -> Result<Natural, Fault> {
    if text.matches(['+', '-', '*', '^']).count() > MAX_OPERATORS {
        return Err(Fault::TooIntricate);
    }
    if text.contains("e-") || text.contains("^-") {
        let numeric = text.starts_with(|c: char| c.is_ascii_digit());
        return Err(if numeric { Fault::Fraction } else { Fault::Malformed });
    }
    let mut total = IBig::ZERO;
    let mut rest = text;
    loop {
        let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
        let (term, after) = unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
        let term = IBig::from(product(term)?);
        total += if rest.starts_with('-') { -term } else { term };
        if after.is_empty() {
            break;
        }
        rest = after;
    }
    if total < IBig::ZERO { Err(Fault::Negative) } else { within_limit(total.unsigned_abs()) }
}

fn product(text: &str) -> Result<Natural, Fault> {
    text.split('*').try_fold(Natural::ONE, |total, factor| within_limit(total * tower(factor)?))
}

fn tower(text: &str) -> Result<Natural, Fault> {
    match text.split_once('^') {
        Some((base, exponent)) => power(&literal(base)?, &tower(exponent)?),
        None => literal(text),
    }
}

fn power(base: &Natural, exponent: &Natural) -> Result<Natural, Fault> {
    if *base <= Natural::ONE {
        return Ok(if exponent.is_zero() { Natural::ONE } else { base.clone() });
    }
    match usize::try_from(exponent) {
        Ok(exponent) if (base.bit_len() - 1).saturating_mul(exponent) <= MAX_BITS => {
            within_limit(base.pow(exponent))
        }
        _ => Err(Fault::TooLarge),
    }
}

fn literal(text: &str) -> Result<Natural, Fault> {
    let Some((mantissa, exponent)) = text.split_once('e') else {
        // `1.000` is a thousand in much of the world, so a point needs an exponent.
        return match text.split_once('.') {
            Some((whole, part)) => digits(whole).and(digits(part)).and(Err(Fault::Fraction)),
            None => digits(text),
        };
    };
    let (whole, part) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let part = part.trim_end_matches('0');
    let significand = digits(&format!("{whole}{part}"))?;
    let (exponent, places) = (digits(exponent)?, part.replace('_', "").len());
    if exponent < places.into() {
        return Err(Fault::Fraction);
    }
    within_limit(significand * power(&10u8.into(), &(exponent - places))?)
}

fn digits(text: &str) -> Result<Natural, Fault> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(is_group) {
        return Err(Fault::Malformed);
    }
    if text.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return Err(Fault::TooLarge);
    }
    text.parse().map_err(|_| Fault::Malformed)
}

fn within_limit(number: Natural) -> Result<Natural, Fault> {
    static BOUND: LazyLock<Natural> = LazyLock::new(|| Natural::from(10u8).pow(MAX_DIGITS));
    let bits = number.bit_len();
    let fits = bits < MAX_BITS || (bits == MAX_BITS && number < *BOUND);
    if fits { Ok(number) } else { Err(Fault::TooLarge) }
}

/// The numbers as machine words, with room left for a search to add two of them.
pub(crate) fn words(numbers: &[Natural]) -> Option<Vec<u64>> {
    numbers
        .iter()
        .map(|number| number.try_into().ok().filter(|word: &u64| word >> 62 == 0))
        .collect()
}

/// Numbers for a sentence, with `between` between them: only the first few, and cut short.
pub(crate) fn listed<'a>(numbers: impl IntoIterator<Item = &'a Natural>, between: &str) -> Message {
    const MOST: usize = 12;
    let shown = numbers.into_iter().take(MOST + 1).enumerate();
    let shown =
        shown.map(|(at, number)| if at < MOST { Brief(number).to_message() } else { "...".into() });
    Message::join(shown, between)
}

/// A position as a rule writes it.
pub(crate) fn show(position: &[impl ToString]) -> String {
    if let [only] = position { only.to_string() } else { format!("({})", commas(position)) }
}

/// The same, with long numbers cut short.
pub(crate) fn show_briefly(position: &[Natural]) -> Message {
    let numbers = Message::join(position.iter().map(Brief), ", ");
    if position.len() == 1 { numbers } else { arrange!("({numbers})", numbers) }
}

/// Shows a number in a sentence: whole if that is readable, and otherwise by its two ends.
pub(crate) struct Brief<'a>(pub &'a Natural);

impl ToMessage for Brief<'_> {
    fn to_message(&self) -> Message {
        const END: usize = 10;
        // Converting a huge number is slow, so first drop all but some 50 digits.
        let dropped = (self.0.bit_len() as u64 * 30_102 / 100_000).saturating_sub(50) as usize;
        let head = (self.0 / Natural::from(10u8).pow(dropped)).to_string();
        match head.len() + dropped {
            ..=40 => head.into(),
            count => {
                let tail = self.0 % 10u64.pow(END as u32);
                let ends = format!("{}...{tail:0END$}", &head[..END]);
                say!(long_number, ends, count)
            }
        }
    }
}

/// `number` as an index, or one past all others where a `usize` is too narrow for it.
pub(crate) fn index(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
