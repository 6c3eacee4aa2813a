#![no_main]

use grundy::{CountQuery, LawQuery, Ruleset};

// A formula to check; or ranges to count, and on the next lines a condition and a start.
libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in ["(a, b) -> (a - 1, b)", "(*l, x) -> (*l, x - 1)"] {
        let game: Ruleset = game.parse().unwrap();
        let length = game.has_lists().then_some(2);
        let _ =
            LawQuery::new().upto(2).length(length).budget(grundy_fuzz::budget()).check(&game, text);
        let mut lines = text.lines();
        let query = CountQuery::over(lines.next().unwrap_or_default()).condition(lines.next());
        let _ = query.start(lines.next()).budget(grundy_fuzz::budget()).tally(&game);
    }
});
