//! `grundy judge`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::language::{locale, text, words};
use clap::Args;
use grundy::{Error, ErrorKind, Result, phrase, say};

use crate::outputs::Outputs;
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = formats())]
pub struct Judge {
    #[arg(help = words(phrase!(help_format)))]
    format: String,
    #[arg(help = words(phrase!(help_input)))]
    file: Option<PathBuf>,
}

pub fn formats() -> String {
    text(say!(help_formats, names = grundy::Judge::formats().collect::<Vec<_>>().join(", ")))
}

impl Judge {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let judge = grundy::Judge::new(&self.format)?.budget(limits.budget(None));
        let (out, outputs) = (console::Stream::new(), Outputs::new(&[])?);
        let report = match self.file.filter(|path| path.as_os_str() != "-") {
            None => {
                let judge = judge.interactive(io::stdin().is_terminal());
                outputs.read("-".as_ref(), |input| judge.run(input, out))?
            }
            Some(path) => {
                let name = path.display();
                let file = outputs
                    .open(&path)
                    .map_err(|e| Error::failed(say!(named_file_not_opened, name), e))?;
                judge.run(file, out).map_err(|error| match error.kind() {
                    ErrorKind::Input => error.in_file(name),
                    _ => error,
                })?
            }
        };
        crate::watch::stop_clock();
        report.in_locale(locale()).warnings().iter().for_each(|warning| limits.warn(warning));
        Ok(())
    }
}
