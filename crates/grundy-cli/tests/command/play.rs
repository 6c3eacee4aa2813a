use crate::run::with_input;

fn play(line: &str, input: &str) -> String {
    let ran = with_input(&[&["play"], &line.split(' ').collect::<Vec<_>>()[..]].concat(), input);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    ran.out
}

#[test]
fn the_review_names_the_move_that_threw_the_win_away() {
    let out = play("bash:3 9", "1\n2\nundo\n1\n1\n1\n1\n1\n1\n");
    assert!(
        out.contains("You cannot move. I win.") && out.contains("thrown away at your move 2"),
        "{out}"
    );
    assert!(
        play("nim 2 --misere", "1\n").contains("You cannot move. You win.\nYou made no mistake.")
    );
    assert!(play("nim 1 1", "1 from 1\n").contains("lost from the start"));
}

#[test]
fn an_illegal_move_is_explained_and_the_end_of_input_is_clean() {
    let out = play(
        "nim 3 4 + bash:2 9",
        "take 5 from heap 1\ntake 1 from heap 9\ntake 0\ntake 1\nhint\n\u{0}?!",
    );
    for words in [
        "there are only 3 to take",
        "there is no heap 9",
        "at least 1",
        "more than one move",
        "You can win",
    ] {
        assert!(out.contains(words), "{words}: {out}");
    }
    assert!(play("bash:3 9", "4\n").contains("Take 1 to 3 from a heap"));
}
