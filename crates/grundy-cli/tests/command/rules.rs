use std::fs;

use crate::run::{grundy, with_input};

#[test]
fn every_example_gives_a_table() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path().display().to_string());
    let games: Vec<String> = paths.filter(|path| path.ends_with(".game")).collect();
    assert!(games.len() >= 12);
    for game in games {
        // An example with parameters suggests values for them in its comment.
        let text = fs::read_to_string(&game).unwrap();
        let settings = text
            .split_whitespace()
            .skip_while(|&word| word != "--set")
            .take(2)
            .map(|word| word.trim_matches('\''));
        let upto = if text.contains("\ngrid ") { "4" } else { "12" };
        let arguments: Vec<&str> =
            ["table", &game, "--upto", upto].into_iter().chain(settings).collect();
        let ran = with_input(&arguments, "");
        assert!(ran.status == 0 && !ran.out.is_empty(), "{game}: {}", ran.err);
    }
}

#[test]
fn a_rule_file_may_be_saved_in_any_form() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) =
        (folder.path().join("bash.game"), "\u{feff}# 巴什\r\n\r\nn -> n - k\tfor k in 1..m\u{1a}");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        fs::write(&file, bytes).unwrap();
        let ran = with_input(&["table", file.to_str().unwrap(), "--set", "m=3", "--upto", "9"], "");
        assert_eq!(ran.out, grundy("table bash:3 --upto 9").out, "{}", ran.err);
    }
}

#[test]
fn plots_are_pictures_and_a_rule_stays_text_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |game: &str, rest: &str, name: &str| {
        let file = folder.path().join(name);
        let arguments =
            ["table", game, "--plot", file.to_str().unwrap()].into_iter().chain(rest.split(' '));
        (with_input(&arguments.collect::<Vec<_>>(), "").status, fs::read(&file).unwrap_or_default())
    };
    for (game, rest) in [
        ("kayles", "--upto 0"),
        ("kayles", "--upto 1e5"),
        ("wythoff", "--upto 30"),
        ("wythoff", "--upto 30 --losing"),
    ] {
        assert!(plot(game, rest, "plot.PNG").1.starts_with(b"\x89PNG"), "{game} {rest}");
    }
    let svg =
        String::from_utf8(plot("n -> n - 1 if n <9 & 15", "--upto 20", "plot.svg").1).unwrap();
    assert!(svg.contains("n &lt;9 &amp; 15"));
    assert!(
        String::from_utf8(plot("bash:1", "--upto 9", "unit.svg").1).unwrap().contains(">\n1\n<")
    );
    assert_eq!(plot("nim", "--upto 9", "plot.gif"), (2, vec![]));
    assert_eq!(plot("0.6", "--upto 1e9", "no/plot.png"), (2, vec![]));
}

#[test]
fn text_is_typed_and_listed_as_text() {
    let flip = r#"(*l, "++", *r) -> (*l, "--", *r)"#;
    for word in ["--++", "\"--++\""] {
        assert!(with_input(&["solve", flip, word], "").out.contains(r#"leaving "----""#), "{word}");
    }
    let table = with_input(&["table", flip, "--length", "2", "--losing", "--format", "csv"], "");
    assert!(table.out.lines().skip(1).all(|cell| cell.starts_with(r#"""""#)), "{}", table.out);
    assert_eq!(table.out.lines().count(), 7);
}

#[test]
fn a_position_with_no_input_format_is_refused() {
    let ran = with_input(&["law", "n -> n - 1", "--position", "2 * n", "--emit", "python"], "");
    assert!(ran.status == 2 && ran.err.contains("input format"), "{}", ran.err);
}
