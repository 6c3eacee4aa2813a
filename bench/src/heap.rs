//! The heap engine beside `ogsolve`, and its long proofs.

use crate::measure::{Cost, Job, Outcome, geometric_mean, race};

const GAMES: [(&str, u32); 6] =
    [("0.6", 22), ("0.16", 22), ("0.127", 22), ("0.354", 22), ("0.106", 22), ("0.007", 18)];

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

/// The sequential share is the one that would give the same gain by Amdahl's law, so it counts every loss.
pub fn threads() -> Outcome<()> {
    println!("| Game | Values | One thread | Two threads | Gain | Sequential share |");
    println!("|---|---|---|---|---|---|");
    let mut gains = Vec::new();
    for (game, power) in [("0.007", 18), ("0.06", 18), ("0.6", 24), ("0.161", 26)] {
        let jobs = [&table(game, power, 1)?, &table(game, power, 2)?];
        let [one, two] = race(jobs, 2)?.map(|cost| cost.seconds);
        let (gain, share) = (one / two, 100.0 * (2.0 * two / one - 1.0));
        println!("| {game} | 2^{power} | {one:.2} s | {two:.2} s | {gain:.2} | {share:.0}% |");
        gains.push(gain);
    }
    println!("| Geometric mean | | | | {:.2} | |", geometric_mean(&gains));
    Ok(())
}

/// Subtraction games of ever more scattered takes, whose values grow with them.
pub fn takes() -> Outcome<()> {
    const HEAPS: u32 = 1 << 18;
    println!("| Takes | Largest value | Time | For each option |\n|---|---|---|---|");
    for below in [1500u64, 6000, 15_000, 60_000] {
        let is_take = |take: &u64| (take * take * take % 1_000_003).is_multiple_of(3);
        let takes: Vec<u64> = (1..below).filter(is_take).collect();
        let names: Vec<String> = takes.iter().map(u64::to_string).collect();
        let asked =
            format!("table subtract:{} --upto {HEAPS} --summary --no-period", names.join(","));
        let (cost, summary) = Job::grundy(&asked)?.output()?;
        let largest = summary.split([' ', ',']).nth(2).unwrap_or("");
        let options: u64 = takes.iter().map(|take| u64::from(HEAPS) - take).sum();
        let each = cost.seconds * 1e9 / options as f64;
        println!("| {} | {largest} | {:.2} s | {each:.2} ns |", takes.len(), cost.seconds);
    }
    Ok(())
}

pub fn memory() -> Outcome<()> {
    println!("| Period of 0.054 | Time | Memory |\n|---|---|---|");
    for limit in ["2G", "128M"] {
        let cost = prove(PROOFS[3], &format!("--memory {limit}"))?;
        println!("| `--memory {limit}` | {:.1} s | {:.0} MB |", cost.seconds, cost.megabytes);
    }
    Ok(())
}

fn prove((game, preperiod, period): (&str, u64, u64), options: &str) -> Outcome<Cost> {
    let (cost, law) =
        Job::grundy(&format!("law {game} --json --time-limit none {options}"))?.output()?;
    let claim = format!(
        r#""proved","kind":"periodic","of":"values","preperiod":"{preperiod}","period":"{period}""#
    );
    match law.contains(&claim) {
        true => Ok(cost),
        false => Err(format!("{game} does not have its published period: {law}").into()),
    }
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
        let cost = prove((game, preperiod, period), "")?;
        println!(
            "| {game} | {preperiod} | {period} | {:.1} s | {:.0} MB |",
            cost.seconds, cost.megabytes
        );
    }
    Ok(())
}
