//! Smaller versions of a failing input.

use super::{Case, size};
use crate::math::Natural;

/// The order in which smaller cases come first.
pub(super) fn weight(case: &Case) -> (usize, Natural) {
    (size(case), case.iter().flatten().sum())
}

/// `items` with `item` in place of the one `at` this index.
pub(super) fn replaced<T: Clone>(items: &[T], at: usize, item: T) -> Vec<T> {
    [&items[..at], &[item], &items[at + 1..]].concat()
}

/// `items` without each of its halves in turn, then without each quarter, and so on.
pub(super) fn with_less<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths = std::iter::successors(Some(items.len().div_ceil(2)), |&len| {
        (len > 1).then(|| len.div_ceil(2))
    });
    lengths.filter(|_| items.len() > 1).flat_map(move |len| {
        let starts = (0..items.len()).step_by(len).rev();
        starts.map(move |start| [&items[..start], &items[items.len().min(start + len)..]].concat())
    })
}

/// `case` with all its numbers halved, and then with each in turn lowered, the boldest steps first.
pub(super) fn lowered(case: &Case) -> impl Iterator<Item = Case> {
    let halved =
        case.iter().map(|row| row.iter().map(|number| (number + 1u8) >> 1).collect()).collect();
    let lowered = (0..case.len()).flat_map(move |at| {
        case[at].iter().enumerate().flat_map(move |(index, number)| {
            let drops = std::iter::successors(Some(number.clone()), |drop| Some(drop >> 1))
                .take_while(|drop| !drop.is_zero());
            drops.map(move |drop| replaced(case, at, replaced(&case[at], index, number - drop)))
        })
    });
    Some(halved).filter(|halved| halved != case).into_iter().chain(lowered)
}
