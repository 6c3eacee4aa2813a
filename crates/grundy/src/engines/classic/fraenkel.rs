//! Fraenkel's game: take from one heap, or from both by amounts that differ by less than K.
//!
//! The losing pairs are (floor(n a), floor(n a) + nK), where a = (2 - K + sqrt(K^2 + 4)) / 2, and
//! each number is in just one of them (Fraenkel, 1982).

use dashu_int::ops::SquareRoot;

use super::game::{Classic, Lister};
use crate::base::{Budget, Flow, Message, Result};
use crate::game::{Action, Layout, Moves, Sentence, Site};
use crate::math::{Brief, Figure, Natural, Nimber};

#[derive(Clone, Debug)]
pub(crate) struct Fraenkel {
    pub slack: Natural,
}

impl Fraenkel {
    /// floor(n x sqrt(K^2 + 4))
    fn root(&self, n: &Natural) -> Natural {
        (n.sqr() * (self.slack.sqr() + 4u8)).sqrt()
    }

    fn pair(&self, n: &Natural) -> [Natural; 2] {
        let gap = n * &self.slack;
        let smaller = (self.root(n) + n * 2u8 - &gap) >> 1;
        [smaller.clone(), smaller + gap]
    }

    /// The one heap that makes a losing pair with `heap`.
    fn partner(&self, heap: &Natural) -> Natural {
        // floor((heap + 1) / a) of the pairs after (0, 0) have a smaller heap of at most `heap`.
        let next = heap + 1u8;
        let count = (self.root(&next) + &next * &self.slack - next * 2u8) / (&self.slack * 2u8);
        match self.pair(&count) {
            [smaller, larger] if smaller == *heap => larger,
            _ => self.pair(&(heap - count))[0].clone(),
        }
    }
}

/// The game in which takes from both heaps may differ by less than `slack`. Each line is one
/// straight move, which is the quickest to fill a table from.
pub(super) fn as_a_rule(slack: u8) -> String {
    let mut lines = vec![
        "(a - i, b) for i in 1..a".to_string(),
        "(a, b - i) for i in 1..b".into(),
        "(a - i, b - i) for i in 1..a".into(),
    ];
    for more in 1..slack {
        lines.extend([
            format!("(a - i, b - i - {more}) for i in 1..a"),
            format!("(a - i - {more}, b - i) for i in 1..b"),
        ]);
    }
    lines.iter().map(|line| format!("(a, b) -> {line}")).collect::<Vec<_>>().join("; ")
}

impl Classic for Fraenkel {
    const METHOD: &Message = phrase!(fraenkel_method);
    const LESSON: &Message = phrase!(fraenkel_lesson);

    fn name(&self) -> String {
        format!("wythoff:{}", self.slack)
    }

    fn layout(&self) -> Layout {
        Layout::Parts(2)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        let (k, square) = (&self.slack, self.slack.sqr() + 4u8);
        let statement = Sentence::new(
            format!(
                "(a, b) loses exactly when |a - b| = {k}n and min(a, b) = floor(n x (2 - {k} + sqrt {square}) / 2)"
            ),
            say!(law_of_fraenkel, k, square),
        );
        (statement, phrase!(source_of_fraenkel))
    }

    fn written(&self) -> Option<String> {
        u8::try_from(&self.slack).ok().filter(|&slack| slack <= 4).map(as_a_rule)
    }

    fn figure(&self) -> Option<Figure> {
        i32::try_from(&self.slack).ok().map(|slack| Figure::of_wythoff(slack.into()))
    }

    fn options(&self, part: &[u64], visit: Lister) -> Flow {
        let (x, y, slack) = (part[0], part[1], u64::try_from(&self.slack).unwrap_or(u64::MAX) - 1);
        (0..x).try_for_each(|left| visit(&[left, y]))?;
        (0..y).try_for_each(|left| visit(&[x, left]))?;
        (1..=x.min(y.saturating_add(slack))).try_for_each(|take| {
            let mut others = take.saturating_sub(slack).max(1)..=take.saturating_add(slack).min(y);
            others.try_for_each(|other| visit(&[x - take, y - other]))
        })
    }

    fn value(&self, part: &[Natural], _: &Budget) -> Result<Option<Nimber>> {
        if part.iter().any(Natural::is_zero) {
            return Ok(Some((&part[0] + &part[1]).into()));
        }
        Ok((self.partner(&part[0]) == part[1]).then_some(Nimber::ZERO))
    }

    fn search_size(&self, part: &[u64]) -> Option<u64> {
        let [x, y] = [part[0].checked_add(1)?, part[1].checked_add(1)?];
        let both =
            u64::try_from(&self.slack).unwrap_or(u64::MAX).min(x.max(y)).checked_mul(x.min(y))?;
        x.checked_mul(y)?.checked_mul(both.checked_add(x.max(y))?)
    }

    fn moves_to(&self, part: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let (x, y) = (&part[0], &part[1]);
        let ordered =
            |[small, large]: [Natural; 2]| if x <= y { [small, large] } else { [large, small] };
        if x.is_zero() || y.is_zero() {
            if target < x.max(y) {
                moves.push(ordered([Natural::ZERO, target.clone()]));
            }
            return Ok(true);
        }
        if !target.is_zero() {
            return Ok(false);
        }
        // A take from both can reach only the multiples of K on each side of the difference.
        let gap = x.max(y) - x.min(y);
        let sides = usize::from(!(&gap % &self.slack).is_zero());
        let both = (0..=sides).map(|side| ordered(self.pair(&(&gap / &self.slack + side))));
        both.filter(|[a, b]| a < x && b < y).for_each(|pair| moves.push(pair));
        let singles = [[self.partner(y), y.clone()], [x.clone(), self.partner(x)]];
        singles.into_iter().filter(|[a, b]| a < x || b < y).for_each(|pair| moves.push(pair));
        Ok(true)
    }

    fn working(&self, part: &[Natural], _: Option<&Nimber>, _: &Budget) -> Message {
        let partner = self.partner(&part[0]);
        let (heap, other) = (Brief(&part[0]), Brief(&part[1]));
        match partner == part[1] {
            true => say!(fraenkel_loses, heap, other),
            false => say!(fraenkel_wins, heap, partner = Brief(&partner), other),
        }
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        Action::takes(from, to, site)
    }
}
