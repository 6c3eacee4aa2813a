//! Counts sums of heaps in misère play. How many of them have each element of the quotient is a
//! product of such counts for their heaps.

use super::question::{Question, Span, Totals};
use crate::base::{Error, ErrorKind, Result, ToMessage};
use crate::law::QuotientQuery;
use crate::math::Natural;
use crate::misere::Found;

/// The most heaps that are put to a condition one by one.
const MOST_TESTED: u64 = 1 << 28;

/// The sums of `copies` heaps from each of the question's spans.
pub(super) fn totals(
    question: &Question,
    copies: u64,
    modulus: Option<&Natural>,
) -> Result<Totals> {
    let (spans, budget) = (question.spans, &question.budget);
    let last = question.largest().map(|last| u64::try_from(last).unwrap_or(u64::MAX));
    // A fault in the game is for the method that follows to report.
    let beyond = |error: Error| {
        if error.kind() == ErrorKind::Input {
            Error::new(ErrorKind::OutOfReach, error.to_message())
        } else {
            error
        }
    };
    let found = QuotientQuery::new()
        .upto(last)
        .budget(budget.clone())
        .whole(question.game)
        .map_err(beyond)?;
    let product = |x: &[Natural], y: &[Natural]| {
        let mut counts = vec![Natural::ZERO; x.len()];
        for (a, x) in (0..).zip(x).filter(|(_, count)| !count.is_zero()) {
            budget.spend(y.len() * (20 + x.as_words().len()));
            budget.step(phrase!(unit_elements), a.into(), None)?;
            (0..).zip(y).for_each(|(b, y)| counts[found.monoid.product(a, b) as usize] += x * y);
        }
        modulus
            .into_iter()
            .for_each(|modulus| counts.iter_mut().for_each(|count| *count %= modulus));
        Ok::<_, Error>(counts)
    };
    let none: Vec<Natural> =
        (0..found.monoid.order()).map(|element| (element == 0).into()).collect();
    let one = spans
        .iter()
        .try_fold(none.clone(), |all, span| product(&all, &histogram(question, &found, span)?))?;
    let mut all = none;
    for bit in (0..u64::BITS - copies.leading_zeros()).rev() {
        all = product(&all, &all)?;
        if copies >> bit & 1 == 1 {
            all = product(&all, &one)?;
        }
    }
    let counted = (0..).zip(all).filter(|&(element, _)| found.loses(element) != question.winning);
    Ok(Totals {
        count: counted.map(|(_, count)| count).sum::<Natural>().into(),
        ..Totals::default()
    })
}

/// How many heaps of `span` have each element.
fn histogram(question: &Question, found: &Found, span: &Span) -> Result<Vec<Natural>> {
    let mut counts = vec![Natural::ZERO; found.monoid.order()];
    let Some(period) = found.period.filter(|_| question.condition.is_none()) else {
        let (Ok(first), Ok(last @ ..MOST_TESTED)) =
            (u64::try_from(&span.first), u64::try_from(&span.last))
        else {
            return Err(Error::new(
                ErrorKind::OutOfReach,
                say!(too_many_to_test, most = MOST_TESTED),
            ));
        };
        let condition = question.function(&question.condition, 1);
        for heap in first..=last {
            if heap % 4096 == 0 {
                question.budget.step(phrase!(unit_heaps), heap, Some(last))?;
            }
            if let Some(element) = found.element(&heap.into()) {
                counts[element as usize] += u8::from(condition(&[heap as i64])? != 0);
            }
        }
        return Ok(counts);
    };
    let end = (&span.last + 1u8).max(span.first.clone());
    for &(heap, element) in &found.heaps[..period.start + period.length] {
        // How many heaps below `end` it stands for.
        let below = |end: &Natural| match heap < period.preperiod() {
            _ if *end <= heap.into() => Natural::ZERO,
            true => Natural::ONE,
            false => (end - heap + period.length - 1u8) / period.length,
        };
        counts[element as usize] += below(&end) - below(&span.first);
    }
    Ok(counts)
}
