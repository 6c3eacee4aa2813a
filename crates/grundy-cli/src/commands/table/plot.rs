//! The file of `--plot`.

use std::io::Write;
use std::path::{Path, PathBuf};

use grundy::{Error, ErrorKind, Result, Ruleset, say};

use crate::files::Destination;
use crate::language::locale;
use crate::plot::Plot;

pub struct PlotFile {
    path: PathBuf,
    destination: Destination,
    is_svg: bool,
}

impl PlotFile {
    /// Checks all that can be checked before the table is computed.
    pub fn new(path: &Path, game: &Ruleset) -> Result<Self> {
        let is_svg = match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..]
        {
            "svg" => true,
            "png" => false,
            _ => return Err(Error::new(ErrorKind::Input, say!(plot_name, path = path.display()))),
        };
        Plot::check(game)?;
        Ok(Self { path: path.into(), destination: Destination::new(path)?, is_svg })
    }

    pub fn save(&self, plot: &Plot) -> Result<()> {
        let write = |out: &mut dyn Write| match self.is_svg {
            true => out.write_all(plot.svg(locale())?.as_bytes()),
            false => out.write_all(&plot.png()?),
        };
        self.destination
            .replace(write)
            .map_err(|e| Error::failed(say!(file_not_written, path = self.path.display()), e))
    }
}
