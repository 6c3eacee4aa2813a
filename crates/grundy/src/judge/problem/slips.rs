//! What is legal in a problem's lines but hardly meant.

use super::setup::Setup;
use crate::base::text::folded;
use crate::base::{Message, ToMessage};
use crate::lang::{Key, Passage};

impl Setup {
    /// A warning for each slip.
    pub fn slips(&self) -> Vec<Message> {
        let lines = [Key::Win, Key::Lose, Key::Draw].map(|key| self.family.text.lines.get(key));
        self.count_as_heap().into_iter().chain(lines.into_iter().flatten().flat_map(code)).collect()
    }

    /// `T n`, where `T {n}` counts the cases.
    fn count_as_heap(&self) -> Option<Message> {
        let (lines, name) = (&self.family.text.lines, self.format.names.all.first()?);
        let input = lines.get(Key::Input).filter(|_| lines.get(Key::Position).is_none())?;
        let rest = input.text().strip_prefix(name)?.trim();
        let is_heap = self.placing.reads() & 1 == 1 && self.format.levels.len() == 1;
        (is_heap && name.eq_ignore_ascii_case("t") && rest.starts_with(|c| !":[".contains(c)))
            .then(|| input.error(say!(slip_count_as_heap, name, rest)).to_message())
    }
}

/// A line to print that has the quotes or the comment of a line of code.
fn code(line: &Passage) -> Option<Message> {
    let text = folded(line.text());
    let is_quoted = text.starts_with(['"', '“']) && text.ends_with(['"', '”']);
    let is_comment = |rest: &str| {
        rest.starts_with(|c: char| c.is_whitespace() || !c.is_ascii()) && !rest.contains("{case}")
    };
    let has_comment = text.split(" #").skip(1).any(is_comment);
    (is_quoted || has_comment || text.contains(" //"))
        .then(|| line.error(say!(slip_printed_whole)).to_message())
}
