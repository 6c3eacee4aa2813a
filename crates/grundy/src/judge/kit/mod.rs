//! The test kit: hard input for a problem, and a user's program against the truth.

mod own;
mod shrink;
mod stated;
mod stress;
mod traps;
mod trials;

use own::Kit;
pub(super) use stated::Space;
use stated::Stated;
pub use stress::{Failure, Run, Stress, StressReport};
use trials::Trials;

use super::problem::truth::Truth;
use super::{Case, Judge, Reading};
use crate::base::{Message, Result};

/// About the most numbers in one input besides its longest list, which keeps every judge's bound
/// on their total.
const MOST_NUMBERS: usize = 90_000;

fn size(case: &Case) -> usize {
    case.iter().map(Vec::len).sum()
}

/// A hard input, with what there is to say of it.
#[derive(Clone, Debug)]
pub struct Generated {
    input: String,
    notes: Vec<Message>,
}

impl Generated {
    /// The input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// How far it goes if that is short of the bounds, and any conjecture that it rests on.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }
}

impl Judge {
    /// An input within the judge's bounds, the same for the same `seed` on any 64-bit machine. It
    /// has the format's traps, the bounds themselves and near misses, and about half of its cases
    /// lose.
    ///
    /// # Errors
    /// If the budget runs out, or no case is within the bounds.
    pub fn generate(&self, seed: u64) -> Result<String> {
        self.generated(seed).map(|generated| generated.input)
    }

    /// The same input, with its notes.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    pub fn generated(&self, seed: u64) -> Result<Generated> {
        let mut trials = self.trials(seed)?;
        let cases = trials.generated(seed)?;
        Ok(Generated { input: trials.input(&cases), notes: trials.notes() })
    }

    fn trials(&self, seed: u64) -> Result<Box<dyn Trials + '_>> {
        Ok(match &self.reading {
            Reading::Own(format) => Box::new(Kit::new(format, &self.budget, seed)?),
            Reading::Stated(setup) => {
                Box::new(Stated::new(Truth::new(setup, self.conjecture, &self.budget), seed)?)
            }
        })
    }
}
