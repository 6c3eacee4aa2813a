//! The body of a heap game's checkpoint: its checked values. Engines rebuild the rest from those.

use std::io::{self, Write};

use crate::base::{Budget, Reader, Result, damaged};
use crate::math::Values;

const CHUNK: usize = 1 << 16;

pub(crate) fn write(values: &Values, out: &mut dyn Write) -> io::Result<()> {
    let width = values.width();
    out.write_all(&(values.len() as u64).to_le_bytes())?;
    out.write_all(&[width as u8])?;
    if cfg!(target_endian = "little") {
        return out.write_all(values.as_bytes());
    }
    values.range(0..values.len()).try_for_each(|value| out.write_all(&value.to_le_bytes()[..width]))
}

pub(crate) fn read(reader: &mut Reader, budget: &Budget) -> Result<Values> {
    let mut missing = u64::from_le_bytes(reader.array()?);
    let [width @ (1 | 2 | 4)] = reader.array()?.map(usize::from) else {
        return Err(damaged(say!(checkpoint_width)));
    };
    // The count is not yet checked, so it must not size an allocation.
    let (mut values, mut bytes) = (Values::default(), vec![0; CHUNK * width]);
    while missing > 0 {
        let count = missing.min(CHUNK as u64);
        let bytes = &mut bytes[..count as usize * width];
        reader.fill(bytes)?;
        let value =
            |bytes: &[u8]| bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        values.extend(&bytes.chunks(width).map(value).collect::<Vec<_>>(), budget)?;
        missing -= count;
    }
    Ok(values)
}
