//! A table of lists, drawn at random. No box of lists is small enough to fill, so each length gets
//! members as large as can be solved quickly: short lists show the members, and long ones the places.

use hashbrown::HashSet;

use super::data::{Data, Lists, summary};
use super::entries::{admits, entries};
use crate::base::{Budget, ErrorKind, MILLION, Result, Rng};
use crate::catalog::Ruleset;
use crate::game::Entry;
use crate::lang::{Field, Schema};
use crate::law::LawQuery;
use crate::law::guess::Sample;
use crate::math::{Natural, index};

const LONGEST: usize = 14;
/// The largest member of each rung. The first two have few members above the least, and in the first that is 0.
const TOPS: [u64; 17] = [2, 2, 1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 64, 128, 256, 1023];
/// How many positions a rung has at most, and the work that solving them may take.
const RUNG: usize = 160;
const WORK: u64 = 48 * MILLION;
/// The largest value of a free parameter, by how many there are.
pub(super) const LARGEST_PARAMETER: [i64; 4] = [1, 5, 3, 2];

type Rows = Vec<(Vec<u64>, Entry)>;

/// `settings` has the game for each choice of its `free` parameters.
pub(super) fn data(
    settings: &[(Ruleset, Vec<i64>)],
    free: &[String],
    query: &LawQuery,
    winners: bool,
) -> Result<Data> {
    let game = &settings[0].0;
    let schema = game.schema().cloned().unwrap_or_else(|| Schema::tuple(game.arity()));
    let (mut seen, mut unseen, mut facts) = (Vec::new(), Vec::new(), None);
    let (most, work) = (LARGEST_PARAMETER[free.len()], WORK / settings.len().div_ceil(2) as u64);
    for (game, setting) in settings {
        let ladders = Climber { game, schema: &schema, query, winners, work }.ladders()?;
        if free.is_empty() {
            facts = Some(summary(&ladders.concat().concat(), &query.budget)?.of_schema(&schema));
        }
        // The longest lists are held back, and the largest members of the others.
        let lengths = ladders.len() - ladders.len() / 4;
        for (length, rungs) in ladders.iter().enumerate() {
            for (step, rows) in rungs.iter().enumerate() {
                let is_seen = length < lengths
                    && (step == 0 || step + 1 < rungs.len())
                    && setting.iter().all(|&k| k < most.max(4));
                let sample = |(part, entry): &(Vec<u64>, Entry)| {
                    Sample::of(
                        part.iter().map(|&x| x as i64).chain(setting.iter().copied()).collect(),
                        *entry,
                    )
                };
                if is_seen { &mut seen } else { &mut unseen }
                    .extend(rows.iter().filter_map(sample));
            }
        }
    }
    let extent = |samples: &[Sample]| {
        let positions =
            samples.iter().map(|sample| &sample.variables[..sample.variables.len() - free.len()]);
        let fields =
            positions.flat_map(|position| schema.cut(position).map(move |cut| &position[cut]));
        fields.fold((0, 0), |(length, upto), field| {
            (field.len().max(length), field.iter().fold(upto, |upto, &x| x.max(upto)))
        })
    };
    let range = |samples: &[Sample]| match extent(samples) {
        (length, _) if schema.texts != 0 => {
            say!(range_of_drawn_words, count = samples.len(), length)
        }
        (length, upto) => say!(range_of_drawn, count = samples.len(), length, upto),
    };
    let (fitted, samples) = ((seen.len(), range(&seen)), [seen, unseen].concat());
    let reach = samples
        .iter()
        .filter(|sample| sample.variables.len() > 1 + free.len())
        .flat_map(|sample| &sample.variables)
        .copied()
        .max()
        .unwrap_or(0);
    Ok(Data {
        names: [&game.variables(), free].concat(),
        arity: schema.fields.len(),
        bounds: (extent(&samples).1, most),
        summary: facts,
        lists: Some(Lists { schema: schema.clone(), range: range(&samples), fitted, reach }),
        samples,
        ..Data::default()
    })
}

struct Climber<'a> {
    game: &'a Ruleset,
    schema: &'a Schema,
    query: &'a LawQuery,
    winners: bool,
    work: u64,
}

impl Climber<'_> {
    /// For each length that is within reach, its rungs.
    fn ladders(&self) -> Result<Vec<Vec<Rows>>> {
        let (mut ladders, mut rng) = (Vec::new(), Rng::with_seed(1));
        // A number in the rule may be a length.
        let usual = match self.query.literal.map(index) {
            Some(literal) if literal < 3 * LONGEST => LONGEST.max(literal + 2),
            _ => LONGEST,
        };
        for length in 0..=self.query.length.unwrap_or(usual).min(4 * LONGEST) {
            let (rungs, is_out_of_reach) = self.ladder(length, &mut rng)?;
            if rungs.is_empty() && is_out_of_reach {
                break;
            }
            ladders.extend((!rungs.is_empty()).then_some(rungs));
        }
        Ok(ladders)
    }

    /// The rungs of one length, and whether they end because the next took too long.
    fn ladder(&self, length: usize, rng: &mut Rng) -> Result<(Vec<Rows>, bool)> {
        let (mut rungs, mut known, LawQuery { upto, misere, budget, .. }) =
            (Vec::new(), HashSet::new(), self.query);
        for (step, top) in TOPS.into_iter().enumerate() {
            let top = top.min(upto.unwrap_or(top));
            let positions = self.draw(Shape { length, top, step }, &mut known, rng, budget)?;
            let parts: Vec<Vec<Natural>> = positions.iter().map(|part| natural(part)).collect();
            match budget.metered(self.work, |budget| {
                entries(self.game, &parts, (self.winners, *misere), budget)
            }) {
                (Ok(entries), spent) if spent <= self.work => {
                    rungs.extend(
                        (!parts.is_empty()).then(|| positions.into_iter().zip(entries).collect()),
                    );
                    if 2 * spent > self.work {
                        break;
                    }
                }
                (Err(error), _)
                    if matches!(error.kind(), ErrorKind::Input | ErrorKind::Cancelled) =>
                {
                    return Err(error);
                }
                _ => {
                    return budget
                        .check(phrase!(unit_positions), known.len() as u64)
                        .map(|()| (rungs, true));
                }
            }
        }
        Ok((rungs, false))
    }

    /// Positions of the game that are not yet `known`. Where it has few lists in no order, those
    /// in order, or with no repeats, are tried.
    fn draw(
        &self,
        shape: Shape,
        known: &mut HashSet<Vec<u64>>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<Vec<u64>>> {
        let (mover, mut found) = (self.game.engine().mover(budget), Vec::new());
        let letters = self.game.rule().and_then(|rule| rule.letters.as_deref()).unwrap_or_default();
        // Each lone member is wanted, since a law of one heap may show there.
        let wanted = if shape.length == 1 { RUNG.max(shape.top as usize) } else { RUNG };
        let tries = if shape.length == 1 { 12 * wanted } else { 2 * wanted };
        // Of several lists, the last may be shorter.
        let lists = self.schema.lists();
        let is_full = |at: usize| lists >> at > 1 || lists == 1 << at;
        for style in [
            Style::Any,
            Style::Rising,
            Style::Falling,
            Style::Distinct,
            Style::Climbing,
            Style::Dropping,
        ] {
            let mut admitted = 0;
            for _ in 0..tries {
                let field = |(at, &field): (usize, &Field)| match field {
                    Field::Number => vec![rng.u64(..=shape.top)],
                    _ if self.schema.is_text(at) => (0..shape.length)
                        .flat_map(|_| rng.choice(letters))
                        .map(|&code| code as u64)
                        .collect(),
                    _ if is_full(at) => shape.members(style, rng),
                    _ => Shape { length: rng.usize(..=shape.length), ..shape }.members(style, rng),
                };
                let mut part = self
                    .schema
                    .join(&self.schema.fields.iter().enumerate().map(field).collect::<Vec<_>>());
                self.schema.arrange(&mut part);
                if self.query.upto.is_some_and(|upto| part.iter().any(|&x| x > upto))
                    && self.schema.is_of_numbers()
                {
                    continue;
                }
                let is_known = known.contains(&part);
                let is_position = is_known || admits(&*mover, &natural(&part))?;
                admitted += usize::from(is_position);
                if is_position && !is_known && found.len() < wanted {
                    known.insert(part.clone());
                    found.push(part);
                }
            }
            budget.spend(tries * (300 + 50 * shape.length));
            if 4 * admitted >= tries {
                break;
            }
        }
        found.sort();
        Ok(found)
    }
}

fn natural(part: &[u64]) -> Vec<Natural> {
    part.iter().map(|&number| number.into()).collect()
}

#[derive(Clone, Copy)]
struct Shape {
    length: usize,
    top: u64,
    step: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Any,
    Rising,
    Falling,
    Distinct,
    /// Rising and falling, with no repeats.
    Climbing,
    Dropping,
}

impl Shape {
    fn members(self, style: Style, rng: &mut Rng) -> Vec<u64> {
        let least = rng.u64(..=self.top.min(self.step.min(1) as u64));
        let mut members = vec![least; self.length];
        if self.step < 2 {
            for _ in (0..rng.usize(..=3)).filter(|_| self.length > 0) {
                members[rng.usize(..self.length)] += rng.u64(..=self.top - least);
            }
        } else {
            // Equal members, and even ones, decide many a game, and are rare by chance.
            let (repeats, mask) = (rng.usize(..4) == 0, if rng.usize(..8) == 0 { !1 } else { !0 });
            for at in 0..self.length {
                let new = (rng.u64(least..=self.top) & mask).max(least);
                members[at] =
                    if repeats && at > 0 && rng.bool() { members[rng.usize(..at)] } else { new };
            }
        }
        if style != Style::Any {
            members.sort_unstable();
        }
        if matches!(style, Style::Distinct | Style::Climbing | Style::Dropping) {
            members.iter_mut().zip(0..).for_each(|(member, place)| *member += place);
        }
        match style {
            Style::Falling | Style::Dropping => members.reverse(),
            Style::Distinct => rng.shuffle(&mut members),
            _ => {}
        }
        members
    }
}
