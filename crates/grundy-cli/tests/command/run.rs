//! Runs the built command.

use std::io::Write;
use std::process::{Command, Stdio};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command.env_remove("GRUNDY_LANG");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn with_input(arguments: &[&str], input: &str) -> Ran {
    finish(&mut command(arguments), input)
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// `line` is the arguments, parted by spaces.
pub fn grundy(line: &str) -> Ran {
    with_input(&line.split(' ').collect::<Vec<_>>(), "")
}

pub fn json(line: &str) -> serde_json::Value {
    let ran = grundy(&format!("{line} --json"));
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    serde_json::from_str(&ran.out).unwrap()
}
