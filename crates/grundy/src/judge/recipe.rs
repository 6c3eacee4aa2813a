//! What each format's cases look like, what its judge allows, and how to draw one.

use std::ops::RangeInclusive;

use dashu_int::ops::BitTest;

use super::Case;
use crate::base::{Budget, Result, Rng};
use crate::engines::classic::multiple::MultipleNim;
use crate::engines::classic::{lasker, wythoff};
use crate::math::Natural;

/// The longest list that is drawn at random. The judge's own longest is among the bounds.
const LONGEST_DRAWN: u64 = 300;

pub(super) enum Recipe {
    /// A heap and a largest take, each from 1 to `most`.
    Bash { most: u64 },
    /// Numbers from 1 to `most`, of which enough lose by chance.
    Any { fields: usize, most: u64 },
    /// Two heaps up to 10^`digits`.
    Wythoff { least: u64, digits: usize, sorted: bool },
    /// A heap from 2 up, and a factor up to `factors` unless it is always 2.
    Multiple { most: u64, factors: Option<u64> },
    /// A heap of Grundy's game.
    Splits { most: u64 },
    /// A list of heaps.
    Heaps { lengths: RangeInclusive<u64>, sizes: RangeInclusive<u64> },
    /// A list of distinct cells.
    Cells,
    /// A list of takes, then lists of heaps.
    Sums,
    /// A largest heap, then a list of distinct takes with 1 among them.
    Row,
}

/// A number in `range`, with each length in bits about as likely.
fn spread(rng: &mut Rng, range: &RangeInclusive<u64>) -> u64 {
    let bits = if rng.bool() { rng.u32(1..=range.end().max(&1).ilog2() + 1) } else { 63 };
    rng.u64(*range.start()..=(1u64 << bits).clamp(*range.start(), *range.end()))
}

fn list(rng: &mut Rng, lengths: RangeInclusive<u64>, sizes: &RangeInclusive<u64>) -> Vec<u64> {
    let most = spread(rng, sizes);
    (0..spread(rng, &lengths)).map(|_| rng.u64(*sizes.start()..=most)).collect()
}

fn distinct(rng: &mut Rng, mut numbers: Vec<u64>) -> Vec<u64> {
    numbers.sort_unstable();
    numbers.dedup();
    rng.shuffle(&mut numbers);
    numbers
}

pub(super) fn case<const N: usize>(rows: [Vec<u64>; N]) -> Case {
    rows.into_iter().map(|row| row.into_iter().map(Natural::from).collect()).collect()
}

impl Recipe {
    pub const fn heaps(lengths: RangeInclusive<u64>, sizes: RangeInclusive<u64>) -> Self {
        Self::Heaps { lengths, sizes }
    }

    pub(super) fn write(&self, case: &Case) -> String {
        let row =
            |row: &Vec<Natural>| row.iter().map(Natural::to_string).collect::<Vec<_>>().join(" ");
        let counted = |numbers: &Vec<Natural>| format!("{} {}\n", numbers.len(), row(numbers));
        match self {
            Self::Heaps { .. } | Self::Cells => format!("{}\n{}\n", case[0].len(), row(&case[0])),
            Self::Sums => format!(
                "{}{}\n{}",
                counted(&case[0]),
                case.len() - 1,
                case[1..].iter().map(counted).collect::<String>()
            ),
            Self::Row => format!("{} {}\n{}\n", case[0][0], case[1].len(), row(&case[1])),
            _ => row(&case[0]) + "\n",
        }
    }

    pub(super) fn allows(&self, case: &Case) -> bool {
        let fits = |row: &[Natural], lengths: RangeInclusive<u64>, sizes: RangeInclusive<u64>| {
            lengths.contains(&(row.len() as u64))
                && row.iter().all(|x| u64::try_from(x).is_ok_and(|x| sizes.contains(&x)))
        };
        let is_set =
            |row: &[Natural]| row.iter().collect::<hashbrown::HashSet<_>>().len() == row.len();
        match (self, &case[..]) {
            (&Self::Bash { most }, [row]) => fits(row, 2..=2, 1..=most),
            (&Self::Any { fields, most }, [row]) => {
                fits(row, fields as u64..=fields as u64, 1..=most)
            }
            (&Self::Wythoff { least, digits, sorted }, [row]) => {
                let sizes = Natural::from(least)..=Natural::from(10u8).pow(digits);
                row.len() == 2
                    && row.iter().all(|heap| sizes.contains(heap))
                    && (!sorted || row.is_sorted())
            }
            (&Self::Multiple { most, factors }, [row]) if !row.is_empty() => {
                let count = factors.is_some().into();
                fits(&row[..1], 1..=1, 2..=most)
                    && fits(&row[1..], count..=count, 1..=factors.unwrap_or(0))
            }
            (&Self::Splits { most }, [row]) => fits(row, 1..=1, 1..=most),
            (Self::Heaps { lengths, sizes }, [row]) => fits(row, lengths.clone(), sizes.clone()),
            (Self::Cells, [row]) => fits(row, 1..=1000, 1..=10_000) && is_set(row),
            (Self::Sums, [takes, sums @ ..]) => {
                fits(takes, 1..=100, 1..=10_000)
                    && (1..=100).contains(&sums.len())
                    && sums.iter().all(|heaps| fits(heaps, 1..=100, 0..=10_000))
            }
            (Self::Row, [last, takes]) => {
                fits(last, 1..=1, 1..=1_000_000)
                    && fits(takes, 1..=100, 1..=(&last[0]).try_into().unwrap_or(0))
                    && is_set(takes)
                    && takes.contains(&Natural::ONE)
            }
            _ => false,
        }
    }

    /// A random case, with a fair chance of losing if `losing`. It may break the bounds.
    pub(super) fn draw(&self, rng: &mut Rng, losing: bool, budget: &Budget) -> Result<Case> {
        Ok(match *self {
            Self::Bash { most } => {
                let (heap, take) = (spread(rng, &(1..=most)), spread(rng, &(1..=most)));
                case([vec![if losing { heap - heap % (take + 1) } else { heap }, take]])
            }
            Self::Any { fields, most } => {
                let most = spread(rng, &(1..=most));
                case([(0..fields).map(|_| rng.u64(1..=most)).collect()])
            }
            Self::Splits { most } => case([vec![spread(rng, &(1..=most))]]),
            Self::Wythoff { digits, sorted, .. } => {
                let digits = if rng.bool() { digits } else { rng.usize(1..=digits) };
                let mut number =
                    || (0..digits).fold(Natural::ZERO, |number, _| number * 10u8 + rng.u8(..10));
                let (x, y) = (number(), number());
                let mut pair =
                    if losing { wythoff::losing_pair(&(x * 38u8 / 100u8)) } else { [x, y] };
                if sorted {
                    pair.sort()
                } else {
                    rng.shuffle(&mut pair)
                }
                vec![pair.into()]
            }
            Self::Multiple { most, factors } => {
                let (heap, factor) =
                    (spread(rng, &(2..=most)), factors.map(|most| spread(rng, &(1..=most))));
                let game = MultipleNim { factor: factor.unwrap_or(2).into() };
                let heap = if losing {
                    game.terms(&heap.into(), budget)?.swap_remove(0)
                } else {
                    heap.into()
                };
                vec![[heap].into_iter().chain(factor.map(Natural::from)).collect()]
            }
            Self::Heaps { ref lengths, ref sizes } => {
                let mut heaps =
                    case([list(rng, *lengths.start()..=LONGEST_DRAWN.min(*lengths.end()), sizes)])
                        .remove(0);
                if losing {
                    balance(rng, &mut heaps);
                }
                vec![heaps]
            }
            Self::Cells => {
                let cells = list(rng, 1..=LONGEST_DRAWN, &(1..=10_000));
                let mut cells = distinct(rng, cells);
                if losing {
                    // Make the last gap the xor of the other gaps that count.
                    cells.sort_unstable_by(|x, y| y.cmp(x));
                    let gap = |pair: &[u64]| pair[0] - pair.get(1).unwrap_or(&0) - 1;
                    cells[0] = cells.get(1).unwrap_or(&0)
                        + 1
                        + cells.chunks(2).skip(1).fold(0, |sum, pair| sum ^ gap(pair));
                    rng.shuffle(&mut cells);
                }
                case([cells])
            }
            Self::Sums => {
                let takes = list(rng, 1..=100, &(1..=10_000));
                let mut rows = case([distinct(rng, takes)]);
                for _ in 0..spread(rng, &(1..=100)) {
                    // A list that is two copies of one loses in any game.
                    let mut heaps = list(rng, 1..=50, &(0..=10_000)).repeat(rng.usize(1..=2));
                    rng.shuffle(&mut heaps);
                    rows.extend(case([heaps]));
                }
                rows
            }
            Self::Row => {
                let last = spread(rng, &(1..=1_000_000));
                let takes = [list(rng, 0..=99, &(1..=last)), vec![1]].concat();
                case([vec![last], distinct(rng, takes)])
            }
        })
    }
}

/// Changes `heaps` so that they lose in one of the games on a list, chosen by chance.
fn balance(rng: &mut Rng, heaps: &mut [Natural]) {
    let xor = |heaps: &mut dyn Iterator<Item = Natural>| {
        heaps.fold(Natural::ZERO, |sum, heap| sum ^ heap)
    };
    match (rng.u8(..4), heaps) {
        (0, [first, rest @ ..]) => *first = xor(&mut rest.iter().cloned()),
        (1, [first, rest @ ..]) => {
            *first = lasker::value(&xor(&mut rest.iter().map(lasker::value)))
        }
        (2, [_, second, rest @ ..]) => *second = xor(&mut rest.iter().skip(1).step_by(2).cloned()),
        (_, heaps) => heaps.iter_mut().filter(|heap| heap.bit(0)).for_each(|heap| *heap += 1u8),
    }
}
