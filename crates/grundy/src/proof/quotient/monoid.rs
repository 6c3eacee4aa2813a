//! Finite commutative monoids, some of whose elements lose.

use crate::base::threads::side_by_side;
use crate::base::{Budget, Error, ErrorKind, Result};

/// An element's number, as a table holds it. The identity is 0.
pub(super) type Element = u16;

/// The length of each thread's share of `len` items, which take `work` steps in all.
pub(super) fn share(len: usize, work: usize, budget: &Budget) -> usize {
    const WORTH_A_THREAD: usize = 300_000;
    len.div_ceil((work / WORTH_A_THREAD).clamp(1, budget.thread_count())).max(1)
}

/// A monoid as an automaton: for each generator, what it takes each element to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Actions {
    pub rows: Vec<Vec<u32>>,
    pub losing: Vec<bool>,
}

impl Actions {
    /// Whether the rows are those of a commutative monoid: they commute, and reach every element.
    pub fn are_sound(&self, budget: &Budget) -> Result<bool> {
        let order = self.losing.len();
        let fits = |row: &Vec<u32>| row.len() == order && row.iter().all(|&x| (x as usize) < order);
        if order == 0 || !self.rows.iter().all(fits) {
            return Ok(false);
        }
        for (at, f) in self.rows.iter().enumerate() {
            budget.check(phrase!(unit_elements), order as u64)?;
            let commutes = |g: &Vec<u32>| (0..order).all(|x| f[g[x] as usize] == g[f[x] as usize]);
            if !self.rows[..at].iter().all(commutes) {
                return Ok(false);
            }
        }
        Ok(self.steps().len() + 1 == order)
    }

    /// A way to each element from an earlier one: that one, a generator, and the element.
    fn steps(&self) -> Vec<[usize; 3]> {
        let (mut steps, mut is_reached) = (vec![[0; 3]], vec![false; self.losing.len()]);
        is_reached[0] = true;
        let mut done = 0;
        while let Some(&[_, _, from]) = steps.get(done) {
            for (generator, row) in self.rows.iter().enumerate() {
                let to = row[from] as usize;
                if !std::mem::replace(&mut is_reached[to], true) {
                    steps.push([from, generator, to]);
                }
            }
            done += 1;
        }
        steps.split_off(1)
    }

    /// Merges the elements that no product tells apart, and gives each one's new number. The
    /// classes keep the order of their first members.
    pub fn reduced(&self, budget: &Budget) -> Result<(Self, Vec<u32>)> {
        let mut classes: Vec<u32> =
            self.losing.iter().map(|&x| (x != self.losing[0]).into()).collect();
        let mut count = 1 + usize::from(classes.contains(&1));
        // As the generators commute, what one of them cannot split stays so while the others split it.
        for row in &self.rows {
            while let (finer, more) = split(&classes, count, row)
                && more > count
            {
                (classes, count) = (finer, more);
                budget.spend(10 * classes.len());
                budget.check(phrase!(unit_elements), classes.len() as u64)?;
            }
        }
        let mut firsts = Vec::new();
        for (element, &class) in classes.iter().enumerate() {
            firsts.extend((class as usize == firsts.len()).then_some(element));
        }
        let merged = |row: &Vec<u32>| firsts.iter().map(|&x| classes[row[x] as usize]).collect();
        let losing = firsts.iter().map(|&x| self.losing[x]).collect();
        Ok((Self { rows: self.rows.iter().map(merged).collect(), losing }, classes))
    }
}

/// Parts each of `count` classes by the class that `row` leads to.
fn split(classes: &[u32], count: usize, row: &[u32]) -> (Vec<u32>, usize) {
    const NONE: u32 = u32::MAX;
    // For each new class, where it leads, and the one before it that came from the same old class.
    let (mut latest, mut made) = (vec![NONE; count], Vec::<(u32, u32)>::new());
    let finer = classes.iter().zip(row).map(|(&class, &to)| {
        let (target, head) = (classes[to as usize], &mut latest[class as usize]);
        let mut found = *head;
        while found != NONE && made[found as usize].0 != target {
            found = made[found as usize].1;
        }
        if found == NONE {
            found = made.len() as u32;
            made.push((target, std::mem::replace(head, found)));
        }
        found
    });
    (finer.collect(), made.len())
}

/// A monoid with its whole table of products.
#[derive(Clone, Debug)]
pub(crate) struct Monoid {
    products: Vec<Element>,
    pub losing: Vec<bool>,
}

impl Monoid {
    /// The actions must be [sound](Actions::are_sound).
    pub fn new(actions: &Actions, budget: &Budget) -> Result<Self> {
        let order = actions.losing.len();
        if order > Element::MAX.into() {
            return Err(Self::too_large());
        }
        budget.hold(3 * (order as u64).pow(2), || say!(for_monoid, order))?;
        budget.spend(order * order);
        let mut products = vec![0; order * order];
        (0..order).for_each(|x| products[x] = x as Element);
        // Each row comes from an earlier one, so a thread takes some columns of them all.
        let (steps, width) = (actions.steps(), share(order, order * order, budget));
        let mut shares: Vec<Vec<&mut [Element]>> =
            (0..order.div_ceil(width)).map(|_| Vec::new()).collect();
        for row in products.chunks_mut(order) {
            shares.iter_mut().zip(row.chunks_mut(width)).for_each(|(share, part)| share.push(part));
        }
        let fill = |mut rows: Vec<&mut [Element]>| {
            for (done, &[from, generator, to]) in steps.iter().enumerate() {
                if done % 256 == 255 {
                    budget.check(phrase!(unit_elements), order as u64)?;
                }
                let (filled, by) = (std::mem::take(&mut rows[to]), &actions.rows[generator]);
                filled
                    .iter_mut()
                    .zip(&*rows[from])
                    .for_each(|(to, &from)| *to = by[from as usize] as Element);
                rows[to] = filled;
            }
            Ok(())
        };
        side_by_side(shares, fill).into_iter().collect::<Result<()>>()?;
        Ok(Self { products, losing: actions.losing.clone() })
    }

    pub fn too_large() -> Error {
        Error::new(ErrorKind::OutOfReach, say!(monoid_too_large, most = u32::from(Element::MAX)))
    }

    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// The products of `x` with every element.
    #[inline]
    pub(super) fn row(&self, x: u32) -> &[Element] {
        &self.products[x as usize * self.order()..][..self.order()]
    }

    #[inline]
    pub fn product(&self, x: u32, y: u32) -> u32 {
        self.products[x as usize * self.order() + y as usize].into()
    }

    /// The element of a sum of components, which have these `elements`.
    pub fn of_sum(&self, sum: &[u32], elements: &[u32]) -> u32 {
        sum.iter().fold(0, |x, &part| self.product(x, elements[part as usize]))
    }

    /// The least power of `x` that a higher one equals.
    pub fn index(&self, x: u32) -> usize {
        let mut powers = vec![0];
        loop {
            let next = self.product(powers[powers.len() - 1], x);
            match powers.iter().position(|&power| power == next) {
                Some(index) => return index,
                None => powers.push(next),
            }
        }
    }
}
