//! The moves that go any distance in one direction. Each line of the box in that direction keeps the
//! set of the values on it so far.

/// The words of a set that are looked at together.
type Chunk = [u64; 4];
const CHUNK_VALUES: usize = 8 * size_of::<Chunk>();

#[inline(always)]
fn union(x: &Chunk, y: &Chunk) -> Chunk {
    [x[0] | y[0], x[1] | y[1], x[2] | y[2], x[3] | y[3]]
}

struct Ray {
    /// How much one step takes from each coordinate.
    step: Vec<i64>,
    /// The neighbours on a line are this many cells apart, and no other line has a cell between
    /// them with the same remainder. So a ring of this many sets serves all lines.
    stride: usize,
    /// The chunks where that ring starts and ends, and where the set of the present line starts.
    start: usize,
    end: usize,
    at: usize,
    /// In the present row, a line begins at each cell whose last number is below this.
    begins_below: i64,
}

#[derive(Default)]
pub(super) struct Rays {
    rays: Vec<Ray>,
    sets: Vec<Chunk>,
    /// The chunks in each set.
    width: usize,
    /// The largest such bound of any ray.
    begins_below: i64,
}

impl Rays {
    pub fn add(&mut self, step: Vec<i64>, stride: usize) {
        self.rays.push(Ray { step, stride, start: 0, end: 0, at: 0, begins_below: 0 });
    }

    pub fn len(&self) -> usize {
        self.rays.len()
    }

    /// About the work that one position takes.
    pub fn work(&self) -> usize {
        self.rays.len() * (1 + self.width)
    }

    /// Notes that `position` is the first of a row.
    pub fn start_row(&mut self, position: &[i64]) {
        let last = position.len() - 1;
        for ray in &mut self.rays {
            let is_edge =
                position[..last].iter().zip(&ray.step).any(|(number, step)| number < step);
            ray.begins_below = if is_edge { i64::MAX } else { ray.step[last] };
        }
        self.begins_below = self.rays.iter().fold(0, |most, ray| most.max(ray.begins_below));
    }

    /// Empties the sets of the lines that begin at the position whose last number is `last`.
    #[inline(always)]
    pub fn enter(&mut self, last: i64) {
        if last >= self.begins_below {
            return;
        }
        for ray in self.rays.iter().filter(|ray| last < ray.begins_below) {
            self.sets[ray.at..][..self.width].fill([0; _]);
        }
    }

    /// The least value from `least` up that no ray reaches.
    #[inline(always)]
    pub fn next_absent(&self, least: u32) -> u32 {
        let least = least as usize;
        for chunk in least / CHUNK_VALUES..self.width {
            let mut taken: Chunk = [0; _];
            if least > chunk * CHUNK_VALUES {
                let below = |word| least.saturating_sub(chunk * CHUNK_VALUES + 64 * word) as u32;
                taken = std::array::from_fn(|word| !u64::MAX.unbounded_shl(below(word)));
            }
            for ray in &self.rays {
                taken = union(&taken, &self.sets[ray.at + chunk]);
            }
            if taken[0] & taken[1] & taken[2] & taken[3] != u64::MAX {
                // The full words before the first gap are counted with no branch.
                let count = |later: u32, word: &u64| {
                    word.trailing_ones() + later * u32::from(*word == u64::MAX)
                };
                return (chunk * CHUNK_VALUES) as u32 + taken.iter().rfold(0, count);
            }
        }
        least.max(self.width * CHUNK_VALUES) as u32
    }

    pub fn reach_nothing(&self) -> bool {
        let mut sets = self.rays.iter().flat_map(|ray| &self.sets[ray.at..][..self.width]);
        sets.all(|chunk| *chunk == [0; _])
    }

    /// The width that holds `value` and the bytes that widening takes, unless the sets are wide enough.
    #[inline(always)]
    pub fn needs(&self, value: u32) -> Option<(usize, usize)> {
        let chunk = value as usize / CHUNK_VALUES;
        (chunk >= self.width && !self.rays.is_empty()).then(|| {
            let (width, sets) =
                (chunk + 1 + self.width / 2, self.rays.iter().map(|ray| ray.stride));
            (
                width,
                size_of::<Chunk>()
                    .saturating_mul(sets.sum::<usize>().saturating_mul(width + self.width)),
            )
        })
    }

    pub fn widen(&mut self, width: usize) {
        let count: usize = self.rays.iter().map(|ray| ray.stride).sum();
        let (mut wider, old, mut start) = (vec![[0; _]; count * width], self.width.max(1), 0);
        for (wide, set) in wider.chunks_mut(width).zip(self.sets.chunks(old)) {
            wide[..old].copy_from_slice(set);
        }
        for ray in &mut self.rays {
            ray.at = start + (ray.at - ray.start) / old * width;
            (ray.start, ray.end) = (start, start + ray.stride * width);
            start = ray.end;
        }
        (self.sets, self.width) = (wider, width);
    }

    /// Adds the value of the present position, if it is one, and goes on to the next.
    #[inline(always)]
    pub fn record(&mut self, value: Option<u32>) {
        let (index, bit) = (value.unwrap_or(0) as usize, u64::from(value.is_some()));
        for ray in &mut self.rays {
            self.sets[ray.at + index / CHUNK_VALUES][index / 64 % 4] |= bit << (index % 64);
            ray.at = if ray.at + self.width == ray.end { ray.start } else { ray.at + self.width };
        }
    }
}
