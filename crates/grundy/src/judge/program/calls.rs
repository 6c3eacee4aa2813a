//! The calls by which `main` asks the law, the table or the search about a part.

use super::input::Input;
use super::worked::Worked;
use crate::judge::problem::placing::Shape;
use crate::judge::problem::setup::{Parameter, Setup};
use crate::judge::problem::way::{Source, Way};
use crate::lang::Sort;
use crate::law::emit::step::Step;
use crate::law::emit::{Code, Played};

/// What answers a position.
#[derive(Clone, Copy)]
pub(super) enum Core<'a> {
    Law(&'a Way),
    /// With the name of its function.
    Rule(&'a Worked, &'static str),
}

pub(super) struct Calls<'a> {
    setup: &'a Setup,
    core: Core<'a>,
    input: Input<'a>,
    /// What declares the memory of a search.
    memo: Option<Step>,
}

impl<'a> Calls<'a> {
    pub fn new(setup: &'a Setup, code: &Code, core: Core<'a>) -> Self {
        let memo = if let Core::Rule(worked, _) = core {
            Some(worked.played().new_memo(code))
        } else {
            None
        };
        Self { setup, core, input: Input::new(setup, code), memo }
    }

    /// Whether each part has a table or a search of its own.
    pub fn is_made_for_each(&self) -> bool {
        matches!(self.core, Core::Rule(worked, _) if worked.is_own_size || self.setup.own_parameters().next().is_some())
    }

    /// A name of the input, or its member at the index.
    fn variable(&self, at: usize) -> String {
        let name = &self.input.names[at];
        if self.setup.format.names.is_list(at) {
            self.input.language.member(name, &self.input.index)
        } else {
            name.clone()
        }
    }

    fn parameters(&self) -> Vec<String> {
        let language = self.input.language;
        let one = |(index, parameter): (usize, &Parameter)| {
            let list = language.lent(self.input.parameter(index));
            match parameter.sort {
                None => self.variable(parameter.variables.start),
                // The array itself stays as it was read, for a count or a position that reads it.
                Some(Sort::Set) => language.lent(&format!("distinct({list})")),
                Some(_) => list,
            }
        };
        self.setup.parameters.iter().enumerate().map(one).collect()
    }

    /// Declares the table, which may be only up to the `own` fields, or the memory of the search.
    pub fn memory(&self, own: Option<&[String]>) -> Option<Step> {
        let Core::Rule(worked, name) = self.core else { return None };
        let Some(sweep) = &worked.sweep else { return self.memo.clone() };
        let sides = own
            .filter(|_| worked.is_own_size)
            .map_or_else(|| sweep.sides.iter().map(i64::to_string).collect(), Vec::from);
        Some(Step::Hold(
            "table".into(),
            worked.played().table_type(),
            format!("{name}({})", [sides, self.parameters()].concat().join(", ")),
        ))
    }

    /// What the core says of a part.
    pub fn entry(&self, fields: &[String]) -> String {
        let language = self.input.language;
        let call = |name: &str, memory: &str| {
            format!("{name}({}, {memory})", [fields.into(), self.parameters()].concat().join(", "))
        };
        match self.core {
            Core::Law(way) => format!(
                "{}({})",
                way.law.function(),
                self.arguments(&way.sources, fields).join(", ")
            ),
            Core::Rule(Worked { sweep: None, .. }, name) => {
                call(name, language.pick(["known", "known", "&mut known"]))
            }
            Core::Rule(worked, _) if worked.played().rule.opening.is_some() => {
                call("opening", &language.lent("table"))
            }
            Core::Rule(..) => Played::in_table(fields, language),
        }
    }

    pub fn arguments(&self, sources: &[Source], fields: &[String]) -> Vec<String> {
        let argument = |source: &Source| match *source {
            Source::Field(at) => fields[at].clone(),
            Source::Variable(at) => self.variable(at),
            Source::Fixed(number) => self.input.language.number(number),
        };
        sources.iter().map(argument).collect()
    }

    /// Whether the whole position is one list, or has some.
    pub fn has_lists(&self) -> bool {
        match self.core {
            Core::Law(way) => {
                way.law.takes_list(0) || matches!(self.setup.placing.shape, Shape::Listed(_))
            }
            Core::Rule(worked, _) => !worked.played().rule.first().schema.is_plain(),
        }
    }
}
