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

/// The peer's best time and its method. Each method gets the whole work, since the best on a part
/// of it may be far from the best in the end, but it is stopped once it is behind.
fn peer_best(game: &str, power: u32) -> Outcome<(f64, &'static str)> {
    let mut patience = 10.0;
    loop {
        let mut best = None;
        for method in ["rcs", "rc2s", "rc2", "rc"] {
            let limit = best.map_or(patience, |(seconds, _)| seconds);
            let cost = peer(game, power, method).cost_within(limit)?;
            best = cost.map(|cost| (cost.seconds, method)).filter(|new| new.0 < limit).or(best);
        }
        match best {
            Some(best) => return Ok(best),
            None => patience *= 8.0,
        }
    }
}

pub fn race_the_peer() -> Outcome<()> {
    println!("| Game | Values | ogsolve | One thread | Ratio | Two threads | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    let mut ratios = [Vec::new(), Vec::new()];
    for (game, power) in GAMES {
        let (theirs, method) = peer_best(game, power)?;
        let [one, two] =
            race([&table(game, power, 1)?, &table(game, power, 2)?], 3)?.map(|cost| cost.seconds);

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
        let claim =
            format!(r#""proved","kind":"periodic","preperiod":"{preperiod}","period":"{period}""#);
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
