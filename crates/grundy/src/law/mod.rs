//! Laws: what gives the value, or the winner, of every position without a table.

mod certificate;
mod emit;
mod find;
mod form;
mod guess;
mod learn;
mod periodic;
mod query;
mod samples;
mod study;
mod verify;

use std::fmt;

pub use certificate::Certificate;
use certificate::Evidence;
pub use emit::Language;
pub(crate) use find::prove;
use form::Form;
pub(crate) use guess::Sample;
pub(crate) use periodic::proved_period;
pub use query::LawQuery;
pub(crate) use samples::Data;
pub(crate) use study::{Assumed, Proven};
pub use verify::Verification;

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::catalog::Ruleset;
use crate::game::{Certainty, KnownLaw};
use crate::math::{Natural, Period};
use crate::proof::{Claim, Goal};
use crate::table::Summary;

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
    form: Form,
    is_losing: bool,
    standing: Standing,
    statement: String,
    basis: String,
    reading: Option<String>,
}

#[derive(Clone, Debug)]
enum Standing {
    /// Heaps up to this one were looked at.
    Seen(u64),
    Proved(Box<Theorem>),
}

#[derive(Clone, Debug)]
struct Theorem {
    game: Ruleset,
    certificate: Certificate,
    /// The automaton that was proved, if one was.
    claim: Option<Claim>,
}

impl Law {
    /// How sure the law is.
    pub fn certainty(&self) -> Certainty {
        match (&self.standing, &self.form) {
            (Standing::Proved(_), _) => Certainty::Proved,
            (_, Form::Unknown(_)) => Certainty::Unknown,
            _ => Certainty::Conjectured,
        }
    }

    /// The sort of law.
    pub fn kind(&self) -> LawKind {
        match &self.form {
            Form::Period(..) => LawKind::Periodic,
            Form::Formula(formula) if formula.term.is_recurrence() => LawKind::Recurrence,
            Form::Formula(_) | Form::Words => LawKind::Formula,
            Form::Automaton { .. } => LawKind::Automaton,
            Form::Unknown(_) => LawKind::None,
        }
    }

    /// The law, for people.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// What the law rests on, for people: its proof, or how far it was checked.
    pub fn basis(&self) -> &str {
        &self.basis
    }

    /// For the law of a user's table, what its numbers were taken for, such as which columns were used.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_deref()
    }

    /// The least preperiod and period, if the law is periodic.
    pub fn period(&self) -> Option<Period> {
        if let Form::Period(period, _) = self.form { Some(period) } else { None }
    }

    /// The last heap that was looked at, unless the law is proved.
    pub fn checked_upto(&self) -> Option<u64> {
        if let Standing::Seen(heap) = self.standing { Some(heap) } else { None }
    }

    /// Facts about the values that were looked at, if no law was found.
    pub fn summary(&self) -> Option<&Summary> {
        if let Form::Unknown(summary) = &self.form { summary.as_ref() } else { None }
    }

    /// Whether the law gives only the losing positions, and not the values.
    pub fn is_of_losing_positions(&self) -> bool {
        self.is_losing
    }

    /// The automaton as a table, if the statement refers to one and it is small.
    pub fn automaton(&self) -> Option<String> {
        if let Form::Automaton { claim, .. } = &self.form { claim.table() } else { None }
    }

    /// What is needed to check the proof again.
    ///
    /// # Errors
    /// If the law is not proved.
    pub fn certificate(&self) -> Result<&Certificate> {
        self.theorem().map(|theorem| &theorem.certificate).ok_or_else(|| {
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
                format!("This law is {}: {}.", self.certainty(), self.basis),
                format!("The arguments are {}.", names.join(", ")),
            ]
        };
        let claim = self.theorem().and_then(|theorem| theorem.claim.as_ref());
        let cause = match (&self.form, self.form.formula(), claim, language) {
            (.., Some(claim), Language::Dot) => return Ok(claim.automaton.dot(claim.system)),
            (_, Some(formula), ..) if language != Language::Dot => {
                return Ok(emit::formula(formula, &heading(&formula.names), language));
            }
            (Form::Automaton { claim, names, .. }, ..) => {
                let claim = claim.for_search(names.len())?;
                return Ok(emit::automaton(&claim, names, &heading(names), language));
            }
            (Form::Unknown(_), ..) => "no law was found",
            (.., Language::Dot) => "this law has no automaton",
            _ => "this law has no short form",
        };
        Err(Error::new(ErrorKind::OutOfReach, format!("{cause}, so there is no code for it")))
    }

    /// The names of the position's numbers, and then those of any free parameters.
    pub fn arguments(&self) -> Vec<String> {
        let of_game = || self.theorem().map(|theorem| theorem.game.variables());
        self.form.names().map(Vec::from).or_else(of_game).unwrap_or_default()
    }

    /// What its own form gives, unless only the engine of its game can say.
    pub(crate) fn by_form(
        &self,
        arguments: &[Natural],
        budget: &Budget,
    ) -> Result<Option<Natural>> {
        let Some(names) = self.form.names() else { return Ok(None) };
        if arguments.len() != names.len() {
            return Err(Error::input(format!("the law's arguments are {}", names.join(", "))));
        }
        let beyond = || Error::new(ErrorKind::OutOfReach, "the law cannot be worked out here");
        self.form.evaluate(arguments, budget)?.ok_or_else(beyond).map(Some)
    }

    /// The game of a proved law, and whether it is played misère.
    pub(crate) fn game(&self) -> Option<(&Ruleset, bool)> {
        self.theorem().map(|theorem| (&theorem.game, theorem.certificate.of == Goal::MisereLosing))
    }

    fn theorem(&self) -> Option<&Theorem> {
        if let Standing::Proved(theorem) = &self.standing { Some(theorem) } else { None }
    }

    /// This law of values, as the answer to which positions lose.
    fn stated_for_losing(self) -> Self {
        let stated = self.form.formula().map(|formula| formula.statement(true));
        Self { statement: stated.unwrap_or(self.statement), ..self }
    }

    /// A law that nothing speaks for yet. With no formula to tell, it is as `losing` says.
    fn new(form: Form, statement: String, losing: bool) -> Self {
        let is_losing = form.formula().map_or(losing, |formula| formula.term.is_condition());
        let (standing, basis) = (Standing::Seen(0), String::new());
        Self { form, is_losing, standing, statement, basis, reading: None }
    }

    fn cited(known: KnownLaw, game: &Ruleset, goal: Goal) -> Self {
        let KnownLaw { statement, source, formula, period } = known;
        let evidence = Evidence::Theorem { statement: statement.clone() };
        let law = Self::new(Form::new(period, formula), statement, goal != Goal::Values);
        law.proved(source.into(), game, (goal, evidence), None)
    }

    fn unknown(checked_upto: u64, summary: Option<Summary>) -> Self {
        Self::new(Form::Unknown(summary), "no law was found".into(), false)
            .seen(checked_upto, format!("no pattern shows up to {checked_upto}"))
    }

    fn seen(self, upto: u64, basis: String) -> Self {
        Self { standing: Standing::Seen(upto), basis, ..self }
    }

    fn proved(
        self,
        basis: String,
        game: &Ruleset,
        proof: (Goal, Evidence),
        claim: Option<Claim>,
    ) -> Self {
        let certificate = Certificate::new(game, proof.0, proof.1);
        let theorem = Theorem { game: game.clone(), certificate, claim };
        Self { standing: Standing::Proved(Box::new(theorem)), basis, ..self }
    }

    fn stopped_by(mut self, limit: Option<Error>) -> Self {
        self.basis.extend(limit.map(|limit| format!("; {limit}")));
        self
    }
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
