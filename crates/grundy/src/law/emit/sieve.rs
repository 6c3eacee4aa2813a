//! The rank of a least prime factor in emitted code. A program may ask for very many, so they come
//! from a sieve that is kept, and doubled as it is needed. A large number is first replaced by its
//! least factor.

use super::code::Code;

const CPP: &str = "
INT NAME(INT x) {
    static std::vector<int> ranks(2);
    for (INT d = 2; x >= 1 << 24 && d <= x / d; d++) {
        if (x % d == 0) x = d;
    }
    long long size = ranks.size();
    if (x >= size) {
        while (x >= size) size *= 2;
        ranks.assign(size, 0);
        for (long long p = 2, count = 0; p < size; p++) {
            if (ranks[p] > 0) continue;
            ranks[p] = ++count;
            for (long long m = p * p; m < size; m += p) {
                if (ranks[m] == 0) ranks[m] = count;
            }
        }
    }
    return x < 2 ? 0 : ranks[x];
}
";

const PYTHON: &str = "
def NAME(x: int, ranks: list = [0, 0]) -> int:
    d = 2
    while x >= 1 << 24 and d <= x // d:
        if x % d == 0:
            x = d
        d += 1
    if x >= len(ranks):
        size, count = 1 << x.bit_length(), 0
        ranks[:] = [0] * size
        for p in range(2, size):
            if ranks[p] == 0:
                ranks[p] = count = count + 1
                ranks[p * p :: p] = [rank or count for rank in ranks[p * p :: p]]
    return ranks[max(x, 0)]
";

const RUST: &str = "
fn NAME(mut x: INT) -> INT {
    thread_local!(static RANKS: std::cell::RefCell<Vec<u32>> = Default::default());
    let mut d = 2;
    while x >= 1 << 24 && d <= x / d {
        if x % d == 0 {
            x = d;
        }
        d += 1;
    }
    RANKS.with(|ranks| {
        let (x, mut ranks) = (x.max(0) as usize, ranks.borrow_mut());
        if x >= ranks.len() {
            let (size, mut count) = ((x + 1).next_power_of_two(), 0);
            *ranks = vec![0; size];
            for p in 2..size {
                if ranks[p] == 0 {
                    count += 1;
                    ranks[p] = count;
                    for m in (p.saturating_mul(p)..size).step_by(p) {
                        if ranks[m] == 0 {
                            ranks[m] = count;
                        }
                    }
                }
            }
        }
        ranks[x] as INT
    })
}
";

impl Code {
    pub(super) fn sieve(&self, name: &str) -> String {
        self.language.pick([CPP, PYTHON, RUST]).replace("INT", self.int).replace("NAME", name)
    }
}
