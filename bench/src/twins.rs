//! Questions beside twins that need the same work, but are put in a way that is plainly quick.

use crate::measure::{Job, Outcome, race};

/// A command, its game and its other arguments.
type Question = (&'static str, &'static str, &'static str);

const RANGE: Question = ("solve", "n -> n - t for t in p..q", "--set p=1234,q=20300 65535");
const ROOTS: &str = "n -> y if n > 1 for y in isqrt(isqrt(n - 1)) + 1..isqrt(n)";
const POWERS: &str = "n -> n - p for p in powers(k, n)";
const HALVES: &str = "n -> n - 1; n -> n / 2 if n > 0";
const THIRDS: &str = "n -> n - i for i in 1..2; n -> n / 3 if n > 0";

const TWINS: [(&str, Question, Question); 7] = [
    (
        "A range in misère play",
        (
            "solve",
            "n -> n - t for t in p..q; n -> 0 if 0 < n < p",
            "--misere --set p=1234,q=20300 65535",
        ),
        RANGE,
    ),
    (
        "A range with a guard",
        ("solve", "n -> n - t for t in p..q if t < n; n -> 1 if 1 < n <= p", RANGE.2),
        RANGE,
    ),
    (
        "A huge heap with small options",
        ("solve", ROOTS, "777777777777"),
        ("table", ROOTS, "--upto 881917 --summary"),
    ),
    ("Take a power of ten", ("solve", POWERS, "--set k=10 10^9"), ("law", POWERS, "--set k=10")),
    ("Misère Euclid", ("solve", "euclid", "1000000 1 --misere"), ("solve", "euclid", "1000000 1")),
    ("A heap of 100,000 digits", ("solve", HALVES, "10^100000"), ("solve", "nim", "10^100000 1")),
    ("A law in base 3", ("law", THIRDS, "--losing"), ("law", HALVES, "--losing")),
];

fn job((command, game, arguments): Question) -> Outcome<Job> {
    Ok(arguments.split(' ').fold(Job::grundy(command)?.with(game), Job::with))
}

pub fn run() -> Outcome<()> {
    println!("| Question | Time | Its twin | Times as long |\n|---|---|---|---|");
    for (name, question, twin) in TWINS {
        let [own, twin] = race([&job(question)?, &job(twin)?], 3)?.map(|cost| cost.seconds);
        println!("| {name} | {own:.3} s | {twin:.3} s | {:.1} |", own / twin);
    }
    Ok(())
}
