//! Tests for the formats that have a reader and traps of their own.

use super::shrink::{lowered, replaced, weight, with_less};
use super::trials::Trials;
use super::{MOST_NUMBERS, size};
use crate::base::{Budget, Result, Rng};
use crate::judge::Case;
use crate::judge::formats::{Format, Framing};
use crate::judge::recipe::Recipe;
use crate::judge::running;
use crate::math::Natural;

impl Format {
    /// Whether `case` is within the judge's bounds, and would not be taken for the end.
    fn allows(&self, case: &Case) -> bool {
        let closes =
            matches!(self.framing, Framing::UntilZeros(_)) && case[0].iter().all(Natural::is_zero);
        !closes && self.recipe.allows(case)
    }
}

/// Draws cases for one format.
#[derive(Clone)]
pub(super) struct Kit {
    format: &'static Format,
    budget: Budget,
    rng: Rng,
    traps: Vec<Case>,
    bounds: Vec<Case>,
    /// Losing cases that a table gave, where they are too few to hit upon.
    known_losses: Vec<Case>,
}

impl Kit {
    pub fn new(format: &'static Format, budget: &Budget, seed: u64) -> Result<Self> {
        let (recipe, mut rng) = (&format.recipe, Rng::with_seed(seed));
        let known_losses = recipe.known_losses(budget)?;
        let mut traps = recipe.traps(&known_losses, budget)?;
        let mut bounds =
            recipe.bounds(&mut rng, format.most_in_all.map_or(u64::MAX, |most| most as u64 / 2));
        [&mut traps, &mut bounds]
            .into_iter()
            .for_each(|cases| cases.retain(|case| format.allows(case)));
        Ok(Self { format, budget: budget.clone(), rng, traps, bounds, known_losses })
    }

    fn loses(&self, case: &Case) -> Result<bool> {
        if !self.known_losses.is_empty() {
            return Ok(self.known_losses.contains(case));
        }
        let answer = self.output(std::slice::from_ref(case))?;
        let answer = answer.lines().next().unwrap_or("");
        let Format { loss, recipe, .. } = self.format;
        Ok(answer == *loss
            || (matches!(recipe, Recipe::Sums | Recipe::Row) && answer.ends_with(loss)))
    }

    /// A case that loses or wins, as asked. Half of the wins are a loss with one number nudged.
    fn draw(&mut self, losing: bool) -> Result<Case> {
        loop {
            let is_near = !losing && self.rng.bool();
            let mut case = match self.rng.choice(&self.known_losses) {
                Some(known) if losing || is_near => known.clone(),
                _ => self.format.recipe.draw(&mut self.rng, losing || is_near, &self.budget)?,
            };
            let row = self.rng.usize(..case.len());
            if let Some(number) = self.rng.choice(&mut case[row]).filter(|_| is_near) {
                *number = if self.rng.bool() || number.is_zero() {
                    &*number + 1u8
                } else {
                    &*number - 1u8
                };
            }
            if self.format.allows(&case) && self.loses(&case)? == losing {
                return Ok(case);
            }
        }
    }

    /// The inputs that one bound fills: the longest list, as a loss and as a win, and the most cases.
    fn full_inputs(&mut self) -> Result<Vec<Vec<Case>>> {
        let Format { recipe, most_in_all, .. } = self.format;
        let mut inputs: Vec<_> =
            recipe.longest(&mut self.rng).into_iter().map(|case| vec![case]).collect();
        if let Some(most) = *most_in_all {
            let heaps: Vec<Case> =
                self.batch()?.iter().map(|case| vec![case[0][..1].into()]).collect();
            inputs.push(heaps.into_iter().cycle().take(most).collect());
        }
        Ok(inputs)
    }

    /// The cases of one input.
    fn batch(&mut self) -> Result<Vec<Case>> {
        let most = self.format.most_cases;
        let mut cases = Vec::new();
        for (special, share) in [(&mut self.bounds, 4), (&mut self.traps, 3)] {
            self.rng.shuffle(special);
            // With room for just a few cases, chance gives each sort its share.
            cases.extend(special.iter().take((most + self.rng.usize(..share)) / share).cloned());
        }
        cases.truncate(most);
        let mut losses =
            cases.iter().map(|case| self.loses(case).map(usize::from)).sum::<Result<usize>>()?;
        let mut numbers = 0;
        while cases.len() < most && numbers < MOST_NUMBERS {
            let losing = 2 * losses < cases.len() + usize::from(self.rng.bool());
            let case = self.draw(losing)?;
            (losses, numbers) = (losses + usize::from(losing), numbers + size(&case));
            cases.push(case);
        }
        self.rng.shuffle(&mut cases);
        Ok(cases)
    }

    fn output(&self, cases: &[Case]) -> Result<String> {
        let (input, mut answers) = (self.input(cases), Vec::new());
        running::run(
            (&mut input.as_bytes(), &mut answers),
            (false, true),
            &self.budget,
            |stream| self.format.answer_all(stream),
        )?;
        Ok(String::from_utf8_lossy(&answers).into())
    }
}

impl Trials for Kit {
    fn generated(&mut self, seed: u64) -> Result<Vec<Case>> {
        // An input that is as large as the judge allows has no room for anything else.
        if self.format.most_in_all.is_none() || seed % 3 != 2 {
            return self.batch();
        }
        let mut all = self.full_inputs()?;
        Ok(all.swap_remove((seed / 3 % all.len() as u64) as usize))
    }

    fn fixed(&mut self) -> Result<Vec<Vec<Case>>> {
        let mut fixed = [self.traps.clone(), self.bounds.clone()].concat();
        fixed.sort_by_cached_key(weight);
        // The inputs of a seed stay the same, whatever else is tried.
        let (full, lone) = (self.clone().full_inputs()?, fixed[..1].to_vec());
        Ok(fixed.chunks(self.format.most_cases).map(Vec::from).chain([lone]).chain(full).collect())
    }

    fn round(&mut self) -> Result<Vec<Vec<Case>>> {
        Ok(vec![self.batch()?])
    }

    fn input(&self, cases: &[Case]) -> String {
        let body: String = cases.iter().map(|case| self.format.recipe.write(case)).collect();
        match self.format.framing {
            Framing::Counted => format!("{}\n{body}", cases.len()),
            Framing::UntilZero => body + "0\n",
            Framing::UntilZeros(zeros) => body + &vec!["0"; zeros].join(" ") + "\n",
            Framing::UntilEnd | Framing::Single => body,
        }
    }

    fn answers(&mut self, cases: &[Case]) -> Result<Option<String>> {
        self.output(cases).map(Some)
    }

    fn smaller<'a>(&'a self, case: &'a Case) -> Box<dyn Iterator<Item = Case> + 'a> {
        let shorter = (0..case.len())
            .flat_map(move |at| with_less(&case[at]).map(move |row| replaced(case, at, row)));
        Box::new(
            with_less(case)
                .chain(shorter)
                .chain(lowered(case))
                .filter(|case| self.format.allows(case)),
        )
    }

    /// Where the outputs list moves, only an order that the statement gives counts.
    fn arrange(&self, cases: &[Case], [output, expected]: [&mut [&str]; 2]) {
        let (name, ends_moves) = (self.format.name, |line: &&str| !line.contains(' '));
        if !["hdu-2176", "hdu-2177"].contains(&name) {
            return;
        }
        let lists = output.split_mut(ends_moves).zip(expected.split_mut(ends_moves)).skip(1);
        for ((given, right), case) in lists.zip(cases) {
            let fixed = name == "hdu-2177"
                && right.first().is_some_and(|pair| is_equal_take(&case[0], pair));
            for moves in [given, right] {
                moves.get_mut(usize::from(fixed)..).unwrap_or_default().sort_unstable();
            }
        }
    }
}

/// Whether the same take from both `heaps` leaves `pair`. Each has its smaller heap first.
fn is_equal_take(heaps: &[Natural], pair: &str) -> bool {
    let left: Vec<Natural> = pair.split(' ').flat_map(str::parse).collect();
    &heaps[0] + &left[1] == &heaps[1] + &left[0]
}
