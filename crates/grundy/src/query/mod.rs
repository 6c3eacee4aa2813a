//! The questions that users ask of a game or a position.

mod check;
mod count;
mod play;
mod solve;
mod starts;
mod sweep;
mod verdict;

pub use check::{CheckReport, Counterexample};
pub use count::{Count, CountQuery};
pub(crate) use play::Order;
pub(crate) use solve::exceeds;
pub use solve::{Query, solve};
pub use starts::Start;
pub use sweep::Sweep;
pub use verdict::Verdict;
