//! Which lines of a rule can be sped up.

use crate::lang::operators::Binary;
use crate::lang::rule::{Line, Term};
use crate::lang::syntax::{Clause, Expr, Kind};

/// The most coordinates in the result of a line that is sped up.
pub(super) const MOST_NUMBERS: usize = 32;

/// A line whose result is a fixed list, with its last `for`.
pub(crate) struct Plan {
    pub clause: usize,
    pub slot: usize,
    pub coordinates: Vec<Expr>,
    pub ends: Vec<usize>,
    /// The nodes that are evaluated for each member.
    pub size: u64,
    /// Whether the moves of a range lie evenly on a straight line, of which conditions only cut the ends.
    pub is_straight: bool,
    /// Those conditions then hold where none of these is negative.
    pub margins: Vec<Expr>,
}

impl Plan {
    pub fn of(line: &Line) -> Option<Self> {
        let coordinates: Vec<Expr> = line.coordinates()?.into_iter().cloned().collect();
        let (clause, slot) = match line
            .clauses
            .iter()
            .enumerate()
            .rfind(|(_, clause)| !matches!(clause, Clause::If(_)))?
        {
            (at, Clause::For { slot, .. }) => (at, *slot),
            _ => return None,
        };
        let ends = line.result.iter().scan(0, |end, term| {
            let Term::Part(coordinates) = term else { return None };
            *end += coordinates.len();
            Some(*end)
        });
        let conditions = || line.clauses[clause + 1..].iter().flat_map(Clause::expressions);
        let mut margins = Vec::new();
        let is_straight = coordinates.iter().all(|x| x.is_affine_in(slot))
            && conditions().all(|condition| add_margins(condition, slot, &mut margins));
        let size: usize = conditions().chain(&coordinates).map(|expr| 1 + expr.size).sum();
        (coordinates.len() <= MOST_NUMBERS).then_some(Self {
            clause,
            slot,
            coordinates,
            ends: ends.collect(),
            size: size as u64,
            is_straight,
            margins,
        })
    }
}

/// Writes `condition` as margins that are affine in `slot`, and says whether it can be.
fn add_margins(condition: &Expr, slot: usize, margins: &mut Vec<Expr>) -> bool {
    if !condition.reads(slot) {
        margins.push(condition.clone().choose(0, -1));
        return true;
    }
    let Kind::Binary(operator, both) = &condition.kind else { return false };
    let margin = |above: usize, gap: i64| both[above].clone() - both[1 - above].clone() - gap;
    match operator {
        Binary::And => return both.iter().all(|side| add_margins(side, slot, margins)),
        Binary::Less => margins.push(margin(1, 1)),
        Binary::LessOrEqual => margins.push(margin(1, 0)),
        Binary::Greater => margins.push(margin(0, 1)),
        Binary::GreaterOrEqual => margins.push(margin(0, 0)),
        Binary::Equal => margins.extend([margin(0, 0), margin(1, 0)]),
        _ => return false,
    }
    both.iter().all(|side| side.is_affine_in(slot))
}

/// Whether a line ends with a `for`, in which each number of the lists that it leaves is affine.
pub(super) fn sweeps(line: &Line) -> bool {
    let Some(&Clause::For { slot, .. }) = line.clauses.last() else { return false };
    let is_straight = |field: &Expr| match &field.kind {
        Kind::List(items) => items.iter().all(|item| item.is_affine_in(slot)),
        _ => field.is_affine_in(slot),
    };
    line.result
        .iter()
        .all(|term| matches!(term, Term::Part(fields) if fields.iter().all(is_straight)))
}
