//! Defines a game and solves it: knock down one pin, or two that stand side by side.

use grundy::{Flow, Game, Solver, Visitor};

struct Kayles;

impl Game for Kayles {
    type Position = u32;

    fn options(&self, &pins: &u32, visit: &mut impl Visitor<u32>) -> Flow {
        for standing in pins.saturating_sub(2)..pins {
            for left in 0..=standing / 2 {
                visit.sum(&[left, standing - left])?;
            }
        }
        Ok(())
    }
}

fn main() -> grundy::Result<()> {
    let mut solver = Solver::new(Kayles);
    println!("A row of 100 pins has value {}.", solver.value(&100)?);
    println!("From rows of 5 and 7, move to any of {:?}.", solver.winning_moves(&[5, 7])?);
    Ok(())
}
