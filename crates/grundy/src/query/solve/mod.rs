//! The one door: each game picks its cheapest exact method, and the parts add up as nimbers.

mod evaluate;
mod explain;
mod method;
mod misere;

use hashbrown::HashMap;
use method::Methods;
pub(crate) use method::exceeds;
pub(super) use misere::quickest_win;

use super::verdict::Verdict;
use crate::base::{Budget, Error, ErrorKind, Locale, Message, Result};
use crate::catalog::{Move, Part, Position};
use crate::game::{Certainty, Moves, Need, Study, Winner};
use crate::math::{Natural, Nimber};

/// About what each part of a sum takes while it is solved, and while a move from it is written.
const PART_BYTES: usize = 160;

/// Solves `position` with the default [`Query`].
///
/// # Errors
/// As for [`Query::solve`].
pub fn solve(position: &Position) -> Result<Verdict> {
    Query::new().solve(position)
}

/// What to find out about a position, and within which [`Budget`].
///
/// ```
/// use grundy::Query;
///
/// let verdict = Query::new().moves(1).explain(true).solve(&"nim 7 7 7".parse()?)?;
/// assert_eq!(verdict.winning_move_count(), Some(&3u8.into()));
/// assert_eq!(verdict.winning_moves().len(), 1);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    moves: usize,
    explain: bool,
    pub(super) misere: bool,
    conjecture: bool,
    /// Whether the winning moves matter at all, and whether a lone part's value does.
    pub(crate) counts_moves: bool,
    pub(crate) needs_value: bool,
    pub(crate) budget: Budget,
}

impl Query {
    /// How many winning moves are listed by default.
    pub const DEFAULT_MOVES: usize = 20;

    /// Asks for the verdict and the first winning moves, with the default budget.
    pub fn new() -> Self {
        Self {
            moves: Self::DEFAULT_MOVES,
            explain: false,
            misere: false,
            conjecture: false,
            counts_moves: true,
            needs_value: false,
            budget: Budget::new(),
        }
    }

    /// Lists at most this many winning moves; `usize::MAX` lists all.
    #[must_use]
    pub fn moves(mut self, most: usize) -> Self {
        self.moves = most;
        self
    }

    /// Whether to add the [explanation](Verdict::explanation).
    #[must_use]
    pub fn explain(mut self, explain: bool) -> Self {
        self.explain = explain;
        self
    }

    /// Whether whoever cannot move wins.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Whether a position that no exact method reaches in a moment may be answered by a conjectured
    /// law. The verdict's [certainty](Verdict::certainty) then says so. In misère play that is for a lone part only.
    #[must_use]
    pub fn conjecture(mut self, conjecture: bool) -> Self {
        self.conjecture = conjecture;
        self
    }

    /// Sets the budget.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Solves `position`.
    ///
    /// # Errors
    /// If the budget runs out, or a sum depends on a value that no method reaches.
    pub fn solve(&self, position: &Position) -> Result<Verdict> {
        if !self.misere && position.is_mixed() {
            return Err(Error::input(say!(mixed_endings)).with_hint(say!(one_ending)));
        }
        let bytes = position.bytes() + position.len() * PART_BYTES;
        self.budget.take_in(bytes, phrase!(unit_numbers), position.len())?;
        self.budget.spend(bytes);
        let budget = self.budget.after_input(bytes);
        Self { misere: self.misere || position.is_misere(), budget, ..*self }.answer(position)
    }

    fn answer(&self, position: &Position) -> Result<Verdict> {
        if position.parts().next().is_none() {
            return Ok(Verdict::of_nothing(self.misere));
        }
        let resumes = || {
            position.parts().enumerate().all(|(at, part)| at == 0 && part.game.engine().resumes())
        };
        if self.budget.has_checkpoint() && (self.misere || !resumes()) {
            return Err(
                Error::input(say!(only_boards_resume)).with_hint(say!(checkpoint_for_heaps))
            );
        }
        if self.misere {
            return misere::solve(position, self);
        }
        let sum = ValuedSum::study(position, self)?;
        let (mut winner, value) = sum.outcome()?;
        let (move_count, moves) = match winner {
            Winner::Second => (Some(Natural::ZERO), Vec::new()),
            Winner::First if !self.counts_moves => (None, Vec::new()),
            _ => self.winning_moves(position, &sum)?,
        };
        if winner == Winner::Draw && move_count != Some(Natural::ZERO) {
            winner = Winner::First;
        }
        let length = match &sum.parts[..] {
            [studied] => sum.study_of(studied).length(studied.part.numbers),
            _ => None,
        };

        let mut methods: Vec<Message> = sum.studies.iter().map(|study| study.method()).collect();
        methods.sort_by_cached_key(Message::to_string);
        methods.dedup();
        Ok(Verdict {
            winner,
            value,
            misere_value: None,
            certainty: sum.certainty(),
            method: Message::join(methods, say!(between_clauses)),
            move_count,
            length,
            nodes: sum.studies.iter().filter_map(|study| study.nodes()).reduce(|x, y| x + y),
            reason: explain::reason(&sum, winner),
            explanation: self.explain.then(|| explain::lesson(&sum)),
            moves,
            locale: Locale::ENGLISH,
        })
    }

    /// A move wins when it takes its part to the value of all the other parts together.
    fn winning_moves(
        &self,
        from: &Position,
        sum: &ValuedSum,
    ) -> Result<(Option<Natural>, Vec<Move>)> {
        let (mut count, mut complete, mut listed) = (Natural::ZERO, true, Vec::new());
        // Where play can cycle, a winning move may only go round, so those that make progress come first.
        let is_ranked = sum.parts.len() > 1 && sum.studies.iter().any(|study| study.may_cycle());
        for (index, studied) in sum.parts.iter().enumerate() {
            if index % 64 == 63 {
                self.budget.step(
                    phrase!(unit_parts),
                    index as u64,
                    Some(sum.parts.len() as u64),
                )?;
            }
            // A sum with an infinite part never loses, so a winning move must be in the only such part.
            if sum.infinite > usize::from(studied.is_infinite) {
                continue;
            }
            let Some(target) = sum.target(studied) else {
                complete = false;
                continue;
            };
            let study = sum.study_of(studied);
            let room = match is_ranked {
                true if study.may_cycle() => usize::MAX,
                true => self.moves,
                false => self.moves - listed.len(),
            };
            let mut moves = Moves::keeping(room, &self.budget);
            complete &= study.moves_to(studied.part.numbers, &target, &mut moves)?;
            count += moves.count;
            let ranked = |kept: (Vec<_>, _)| {
                (study.progress(studied.part.numbers, &kept.0), from.play(studied.part, kept))
            };
            listed.extend(moves.kept.into_iter().map(ranked));
        }
        if is_ranked {
            listed.sort_by_key(|(progress, _)| *progress);
        }
        Ok((
            complete.then_some(count),
            listed.into_iter().map(|(_, winning)| winning).take(self.moves).collect(),
        ))
    }
}

impl Default for Query {
    fn default() -> Self {
        Self::new()
    }
}

/// A position's parts with what is known of their values.
struct ValuedSum<'a> {
    studies: Vec<Box<dyn Study + 'a>>,
    parts: Vec<Studied<'a>>,
    /// The nim sum of the values that are known.
    known: Nimber,
    /// The parts of unknown value that no equal part cancels.
    unknown: Vec<Part<'a>>,
    /// How many parts have an infinite value.
    infinite: usize,
    /// In misère play as Nim, how many parts have a value above 1.
    firm: Option<usize>,
}

struct Studied<'a> {
    part: Part<'a>,
    study: usize,
    value: Option<Nimber>,
    is_infinite: bool,
}

fn is_firm(studied: &Studied) -> bool {
    studied.value.as_ref().is_some_and(|value| *value.as_natural() > Natural::ONE)
}

impl<'a> ValuedSum<'a> {
    fn study(position: &'a Position, query: &Query) -> Result<Self> {
        let (games, indices) = position.games();
        let studied = |(part, study)| Studied { part, study, value: None, is_infinite: false };
        let mut parts: Vec<Studied> = position.parts().zip(indices).map(studied).collect();
        let mut groups = vec![Vec::new(); games.len()];
        parts.iter().for_each(|studied| groups[studied.study].push(studied.part.numbers));
        let need = if parts.len() == 1 && !query.needs_value { Need::Winner } else { Need::Value };
        let studies = games.iter().zip(&groups).map(|(game, parts)| {
            Methods { game, parts, need, may_conjecture: query.conjecture, budget: &query.budget }
                .study()
        });
        let studies = studies.collect::<Result<Vec<_>>>()?;

        let (mut known, mut unpaired) = (Nimber::ZERO, HashMap::new());
        for studied in &mut parts {
            studied.value = studies[studied.study].value(studied.part.numbers);
            studied.is_infinite = studies[studied.study].is_infinite(studied.part.numbers);
            let key = (studied.study, studied.part.numbers);
            match &studied.value {
                Some(value) => known ^= value,
                None if studied.is_infinite || unpaired.remove(&key).is_some() => {}
                None => drop(unpaired.insert(key, studied.part)),
            }
        }
        let mut unknown: Vec<Part> = unpaired.into_values().collect();
        unknown.sort_by_key(|part| part.spot);
        let infinite = parts.iter().filter(|studied| studied.is_infinite).count();
        Ok(Self { studies, parts, known, unknown, infinite, firm: None })
    }

    fn study_of(&self, studied: &Studied) -> &dyn Study {
        &*self.studies[studied.study]
    }

    fn certainty(&self) -> Certainty {
        match self.studies.iter().any(|study| study.is_conjectured()) {
            true => Certainty::Conjectured,
            false => Certainty::Proved,
        }
    }

    /// The winner and the value. A draw here is still a win if some move turns out to win.
    fn outcome(&self) -> Result<(Winner, Option<Nimber>)> {
        match (&self.unknown[..], self.known.is_zero()) {
            _ if self.infinite > 1 => Ok((Winner::Draw, None)),
            ([], _) if self.infinite == 1 => Ok((Winner::Draw, None)),
            ([], true) => Ok((Winner::Second, Some(Nimber::ZERO))),
            ([], false) => Ok((Winner::First, Some(self.known.clone()))),
            ([_], true) if self.infinite == 0 => Ok((Winner::First, None)),
            ([part, ..], _) => {
                let cause = say!(sum_needs_value, part = explain::name(part));
                Err(Error::new(ErrorKind::OutOfReach, cause).with_hint(say!(only_winner_known)))
            }
        }
    }

    /// The value to which `studied` must go for the sum to lose, if it is known.
    fn target(&self, studied: &Studied) -> Option<Nimber> {
        match (&studied.value, &self.unknown[..]) {
            (Some(value), []) => {
                // Beside no value above 1, a misère loss has the xor 1.
                let is_fickle = self.firm == Some(is_firm(studied).into());
                Some(&(&self.known ^ value) ^ &Nimber::from(u64::from(is_fickle)))
            }
            (None, []) if studied.is_infinite => Some(self.known.clone()),
            (None, [part])
                if part.game == studied.part.game && part.numbers == studied.part.numbers =>
            {
                Some(self.known.clone())
            }
            _ => None,
        }
    }
}
