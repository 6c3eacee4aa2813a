//! Runs a user's program on one input, and leaves no process behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command};
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use grundy::{Error, ErrorKind, Locale, Message, Result, Run, phrase, say};
use tempfile::TempDir;

use crate::interrupt;
use crate::language::{text, words};

/// More output than this is endless: no right answer to a generated input is a tenth as long.
const MOST_OUTPUT: u64 = 64 << 20;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A user's program, ready to run.
#[doc(hidden)]
pub struct Program {
    command: Vec<OsString>,
    pub limit: Duration,
    /// Where it was compiled to, which goes with it.
    _built: Option<TempDir>,
}

/// A process that is killed, with all that it started, when this is dropped.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to do.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Program {
    /// The first of `words` is a program or its source file, and `limit` is for each run.
    pub fn new(words: Vec<OsString>, limit: Option<Duration>) -> Result<Self> {
        let (command, _built) = super::source::command(words)?;
        Ok(Self { command, limit: limit.unwrap_or(DEFAULT_TIME), _built })
    }

    pub fn run(&self, input: &str) -> Result<Run> {
        let name = self.command[0].to_string_lossy();
        let run = self.watch(input).map_err(|error| {
            let hint = advice(&name, error.kind());
            hint.into_iter().fold(Error::failed(say!(cannot_run, name), error), Error::with_hint)
        })?;
        run.ok_or_else(|| Error::new(ErrorKind::Cancelled, say!(interrupted)))
    }

    /// Files stand in for pipes, so that nothing can block, whatever the program does with them.
    fn watch(&self, input: &str) -> io::Result<Option<Run>> {
        let [mut stdin, mut stdout, mut stderr] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (mut group, start) = (Group(command.spawn()?), Instant::now());
        let status = loop {
            let status = group.0.try_wait()?;
            if stdout.metadata()?.len().max(stderr.metadata()?.len()) > MOST_OUTPUT {
                return Ok(Some(Run::Flooded));
            }
            match status {
                _ if interrupt::flag().load(Relaxed) => return Ok(None),
                Some(status) => break status,
                // A slow program that prints for ever meets the time limit first.
                None if start.elapsed() > self.limit => {
                    let is_flood = stdout.metadata()?.len() > 4096 * (input.len() as u64).max(16);
                    return Ok(Some(if is_flood { Run::Flooded } else { Run::Hung }));
                }
                None => thread::sleep((start.elapsed() / 8).min(Duration::from_millis(5))),
            }
        };
        drop(group);
        if status.success() {
            return Ok(Some(Run::Finished(contents(&mut stdout)?)));
        }
        let complaint = contents(&mut stderr)?;
        let lines: Vec<&str> = complaint.lines().collect();
        let status = match status.code() {
            Some(code) => text(say!(exit_status, code)),
            None => status
                .to_string()
                .replace(say!(signal).text(Locale::ENGLISH), words(phrase!(signal))),
        };
        Ok(Some(Run::Crashed(format!(
            "{status}\n{}",
            lines[lines.len().saturating_sub(10)..].join("\n")
        ))))
    }
}

/// What would run the program called `name`, which could not be started.
fn advice(name: &str, failure: io::ErrorKind) -> Option<Message> {
    let interpret = |interpreter: &str| say!(give_interpreter, interpreter, name);
    Some(match &name.rsplit_once('.').unwrap_or_default().1.to_lowercase()[..] {
        "java" => interpret("java"),
        "js" => interpret("node"),
        "sh" => interpret("sh"),
        "go" | "pas" | "kt" | "cs" => say!(compile_first),
        _ if failure != io::ErrorKind::NotFound => return None,
        _ if name.contains(' ') => say!(program_as_words),
        _ if !name.contains('/') => say!(program_in_folder, name),
        _ => return None,
    })
}

fn contents(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
