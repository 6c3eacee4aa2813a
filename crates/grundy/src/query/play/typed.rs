//! What a person typed for a move, in no language. Nothing here knows the rules.

use super::words::{Role, Word, words};
use crate::base::{Budget, Result};
use crate::game::Mark;
use crate::math::{Natural, parse_number};

pub(super) struct Typed {
    /// What the move does, as far as it says.
    pub marks: Vec<Mark>,
    /// The same without its heaps, which a lone part need not name.
    pub unplaced: Vec<Mark>,
    pub part: Option<Natural>,
    /// The words after any "to", and otherwise all of them.
    pub left: Vec<String>,
    /// What it says that the move does before it gives the position.
    pub before: Vec<Mark>,
    /// Whether it gives what the move leaves, and whether it may instead say where something goes.
    pub is_position: bool,
    pub may_be_action: bool,
    /// How many words it has, if they are numbers alone.
    pub bare: Option<usize>,
}

impl Typed {
    /// `count` is how many numbers the position has.
    pub fn new(text: &str, count: usize, budget: &Budget) -> Result<Self> {
        let mut words = words(text);
        for word in &mut words {
            // A short word can stand for a number that takes a second to work out.
            budget.check(phrase!(unit_moves), 0)?;
            if let Ok(number) = parse_number(&word.text) {
                word.text = number.to_string();
            }
        }
        let is_lead = |word: &Word| {
            matches!(word.role, Some(Role::Leaving | Role::To))
                && (word.text != "->" || words[0].text == "->")
        };
        let lead = words.iter().rposition(is_lead);
        let left = words[lead.map_or(0, |at| at + 1)..].iter().map(|word| word.text.clone());
        let is_bare = words.iter().all(|word| is_number(word) || word.text == "->");
        let (said, left) = (Said::of(&words), left.collect::<Vec<_>>());
        Ok(Self {
            marks: said.marks(true),
            unplaced: said.marks(!said.heaps.iter().all(|heap| *heap == 1u8.into())),
            part: said.part,
            before: Said::of(&words[..lead.unwrap_or(0)]).marks(true),
            is_position: lead.is_some()
                || count > 1 && words.len() == count && words.iter().all(is_number),
            may_be_action: lead.is_some_and(|at| at > 0 && words[at].role == Some(Role::To)),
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

pub(super) fn numbers(marks: &[Mark]) -> Vec<Natural> {
    let number =
        |mark: &Mark| if let Mark::Number(number) = mark { Some(number.clone()) } else { None };
    marks.iter().filter_map(number).collect()
}

fn is_number(word: &Word) -> bool {
    word.text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words of a move, sorted by what they are for.
#[derive(Default)]
struct Said {
    items: Vec<Mark>,
    heaps: Vec<Mark>,
    is_of_both: bool,
    pieces: Option<Vec<Mark>>,
    part: Option<Natural>,
}

impl Said {
    fn of(words: &[Word]) -> Self {
        let mut said = Self::default();
        let has_come = |role, at: usize| words[..at].iter().any(|word| word.role == Some(role));
        for (at, word) in words.iter().enumerate() {
            let role_at = |at: usize| words.get(at).and_then(|word| word.role);
            let (before, after) = (at.checked_sub(1).and_then(role_at), role_at(at + 1));
            let is_heap = before == Some(Role::Heap)
                || after == Some(Role::WasHeap)
                || has_come(Role::Heaps, at)
                || before == Some(Role::From) && at == 1;
            match word.role {
                Some(Role::Both) => said.is_of_both = true,
                Some(Role::Split | Role::Into) => drop(said.pieces.get_or_insert_default()),
                Some(_) => {}
                None if word.text == "a"
                    && words.get(at + 1).is_some_and(|next| next.role == Some(Role::Filler)) => {}
                None if !is_number(word) => said.items.push(Mark::of(&word.text)),
                None if before == Some(Role::Part) || after == Some(Role::WasPart) => {
                    said.part = word.text.parse().ok();
                }
                None if has_come(Role::Into, at) => {
                    said.pieces.get_or_insert_default().push(Mark::of(&word.text))
                }
                None if is_heap => said.heaps.push(Mark::of(&word.text)),
                None => said.items.push(Mark::of(&word.text)),
            }
        }
        said.pieces.iter_mut().for_each(|pieces| pieces.sort());
        said
    }

    /// In the order of an [`Action`](crate::game::Action)'s.
    fn marks(&self, with_heaps: bool) -> Vec<Mark> {
        let heaps = &self.heaps[..if with_heaps { self.heaps.len() } else { 0 }];
        let mut marks: Vec<Mark> = match self.items.len() == heaps.len() {
            true => self.items.iter().zip(heaps).flat_map(<[_; 2]>::from).cloned().collect(),
            false => [&self.items, heaps].concat(),
        };
        marks.extend((self.is_of_both && heaps.is_empty()).then_some(Mark::Both));
        marks.extend(self.pieces.iter().flat_map(|pieces| [&[Mark::Split], &pieces[..]].concat()));
        marks
    }
}
