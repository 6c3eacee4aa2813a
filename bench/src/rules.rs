//! Tables of rules beside brute forces in C++.

use crate::measure::{Job, Outcome, geometric_mean, race};

/// A baseline, the bound of its table, and its rule.
const RULES: [(&str, u32, &str); 5] = [
    ("squares", 1_000_000, "n -> n - s for s in squares(n)"),
    ("fraction", 100_000, "n -> n - take for take in 1..n / 7"),
    (
        "cutting",
        300,
        "(w, h) -> [(a, h), (w - a, h)] for a in 2..w - 2
         (w, h) -> [(w, a), (w, h - a)] for a in 2..h - 2",
    ),
    (
        "wythoff",
        1000,
        "(a, b) -> (a - k, b) for k in 1..a
         (a, b) -> (a, b - k) for k in 1..b
         (a, b) -> (a - k, b - k) for k in 1..min(a, b)",
    ),
    (
        "three-heap-wythoff",
        100,
        "(a, b, c) -> (a - k * x, b - k * y, c - k * z) \
         for x in 0..1 for y in 0..1 for z in 0..1 if x + y + z > 0 for k in 1..max(a, b, c)",
    ),
];

pub fn run() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    println!("| Rule | Up to | C++ | grundy | Ratio |\n|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (name, upto, rule) in RULES {
        let baseline = Job::baseline(&format!("{name}.cpp"), folder.path())?;
        let grundy =
            Job::grundy(&format!("table --upto {upto} --format plain --threads 1"))?.with(rule);
        grundy.agree_with(&baseline)?;
        let [theirs, ours] = race([&baseline, &grundy], 5)?.map(|cost| cost.seconds);
        ratios.push(theirs / ours);
        println!("| {name} | {upto} | {theirs:.3} s | {ours:.3} s | {:.1} |", theirs / ours);
    }
    println!("| Geometric mean | | | | {:.1} |", geometric_mean(&ratios));
    Ok(())
}
