//! Bash's game: take 1 to M stones from one heap.
//!
//! The options of n are the M heaps below it, which have every remainder modulo M + 1 but n's own
//! (or, for n < M, every smaller one). So the value of n is n mod (M + 1).

use crate::base::{Budget, Error, Flow, Message, Result, ToMessage};
use crate::game::{
    Computed, Engine, Filler, KnownLaw, Mover, Moves, Need, Plan, Sentence, Sink, Study,
};
use crate::lang::Expr;
use crate::lang::formula::Formula;
use crate::math::{Brief, Natural, Nimber, Parts, Period};

#[derive(Clone, Debug)]
pub(crate) struct Bash {
    pub most: Natural,
    modulus: Natural,
}

impl Bash {
    pub fn new(most: Natural) -> Result<Self> {
        if most.is_zero() {
            return Err(Error::input(say!(bash_takes_one)));
        }
        Ok(Self { modulus: &most + 1u8, most })
    }
}

/// Whether the player to move wins.
pub(crate) fn wins(heap: &Natural, most: &Natural) -> bool {
    !(heap % (most + 1u8)).is_zero()
}

/// [`wins`] on machine words.
#[inline(always)]
pub(crate) fn wins_small(heap: u64, most: u64) -> bool {
    // For n and d below 2^32 and c = ceil(2^64 / d), d divides n exactly when n * c mod 2^64 < c
    // (Lemire, Kaser and Kurz, 2019). This holds c - 1 for each small M = d - 1.
    static RECIPROCALS: [u64; 1024] = {
        let mut table = [0; 1024];
        let mut most = 0;
        while most < table.len() {
            table[most] = u64::MAX / (most as u64 + 1);
            most += 1;
        }
        table
    };
    if most < RECIPROCALS.len() as u64 && heap <= u32::MAX.into() {
        let reciprocal = RECIPROCALS[most as usize];
        return heap.wrapping_mul(reciprocal.wrapping_add(1)) > reciprocal;
    }
    most.checked_add(1).map_or(heap, |modulus| heap % modulus) != 0
}

impl Mover for Bash {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        (1..=u64::try_from(&self.most).unwrap_or(u64::MAX).min(part[0]))
            .try_for_each(|take| visit(Parts::one(&[part[0] - take])))
    }
}

impl Engine for Bash {
    fn takes(&self, part: &[Natural], amount: &Natural) -> Option<Vec<Vec<Natural>>> {
        Some(Vec::from_iter(
            (amount <= (&part[0]).min(&self.most)).then(|| vec![&part[0] - amount]),
        ))
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(self.clone())
    }

    fn name(&self) -> String {
        format!("bash:{}", self.most)
    }

    fn study(&self, _: &[&[Natural]], _: Need, _: &Budget) -> Result<Box<dyn Study>> {
        Ok(Box::new(self.clone()))
    }

    fn tabulate(&self, plan: &Plan, _: &Budget) -> Result<Box<dyn Filler>> {
        let modulus = u64::try_from(&self.modulus).unwrap_or(u64::MAX);
        Computed::filler(plan, move |heap| heap[0] % modulus)
    }

    fn known_law(&self, losing: bool) -> Option<KnownLaw> {
        let statement = match losing {
            true => Sentence::of_losses(format!("n mod {} = 0", self.modulus)),
            false => Sentence::in_symbols(format!("g(n) = n mod {}", self.modulus)),
        };
        let value = i64::try_from(&self.modulus).ok().map(|modulus| Expr::slot(0) % modulus);
        let length = usize::try_from(&self.modulus).ok();
        Some(KnownLaw {
            formula: value
                .map(|value| Formula::new(&["n"], if losing { value.is(0) } else { value })),
            period: length.map(|length| Period { start: 0, length, saltus: 0 }),
            ..KnownLaw::new(statement, phrase!(source_of_bash))
        })
    }
}

impl Study for Bash {
    fn method(&self) -> Message {
        say!(bash_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some((&part[0] % &self.modulus).into())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (heap, target) = (&part[0], target.as_natural());
        if target <= &self.most && target < heap {
            let take = (heap - target) % &self.modulus;
            if !take.is_zero() {
                moves.push([heap - take]);
            }
        }
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        say!(loses_at_zero, working = self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        let remainder = &part[0] % &self.modulus;
        arrange!(
            "{heap} mod {modulus} = {remainder}",
            heap = Brief(&part[0]),
            modulus = Brief(&self.modulus),
            remainder = Brief(&remainder)
        )
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        let (rounds, remainder) = (&part[0] / &self.modulus, &part[0] % &self.modulus);
        let [heap, most, modulus, rounds, left] =
            [&part[0], &self.most, &self.modulus, &rounds, &remainder]
                .map(|number| Brief(number).to_message());
        let conclusion = if remainder.is_zero() {
            say!(bash_lesson_loses, modulus)
        } else {
            say!(bash_lesson_wins, left, modulus)
        };
        say!(bash_lesson, most, modulus, heap, rounds, left, conclusion)
    }
}
