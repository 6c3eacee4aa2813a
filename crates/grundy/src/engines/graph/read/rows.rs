//! Cuts a graph's file into rows of fields: as CSV where one separator fits all of it, and else
//! line by line, as people type.

use crate::base::input::{declared_separator, each_record, is_comment};
use crate::base::text::{after, fault, plain};
use crate::base::{Budget, Error, Message, Result};

/// What parts two fields in a typed line, the longest first.
const MARKS: [&str; 12] = ["-->", "->", "--", "=>", "→", "－＞", ",", ";", "\t", "，", "；", "、"];

#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    /// The whole file, by which faults are placed, and the part that has the rows.
    pub text: &'a str,
    pub body: &'a str,
    pub separator: Option<u8>,
    /// Whether a header shows that a program wrote the rows, so that `#` is likely part of a name.
    pub is_headed: bool,
    pub budget: &'a Budget,
}

impl<'a> Rows<'a> {
    /// The lines of `text`, each cut by whatever it has.
    pub fn typed(text: &'a str, budget: &'a Budget) -> Self {
        Self { text, body: text, separator: None, is_headed: false, budget }
    }

    /// The same rows, by the file's one separator if it has one.
    pub fn delimited(self) -> Result<Self> {
        if let (declared @ Some(_), body) = declared_separator(self.body) {
            return Ok(Self { separator: declared, body, ..self });
        }
        // The brackets of tuples and of networkx's attributes hold commas of their own.
        let first = lines(self.body).next().unwrap_or_default();
        if first.starts_with(['(', '[']) || first.ends_with('}') {
            return Ok(self);
        }
        for separator in [b'\t', b';', b',', b'|'] {
            let rows = Self { separator: Some(separator), ..self };
            if first.contains(char::from(separator)) && rows.is_regular()? {
                return Ok(rows);
            }
        }
        Ok(self)
    }

    /// Whether the first row has several fields, none has more, and no line is cut in another way.
    fn is_regular(&self) -> Result<bool> {
        let (mut width, mut is_regular) = (None, true);
        self.each(|line, fields| {
            let is_first = width.is_none();
            let most = *width.get_or_insert(fields.len());
            let is_typed = match fields {
                [lone] if line.trim() == *lone => cuts(lone),
                _ => fields.iter().any(|field| field.starts_with('"')) && line.contains(" \""),
            };
            let has_gap =
                is_first && fields.iter().skip_while(|f| f.is_empty()).any(|f| f.is_empty());
            let is_open = fields[fields.len() - 1].bytes().any(|byte| byte == b'\n')
                && line.matches('"').count() % 2 == 1;
            let is_ended =
                is_first && line.trim_end().ends_with(';') && self.separator != Some(b';');
            is_regular = most > 1 && fields.len() <= most;
            is_regular &= !(is_typed || has_gap || is_open || is_ended);
            Ok(is_regular)
        })?;
        Ok(is_regular)
    }

    /// Hands `visit` the text and the fields of each row, while it returns true.
    pub fn each(&self, mut visit: impl FnMut(&'a str, &[&str]) -> Result<bool>) -> Result<()> {
        if let Some(separator) = self.separator {
            return each_record(self.body, separator, self.budget, |line, fields| {
                let remark = remark(line).filter(|&at| {
                    let is_spaced = line[at..].trim_start_matches(['#', '/']).starts_with(' ');
                    !line[at..].contains(char::from(separator)) && (is_spaced || !self.is_headed)
                });
                match (remark, fields) {
                    (Some(at), [first @ .., last]) if last.ends_with(line[at..].trim_end()) => {
                        let last = &last[..last.len() - line[at..].trim_end().len()];
                        visit(line, &[first, &[last.trim_end()]].concat())
                    }
                    _ => visit(line, fields),
                }
            });
        }
        let mut fields = Vec::new();
        for (done, line) in (1u64..).zip(lines(self.body)) {
            if done.is_multiple_of(1 << 14) {
                self.budget.step(phrase!(unit_lines), done, None)?;
            }
            fields.clear();
            self.split(line, &mut fields)?;
            if !fields.is_empty() && !visit(line, &fields)? {
                break;
            }
        }
        Ok(())
    }

    /// The first rows, up to `most`.
    pub fn head(&self, most: usize) -> Result<Vec<(&'a str, Vec<String>)>> {
        let mut head = Vec::new();
        self.each(|line, fields| {
            head.push((line, fields.iter().map(|&field| field.into()).collect()));
            Ok(head.len() < most)
        })?;
        Ok(head)
    }

    /// The rows after `line`, which is one of them.
    pub fn after(self, line: &str) -> Self {
        Self { body: after(self.body, line), ..self }
    }

    pub fn fault(&self, line: &str, cause: impl Into<Message>) -> Error {
        fault(self.text, line, cause)
    }

    /// Cuts a line at its marks, or if it has none, at its blanks.
    fn split(&self, line: &'a str, fields: &mut Vec<&'a str>) -> Result<()> {
        // Nearly every line of a large file is of this form.
        if line
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'_' | b'.'))
        {
            fields.extend(line.split_ascii_whitespace());
            return Ok(());
        }
        let code = bare(line);
        if let Some(at) = ["<-", "←", "↔"].iter().find_map(|arrow| code.find(arrow))
            && !code.contains('"')
        {
            let error = self.fault(&code[at..], say!(arrow_backward));
            return Err(error.with_hint(say!(both_ways)));
        }
        self.cut(code, true, fields)?;
        if fields.len() > 1 || fields.is_empty() || is_tuple(code) {
            return Ok(());
        }
        fields.clear();
        self.cut(code, false, fields)
    }

    /// Cuts `code` at its marks, or else at its blanks.
    fn cut(&self, code: &'a str, by_marks: bool, fields: &mut Vec<&'a str>) -> Result<()> {
        let mut rest = code;
        while !rest.is_empty() {
            let (field, after) = match rest.strip_prefix('"') {
                Some(inside) => {
                    inside.split_once('"').ok_or_else(|| self.fault(rest, say!(unclosed_quote)))?
                }
                None => {
                    let tuple = rest.find(')').filter(|_| rest.starts_with('(')).unwrap_or(0);
                    let stops = |&(at, c): &(usize, char)| {
                        at >= tuple
                            && (mark(&rest[at..]) > 0 || is_blank(c) && (!by_marks || tuple > 0))
                    };
                    rest.split_at(rest.char_indices().find(stops).map_or(rest.len(), |(at, _)| at))
                }
            };
            fields.push(field.trim_matches(is_blank));
            let after = after.trim_start_matches(|c| c != '\t' && is_blank(c));
            rest = after[mark(after)..].trim_start_matches(is_blank);
        }
        Ok(())
    }
}

fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && plain(c) == ' '
}

/// The lines that are not blank and not comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let lines = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
    let lines = lines.map(|line| line.trim_matches(is_blank));
    lines.filter(|line| !line.is_empty() && !is_comment(line) && !line.starts_with('＃'))
}

pub(super) fn has_arrow(line: &str) -> bool {
    ["->", "--", "=>", "→", "－＞"].iter().any(|arrow| bare(line).contains(arrow))
}

/// The length of the mark that `rest` starts with, or 0.
fn mark(rest: &str) -> usize {
    MARKS.iter().find(|mark| rest.starts_with(**mark)).map_or(0, |mark| mark.len())
}

/// Whether `field` would be cut, were it a typed line.
fn cuts(field: &str) -> bool {
    field.char_indices().any(|(at, c)| mark(&field[at..]) > 0 || is_blank(c))
}

fn is_tuple(code: &str) -> bool {
    code.starts_with('(') && code.find(')') == Some(code.len() - 1)
}

/// Where a comment at the end of `line` starts. In `room #1` there is none.
fn remark(line: &str) -> Option<usize> {
    let mut marks = (0..line.len()).filter(|&at| matches!(line.as_bytes()[at], b'#' | b'/'));
    marks.find(|&at| {
        let (before, rest) = line.split_at(at);
        let is_number = rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let is_quoted = before.matches('"').count() % 2 == 1;
        before.ends_with(is_blank) && is_comment(rest) && !is_number && !is_quoted
    })
}

/// `line` without a comment, networkx's attributes, or the brackets around a pair.
fn bare(line: &str) -> &str {
    let attributes = line
        .find('{')
        .filter(|&at| line.ends_with('}') && line[..at].ends_with([' ', '\t', ',', ';']));
    let end = [attributes, remark(line)].into_iter().flatten().min();
    let code = line[..end.unwrap_or(line.len())].trim_end_matches(is_blank);
    let pair = code.trim_end_matches([',', ';']);
    let inside = pair.strip_prefix(['(', '[']).and_then(|pair| pair.strip_suffix([')', ']']));
    inside.filter(|inside| !inside.contains(['(', ')', '[', ']'])).map_or(code, str::trim)
}
