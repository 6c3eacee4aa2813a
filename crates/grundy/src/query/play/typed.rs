//! What a person typed for a move, in no language. Nothing here knows the rules.

use super::words::{Role, Word, words};
use crate::base::{Budget, Result};
use crate::catalog::Position;
use crate::game::Mark;
use crate::math::{Natural, parse_number};

/// A typed mark. A number may be said to be an amount or a place, and otherwise may be either.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Said {
    Just(Mark),
    Either(Natural),
}

impl Said {
    pub fn fits(&self, own: &Mark) -> bool {
        match self {
            Self::Just(mark) => mark == own,
            Self::Either(number) => own.number() == Some(number),
        }
    }

    pub fn number(&self) -> Option<&Natural> {
        match self {
            Self::Just(mark) => mark.number(),
            Self::Either(number) => Some(number),
        }
    }
}

pub(super) struct Typed {
    /// What the move does, as far as it says.
    pub marks: Vec<Said>,
    /// The same as a lone part would have it, which names no heap where it has one, or takes from both.
    pub alone: Vec<Said>,
    pub part: Option<Natural>,
    /// The words after any "to", and otherwise all of them.
    pub left: Vec<String>,
    /// What it says that the move does before it gives the position.
    pub before: Vec<Said>,
    /// Whether it gives what the move leaves, and whether it may instead say where something goes.
    pub is_position: bool,
    pub may_be_action: bool,
    /// How many words it has, if they are numbers alone.
    pub bare: Option<usize>,
}

impl Typed {
    pub fn new(text: &str, from: &Position, budget: &Budget) -> Result<Self> {
        let has_names = from.parts().any(|part| part.game.engine().has_names());
        let (mut words, count) = (words(text, !has_names), from.len());
        // In text, "007" is not "7".
        let has_text =
            from.parts().any(|part| part.game.has_lists() && part.game.engine().has_names());
        for word in words.iter_mut().filter(|_| !has_text) {
            // A short word can stand for a number that takes a second to work out.
            budget.check(phrase!(unit_moves), 0)?;
            if let Ok(number) = parse_number(&word.text) {
                word.text = number.to_string();
            }
        }
        for at in 0..words.len() {
            let is_of_heap = matches!(
                words.get(at + 1).and_then(|next| next.role),
                Some(Role::Heap | Role::WasHeap)
            );
            if words[at].role.take_if(|role| *role == Role::Last).is_some() && is_of_heap {
                words[at].text = count.to_string();
            }
        }
        let is_lead = |word: &Word| {
            matches!(word.role, Some(Role::Leaving | Role::To))
                && (word.text != "->" || words[0].text == "->")
        };
        let lead = words.iter().rposition(is_lead);
        let left = words[lead.map_or(0, |at| at + 1)..]
            .iter()
            .filter(|word| word.role != Some(Role::Counter));
        let left: Vec<String> = left.map(|word| word.text.clone()).collect();
        let (mut said, mut before) = (Sorted::of(&words), Sorted::of(&words[..lead.unwrap_or(0)]));
        let mut is_position = lead.is_some()
            || !has_text && count > 1 && words.len() == count && words.iter().all(is_number);
        if let Some(take) = before.down_to(&left, from).filter(|_| lead.is_some() && !has_names) {
            (said, before, is_position) = (take, Sorted::default(), false);
        }
        let goes_to = |at: usize| words[at].role == Some(Role::To) && (at > 0 || has_names);
        let is_bare = words.iter().all(|word| is_number(word) || word.text == "->");
        Ok(Self {
            marks: said.marks(),
            before: before.marks(),
            part: said.part.clone(),
            alone: said.alone().marks(),
            is_position,
            may_be_action: lead.is_some_and(goes_to),
            bare: is_bare.then_some(words.len()),
            left,
        })
    }

    /// The numbers of the position that it gives, or else of what the move does.
    pub fn numbers(&self) -> Vec<Natural> {
        match self.is_position {
            true => self.left.iter().filter_map(|word| word.parse().ok()).collect(),
            false => numbers(&self.marks),
        }
    }
}

pub(super) fn numbers(marks: &[Said]) -> Vec<Natural> {
    marks.iter().filter_map(Said::number).cloned().collect()
}

fn is_number(word: &Word) -> bool {
    word.text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words of a move, sorted by what they are for.
#[derive(Clone, Default)]
struct Sorted {
    items: Vec<Said>,
    heaps: Vec<Natural>,
    is_of_both: bool,
    pieces: Option<Vec<Natural>>,
    part: Option<Natural>,
}

impl Sorted {
    fn of(words: &[Word]) -> Self {
        use Role::*;
        let mut said = Self::default();
        let first =
            |role| words.iter().position(|word| word.role == Some(role)).unwrap_or(usize::MAX);
        let [into, heaps, take] = [Into, Heaps, Take].map(first);
        let role_at = |at: usize| words.get(at).and_then(|word| word.role);
        for (at, word) in words.iter().enumerate() {
            let (before, after) = (role_at(at.wrapping_sub(1)), role_at(at + 1));
            let Some(number) = word.text.parse::<Natural>().ok().filter(|_| is_number(word)) else {
                match word.role {
                    Some(Both) => said.is_of_both = true,
                    Some(Split | Into) => drop(said.pieces.get_or_insert_default()),
                    None if word.text != "a" || after != Some(Filler) => {
                        said.items.push(Said::Just(Mark::of(&word.text)))
                    }
                    _ => {}
                }
                continue;
            };
            // "堆1" names a heap, but in "第1堆2颗" the word has had its number.
            let follows_heap = before == Some(Heap)
                || before == Some(WasHeap) && (at < 2 || !is_number(&words[at - 2]));
            match (before, after) {
                (Some(Part), _) | (_, Some(WasPart)) => said.part = Some(number),
                _ if at > into => said.pieces.get_or_insert_default().push(number),
                _ if follows_heap || after == Some(WasHeap) || at > heaps => {
                    said.heaps.push(number)
                }
                (Some(Ordinal), _) => said.items.push(Said::Just(Mark::Place(number))),
                (Some(From), _) if take < usize::MAX => said.heaps.push(number),
                (Some(Take), _) | (_, Some(Counter)) => said.items.push(Said::Just(number.into())),
                (Some(And), _) if at > take => said.items.push(Said::Just(number.into())),
                // In "3 取 2", the 3 may be a heap's number or its size.
                _ if take < usize::MAX && at < take => {
                    said.items.push(Said::Just(Mark::Name(word.text.clone())))
                }
                _ => said.items.push(Said::Either(number)),
            }
        }
        // Beside an amount, a place is that of its heap.
        if said.items.iter().any(|item| matches!(item, Said::Just(Mark::Number(_)))) {
            let places =
                said.items.extract_if(.., |item| matches!(item, Said::Just(Mark::Place(_))));
            said.heaps.extend(places.filter_map(|place| place.number().cloned()));
        }
        said.pieces.iter_mut().for_each(|pieces| pieces.sort());
        said
    }

    /// The take that leaves `left` of the one heap that it names, if any amount that it has agrees.
    fn down_to(&self, left: &[String], from: &Position) -> Option<Self> {
        let ([heap], [left], true) = (&self.heaps[..], left, from.len() > 1) else { return None };
        let size = from.numbers().nth(usize::try_from(heap).ok()?.checked_sub(1)?)?;
        let amount = size - left.parse::<Natural>().ok().filter(|left| left <= size)?;
        let agrees = self.items.iter().all(|item| item.fits(&amount.clone().into()));
        agrees.then(|| Self { items: vec![Said::Just(amount.into())], ..self.clone() })
    }

    fn alone(mut self) -> Self {
        let [first, second] = [1u8, 2].map(Natural::from);
        let is_of_each = self.heaps == [first.clone(), second.clone()];
        if is_of_each && matches!(&self.items[..], [one, other] if one == other) {
            (self.is_of_both, _) = (true, self.items.pop());
        }
        // "2 堆各取 3" counts the heaps.
        if self.is_of_both && (is_of_each || self.heaps == [second])
            || !self.is_of_both && self.heaps == [first]
        {
            self.heaps.clear();
        }
        self
    }

    /// In the order of an [`Action`](crate::game::Action)'s.
    fn marks(&self) -> Vec<Said> {
        let heaps = self.heaps.iter().map(|heap| Said::Just(Mark::Place(heap.clone())));
        let mut marks: Vec<Said> = match self.items.len() == self.heaps.len() {
            true => self.items.iter().cloned().zip(heaps).flat_map(<[_; 2]>::from).collect(),
            false => self.items.iter().cloned().chain(heaps).collect(),
        };
        marks.extend((self.is_of_both && self.heaps.len() != 2).then_some(Said::Just(Mark::Both)));
        if let Some(pieces) = &self.pieces {
            marks.push(Said::Just(Mark::Split));
            marks.extend(pieces.iter().cloned().map(Mark::Number).map(Said::Just));
        }
        marks
    }
}
