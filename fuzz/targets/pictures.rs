#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in ["cram", "node-kayles", "queens"] {
        grundy_fuzz::solve_file(&[game, "file"], bytes);
    }
});
