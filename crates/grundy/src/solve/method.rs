//! Shares the time between a game's exact methods and the search for a conjecture.

use std::time::Duration;

use super::Query;
use crate::law::Assumed;
use crate::rules::{Need, Study};
use crate::{Error, ErrorKind, Natural, Result, Ruleset};

/// How long an exact method gets before a conjecture that was asked for is tried.
const MOMENT: Duration = Duration::from_secs(2);
/// How long a conjecture that was not asked for is looked for, only to mention it.
const GLANCE: Duration = Duration::from_secs(5);

fn is_out_of_reach(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::OutOfReach)
}

pub(super) fn study<'a>(
    game: &'a Ruleset,
    parts: &[&[Natural]],
    need: Need,
    query: &Query,
) -> Result<Box<dyn Study + 'a>> {
    let (rules, budget) = (game.rules(), &query.budget);
    if query.conjecture {
        match rules.study(parts, need, &budget.for_a_while(|left| MOMENT.min(left / 4))) {
            Err(error) if is_out_of_reach(&error) => {}
            exact => return exact,
        }
        return match Assumed::new(rules, parts, need, budget)? {
            Some(assumed) => Ok(Box::new(assumed)),
            None => {
                rules.study(parts, need, budget).map_err(|error| match is_out_of_reach(&error) {
                    true => {
                        error.with_hint("no conjecture that covers this position was found either")
                    }
                    false => error,
                })
            }
        };
    }
    if !rules.may_be_guessed() {
        return rules.study(parts, need, budget);
    }
    rules.study(parts, need, &budget.for_a_while(|left| left - GLANCE.min(left / 4))).map_err(
        |error| {
            let glance = budget.for_a_while(|_| GLANCE);
            match is_out_of_reach(&error).then(|| Assumed::new(rules, parts, need, &glance)) {
                Some(Ok(Some(assumed))) => error.with_hint(format!(
                    "there is a conjecture, which `--conjecture` will use: {}",
                    assumed.statement()
                )),
                _ => error,
            }
        },
    )
}
