//! Cases of three sorts: all the small ones, those at the bounds, and any at random.

use dashu_int::ops::BitTest;

use super::space::{Slot, Space, lowest, uniform};
use crate::base::Rng;
use crate::judge::Case;
use crate::judge::kit::size;

/// About the most numbers that are tried for the cases at the bounds.
const MOST_IN_CORNERS: usize = 3_000_000;

impl Space<'_> {
    /// Every case whose numbers are all near their least, as far out as `most` of them go.
    pub fn small(&self, most: usize) -> Vec<Case> {
        let mut found = Vec::new();
        for radius in std::iter::successors(Some(1u64), |radius| Some(radius + 1 + radius / 4))
            .take_while(|&radius| radius <= 2 * most as u64)
        {
            let (mut cases, mut digits, mut tried) = (Vec::new(), Vec::<(u64, u64)>::new(), 0);
            while tried == 0 || !digits.is_empty() {
                let mut place = 0;
                let case = self.build(None, &mut |slot, range| {
                    let width = u64::try_from(range.end() - range.start()).unwrap_or(u64::MAX);
                    let radius = if matches!(slot, Slot::Length(_)) { radius + 1 } else { radius };
                    digits.extend((place == digits.len()).then_some((0, width.min(radius))));
                    place += 1;
                    range.start() + digits[place - 1].0
                });
                tried += 1 + place / 16;
                cases.extend(case.filter(|case| self.allows(case)));
                if cases.len() > most || tried > 16 * most {
                    return if found.is_empty() { cases } else { found };
                }
                digits.truncate(
                    digits.iter().rposition(|(digit, last)| digit < last).map_or(0, |at| at + 1),
                );
                digits.iter_mut().rev().take(1).for_each(|(digit, _)| *digit += 1);
            }
            found = cases;
        }
        found
    }

    /// A case at random. Its numbers are of about one size, and its lists are short.
    pub(super) fn draw(&self, head: Option<&Case>, rng: &mut Rng) -> Option<Case> {
        let (style, share, length_bits) =
            (rng.u8(..8), rng.usize(1..=64), [1, 2, 2, 3, 3, 4, 6, 8][rng.usize(..8)]);
        let mut last = None;
        self.build(head, &mut |slot, range| {
            let bits = (range.end() - range.start()).bit_len();
            let chosen = match (slot, style) {
                (Slot::Length(_), _) => return uniform(rng, &lowest(range, length_bits)),
                (Slot::Member(_, 1..), 6) if rng.bool() => last
                    .take()
                    .filter(|last| range.contains(last))
                    .unwrap_or_else(|| uniform(rng, range)),
                (Slot::Member(..), 7) if rng.usize(..8) > 0 => {
                    uniform(rng, &lowest(range, share % 2))
                }
                (_, 0 | 1 | 6) => uniform(rng, range),
                (_, 2) => uniform(rng, &lowest(range, 1 + share % 4)),
                (_, 3 | 4) => uniform(rng, &lowest(range, (bits * share).div_ceil(64))),
                _ => {
                    let own = rng.usize(..=bits);
                    uniform(rng, &lowest(range, own))
                }
            };
            last.insert(chosen).clone()
        })
    }

    /// Cases at the bounds: each name at its least and its most, alone and with the others.
    pub fn corners(&self, rng: &mut Rng) -> Vec<Case> {
        let format = &self.setup.format;
        // Text has a length beside its letters.
        let keys: Vec<(usize, bool)> = format
            .chosen()
            .flat_map(|at| {
                [(at, false), (at, true)]
                    .into_iter()
                    .take(1 + usize::from(format.item_of(at).has_any_length()))
            })
            .collect();
        let mut plans: Vec<Vec<u8>> = match keys.len() as u32 {
            count @ ..=4 => (0..3usize.pow(count))
                .map(|code| (0..count).map(|at| (code / 3usize.pow(at) % 3) as u8).collect())
                .collect(),
            _ => (0..3).map(|end| vec![end; keys.len()]).collect(),
        };
        for (at, (own, others)) in (0..keys.len()).flat_map(|at| {
            [(0, 1), (1, 0), (0, 2), (1, 2), (3, 2), (4, 2), (4, 1)].map(|ends| (at, ends))
        }) {
            plans.push((0..keys.len()).map(|key| if key == at { own } else { others }).collect());
        }
        // Only so many cases can be long, so those with the most names at their largest come first.
        plans.sort_by_key(|plan| plan.iter().filter(|&&end| end != 1).count());
        let (mut cases, mut drawn) = (Vec::new(), 0);
        for plan in plans {
            // A condition may hold only some way short of a corner, so the others give way in turn.
            let attempt = |attempt: usize| {
                let (seed, mut seen, is_spent) = (rng.u64(..), 0, drawn > MOST_IN_CORNERS);
                let case = self.build(None, &mut |slot, range| {
                    let (Slot::Length(at) | Slot::Number(at) | Slot::Member(at, _)) = slot;
                    let is_length = matches!(slot, Slot::Length(_));
                    let key = (at, is_length && format.names.is_list(at));
                    let end = keys.iter().position(|known| *known == key).map_or(2, |at| plan[at]);
                    seen += usize::from(!matches!(slot, Slot::Member(_, 1..)));
                    let kept = 1 + attempt % keys.len().max(1);
                    let gives_way = attempt > 0 && seen > kept || attempt > 16;
                    let range =
                        &if is_spent && is_length { lowest(range, 7) } else { range.clone() };
                    let bits = (range.end() - range.start()).bit_len();
                    let fewer_bits = bits.saturating_sub(attempt / 4 * bits / 6);
                    match end {
                        _ if gives_way && (attempt > 4 || !is_length) => {
                            uniform(rng, &lowest(range, fewer_bits))
                        }
                        0 => range.start().clone(),
                        1 => range.end().clone(),
                        3 => (range.start() + 1u8).min(range.end().clone()),
                        4 => range.end().max(&(range.start() + 1u8)) - 1u8,
                        _ if is_length => uniform(rng, &lowest(range, 4)),
                        _ => uniform(rng, range),
                    }
                })?;
                self.variants(case, seed)
                    .inspect(|case| drawn += size(case))
                    .find(|case| self.allows(case) && self.is_position(case))
            };
            cases.extend((0..24).find_map(attempt).filter(|case| !cases.contains(case)));
        }
        cases
    }
}

#[cfg(test)]
mod tests {
    use crate::catalog::Notation;
    use crate::judge::{Judge, Problem};

    #[test]
    fn an_input_with_no_name_to_vary_and_no_position_is_an_error() {
        let nim = Problem::new("nim", &Notation::new()).unwrap();
        let judge = Judge::of(&nim.input("_:text").position("0 - 1")).unwrap();
        assert!(judge.generate(0).is_err());
    }
}
