#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(certificate) = grundy::Certificate::read(bytes) {
        let _ = certificate.verify(&grundy_fuzz::budget());
    }
});
