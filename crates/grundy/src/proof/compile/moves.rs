//! A rule's moves as relations.

use super::arithmetic::{Case, Cases};
use super::expression::Compiler;
use crate::base::Result;
use crate::lang::{Binary, Clause, Expr, Rule, Term};
use crate::math::{Linear, Var};
use crate::proof::automaton::{Automaton, Logic, beyond};

const MOST_BRANCHES: usize = 512;

/// A position's numbers are the variables from 0.
pub(crate) struct MoveRelations {
    pub position: Vec<Var>,
    /// The positions that the rule has.
    pub domain: Automaton,
    pub branches: Vec<Branch>,
}

/// Each tuple for which `when` holds is a move, to the sum of `parts`.
#[derive(Clone)]
pub(crate) struct Branch {
    pub when: Automaton,
    pub parts: Vec<Part>,
    /// The values of the line's names.
    slots: Vec<Linear>,
}

#[derive(Clone)]
pub(crate) struct Part {
    pub numbers: Vec<Linear>,
    /// At least 1.
    pub copies: Linear,
    pub is_odd: bool,
}

impl MoveRelations {
    pub fn compile(rule: &Rule, logic: &Logic) -> Result<Self> {
        let position: Vec<Var> = (0..rule.arity).collect();
        let slots: Vec<Linear> = position.iter().map(|&var| Linear::var(var)).collect();
        let mut compiler = Lines { logic, domain: logic.all(position.clone())? };
        for condition in &rule.domain {
            let cases = compiler.number(condition, &compiler.domain, &slots)?;
            compiler.domain = logic.truth(&compiler.domain, cases)?;
        }
        let mut branches = Vec::new();
        for line in &rule.lines {
            let mut start =
                Branch { when: compiler.domain.clone(), parts: Vec::new(), slots: slots.clone() };
            start.slots.resize(line.names.slots.len(), Linear::default());
            let chosen =
                fold(start, &line.clauses, |branch, clause| compiler.clause(clause, branch))?;
            for branch in chosen {
                branches.extend(compiler.spell(&line.result, &1.into(), branch)?);
                check_count(&branches)?;
            }
        }
        Ok(Self { position, domain: compiler.domain, branches })
    }
}

fn check_count(branches: &[Branch]) -> Result<()> {
    (branches.len() <= MOST_BRANCHES).then_some(()).ok_or_else(|| beyond(say!(rule_cases)))
}

/// Takes each branch through each of `items` in turn, and drops those that hold nowhere.
fn fold<T>(
    start: Branch,
    items: &[T],
    step: impl Fn(Branch, &T) -> Result<Vec<Branch>>,
) -> Result<Vec<Branch>> {
    items.iter().try_fold(vec![start], |branches, item| {
        let mut next = Vec::new();
        for branch in branches {
            next.extend(step(branch, item)?.into_iter().filter(|branch| !branch.when.is_empty()));
            check_count(&next)?;
        }
        Ok(next)
    })
}

struct Lines<'a> {
    logic: &'a Logic,
    domain: Automaton,
}

impl Lines<'_> {
    fn clause(&self, clause: &Clause, branch: Branch) -> Result<Vec<Branch>> {
        let compiler = Compiler { logic: self.logic, slots: &branch.slots, law: None };
        let (slot, cases) = match clause {
            Clause::If(condition) => {
                let cases = compiler.number(condition, &branch.when)?;
                return Ok(vec![Branch { when: self.logic.truth(&branch.when, cases)?, ..branch }]);
            }
            Clause::For { slot, set, .. } => (*slot, compiler.members(set, &branch.when)?),
            Clause::Let { slot, value, .. } => (*slot, compiler.number(value, &branch.when)?),
            Clause::Unpack { .. } | Clause::Match { .. } => return Err(beyond(say!(list_by_for))),
        };
        let bind = |Case { when, value }| {
            let mut bound = Branch { when, ..branch.clone() };
            bound.slots[slot] = value;
            bound
        };
        Ok(cases.into_iter().map(bind).collect())
    }

    fn spell(&self, terms: &[Term], copies: &Linear, start: Branch) -> Result<Vec<Branch>> {
        fold(start, terms, |branch, term| match term {
            Term::Part(coordinates) => self.part(coordinates, copies, branch),
            Term::Repeat(terms, count) => {
                let mut spelled = Vec::new();
                for Case { when, value } in self.number(count, &branch.when, &branch.slots)? {
                    let none = self.logic.at_most(&value, &0.into())?;
                    spelled.push(Branch { when: self.logic.and(&when, &none)?, ..branch.clone() });
                    let some = self.logic.and_not(&when, &none)?;
                    for Case { when, value } in
                        self.logic.binary(Binary::Multiply, &some, copies, &value)?
                    {
                        spelled.extend(self.spell(
                            terms,
                            &value,
                            Branch { when, ..branch.clone() },
                        )?);
                    }
                }
                Ok(spelled)
            }
            Term::Each(..) => Err(beyond(say!(list_by_for))),
        })
    }

    /// Adds a part, where it is a position.
    fn part(
        &self,
        coordinates: &[Expr],
        copies: &Linear,
        mut start: Branch,
    ) -> Result<Vec<Branch>> {
        let last = start.parts.len();
        start.parts.push(Part { numbers: Vec::new(), copies: copies.clone(), is_odd: false });
        let spelled = fold(start, coordinates, |branch, coordinate| {
            let extend = |Case { when, value }| {
                let mut longer = Branch { when, ..branch.clone() };
                longer.parts[last].numbers.push(value);
                longer
            };
            Ok(self
                .number(coordinate, &branch.when, &branch.slots)?
                .into_iter()
                .map(extend)
                .collect())
        })?;
        let mut branches = Vec::new();
        for mut branch in spelled {
            let when = self
                .logic
                .and(&branch.when, &self.logic.apply(&self.domain, &branch.parts[last].numbers)?)?;
            for Case { when, value } in
                self.logic.binary(Binary::Remainder, &when, copies, &2.into())?
            {
                (branch.when, branch.parts[last].is_odd) = (when, value == 1.into());
                branches.push(branch.clone());
            }
        }
        Ok(branches)
    }

    fn number(&self, expr: &Expr, within: &Automaton, slots: &[Linear]) -> Result<Cases> {
        Compiler { logic: self.logic, slots, law: None }.number(expr, within)
    }
}
