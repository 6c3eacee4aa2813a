//! `grundy judge`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use grundy::{Error, ErrorKind, Result, phrase, say};

use super::input::{Input, ProblemArgs};
use crate::language::{locale, words};
use crate::{Limits, console};

#[derive(Args)]
#[command(after_help = words(phrase!(help_formats)))]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemArgs,
    #[arg(help = words(phrase!(help_input)))]
    file: Option<PathBuf>,
}

impl Judge {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let input = Input::new(limits, &[])?;
        let (judge, out, outputs) =
            (input.judge(&self.problem)?, console::Stream::new(), &input.outputs);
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
