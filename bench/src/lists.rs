//! Rules on lists beside memoised searches in C++, and a grid rule beside the built-in game.

use crate::measure::{Job, Outcome, race};

/// A baseline, a position, and its rule.
const SEARCHES: [(&str, &str, &str); 2] = [
    (
        "merge",
        "1 2 3 4 5 6 7 8 9 10",
        "{1, *rest} -> {*rest}
         {x, *rest} -> {x - 1, *rest} if x > 1
         {x, y, *rest} -> {x + y, *rest}
         where {*a} if all(x > 0 for x in a)",
    ),
    (
        "ends",
        "31 17 40 23 38 12 29 35 19 27 33 21 39 14 26 37 18 30 24 36 13 28 34 20 32 16 25 22 15 41",
        "(x, *r) -> (x - k, *r) for k in 1..x - 1
         (*l, x) -> (*l, x - k) for k in 1..x - 1
         (x, *r) -> (*r)
         (*l, x) -> (*l)
         where (*a) if all(x > 0 for x in a)",
    ),
];

/// A lone position may be settled by its winner. Beside an empty heap, its value is needed.
fn solve(game: &str, position: &str) -> Outcome<Job> {
    let job = Job::grundy("solve --moves 0 --threads 1 --time-limit 600")?.with(game);
    Ok(position.split(' ').chain(["+", "nim", "0"]).fold(job, Job::with))
}

pub fn run() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    println!("| Rule | C++ | grundy | Ratio | C++ memory | grundy's |\n|---|---|---|---|---|---|");
    for (name, position, rule) in SEARCHES {
        let baseline = Job::baseline(&format!("{name}.cpp"), folder.path())?;
        let (baseline, grundy) =
            (position.split(' ').fold(baseline, Job::with), solve(rule, position)?);
        if !grundy.output()?.1.contains(&format!("(value {})", baseline.output()?.1.trim())) {
            return Err(format!("{name} has another value than in C++").into());
        }
        let [theirs, ours] = race([&baseline, &grundy], 2)?;
        println!(
            "| {name} | {:.2} s | {:.2} s | {:.1} | {:.0} MB | {:.0} MB |",
            theirs.seconds,
            ours.seconds,
            theirs.seconds / ours.seconds,
            theirs.megabytes,
            ours.megabytes
        );
    }
    println!("\n| Cram | Built in | As a rule | Times as long |\n|---|---|---|---|");
    for board in ["4x9", "5x7"] {
        let jobs = [solve("cram", board)?, solve(r###"grid ".." -> "##" turned"###, board)?];
        let [built_in, rule] = race([&jobs[0], &jobs[1]], 3)?.map(|cost| cost.seconds);
        println!("| {board} | {built_in:.2} s | {rule:.2} s | {:.1} |", rule / built_in);
    }
    Ok(())
}
