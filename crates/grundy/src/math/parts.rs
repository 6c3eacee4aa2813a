//! The numbers of a sum, with the end of each of its parts.

/// What a move leaves. The parts may differ in length.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a, T = u64> {
    pub numbers: &'a [T],
    ends: Ends<'a>,
}

#[derive(Clone, Copy)]
enum Ends<'a> {
    Every(usize),
    At(&'a [usize]),
}

impl<'a, T> Parts<'a, T> {
    /// One part, or none if there are no numbers.
    pub fn one(numbers: &'a [T]) -> Self {
        Self::of_length(numbers.len().max(1), numbers)
    }

    pub fn heaps(numbers: &'a [T]) -> Self {
        Self::of_length(1, numbers)
    }

    pub fn of_length(len: usize, numbers: &'a [T]) -> Self {
        Self { numbers, ends: Ends::Every(len) }
    }

    pub fn ending_at(ends: &'a [usize], numbers: &'a [T]) -> Self {
        Self { numbers, ends: Ends::At(ends) }
    }
}

impl<'a, T> Iterator for Parts<'a, T> {
    type Item = &'a [T];

    #[inline]
    fn next(&mut self) -> Option<&'a [T]> {
        let len = match &mut self.ends {
            Ends::Every(len) => *len,
            // The last end is that of all the numbers, so it tells how many are gone.
            Ends::At(ends) => {
                let gone = ends.last()? - self.numbers.len();
                ends.split_off_first()? - gone
            }
        };
        self.numbers.split_off(..len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_may_differ_in_length() {
        let numbers = [1, 2, 3, 4];
        let uneven: Vec<&[u64]> = Parts::ending_at(&[1, 1, 4], &numbers).collect();
        assert_eq!(uneven, [&[1][..], &[], &[2, 3, 4]]);
        assert!(Parts::of_length(2, &numbers).eq([&[1, 2], &[3, 4]]));
        assert_eq!((Parts::one(&numbers).count(), Parts::<u64>::one(&[]).count()), (1, 0));
    }
}
