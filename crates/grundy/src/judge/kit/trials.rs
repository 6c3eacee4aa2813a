//! What `gen` and a stress test need of a problem.

use crate::base::{Message, Result};
use crate::judge::Case;

pub(super) trait Trials {
    /// The cases of the input that `gen` writes.
    fn generated(&mut self, seed: u64) -> Result<Vec<Case>>;

    /// The inputs that every test starts with, the smallest first.
    fn fixed(&mut self) -> Result<Vec<Vec<Case>>>;

    /// The next inputs at random.
    fn round(&mut self) -> Result<Vec<Vec<Case>>>;

    /// The text of an input of `cases`.
    fn input(&self, cases: &[Case]) -> String;

    /// The right output, unless `cases` are no input that has one.
    fn answers(&mut self, cases: &[Case]) -> Result<Option<String>>;

    /// Cases a step smaller than `case`, the boldest steps first.
    fn smaller<'a>(&'a self, case: &'a Case) -> Box<dyn Iterator<Item = Case> + 'a>;

    /// Puts the lines of both outputs in one order, wherever any order is right.
    fn arrange(&self, _cases: &[Case], _outputs: [&mut [&str]; 2]) {}

    /// The law that the answers to `cases` rest on, if it is only conjectured.
    fn conjecture(&mut self, _cases: &[Case]) -> Result<Option<Message>> {
        Ok(None)
    }

    /// How far the tests go and what they rest on, where that needs saying.
    fn notes(&self) -> Vec<Message> {
        Vec::new()
    }
}
