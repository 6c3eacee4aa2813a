#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = || {
        grundy_fuzz::budget()
            .checkpoint(grundy_fuzz::Stored(bytes.into()), std::time::Duration::MAX)
    };
    let _ = grundy::TableQuery::new().budget(budget()).compute(&"0.6".parse().unwrap(), 300);
    for board in ["cram 3x4", "chomp 3x4"] {
        let _ = grundy::Query::new().budget(budget()).solve(&board.parse().unwrap());
    }
});
