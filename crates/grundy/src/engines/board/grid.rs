//! Shapes on a grid: their neighbours, their connected parts, and one form for all their images.

use std::hint::{black_box, select_unpredictable};

use super::bits::Bits;

/// Cell (row, column) is bit `row * stride + column`. There are no more columns than rows.
pub(super) struct Grid<const N: usize> {
    pub stride: usize,
    columns: usize,
    /// For each byte of a set and each of its values, the images under the four flips, and then under
    /// the four maps that also transpose the top square.
    images: Vec<[Images<N>; 256]>,
    /// Where each bit's row starts.
    row_starts: Vec<u16>,
    /// The cells of each column, and of each row.
    stripes: Vec<Bits<N>>,
    bands: Vec<Bits<N>>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Images<const N: usize>([Bits<N>; 8]);

impl<const N: usize> Grid<N> {
    /// The image under a half turn.
    pub const HALF_TURN: usize = 3;

    /// With a `stride` above `columns`, no shift by 1 joins two rows, and a shape's bits tell it
    /// wherever they are shifted to.
    pub fn new(rows: usize, columns: usize, stride: usize) -> Self {
        let image = |cell: usize, map: usize| {
            let (row, column) = (cell / stride, cell % stride);
            let (row, column) = if map >= 4 { (column, row) } else { (row, column) };
            (row < rows && column < columns).then(|| {
                let row = if map & 1 == 1 { rows - 1 - row } else { row };
                row * stride + if map & 2 == 2 { columns - 1 - column } else { column }
            })
        };
        let of_byte = |byte: usize, value: usize| {
            let cells =
                (0..8).filter(move |bit| value >> bit & 1 == 1).map(move |bit| 8 * byte + bit);
            Images(std::array::from_fn(|map| {
                cells.clone().filter_map(|cell| image(cell, map)).collect()
            }))
        };
        let images = (0..(rows * stride).div_ceil(8))
            .map(|byte| std::array::from_fn(|value| of_byte(byte, value)))
            .collect();
        let row_starts = (0..64 * N).map(|cell| (cell - cell % stride) as u16).collect();
        let stripes = (0..columns)
            .map(|column| (0..rows).map(|row| row * stride + column).collect())
            .collect();
        let bands = (0..rows).map(|row| (row * stride..row * stride + columns).collect()).collect();
        Self { stride, columns, images, row_starts, stripes, bands }
    }

    /// The cells that have a neighbour in `set`, in each direction.
    #[inline(always)]
    pub fn beside(&self, set: Bits<N>) -> [Bits<N>; 4] {
        [set << 1, set >> 1, set << self.stride, set >> self.stride]
    }

    #[inline(always)]
    pub fn around(&self, set: Bits<N>) -> Bits<N> {
        let [a, b, c, d] = self.beside(set);
        a | b | c | d
    }

    /// The part of `set` that is connected with its first cell.
    #[inline(always)]
    pub fn first_part(&self, set: Bits<N>) -> Bits<N> {
        let mut part = Bits::only(set.first());
        loop {
            let grown = (part | self.around(part)) & set;
            let grown = (grown | self.around(grown)) & set;
            if grown == part || grown == set {
                return grown;
            }
            part = grown;
        }
    }

    /// The same for several sets at once, in vector lanes.
    #[inline(always)]
    pub fn first_parts<const LANES: usize>(&self, sets: &[Bits<N>; LANES]) -> [Bits<N>; LANES] {
        let mut parts = *sets;
        for part in &mut parts {
            *part = part.lowest();
        }
        loop {
            let mut growth = Bits::EMPTY;
            for lane in 0..LANES {
                let (part, set) = (parts[lane], sets[lane]);
                let mut grown = part;
                for _ in 0..3 {
                    grown = (grown | self.around(grown)) & set;
                }
                (parts[lane], growth) = (grown, growth | (self.around(grown) & set & !grown));
            }
            if growth.is_empty() {
                return parts;
            }
        }
    }

    /// The tables for the bytes of `set`. In one word, a loop of fixed length is quicker than a short one.
    #[inline(always)]
    fn tables(&self, set: Bits<N>) -> impl Iterator<Item = (usize, &[Images<N>; 256])> {
        self.images.iter().enumerate().take(if N == 1 { 8 } else { set.last() / 8 + 1 })
    }

    /// The images under the first `MAPS` maps.
    #[inline(always)]
    pub fn images<const MAPS: usize>(&self, set: Bits<N>) -> [Bits<N>; MAPS] {
        let mut images = [Bits::EMPTY; MAPS];
        for (byte, table) in self.tables(set) {
            // Left to itself the compiler gathers from all the tables at once, which is far slower.
            let parts = black_box(&table[set.byte(byte)].0);
            for map in 0..MAPS {
                images[map] = images[map] | parts[map];
            }
        }
        images
    }

    #[inline(always)]
    pub fn image(&self, set: Bits<N>, map: usize) -> Bits<N> {
        let mut image = Bits::EMPTY;
        for (byte, table) in self.tables(set) {
            image = image | table[set.byte(byte)].0[map];
        }
        image
    }

    /// About how hard a shape that has this many `moves` is. One that is hollow in the middle, or
    /// nearly cut in two, soon falls apart. The factors were tuned on six Cram boards of 35 to 42 cells.
    #[inline(always)]
    pub fn weight(&self, shape: Bits<N>, moves: u32) -> u32 {
        let across = shape & shape >> 1;
        let squares = (across & across >> self.stride).len();
        let promise = 4 * squares + 3 * self.spread(shape) / 4 + 4 * self.neck(shape);
        (8 * moves + 2 * shape.len()).saturating_sub(promise)
    }

    /// Where a shape's first row starts, and whether it has too many rows to be transposed.
    #[inline(always)]
    pub fn extent(&self, shape: Bits<N>) -> (usize, bool) {
        let top = usize::from(self.row_starts[shape.first()]);
        (top, shape.last() - top >= self.columns * self.stride)
    }

    /// Twice the distance of each cell from the middle column of a shape, added up.
    #[inline(always)]
    pub fn spread(&self, shape: Bits<N>) -> u32 {
        let is_used = |stripe: &Bits<N>| !(*stripe & shape).is_empty();
        let ends = self.stripes.iter().position(is_used).unwrap_or(0)
            + self.stripes.iter().rposition(is_used).unwrap_or(0);
        let mut spread = 0;
        for (column, &stripe) in self.stripes.iter().enumerate() {
            spread += (stripe & shape).len() * ends.abs_diff(2 * column) as u32;
        }
        spread
    }

    /// How many cells a cut between two rows would part from the rest, less 5 for each link that it cuts.
    #[inline(always)]
    pub fn neck(&self, shape: Bits<N>) -> u32 {
        let (links, mut above, mut best) = (shape & shape >> self.stride, 0, 0);
        for &row in &self.bands {
            above += (shape & row).len();
            best = best.max(above.min(shape.len() - above).saturating_sub(5 * (links & row).len()));
        }
        best
    }

    /// The least image of a shape that is not empty, with some of its cells marked.
    #[inline(always)]
    pub fn canonical(&self, shape: Bits<N>, marked: Bits<N>) -> [Bits<N>; 2] {
        let (top, is_tall) = self.extent(shape);
        let (shape, marked) = (shape >> top, marked >> top);
        if N > 1 && is_tall {
            self.least::<4>(shape, marked, is_tall)
        } else {
            self.least::<8>(shape, marked, is_tall)
        }
    }

    #[inline(always)]
    fn least<const MAPS: usize>(
        &self,
        shape: Bits<N>,
        marked: Bits<N>,
        is_tall: bool,
    ) -> [Bits<N>; 2] {
        let images = self.images::<MAPS>(shape);
        let (mut shapes, mut least) = ([Bits::EMPTY; MAPS], !Bits::EMPTY);
        for map in 0..MAPS {
            let shape = images[map] >> images[map].first();
            shapes[map] = select_unpredictable(map >= 4 && is_tall, !Bits::EMPTY, shape);
            least = least.lesser(shapes[map]);
        }
        if marked.is_empty() {
            return [least, marked];
        }
        let (mut maps, mut least_marked) = (0u32, !Bits::EMPTY);
        for (map, &shape) in shapes.iter().enumerate() {
            maps |= u32::from(shape == least) << map;
        }
        while maps != 0 {
            let map = maps.trailing_zeros() as usize % MAPS;
            least_marked = least_marked.lesser(self.image(marked, map) >> images[map].first());
            maps &= maps - 1;
        }
        [least, least_marked]
    }
}
