//! The JSON of the answers, which the command, the page and sweeps share. A number that can be
//! large is a decimal string.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::base::{Error, Locale, Progress};
use crate::catalog::{BuiltIn, Move};
use crate::law::{Law, Quotient, Verification};
use crate::query::{CheckReport, Count, Start, Verdict};
use crate::table::Summary;

macro_rules! serialize_as {
    ($($answer:ident => $json:ident),*) => {$(
        impl Serialize for $answer {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $json::new(self).serialize(serializer)
            }
        }
    )*};
}

serialize_as!(Verdict => VerdictJson, Move => MoveJson, Law => LawJson, Summary => SummaryJson, Quotient => QuotientJson);

#[derive(Serialize)]
struct VerdictJson<'a> {
    winner: String,
    value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    misere_value: Option<String>,
    certainty: String,
    method: &'a str,
    winning_move_count: Option<String>,
    winning_moves: &'a [Move],
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<String>,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a str>,
}

#[derive(Serialize)]
struct MoveJson {
    to: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<Vec<String>>>,
    text: String,
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

impl<'a> VerdictJson<'a> {
    fn new(verdict: &'a Verdict) -> Self {
        Self {
            winner: verdict.winner().to_string(),
            value: verdict.value().map(ToString::to_string),
            misere_value: verdict.misere_value().map(ToString::to_string),
            certainty: verdict.certainty().to_string(),
            method: verdict.method(),
            winning_move_count: verdict.winning_move_count().map(ToString::to_string),
            winning_moves: verdict.winning_moves(),
            length: verdict.length().map(|moves| moves.to_string()),
            nodes: verdict.nodes().map(|nodes| nodes.to_string()),
            reason: verdict.reason(),
            explanation: verdict.explanation(),
        }
    }
}

impl MoveJson {
    fn new(played: &Move) -> Self {
        let to = played.to();
        let parts: Option<Vec<_>> =
            played.from.has_varied_parts().then(|| to.words_by_part().collect());
        Self {
            to: parts.as_ref().map_or_else(|| to.words().collect(), |parts| parts.concat()),
            parts,
            text: played.to_string(),
            action: played.action(),
            picture: played.picture(),
        }
    }
}

#[derive(Serialize)]
struct LawJson<'a> {
    certainty: String,
    kind: String,
    of: &'static str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    misere: bool,
    #[serde(flatten)]
    period: Option<PeriodJson>,
    statement: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    automaton: Option<String>,
    basis: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_upto: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<&'a Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quotient: Option<&'a Quotient>,
}

#[derive(Serialize)]
struct PeriodJson {
    preperiod: String,
    period: String,
    saltus: String,
}

impl<'a> LawJson<'a> {
    fn new(law: &'a Law) -> Self {
        Self {
            certainty: law.certainty().to_string(),
            kind: law.kind().to_string(),
            of: if law.is_of_losing_positions() { "losing" } else { "values" },
            misere: law.is_misere(),
            period: law.period().map(|period| PeriodJson {
                preperiod: period.preperiod().to_string(),
                period: period.period().to_string(),
                saltus: period.saltus().to_string(),
            }),
            statement: law.statement(),
            automaton: law.automaton(),
            basis: law.basis(),
            reading: law.reading(),
            checked_upto: law.checked_upto().map(|heap| heap.to_string()),
            summary: law.summary(),
            sums: law.of_sums(),
            quotient: law.quotient(),
        }
    }
}

/// Elements go by their names.
#[derive(Serialize)]
struct QuotientJson {
    certainty: &'static str,
    complete: bool,
    order: String,
    p_size: String,
    upto: Option<String>,
    preperiod: Option<String>,
    period: Option<String>,
    tame: bool,
    basis: String,
    generators: Map<String, Value>,
    relations: Vec<[String; 2]>,
    losing: Vec<String>,
    heaps: Vec<Option<String>>,
}

impl QuotientJson {
    fn new(quotient: &Quotient) -> Self {
        let (names, losing) = (quotient.names(), quotient.losing_elements());
        let (name, generators) = (|element: usize| names[element].clone(), quotient.generators());
        Self {
            certainty: "proved",
            complete: quotient.is_complete(),
            order: quotient.order().to_string(),
            p_size: losing.len().to_string(),
            upto: quotient.upto().map(|heap| heap.to_string()),
            preperiod: quotient.period().map(|period| period.preperiod().to_string()),
            period: quotient.period().map(|period| period.period().to_string()),
            tame: quotient.is_tame(),
            basis: quotient.basis(),
            generators: generators
                .into_iter()
                .map(|(letter, heap)| (letter, heap.to_string().into()))
                .collect(),
            relations: quotient.relations(),
            losing: losing.into_iter().map(name).collect(),
            heaps: quotient.heaps().map(|element| element.map(name)).collect(),
        }
    }
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    max: Option<String>,
    first_index_of_max: Option<String>,
    first_position_of_max: Option<Vec<String>>,
    histogram: Decimals<'a>,
    positions: String,
    draw_count: String,
    losing_count: String,
    first_losing: Vec<Vec<String>>,
}

impl<'a> SummaryJson<'a> {
    fn new(summary: &'a Summary) -> Self {
        let numbers = |position: &[u64]| summary.words(position);
        Self {
            max: summary.max().map(|max| max.to_string()),
            first_index_of_max: summary.first_index_of_max().map(|index| index.to_string()),
            first_position_of_max: summary.first_position_of_max().map(numbers),
            histogram: Decimals(summary.histogram()),
            positions: summary.positions().to_string(),
            draw_count: summary.draw_count().to_string(),
            losing_count: summary.losing_count().to_string(),
            first_losing: summary.first_losing().iter().map(|position| numbers(position)).collect(),
        }
    }
}

/// Numbers that serialise as decimal strings.
struct Decimals<'a>(&'a [u64]);

impl Serialize for Decimals<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(u64::to_string))
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = self.place().map(|place| json!({ "line": place.line, "column": place.column }));
        let fields = json!({
            "kind": if self.kind().is_of_input() { "input" } else { "budget" },
            "message": self.to_string(),
            "hint": self.hint(),
            "excerpt": self.excerpt(),
            "place": place,
        });
        fields.serialize(serializer)
    }
}

impl Serialize for Progress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let labels = Locale::all().map(|locale| (locale.tag().into(), self.unit_in(locale).into()));
        let labels: Map<String, Value> = labels.collect();
        json!({ "unit": self.unit, "labels": labels, "done": self.done, "total": self.total })
            .serialize(serializer)
    }
}

impl Serialize for BuiltIn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({ "name": self.name(), "rule": self.rule(), "example": self.example(), "method": self.method() }).serialize(serializer)
    }
}

impl Serialize for Start {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Start", 3)?;
        fields.serialize_field("vertex", self.vertex())?;
        fields.serialize_field("winner", &self.winner().to_string())?;
        fields.serialize_field("value", &self.value().map(|value| value.to_string()))?;
        fields.end()
    }
}

impl Serialize for Verification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Verification", 4)?;
        fields.serialize_field("holds", &self.holds())?;
        fields.serialize_field("game", self.game())?;
        fields.serialize_field("claim", self.claim())?;
        fields.serialize_field("reason", self.reason())?;
        fields.end()
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Count", 4)?;
        fields.serialize_field("count", &self.count().to_string())?;
        if let Some(sum) = self.sum() {
            fields.serialize_field("sum", &sum.to_string())?;
        }
        fields.serialize_field("certainty", &self.certainty().to_string())?;
        fields.serialize_field("method", self.method())?;
        fields.end()
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counterexample = self.counterexample().map(|wrong| {
            let variables = wrong
                .variables()
                .iter()
                .map(|(name, value)| (name.clone(), value.to_string().into()));
            json!({
                "variables": variables.collect::<Map<String, Value>>(),
                "position": wrong.position(),
                "explanation": wrong.explanation(),
                "move": wrong.shown_by(),
            })
        });
        let (holds, positions) = (counterexample.is_none(), self.positions().to_string());
        let report = json!({ "holds": holds, "range": self.range(), "positions": positions, "counterexample": counterexample,
            "certainty": self.certainty().to_string(), "basis": self.basis(), "certificate": self.certificate().ok() });
        report.serialize(serializer)
    }
}
