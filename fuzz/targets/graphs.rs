#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in ["graph", "hackenbush", "geography"] {
        grundy_fuzz::solve_file(&[game, "file", "1"], bytes);
    }
});
