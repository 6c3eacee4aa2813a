//! Games written out by their moves alone, and the check of a verdict against the plain solver.

use grundy::{Flow, Game, Natural, Nimber, Position, Query, Solver, Verdict, Visitor, Winner};

/// A part of a sum, as its game's moves see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Bash { most: u64, heap: u64 },
    Nim(u64),
    Wythoff(u64, u64),
}

pub struct Moves;

impl Game for Moves {
    type Position = Part;

    fn options(&self, part: &Part, visit: &mut impl Visitor<Part>) -> Flow {
        match *part {
            Part::Bash { most, heap } => (1..=most.min(heap))
                .try_for_each(|take| visit.position(Part::Bash { most, heap: heap - take })),
            Part::Nim(heap) => (0..heap).try_for_each(|left| visit.position(Part::Nim(left))),
            Part::Wythoff(x, y) => {
                (0..x).try_for_each(|left| visit.position(Part::Wythoff(left, y)))?;
                (0..y).try_for_each(|left| visit.position(Part::Wythoff(x, left)))?;
                (1..=x.min(y)).try_for_each(|k| visit.position(Part::Wythoff(x - k, y - k)))
            }
        }
    }
}

pub fn position(parts: &[Part]) -> Position {
    let words = parts.iter().map(|part| match part {
        Part::Bash { most, heap } => format!("bash:{most} {heap}"),
        Part::Nim(heap) => format!("nim {heap}"),
        Part::Wythoff(x, y) => format!("wythoff {x} {y}"),
    });
    words.collect::<Vec<_>>().join(" + ").parse().unwrap()
}

pub fn solve(text: &str) -> Verdict {
    Query::new().moves(usize::MAX).explain(true).solve(&text.parse().unwrap()).unwrap()
}

/// Holds the winner, the value and the whole set of winning moves to the plain solver's.
pub fn check(solver: &mut Solver<Moves>, parts: &[Part]) {
    let text = position(parts).to_string();
    let verdict = solve(&text);
    let value: Nimber = parts.iter().map(|part| solver.value(part).unwrap()).sum();
    assert_eq!(verdict.value(), Some(&value), "{text}");
    assert_eq!(verdict.winner() == Winner::Second, value.is_zero(), "{text}");

    let expected = solver.winning_moves(parts).unwrap();
    let mut expected: Vec<_> = expected.iter().map(|sum| position(sum).to_string()).collect();
    let mut found: Vec<_> = verdict.winning_moves().iter().map(|m| m.to().to_string()).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{text}");
    assert_eq!(verdict.winning_move_count(), Some(&Natural::from(expected.len())), "{text}");
}
