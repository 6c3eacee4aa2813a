//! The value of every Chomp position within a shape, in the lexicographic order of the rows.
//!
//! A deeper bite in a row is the shallowest one followed by another in that row. So the values that
//! bites in a row reach are those for the position one shallowest bite on, and that position's own.
//! Each row keeps such a set for every arrangement of the rows below it, and a position costs one
//! union a row, where looking at its moves would cost one look-up a cell.

use crate::base::{Budget, Error, ErrorKind, Keeper, Result, damaged};

pub(super) struct ChompTable {
    shape: Vec<usize>,
    /// `before[row][length]` counts the arrangements of the rows from `row` on in which it is shorter.
    before: Vec<Vec<usize>>,
    values: Vec<u32>,
}

impl ChompTable {
    /// `shape` has the rows' lengths, none 0. It is quickest with no more rows than columns.
    pub fn new(shape: &[usize], name: String, budget: &Budget) -> Result<Self> {
        let too_large = || Error::new(ErrorKind::Memory, say!(board_too_large_for_table));
        let cells = shape
            .iter()
            .try_fold(0usize, |cells, &length| cells.checked_add(length))
            .filter(|&cells| u32::try_from(cells).is_ok())
            .ok_or_else(too_large)?;
        budget.hold(12 * cells as u64, || say!(for_chomp_table))?;
        let mut before = vec![vec![0, 1]];
        for &longest in shape.iter().rev() {
            let (below, mut counts) = (&before[before.len() - 1], vec![0usize]);
            for length in 0..=longest {
                counts.push(
                    counts[length]
                        .checked_add(below[(length + 1).min(below.len() - 1)])
                        .ok_or_else(too_large)?,
                );
            }
            before.push(counts);
        }
        before.reverse();
        // A value is below the number of cells.
        let (words, positions) = (cells.div_ceil(64), before[0][shape[0] + 1]);
        let totals = before[1..].iter().map(|counts| counts[counts.len() - 1]);
        let sets: u128 = totals.map(|total| total as u128).sum();
        let bytes = u64::try_from(8 * words as u128 * sets + 4 * positions as u128)
            .map_err(|_| too_large().with_hint(say!(no_machine_has)))?;
        budget.hold(bytes, || say!(for_chomp_table))?;
        // The memory limit may be above what one allocation can have.
        isize::try_from(bytes).map_err(|_| too_large())?;

        let mut table = Self { shape: shape.into(), values: Vec::with_capacity(positions), before };
        let mut keeper = budget.keeper(name);
        keeper.as_ref().map(|keeper| table.load(keeper, cells)).transpose()?;
        let (saved, mut sets) = (table.values.len(), vec![0; sets as usize * words]);
        let filled = match words {
            1 => table.fill(1, &mut sets, &mut keeper, budget),
            2 => table.fill(2, &mut sets, &mut keeper, budget),
            3 => table.fill(3, &mut sets, &mut keeper, budget),
            _ => table.fill(words, &mut sets, &mut keeper, budget),
        };
        if let Some(keeper) = keeper.as_mut().filter(|_| table.values.len() > saved) {
            table.save(keeper)?;
        }
        filled.map(|()| table)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn value(&self, rows: &[usize]) -> u32 {
        self.values
            [rows.iter().zip(&self.before).map(|(&length, counts)| counts[length]).sum::<usize>()]
    }

    /// Inlined, so that a small number of `words` is a constant.
    #[inline(always)]
    fn fill(
        &mut self,
        words: usize,
        sets: &mut [u64],
        keeper: &mut Option<Keeper>,
        budget: &Budget,
    ) -> Result<()> {
        let (height, total) = (self.shape.len(), self.before[0][self.shape[0] + 1]);
        let mut starts = vec![0];
        for counts in &self.before[1..height] {
            starts.push(starts[starts.len() - 1] + counts[counts.len() - 1]);
        }
        // A row's set for the position of rank `at` is number `at + shifts[row]`, as far as that wraps.
        let (mut rows, mut shifts) = (vec![0; height], starts.clone());
        let (mut changed, mut work) = (0, 0);
        for at in 0..total {
            if at > 0 {
                changed = (1..height)
                    .rfind(|&row| rows[row] < self.shape[row].min(rows[row - 1]))
                    .unwrap_or(0);
                rows[changed] += 1;
                self.widen(changed, rows[changed], &mut sets[starts[changed] * words..], words);
            }
            for row in changed..height {
                shifts[row] = starts[row].wrapping_sub(at);
                if row > changed {
                    rows[row] = 0;
                    sets[starts[row] * words..][..words].fill(0);
                }
            }
            // Rank 0 is the eaten poison, to which no move leads.
            let value = match self.values.get(at) {
                Some(&known) => known as usize,
                None => {
                    let value = least_missing(words, &shifts, at, sets);
                    self.values.push(value as u32);
                    value
                }
            };
            for shift in shifts.iter().filter(|_| at > 0) {
                sets[at.wrapping_add(*shift) * words + value / 64] |= 1 << (value % 64);
            }
            work += words * height;
            if work >= 1 << 20 {
                budget.spend(std::mem::take(&mut work));
                budget.step(phrase!(unit_positions), at as u64, Some(total as u64))?;
                if let Some(keeper) = keeper.as_mut().filter(|keeper| keeper.is_due()) {
                    self.save(keeper)?;
                }
            }
        }
        Ok(())
    }

    /// Now that `row` has `length`, so may the rows below. The shallowest bite shortens them too, so
    /// each such arrangement starts from the set of the shortened one.
    #[inline(always)]
    fn widen(&self, row: usize, length: usize, sets: &mut [u64], words: usize) {
        let (mut from, mut to) = (0, 0);
        for below in (row + 1..self.shape.len()).take_while(|&below| self.shape[below] >= length) {
            (from, to) = (from + self.before[below][length - 1], to + self.before[below][length]);
            let shorter = &self.before[below + 1];
            sets.copy_within(
                from * words..(from + shorter[length.min(shorter.len() - 1)]) * words,
                to * words,
            );
        }
    }

    fn load(&mut self, keeper: &Keeper, cells: usize) -> Result<()> {
        let loaded = keeper.load(|reader| {
            for _ in 0..u64::from_le_bytes(reader.array()?) {
                let value = u32::from_le_bytes(reader.array()?);
                if value as usize >= cells || self.values.len() == self.values.capacity() {
                    return Err(damaged(say!(checkpoint_of_other_board)));
                }
                self.values.push(value);
            }
            Ok(())
        });
        loaded.map(drop)
    }

    fn save(&self, keeper: &mut Keeper) -> Result<()> {
        keeper.save(|out| {
            out.write_all(&(self.values.len() as u64).to_le_bytes())?;
            let bytes = |values: &[u32]| {
                values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>()
            };
            self.values.chunks(1 << 14).try_for_each(|values| out.write_all(&bytes(values)))
        })
    }
}

#[inline(always)]
fn least_missing(words: usize, shifts: &[usize], at: usize, sets: &[u64]) -> usize {
    let union = |word| {
        shifts.iter().fold(0, |union, shift| union | sets[at.wrapping_add(*shift) * words + word])
    };
    (0..words)
        .find_map(|word| {
            Some(union(word))
                .filter(|&union| union != u64::MAX)
                .map(|union| 64 * word + union.trailing_ones() as usize)
        })
        .unwrap_or(0)
}
