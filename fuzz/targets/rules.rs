#![no_main]

// A rule; and after a line that starts with `@`, its parameters and then a position.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (rule, rest) = text.split_once("\n@").unwrap_or((text, ""));
    let (settings, position) = rest.split_once('\n').unwrap_or((rest, "3 1 2"));
    let notation = grundy::Notation::new();
    let notation = if settings.is_empty() { Ok(notation) } else { notation.set(settings) };
    if let Ok(notation) = notation
        && let Ok(game) = notation.game(rule)
        && game.is_rule()
    {
        let _ = game.warnings(Some(3));
        let _ = grundy::TableQuery::new().budget(grundy_fuzz::budget()).compute(&game, 3);
        let _ = grundy::LawQuery::new().upto(2).budget(grundy_fuzz::budget()).find(&game);
        if let Ok(position) = notation.position([rule].into_iter().chain(position.split(' '))) {
            let _ = position.warnings();
            grundy_fuzz::solve(&position);
        }
    }
});
