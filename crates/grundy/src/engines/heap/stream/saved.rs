//! The body of a stream's checkpoint, which is of format 2.

use std::io::{self, Write};

use super::history::{GRAIN, History};
use super::{LONGEST, Stream};
use crate::base::{Budget, Reader, Result, damaged};
use crate::engines::heap::code::Code;
use crate::engines::heap::saved::{read, write};
use crate::engines::heap::sparse::SparseSpace;
use crate::math::index;

impl Stream {
    pub const FORMAT: u32 = 2;

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let History { space, values, early, skipped, snapshots, spacing, watched, .. } =
            &self.history;
        let (end, length) = self.recurrence.unwrap_or_default();
        let sizes = [*early, *skipped, *spacing, *watched, end, length, snapshots.len()];
        let classes = [space.mask(), space.heap_parity().unwrap_or(2)];
        for number in classes.into_iter().chain(sizes.map(|size| size as u64)) {
            out.write_all(&number.to_le_bytes())?;
        }
        [values].into_iter().chain(snapshots).try_for_each(|values| write(values, out))
    }

    pub fn load(code: &Code, reader: &mut Reader, budget: &Budget) -> Result<Self> {
        let mut numbers = [0; 9];
        for number in &mut numbers {
            // No sum of two may overflow before the checksum has been seen.
            *number = index(u64::from_le_bytes(reader.array()?)).min(LONGEST);
        }
        let [mask, parity, early, skipped, spacing, watched, end, length, count] = numbers;
        let values = read(reader, budget)?;
        let snapshots = (0..count).map(|_| read(reader, budget)).collect::<Result<Vec<_>>>()?;
        let unsound = || damaged(say!(checkpoint_of_stream));
        if !(1..1 << 16).contains(&mask) || values.len() < 2 * early {
            return Err(unsound());
        }
        let space =
            SparseSpace::with(mask as u32, (parity < 2).then_some(parity as u32), &values, early);
        let (order, len) = (History::order_of(code, &space), values.len() + skipped);
        let is_sound = [early, skipped, spacing].iter().all(|size| size.is_multiple_of(GRAIN))
            && 8 * order <= early
            && values.len() >= 2 * early + order
            && (early + skipped + order..=len).contains(&watched)
            && (watched - early).checked_div(spacing) == Some(count.wrapping_sub(1))
            && snapshots.iter().all(|snapshot| snapshot.len() == order)
            && (length == 0 || end >= early && end + length <= len);
        let history = History {
            code: code.clone(),
            space,
            values,
            early,
            skipped,
            snapshots,
            spacing,
            watched,
        };
        let recurrence = (length > 0).then_some((end, length));
        is_sound
            .then_some(Self { history, sparse: None, recurrence, period: None })
            .ok_or_else(unsound)
    }
}
