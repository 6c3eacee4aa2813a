//! Plays a rule as its code would, to learn whether that code is right and how long it takes.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::base::{Budget, Error, ErrorKind, Flow, Result, Rng, Stop};
use crate::lang::{Machine, Rule, Sink, Sum, each_of_run};

/// What a position costs beside its moves, in the time of one move.
const POSITION: u64 = 8;
const MOST_CELLS: u64 = 20_000_000;
const SAMPLES: u64 = 2000;
const MOST_CHECKED: u64 = 20_000_000;
/// The deepest that a search may go: a judge's stack can be as small as 1 MB.
const DEEPEST: usize = 3000;
const MOST_HELD: usize = 1 << 20;

/// The filling of a table.
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    /// The largest of each field.
    pub sides: Vec<i64>,
    /// For each way to turn the loops, as a bit for each that falls: whether options come first.
    orders: Vec<u32>,
    /// Whether no move makes any field larger.
    pub never_grows: bool,
    /// For one table, in the time of one move.
    pub steps: u64,
}

struct Watcher<'a> {
    sweep: &'a mut Sweep,
    machine: &'a Machine,
    from: &'a [i64],
    moves: u64,
}

impl Sink for Watcher<'_> {
    fn one(&mut self, sum: &Sum) -> Flow {
        self.moves += sum.copies.len().max(1) as u64;
        for part in sum.parts().filter(|_| {
            self.machine.rule.domain.is_empty() || self.machine.admits_all(sum).unwrap_or(true)
        }) {
            let differs = (0..part.len()).find(|&at| part[at] != self.from[at]);
            let rises = differs.map(|at| (at, part[at] > self.from[at]));
            self.sweep.orders.retain(|falling| {
                rises.is_some_and(|(at, rises)| (falling >> at & 1 == 1) == rises)
            });
            for ((side, &x), &from) in self.sweep.sides.iter_mut().zip(part).zip(self.from) {
                (*side, self.sweep.never_grows) =
                    (x.max(*side), self.sweep.never_grows && x <= from);
            }
        }
        if self.sweep.orders.is_empty() { Err(Stop::ENOUGH) } else { Ok(()) }
    }

    /// What holds of both ends of a straight run holds of all of it.
    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        if len < 3 || !machine.rule.domain.is_empty() {
            return each_of_run(self, sum, step, len, machine);
        }
        self.moves = self.moves.saturating_add((len - 2).saturating_mul(sum.copies.len() as u64));
        let leap: Vec<i64> = step.iter().map(|step| step.wrapping_mul(len as i64 - 1)).collect();
        each_of_run(self, sum, &leap, 2, machine)
    }
}

impl Sweep {
    /// The table up to `sides` or a little further, of each of `rules`, if some order fills them all.
    /// One of more than `most` steps is only estimated.
    pub fn of(
        rules: &[Arc<Rule>],
        sides: &[i64],
        most: u64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let mut sweep = Self {
            sides: sides.into(),
            orders: (0..1 << sides.len().min(8)).collect(),
            never_grows: true,
            steps: 0,
        };
        for _ in 0..3 {
            let sides = sweep.sides.clone();
            let cells =
                sides.iter().fold(1u64, |cells, &side| cells.saturating_mul(side as u64 + 1));
            if cells > MOST_CELLS {
                return Ok(Some(Self {
                    steps: cells.saturating_mul(POSITION).max(most + 1),
                    ..sweep
                }));
            }
            let (mut rng, mut checked) = (Rng::with_seed(0), 0u64);
            for rule in rules {
                let machine = Machine::new(rule.clone(), budget);
                let mut samples = (0..SAMPLES).map(|_| rng.u64(..cells));
                let Some(sampled) = sweep.visit(&machine, &sides, &mut samples, most)? else {
                    return Ok(None);
                };
                sweep.steps = sweep.steps.max((sampled / SAMPLES + POSITION).saturating_mul(cells));
                if sweep.steps > most {
                    return Ok(Some(sweep));
                }
                // The first is played in full. Others differ only in their parameters, and are sampled once that has taken long.
                let played = if checked < MOST_CHECKED { cells } else { cells.min(SAMPLES) };
                checked += sweep.steps;
                if sweep.visit(&machine, &sides, &mut (0..played), u64::MAX)?.is_none() {
                    return Ok(None);
                }
            }
            if sweep.sides == sides {
                return Ok(Some(sweep));
            }
        }
        Ok(None)
    }

    /// The loops that must fall, as a bit for each.
    pub fn falling(&self) -> u32 {
        self.orders[0]
    }

    /// The steps at these cells, counted up to `most`. A fault means that there is no such table.
    fn visit(
        &mut self,
        machine: &Machine,
        sides: &[i64],
        cells: &mut dyn Iterator<Item = u64>,
        most: u64,
    ) -> Result<Option<u64>> {
        let (mut from, mut moves, start) = (sides.to_vec(), 0u64, machine.work.get());
        let steps = |moves: u64| moves.max((machine.work.get() - start) / 4);
        machine.allowance.set(start.saturating_add(most.saturating_mul(4)));
        for mut cell in cells {
            for (x, &side) in from.iter_mut().zip(sides) {
                (*x, cell) = ((cell % (side as u64 + 1)) as i64, cell / (side as u64 + 1));
            }
            let mut watcher = Watcher { sweep: self, machine, from: &from, moves: 0 };
            let flow = machine
                .admits(&from)
                .and_then(|is| if is { machine.all_moves(&from, &mut watcher) } else { Ok(()) });
            moves = moves.saturating_add(watcher.moves);
            match flow.or_else(Stop::into_result) {
                Err(_) if machine.is_spent() => return Ok(Some(u64::MAX)),
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                Ok(()) if !self.orders.is_empty() => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(steps(moves)))
    }
}

/// How many options a search from each of `roots` looks up, unless that is more than `most`.
/// With `winners`, it stops at the first that loses.
///
/// # Errors
/// If play can cycle, or lasts too long for a search.
pub(crate) fn lookups(
    rule: &Rule,
    roots: &[Vec<i64>],
    winners: bool,
    most: u64,
    budget: &Budget,
) -> Result<Option<u64>> {
    let [first, later] =
        [rule.first(), rule].map(|stage| Machine::plain(Arc::new(stage.clone()), budget));
    let mut search = Search::new(&later, winners, most);
    for root in roots {
        if let Err(stop) = search.visit(if rule.opening.is_some() { &first } else { &later }, root)
        {
            return stop.into_result().map(|()| None);
        }
    }
    Ok(Some(most - search.left))
}

/// Refuses a rule if `most` lookups show that play from one of `roots` can cycle. A search for the winner
/// may pass a cycle by in one order of moves, and its code run into it in another.
pub(crate) fn check_ends(
    rule: &Rule,
    roots: impl Iterator<Item = Vec<i64>>,
    most: u64,
    budget: &Budget,
) -> Result<()> {
    let [first, later] =
        [rule.first(), rule].map(|stage| Machine::plain(Arc::new(stage.clone()), budget));
    let mut search = Search::new(&later, false, most);
    for root in roots.filter(|root| first.admits(root).unwrap_or(false)) {
        if let Err(stop) = search.spend(1).and_then(|()| search.visit(&first, &root)) {
            return if search.has_cycled { stop.into_result() } else { Ok(()) };
        }
    }
    Ok(())
}

struct Search<'a> {
    later: &'a Machine,
    /// Whether each position wins, or `None` while that is being worked out.
    known: HashMap<Vec<i64>, Option<bool>>,
    winners: bool,
    left: u64,
    /// How many options the positions on the way to this one have.
    held: usize,
    has_cycled: bool,
}

/// A position on the way to the one in hand, and how far its options have been looked up.
struct Frame {
    position: Vec<i64>,
    options: Vec<Sum>,
    /// The index of the next option, and of its next part.
    next: (usize, usize),
    /// What one look-up costs beside itself.
    each: u64,
    wins: bool,
}

impl<'a> Search<'a> {
    fn new(later: &'a Machine, winners: bool, left: u64) -> Self {
        Self { later, known: HashMap::new(), winners, left, held: 0, has_cycled: false }
    }

    fn spend(&mut self, lookups: u64) -> Flow {
        self.left = self.left.checked_sub(lookups).ok_or(Stop::ENOUGH)?;
        Ok(())
    }

    fn open(&mut self, machine: &Machine, position: &[i64]) -> Result<Frame, Stop> {
        let (mut options, later, before) = (Vec::new(), self.later, machine.work.get());
        machine.allowance.set(before.saturating_add(self.left.saturating_mul(100)));
        let listed = machine.all_moves(position, &mut |sum: &Sum| {
            options.extend(later.admits_all(sum)?.then(|| sum.clone()));
            if options.len() as u64 > self.left || options.len() + self.held > MOST_HELD {
                Err(Stop::ENOUGH)
            } else {
                Ok(())
            }
        });
        listed.map_err(|stop| if machine.is_spent() { Stop::ENOUGH } else { stop })?;
        // Moves that a test turns down are cheaper than those that are looked up.
        let each = (machine.work.get() - before) / 100 / (options.len() as u64 + 1);
        self.spend(each)?;
        self.held += options.len();
        Ok(Frame { position: position.into(), options, next: (0, 0), each, wins: false })
    }

    /// It keeps its own stack, since a browser's is too small for the longest play.
    fn visit(&mut self, machine: &Machine, root: &[i64]) -> Flow {
        let mut path = vec![self.open(machine, root)?];
        while let Some(mut frame) = path.pop() {
            if let Some(part) = self.next_unknown(&mut frame, path.len() + 1)? {
                self.known.insert(part.clone(), None);
                path.extend([frame, self.open(self.later, &part)?]);
                continue;
            }
            self.held -= frame.options.len();
            if let Some(parent) = path.last_mut() {
                parent.wins |= !frame.wins;
                self.known.insert(frame.position, Some(frame.wins));
            }
        }
        Ok(())
    }

    /// Looks up the parts of a frame's options, which lie at `depth`, as far as they are known.
    fn next_unknown(&mut self, frame: &mut Frame, depth: usize) -> Result<Option<Vec<i64>>, Stop> {
        while let Some(option) = frame.options.get(frame.next.0) {
            frame.wins |= option.copies.is_empty();
            for part in option.parts().skip(frame.next.1) {
                frame.next.1 += 1;
                self.spend(1 + frame.each + part.len() as u64 / 8)?;
                let cause = match self.known.get(part) {
                    Some(&Some(wins)) => {
                        frame.wins |= !wins;
                        continue;
                    }
                    Some(None) => {
                        self.has_cycled = true;
                        say!(program_cycles)
                    }
                    None if depth > DEEPEST => say!(program_too_deep, most = DEEPEST),
                    None => return Ok(Some(part.into())),
                };
                return Err(Error::new(ErrorKind::OutOfReach, cause).into());
            }
            if frame.wins && self.winners {
                break;
            }
            frame.next = (frame.next.0 + 1, 0);
        }
        Ok(None)
    }
}
