//! Published data, from the folder `shared` beside the checkout. CI must have it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub fn path(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    if !path.exists() {
        assert!(env::var_os("CI").is_none(), "CI needs ../shared/{name}");
        // Not `eprintln!`, whose output a passing test hides.
        let _ = writeln!(io::stderr(), "skipped: there is no ../shared/{name}");
    }
    path.exists().then_some(path)
}

/// The rows of a TSV file, without its comments and header; none if the test is skipped.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let Some(path) = path(name) else { return Vec::new() };
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows: Vec<_> = lines.map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

/// The indices and terms of a published sequence.
pub fn sequence(name: &str) -> Vec<(u64, u64)> {
    let rows = rows(&format!("reference/sequences/{name}.tsv"));
    rows.iter().map(|row| (row[0].parse().unwrap(), row[1].parse().unwrap())).collect()
}
