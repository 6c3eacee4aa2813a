//! Lists a monoid's elements by the least sums that have them.

use crate::base::{Budget, Result};
use crate::proof::quotient::{Actions, Monoid, Sum};

const UNLISTED: u32 = u32::MAX;

/// The elements that some components generate, in the order of their least sums. Until it is listed,
/// an element is known by a *code*, and that of the identity is 0.
pub(super) struct Listing {
    pub codes: Vec<u32>,
    /// For each code, its element.
    elements: Vec<u32>,
    /// For each element, its least sum: an earlier element's, and one more component.
    pub steps: Vec<(u32, u32)>,
    /// The components that added elements.
    pub generators: Vec<u32>,
}

impl Listing {
    /// Each of `components` is given by its code, and all codes are below `size`.
    pub fn new(
        size: usize,
        components: &[u32],
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut codes, mut steps, mut generators) = (vec![0], vec![(0, 0)], Vec::new());
        let mut elements = vec![UNLISTED; size];
        elements[0] = 0;
        for (component, &own) in (0..).zip(components) {
            if elements[own as usize] != UNLISTED {
                continue;
            }
            generators.push(component);
            let mut earlier = 0;
            while let Some(&code) = codes.get(earlier as usize) {
                let code = product(code, own);
                if elements[code as usize] == UNLISTED {
                    elements[code as usize] = codes.len() as u32;
                    codes.push(code);
                    steps.push((earlier, component));
                }
                earlier += 1;
                if earlier % (1 << 16) == 0 {
                    budget.check(phrase!(unit_elements), codes.len() as u64)?;
                }
            }
        }
        Ok(Self { codes, elements, steps, generators })
    }

    /// The same, where the codes are the elements of `monoid`.
    pub fn of(monoid: &Monoid, components: &[u32], budget: &Budget) -> Result<Self> {
        Self::new(monoid.order(), components, |x, y| monoid.product(x, y), budget)
    }

    #[inline]
    pub fn element(&self, code: u32) -> u32 {
        self.elements[code as usize]
    }

    /// The least sum that has `element`.
    pub fn sum(&self, element: u32) -> Sum {
        let elements = std::iter::successors(Some(element), |&x| Some(self.steps[x as usize].0));
        elements.take_while(|&x| x != 0).map(|x| self.steps[x as usize].1).collect()
    }

    /// The listed monoid, given as for [`new`](Self::new), with the elements that lose.
    pub fn actions(
        &self,
        components: &[u32],
        product: impl Fn(u32, u32) -> u32,
        losing: Vec<bool>,
        budget: &Budget,
    ) -> Result<Actions> {
        let row = |&generator: &u32| {
            let own = components[generator as usize];
            budget.check(phrase!(unit_elements), self.codes.len() as u64)?;
            Ok(self.codes.iter().map(|&code| self.element(product(code, own))).collect())
        };
        Ok(Actions { rows: self.generators.iter().map(row).collect::<Result<_>>()?, losing })
    }
}
