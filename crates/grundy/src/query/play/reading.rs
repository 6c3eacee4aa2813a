//! Checks a typed move against the legal ones.

use super::typed::{Said, Typed, numbers};
use super::words::{unstopped, words};
use crate::base::text::{folded, quote};
use crate::base::{Budget, Error, ErrorKind, Locale, Message, Result, ToMessage};
use crate::catalog::{Move, Part, Position};
use crate::game::{Action, Mark};
use crate::lang::Field;
use crate::math::{Brief, Natural};
use crate::query::solve::Query;

impl Position {
    /// The legal move that `text` gives, in any [`Locale`](crate::Locale): its words, such as
    /// `take 2 from heap 1`, `从第 1 堆取 2 颗` or `b2 c2`, or the position that it leaves, such as
    /// `to 1 4 5`. As many bare numbers as the position has are what is left, but for a lone heap,
    /// where the number is what is taken. Every move can be typed as it is printed.
    ///
    /// # Errors
    /// If that is no legal move, or fits several. The error says why.
    pub fn read_move(&self, text: &str, budget: &Budget) -> Result<Move> {
        self.read_move_in(Order::Listed, text, budget)
    }

    pub(crate) fn read_move_in(&self, order: Order, text: &str, budget: &Budget) -> Result<Move> {
        let is_of_takes = self
            .parts()
            .all(|part| part.game.engine().takes(part.numbers, &Natural::ONE).is_some());
        let typed = Typed::new(text, self, budget)?;
        let reader = Reader { from: self, text, typed, order, is_of_takes };
        let is_take = is_of_takes && !reader.typed.is_position;
        if is_take && reader.typed.bare > Some(1) {
            return Err(Error::input(say!(move_unclear, text = reader.quoted()))
                .with_hint(say!(how_to_take)));
        }
        let most = if is_of_takes { 1 } else { self.most_listed() };
        let listed = match self.moves(most, budget) {
            Err(error) if error.kind() == ErrorKind::OutOfReach => None,
            listed => Some(listed?),
        };
        let is_cut_short = !is_of_takes && listed.as_ref().is_none_or(|all| all.len() == most);
        let listed = listed.unwrap_or_default();
        let example = listed.last().cloned();
        let found = match reader.choose(&[reader.suggested(), listed].concat())? {
            None if !is_of_takes => reader.choose(&reader.winning(budget))?,
            found => found,
        };
        found.ok_or_else(|| {
            let cause = match is_take {
                true => reader.refusal_of_take(),
                false if is_cut_short => say!(move_not_among, text = reader.quoted(), most),
                false => reader.refusal(),
            };
            Error::input(cause).with_hint(match &example {
                Some(option) => say!(
                    one_move_is,
                    words = Message::each(|locale| quote(option.said().text(locale))),
                    position = leaving(option)
                ),
                None if is_cut_short => say!(too_many_to_show),
                None => say!(there_is_no_move),
            })
        })
    }
}

/// How the pieces of a split come to lie. Later moves name them by their places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Listed,
    /// As on a board, where each piece stays on its side.
    Typed,
}

type Test<'a> = &'a dyn Fn(&[Mark]) -> bool;

struct Reader<'a> {
    from: &'a Position,
    text: &'a str,
    typed: Typed,
    order: Order,
    /// Whether every move takes some amount, so that none need be listed.
    is_of_takes: bool,
}

impl Reader<'_> {
    fn quoted(&self) -> String {
        quote(self.text.trim())
    }

    /// The legal moves that the text's own numbers make, which no listing might reach.
    fn suggested(&self) -> Vec<Move> {
        let (Typed { marks, before, .. }, given) = (&self.typed, self.typed.numbers());
        let fall = self.from.numbers().zip(&given).find(|(before, after)| before > after);
        let action = if before.is_empty() { marks } else { before };
        let amounts =
            [numbers(action).first().cloned(), fall.map(|(before, after)| before - after)];
        let mut amounts: Vec<_> =
            amounts.into_iter().flatten().filter(|amount| !amount.is_zero()).collect();
        amounts.dedup();
        let pieces =
            action.iter().position(|mark| mark.fits(&Mark::Split)).map(|at| numbers(&action[at..]));
        let mut moves: Vec<Move> =
            amounts.iter().flat_map(|amount| self.from.takes(amount)).collect();
        for part in self.from.parts().filter(|_| !self.is_of_takes) {
            let rests = amounts
                .iter()
                .filter(|&amount| part.numbers.first().is_some_and(|heap| amount < heap));
            let lefts = rests.map(|amount| vec![&part.numbers[0] - amount]).chain(pieces.clone());
            let legal = lefts
                .filter(|left| !left.is_empty() && part.game.engine().allows(part.numbers, left));
            moves.extend(legal.map(|left| self.from.play(part, (left, None))));
        }
        moves
    }

    /// What a verdict may have printed, which may be far down the list of moves, or have words of its own.
    fn winning(&self, budget: &Budget) -> Vec<Move> {
        let solve = |misere| {
            let query = Query::new().moves(10 * Query::DEFAULT_MOVES).misere(misere);
            budget.within(super::THINKING, |budget| query.budget(budget.clone()).solve(self.from))
        };
        [false, true]
            .into_iter()
            .flat_map(solve)
            .flatten()
            .flat_map(|verdict| verdict.moves)
            .collect()
    }

    /// The move that is printed just so. Names can hold anything, even the words of a move.
    fn as_printed<'m>(&self, moves: &'m [Move]) -> Option<&'m Move> {
        let squeezed = |text: &str| folded(unstopped(text)).replace(' ', "");
        let text = squeezed(self.text);
        let fits = |message: &Message, test: &dyn Fn(&str) -> bool| {
            Locale::all().any(|locale| test(&squeezed(message.text(locale))))
        };
        let alike = moves.iter().filter(|option| {
            let Action { words, brief, .. } = option.described();
            brief.iter().chain([&words]).any(|words| fits(words, &|words| text.starts_with(words)))
        });
        { alike }.find(|option| {
            [option.said(), option.to_message()]
                .iter()
                .any(|printed| fits(printed, &|words| text == words))
        })
    }

    /// The one of `moves` that is meant. Whole marks count before a position, and that before the
    /// start of a move's marks.
    fn choose(&self, moves: &[Move]) -> Result<Option<Move>> {
        if let Some(printed) = self.as_printed(moves) {
            return Ok(Some(printed.clone()));
        }
        let Typed { marks, alone, part, left, before, .. } = &self.typed;
        let marked = |test: Test| {
            let in_part = |option: &&Move| part.iter().all(|part| *part == option.part().into());
            self.only(moves.iter().filter(in_part).filter(|option| test(&self.marks(option))))
        };
        let is_lone = self.from.parts().nth(1).is_none();
        if !self.typed.is_position || self.typed.may_be_action && !self.is_of_takes {
            let tests: [Test; 3] = [
                &|own| own.len() == marks.len() && starts(own, marks),
                &|own| is_lone && own.len() == alone.len() && starts(own, alone),
                &|own| own.len() == marks.len() && starts_in_any_order(own, marks),
            ];
            if let Some(found) = tests.into_iter().find_map(|test| marked(test).transpose()) {
                return found.map(Some);
            }
        }
        let leaves = |option: &&Move| {
            let own = words(&after(option), false).into_iter().map(|word| word.text);
            match self.from.has_varied_parts() {
                true => essence(option, own) == essence(option, left.iter().cloned()),
                false => own.eq(left.iter().cloned()),
            }
        };
        if self.typed.is_position {
            let agrees =
                |option: &&Move| !self.is_of_takes || starts(&option.described().marks, before);
            let is_alike = |option: &&Move| {
                !self.is_of_takes
                    && essence(option, option.to().words()) == essence(option, left.iter().cloned())
            };
            let agreeing = || moves.iter().filter(agrees);
            if self.from.has_varied_parts()
                && let Some(found) = self.only(moves.iter().filter(leaves))?
            {
                return Ok(Some(found));
            }
            let exact = agreeing().find(leaves).cloned();
            if self.order == Order::Listed {
                return Ok(exact.or_else(|| agreeing().find(is_alike).cloned()));
            }
            let mirrored = || agreeing().filter_map(Move::mirrored).find(|option| leaves(&option));
            // Where empty heaps are given or left out, the others still say which move it is.
            let is_heap = |word: &String| word != "0";
            let in_order = |option: &Move| {
                option
                    .to()
                    .words()
                    .filter(is_heap)
                    .eq(left.iter().filter(|word| is_heap(word)).cloned())
            };
            let alike = || {
                let ways = agreeing()
                    .filter(is_alike)
                    .flat_map(|option| [Some(option.clone()), option.mirrored()]);
                ways.flatten().min_by_key(|option| !in_order(option))
            };
            return Ok(exact.or_else(mirrored).or_else(alike));
        }
        // Where moves are takes, one bare number is never what is left.
        let is_amount = |option: &Move| self.typed.bare == Some(1) && option.described().is_placed;
        if self.from.has_varied_parts() {
            self.only(moves.iter().filter(leaves))?;
        }
        match moves.iter().find(leaves).filter(|option| !self.is_of_takes && !is_amount(option)) {
            Some(found) => Ok(Some(found.clone())),
            None if marks.is_empty() => Ok(None),
            None => marked(&|own| starts_in_any_order(own, marks)),
        }
    }

    /// A rule's move says what it leaves, but one that only lowers numbers can be typed as a take.
    fn marks(&self, option: &Move) -> Vec<Mark> {
        let Part { game, numbers, site, .. } = self.from.part_at(option.spot);
        let is_take = game.is_rule()
            && !game.has_lists()
            && matches!(self.typed.marks.first(), Some(Said::Just(Mark::Number(_))))
            && numbers.len() == option.left.len()
            && numbers.iter().zip(&option.left).all(|(before, after)| after <= before);
        if is_take { Action::takes(numbers, &option.left, site) } else { option.described() }.marks
    }

    /// The first of `fitting`, unless another leaves other heaps.
    fn only<'m>(&self, mut fitting: impl Iterator<Item = &'m Move>) -> Result<Option<Move>> {
        let Some(first) = fitting.next() else { return Ok(None) };
        let left = |option: &Move| match option.from.has_varied_parts() {
            true => vec![option.to().to_string()],
            false => essence(option, option.to().words()),
        };
        let Some(other) = fitting.find(|other| left(other) != left(first)) else {
            return Ok(Some(first.clone()));
        };
        let told = |option: &Move| match after(first) == after(other) {
            true => Message::each(|locale| quote(option.said().text(locale))),
            false => leaving(option),
        };
        let hint = say!(say_what_is_left, one = told(first), other = told(other));
        Err(Error::input(say!(move_fits_several, text = self.quoted())).with_hint(hint))
    }

    fn refusal_of_take(&self) -> Message {
        let (text, marks, heaps) = (self.quoted(), &self.typed.marks, || self.from.numbers());
        let has_others =
            marks.iter().any(|mark| matches!(mark, Said::Just(Mark::Name(_) | Mark::Split)));
        let is_amount = matches!(marks[..], [Said::Just(Mark::Number(_)) | Said::Either(_), ..]);
        if has_others || !is_amount || matches!(marks.get(1), Some(Said::Just(Mark::Number(_)))) {
            return say!(move_not_understood, text);
        }
        let given = self.typed.numbers();
        let size = match given.get(1) {
            Some(heap) => {
                usize::try_from(heap).ok().and_then(|heap| heaps().nth(heap.checked_sub(1)?))
            }
            None if marks.contains(&Said::Just(Mark::Both)) => heaps().min(),
            None => heaps().max(),
        };
        match (&given[..], size) {
            ([amount, ..], _) if amount.is_zero() => say!(move_takes_nothing, text),
            ([_, heap], None) => say!(move_has_no_heap, text, heap = Brief(heap)),
            ([amount, ..], Some(size)) if amount > size => {
                say!(move_takes_too_many, text, size = Brief(size))
            }
            _ => self.refusal(),
        }
    }

    /// With the rule, if the position is of one built-in game.
    fn refusal(&self) -> Message {
        let text = self.quoted();
        let has_words = self
            .typed
            .marks
            .iter()
            .any(|mark| matches!(mark, Said::Just(Mark::Name(name)) if !name.is_ascii()));
        if has_words && !self.from.parts().any(|part| part.game.engine().has_names()) {
            return say!(move_not_understood, text);
        }
        let game = self.from.parts().next().filter(|_| self.from.is_one_game());
        let Some((game, argument)) = game.and_then(|part| part.game.built_in()) else {
            return say!(move_not_legal, text);
        };
        let rule = Message::each(|locale| {
            let rule = game.in_locale(locale).rule();
            rule.trim_end_matches(['.', '。']).replace(" M ", &format!(" {argument} "))
        });
        say!(move_against_rule, text, rule)
    }
}

fn starts(own: &[Mark], typed: &[Said]) -> bool {
    typed.len() <= own.len() && typed.iter().zip(own).all(|(typed, own)| typed.fits(own))
}

/// Cells may come in any order.
fn starts_in_any_order(own: &[Mark], typed: &[Said]) -> bool {
    let (mut own, mut typed) = (own.to_vec(), typed.to_vec());
    if own.iter().all(|mark| matches!(mark, Mark::Name(_))) {
        own.sort();
        typed.sort();
    }
    starts(&own, &typed)
}

/// The `words` of a position after `option`, without what makes no difference: the order of one
/// game's heaps and its empty ones, or the empty rows that end a position of any length.
fn essence(option: &Move, words: impl Iterator<Item = String>) -> Vec<String> {
    let (mut words, game): (Vec<_>, _) = (words.collect(), option.from.part_at((0, 0)).game);
    if option.from.has_varied_parts() {
        // What a move leaves is printed with `+` between its parts.
        let is_lone = words.len() == 1;
        words.retain(|word| word != "+" || is_lone);
        let is_bag =
            game.after_a_move().schema().is_some_and(|schema| schema.fields == [Field::Bag]);
        if option.from.is_one_game() && is_bag && option.to().is_one_game() {
            words.sort();
        }
    } else if option.from.is_one_game() && game.engine().layout().is_whole() {
        while words.pop_if(|word| word == "0").is_some() {}
    } else if option.from.is_one_game() && game.arity() == 1 {
        words.retain(|word| word != "0");
        words.sort();
    }
    words
}

fn after(option: &Move) -> String {
    option.to().words().collect::<Vec<_>>().join(" ")
}

fn leaving(option: &Move) -> Message {
    let typed = say!(move_to_position, position = after(option));
    Message::each(|locale| quote(typed.text(locale)))
}
