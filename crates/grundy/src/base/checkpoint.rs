//! Saved state of long work: where it is kept, and the frame around it. `docs/checkpoints.md`
//! describes the format.

use std::fmt::Display;
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::clock::Stopwatch;
use super::error::{Error, Result};
use super::text::quote;
use crate::base::Message;

const MAGIC: &[u8; 8] = b"GRUNDYCP";
const LATEST_FORMAT: u32 = 2;

/// A place that keeps one checkpoint, such as a file. It displays as its name, for messages.
/// Give one to [`Budget::checkpoint`](crate::Budget::checkpoint).
pub trait CheckpointStore: Display + Send + Sync {
    /// The stored bytes, or `None` if there are none yet.
    ///
    /// # Errors
    /// If they cannot be read.
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>>;

    /// Replaces the stored bytes by those that `write` gives: wholly, or not at all.
    ///
    /// # Errors
    /// If they cannot be stored. That ends the work.
    fn replace(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;
}

/// One computation's use of a store.
pub(crate) struct Keeper {
    store: Arc<dyn CheckpointStore>,
    /// The game whose state this is, by its canonical name.
    game: String,
    interval: Duration,
    pause: Duration,
    last_save: Stopwatch,
}

impl Keeper {
    pub fn new(store: Arc<dyn CheckpointStore>, interval: Duration, game: String) -> Self {
        Self { store, game, interval, pause: interval, last_save: Stopwatch::start() }
    }

    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.pause
    }

    pub fn save(&mut self, body: impl Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.save_as(1, body)
    }

    pub fn save_as(
        &mut self,
        format: u32,
        body: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let start = Stopwatch::start();
        let saved = self.store.replace(&mut |out| {
            let mut out = Summed::new(out);
            out.write_all(MAGIC)?;
            out.write_all(&format.to_le_bytes())?;
            out.write_all(&(self.game.len() as u32).to_le_bytes())?;
            out.write_all(self.game.as_bytes())?;
            out.write_all(&out.sum().to_le_bytes())?;
            body(&mut out)?;
            out.write_all(&out.sum().to_le_bytes())
        });
        // However large the state, saving takes at most a tenth of the time.
        self.pause = self.interval.max(10 * start.elapsed());
        self.last_save = Stopwatch::start();
        saved.map_err(|error| Error::failed(say!(checkpoint_not_saved), error).in_file(&self.store))
    }

    /// What `body` reads from the stored state, once the whole has proved sound.
    pub fn load<T>(&self, body: impl FnOnce(&mut Reader) -> Result<T>) -> Result<Option<T>> {
        let load = || {
            let Some(source) = self.store.open().map_err(read_failed)? else { return Ok(None) };
            let mut reader = Reader { stream: Summed::new(BufReader::new(source)), format: 0 };
            self.read_header(&mut reader)?;
            let state = body(&mut reader)?;
            reader.check_sum()?;
            match reader.stream.inner.read(&mut [0]).map_err(read_failed)? {
                0 => Ok(Some(state)),
                _ => Err(damaged(say!(checkpoint_too_long))),
            }
        };
        load().map_err(|error| error.in_file(&self.store))
    }

    fn read_header(&self, reader: &mut Reader) -> Result<()> {
        if reader.array().ok().as_ref() != Some(MAGIC) {
            return Err(refusal(say!(not_a_checkpoint)));
        }
        let version = u32::from_le_bytes(reader.array()?);
        let length = u32::from_le_bytes(reader.array()?);
        let mut game = Vec::new();
        (&mut reader.stream)
            .take(length.min(1 << 26).into())
            .read_to_end(&mut game)
            .map_err(read_failed)?;
        reader.check_sum()?;
        reader.format = version;
        if !(1..=LATEST_FORMAT).contains(&version) {
            return Err(refusal(say!(checkpoint_is_newer, version)));
        }
        if game != self.game.as_bytes() {
            let (found, wanted) = (quote(&String::from_utf8_lossy(&game)), quote(&self.game));
            return Err(refusal(say!(checkpoint_of_another, found, wanted)));
        }
        Ok(())
    }
}

/// Reads a checkpoint's body.
pub(crate) struct Reader<'a> {
    stream: Summed<BufReader<Box<dyn Read + 'a>>>,
    format: u32,
}

impl Reader<'_> {
    pub fn format(&self) -> u32 {
        self.format
    }

    pub fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        self.stream.read_exact(buffer).map_err(read_failed)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn check_sum(&mut self) -> Result<()> {
        let expected = self.stream.sum().to_le_bytes();
        if self.array()? == expected { Ok(()) } else { Err(damaged(say!(checkpoint_sum))) }
    }
}

fn refusal(cause: Message) -> Error {
    Error::input(cause).with_hint(say!(file_untouched))
}

pub(crate) fn damaged(how: Message) -> Error {
    refusal(say!(checkpoint_damaged, how))
}

fn read_failed(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged(say!(checkpoint_cut)),
        _ => Error::failed(say!(checkpoint_not_read), error),
    }
}

/// A stream with the CRC-32 of what has passed through it.
struct Summed<T> {
    inner: T,
    hasher: crc32fast::Hasher,
}

impl<T> Summed<T> {
    fn new(inner: T) -> Self {
        Self { inner, hasher: crc32fast::Hasher::new() }
    }

    fn sum(&self) -> u32 {
        self.hasher.clone().finalize()
    }
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&count| self.hasher.update(&buffer[..count]))
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| self.hasher.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
