//! What functions are called for people, and in code.

use super::language::Language::{self, Python};
use crate::lang::{Binary, Fold, Order, Unary};

fn is_like_python(language: Option<Language>) -> bool {
    matches!(language, None | Some(Python))
}

impl Unary {
    pub(super) fn name_in(self, language: Option<Language>) -> &'static str {
        match self {
            Self::Abs if !is_like_python(language) => "magnitude",
            _ => self.name().expect("`not` and `-` are written as operators"),
        }
    }
}

impl Binary {
    /// `None` if it stands between its operands.
    pub(super) fn name_in(self, language: Option<Language>) -> Option<&'static str> {
        Some(match self {
            Self::Min if is_like_python(language) => "min",
            Self::Max if is_like_python(language) => "max",
            Self::Min => "smaller",
            Self::Max => "larger",
            Self::Gcd => "gcd",
            Self::Power => "power",
            Self::Zeros if language.is_none() => "ctz",
            Self::Zeros => "trailing_zeros",
            Self::DigitSum => "digit_sum",
            _ => return None,
        })
    }
}

impl Fold {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::By(Binary::Xor) => "xor",
            Self::By(Binary::BitOr) => "bit_or",
            Self::By(op) => op.name_in(None).unwrap_or("sum"),
            Self::Len => "len",
            Self::Mex => "mex",
            Self::All => "all",
            Self::Any => "any",
            Self::Count => "count",
            Self::Leading => "leading",
        }
    }
}

impl Order {
    pub(super) fn name_in(self, language: Option<Language>) -> &'static str {
        match self {
            Self::Reversed if language.is_some() => "backward",
            Self::Reversed => "reversed",
            Self::Distinct => "distinct",
            Self::Unpaired => "unpaired",
            _ => "sorted",
        }
    }
}
