//! Times the `grundy` command beside its rivals, in one run, and prints the ratios.
//! Run it with `scripts/bench [SUITE]...`.

mod boards;
mod bugs;
mod heap;
mod judge;
mod lists;
mod measure;
mod misere;
mod rules;
mod twins;

use std::env;

use measure::Outcome;

type Suite = fn() -> Outcome<()>;

const SUITES: &[(&str, Suite)] = &[
    ("judge", judge::run),
    ("bugs", bugs::run),
    ("rules", rules::run),
    ("twins", twins::run),
    ("lists", lists::run),
    ("heap", heap::race_the_peer),
    ("threads", heap::threads),
    ("takes", heap::takes),
    ("boards", boards::quick),
    ("large-board", boards::large),
    ("misere", misere::run),
    ("growth", heap::growth),
    ("proofs", heap::proofs),
    ("memory", heap::memory),
];

fn main() -> Outcome<()> {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let names: Vec<&str> = SUITES.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no suite {unknown}; there are {}", names.join(", ")).into());
    }
    for (name, run) in SUITES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run()?;
        }
    }
    Ok(())
}
