//! A proved law in a form that can be stored and checked again. `docs/proofs.md` has the format.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use serde::{Deserialize, Serialize};

use crate::base::text::quote;
use crate::base::{Budget, Error, Result};
use crate::catalog::Ruleset;
use crate::proof::{Claim, Goal};

const FORMAT: &str = "grundy-certificate";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 64 << 20;

/// What is needed to check a proved [`Law`](crate::Law) again. It displays as JSON.
///
/// ```
/// use grundy::{Budget, Certificate, LawQuery};
///
/// let json = LawQuery::new().find(&"kayles".parse()?)?.certificate()?.to_string();
/// assert!(Certificate::read(json.as_bytes())?.verify(&Budget::new())?.holds());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: String,
    version: u32,
    pub(super) game: String,
    pub(super) parameters: BTreeMap<String, i64>,
    pub(super) of: Goal,
    pub(super) proof: Evidence,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Evidence {
    Automaton {
        numeration: String,
        transitions: Vec<Vec<u32>>,
        outputs: Vec<u32>,
    },
    Period {
        preperiod: usize,
        period: usize,
        saltus: u32,
    },
    /// The theorem of a built-in game.
    Theorem {
        statement: String,
    },
}

impl From<&Claim> for Evidence {
    fn from(Claim { system, automaton, .. }: &Claim) -> Self {
        Self::Automaton {
            numeration: system.name.into(),
            transitions: automaton.next.chunks(automaton.letters()).map(Vec::from).collect(),
            outputs: automaton.outputs.clone(),
        }
    }
}

impl Certificate {
    pub(crate) fn new(game: &Ruleset, of: Goal, proof: Evidence) -> Self {
        let rule = game.as_rule().map(|game| &game.rule);
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game: rule.map_or_else(|| game.to_string(), |rule| rule.self_contained()),
            parameters: rule.iter().flat_map(|rule| rule.parameters()).collect(),
            of,
            proof,
        }
    }

    /// Reads one, in any of the encodings that a rule's file may have.
    ///
    /// # Errors
    /// If the text is no certificate, is over 64 MiB, or is of a later version.
    pub fn read(source: impl Read) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let text = crate::base::input::read_to_string(source, MAX_BYTES, &Budget::new())?;
        let unfit = |error: serde_json::Error| {
            Error::input(say!(not_a_certificate, error = error.to_string()))
        };
        match serde_json::from_str(&text).map_err(unfit)? {
            Header { format, .. } if format != FORMAT => {
                Err(Error::input(say!(certificate_format, found = quote(&format), format = FORMAT)))
            }
            Header { version: VERSION, .. } => serde_json::from_str(&text).map_err(unfit),
            Header { version, .. } => {
                Err(Error::input(say!(certificate_version, found = version, version = VERSION)))
            }
        }
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
