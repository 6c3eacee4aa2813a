//! The formats. Each is a framing around cases of one shape, with the tests that suit it.

use super::cases::{self, Cased, List};
use super::ready::Field;
use super::recipe::Recipe;
use super::shapes::{Answers, Fixed, NimMoveCount, Shape};
use crate::engines::classic::{bash, lasker, wythoff};
use crate::math::Natural;

pub(super) struct Format {
    pub name: &'static str,
    /// The name of the built-in game, if there is one.
    pub game: &'static str,
    pub framing: Framing,
    pub shape: &'static dyn Shape,
    /// The most cases that the judge allows, or where it names none or a great many, a fair number.
    pub most_cases: usize,
    /// Where the judge allows a great many cases, its bound on them and on all their heaps together.
    pub most_in_all: Option<usize>,
    /// The answer to one case that loses; in a row of letters, the last.
    pub loss: &'static str,
    pub recipe: Recipe,
}

/// How the input says where its cases end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    /// The number of cases comes first.
    Counted,
    /// A 0 stands in place of a list's length, or the input ends.
    UntilZero,
    /// A case of this many zeros closes the input, or it ends.
    UntilZeros(usize),
    /// The input ends.
    UntilEnd,
    /// There is one case.
    Single,
}

use Framing::{Counted, Single, UntilEnd, UntilZero, UntilZeros};

const fn format(
    name: &'static str,
    game: &'static str,
    framing: Framing,
    most_cases: usize,
    loss: &'static str,
    shape: &'static dyn Shape,
    recipe: Recipe,
) -> Format {
    Format { name, game, framing, shape, most_cases, most_in_all: None, loss, recipe }
}

impl Format {
    const fn in_all(self, most: usize) -> Self {
        Self { most_in_all: Some(most), ..self }
    }
}

macro_rules! wythoff {
    ($win:literal, $loss:literal) => {
        &Fixed {
            fields: [Field::any(phrase!(field_first_heap)), Field::any(phrase!(field_second_heap))],
            wins_small: |[x, y]: [u64; 2]| wythoff::wins_small(x, y),
            wins: |[x, y]: &[Natural; 2]| wythoff::wins(x, y),
            answers: Answers::new($win, $loss),
        }
    };
}

/// Lists whose value is the xor of a function of each heap and its index.
macro_rules! xor {
    ($answers:expr, |$heap:ident, $index:pat_param| $small:expr, $large:expr) => {
        &List {
            answers: $answers,
            small: |$heap: u64, $index: u64| $small,
            large: |$heap: &Natural, $index: u64| $large,
        }
    };
}

const FIRST: [&str; 2] = ["first", "second"];
const BILLION: u64 = 1_000_000_000;

#[rustfmt::skip]
pub(super) static FORMATS: &[Format] = &[
    format("hdu-1846", "bash", Counted, 100, "second", &Fixed {
        fields: [Field::any(phrase!(field_heap_n)), Field::positive(phrase!(field_most))],
        wins_small: |[heap, most]: [u64; 2]| bash::wins_small(heap, most),
        wins: |[heap, most]: &[Natural; 2]| bash::wins(heap, most),
        answers: Answers::new("first", "second"),
    }, Recipe::Bash { most: 1000 }),
    format("hdu-2149", "bash", UntilEnd, 1000, "none", &Cased(cases::opening_bids), Recipe::Bash { most: 1099 }),
    format("hdu-1847", "subtract", UntilEnd, 1000, "Cici", &Fixed {
        fields: [Field::any(phrase!(field_heap_n))],
        // No power of 2 is a multiple of 3, and 1 and 2 give the other remainders.
        wins_small: |[heap]: [u64; 1]| !heap.is_multiple_of(3),
        wins: |[heap]: &[Natural; 1]| heap % 3u8 != 0,
        answers: Answers::new("Kiki", "Cici"),
    }, Recipe::Any { fields: 1, most: 1000 }),
    format("hdu-1848", "subtract-fibonacci", UntilZeros(3), 1000, "Nacci", &Cased(cases::fibonacci_takes), Recipe::Any { fields: 3, most: 1000 }),
    format("hdu-1850", "nim", UntilZero, 200, "0", &NimMoveCount, Recipe::heaps(2..=100, 1..=1_000_000)),
    format("hdu-2176", "nim", UntilZero, 200, "No", &Cased(cases::nim_moves), Recipe::heaps(1..=200_000, 1..=BILLION)),
    format("hdu-1527", "wythoff", UntilEnd, 1000, "0", wythoff!("1", "0"), Recipe::Wythoff { least: 0, digits: 9, sorted: false }),
    format("poj-1067", "wythoff", UntilEnd, 1000, "0", wythoff!("1", "0"), Recipe::Wythoff { least: 0, digits: 9, sorted: false }),
    format("hdu-5973", "wythoff", UntilEnd, 1000, "0", wythoff!("1", "0"), Recipe::Wythoff { least: 0, digits: 100, sorted: false }),
    format("luogu-P2252", "wythoff", Single, 1, "0", wythoff!("1", "0"), Recipe::Wythoff { least: 0, digits: 9, sorted: false }),
    format("51nod-1185", "wythoff", Counted, 10_000, "B", wythoff!("A", "B"), Recipe::Wythoff { least: 1, digits: 18, sorted: false }),
    format("hdu-2177", "wythoff", UntilZeros(2), 1000, "0", &Cased(cases::wythoff_moves), Recipe::Wythoff { least: 0, digits: 6, sorted: true }),
    format("hdu-2516", "fibonacci-nim", UntilZeros(1), 1000, "Second win", &Cased(cases::fibonacci_nim), Recipe::Multiple { most: (1 << 31) - 1, factors: None }),
    format("hdu-2486", "multiple-nim", Counted, 20, "Case 1: lose", &Cased(cases::multiple_nim), Recipe::Multiple { most: 100_000_000, factors: Some(100_000) }),
    format("hdu-1536", "subtract", UntilZero, 10, "L", &Cased(cases::subtraction_sums), Recipe::Sums),
    format("hdu-1907", "misere-nim", Counted, 474, "Brother", &Cased(cases::misere_nim), Recipe::heaps(1..=47, 1..=4747)),
    format("hdu-3032", "lasker", Counted, 100, "Bob", xor!(["Alice", "Bob"], |heap, _| lasker::value_small(heap), lasker::value(heap)),
        Recipe::heaps(1..=1_000_000, 1..=(1 << 31) - 1)),
    format("poj-1704", "silver-dollar", Counted, 20, "Bob will win", &Cased(cases::sliding_tokens), Recipe::Cells),
    format("poj-2348", "euclid", UntilZeros(2), 1000, "Ollie wins", &Cased(cases::euclid), Recipe::Any { fields: 2, most: (1 << 31) - 1 }),
    format("luogu-P2197", "nim", Counted, 10, "No", xor!(["Yes", "No"], |heap, _| heap, heap.clone()), Recipe::heaps(1..=10_000, 0..=9999)),
    format("cses-1729", "subtract", Single, 1, "L", &Cased(cases::subtraction_row), Recipe::Row),
    format("cses-1730", "nim", Counted, 1000, "second", xor!(FIRST, |heap, _| heap, heap.clone()), Recipe::heaps(1..=200_000, 1..=BILLION)).in_all(200_000),
    format("cses-1098", "bash", Counted, 1000, "second", xor!(FIRST, |heap, _| heap % 4, (heap % 4u8).into()), Recipe::heaps(1..=200_000, 1..=BILLION)).in_all(200_000),
    format("cses-2208", "", Counted, 1000, "second", &Cased(cases::any_odd), Recipe::heaps(1..=200_000, 1..=BILLION)).in_all(200_000),
    format("cses-1099", "staircase", Counted, 1000, "second", xor!(FIRST, |stair, index| stair * (index % 2), stair * (index % 2)),
        Recipe::heaps(1..=200_000, 0..=BILLION)).in_all(200_000),
    format("cses-2207", "grundys-game", Counted, 1000, "second", &Cased(cases::unequal_split), Recipe::Splits { most: 1_000_000 }).in_all(100_000),
];
