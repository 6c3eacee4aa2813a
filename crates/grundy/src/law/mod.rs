//! Laws: what gives the value, or the winner, of every position without a table.

mod certificate;
pub(crate) mod emit;
mod find;
mod form;
mod guess;
mod learn;
mod periodic;
mod query;
mod quotient;
mod samples;
mod study;
mod verify;
mod written;

use std::fmt;

pub use certificate::Certificate;
use certificate::Evidence;
pub use emit::Language;
pub(crate) use find::{Assertion, first_line, prove};
use form::Form;
pub(crate) use guess::Sample;
pub(crate) use periodic::proved_period;
pub use query::LawQuery;
pub use quotient::{Quotient, QuotientQuery};
pub(crate) use samples::{Data, Start, admits, entries};
pub(crate) use study::{Assumed, Assumption, Proven};
pub use verify::Verification;

use crate::base::{Budget, Error, ErrorKind, Locale, Message, Result, ToMessage};
use crate::catalog::Ruleset;
use crate::game::{Certainty, KnownLaw};
use crate::lang::formula::Formula;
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
    is_misere: bool,
    standing: Standing,
    statement: Message,
    basis: Message,
    reading: Option<Message>,
    /// In misère play, what decides a sum.
    sums: Option<Message>,
    quotient: Option<Quotient>,
    locale: Locale,
}

#[derive(Clone, Debug)]
enum Standing {
    /// Heaps up to this one were looked at.
    Seen(u64),
    Proved(Box<Theorem>),
    /// The theorem of a family of built-in games, which no certificate covers.
    Cited,
}

#[derive(Clone, Debug)]
struct Theorem {
    game: Ruleset,
    certificate: Certificate,
    /// The automaton that was proved, if one was.
    claim: Option<Claim>,
    /// The last heap of the table that a formula was guessed from, if that was proved as it stood.
    seen: Option<u64>,
}

impl Law {
    /// The same law, with its words in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        Self { locale, quotient: self.quotient.map(|quotient| quotient.in_locale(locale)), ..self }
    }

    /// For a law of misère play, what decides a sum of heaps, where that is known. It is for people.
    pub fn of_sums(&self) -> Option<&str> {
        self.sums.as_ref().map(|sums| sums.text(self.locale))
    }

    /// The misère quotient that it follows from, if it does.
    pub fn quotient(&self) -> Option<&Quotient> {
        self.quotient.as_ref()
    }

    /// How sure the law is.
    pub fn certainty(&self) -> Certainty {
        match (&self.standing, &self.form) {
            (Standing::Proved(_) | Standing::Cited, _) => Certainty::Proved,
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
        self.statement.text(self.locale)
    }

    /// What the law rests on, for people: its proof, or how far it was checked.
    pub fn basis(&self) -> &str {
        self.basis.text(self.locale)
    }

    /// For the law of a user's table, what its numbers were taken for, such as which columns were used.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_ref().map(|reading| reading.text(self.locale))
    }

    /// The least preperiod and period, if the law is periodic.
    pub fn period(&self) -> Option<Period> {
        if let Form::Period(period, _) = self.form { Some(period) } else { None }
    }

    /// The last heap that was looked at, unless the law is proved by a period, an automaton or a citation.
    pub fn checked_upto(&self) -> Option<u64> {
        if let Standing::Seen(heap) = self.standing { Some(heap) } else { self.theorem()?.seen }
    }

    /// Facts about the values that were looked at, if no law was found.
    pub fn summary(&self) -> Option<&Summary> {
        if let Form::Unknown(summary) = &self.form { summary.as_ref() } else { None }
    }

    /// Whether the law gives only the losing positions, and not the values.
    pub fn is_of_losing_positions(&self) -> bool {
        self.is_losing
    }

    /// Whether it is a law of misère play.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    pub(crate) fn of_misere_play(self, is_misere: bool) -> Self {
        Self { is_misere, ..self }
    }

    /// The automaton that was proved, if one was.
    pub(crate) fn claim(&self) -> Option<&Claim> {
        self.theorem()?.claim.as_ref()
    }

    /// The automaton as a table, if the statement refers to one and it is small.
    pub fn automaton(&self) -> Option<String> {
        if let Form::Automaton { claim, .. } = &self.form {
            claim.table().map(|table| table.text(self.locale).into())
        } else {
            None
        }
    }

    /// What is needed to check the proof again.
    ///
    /// # Errors
    /// If the law is not proved.
    pub fn certificate(&self) -> Result<&Certificate> {
        self.theorem()
            .map(|theorem| &theorem.certificate)
            .ok_or_else(|| Error::new(ErrorKind::OutOfReach, say!(no_certificate)))
    }

    /// A built-in family's theorem, as `formula`.
    pub(crate) fn of_twin(formula: Formula, basis: Message) -> Self {
        let law = Self::new(Form::Formula(formula.clone()), formula.statement(false), false);
        Self { standing: Standing::Cited, basis, ..law }
    }

    /// The names of the position's numbers, and then those of any free parameters.
    pub fn arguments(&self) -> Vec<String> {
        let of_game = || self.theorem().map(|theorem| theorem.game.variables());
        self.form.names().map(Vec::from).or_else(of_game).unwrap_or_default()
    }

    /// The parameters that it holds for every value of, from 1 up. They are its last arguments.
    pub fn free_parameters(&self) -> &[String] {
        self.form.formula().map_or(&[], |formula| &formula.names[formula.arity..])
    }

    /// Whether the argument at this index is a list, a bag or text.
    pub fn takes_list(&self, argument: usize) -> bool {
        let lists = self.form.formula().and_then(|formula| formula.lists.as_ref());
        lists.is_some_and(|schema| {
            argument < schema.fields.len() && schema.lists() >> argument & 1 == 1
        })
    }

    pub(crate) fn locale(&self) -> Locale {
        self.locale
    }

    /// Its statement, in every language.
    pub(crate) fn words(&self) -> &Message {
        &self.statement
    }

    pub(crate) fn formula(&self) -> Option<&Formula> {
        self.form.formula()
    }

    /// What its own form gives, unless only the engine of its game can say.
    pub(crate) fn by_form(
        &self,
        arguments: &[Natural],
        budget: &Budget,
    ) -> Result<Option<Natural>> {
        let Some(names) = self.form.names() else { return Ok(None) };
        let mut arguments = arguments.to_vec();
        let is_whole = match self
            .form
            .formula()
            .and_then(|formula| Some((formula.lists.as_ref()?, formula.parameters())))
        {
            Some((schema, parameters)) => arguments
                .len()
                .checked_sub(parameters)
                .is_some_and(|end| schema.arrange(&mut arguments[..end]).is_some()),
            None => arguments.len() == names.len(),
        };
        if !is_whole {
            return Err(Error::input(say!(law_arguments, names = names.join(", "))));
        }
        let beyond = || Error::new(ErrorKind::OutOfReach, say!(law_not_worked_out));
        self.form.evaluate(&arguments, budget)?.ok_or_else(beyond).map(Some)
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
    fn new(form: Form, statement: Message, losing: bool) -> Self {
        let is_losing = form.formula().map_or(losing, |formula| formula.term.is_condition());
        let (standing, basis) = (Standing::Seen(0), Message::default());
        Self {
            form,
            is_losing,
            is_misere: false,
            standing,
            statement,
            basis,
            reading: None,
            sums: None,
            quotient: None,
            locale: Locale::ENGLISH,
        }
    }

    fn cited(known: KnownLaw, game: &Ruleset, goal: Goal) -> Self {
        let KnownLaw { statement, source, formula, period } = known;
        let evidence = Evidence::Theorem { statement: statement.frozen };
        let law = Self::new(Form::new(period, formula), statement.words, goal != Goal::Values);
        law.proved(source.into(), game, (goal, evidence), None)
    }

    fn unknown(checked_upto: u64, summary: Option<Summary>) -> Self {
        Self::new(Form::Unknown(summary), say!(no_law), false)
            .seen(checked_upto, say!(no_pattern, checked_upto))
    }

    fn seen(self, upto: u64, basis: Message) -> Self {
        Self { standing: Standing::Seen(upto), basis, ..self }
    }

    fn proved(
        self,
        basis: Message,
        game: &Ruleset,
        proof: (Goal, Evidence),
        claim: Option<Claim>,
    ) -> Self {
        let certificate = Certificate::new(game, proof.0, proof.1);
        let theorem = Theorem { game: game.clone(), certificate, claim, seen: None };
        Self { standing: Standing::Proved(Box::new(theorem)), basis, ..self }
    }

    fn stopped_by(self, limit: Option<Error>) -> Self {
        limit.into_iter().fold(self, Self::noting)
    }

    /// With one more clause in its basis.
    fn noting(self, note: impl ToMessage) -> Self {
        Self { basis: say!(two_clauses, first = self.basis, second = note), ..self }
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
