//! Moore's Nim: take any amounts from up to K heaps.

use dashu_int::ops::BitTest;

use super::game::{Classic, Lister};
use crate::base::{Budget, Flow, Message, Result};
use crate::game::{Action, Layout, Moves, Sentence, Site};
use crate::math::{Natural, Nimber, index};

#[derive(Clone, Debug)]
pub(crate) struct Moore {
    pub most: u64,
}

impl Moore {
    /// K + 1, as far as a count of heaps can tell.
    fn modulus(&self) -> usize {
        index(self.most).saturating_add(1)
    }

    /// The highest binary column whose count of 1s is no multiple of K + 1, and that count.
    fn unbalanced(&self, heaps: &[Natural]) -> Option<(usize, usize)> {
        let mut counts = vec![0; heaps.iter().map(Natural::bit_len).max().unwrap_or(0)];
        for heap in heaps {
            (0..heap.bit_len()).for_each(|bit| counts[bit] += usize::from(heap.bit(bit)));
        }
        counts.into_iter().enumerate().rfind(|(_, count)| count % self.modulus() != 0)
    }

    /// Balances the columns from the top. A heap that has been lowered is free in all lower ones.
    fn balanced(&self, heaps: &[Natural], moves: &mut Moves) -> Result<Vec<Natural>> {
        let (mut left, mut lowered) = (heaps.to_vec(), Vec::<usize>::new());
        let mut whole: Vec<usize> = (0..heaps.len()).collect();
        for bit in (0..self.unbalanced(heaps).map_or(0, |(bit, _)| bit + 1)).rev() {
            moves.tick()?;
            let ones: Vec<usize> = whole.iter().copied().filter(|&at| heaps[at].bit(bit)).collect();
            let extra = ones.len() % self.modulus();
            let mut missing = if extra == 0 { 0 } else { index(self.most) - extra + 1 };
            if missing > lowered.len() {
                lowered.extend(&ones[..extra]);
                whole.retain(|at| ones[..extra].binary_search(at).is_err());
                missing = 0;
            }
            for (rank, &at) in lowered.iter().enumerate() {
                if rank < missing { left[at].set_bit(bit) } else { left[at].clear_bit(bit) }
            }
        }
        Ok(left)
    }
}

impl Classic for Moore {
    const METHOD: &Message = phrase!(moore_method);
    const LESSON: &Message = phrase!(moore_lesson);

    fn name(&self) -> String {
        format!("moore:{}", self.most)
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        let statement = Sentence::new(
            format!(
                "heaps lose exactly when {} divides the count of 1s in each binary column",
                u128::from(self.most) + 1
            ),
            say!(law_of_moore, modulus = u128::from(self.most) + 1),
        );
        (statement, phrase!(source_of_moore))
    }

    fn options(&self, heaps: &[u64], visit: Lister) -> Flow {
        // An odometer over the heaps that are lowered, which needs no recursion.
        let (mut left, mut lowered) = (heaps.to_vec(), Vec::<usize>::new());
        let filled_from = |first: usize| (first..heaps.len()).find(|&at| heaps[at] > 0);
        let mut next = filled_from(0);
        loop {
            match (next.filter(|_| lowered.len() < index(self.most)), lowered.last()) {
                (Some(at), _) => {
                    lowered.push(at);
                    left[at] = 0;
                }
                (None, Some(&at)) if left[at] + 1 < heaps[at] => left[at] += 1,
                (None, Some(&at)) => {
                    (left[at], next) = (heaps[at], filled_from(at + 1));
                    lowered.pop();
                    continue;
                }
                (None, None) => return Ok(()),
            }
            visit(&left)?;
            next = lowered.last().and_then(|&at| filled_from(at + 1));
        }
    }

    fn value(&self, heaps: &[Natural], _: &Budget) -> Result<Option<Nimber>> {
        Ok(match heaps.iter().filter(|heap| !heap.is_zero()).count() {
            count if count <= index(self.most) => Some(heaps.iter().sum::<Natural>().into()),
            _ if self.most == 1 => Some(heaps.iter().cloned().map(Nimber::from).sum()),
            _ => self.unbalanced(heaps).is_none().then_some(Nimber::ZERO),
        })
    }

    fn search_size(&self, heaps: &[u64]) -> Option<u64> {
        let positions =
            heaps.iter().try_fold(1u64, |size, heap| size.checked_mul(heap.checked_add(1)?))?;
        let moves =
            heaps.iter().sum::<u64>().saturating_pow(self.most.min(64) as u32).min(positions);
        positions.checked_mul(moves / 4 + 1)?.checked_mul(1 + heaps.len() as u64 / 8)
    }

    fn moves_to(&self, heaps: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let with = |at: usize, left: Natural| [&heaps[..at], &[left], &heaps[at + 1..]].concat();
        if self.most == 1 {
            let change = heaps.iter().fold(target.clone(), |change, heap| change ^ heap);
            let movers: Vec<usize> =
                (0..heaps.len()).filter(|&at| &heaps[at] ^ &change < heaps[at]).collect();
            moves.push_many(movers.len().into(), |index| {
                with(movers[index], &heaps[movers[index]] ^ &change)
            })?;
            return Ok(true);
        }
        let is_one_move = heaps.iter().filter(|heap| !heap.is_zero()).count() <= index(self.most);
        if is_one_move && *target < heaps.iter().sum() {
            let mut rest = target.clone();
            moves.push(heaps.iter().map(|heap| {
                let kept = heap.min(&rest).clone();
                rest -= &kept;
                kept
            }));
        } else if target.is_zero() && self.unbalanced(heaps).is_some() {
            let left = self.balanced(heaps, moves)?;
            moves.push(left);
        }
        Ok(is_one_move && target.is_zero())
    }

    fn working(&self, heaps: &[Natural], _: Option<&Nimber>, _: &Budget) -> Message {
        let modulus = u128::from(self.most) + 1;
        match self.unbalanced(heaps) {
            Some((bit, count)) => say!(moore_wins, bit, count, modulus),
            None => say!(moore_loses, modulus),
        }
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        Action::takes(from, to, site)
    }
}
