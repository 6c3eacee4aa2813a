#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(number) = grundy::parse_number(text)
        && size_of_val(number.as_words()) < 1000
    {
        assert_eq!(grundy::parse_number(&number.to_string()).unwrap(), number);
    }
});
