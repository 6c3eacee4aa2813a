//! A table whose positions are lists of several lengths, each in brackets before its value.

use serde::Deserialize;

use super::cells::{Source, lines};
use super::{Entries, check_distinct, largest, samples};
use crate::base::{Error, Result};
use crate::lang::{Field, Schema};
use crate::law::samples::data::{Data, Lists, summary};

/// With fewer lengths, it is a table of tuples, of which some are wrong.
const LEAST_LENGTHS: usize = 3;

/// The JSON that `table` writes.
#[derive(Deserialize)]
struct Written<'a> {
    #[serde(borrow)]
    positions: Vec<Vec<&'a str>>,
    values: Vec<&'a str>,
}

/// `None` if it is no such table.
pub(super) fn read(source: &Source) -> Result<Option<Data>> {
    let text = source.text;
    let rows: Vec<(Vec<&str>, &str)> = match serde_json::from_str::<Written>(text) {
        Ok(written) => written.positions.into_iter().zip(written.values).collect(),
        Err(_) => {
            // A heading has no bracket.
            let rows = lines(text).skip_while(|line| !line.contains([')', '}', ']'])).map(row);
            rows.collect::<Option<_>>().unwrap_or_default()
        }
    };
    let lengths: std::collections::BTreeSet<usize> =
        rows.iter().map(|(members, _)| members.len()).collect();
    let Some(&longest) = lengths.last().filter(|_| lengths.len() >= LEAST_LENGTHS) else {
        return Ok(None);
    };
    let entry = |(members, value): (Vec<&str>, &str)| {
        Ok((
            members.into_iter().map(|word| source.number(word, word)).collect::<Result<_>>()?,
            source.entry(value, value)?,
        ))
    };
    let mut entries: Entries = rows.into_iter().map(entry).collect::<Result<_>>()?;
    entries.sort_by(|(x, _), (y, _)| (x.len(), x).cmp(&(y.len(), y)));
    entries.dedup();
    check_distinct(&entries)?;
    let upto = largest(&entries);
    if upto > u32::MAX.into() {
        return Err(Error::input(say!(table_numbers_limit)));
    }
    let schema =
        Schema::new(vec![if text.contains(['(', '[']) { Field::List } else { Field::Bag }]);
    let summary = Some(summary(&entries, source.asked.budget)?.of_schema(&schema));
    let samples = samples(entries);
    // The longest lists are held back.
    let range = |length: usize| say!(range_of_lists, length, upto);
    let fitted =
        (samples.partition_point(|sample| sample.variables.len() < longest), range(longest - 1));
    let lists = Some(Lists { schema, range: range(longest), fitted, reach: upto as i64 });
    Ok(Some(Data {
        names: vec!["a".into()],
        arity: 1,
        samples,
        bounds: (upto as i64, 0),
        summary,
        lists,
        ..Data::default()
    }))
}

/// The members and the value on a line.
fn row(line: &str) -> Option<(Vec<&str>, &str)> {
    let (before, rest) = line.split_once(['(', '{', '['])?;
    let (members, value) = rest.split_once([')', '}', ']'])?;
    let value = value.trim_matches(|c: char| c.is_whitespace() || "\",:;=|".contains(c));
    let members = members.split([',', ' ']).filter(|word| !word.is_empty()).collect();
    (!before.contains(|c: char| c.is_ascii_digit()) && !value.is_empty())
        .then_some((members, value))
}
