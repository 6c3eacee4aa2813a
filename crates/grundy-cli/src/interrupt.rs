//! Ctrl-C or `kill`: ask the work to stop, so that it can say how far it came, and end soon anyway.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use crate::console::INTERRUPTED;

/// A read from a terminal, or one multiplication of huge numbers, cannot look at the flag.
const GRACE: Duration = Duration::from_millis(300);

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static PATIENT: AtomicBool = AtomicBool::new(false);

pub fn install() {
    // Without a handler a signal still ends the process, so a failure here can be ignored.
    let _ = ctrlc::set_handler(stop);
    #[cfg(unix)]
    let _ = stop_on_termination();
}

#[cfg(unix)]
fn stop_on_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use std::io::{self, IsTerminal};

    // Under `nohup` neither is a terminal, and a hang-up must stay ignored.
    let is_attached = io::stdout().is_terminal() || io::stderr().is_terminal();
    let wanted = [SIGTERM].into_iter().chain(is_attached.then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new()
        .spawn(move || {
            for _ in signals.forever() {
                // Nobody may be there to ask again, if the work is stuck on a full pipe.
                let _ = thread::Builder::new().spawn(|| exit_after(Duration::from_secs(30)));
                stop();
            }
        })
        .map(drop)
}

fn stop() {
    let is_repeat = FLAG.swap(true, Ordering::Relaxed);
    if is_repeat || !PATIENT.load(Ordering::Relaxed) {
        exit_after(GRACE);
    }
}

fn exit_after(wait: Duration) {
    thread::sleep(wait);
    process::exit(INTERRUPTED.into());
}

/// Leaves the first Ctrl-C to the work, which has something to save.
pub fn wait_for_the_work() {
    PATIENT.store(true, Ordering::Relaxed);
}

pub fn flag() -> Arc<AtomicBool> {
    FLAG.clone()
}
