//! `grundy sweep`

use std::path::PathBuf;

use clap::Args;
use grundy::{Budget, Error, ErrorKind, Message, Notation, Result, Sweep, phrase, say};

use crate::language::{locale, text, words};
use crate::outputs::Outputs;
use crate::{Cluster, Journal, Limits, console, progress};

#[derive(Args)]
#[command(after_help = words(HELP))]
pub struct Census {
    #[arg(help = words(phrase!(help_family)))]
    family: String,
    #[arg(long, value_name = "NAME=A..B")]
    #[arg(help = words(phrase!(help_set_ranges)))]
    set: Vec<String>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = words(phrase!(help_out)))]
    out: Option<PathBuf>,
    #[arg(long)]
    #[arg(help = words(phrase!(help_sweep_losing)))]
    losing: bool,
    #[command(flatten)]
    ending: super::Ending,
    #[arg(long, conflicts_with = "losing")]
    #[arg(help = words(phrase!(help_sweep_quotient)))]
    quotient: bool,
    #[arg(long, value_name = "N", value_parser = super::parse_u64)]
    #[arg(help = words(phrase!(help_sweep_upto)))]
    upto: Option<u64>,
    #[arg(long, value_name = "ADDRESS", alias = "scheduler")]
    #[arg(help = words(phrase!(help_cluster)))]
    pub cluster: Option<Option<String>>,
    /// The results are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

const HELP: &Message = phrase!(help_about_sweep);

impl Census {
    pub fn run(self, limits: &Limits, cluster: Option<Cluster>) -> Result<()> {
        let absent =
            || Error::new(ErrorKind::Input, say!(no_cluster)).with_hint(say!(pip_has_cluster));
        let cluster = self
            .cluster
            .map(|address| cluster.ok_or_else(absent).map(|cluster| (cluster, address)))
            .transpose()?;
        let ranges: Vec<&str> = self.set.iter().map(String::as_str).collect();
        let outputs = Outputs::new(&[("--out", self.out.as_deref())])?;
        let notation = Notation::new().files(|path| outputs.open(path));
        let sweep = Sweep::new(&self.family, &ranges, &notation.budget(limits.untimed_budget()))?;
        let sweep = sweep.losing(self.losing).misere(self.ending.misere).limits(
            limits.time().unwrap_or(Sweep::DEFAULT_TIME),
            limits.memory_or(Budget::DEFAULT_MEMORY),
        );
        let mut sweep = sweep.upto(self.upto).quotients(self.quotient);
        let mut journal =
            self.out.map(|path| Journal::open(&path, &mut sweep, |_| {})).transpose()?;
        if let (done @ 1.., total) = sweep.progress() {
            limits.say(&text(say!(sweep_resumed, done, total)));
        }
        let mut finished = |line: &str| match &mut journal {
            Some(journal) => journal.append(line),
            None => console::print(|out| writeln!(out, "{line}")),
        };
        let ran = match cluster {
            None => sweep.run(&limits.untimed_budget(), finished),
            Some((cluster, address)) => {
                cluster(address.as_deref(), limits.threads(), sweep.tasks(), &mut |line| {
                    if sweep.record(line)? { finished(line) } else { Ok(()) }
                })
            }
        };
        progress::clear();
        limits.say(&sweep.summary_in(locale()));
        ran
    }
}
