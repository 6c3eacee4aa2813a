//! Numbers, nimbers, and sets and runs of values.

mod figure;
mod linear;
mod mex;
mod nimber;
mod number;
mod parts;
mod period;
pub(crate) mod primes;
mod sets;
mod values;
pub(crate) mod walsh;

pub(crate) use figure::{Figure, Surd, triangle};
pub(crate) use linear::{Linear, Var};
pub(crate) use mex::{Multiset, Seen, ValueSet};
pub use nimber::Nimber;
pub(crate) use number::{Brief, index, listed, show, show_briefly, too_large, words};
pub use number::{Integer, MAX_DIGITS, Natural, parse_number};
pub(crate) use parts::Parts;
pub use period::Period;
pub(crate) use primes::is_prime;
pub(crate) use sets::Endless;
pub(crate) use values::{Cell, Values, narrow, out_of_memory, with_cells};
pub(crate) use walsh::transform;
