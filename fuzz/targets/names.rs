#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<grundy::Position>() {
        grundy_fuzz::solve(&position);
    }
});
