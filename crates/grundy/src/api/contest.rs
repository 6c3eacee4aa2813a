//! The routes of contest problems.

use std::collections::BTreeMap;
use std::io;

use serde_json::json;

use super::question::{Question, answer};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::judge::{Judge, Problem, ProblemFile};
use crate::law::LawQuery;

const MOST_OUTPUT_BYTES: usize = 16 << 20;

impl Question {
    pub(super) fn problems(&self, _: &Budget) -> Result<String> {
        let files: Vec<_> = ProblemFile::all().map(|file| file.in_locale(self.locale)).collect();
        Ok(json!({ "problems": files }).to_string())
    }

    fn problem(&self, budget: &Budget) -> Result<Problem> {
        Ok(Problem::new(&self.format, &self.notation(budget)?)?.misere(self.misere))
    }

    fn judging(&self, budget: &Budget) -> Result<Judge> {
        Ok(Judge::of(&self.problem(budget)?)?.conjecture(self.conjecture).budget(budget.clone()))
    }

    pub(super) fn generate(&self, budget: &Budget) -> Result<String> {
        let (judge, mut output) = (self.judging(budget)?, Vec::new());
        let generated = judge.generated(self.seed.read(phrase!(page_seed))?.unwrap_or(0))?;
        judge.run(generated.input().as_bytes(), &mut output)?;
        let warnings: Vec<_> =
            generated.notes().iter().map(|note| note.text(self.locale)).collect();
        let texts =
            [("input", generated.input().into()), ("output", String::from_utf8_lossy(&output))];
        Ok(answer(json!({ "warnings": warnings }), BTreeMap::from(texts)))
    }

    pub(super) fn program(&self, budget: &Budget) -> Result<String> {
        let query = LawQuery::new().budget(budget.clone());
        let problem = self.problem(budget)?;
        let program = problem.program(self.language.parse()?, &query, self.locale)?;
        let slips = problem.warnings();
        let warnings: Vec<_> = slips.iter().map(|slip| slip.text(self.locale)).collect();
        Ok(json!({ "code": program.code(), "law": program.law(), "warnings": warnings })
            .to_string())
    }

    pub(super) fn judge(&self, budget: &Budget) -> Result<String> {
        let mut output = io::Cursor::new(vec![0; MOST_OUTPUT_BYTES].into_boxed_slice());
        let report = match self.judging(budget)?.run(self.input.as_bytes(), &mut output) {
            Err(error) if error.kind() == ErrorKind::Io => {
                let error = Error::input(say!(output_too_long_for_page));
                return Err(error.with_hint(say!(command_has_no_limit)));
            }
            report => report?.in_locale(self.locale),
        };
        let output = String::from_utf8_lossy(&output.get_ref()[..output.position() as usize]);
        let facts = json!({ "cases": report.cases(), "warnings": report.warnings() });
        Ok(answer(facts, BTreeMap::from([("output", output)])))
    }
}
