//! The progress line, on standard error: only on a terminal, and only after a moment.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Progress, say};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::language::{locale, text};

const DELAY: Duration = Duration::from_millis(500);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A listener that draws the line.
pub fn listener() -> impl Fn(&Progress) + Send + Sync {
    let start = Instant::now();
    move |progress| {
        if start.elapsed() >= DELAY {
            let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(stale) = bar.take_if(|bar| bar.length() != progress.total) {
                stale.finish_and_clear();
            }
            bar.get_or_insert_with(|| new_bar(progress)).set_position(progress.done);
        }
    }
}

/// Takes the line away, before anything else is printed.
pub fn clear() {
    if let Some(bar) = BAR.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}

fn new_bar(progress: &Progress) -> ProgressBar {
    let (done, unit, rate) = ("{human_pos}", progress.unit_in(locale()), "{rate}");
    let (bar, template) = match progress.total {
        Some(total) => (
            ProgressBar::new(total),
            say!(progress_bar, bar = "{bar:24}", done, unit, rate, time = "{eta}"),
        ),
        None => (ProgressBar::no_length(), say!(progress_count, done, unit, rate)),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    let style =
        ProgressStyle::with_template(&text(template)).unwrap_or(ProgressStyle::default_bar());
    // Until the reset, the work done so far would show as an absurd rate.
    bar.set_draw_target(ProgressDrawTarget::hidden());
    let bar = bar.with_style(style.with_key("rate", rate));
    bar.set_position(progress.done);
    bar.reset_eta();
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar
}
