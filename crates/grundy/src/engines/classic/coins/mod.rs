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

use super::game::{Classic, Layout, Lister};
use crate::base::{Budget, Error, Flow, Result};
use crate::game::{Moves, Site};
use crate::math::{Brief, Natural, Nimber, listed};

/// The most bits in a coordinate on a grid.
const WIDEST: usize = 4096;
/// The most values that are tried for one side of a move on a grid.
const MOST_TRIED: usize = 1 << 16;

/// A game for each coordinate of a coin: one or two.
#[derive(Clone, Debug)]
pub(crate) struct Coins(pub Vec<Line>);

/// The coins that occur an odd number of times, but for those at a place 0, which is no coin.
fn heads<T: Ord + Clone + Default>(numbers: &[T], axes: usize) -> BTreeSet<Vec<T>> {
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
        let mut words = match turned {
            [rows, columns] => format!("turn the coins in rows {rows} and columns {columns}"),
            _ => format!("turn {}", turned[0]),
        };
        if !turned.iter().all(Turned::is_listable) {
            words += " (too many to list, so other heads of the same value stand for them)";
        }
        let places: Vec<Vec<Natural>> = turned.iter().map(Turned::places).collect();
        moves.push_said(after(part, &places.iter().map(Vec::as_slice).collect::<Vec<_>>()), words);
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
        for mut index in 0..wanted {
            let turned = turns.iter().map(|(count, nth)| {
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                let own = index % count;
                index /= count;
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
        let (own, bound) =
            (self.0[near].value(&coin[near]), usize::try_from(bound).unwrap_or(usize::MAX));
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

impl Classic for Coins {
    const METHOD: &str = "coin-turning formula";
    const LESSON: &str = "\
Think of each head as a game of its own. Turning a tail starts one more, and turning a head is the
same as starting its twin, since two equal games cancel. So the value is the xor of the values of
lone heads. On a grid, a lone head has the nim product of the values of its row and its column.";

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

    fn law(&self) -> (String, &'static str) {
        let own = match self.0[..] {
            [rows, columns] => format!(
                "the nim product of, for its row n, {}, and for its column n, {}",
                rows.law(),
                columns.law()
            ),
            _ => self.0[0].law().into(),
        };
        (
            format!("the value is the xor over the heads, of each of which it is {own}"),
            "the theory of turning games in Winning Ways",
        )
    }

    fn check(&self, numbers: &[Natural]) -> Result<()> {
        match self.0.len() {
            2 if numbers.len() % 2 == 1 => Err(Error::input(format!(
                "a head in {} is a row and a column, but there are {} numbers",
                self.name(),
                numbers.len()
            ))),
            2 if numbers.iter().any(|number| number.bit_len() > WIDEST) => {
                Err(Error::input(format!("on a grid, rows and columns stay below 2^{WIDEST}")))
            }
            _ => Ok(()),
        }
    }

    fn doubt(&self, numbers: &[Natural]) -> Option<String> {
        let warning =
            "places count from 1, so a 0 is no coin; if yours count from 0, add 1 to each";
        numbers.iter().any(Natural::is_zero).then(|| format!("in {}, {warning}", self.name()))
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
        let values = part
            .chunks(self.0.len())
            .zip(0..)
            .map(|(coin, done)| budget.check("heads", done).map(|()| self.value_of(coin)));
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

    fn working(&self, part: &[Natural], value: Option<&Nimber>, _: &Budget) -> String {
        let values: Vec<Nimber> =
            part.chunks(self.0.len()).take(20).map(|coin| self.value_of(coin)).collect();
        let (terms, value) = (
            listed(values.iter().map(Nimber::as_natural), " xor "),
            value.cloned().unwrap_or_default(),
        );
        match values.len() {
            1 => format!("a lone head there has value {terms}"),
            _ => format!("the heads' values give {terms} = {}", Brief(value.as_natural())),
        }
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> String {
        let turned = heads(&[from, to].concat(), self.0.len());
        let coins = turned.iter().map(|coin| {
            if let [x, y] = &coin[..] { format!("({x}, {y})") } else { coin[0].to_string() }
        });
        format!("turn {}", coins.collect::<Vec<_>>().join(", "))
    }
}
