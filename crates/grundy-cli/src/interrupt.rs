//! Ctrl-C: ask the work to stop, so that it can say how far it came, and end soon in any case.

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
    // Without a handler Ctrl-C still ends the process, so a failure here can be ignored.
    let _ = ctrlc::set_handler(|| {
        let is_repeat = FLAG.swap(true, Ordering::Relaxed);
        if !is_repeat && PATIENT.load(Ordering::Relaxed) {
            return;
        }
        thread::sleep(GRACE);
        process::exit(INTERRUPTED.into());
    });
}

/// Leaves the first Ctrl-C to the work, which has something to save.
pub fn wait_for_the_work() {
    PATIENT.store(true, Ordering::Relaxed);
}

pub fn flag() -> Arc<AtomicBool> {
    FLAG.clone()
}
