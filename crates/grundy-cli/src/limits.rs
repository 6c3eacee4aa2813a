//! The flags that every command shares: time, memory, threads, kernel, quiet and language.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use grundy::{Budget, Kernel, Locale, Message, phrase, say};

use crate::language::words;
use crate::{console, interrupt, language, progress};

/// The time limit of work that has no end of its own.
pub const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(next_help_heading = words(phrase!(help_limits)))]
pub struct Limits {
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_time)]
    #[arg(help = words(phrase!(help_time_limit)))]
    time_limit: Option<Duration>,
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    #[arg(help = words(phrase!(help_memory)))]
    memory: Option<u64>,
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(help = words(phrase!(help_threads)))]
    threads: Option<u16>,
    #[arg(long, global = true, value_name = "NAME", env = "GRUNDY_KERNEL", value_parser = parse_kernel)]
    #[arg(help = words(phrase!(help_kernel)))]
    kernel: Option<Kernel>,
    #[arg(long, short, global = true)]
    #[arg(help = words(phrase!(help_quiet)))]
    quiet: bool,
    // It is read before the parser runs.
    #[arg(long, global = true, value_name = "LANG", env = "GRUNDY_LANG", value_parser = language::parse)]
    #[arg(help = words(phrase!(help_lang)))]
    lang: Option<Locale>,
}

impl Limits {
    /// The budget that the flags give. `default_time` holds if they set no time limit.
    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        self.untimed_budget().time_limit(self.time_limit.or(default_time))
    }

    pub fn untimed_budget(&self) -> Budget {
        let mut budget = Budget::new()
            .memory_limit(self.memory_or(Budget::DEFAULT_MEMORY))
            .threads(self.threads.unwrap_or(0).into())
            .kernel(self.kernel.unwrap_or_else(Kernel::best))
            .cancel_on(interrupt::flag());
        if !self.quiet && io::stderr().is_terminal() {
            budget = budget.on_progress(progress::listener());
        }
        budget
    }

    /// The time limit, if the flags set one.
    pub fn time(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The memory limit, if the flags set one.
    pub fn memory(&self) -> Option<u64> {
        self.memory
    }

    pub fn memory_or(&self, default: u64) -> u64 {
        self.memory.unwrap_or(default)
    }

    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// Writes a closing remark to standard error.
    pub fn say(&self, remark: &str) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "{remark}");
        }
    }

    pub fn note(&self, message: &str) {
        if !self.quiet {
            console::inform(message);
        }
    }

    pub fn warn(&self, message: &str) {
        if !self.quiet {
            console::warn(message);
        }
    }
}

pub fn parse_time(text: &str) -> Result<Duration, Message> {
    if text == "none" {
        return Ok(Duration::MAX);
    }
    // To humantime, `M` is a month, and a number of twenty digits can overflow it.
    let text = text.to_lowercase();
    let is_sane = text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() <= 12);
    let mut spellings = [text.clone(), text + "s"].into_iter().filter(|_| is_sane);
    let time = spellings.find_map(|text| humantime::parse_duration(&text).ok());
    time.ok_or_else(|| say!(how_to_write_time))
}

/// A variable that is set to nothing counts as not set.
fn parse_kernel(name: &str) -> grundy::Result<Kernel> {
    if name.is_empty() { Ok(Kernel::best()) } else { name.parse() }
}

fn parse_memory(text: &str) -> Result<u64, Message> {
    let lower = text.to_lowercase();
    let (amount, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    match (amount.trim().parse::<f64>(), ["", "k", "m", "g", "t"].iter().position(|&p| p == prefix))
    {
        (Ok(amount), Some(power)) if amount > 0.0 => {
            Ok((amount * (1u64 << (10 * power)) as f64) as u64)
        }
        _ => Err(say!(how_to_write_size)),
    }
}
