//! Lists that are sums of heaps: of their members, or of their runs of one letter.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::aimed::Aimed;
use crate::base::{Message, Result, Stop, ToMessage};
use crate::engines::rule::{RuleEngine, is_idle, numbers};
use crate::game::{Moves, Study};
use crate::lang::shape::windows;
use crate::lang::{Field, Machine, Rule, Schema, Sum, Term};
use crate::math::{Brief, Natural, Nimber};

/// The work of finding where the winning moves of heaps lie in the list, and how many of one heap's are placed.
const PLACING: u64 = 1 << 27;
const MOST_PLACED: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Heaps {
    /// The game of one heap, line for line.
    pub game: Arc<RuleEngine>,
    runs: Option<Runs>,
    schema: Schema,
}

#[derive(Clone, Debug)]
struct Runs {
    letter: i64,
    /// For each line, what it writes between the runs that it leaves.
    gaps: Vec<Vec<Vec<i64>>>,
}

impl Heaps {
    pub fn of(rule: &Rule) -> Option<Self> {
        let (heap, runs) = rule.of_members().map(|heap| (heap, None)).or_else(|| Runs::of(rule))?;
        Some(Self { game: Arc::new(RuleEngine::new(heap)), runs, schema: rule.schema.clone() })
    }

    /// Each heap of `part`, with where it lies.
    pub fn within(&self, part: &[Natural]) -> Vec<(Range<usize>, Natural)> {
        let Some(Runs { letter, .. }) = &self.runs else {
            return part.iter().enumerate().map(|(at, heap)| (at..at + 1, heap.clone())).collect();
        };
        let (letter, mut end) = (Natural::from(*letter as u64), 0);
        let runs = part.chunk_by(|x, y| x == y).filter_map(|run| {
            end += run.len();
            (run[0] == letter).then(|| (end - run.len()..end, run.len().into()))
        });
        runs.collect()
    }

    fn is_bag(&self) -> bool {
        self.schema.fields == [Field::Bag]
    }

    pub fn are_members(&self) -> bool {
        self.runs.is_none()
    }

    /// The members that stand in a heap's place when `line` leaves these heaps of it.
    fn spelled(&self, line: usize, heaps: &[i64]) -> Vec<Natural> {
        let natural = |&number: &i64| Natural::from(number as u64);
        let Some(Runs { letter, gaps }) = &self.runs else {
            return heaps.iter().map(natural).collect();
        };
        let runs = heaps.iter().enumerate().flat_map(|(at, &len)| {
            std::iter::repeat_n(letter, len as usize)
                .chain(gaps[line].get(at).into_iter().flatten())
        });
        runs.map(natural).collect()
    }
}

impl Runs {
    /// The game of a run, if all lines match one letter alone and leave less of it.
    fn of(rule: &Rule) -> Option<(Rule, Option<Self>)> {
        let windows = windows(rule)
            .filter(|_| rule.domain.is_empty() && rule.schema.fields == [Field::List])?;
        let (letter, mut lines, mut gaps) =
            (*windows[0].choices()?[0].first()?, Vec::new(), Vec::new());
        for window in windows {
            let (width, written) = (window.items.len(), window.written(letter)?);
            let (mut runs, mut between) = (vec![0], Vec::new());
            for same in written.chunk_by(|x, y| (*x == letter) == (*y == letter)) {
                match same[0] == letter {
                    true => *runs.last_mut()? = same.len(),
                    false => {
                        runs.push(0);
                        between.push(same.to_vec());
                    }
                }
            }
            if runs.iter().sum::<usize>() >= width {
                return None;
            }
            lines.push(match &runs[..] {
                [first, middle @ .., last] => {
                    let middle: String = middle.iter().map(|len| format!("{len}, ")).collect();
                    format!("n -> [a + {first}, {middle}n - a - {width} + {last}] for a in 0..n - {width}")
                }
                _ => format!("n -> n - {} if n >= {width}", width - runs[0]),
            });
            gaps.push(between);
        }
        Some((Rule::parse(&lines.join("\n"), None, &Vec::new()).ok()?, Some(Self { letter, gaps })))
    }
}

pub(super) struct Summed<'a> {
    heaps: &'a Heaps,
    study: Box<dyn Study + 'a>,
    machine: Machine,
    /// Whether a heap of 0 is a position with no move, which the study of heaps leaves out.
    is_zero_idle: bool,
    allowance: Cell<u64>,
}

/// Some of a heap's moves, each as its line and the heaps that it leaves; or as what a study says.
enum Found {
    Placed(Vec<(usize, Vec<i64>)>),
    Said(Vec<Vec<Natural>>, Natural),
}

impl<'a> Summed<'a> {
    pub fn new(heaps: &'a Heaps, study: Box<dyn Study + 'a>, machine: Machine) -> Self {
        let is_zero_idle = is_idle(&[0], &machine);
        Self { heaps, study, machine, is_zero_idle, allowance: PLACING.into() }
    }

    fn value_of(&self, heap: &Natural) -> Nimber {
        self.study.value(std::slice::from_ref(heap)).unwrap_or_default()
    }

    /// Whether what the study says that a move leaves is just what stands in the member's place.
    fn is_in_place(&self) -> bool {
        self.heaps.are_members()
            && self.machine.rule.lines.iter().all(|line| match line.result[..] {
                [Term::Part(_)] => true,
                [] => !self.is_zero_idle,
                _ => false,
            })
    }

    /// The moves of one heap to `target`, and whether they are all.
    fn find(&self, heap: &Natural, target: &Nimber, moves: &Moves) -> Result<(Found, bool)> {
        let room = match self.is_in_place() {
            true => moves.room().max(1),
            // A large heap may have far more splits than are worth listing.
            false if *heap > MOST_PLACED.into() => moves.room().clamp(64, MOST_PLACED),
            false => MOST_PLACED,
        };
        let mut own = Moves::keeping(room, moves.budget());
        let is_counted = self.study.moves_to(std::slice::from_ref(heap), target, &mut own)?;
        let (is_listed, lefts) =
            (own.count == own.kept.len().into(), own.kept.into_iter().map(|(left, _)| left));
        if self.is_in_place() || own.count.is_zero() {
            let filled = |left: Vec<_>| {
                if left.is_empty() && self.is_zero_idle { vec![Natural::ZERO] } else { left }
            };
            return Ok((Found::Said(lefts.map(filled).collect(), own.count), is_counted));
        }
        let Ok(heap) = i64::try_from(heap) else { return Ok((Found::Placed(Vec::new()), false)) };
        let lefts: Vec<Vec<i64>> = lefts.map(|left| numbers(&left)).collect();
        let mut sizes = [lefts.concat(), vec![0]].concat();
        sizes.sort_unstable();
        sizes.dedup();
        let wanted: HashSet<Vec<i64>> = lefts.into_iter().map(|left| self.essence(left)).collect();
        let (machine, mut seen, mut placed) = (&self.machine, HashSet::new(), Vec::new());
        machine.allowance.set(machine.work.get() + self.allowance.get());
        let flow = (0..machine.rule.lines.len()).try_for_each(|line| {
            let visit = |sum: &Sum| {
                machine.tick(32)?;
                let mut heaps = sum.numbers.clone();
                if self.heaps.is_bag() {
                    heaps.sort_unstable();
                }
                let gaps = self.heaps.runs.as_ref().map(|runs| &runs.gaps[line]);
                if wanted.contains(&self.essence(heaps.clone()))
                    && heaps
                        .iter()
                        .all(|&heap| machine.admits(&[heap]).is_ok_and(|admitted| admitted))
                    && seen.insert((heaps.clone(), gaps))
                {
                    placed.push((line, heaps));
                }
                Ok(())
            };
            machine.line_moves(line, &[heap], &mut Aimed { sizes: &sizes, visit })
        });
        let is_spent = flow.is_err() && machine.is_spent();
        self.allowance.set(machine.allowance.replace(u64::MAX).saturating_sub(machine.work.get()));
        if !is_spent {
            flow.or_else(Stop::into_result)?;
        }
        Ok((Found::Placed(placed), is_counted && is_listed && !is_spent))
    }

    /// Heaps without those that add nothing to their value: the idle ones, and pairs.
    fn essence(&self, mut heaps: Vec<i64>) -> Vec<i64> {
        heaps.retain(|&heap| heap > 0 || !self.is_zero_idle);
        heaps.sort_unstable();
        heaps
            .chunk_by(|x, y| x == y)
            .filter(|same| same.len() % 2 == 1)
            .map(|same| same[0])
            .collect()
    }

    fn left(&self, part: &[Natural], at: &Range<usize>, members: &[Natural]) -> Vec<Natural> {
        let len = Natural::from(part.len() - at.len() + members.len());
        let mut left = [&[len], &part[..at.start], members, &part[at.end..]].concat();
        if self.heaps.is_bag() {
            left[1..].sort();
        }
        left
    }
}

impl Study for Summed<'_> {
    fn method(&self) -> Message {
        say!(sum_of_heaps_method, method = self.study.method())
    }

    fn is_conjectured(&self) -> bool {
        self.study.is_conjectured()
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(
            self.heaps
                .within(part)
                .iter()
                .fold(Nimber::ZERO, |sum, (_, heap)| &sum ^ &self.value_of(heap)),
        )
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let change = &self.value(part).unwrap_or_default() ^ target;
        let (mut known, mut is_complete) = (HashMap::new(), true);
        for (at, heap) in self.heaps.within(part) {
            moves.tick()?;
            // Moves that cannot all be counted are worth finding only to be listed.
            if !is_complete && !moves.wants_more() {
                break;
            }
            // In a bag equal members have the same moves, and so in a list has removing either of two.
            let is_repeat = self.heaps.are_members() && at.start > 0 && part[at.start - 1] == heap;
            if is_repeat && self.heaps.is_bag() {
                continue;
            } else if !known.contains_key(&heap) {
                let (found, is_all) =
                    self.find(&heap, &(&self.value_of(&heap) ^ &change), moves)?;
                is_complete &= is_all;
                known.insert(heap.clone(), found);
            }
            let mut push = |is_removal: bool, members: &dyn Fn() -> Vec<Natural>| {
                if is_repeat && is_removal {
                    return Ok(());
                }
                moves.push_lazily(|| self.left(part, &at, &members()))
            };
            match &known[&heap] {
                Found::Placed(placed) => placed.iter().try_for_each(|(line, heaps)| {
                    push(heaps.is_empty(), &|| self.heaps.spelled(*line, heaps))
                })?,
                Found::Said(lefts, count) => {
                    lefts.iter().try_for_each(|left| push(left.is_empty(), &|| left.clone()))?;
                    moves.count += count - lefts.len();
                }
            }
        }
        Ok(is_complete)
    }

    fn reason(&self, part: &[Natural]) -> Message {
        say!(sum_loses_at_zero, working = self.working(part))
    }

    fn working(&self, part: &[Natural]) -> Message {
        let values: Vec<Nimber> =
            self.heaps.within(part).iter().take(20).map(|(_, heap)| self.value_of(heap)).collect();
        let total = self.value(part).unwrap_or_default();
        let terms = crate::math::listed(values.iter().map(Nimber::as_natural), " xor ");
        let terms = match values.len() {
            ..2 => Brief(total.as_natural()).to_message(),
            _ => arrange!("{terms} = {total}", terms, total = Brief(total.as_natural())),
        };
        match self.heaps.are_members() {
            true => say!(members_give, terms),
            false => say!(runs_give, position = self.heaps.schema.show_briefly(part), terms),
        }
    }

    fn lesson(&self, part: &[Natural]) -> Message {
        let heaps = self.heaps.within(part);
        let lines =
            heaps.iter().take(16).map(|(_, heap)| self.study.working(std::slice::from_ref(heap)));
        let lines =
            lines.chain((heaps.len() > 16).then(|| say!(and_more, count = heaps.len() - 16)));
        Message::join([say!(parts_lesson)].into_iter().chain(lines), "\n  ")
    }
}
