//! A position: one part of one game, or a sum of many.

use std::{fmt, ops, sync::Arc};

use super::Ruleset;
use crate::base::{Error, Locale, Result};
use crate::game::Site;
use crate::math::Natural;

/// A position of a [`Ruleset`], or a sum of them, in which a move is made in any one part.
///
/// ```
/// use grundy::{Position, Ruleset};
///
/// let heaps = Position::new(Ruleset::nim(), [3u32, 4])?;
/// let sum = heaps + Position::new(Ruleset::bash(3u32)?, [23u32])?;
/// assert_eq!(sum, "nim 3 4 + bash:3 23".parse()?);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    runs: Arc<[Run]>,
}

/// Parts of one game that stand side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    game: Ruleset,
    numbers: Vec<Natural>,
}

impl Run {
    fn part_len(&self) -> usize {
        self.game.engine().layout().part_len(self.numbers.len())
    }

    fn words(&self) -> Vec<String> {
        self.game.words(&self.numbers)
    }

    /// How many heaps a person counts in so many of its numbers. Text or a grid counts as one.
    fn width(&self, numbers: usize) -> usize {
        self.game.schema().filter(|schema| !schema.is_of_numbers()).map_or(numbers, |_| 1)
    }

    /// Where each of its parts starts. A list is a part even if it is empty.
    fn starts(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.numbers.len().max(self.game.has_lists().into())).step_by(self.part_len().max(1))
    }
}

/// Where a part is: the index of its run, and of its first number in that run.
pub(crate) type Spot = (usize, usize);

/// One independent part of a position.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub game: &'a Ruleset,
    pub numbers: &'a [Natural],
    pub site: Site,
    pub spot: Spot,
}

impl Position {
    /// The position of `game` that `numbers` give. More numbers than one position needs make a sum.
    /// For a rule on a list or a bag they are its members, and for one on text, its characters.
    /// A [`Notation`](crate::Notation) reads grids, and tuples that hold lists.
    ///
    /// # Errors
    /// If there are no numbers, or they do not make whole positions.
    pub fn new(game: Ruleset, numbers: impl IntoIterator<Item: Into<Natural>>) -> Result<Self> {
        let mut numbers: Vec<Natural> = numbers.into_iter().map(Into::into).collect();
        let (count, arity) = (numbers.len(), game.arity());
        if let Some(schema) = game.schema() {
            if schema.arrange(&mut numbers).is_none() {
                let text = crate::math::listed(&numbers, " ");
                return Err(Error::input(say!(not_of_shape, text, wanted = schema.wanted())));
            }
        } else if count == 0 && game.engine().has_names() {
            return Err(Error::input(say!(no_vertex_after, game)).with_hint(say!(name_a_vertex)));
        } else if count == 0 || (count % arity != 0 && !game.engine().layout().is_whole()) {
            let example: String = (0..arity).map(|index| format!(" {}", 10 * index + 10)).collect();
            let cause = match count {
                0 => say!(no_position_after, game),
                1 => say!(only_one_number, game, arity),
                _ => say!(other_count, game, arity, count),
            };
            return Err(Error::input(cause).with_hint(say!(for_example, game, example)));
        }
        game.engine().check(&numbers)?;
        Ok(Self { runs: [Run { game, numbers }].into() })
    }

    /// The numbers as people write them. On a graph, that is by the vertices' names.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.runs.iter().flat_map(Run::words)
    }

    /// The [`words`](Self::words) of each of its independent parts.
    pub fn words_by_part(&self) -> impl Iterator<Item = Vec<String>> {
        self.parts().map(|part| part.game.words(part.numbers))
    }

    /// All the numbers, in order. A graph's vertices count from 0, in the order of its file.
    /// Beside a long run of heaps, each heap or run gives its first size and its last.
    pub fn numbers(&self) -> impl Iterator<Item = &Natural> {
        self.runs.iter().flat_map(|run| &run.numbers)
    }

    /// What is legal but may not be meant: in its rules, in the way that its files were read, and
    /// in its numbers. No warning changes an answer.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings_in(Locale::ENGLISH)
    }

    /// Its [`warnings`](Self::warnings) in `locale`.
    pub fn warnings_in(&self, locale: Locale) -> Vec<String> {
        let mut warnings = Vec::new();
        for (at, Run { game, numbers }) in self.runs.iter().enumerate() {
            if self.runs[..at].iter().all(|earlier| earlier.game != *game) {
                warnings.extend(game.slips());
            }
            warnings.extend(game.engine().doubt(numbers));
        }
        warnings.iter().map(|warning| warning.text(locale).into()).collect()
    }

    /// Whether the name of one of its games asks for misère play.
    pub fn is_misere(&self) -> bool {
        self.runs.iter().any(|run| run.game.is_misere())
    }

    /// Whether the names of its games ask for both ways to end.
    pub(crate) fn is_mixed(&self) -> bool {
        self.is_misere() && self.runs.iter().any(|run| !run.game.is_misere())
    }

    /// The bytes of its graphs and of its numbers. A long number has room for a copy and its digits.
    pub(crate) fn bytes(&self) -> usize {
        let graphs: usize = self.runs.iter().map(|run| run.game.file().bytes).sum();
        graphs
            + self
                .numbers()
                .map(|x| size_of::<Natural>() + x.as_words().len() / 3 * 120)
                .sum::<usize>()
    }

    pub(crate) fn sum(positions: impl IntoIterator<Item = Self>) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for mut position in positions {
            for Run { game, numbers } in Arc::make_mut(&mut position.runs) {
                match runs.last_mut() {
                    Some(last) if last.game == *game && !game.engine().layout().is_whole() => {
                        last.numbers.append(numbers)
                    }
                    _ => runs.push(Run { game: game.clone(), numbers: std::mem::take(numbers) }),
                }
            }
        }
        Self { runs: runs.into() }
    }

    pub(crate) fn is_one_game(&self) -> bool {
        self.runs.len() == 1
    }

    pub(crate) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.numbers.len()).sum()
    }

    /// Whether some part is of a rule on lists or with an opening move.
    pub(crate) fn has_varied_parts(&self) -> bool {
        self.runs.iter().any(|run| run.game.has_varied_parts())
    }

    fn width(&self, runs: usize) -> usize {
        self.runs[..runs].iter().map(|run| run.width(run.numbers.len())).sum()
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let (total, mut offset) = (self.width(self.runs.len()), 0);
        let spots = self
            .runs
            .iter()
            .enumerate()
            .flat_map(|(at, run)| run.starts().map(move |start| (at, start)));
        spots.map(move |spot @ (at, start)| {
            let (run, site) = (&self.runs[at], Site { offset, total });
            offset += run.width(run.part_len());
            Part {
                game: &run.game,
                numbers: &run.numbers[start..start + run.part_len()],
                site,
                spot,
            }
        })
    }

    /// The games that occur, and for each part the index of its game.
    pub(crate) fn games(&self) -> (Vec<&Ruleset>, Vec<usize>) {
        let (mut games, mut indices) = (Vec::new(), Vec::new());
        for part in self.parts() {
            let index = games.iter().rposition(|&game| game == part.game).unwrap_or(games.len());
            games.extend((index == games.len()).then_some(part.game));
            indices.push(index);
        }
        (games, indices)
    }

    pub(crate) fn part_at(&self, spot @ (at, start): Spot) -> Part<'_> {
        let run @ Run { game, numbers } = &self.runs[at];
        let site = Site { offset: self.width(at) + start, total: self.width(self.runs.len()) };
        Part { game, numbers: &numbers[start..start + run.part_len()], site, spot }
    }

    /// This position, with what a move leaves in place of one part.
    pub(crate) fn replacing(&self, (at, start): Spot, left: &[Natural]) -> Self {
        let (mut runs, Run { game, numbers }) = (self.runs.to_vec(), &self.runs[at]);
        let end = start + self.runs[at].part_len();
        if !game.has_varied_parts() {
            runs[at].numbers.splice(start..end, left.iter().cloned());
            return Self { runs: runs.into() };
        }
        let run = |game: &Ruleset, numbers: &[Natural]| Run {
            game: game.clone(),
            numbers: numbers.into(),
        };
        let [before, after] = [&numbers[..start], &numbers[end..]]
            .map(|side| (!side.is_empty()).then(|| run(game, side)));
        let later = &game.after_a_move().clone().ending_as(game);
        let parts = later.engine().layout().cut(left).into_iter().map(|part| run(later, part));
        runs.splice(at..=at, before.into_iter().chain(parts).chain(after));
        Self::sum([Self { runs: runs.into() }])
    }
}

impl ops::Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum([self, other])
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.runs.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " + " }, run.game)?;
            match run.game.schema().filter(|_| run.numbers.is_empty()) {
                Some(schema) => write!(f, " {}", schema.show(&run.numbers))?,
                None => run.words().iter().try_for_each(|word| write!(f, " {word}"))?,
            }
        }
        Ok(())
    }
}
