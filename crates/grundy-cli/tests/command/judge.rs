use std::io::{BufRead, BufReader, Write};

use crate::run::{command, with_input};

#[test]
fn a_fault_follows_the_answers_and_exits_2() {
    let ran = with_input(&["judge", "hdu-1846"], "3\n23 2\n4 0\n");
    assert_eq!((ran.status, ran.out.as_str()), (2, "first\n"));
    assert!(
        ran.err.starts_with("error: line 3, column 3: expected the largest take"),
        "{}",
        ran.err
    );
}

#[test]
fn a_warning_leaves_the_status_and_quiet_hides_it() {
    let ran = with_input(&["judge", "hdu-1846"], "1\n23 2\n4 3\n");
    assert_eq!((ran.status, ran.out.as_str()), (0, "first\n"));
    assert!(ran.err.starts_with("warning: line 3, column 1"), "{}", ran.err);
    assert_eq!(with_input(&["judge", "hdu-1846", "--quiet"], "1\n23 2\n4 3\n").err, "");
}

#[test]
fn a_program_for_positions_far_from_zero_has_no_warning_of_an_empty_table() {
    let ran = with_input(&["law", "hdu-1079", "--emit", "cpp"], "");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn answers_come_while_the_input_is_open_and_a_closed_pipe_ends_quietly() {
    let mut child = command(&["judge", "hdu-1527"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"3 5\n").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "0");

    input.write_all(b"3 6\n").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
