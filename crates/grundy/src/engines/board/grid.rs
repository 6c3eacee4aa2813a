//! Shapes on a grid: their neighbours, their connected parts, and one form for all their images.

use std::hint::select_unpredictable;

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

    #[inline(always)]
    pub fn images(&self, set: Bits<N>) -> [Bits<N>; 8] {
        let mut images = [Bits::EMPTY; 8];
        for (byte, table) in self.images.iter().enumerate().take(8 * N) {
            let parts = &table[set.byte(byte)].0;
            for map in 0..8 {
                images[map] = images[map] | parts[map];
            }
        }
        images
    }

    /// About how hard a shape that has this many `moves` is. One that is hollow in the middle, or
    /// nearly cut in two, soon falls apart. The factors were tuned on Cram's 4x9, 5x7 and 5x8.
    #[inline(always)]
    pub fn weight(&self, shape: Bits<N>, moves: u32) -> u32 {
        let across = shape & shape >> 1;
        let squares = (across & across >> self.stride).len();
        let promise = 4 * squares + 5 * self.spread(shape) / 4 + 4 * self.neck(shape);
        (8 * moves + 4 * shape.len()).saturating_sub(promise)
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

    /// How many cells a cut between two rows would part from the rest, less 6 for each link that it cuts.
    #[inline(always)]
    pub fn neck(&self, shape: Bits<N>) -> u32 {
        let (links, mut above, mut best) = (shape & shape >> self.stride, 0, 0);
        for &row in &self.bands {
            above += (shape & row).len();
            best = best.max(above.min(shape.len() - above).saturating_sub(6 * (links & row).len()));
        }
        best
    }

    /// The least image of a shape that is not empty, with some of its cells marked.
    #[inline(always)]
    pub fn canonical(&self, shape: Bits<N>, marked: Bits<N>) -> [Bits<N>; 2] {
        let (top, is_tall) = self.extent(shape);
        let (shape, marked) = (shape >> top, marked >> top);
        let (images, marked_images) = (self.images(shape), self.images(marked));
        let (mut shapes, mut least) = ([Bits::EMPTY; 8], !Bits::EMPTY);
        for map in 0..8 {
            let shape = images[map] >> images[map].first();
            shapes[map] = select_unpredictable(map >= 4 && is_tall, !Bits::EMPTY, shape);
            least = least.lesser(shapes[map]);
        }
        let mut least_marked = !Bits::EMPTY;
        for map in 0..8 {
            let marked = marked_images[map] >> images[map].first();
            least_marked = least_marked.lesser(select_unpredictable(
                shapes[map] == least,
                marked,
                !Bits::EMPTY,
            ));
        }
        [least, least_marked]
    }
}
