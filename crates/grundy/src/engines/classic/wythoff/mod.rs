//! Wythoff's game: two heaps; take any amount from one, or the same amount from both.

mod pairs;
mod values;

use hashbrown::HashMap;

pub(crate) use pairs::{losing_options, losing_pair, wins, wins_small};
use values::{Columns, Lines};

use super::fraenkel::Fraenkel;
use super::game::Classic;
use crate::base::{Budget, Flow, Result};
use crate::game::{
    Computed, Engine, Filler, KnownLaw, Mover, Moves, Need, Plan, Sink, Site, Study,
};
use crate::lang::formula::Formula;
use crate::lang::{Binary, Expr};
use crate::math::{Brief, Natural, Nimber, Parts};

/// The largest table, in positions, that is built for a value that the verdict can do without.
const CHEAP_TABLE: u64 = 1 << 22;
/// The largest table that is built for a part of a sum.
const LARGEST_TABLE: u64 = 1 << 28;

#[derive(Debug)]
pub(crate) struct Wythoff;

impl Mover for Wythoff {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        Fraenkel { slack: Natural::ONE }.options(part, &mut |left| visit(Parts::one(left)))
    }
}

impl Engine for Wythoff {
    fn takes(&self, part: &[Natural], amount: &Natural) -> Option<Vec<Vec<Natural>>> {
        let left = |(heap, is_taken): (&Natural, bool)| {
            if is_taken { (heap >= amount).then(|| heap - amount) } else { Some(heap.clone()) }
        };
        let ways = [[true, false], [false, true], [true, true]];
        Some(ways.into_iter().filter_map(|way| part.iter().zip(way).map(left).collect()).collect())
    }

    fn mover(&self, _: &Budget) -> Box<dyn Mover + Send> {
        Box::new(Self)
    }

    fn name(&self) -> String {
        "wythoff".into()
    }

    fn arity(&self) -> usize {
        2
    }

    fn study(&self, parts: &[&[Natural]], need: Need, budget: &Budget) -> Result<Box<dyn Study>> {
        let mut tables = HashMap::new();
        let mut held = 0;
        for part in parts {
            let Some((short, long)) = sides(part).filter(|&(short, _)| short > 0) else { continue };
            let positions = (short as u64 + 1) * (long as u64 + 1);
            let bytes = held + Lines::bytes(short, long);
            let fits = budget.hold(bytes, || format!("the Wythoff table to ({short}, {long})"));
            let wanted = match need {
                Need::Winner => {
                    positions <= CHEAP_TABLE && fits.is_ok() && wins(&part[0], &part[1])
                }
                Need::Value => positions <= LARGEST_TABLE,
            };
            if wanted && !tables.contains_key(&(short, long)) {
                fits?;
                tables.insert((short, long), Lines::compute(short, long, budget)?);
                held += 4 * (2 * short + long) as u64;
            }
        }
        Ok(Box::new(Tabled { tables }))
    }

    fn tabulate(&self, plan: &Plan, budget: &Budget) -> Result<Box<dyn Filler>> {
        if plan.winners {
            return Computed::filler(plan, |pair| wins_small(pair[0], pair[1]).into());
        }
        let last = plan.side - 1;
        budget.hold(Lines::bytes(last, last) + 2 * plan.len as u64, || {
            format!("a table up to {last}")
        })?;
        // The game is symmetric, so the sweep's columns serve as the table's rows.
        let mut sweep = Columns::new(last);
        Computed::filler(plan, move |pair| {
            if pair[1] == 0 {
                sweep.next_column();
            }
            sweep.values[pair[1] as usize].into()
        })
    }

    fn known_law(&self, _: bool) -> Option<KnownLaw> {
        let [smaller, larger] =
            [Binary::Min, Binary::Max].map(|op| Expr::slot(0).op(op, Expr::slot(1)));
        let term = smaller.clone().is((larger - smaller).times_surd([1, 5, 2]));
        let law = KnownLaw::new(
            "(a, b) loses exactly when min(a, b) = floor(|a - b| x (1 + sqrt 5) / 2)",
            "Wythoff's theorem of 1907; no formula is known for the other values",
        );
        Some(KnownLaw { formula: Some(Formula::new(&["a", "b"], term)), ..law })
    }

    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> String {
        let (first, second) = (&from[0] - &to[0], &from[1] - &to[1]);
        if second.is_zero() {
            format!("take {first}{}", site.from_heap(0))
        } else if first.is_zero() {
            format!("take {second}{}", site.from_heap(1))
        } else if site.total == 2 {
            format!("take {first} from both heaps")
        } else {
            format!("take {first} from each of heaps {} and {}", site.heap(0), site.heap(1))
        }
    }
}

/// The smaller and the larger heap, if a table could reach them.
fn sides(part: &[Natural]) -> Option<(usize, usize)> {
    let side = |heap| u32::try_from(heap).ok().filter(|&side| u64::from(side) < LARGEST_TABLE);
    let (x, y) = (side(&part[0])? as usize, side(&part[1])? as usize);
    Some((x.min(y), x.max(y)))
}

struct Tabled {
    tables: HashMap<(usize, usize), Lines>,
}

impl Tabled {
    fn table(&self, part: &[Natural]) -> Option<&Lines> {
        self.tables.get(&sides(part)?)
    }
}

impl Study for Tabled {
    fn method(&self) -> String {
        if self.tables.is_empty() { "Wythoff formula" } else { "Wythoff formula and table" }.into()
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        if part.iter().any(Natural::is_zero) {
            return Some((&part[0] + &part[1]).into());
        }
        match self.table(part) {
            Some(lines) => lines.along.last().map(|&value| u64::from(value).into()),
            None => (!wins(&part[0], &part[1])).then_some(Nimber::ZERO),
        }
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (x, y) = (&part[0], &part[1]);
        let mut push = |short: Natural, long: Natural| {
            moves.push(if x <= y { [short, long] } else { [long, short] });
        };
        if target.is_zero() {
            pairs::losing_options(x, y).into_iter().for_each(|option| moves.push(option));
        } else if x.is_zero() || y.is_zero() {
            if target.as_natural() < x.max(y) {
                push(Natural::ZERO, target.as_natural().clone());
            }
        } else if let Some(lines) = self.table(part) {
            // A value occurs at most once on a line, whose last entry is the position itself.
            let find = |line: &[u32]| {
                let options = &line[..line.len() - 1];
                options.iter().position(|&value| Some(value.into()) == target.to_u64())
            };
            let (short, long) = (x.min(y), x.max(y));
            if let Some(left) = find(&lines.diagonal) {
                push(left.into(), long - short + left);
            }
            if let Some(left) = find(&lines.across) {
                push(left.into(), long.clone());
            }
            if let Some(left) = find(&lines.along) {
                push(short.clone(), left.into());
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn reason(&self, part: &[Natural]) -> String {
        let (least, difference) = least_and_difference(part);
        let goal = pairs::smaller(&difference);
        let finding =
            if goal == *least { "as here".into() } else { format!("not {}", Brief(least)) };
        format!(
            "heaps that differ by {0} lose exactly when the smaller is \
             floor({0} x golden ratio) = {1}, {finding}.",
            Brief(&difference).to_string(),
            Brief(&goal),
        )
    }

    fn working(&self, part: &[Natural]) -> String {
        let pair = show_pair(&part[0], &part[1]);
        match self.value(part) {
            Some(value) if value.is_zero() => format!("{pair} is a losing pair, of value 0"),
            Some(value) => format!("{pair} has value {}", Brief(value.as_natural())),
            None => format!("{pair} is no losing pair, and too large for a table of values"),
        }
    }

    fn lesson(&self, part: &[Natural]) -> String {
        let (x, y) = (&part[0], &part[1]);
        let (_, difference) = least_and_difference(part);
        let mut lesson = String::from(
            "The losing pairs are (0, 0), (1, 2), (3, 5), (4, 7), ...: each starts at the least\n\
             unused number, and its difference d is one more than the last. The smaller heap is\n\
             floor(d x golden ratio). No move joins two of them, since they share no heap and no\n\
             difference, and any other position has a move to one.\n\nThe nearest losing pairs:\n",
        );
        let mut d = if difference.is_zero() { Natural::ZERO } else { &difference - 1u8 };
        while d <= &difference + 1u8 {
            let smaller = pairs::smaller(&d);
            let note = if d == difference { "  <- the difference here" } else { "" };
            lesson +=
                &format!("  d = {}: {}{note}\n", Brief(&d), show_pair(&smaller, &(&smaller + &d)));
            d += 1u8;
        }
        let here = show_pair(x, y);
        if !wins(x, y) {
            return lesson
                + &format!("\n{here} is one of them, so every move leaves a winning position.");
        }
        let reach = |left: &Natural, now| if left < now { "one move away" } else { "out of reach" };
        let (for_x, for_y) = (pairs::partner(x), pairs::partner(y));
        let least = pairs::smaller(&difference);
        let level = if x <= y {
            [&least, &(&least + &difference)]
        } else {
            [&(&least + &difference), &least]
        };
        lesson += &format!("\nFrom {here}, each kind of move has one losing pair to aim at:\n");
        lesson += &format!(
            "  keep the difference: {}, {}\n",
            show_pair(level[0], level[1]),
            reach(level[0], x)
        );
        lesson +=
            &format!("  keep the second heap: {}, {}\n", show_pair(&for_y, y), reach(&for_y, x));
        lesson + &format!("  keep the first heap: {}, {}", show_pair(x, &for_x), reach(&for_x, y))
    }
}

fn least_and_difference(part: &[Natural]) -> (&Natural, Natural) {
    let (x, y) = (&part[0], &part[1]);
    (x.min(y), x.max(y) - x.min(y))
}

fn show_pair(x: &Natural, y: &Natural) -> String {
    format!("({}, {})", Brief(x), Brief(y))
}
