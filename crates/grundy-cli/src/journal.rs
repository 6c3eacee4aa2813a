//! A sweep's file of results: locked while it runs, and only ever added to.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use grundy::{Error, ErrorKind, Result, Sweep, say};

/// Each result is one line, written at once, so a kill can cut at most the last one short.
pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or starts the file, and gives `sweep` the results that are in it. Each that is of the
    /// family goes to `known` too.
    ///
    /// # Errors
    /// If it cannot be written, is in use, or holds anything else. It is then left as it was.
    pub fn open(path: &Path, sweep: &mut Sweep, mut known: impl FnMut(&str)) -> Result<Self> {
        let failed = |error| Error::failed(say!(file_not_usable), error).in_file(path.display());
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        if !file.metadata().map_err(failed)?.is_file() {
            return Err(failed(io::Error::other(say!(not_a_plain_file))));
        }
        // Any other failure means that the file system has no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other(say!(sweep_is_writing))));
        }
        let (mut reader, mut bytes, mut whole) = (BufReader::new(&file), Vec::new(), 0);
        for number in 1u64.. {
            bytes.clear();
            let is_ended =
                reader.read_until(b'\n', &mut bytes).map_err(failed)? > 0 && bytes.ends_with(b"\n");
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            match if line.is_empty() { Ok(false) } else { sweep.record(line) } {
                Ok(is_new) => {
                    is_new.then(|| known(line));
                    if !is_ended {
                        file.write_all(if bytes.is_empty() { b"" } else { b"\n" })
                            .map_err(failed)?;
                        break;
                    }
                }
                Err(_) if !is_ended && is_cut_short(line) => {
                    // Not every system lets a handle that only appends shorten its file.
                    File::options()
                        .write(true)
                        .open(path)
                        .and_then(|file| file.set_len(whole))
                        .map_err(failed)?;
                    break;
                }
                Err(error) => {
                    let error = Error::new(ErrorKind::Input, say!(fault_in_line, number, error))
                        .in_file(path.display());
                    return Err(error.with_hint(say!(file_untouched)));
                }
            }
            whole += bytes.len() as u64;
        }
        Ok(Self { file, path: path.into() })
    }

    /// Adds a result.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn append(&mut self, line: &str) -> Result<()> {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.map_err(|error| {
            Error::failed(say!(result_not_written), error).in_file(self.path.display())
        })
    }
}

fn is_cut_short(line: &str) -> bool {
    const START: &str = r#"{"game":"#;
    let is_unfinished = serde_json::from_str::<serde::de::IgnoredAny>(line).is_err();
    is_unfinished && (line.starts_with(START) || START.starts_with(line))
}
