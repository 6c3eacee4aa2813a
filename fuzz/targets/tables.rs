#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let query = grundy::LawQuery::new().budget(grundy_fuzz::budget());
    let _ = query.losing(bytes.len().is_multiple_of(2)).find_in(bytes);
});
