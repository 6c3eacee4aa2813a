//! Coin-turning games, on a row or on a grid (Berlekamp, Conway and Guy, *Winning Ways*).
//!
//! A position lists its heads. Turning a tail adds a head and turning a head cancels one, as in a
//! nim sum, so the value is the xor of the heads' own. On a grid a move turns the coins in some
//! rows and columns, each set chosen by a game on a row, and a head's value is the nim product of
//! its two.

mod line;

use std::collections::BTreeSet;

use dashu_int::ops::BitTest;

pub(crate) use line::Line;
use line::Turned;

use super::game::{Classic, Lister};
use crate::base::{Budget, Error, Flow, Message, Result};
use crate::game::{Action, Layout, Mark, Moves, Sentence, Site};
use crate::math::{Brief, Natural, Nimber, index, listed};

/// The most bits in a coordinate on a grid.
const WIDEST: usize = 4096;
/// The most values that are tried for one side of a move on a grid.
const MOST_TRIED: usize = 1 << 16;

/// A game for each coordinate of a coin: one or two.
#[derive(Clone, Debug)]
pub(crate) struct Coins(pub Vec<Line>);

/// The coins that occur an odd number of times, but for those at a place 0, which is no coin.
pub(crate) fn heads<T: Ord + Clone + Default>(numbers: &[T], axes: usize) -> BTreeSet<Vec<T>> {
    let mut heads = BTreeSet::new();
    for coin in numbers.chunks(axes).filter(|coin| !coin.contains(&T::default())) {
        if !heads.remove(coin) {
            heads.insert(coin.to_vec());
        }
    }
    heads
}

/// The position after each coin whose coordinates are all among `places` is turned.
fn after<T: Ord + Clone + Default>(numbers: &[T], places: &[&[T]]) -> Vec<T> {
    let mut all = numbers.to_vec();
    match places {
        [rows, columns] => {
            let coins = rows.iter().flat_map(|x| columns.iter().flat_map(move |y| [x, y]));
            all.extend(coins.cloned());
        }
        _ => all.extend_from_slice(places[0]),
    }
    let mut left: Vec<T> = heads(&all, places.len()).into_iter().flatten().collect();
    left.resize(left.len().max(places.len()), T::default());
    left
}

impl Coins {
    fn value_of(&self, coin: &[Natural]) -> Nimber {
        let values = self.0.iter().zip(coin).map(|(line, place)| Nimber::from(line.value(place)));
        values.reduce(|x, y| x * y).unwrap_or_default()
    }

    fn record(&self, part: &[Natural], turned: &[Turned], moves: &mut Moves) -> Result<()> {
        let places: Vec<Vec<Natural>> = turned.iter().map(Turned::places).collect();
        let left = after(part, &places.iter().map(Vec::as_slice).collect::<Vec<_>>());
        if turned.iter().all(Turned::is_listable) {
            moves.push(left);
        } else {
            let words = say!(move_turn_many, words = words(turned));
            moves.push_said(left, Action::naming(words, &[]));
        }
        moves.weigh()
    }

    /// Records the turns that end at `coin` and change each coordinate's value by `changes`.
    fn turn(
        &self,
        part: &[Natural],
        coin: &[Natural],
        changes: &[&Natural],
        moves: &mut Moves,
    ) -> Result<()> {
        let turns: Vec<_> =
            (0..coin.len()).map(|at| self.0[at].turns_by(&coin[at], changes[at])).collect();
        let count: Natural = turns.iter().map(|(count, _)| count).product();
        let wanted = moves.room_for(&count, part)?;
        for mut rank in 0..wanted {
            let turned = turns.iter().map(|(count, nth)| {
                let count = index(count);
                let own = rank % count;
                rank /= count;
                nth(own)
            });
            self.record(part, &turned.collect::<Vec<_>>(), moves)?;
        }
        moves.count += count - wanted;
        Ok(())
    }

    /// The two sides' changes must multiply to `change`. It tries those of the nearer side, and
    /// returns whether it tried them all.
    fn turn_on_grid(
        &self,
        part: &[Natural],
        coin: &[Natural],
        change: &Nimber,
        moves: &mut Moves,
    ) -> Result<bool> {
        let near = usize::from(coin[1] < coin[0]);
        // No value on a side reaches twice its place, rounded up to a power of 2.
        let bound = Natural::ONE << (coin[near].bit_len() + 1);
        let (own, bound) = (self.0[near].value(&coin[near]), index(bound));
        let tried = MOST_TRIED / (1 + change.as_natural().bit_len() / 64).pow(2);
        for left in 0..bound.min(tried) {
            let near_change = Nimber::from(&own ^ Natural::from(left));
            let Some(inverse) = near_change.inverse() else { continue };
            let far_change = change * &inverse;
            let mut changes = [near_change.as_natural(), far_change.as_natural()];
            changes.swap(0, near);
            self.turn(part, coin, &changes, moves)?;
            moves.tick()?;
            if bound > tried && !moves.wants_more() {
                break;
            }
        }
        Ok(bound <= tried)
    }
}

fn words(turned: &[Turned]) -> Message {
    match turned {
        [rows, columns] => say!(move_turn_block, rows, columns),
        _ => say!(move_turn, coins = turned[0]),
    }
}

impl Classic for Coins {
    const METHOD: &Message = phrase!(coins_method);
    const LESSON: &Message = phrase!(coins_lesson);

    fn name(&self) -> String {
        match self.0[..] {
            [Line::TurningTurtles, Line::TurningTurtles] => "turning-corners".into(),
            [Line::Ruler, Line::Ruler] => "rugs".into(),
            [rows, columns] => format!("tartan:{},{}", rows.name(), columns.name()),
            _ => self.0[0].name().into(),
        }
    }

    fn layout(&self) -> Layout {
        Layout::Whole(Some(self.0.len()))
    }

    fn law(&self) -> (Sentence, &'static Message) {
        let own = match self.0[..] {
            [rows, columns] => {
                let (row, column) = (rows.law(), columns.law());
                let words = say!(law_of_tartan, row = row.words, column = column.words);
                Sentence::new(
                    format!(
                        "the nim product of, for its row n, {}, and for its column n, {}",
                        row.frozen, column.frozen
                    ),
                    words,
                )
            }
            _ => self.0[0].law(),
        };
        let words = say!(law_of_coins, own = own.words);
        let law = Sentence::new(
            format!("the value is the xor over the heads, of each of which it is {}", own.frozen),
            words,
        );
        (law, phrase!(source_of_coins))
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        match self.0.len() {
            2 if numbers.len() % 2 == 1 => {
                Err(Error::input(say!(head_is_a_pair, game = self.name(), count = numbers.len())))
            }
            2 if numbers.iter().any(|number| number.bit_len() > WIDEST) => {
                Err(Error::input(say!(grid_limit, widest = WIDEST)))
            }
            _ => Ok(()),
        }
    }

    fn doubt(&self, numbers: &[Natural]) -> Option<Message> {
        let heads = (1..).zip(numbers).filter(|(_, coin)| coin.is_one());
        let places: Vec<String> = heads.map(|(place, _): (usize, _)| place.to_string()).collect();
        if self.0.len() == 1
            && (2..=64).contains(&places.len())
            && numbers.iter().all(|x| *x <= Natural::ONE)
        {
            return Some(say!(coins_as_bits, places = places.join(" ")));
        }
        numbers.iter().any(Natural::is_zero).then(|| say!(no_coin_zero, game = self.name()))
    }

    fn options(&self, part: &[u64], visit: Lister) -> Flow {
        heads(part, self.0.len()).iter().try_for_each(|coin| {
            self.0[0].turns(coin[0], &mut |rows| match self.0.get(1) {
                Some(line) => {
                    line.turns(coin[1], &mut |columns| visit(&after(part, &[rows, columns])))
                }
                None => visit(&after(part, &[rows])),
            })
        })
    }

    fn value(&self, part: &[Natural], budget: &Budget) -> Result<Option<Nimber>> {
        let values = part.chunks(self.0.len()).zip(0..).map(|(coin, done)| {
            budget.check(phrase!(unit_heads), done).map(|()| self.value_of(coin))
        });
        values.sum::<Result<Nimber>>().map(Some)
    }

    fn moves_to(&self, part: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let change = self.value(part, moves.budget())?.unwrap_or_default() ^ target.clone().into();
        let mut complete = true;
        for coin in heads(part, self.0.len()).iter().rev() {
            match self.0.len() {
                1 => self.turn(part, coin, &[change.as_natural()], moves)?,
                // Trying every head of a large position would take long, only to count its moves.
                _ if part.len() > 64 && !moves.wants_more() => return Ok(false),
                _ => complete &= self.turn_on_grid(part, coin, &change, moves)?,
            }
        }
        Ok(complete)
    }

    fn working(&self, part: &[Natural], value: Option<&Nimber>, _: &Budget) -> Message {
        let values: Vec<Nimber> =
            part.chunks(self.0.len()).take(20).map(|coin| self.value_of(coin)).collect();
        let (terms, value) = (
            listed(values.iter().map(Nimber::as_natural), " xor "),
            value.cloned().unwrap_or_default(),
        );
        match values.len() {
            1 => say!(lone_head, terms),
            _ => say!(heads_give, terms, value = Brief(value.as_natural())),
        }
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let turned = heads(&[from, to].concat(), self.0.len());
        let axis = |at: usize| {
            let places: BTreeSet<Natural> = turned.iter().map(|coin| coin[at].clone()).collect();
            self.0[at].turning(Vec::from_iter(places))
        };
        let words = words(&(0..self.0.len()).map(axis).collect::<Vec<_>>());
        Action::new(words, turned.into_iter().flatten().map(Mark::Place))
    }
}
