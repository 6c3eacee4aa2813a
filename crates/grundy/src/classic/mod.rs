//! Games that a formula solves at any size.

pub(crate) mod bash;
pub(crate) mod nim;
pub(crate) mod wythoff;
