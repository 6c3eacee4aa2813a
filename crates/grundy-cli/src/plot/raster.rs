//! Boils a table down to what a picture can show: points, or a number for each pixel.

use grundy::{Entry, Message, Table, phrase};

/// Up to this many points are drawn one by one.
const MOST_POINTS: u64 = 20_000;

pub struct Scene {
    pub labels: [&'static Message; 2],
    /// The largest number on each axis.
    pub ends: [u64; 2],
    pub marks: Marks,
}

pub enum Marks {
    Points(Vec<[u64; 2]>),
    /// How many points fall in each cell.
    Density(Grid),
    /// The mean of each cell's values.
    Heat(Grid),
}

/// Cells in rows from the bottom, each with a sum and a count.
pub struct Grid {
    ends: [u64; 2],
    pub size: [usize; 2],
    cells: Vec<(u64, u64)>,
}

impl Grid {
    /// No finer than `pixels`, and no finer than the numbers.
    fn new(ends: [u64; 2], pixels: [u32; 2]) -> Self {
        let size = [0, 1].map(|axis| (ends[axis] + 1).min(pixels[axis].into()) as usize);
        Self { ends, size, cells: vec![(0, 0); size[0] * size[1]] }
    }

    fn add(&mut self, point: [u64; 2], value: u64) {
        let [x, y] = [0, 1]
            .map(|axis| (point[axis] * self.size[axis] as u64 / (self.ends[axis] + 1)) as usize);
        let (sum, count) = &mut self.cells[y * self.size[0] + x];
        (*sum, *count) = (*sum + value, *count + 1);
    }

    pub fn get(&self, x: usize, y: usize) -> (u64, u64) {
        self.cells[y * self.size[0] + x]
    }

    pub fn largest_count(&self) -> u64 {
        self.cells.iter().map(|&(_, count)| count).max().unwrap_or(0)
    }
}

impl Scene {
    pub fn of(table: &Table, losing: bool, pixels: [u32; 2]) -> Self {
        let (upto, side) = (table.upto(), table.upto() + 1);
        let entries = || (0u64..).zip(table.entries(0..table.size()));
        let values = || {
            entries().filter_map(|(index, entry)| match entry {
                Entry::Value(value) => Some((index, value)),
                _ => None,
            })
        };
        let losers = || values().filter(|&(_, value)| value == 0).map(|(index, _)| index);
        let pair = [phrase!(axis_first), phrase!(axis_second)];
        match (table.arity(), losing) {
            (1, false) => {
                let largest = values().map(|(_, value)| value).max().unwrap_or(0);
                let points = values().map(|(heap, value)| [heap, value]);
                Self::scatter(
                    [phrase!(axis_heap), phrase!(axis_value)],
                    [upto, largest],
                    table.size(),
                    points,
                    pixels,
                )
            }
            (1, true) => {
                let count = losers().count() as u64;
                let points = losers().zip(1..).map(|(heap, rank)| [heap, rank]);
                Self::scatter(
                    [phrase!(axis_heap), phrase!(axis_losses)],
                    [upto, count],
                    count,
                    points,
                    pixels,
                )
            }
            (_, true) => {
                let points = losers().map(|index| [index / side, index % side]);
                Self::scatter(pair, [upto; 2], losers().count() as u64, points, pixels)
            }
            (_, false) => {
                let mut grid = Grid::new([upto; 2], pixels);
                values().for_each(|(index, value)| grid.add([index / side, index % side], value));
                Self { labels: pair, ends: [upto; 2], marks: Marks::Heat(grid) }
            }
        }
    }

    fn scatter(
        labels: [&'static Message; 2],
        ends: [u64; 2],
        count: u64,
        points: impl Iterator<Item = [u64; 2]>,
        pixels: [u32; 2],
    ) -> Self {
        if count <= MOST_POINTS {
            return Self { labels, ends, marks: Marks::Points(points.collect()) };
        }
        let mut grid = Grid::new(ends, pixels);
        points.for_each(|point| grid.add(point, 0));
        Self { labels, ends, marks: Marks::Density(grid) }
    }
}
