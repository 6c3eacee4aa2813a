//! `grundy verify`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use grundy::{Certificate, Result, phrase, say};

use crate::language::{locale, text, words};
use crate::outputs::Outputs;
use crate::{Limits, console};

/// Enough for the longest periods that are known.
const TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Args)]
pub struct Verify {
    #[arg(help = words(phrase!(help_certificate_file)))]
    file: PathBuf,
    #[arg(long)]
    #[arg(help = words(phrase!(help_json)))]
    json: bool,
}

impl Verify {
    pub fn run(self, limits: &Limits) -> Result<u8> {
        let found = Outputs::new(&[])?.read(&self.file, |file| {
            Certificate::read(file)?.verify(&limits.budget(Some(TIME_LIMIT)))
        })?;
        let found = found.in_locale(locale());
        match self.json {
            true => console::print_json(&found),
            false => {
                let (reason, game, claim) =
                    (found.reason(), found.game().replace('\n', "\n      "), found.claim());
                console::print_headed(&text(match found.holds() {
                    true => say!(certificate_holds, reason, game, claim),
                    false => say!(certificate_fails, reason, game, claim),
                }))
            }
        }?;
        Ok(if found.holds() { console::ANSWERED } else { console::FAULT_FOUND })
    }
}
