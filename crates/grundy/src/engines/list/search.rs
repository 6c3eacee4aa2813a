//! The general search of a rule whose positions differ in length.

use super::cuts::Cuts;
use crate::base::{Budget, Interner, Result, Stop};
use crate::engines::rule::{EXCLUDED, is_position};
use crate::lang::{Machine, Sum};
use crate::search::fold::{Cycle, Fold, OPEN, Tally, UNKNOWN, Valuation};

/// Ends an option in a listing.
const END: u32 = u32::MAX;

pub(super) struct Search {
    pub machine: Machine,
    store: Store,
    tally: Tally,
    /// The options of the positions on the line of play, as the indices of their pieces. Each is
    /// so listed once, though it is looked at before and after its options are solved.
    options: Vec<u32>,
    /// Each of those positions, and where its options start.
    listings: Vec<(usize, usize)>,
    position: Vec<i64>,
}

/// Positions as bytes, of which most members need one.
struct Store {
    cuts: Cuts,
    is_mirrored: bool,
    keys: Interner<u8>,
    cells: Vec<u32>,
    key: Vec<u8>,
}

impl Search {
    /// With `winners`, 1 stands for every value above 0. No move may split then.
    pub fn new(machine: &Machine, cuts: Cuts, winners: bool) -> Self {
        let machine = Machine::new(machine.rule.with_each_choice_once().into(), &machine.budget);
        let (is_mirrored, (cells, key, options, listings, position)) =
            (machine.rule.is_mirrored(), Default::default());
        let store = Store { cuts, is_mirrored, keys: Interner::new(), cells, key };
        let tally = Tally::new(if winners { Valuation::Winner } else { Valuation::Nimber });
        Self { machine, store, tally, options, listings, position }
    }

    pub fn is_of_winners(&self) -> bool {
        self.tally.valuation.is_of_winners()
    }

    /// The value of a position, or else some positions that play can go round.
    pub fn value(&mut self, part: &[i64]) -> Result<Result<u32, Vec<Vec<i64>>>> {
        let (cuts, mut total, mut cycle) = (self.store.cuts.clone(), 0, None);
        for stretch in cuts.stretches(part, &self.machine)? {
            cuts.pieces(stretch, |piece| {
                self.options.clear();
                self.listings.clear();
                let index = match self.store.find(piece) {
                    Some(index) => index,
                    None => self.store.add(piece, 0, &self.machine)?,
                };
                match self.fold(index)? {
                    Ok(value) => total ^= value,
                    Err(found) => cycle = Some(found),
                }
                Ok(cycle.is_none())
            })?;
        }
        let position = |&index: &usize| unpacked(self.store.keys.get(index)).collect();
        Ok(cycle.map_or(Ok(total), |Cycle(indices)| Err(indices.iter().map(position).collect())))
    }

    /// Lists the options of a position, but no more than `room` that are new.
    fn list(&mut self, index: usize, mut room: usize, held: usize) -> Result<()> {
        let Self { machine, store, options, position, tally, .. } = self;
        let (cuts, is_hasty) = (std::mem::take(&mut store.cuts), tally.valuation.is_of_winners());
        position.clear();
        position.extend(unpacked(store.keys.get(index)));
        machine.progress.set((store.cells.len() as u64, None));
        let flow = machine.all_moves(position, &mut |sum: &Sum| {
            machine.tick(8 + sum.numbers.len() as u64)?;
            let start = options.len();
            for (part, copies) in sum.parts().zip(&sum.copies) {
                let is_legal = cuts.pieces(part, |piece| {
                    let index = match store.find(piece) {
                        Some(index) => Some(index),
                        None if room == 0 => None,
                        None => {
                            let index = store.add(piece, held + 8 * options.len(), machine)?;
                            room -= usize::from(store.cells[index] == UNKNOWN);
                            Some(index)
                        }
                    };
                    let index = index.filter(|&index| store.cells[index] != EXCLUDED);
                    // A pair cancels, but must still be solved.
                    index.inspect(|&index| {
                        (0..2 - copies % 2).for_each(|_| options.push(index as u32))
                    });
                    Ok(index.is_some())
                })?;
                if !is_legal {
                    options.truncate(start);
                    return Ok(());
                }
            }
            let is_losing =
                is_hasty && options[start..].iter().all(|&at| store.cells[at as usize] == 0);
            options.push(END);
            if options.len().is_multiple_of(1 << 12) {
                machine
                    .budget
                    .hold((held + store.bytes() + 8 * options.len()) as u64, || say!(for_moves))?;
            }
            if is_losing { Err(Stop::ENOUGH) } else { Ok(()) }
        });
        store.cuts = cuts;
        flow.or_else(Stop::into_result)
    }
}

impl Fold for Search {
    fn cells(&mut self) -> &mut [u32] {
        &mut self.store.cells
    }

    fn tally(&mut self) -> (&mut Tally, &Budget) {
        (&mut self.tally, &self.machine.budget)
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + 8 * self.options.len() + 32 * self.listings.len()
    }

    fn survey(
        &mut self,
        index: usize,
        quota: usize,
        unsolved: &mut Vec<usize>,
        held: usize,
    ) -> Result<()> {
        // For a winner, few of the options may ever be needed, so few are kept.
        let quota = if self.is_of_winners() { quota } else { usize::MAX };
        let start = match self.listings.pop_if(|(listed, _)| *listed == index) {
            Some((_, start)) => start,
            None => {
                let start = self.options.len();
                self.list(index, quota, held).map(|()| start)?
            }
        };
        let (mut total, mut is_known) = (0, true);
        for &piece in &self.options[start..] {
            if piece == END {
                if is_known && self.tally.add(total).is_err() {
                    break;
                }
                (total, is_known) = (0, true);
            } else if let value @ ..OPEN = self.store.cells[piece as usize] {
                total ^= value;
            } else {
                is_known = false;
                unsolved.extend((unsolved.len() < quota).then_some(piece as usize));
            }
        }
        match unsolved.is_empty() || self.is_of_winners() {
            true => self.options.truncate(start),
            false => self.listings.push((index, start)),
        }
        Ok(())
    }
}

impl Store {
    fn bytes(&self) -> usize {
        self.keys.bytes() + 4 * self.cells.len()
    }

    /// Leaves the piece's key behind, for [`add`](Self::add).
    #[inline]
    fn find(&mut self, piece: &[i64]) -> Option<usize> {
        self.key.clear();
        match self.is_mirrored && piece.iter().rev().lt(piece) {
            true => pack(piece.iter().rev(), &mut self.key),
            false => pack(piece.iter(), &mut self.key),
        }
        self.keys.find(&self.key)
    }

    /// Adds the piece that was last not found.
    fn add(&mut self, piece: &[i64], held: usize, machine: &Machine) -> Result<usize> {
        let cell = if is_position(piece, machine)? { UNKNOWN } else { EXCLUDED };
        let index = self.keys.intern(&self.key, held + 4 * self.cells.len(), &machine.budget)?;
        self.cells.push(cell);
        machine.charge(150);
        Ok(index)
    }
}

/// Seven bits to a byte, whose top bit says that the number goes on.
#[inline]
fn pack<'a>(numbers: impl Iterator<Item = &'a i64> + Clone, key: &mut Vec<u8>) {
    if numbers.clone().fold(0, |any, number| any | number) < 0x80 {
        return key.extend(numbers.map(|&number| number as u8));
    }
    for mut number in numbers.copied() {
        while number >= 0x80 {
            key.push(number as u8 | 0x80);
            number >>= 7;
        }
        key.push(number as u8);
    }
}

fn unpacked(key: &[u8]) -> impl Iterator<Item = i64> {
    let numbers = key.split_inclusive(|&byte| byte < 0x80);
    numbers.map(|bytes| bytes.iter().rfold(0, |number, &byte| number << 7 | i64::from(byte & 0x7f)))
}
