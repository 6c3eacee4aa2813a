//! The files that a command will write. None may be another of them, or a file that it reads.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use grundy::{Error, ErrorKind, Message, Result, say};
use same_file::Handle;

/// Each with the flag that names it.
pub struct Outputs(Vec<(Message, Identity)>);

#[derive(PartialEq)]
enum Identity {
    /// A file that is there, under whatever name or link.
    File(Handle),
    /// One that is not yet.
    Path(PathBuf),
}

impl Identity {
    /// Only a plain file has anything to lose, and opening a pipe could wait for ever.
    fn of_path(path: &Path) -> Option<Self> {
        if let Ok(found) = fs::metadata(path) {
            return Self::of(found.is_file().then(|| Handle::from_path(path))?);
        }
        let path = std::path::absolute(path).ok()?;
        Some(Self::Path(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?)))
    }

    fn of(handle: io::Result<Handle>) -> Option<Self> {
        let is_plain =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
        handle.ok().filter(is_plain).map(Self::File)
    }
}

impl Outputs {
    /// Standard output, and the paths of those flags that are given.
    pub fn new(flags: &[(&'static str, Option<&Path>)]) -> Result<Self> {
        let stdout = Identity::of(Handle::stdout()).map(|file| (say!(standard_output), file));
        let mut outputs = Self(stdout.into_iter().collect());
        for (flag, path) in flags.iter().filter_map(|&(flag, path)| Some((flag, path?))) {
            let identity = Identity::of_path(path);
            if let Some(other) = outputs.writer(identity.as_ref()) {
                let cause = say!(both_would_write, other, flag);
                let error = Error::new(ErrorKind::Input, cause).in_file(path.display());
                return Err(error.with_hint(say!(a_file_each)));
            }
            outputs.0.extend(identity.map(|identity| (flag.into(), identity)));
        }
        Ok(outputs)
    }

    fn writer(&self, identity: Option<&Identity>) -> Option<&Message> {
        self.0.iter().find(|(_, known)| Some(known) == identity).map(|(flag, _)| flag)
    }

    fn check_input(&self, identity: Option<Identity>) -> io::Result<()> {
        self.writer(identity.as_ref())
            .map_or(Ok(()), |flag| Err(io::Error::other(say!(would_overwrite, flag))))
    }

    /// Opens a file to read.
    pub fn open(&self, path: impl AsRef<Path>) -> io::Result<File> {
        self.check_input(Identity::of_path(path.as_ref())).and_then(|()| File::open(path))
    }

    /// Hands `reader` the file, or standard input for `-`, and names the file in any error.
    pub fn read<T>(
        &self,
        path: &Path,
        reader: impl FnOnce(&mut dyn io::Read) -> Result<T>,
    ) -> Result<T> {
        if path.as_os_str() == "-" {
            let checked = self.check_input(Identity::of(Handle::stdin()));
            checked.map_err(|error| Error::failed(say!(standard_input_not_read), error))?;
            return reader(&mut io::stdin().lock());
        }
        let file = self.open(path).map_err(|error| Error::failed(say!(file_not_opened), error));
        file.and_then(|mut file| reader(&mut file)).map_err(|error| error.in_file(path.display()))
    }
}
