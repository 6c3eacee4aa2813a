//! Laws: what gives the value, or the winner, of every position without a table.

mod tabled;

use std::fmt;

pub(crate) use tabled::from_table;

use crate::{Budget, Certainty, Error, Period, Result, Ruleset, Summary};

/// The most terms that a statement spells out.
const MOST_LISTED: usize = 100;

/// Which law to look for, and within which [`Budget`].
///
/// ```
/// use grundy::{Certainty, LawQuery};
///
/// let law = LawQuery::new().find(&"kayles".parse()?)?;
/// assert_eq!(law.certainty(), Certainty::Proved);
/// assert_eq!(law.period().map(|period| period.period()), Some(12));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LawQuery {
    pub(crate) losing: bool,
    misere: bool,
    pub(crate) upto: Option<u64>,
    pub(crate) budget: Budget,
}

impl LawQuery {
    /// Asks for the law of the values. The default budget has no time limit, and the search for a
    /// period that never comes ends only with the budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to ask for the law of the losing positions in place of the values.
    #[must_use]
    pub fn losing(mut self, losing: bool) -> Self {
        self.losing = losing;
        self
    }

    /// Whether whoever cannot move wins.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Looks at heaps up to this size, unless a proof comes sooner.
    #[must_use]
    pub fn upto(mut self, heap: u64) -> Self {
        self.upto = Some(heap);
        self
    }

    /// Sets the budget.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The law of `game`. When time or memory runs out, it is what is known by then.
    ///
    /// # Errors
    /// If the work is cancelled, or its checkpoint cannot be used.
    pub fn find(&self, game: &Ruleset) -> Result<Law> {
        match game.rules().misere_formula().filter(|_| self.misere) {
            Some(formula) => Ok(formula.law()),
            None if self.misere => from_table(game.rules(), self),
            None => game.rules().law(self),
        }
    }
}

/// The sorts of [`Law`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LawKind {
    /// A [`Period`], with or without a saltus.
    Periodic,
    /// A closed formula.
    Formula,
    /// No law was found.
    None,
}

/// A law and how sure it is, or the news that none was found.
#[derive(Clone, Debug)]
pub struct Law {
    certainty: Certainty,
    kind: LawKind,
    statement: String,
    basis: String,
    period: Option<Period>,
    checked_upto: Option<u64>,
    summary: Option<Summary>,
}

impl Law {
    /// How sure the law is.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// The sort of law.
    pub fn kind(&self) -> LawKind {
        self.kind
    }

    /// The law, for people.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// What the law rests on, for people: its proof, or how far it was checked.
    pub fn basis(&self) -> &str {
        &self.basis
    }

    /// The least preperiod and period, if the law is periodic.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The last heap that was looked at, unless the law is proved.
    pub fn checked_upto(&self) -> Option<u64> {
        self.checked_upto
    }

    /// Facts about the values that were looked at, if no law was found.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    fn new(kind: LawKind, statement: String) -> Self {
        let (certainty, basis) = (Certainty::Unknown, String::new());
        Self { certainty, kind, statement, basis, period: None, checked_upto: None, summary: None }
    }

    /// A known theorem.
    pub(crate) fn formula(statement: impl Into<String>, source: &str) -> Self {
        Self::new(LawKind::Formula, statement.into()).proved(source.into())
    }

    pub(crate) fn with_period(self, period: Period) -> Self {
        Self { kind: LawKind::Periodic, period: Some(period), ..self }
    }

    pub(crate) fn periodic(period: Period, value: impl Fn(usize) -> u32) -> Self {
        let Period { start, length, saltus } = period;
        let rise = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
        let mut statement = format!("g(n + {length}) = g(n){rise} for n >= {start}");
        if length <= MOST_LISTED {
            let terms = list((start..start + length).map(value));
            statement += &format!(", where the period starts as {terms}");
        }
        Self::new(LawKind::Periodic, statement).with_period(period)
    }

    pub(crate) fn periodic_winners(period: Period, loses: impl Fn(usize) -> bool) -> Self {
        let Period { start, length, .. } = period;
        let early = list((0..start).filter(|&heap| loses(heap)));
        let losing = (start..start + length).filter(|&heap| loses(heap));
        let mut residues: Vec<usize> = losing.map(|heap| heap % length).collect();
        residues.sort_unstable();
        let mut late = Vec::from_iter((start > 0 || length == 1).then(|| format!("n >= {start}")));
        late.extend(
            (length > 1).then(|| format!("n mod {length} is in {{{}}}", list(residues.iter()))),
        );
        let mut cases =
            Vec::from_iter((!early.is_empty()).then(|| format!("it is in {{{early}}}")));
        cases.extend((!residues.is_empty()).then(|| late.join(" and ")));
        let statement = format!("n loses exactly when {}", cases.join(", or "));

        Self::new(LawKind::Periodic, statement).with_period(period)
    }

    pub(crate) fn unknown(checked_upto: u64, summary: Summary) -> Self {
        let law = Self::new(LawKind::None, "no law was found".into());
        let basis = format!("no pattern shows up to {checked_upto}");
        Self { basis, checked_upto: Some(checked_upto), summary: Some(summary), ..law }
    }

    pub(crate) fn proved(self, basis: String) -> Self {
        Self { certainty: Certainty::Proved, basis, ..self }
    }

    pub(crate) fn conjectured(self, checked_upto: u64, prospect: String) -> Self {
        let basis = format!("it holds up to heap {checked_upto}, and {prospect}");
        Self { certainty: Certainty::Conjectured, basis, checked_upto: Some(checked_upto), ..self }
    }

    pub(crate) fn stopped_by(mut self, limit: Option<Error>) -> Self {
        self.basis.extend(limit.map(|limit| format!("; {limit}")));
        self
    }
}

fn list(terms: impl Iterator<Item = impl ToString>) -> String {
    let mut terms: Vec<_> = terms.take(MOST_LISTED + 1).map(|term| term.to_string()).collect();
    if let Some(extra) = terms.get_mut(MOST_LISTED) {
        *extra = "...".into();
    }
    terms.join(", ")
}

impl fmt::Display for LawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Periodic => "periodic",
            Self::Formula => "formula",
            Self::None => "none",
        })
    }
}
