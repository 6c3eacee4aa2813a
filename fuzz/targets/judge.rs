#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [format, input @ ..] = bytes {
        let formats: Vec<_> = grundy::Judge::formats().collect();
        let judge = grundy::Judge::new(formats[usize::from(*format) % formats.len()]).unwrap();
        let _ = judge.budget(grundy_fuzz::budget()).run(input, std::io::sink());
    }
});
