//! Laws: what gives the value, or the winner, of every position without a table.

mod assumed;
mod call;
mod check;
mod data;
mod emit;
mod evaluate;
mod guess;
mod prove;
mod render;
mod search;
mod term;

use std::fmt;
use std::io::Read;

pub(crate) use assumed::Assumed;
pub use check::{CheckReport, Counterexample};
pub(crate) use data::default_names;
pub use emit::Language;
use guess::{LONGEST_TABLE, periodic_term};
pub(crate) use prove::{Proofs, Proven, prove};
pub(crate) use search::conjecture;
pub(crate) use term::{Formula, Op, Term};

use crate::proof::{Claim, Evidence, Goal};
use crate::{Budget, Certainty, Certificate, Error, ErrorKind, Period, Result, Ruleset, Summary};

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
    start: Option<String>,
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

    /// Whether whoever cannot move wins. The law is then of the losing positions.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Looks only at the positions that `start` gives for each n, such as `(n, n - 1)`.
    #[must_use]
    pub fn start(mut self, start: &str) -> Self {
        self.start = Some(start.into());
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
        if self.misere && !self.losing {
            return self.clone().losing(true).find(game);
        }
        let (rules, parameters) = (game.rules(), game.rules().parameters());
        let law = match (rules.misere_formula().filter(|_| self.misere), &self.start) {
            (_, Some(start)) => {
                let law = conjecture(rules, self)?;
                return Ok(Law { statement: format!("at {start}, {}", law.statement), ..law });
            }
            (Some(formula), None) => formula.law(),
            _ if self.misere || parameters.iter().any(|(_, value)| value.is_none()) => {
                conjecture(rules, self)?
            }
            _ => rules.law(self)?,
        };
        let is_open = law.certainty != Certainty::Proved && game.is_rule();
        let law = if is_open { law.with_proof(rules, self)? } else { law };
        let goal = match (self.misere, self.losing) {
            (true, _) => Goal::MisereLosing,
            (_, true) => Goal::Losing,
            _ => Goal::Values,
        };
        let cited = (goal, Evidence::Theorem { statement: law.statement.clone() });
        let is_proved = law.certainty == Certainty::Proved;
        let (goal, evidence) = law.evidence.clone().unwrap_or(cited);
        Ok(Law {
            certificate: is_proved.then(|| Certificate::new(game, goal, evidence)),
            game: is_proved.then(|| (game.clone(), self.misere)),
            is_losing: law.is_losing || (law.formula.is_none() && self.losing),
            ..law
        })
    }

    /// The law of a user's own table: values from heap 0 in a row or a column, or lines that each
    /// hold a position and its value, as in CSV or an OEIS b-file. It is never more than conjectured.
    ///
    /// # Errors
    /// If the text is no such table, or is over 16 MiB, or the work is cancelled.
    pub fn find_in(&self, table: impl Read) -> Result<Law> {
        search::from_data(&data::Data::read(table, &self.budget)?, self.losing, false, &self.budget)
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
    /// A formula that calls itself.
    Recurrence,
    /// A finite automaton that reads the digits of a position.
    Automaton,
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
    formula: Option<Formula>,
    is_losing: bool,
    /// The proved automaton, and the names of its numbers.
    claim: Option<(Claim, Vec<String>)>,
    evidence: Option<(Goal, Evidence)>,
    certificate: Option<Certificate>,
    /// The game of a proved law, and whether it is played misère.
    game: Option<(Ruleset, bool)>,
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

    /// Whether the law gives only the losing positions, and not the values.
    pub fn is_of_losing_positions(&self) -> bool {
        self.is_losing
    }

    /// The automaton as a table, if the statement refers to one and it is small.
    pub fn automaton(&self) -> Option<String> {
        self.claim.as_ref().filter(|_| self.kind == LawKind::Automaton)?.0.table()
    }

    /// What is needed to check the proof again.
    ///
    /// # Errors
    /// If the law is not proved.
    pub fn certificate(&self) -> Result<&Certificate> {
        self.certificate.as_ref().ok_or_else(|| {
            Error::new(ErrorKind::OutOfReach, "the law is not proved, so it has no certificate")
        })
    }

    /// A function in `language`, with no dependency and no floating point: `grundy` for a law of
    /// values, and `loses` for one of losing positions. It takes the position and then any free
    /// parameters. Its comment has the law, its certainty and the range in which nothing overflows.
    ///
    /// # Errors
    /// If there is no law, or it has no short form.
    pub fn emit(&self, language: Language) -> Result<String> {
        let heading = |names: &[String]| {
            [
                self.statement.clone(),
                format!("This law is {}: {}.", self.certainty, self.basis),
                format!("The arguments are {}.", names.join(", ")),
            ]
        };
        let cause = match (&self.formula, &self.claim, language) {
            (_, Some((claim, _)), Language::Dot) => return Ok(claim.automaton.dot(claim.system)),
            (Some(formula), ..) if language != Language::Dot => {
                return Ok(emit::formula(formula, &heading(&formula.names), language));
            }
            (_, Some((claim, names)), _) => {
                return Ok(emit::automaton(
                    &claim.for_search(names.len())?,
                    names,
                    &heading(names),
                    language,
                ));
            }
            _ if self.kind == LawKind::None => "no law was found",
            (.., Language::Dot) => "this law has no automaton",
            _ => "this law has no short form",
        };
        Err(Error::new(ErrorKind::OutOfReach, format!("{cause}, so there is no code for it")))
    }

    pub(crate) fn with_period_of_values(self, Period { start, length, saltus }: Period) -> Self {
        Self {
            evidence: Some((
                Goal::Values,
                Evidence::Period { preperiod: start, period: length, saltus },
            )),
            ..self
        }
    }

    pub(crate) fn with_formula(self, formula: Option<Formula>) -> Self {
        Self {
            is_losing: formula.as_ref().is_some_and(|formula| formula.term.is_condition()),
            formula,
            ..self
        }
    }

    /// This law of values, as the answer to which positions lose.
    fn stated_for_losing(self) -> Self {
        Self {
            statement: self
                .formula
                .as_ref()
                .map_or(self.statement, |formula| formula.statement(true)),
            ..self
        }
    }

    /// The law of `period`, with code if that is short.
    fn of_period(
        statement: String,
        period: Period,
        losing: bool,
        value: impl Fn(usize) -> i64,
    ) -> Self {
        let is_short = period.start + period.length <= LONGEST_TABLE;
        let formula = is_short.then(|| Formula::new(&["n"], periodic_term(period, losing, value)));
        Self {
            is_losing: losing,
            ..Self::new(LawKind::Periodic, statement).with_period(period).with_formula(formula)
        }
    }

    fn new(kind: LawKind, statement: String) -> Self {
        let (certainty, basis) = (Certainty::Unknown, String::new());
        Self {
            certainty,
            kind,
            statement,
            basis,
            period: None,
            checked_upto: None,
            summary: None,
            formula: None,
            is_losing: false,
            claim: None,
            evidence: None,
            certificate: None,
            game: None,
        }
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
            let terms = list((start..start + length).map(&value));
            statement += &format!(", where the period starts as {terms}");
        }
        Self::of_period(statement, period, false, |heap| value(heap).into())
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

        Self::of_period(statement, period, true, |heap| loses(heap).into())
    }

    pub(crate) fn unknown(checked_upto: u64, summary: Option<Summary>) -> Self {
        let law = Self::new(LawKind::None, "no law was found".into());
        let basis = format!("no pattern shows up to {checked_upto}");
        Self { basis, checked_upto: Some(checked_upto), summary, ..law }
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
            Self::Recurrence => "recurrence",
            Self::Automaton => "automaton",
            Self::None => "none",
        })
    }
}
