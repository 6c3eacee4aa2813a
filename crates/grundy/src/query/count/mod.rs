//! Counts the positions that lose, or win, and sums an expression over them.

mod automatic;
mod elements;
mod heaps;
mod listed;
mod lists;
mod pairs;
mod periodic;
mod question;
#[cfg(test)]
mod tests;

use dashu_int::ops::RemEuclid;
use question::{Question, Span, Totals};

use crate::base::{Budget, Error, ErrorKind, Locale, MILLION, Message, Result};
use crate::catalog::Ruleset;
use crate::engines::is_subtraction;
use crate::game::{Certainty, Need};
use crate::lang::Field;
use crate::law::{Assumption, LawQuery};
use crate::math::{Integer, Natural};
use crate::proof::Effort;

/// A table of so few positions, and so little work, comes before a proof.
const FEW: u64 = 1 << 20;
const MOMENT: u64 = 700 * MILLION;
const FOR_A_THEOREM: u64 = 5000 * MILLION;
/// The look for a misère quotient, where each sum could be searched instead.
const QUOTIENT: u64 = 500 * MILLION;
/// The most choices of the parameters that have ranges.
const MOST_SETTINGS: u64 = 10_000;
/// The most heaps of a tuple that can each be given a range.
const MOST_APART: u64 = 16;

/// Which positions to count.
///
/// ```
/// use grundy::{CountQuery, Ruleset};
///
/// assert_eq!(CountQuery::new(3, 7).count(&Ruleset::nim())?, 42u8.into());
/// let pairs = CountQuery::over("a=1..10^6,b=1..10^6").condition("a < b").sum("a + b");
/// assert_eq!(pairs.tally(&Ruleset::wythoff())?.count(), &381_966u32.into());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CountQuery {
    ranges: String,
    heaps: Option<u64>,
    start: Option<String>,
    condition: Option<String>,
    sum: Option<String>,
    winning: bool,
    misere: bool,
    conjecture: bool,
    modulus: Option<Natural>,
    budget: Budget,
}

/// The result of [`CountQuery::tally`].
#[derive(Clone, Debug)]
pub struct Count {
    count: Natural,
    sum: Option<Integer>,
    certainty: Certainty,
    method: Message,
    locale: Locale,
}

impl Count {
    /// The same result, with its words in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// How many positions there are.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// The [sum](CountQuery::sum) over them, if one was asked for.
    pub fn sum(&self) -> Option<&Integer> {
        self.sum.as_ref()
    }

    /// Whether it rests on a conjecture.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// How it was found, for people.
    pub fn method(&self) -> &str {
        self.method.text(self.locale)
    }
}

impl CountQuery {
    /// Asks about ordered tuples of this many `heaps`, each from 1 to `upto`.
    pub fn new(heaps: u64, upto: u64) -> Self {
        Self::over(&format!("n=1..{upto}")).heaps(heaps)
    }

    /// Asks about the positions of some `ranges`, such as `a=1..10^18,b=0..9`. They are of the numbers
    /// of a position, or of the names of a [start](Self::start). A parameter may have one too.
    pub fn over(ranges: &str) -> Self {
        Self { ranges: ranges.into(), ..Self::default() }
    }

    /// Asks about ordered tuples of this many heaps, each from the one range. For a rule on a
    /// list or a bag they are its members.
    #[must_use]
    pub fn heaps(mut self, heaps: impl Into<Option<u64>>) -> Self {
        self.heaps = heaps.into();
        self
    }

    /// The position that the ranges' names give, such as `(n, 2 * n)`. More numbers than one position needs make a sum.
    #[must_use]
    pub fn start<'a>(mut self, start: impl Into<Option<&'a str>>) -> Self {
        self.start = start.into().map(String::from);
        self
    }

    /// Counts only where `condition`, in the ranges' names, holds.
    #[must_use]
    pub fn condition<'a>(mut self, condition: impl Into<Option<&'a str>>) -> Self {
        self.condition = condition.into().map(String::from);
        self
    }

    /// Also sums `expression`, in the ranges' names, over the positions that are counted.
    #[must_use]
    pub fn sum<'a>(mut self, expression: impl Into<Option<&'a str>>) -> Self {
        self.sum = expression.into().map(String::from);
        self
    }

    /// Whether to count the positions that win in place of those that lose. A draw is neither.
    #[must_use]
    pub fn winning(mut self, winning: bool) -> Self {
        self.winning = winning;
        self
    }

    /// Whether whoever cannot move wins.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Whether a conjectured law may answer where no exact method is quick.
    #[must_use]
    pub fn conjecture(mut self, conjecture: bool) -> Self {
        self.conjecture = conjecture;
        self
    }

    /// Asks only for remainders by `modulus`, which allows any number of heaps.
    #[must_use]
    pub fn modulo(mut self, modulus: impl Into<Natural>) -> Self {
        self.modulus = Some(modulus.into());
        self
    }

    /// Sets the budget.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The count alone.
    ///
    /// # Errors
    /// As for [`tally`](Self::tally).
    pub fn count(&self, game: &Ruleset) -> Result<Natural> {
        self.tally(game).map(|found| found.count)
    }

    /// The count and any sum for `game`, by its law where that can be followed, and else by its table.
    ///
    /// # Errors
    /// If a range or an expression is malformed or does not fit the game, the modulus is 0, or no
    /// method answers within the budget.
    pub fn tally(&self, game: &Ruleset) -> Result<Count> {
        if self.modulus.as_ref().is_some_and(Natural::is_zero) {
            return Err(Error::input(say!(modulus_at_least_one)));
        }
        let parameters = game.parameters();
        let is_parameter = |span: &Span| {
            self.heaps.is_none() && parameters.iter().any(|(name, _)| *name == span.name)
        };
        let (varied, spans): (Vec<Span>, Vec<Span>) =
            Span::all(&self.ranges)?.into_iter().partition(is_parameter);
        let (mut all, mut method, mut certainty) =
            (Totals::default(), say!(count_by_table), Certainty::Proved);
        let settings = question::points(&varied, MOST_SETTINGS);
        for setting in
            settings.ok_or_else(|| Error::input(say!(too_many_settings, most = MOST_SETTINGS)))?
        {
            self.budget.check(phrase!(unit_positions), 0)?;
            let game = game.with_parameters(
                &varied.iter().map(|span| span.name.clone()).zip(setting).collect::<Vec<_>>(),
            )?;
            let (totals, how, is_proved) = match (self.heaps, &spans[..]) {
                (None, _) => self.answer(&Question::new(self, &game, &spans)?)?,
                (Some(count), [span]) if self.start.is_none() && self.sum.is_none() => {
                    self.of_tuples(&game, span, count)?
                }
                _ => return Err(Error::input(say!(heaps_take_one_range))),
            };
            all += totals;
            if certainty == Certainty::Proved {
                (method, certainty) =
                    (how, if is_proved { Certainty::Proved } else { Certainty::Conjectured });
            }
        }
        let reduced = |number: Integer| {
            self.modulus.iter().fold(number, |number, modulus| {
                number.rem_euclid(Integer::from(modulus.clone())).into()
            })
        };
        let (count, sum) =
            (reduced(all.count).into_parts().1, self.sum.as_ref().map(|_| reduced(all.sum)));
        Ok(Count { count, sum, certainty, method, locale: Locale::ENGLISH })
    }

    /// As [`answer`](Self::answer), for the tuples of `count` heaps, or members of a list, from `span`.
    fn of_tuples(&self, game: &Ruleset, span: &Span, count: u64) -> Result<Answer> {
        let (misere, is_whole) =
            (self.misere || game.is_misere(), game.engine().layout().is_whole());
        if game.arity() != 1 || game.schema().is_some_and(|schema| !schema.is_of_numbers()) {
            return Err(Error::input(say!(count_needs_heaps, game)));
        }
        let spans: Vec<Span> = (1..=count.min(MOST_APART + 1))
            .map(|at| Span { name: format!("x{at}"), ..span.clone() })
            .collect();
        let may_part = self.condition.is_none() && (1..=MOST_APART).contains(&count);
        let is_few = may_part && spans.iter().map(Span::len).product::<Natural>() <= FEW.into();
        if let Some(heap) =
            game.of_members().or((!is_whole).then_some(game)).filter(|_| !(misere && is_whole))
        {
            let question = Question::new(self, heap, std::slice::from_ref(span))?;
            let by_classes = misere && !is_subtraction(game.engine());
            let work = if by_classes && is_few { QUOTIENT } else { u64::MAX };
            let question = Question { misere, ..question };
            let totals = |budget: &Budget| {
                heaps::totals(&question.within(budget), count, self.modulus.as_ref())
            };
            match self.budget.within(work, totals).transpose() {
                Some(Err(error))
                    if may_part
                        && matches!(error.kind(), ErrorKind::Memory | ErrorKind::OutOfReach) => {}
                Some(totals) => {
                    return Ok((
                        totals?,
                        if by_classes { say!(count_by_quotient) } else { say!(count_by_transform) },
                        true,
                    ));
                }
                None => {}
            }
        } else if self.conjecture && self.condition.is_none() && game.has_lists() && !is_few {
            let query = LawQuery::new().misere(misere).losing(true).budget(self.budget.clone());
            if let Some(law) = Assumption::find(game, None, Need::Winner, &query)?
                && let Some(totals) = lists::totals(self, game, &law, span, count)?
            {
                return Ok((totals, say!(count_by_conjecture, law = law.statement()), false));
            }
        }
        if self.condition.is_some() {
            return Err(Error::input(say!(no_where_on_members)));
        } else if !may_part {
            return Err(Error::new(ErrorKind::OutOfReach, say!(lists_too_long_to_count)));
        }
        let members: String = spans.iter().map(|span| format!("{}, ", span.name)).collect();
        let is_bag = game.schema().is_some_and(|schema| schema.fields == [Field::Bag]);
        let start = if is_bag { format!("{{{members}}}") } else { format!("({members})") };
        let each = self.clone().start(&*start);
        each.answer(&Question::new(&each, game, &spans)?)
    }

    /// The totals by the first method that has them.
    fn answer(&self, question: &Question) -> Result<Answer> {
        let by_table = |totals| (totals, say!(count_by_table), true);
        let by_proof = |effort, cycle| {
            let totals = reached(automatic::proved(question, cycle, effort))?;
            Ok::<_, Error>(totals.map(|totals| (totals, say!(count_by_automaton), true)))
        };
        let (budget, size) = (&self.budget, question.size());
        if size.is_zero() {
            return Ok(by_table(Totals::default()));
        } else if let Some(totals) = pairs::totals(question, None)? {
            return Ok((totals, say!(count_by_floor_sums), true));
        }
        if question.misere && question.is_of_free_heaps() {
            let work = if size <= FEW.into() { QUOTIENT } else { u64::MAX };
            let totals = |budget: &Budget| elements::totals(&question.within(budget), 1, None);
            if let Some(Some(totals)) = reached(budget.within(work, totals))? {
                return Ok((totals, say!(count_by_quotient), true));
            }
        }
        let cycle = periodic::Cycle::of(question)?;
        if let Some(totals) =
            cycle.as_ref().map(|cycle| cycle.totals(question)).transpose()?.flatten()
        {
            return Ok((totals, say!(count_by_period), true));
        }
        let is_small =
            size <= FEW.into() && question.spans.iter().all(|span| span.last <= FEW.into());
        let quickly = |budget: &Budget| listed::totals(&question.within(budget), None);
        let guessed = || if self.conjecture { by_guess(question) } else { by_theorem(question) };
        // Automata on a large parameter, and so large a table, would use up the time for a theorem.
        let guesses_first = self.conjecture
            || size > listed::MOST_POINTS.into() && !question.game.parameters().is_empty();
        if is_small && let Some(Some(totals)) = reached(budget.within(MOMENT, quickly))? {
            return Ok(by_table(totals));
        } else if guesses_first
            && let Some(answer) = by_proof(Effort::Brief, cycle.as_ref())?
                .map_or_else(guessed, |answer| Ok(Some(answer)))?
        {
            return Ok(answer);
        } else if let Some(answer) = by_proof(Effort::Full, cycle.as_ref())? {
            return Ok(answer);
        }
        match listed::totals(question, None) {
            Err(error) if error.kind().is_limit() && !self.conjecture => {
                let answer = if guesses_first { None } else { by_theorem(question)? };
                answer.ok_or_else(|| error.with_hint(say!(count_needs_law)))
            }
            totals => totals.map(by_table),
        }
    }
}

/// The totals, the name of their method, and whether that is exact.
type Answer = (Totals, Message, bool);

/// The answer by a formula that is soon guessed and proved.
fn by_theorem(question: &Question) -> Result<Option<Answer>> {
    match question.budget.metered(FOR_A_THEOREM, |budget| by_guess(&question.within(budget))).0 {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        answer => Ok(answer.ok().flatten().filter(|&(.., is_proved)| is_proved)),
    }
}

/// The answer by a guessed formula, which may since have been proved.
fn by_guess(question: &Question) -> Result<Option<Answer>> {
    let query = LawQuery::new()
        .misere(question.misere)
        .losing(question.parts == 1)
        .budget(question.budget.clone());
    let need = if question.parts == 1 { Need::Winner } else { Need::Value };
    let law = (question.parts == 1 || !question.misere)
        .then(|| Assumption::find(question.game, None, need, &query));
    let Some(law) = law.transpose()?.flatten() else { return Ok(None) };
    let (totals, is_proved) = match pairs::totals(question, Some(&law))? {
        // No proof speaks of a formula's figure.
        Some(totals) => (totals, false),
        None => {
            let totals = reached(automatic::conjectured(question, &law))?;
            (totals.map_or_else(|| listed::totals(question, Some(&law)), Ok)?, law.is_proved())
        }
    };
    let law = law.statement();
    let how = if is_proved { say!(count_by_theorem, law) } else { say!(count_by_conjecture, law) };
    Ok(Some((totals, how, is_proved)))
}

/// `None` if a method does not apply, or does not reach far enough.
fn reached<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::OutOfReach) => Ok(None),
        result => result.map(Some),
    }
}
