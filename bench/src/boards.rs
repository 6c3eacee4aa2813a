//! The board games beside `igsolve`, on the value alone.

use crate::measure::{Job, Outcome, geometric_mean, race};

type Boards = &'static [(u32, u32)];

/// Each game with the peer's quickest method for it, and the boards.
const GAMES: [(&str, &str, Boards); 2] = [
    ("cram", "br-asp-set", &[(5, 7), (5, 8), (5, 9), (3, 13)]),
    ("chomp", "def", &[(12, 12), (6, 30), (13, 13)]),
];

pub fn quick() -> Outcome<()> {
    compare(&GAMES)
}

/// Boards on which the peer takes too long, with their published values.
pub fn large() -> Outcome<()> {
    println!("| Board | Value | Nodes | Two threads | Memory |\n|---|---|---|---|---|");
    for (board, value) in [
        ("cram 6x7", "5"),
        ("node-kayles 3x28", "5"),
        ("node-kayles 3x32", "6"),
        ("node-kayles 3x34", "5"),
    ] {
        let asked =
            format!("solve {board} --moves 0 --json --time-limit none --threads 2 --memory 12G");
        let (cost, text) = Job::grundy(&asked)?.output()?;
        if number_after(&text, r#""value":""#) != Some(value) {
            return Err(format!("{board} does not have its published value: {text}").into());
        }
        let nodes = number_after(&text, r#""nodes":""#).unwrap_or("");
        println!(
            "| {board} | {value} | {nodes} | {:.1} s | {:.0} MB |",
            cost.seconds, cost.megabytes
        );
    }
    Ok(())
}

/// The digits that follow `label`.
fn number_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()
}

fn compare(games: &[(&str, &str, Boards)]) -> Outcome<()> {
    println!("| Board | Value | Nodes | igsolve | One thread | Ratio | Two threads | Ratio |");
    println!("|---|---|---|---|---|---|---|---|");
    for &(game, method, boards) in games {
        let mut ratios = [Vec::new(), Vec::new()];
        for (rows, columns) in boards {
            let ours = |threads| {
                Job::grundy(&format!(
                    "solve {game} {rows}x{columns} --moves 0 --json --time-limit none --threads {threads}"
                ))
            };
            let (theirs, their_text) =
                Job::new("igsolve", &format!("-m {method} {game} -r {rows} -c {columns}"))
                    .output()?;
            let ((one, text), [two]) = (ours(1)?.output()?, race([&ours(2)?], 1)?);
            let value = number_after(&text, r#""value":""#).ok_or("there is no value")?;
            if number_after(&their_text, "initial position: ") != Some(value) {
                return Err(
                    format!("the peer has another value for {game} {rows}x{columns}").into()
                );
            }
            let (nodes, [theirs, one, two]) = (
                number_after(&text, r#""nodes":""#).unwrap_or(""),
                [theirs, one, two].map(|cost| cost.seconds),
            );
            ratios[0].push(theirs / one);
            ratios[1].push(theirs / two);
            println!(
                "| {game} {rows}x{columns} | {value} | {nodes} | {theirs:.2} s | {one:.2} s | {:.1} | {two:.2} s | {:.1} |",
                theirs / one,
                theirs / two
            );
        }
        let [one, two] = ratios.map(|ratios| geometric_mean(&ratios));
        println!("| Geometric mean | | | | | {one:.1} | | {two:.1} |");
    }
    Ok(())
}
