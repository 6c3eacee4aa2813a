//! The heap engine beside `ogsolve`, and its long proofs.

use crate::measure::{Job, Outcome, geometric_mean, race};

const GAMES: [(&str, u32); 7] = [
    ("0.6", 22),
    ("0.16", 22),
    ("0.127", 22),
    ("0.354", 22),
    ("0.376", 22),
    ("0.106", 22),
    ("0.007", 18),
];

/// Codes with their published preperiods and periods, from Achim Flammenkamp's and Tomek Czajka's
/// tables.
const PROOFS: [(&str, u64, u64); 5] = [
    ("0.376", 2_268_248, 4),
    ("0.354", 10_061_916, 1180),
    ("0.454", 160_949_019, 60_620_715),
    ("0.054", 193_235_616, 10_015_179),
    ("0.104", 197_769_598, 11_770_282),
];

fn table(game: &str, power: u32, threads: u32) -> Outcome<Job> {
    let last = (1u64 << power) - 1;
    Job::grundy(&format!("table {game} --upto {last} --summary --no-period --threads {threads}"))
}

fn peer(game: &str, power: u32, method: &str) -> Job {
    Job::new("ogsolve", &format!("{game} -n {} -m {method}", (1u64 << power) - 1))
}

/// The peer's quickest method on a part of the work.
fn best_method(game: &str, power: u32) -> Outcome<&'static str> {
    let mut best = (f64::INFINITY, "");
    for method in ["rc", "rcs", "rc2", "rc2s"] {
        let [cost] = race([&peer(game, power.min(20) - 3, method)], 2)?;
        if cost.seconds < best.0 {
            best = (cost.seconds, method);
        }
    }
    Ok(best.1)
}

pub fn race_the_peer() -> Outcome<()> {
    println!("| Game | Values | ogsolve | One thread | Ratio | Two threads | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (game, power) in GAMES {
        let method = best_method(game, power)?;
        let jobs = [&peer(game, power, method), &table(game, power, 1)?, &table(game, power, 2)?];
        let [theirs, one, two] = race(jobs, 2)?.map(|cost| cost.seconds);
        ratios[0].push(theirs / one);
        ratios[1].push(theirs / two);
        println!(
            "| {game} | 2^{power} | {theirs:.2} s ({method}) | {one:.2} s | {:.1} | {two:.2} s | {:.1} |",
            theirs / one,
            theirs / two,
        );
    }
    let [one, two] = ratios.map(|ratios| geometric_mean(&ratios));
    println!("| Geometric mean | | | | {one:.1} | | {two:.1} |");
    Ok(())
}

pub fn growth() -> Outcome<()> {
    println!("| Values of 0.6 | Time | For each value | Memory |\n|---|---|---|---|");
    for power in 22..=25 {
        let cost = table("0.6", power, 2)?.cost()?;
        let each = cost.seconds * 1e9 / f64::from(1 << power);
        println!("| 2^{power} | {:.1} s | {each:.0} ns | {:.0} MB |", cost.seconds, cost.megabytes);
    }
    Ok(())
}

pub fn proofs() -> Outcome<()> {
    println!("| Game | Preperiod | Period | Time | Memory |\n|---|---|---|---|---|");
    for (game, preperiod, period) in PROOFS {
        let (cost, law) = Job::grundy(&format!("law {game} --json --time-limit none"))?.output()?;
        let claim = format!(
            r#""proved","kind":"periodic","of":"values","preperiod":"{preperiod}","period":"{period}""#
        );
        if !law.contains(&claim) {
            return Err(format!("{game} does not have its published period: {law}").into());
        }
        println!(
            "| {game} | {preperiod} | {period} | {:.1} s | {:.0} MB |",
            cost.seconds, cost.megabytes
        );
    }
    Ok(())
}
