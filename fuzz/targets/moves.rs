#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in ["nim 3 4 5", "wythoff 10^30 7 + bash:3 9", "kayles 5 2", "cram 2x3"] {
        let position: grundy::Position = position.parse().unwrap();
        let _ = position.read_move(text, &grundy_fuzz::budget()).map(|found| found.to_string());
    }
});
