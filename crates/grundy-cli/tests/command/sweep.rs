use std::fs;

use crate::run::{command, grundy};

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort();
    lines
}

#[test]
fn a_killed_sweep_resumes_with_nothing_lost_or_doubled() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.jsonl");
    let line = format!("sweep subtraction-sets:3,24 --out {}", out.display());
    let mut child = command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    while fs::metadata(&out).map_or(0, |file| file.len()) < 2000 {
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let written = fs::read(&out).unwrap();
    fs::write(&out, &written[..written.len() - 17]).unwrap();

    assert!(grundy(&line).err.contains("2024 games: 2024 solved"));
    let whole = fs::read_to_string(&out).unwrap();
    assert_eq!(sorted(&whole), sorted(&grundy("sweep subtraction-sets:3,24").out));
    assert_eq!(grundy(&format!("{line} --losing")).status, 2);
    assert_eq!(fs::read_to_string(&out).unwrap(), whole);
}

#[test]
fn another_file_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in ["my notes", "{\"game\":1}", "a\nb\n"] {
        fs::write(&file, text).unwrap();
        assert_eq!(grundy(&format!("sweep octal:1 --out {}", file.path().display())).status, 2);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
