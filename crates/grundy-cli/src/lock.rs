//! Keeps two runs from one checkpoint. Each save replaces the checkpoint's file, so the lock is on a
//! small file beside it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use grundy::say;
use same_file::Handle;

/// Held until it is dropped, or the process ends.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    pub fn on(guarded: &Path) -> io::Result<Self> {
        // A hash of the name is short enough for any file system, and the same in every release.
        let name = guarded.file_name().unwrap_or_default().as_encoded_bytes();
        let path = guarded.with_file_name(format!(".grundy-{:08x}.lock", crc32fast::hash(name)));
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            // Any other failure means that the file system has no locks.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other(say!(checkpoint_in_use)));
            }
            // The last holder may have removed the file after it was opened here.
            let file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == file => return Ok(Self { path, _file: file }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind holds no lock.
        let _ = fs::remove_file(&self.path);
    }
}
