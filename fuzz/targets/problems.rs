#![no_main]

use grundy::{Judge, Language, LawQuery, Locale, Notation, Problem};

// A problem's lines, and after a line that is `@`, its input.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (lines, input) = text.split_once("\n@\n").unwrap_or((text, ""));
    let Ok(problem) = Problem::new(&format!("game nim\n{lines}"), &Notation::new()) else { return };
    let _ = problem.warnings();
    if let Ok(judge) = Judge::of(&problem) {
        let _ = judge.budget(grundy_fuzz::budget()).run(input.as_bytes(), std::io::sink());
    }
    // A program takes long to write, so few texts get one.
    if text.len().is_multiple_of(16) {
        let query = LawQuery::new().budget(grundy_fuzz::budget());
        let _ = problem.program(Language::Cpp, &query, Locale::ENGLISH);
    }
});
