//! Files that the command writes: whole or not at all.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use grundy::{Budget, CheckpointStore, Error, ErrorKind, Result, phrase, say};
use tempfile::NamedTempFile;

use crate::language::{text, words};
use crate::lock::Lock;
use crate::{console, interrupt, limits, watch};

/// A path that was found writable before the work started.
pub struct Destination(PathBuf);

impl Destination {
    pub fn new(path: &Path) -> Result<Self> {
        Self::locked(path).map(|(destination, _)| destination)
    }

    /// The destination, which no other run can write while the lock is held.
    fn locked(path: &Path) -> Result<(Self, Lock)> {
        // Replace what a link points to, not the link.
        let destination = Self(fs::canonicalize(path).unwrap_or_else(|_| path.into()));
        let check = || match fs::metadata(path) {
            Ok(found) if !found.is_file() => Err(io::Error::other(say!(not_a_plain_file))),
            Ok(found) if found.permissions().readonly() => Err(io::Error::other(say!(read_only))),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
                Err(io::Error::other(say!(io_is_folder)))
            }
            _ if !destination.folder().is_dir() => Err(io::Error::other(say!(io_no_folder))),
            _ => Lock::on(&destination.0),
        };
        let lock = check()
            .map_err(|error| Error::failed(say!(file_not_written, path = path.display()), error))?;
        Ok((destination, lock))
    }

    fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(".grundy-").make_in(self.folder(), create)
    }

    /// Writes a draft beside the file, and only then puts it in the file's place.
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.0) {
            // Some file systems have no permissions to keep.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        draft.persist(&self.0)?;
        Ok(())
    }
}

/// The flags that make a run resumable.
#[derive(Args)]
pub struct Resume {
    #[arg(long, value_name = "FILE")]
    #[arg(help = words(phrase!(help_checkpoint)))]
    checkpoint: Option<PathBuf>,
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = limits::parse_time, requires = "checkpoint")]
    #[arg(help = words(phrase!(help_checkpoint_every)))]
    checkpoint_every: Duration,
    #[arg(skip)]
    last_save_failed: Arc<AtomicBool>,
}

impl Resume {
    /// As if `checkpoint` were the flag's value.
    pub fn to(checkpoint: Option<PathBuf>) -> Self {
        Self {
            checkpoint,
            checkpoint_every: Duration::from_secs(10),
            last_save_failed: Arc::default(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    /// `budget`, with the checkpoint if there is one. It is locked until the budget and its clones
    /// are dropped.
    pub fn add_to(&self, budget: Budget) -> Result<Budget> {
        let Some(path) = &self.checkpoint else { return Ok(budget) };
        let ((destination, _lock), failed) =
            (Destination::locked(path)?, self.last_save_failed.clone());
        interrupt::wait_for_the_work();
        // Saving the work matters more than ending on time.
        watch::stop_clock();
        let file = CheckpointFile { path: path.clone(), destination, failed, _lock };
        Ok(budget.checkpoint(file, self.checkpoint_every))
    }

    /// Fails if the checkpoint is behind the finished work.
    pub fn confirm(&self) -> Result<()> {
        match self.checkpoint.as_ref().filter(|_| self.last_save_failed.load(Relaxed)) {
            Some(path) => {
                Err(Error::new(ErrorKind::Io, say!(last_save_failed)).in_file(path.display()))
            }
            None => Ok(()),
        }
    }
}

struct CheckpointFile {
    path: PathBuf,
    destination: Destination,
    failed: Arc<AtomicBool>,
    _lock: Lock,
}

impl CheckpointStore for CheckpointFile {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        match File::open(&self.path) {
            Ok(file) if file.metadata()?.len() > 0 => Ok(Some(Box::new(file))),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(None),
        }
    }

    /// A full disk must not cost the work in memory, so the run goes on and tries again later.
    fn replace(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let saved = self.destination.replace(write);
        if let Err(error) = &saved {
            console::warn(&text(say!(save_failed, path = self.path.display(), error)));
        }
        self.failed.store(saved.is_err(), Relaxed);
        Ok(())
    }
}

impl fmt::Display for CheckpointFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
