//! The formats. Each is a framing around cases of one shape.

use super::shapes::{Answers, Field, Fixed, NimMoveCount, Shape};
use crate::Natural;
use crate::classic::{bash, wythoff};

pub(super) struct Format {
    pub name: &'static str,
    pub framing: Framing,
    pub shape: &'static dyn Shape,
}

/// How the input says where its cases end.
#[derive(PartialEq, Eq)]
pub(super) enum Framing {
    /// The number of cases comes first.
    Counted,
    /// A 0 stands in place of a case, or the input ends.
    UntilZero,
    /// The input ends.
    UntilEnd,
}

pub(super) static FORMATS: &[Format] = &[
    Format {
        name: "hdu-1846",
        framing: Framing::Counted,
        shape: &Fixed {
            fields: [Field::any("the heap size n"), Field::positive("the largest take m")],
            wins_small: |[heap, most]: [u64; 2]| bash::wins_small(heap, most),
            wins: |[heap, most]: &[Natural; 2]| bash::wins(heap, most),
            answers: Answers::new("first", "second"),
        },
    },
    Format { name: "hdu-1850", framing: Framing::UntilZero, shape: &NimMoveCount },
    Format {
        name: "hdu-1527",
        framing: Framing::UntilEnd,
        shape: &Fixed {
            fields: [Field::any("the first heap"), Field::any("the second heap")],
            wins_small: |[x, y]: [u64; 2]| wythoff::wins_small(x, y),
            wins: |[x, y]: &[Natural; 2]| wythoff::wins(x, y),
            answers: Answers::new("1", "0"),
        },
    },
];
