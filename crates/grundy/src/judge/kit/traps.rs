//! The cases on which the usual programs go wrong, and the judge's bounds. Those that a judge does
//! not allow are dropped afterwards.

use super::Case;
use crate::base::{Budget, Result, Rng};
use crate::engines::classic::multiple::MultipleNim;
use crate::engines::classic::wythoff;
use crate::judge::recipe::{Recipe, case};
use crate::math::Natural;
use crate::table::TableQuery;

/// Every list of 1 to `longest` numbers from 0 to `most`.
fn small_lists(longest: u32, most: u64) -> impl Iterator<Item = Vec<u64>> {
    let lists = move |len| {
        (0..(most + 1).pow(len))
            .map(move |code| (0..len).map(|at| code / (most + 1).pow(at) % (most + 1)).collect())
    };
    (1..=longest).flat_map(lists)
}

/// `case`, and its neighbours in its first number.
fn around(case: Case) -> impl Iterator<Item = Case> {
    (0..3u8).filter_map(move |step| {
        let mut near = case.clone();
        near[0][0] = Some(&near[0][0] + step).filter(|sum| !sum.is_zero())? - 1u8;
        Some(near)
    })
}

fn fibonacci(most: &Natural, budget: &Budget) -> Result<Vec<Natural>> {
    MultipleNim { factor: 2u8.into() }.openings(most, budget)
}

impl Recipe {
    pub(super) fn known_losses(&self, budget: &Budget) -> Result<Vec<Case>> {
        let &Self::Splits { most } = self else { return Ok(Vec::new()) };
        let table =
            TableQuery::new().budget(budget.clone()).compute(&"grundys-game".parse()?, most)?;
        let losing =
            (0..).zip(table.entries(0..table.size())).filter(|(_, entry)| entry.is_losing());
        Ok(losing.map(|(heap, _)| case([vec![heap]])).collect())
    }

    pub(super) fn traps(&self, known_losses: &[Case], budget: &Budget) -> Result<Vec<Case>> {
        let one_row = |row| case([row]);
        Ok(match *self {
            Self::Bash { .. } => small_lists(2, 5).map(one_row).collect(),
            // A ratio of Fibonacci numbers is as near the golden ratio as its size allows.
            Self::Any { fields: 2, most } => {
                let pairs = fibonacci(&most.into(), budget)?
                    .windows(2)
                    .map(|pair| vec![pair.to_vec()])
                    .collect::<Vec<_>>();
                pairs.into_iter().flat_map(around).chain(small_lists(2, 5).map(one_row)).collect()
            }
            Self::Any { fields, .. } => {
                small_lists(fields as u32, 12 / fields as u64).map(one_row).collect()
            }
            // So a Fibonacci difference times the golden ratio is almost whole, and any rounding
            // lands on the wrong side of it first. The pairs on both sides are here.
            Self::Wythoff { digits, .. } => {
                let pairs = fibonacci(&Natural::from(10u8).pow(digits), budget)?
                    .into_iter()
                    .flat_map(|gap| {
                        let losing = vec![wythoff::losing_pair(&gap).to_vec()];
                        around(losing)
                            .map(move |near| vec![vec![near[0][0].clone(), &near[0][0] + &gap]])
                    });
                pairs.chain(small_lists(2, 3).map(one_row)).collect()
            }
            Self::Multiple { most, factors } => {
                let mut cases = Vec::new();
                for factor in factors.map_or(vec![None], |most| [1, 2, 3, most].map(Some).into()) {
                    let openings = MultipleNim { factor: factor.unwrap_or(2).into() }
                        .openings(&most.into(), budget)?;
                    let kept = if factor.is_some() { 2 } else { openings.len() };
                    let heaps = openings.into_iter().rev().take(kept);
                    cases.extend(heaps.flat_map(|heap| {
                        around(vec![[heap].into_iter().chain(factor.map(Natural::from)).collect()])
                    }));
                }
                cases
            }
            // The losing heaps die out, so a table that is too short misses the last of them.
            Self::Splits { .. } => known_losses.iter().cloned().flat_map(around).collect(),
            // Small heaps tell the games on a list apart. Only 1s is misère Nim's exception.
            Self::Heaps { ref sizes, .. } => {
                let ones = (1..=8).chain([46, 47]).map(|count| vec![1; count]);
                let high = small_lists(2, 3)
                    .map(|list| list.iter().map(|below| sizes.end() - below).collect());
                small_lists(2, 4)
                    .chain(small_lists(3, 3).filter(|list| list.len() == 3 && list.is_sorted()))
                    .chain(ones)
                    .chain(high)
                    .map(one_row)
                    .collect()
            }
            Self::Cells => small_lists(3, 4).map(one_row).collect(),
            // Takes out of order, and takes larger than any heap.
            Self::Sums => [vec![5, 2], vec![9, 1, 4], vec![10_000]]
                .map(|takes| case([takes, vec![0], vec![3], vec![4, 6], vec![7, 9, 11]]))
                .into(),
            Self::Row => {
                [vec![1], vec![4, 1, 3], vec![20, 1]].map(|takes| case([vec![20], takes])).into()
            }
        })
    }

    /// The longest list that loses, and the same as a win by its last number alone.
    pub(super) fn longest(&self, rng: &mut Rng) -> Vec<Case> {
        let losing: Vec<u64> = match self {
            // Even heaps that repeat in fours lose in every game on a list.
            Self::Heaps { lengths, sizes } if lengths.end() % 4 == 0 => {
                let mut even = || 2 * rng.u64(1..=sizes.end() / 2);
                (0..lengths.end() / 4).flat_map(|_| [even(), even()].repeat(2)).collect()
            }
            Self::Cells => {
                let mut cells: Vec<u64> = (1..=1000).map(|at| 10 * at).collect();
                rng.shuffle(&mut cells);
                cells
            }
            _ => return Vec::new(),
        };
        let mut winning = losing.clone();
        winning[losing.len() - 1] -= 1;
        vec![case([losing]), case([winning])]
    }

    /// The cases at the bounds, with no list longer than `longest`.
    pub(super) fn bounds(&self, rng: &mut Rng, longest: u64) -> Vec<Case> {
        let corners = |ends: [u64; 2], fields: u32| {
            let rows = small_lists(fields, 1)
                .map(|picks| picks.iter().map(|&pick| ends[pick as usize]).collect());
            rows.map(|row| case([row])).collect::<Vec<_>>()
        };
        let mut many =
            |count: u64, most: u64| (0..count).map(|_| rng.u64(1..=most)).collect::<Vec<_>>();
        match *self {
            Self::Bash { most } => corners([1, most], 2),
            Self::Any { fields, most } => corners([1, most], fields as u32),
            Self::Splits { most } => corners([1, most], 1),
            Self::Wythoff { least, digits, .. } => {
                let ends = [Natural::from(least), Natural::from(10u8).pow(digits)];
                (0..4)
                    .map(|picks| vec![vec![ends[picks / 2].clone(), ends[picks % 2].clone()]])
                    .collect()
            }
            Self::Multiple { most, factors } => {
                let with = |heap| {
                    [1, factors.unwrap_or(1)].map(|factor| {
                        case([[heap].into_iter().chain(factors.map(|_| factor)).collect()])
                    })
                };
                [with(2), with(most)].concat()
            }
            Self::Heaps { ref lengths, ref sizes } => {
                let mut cases = corners([*sizes.start(), *sizes.end()], 2);
                cases.push(case([many(longest.min(*lengths.end()), *sizes.end())]));
                cases
            }
            Self::Cells => vec![
                case([vec![1]]),
                case([vec![10_000]]),
                case([(1..=1000).collect()]),
                case([(1..=1000).map(|at| 10 * at).collect()]),
            ],
            Self::Sums => {
                let takes = case([(1..=100).map(|at| 100 * at).collect()]);
                vec![
                    takes
                        .into_iter()
                        .chain((0..100).flat_map(|_| case([many(100, 10_000)])))
                        .collect(),
                    case([vec![1], vec![0], vec![10_000]]),
                ]
            }
            Self::Row => vec![
                case([vec![1], vec![1]]),
                case([vec![1_000_000], (1..=100).map(|at| at * at * at).collect()]),
            ],
        }
    }
}
