//! A file of each format that a release has written must open in every later one.

use std::fs;

use crate::run::{Ran, grundy};

/// Runs `line` on a copy of the stored file, which must stay as it is.
fn with_stored(line: &str, name: &str) -> Ran {
    let stored = fs::read(format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let copy = tempfile::NamedTempFile::new().unwrap();
    fs::write(&copy, &stored).unwrap();
    let ran = grundy(&format!("{line} {}", copy.path().display()));
    assert_eq!((ran.status, fs::read(&copy).unwrap()), (0, stored), "{name}: {}", ran.err);
    ran
}

#[test]
fn checkpoints() {
    let table = "table 0.6 --upto 100 --format plain";
    assert_eq!(
        with_stored(&format!("{table} --checkpoint"), "officers-v1.ckpt").out,
        grundy(table).out
    );
    assert!(
        with_stored("solve cram 3x4 --checkpoint", "cram-v1.ckpt").out.ends_with("Nodes: 0.\n")
    );
    assert_eq!(
        with_stored("solve chomp 3x4 --checkpoint", "chomp-v1.ckpt").out,
        grundy("solve chomp 3x4").out
    );
    let quotient = "quotient 0.07 --upto 26";
    assert_eq!(
        with_stored(&format!("{quotient} --checkpoint"), "quotient-v1.ckpt").out,
        grundy(quotient).out
    );
}

#[test]
fn the_checkpoint_of_a_stream() {
    let table = "table 0.356 --upto 2000 --format plain";
    assert_eq!(
        with_stored(&format!("{table} --checkpoint"), "stream-v2.ckpt").out,
        grundy(table).out
    );
    let copy = tempfile::NamedTempFile::new().unwrap();
    fs::copy(format!("{}/tests/stored/stream-v2.ckpt", env!("CARGO_MANIFEST_DIR")), &copy).unwrap();
    let resumed = grundy(&format!("law 0.356 --checkpoint {}", copy.path().display()));
    assert_eq!(resumed.out, grundy("law 0.356").out, "{}", resumed.err);
    assert_eq!(fs::read(&copy).unwrap()[8], 2);
}

#[test]
fn certificates() {
    for name in [
        "queen-v1.json",
        "kayles-v1.json",
        "nim-v1.json",
        "bash-v2.json",
        "fibonacci-v2.json",
        "quotient-v2.json",
    ] {
        assert!(with_stored("verify", name).out.starts_with("Confirmed"));
    }
}

#[test]
fn problems() {
    let file = format!("{}/tests/stored/problem-v2.game", env!("CARGO_MANIFEST_DIR"));
    let ran = crate::run::with_input(&["judge", &file], "2\n1\n1\n2\n2 1\n");
    assert_eq!(ran.out, "Case 1: Bob\nCase 2: Alice\n", "{}", ran.err);
}

#[test]
fn sweeps() {
    assert!(with_stored("sweep octal:1 --out", "octal-v1.jsonl").err.contains("8 games: 7 solved"));
    let quotients = with_stored("sweep octal:1 --quotient --upto 9 --out", "quotients-v2.jsonl");
    assert!(quotients.err.contains("8 games: 8 solved"));
}
