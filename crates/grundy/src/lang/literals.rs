//! The large numbers that a rule spells out, whose effect a small table may not show.

use super::parse::numbers_in;
use super::rule::Rule;
use crate::base::text::is_of_word;

impl Rule {
    /// Those above `largest`, rising and each once.
    pub fn literals_above(&self, largest: i64) -> Vec<i64> {
        let mut numbers: Vec<i64> = numbers_in(&self.source)
            .into_iter()
            .map(|(number, _)| number)
            .filter(|&number| number > largest)
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The numbers that it spells out, and those that its parameters are set to.
    pub fn constants(&self) -> Vec<i64> {
        self.literals_above(1)
            .into_iter()
            .chain(self.parameters().into_iter().map(|(_, value)| value))
            .collect()
    }

    /// The same rule with a parameter in place of each of `literals`, and their names.
    pub fn with_parameters_for(&self, literals: &[i64]) -> Option<(Self, Vec<String>)> {
        let is_unused =
            |name: &String| !self.text().split(|c| !is_of_word(c)).any(|word| word == name);
        let names: Vec<String> =
            ('c'..='h').map(String::from).filter(is_unused).take(literals.len()).collect();
        let mut rule = self.clone();
        for (number, span) in numbers_in(&self.source).into_iter().rev() {
            if let Some(at) = literals.iter().position(|&literal| literal == number) {
                rule.source.text.replace_range(span.start..span.end, names.get(at)?);
            }
        }
        let values: Vec<(String, i64)> =
            names.iter().cloned().zip(literals.iter().copied()).collect();
        // In a pattern, a name matches any number.
        let rule = rule.reparsed(&values).ok()?;
        let uses = |name: &String| {
            rule.uses
                .iter()
                .filter(|((used, _), _)| used == name)
                .map(|((_, span), _)| span.start)
                .collect::<hashbrown::HashSet<_>>()
                .len()
        };
        let count =
            numbers_in(&self.source).iter().filter(|(number, _)| literals.contains(number)).count();
        (names.iter().map(uses).sum::<usize>() == count).then_some((rule, names))
    }
}
