//! A rule on short lists as a rule on numbers: the length, then the members, padded with zeros.

use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::rule::{Line, Rule, Term};
use crate::lang::schema::{Field, Schema};
use crate::lang::syntax::{Clause, Expr, Family, Item, Kind, MAX_SLOTS, Order, Set};

const LARGEST_TERM: usize = 4000;
const MOST_LINES: usize = 400;

/// What each slot holds, in the new rule's slots. A number is a list of one.
#[derive(Clone)]
struct Scope(Vec<Vec<Expr>>);

/// Items, each with the test that it is there.
type Guarded = Vec<(Expr, Expr)>;

/// It has no meaning, so nothing is proved of what reaches it.
fn undefined() -> Expr {
    Kind::Name(String::new()).into()
}

/// Whether `number` has a value everywhere. Only such a one may be left out where it is not used.
fn is_total(number: &Expr) -> bool {
    use Binary::{Divide, Power, Remainder, ShiftLeft, ShiftRight};
    let is_safe = match &number.kind {
        Kind::Binary(Divide | Remainder | Power | ShiftLeft | ShiftRight, both) => {
            both[1].as_number().is_some_and(|by| by > 0)
        }
        Kind::Unary(operator, _) => {
            matches!(operator, Unary::Negate | Unary::Not | Unary::Abs | Unary::Twos)
        }
        Kind::Binary(..) | Kind::If(_) | Kind::Slot(_) => true,
        _ => number.as_number().is_some(),
    };
    is_safe && number.kind.children().all(is_total)
}

fn sorted(mut members: Vec<Expr>) -> Vec<Expr> {
    for end in 1..members.len() {
        for at in (0..end).rev() {
            let (x, y) = (members[at].clone(), members[at + 1].clone());
            (members[at], members[at + 1]) =
                (x.clone().op(Binary::Min, y.clone()), x.op(Binary::Max, y));
        }
    }
    members
}

impl Scope {
    /// The list in slot 0 has `length` members. A line's other slots make room for the `longest`.
    fn new(length: usize, longest: usize) -> Self {
        let others = (1..64).map(|slot| {
            let new = if slot < MAX_SLOTS { slot + longest } else { slot };
            vec![if new < 64 { Expr::slot(new) } else { undefined() }]
        });
        Self([(1..=length).map(Expr::slot).collect()].into_iter().chain(others).collect())
    }

    fn with(&self, slot: usize, members: Vec<Expr>) -> Self {
        let mut scope = self.clone();
        scope.0[slot] = members;
        scope
    }

    fn number(&self, expr: &Expr) -> Option<Expr> {
        let mut kind = match &expr.kind {
            Kind::Slot(slot) => return self.0[*slot].first().cloned(),
            Kind::Fold(fold, list) => return folded(*fold, self.guarded(list)?),
            Kind::Index(both) => {
                let (members, at) =
                    (self.total_list(&both[0])?, self.number(&both[1])?.as_number()?);
                let at = usize::try_from(if at < 0 { at + members.len() as i64 } else { at });
                return Some(
                    at.ok().and_then(|at| members.get(at).cloned()).unwrap_or_else(undefined),
                );
            }
            Kind::Member(item, set) => {
                return Some(
                    Kind::Member(Box::new(self.number(item)?), Box::new(self.set(set)?)).into(),
                );
            }
            Kind::Extreme(which, set) => {
                return Some(Kind::Extreme(*which, Box::new(self.set(set)?)).into());
            }
            Kind::Compare(_) | Kind::Itself(_) => return None,
            _ if expr.is_list() => return None,
            kind => kind.clone(),
        };
        for child in kind.children_mut() {
            *child = self.number(child)?;
        }
        if let Kind::If(three) = &kind
            && let Some(test) = three[0].as_number()
        {
            return Some(three[if test == 0 { 2 } else { 1 }].clone());
        }
        Some(Expr::from(kind.worked_out())).filter(|number| number.size <= LARGEST_TERM)
    }

    /// Where order and repeats do not matter.
    fn set(&self, set: &Set) -> Option<Set> {
        let (family, arguments) = match (set.family, &set.arguments[..]) {
            (Family::List, [Expr { kind: Kind::Arrange(Order::Distinct, list), .. }]) => {
                (Family::Listed, self.list(list)?)
            }
            (Family::List, [list]) => (Family::Listed, self.list(list)?),
            (family, arguments) => {
                (family, arguments.iter().map(|x| self.number(x)).collect::<Option<_>>()?)
            }
        };
        Some(Set { family, arguments, span: set.span })
    }

    fn members(&self, set: &Set) -> Option<Guarded> {
        match (set.family, &set.arguments[..]) {
            (Family::List, [list]) => self.guarded(list),
            (Family::Range, [first, last]) => {
                let (first, last) =
                    (self.number(first)?.as_number()?, self.number(last)?.as_number()?);
                (last.checked_sub(first)? < 64)
                    .then(|| (first..=last).map(|x| (1.into(), x.into())).collect())
            }
            _ => None,
        }
    }

    fn list(&self, list: &Expr) -> Option<Vec<Expr>> {
        self.guarded(list)?
            .into_iter()
            .map(|(test, item)| (test == 1.into()).then_some(item))
            .collect()
    }

    /// A list of which some members may go unused.
    fn total_list(&self, list: &Expr) -> Option<Vec<Expr>> {
        self.list(list).filter(|members| members.iter().all(is_total))
    }

    fn guarded(&self, list: &Expr) -> Option<Guarded> {
        let members = match &list.kind {
            Kind::ListSlot(slot) => self.0[*slot].clone(),
            Kind::Spread(list) => return self.guarded(list),
            Kind::Members(set) => return self.members(set),
            Kind::Each(item, clauses) => return self.each(item, clauses, 1.into()),
            Kind::List(items) => {
                let item = |item: &Expr| {
                    if item.is_spread() {
                        self.guarded(item)
                    } else {
                        Some(vec![(1.into(), self.number(item)?)])
                    }
                };
                return Some(items.iter().map(item).collect::<Option<Vec<_>>>()?.concat());
            }
            Kind::Arrange(Order::Reversed, list) => self.list(list)?.into_iter().rev().collect(),
            Kind::Arrange(Order::Bag | Order::Rising, list) => {
                sorted(self.list(list).filter(|all| all.len() <= 6)?)
            }
            Kind::Slice(written, four) => {
                let (members, step) =
                    (self.total_list(&four[0])?, self.number(&four[3])?.as_number()?);
                let length = members.len() as i64;
                let end = |at: usize, otherwise: i64| match written[at] {
                    true => self
                        .number(&four[1 + at])?
                        .as_number()
                        .map(|x| if x < 0 { x + length } else { x }.clamp(0, length) as usize),
                    false => Some(otherwise as usize),
                };
                let step = usize::try_from(step).ok().filter(|&step| step > 0)?;
                members.into_iter().take(end(1, length)?).skip(end(0, 0)?).step_by(step).collect()
            }
            _ => return None,
        };
        Some(members.into_iter().map(|member: Expr| (1.into(), member)).collect())
    }

    fn each(&self, item: &Expr, clauses: &[Clause], test: Expr) -> Option<Guarded> {
        let and = |more: Expr| match more.as_number() {
            Some(0) => None,
            Some(_) => Some(test.clone()),
            None => Some(test.clone().op(Binary::And, more)),
        };
        let rest = |scope: &Self, more| {
            and(more).map_or(Some(Vec::new()), |test| scope.each(item, &clauses[1..], test))
        };
        match clauses.first() {
            None => Some(vec![(test.clone(), self.number(item)?)]),
            Some(Clause::If(more)) => rest(self, self.number(more)?),
            Some(Clause::Let { slot, value, .. }) => {
                rest(&self.with(*slot, vec![self.number(value).filter(is_total)?]), 1.into())
            }
            Some(Clause::For { slot, set, .. }) => self
                .members(set)
                .filter(|members| members.iter().all(|(_, x)| is_total(x)))?
                .into_iter()
                .try_fold(Vec::new(), |mut items: Guarded, (more, member)| {
                    items.extend(rest(&self.with(*slot, vec![member]), more)?);
                    (items.len() <= 64).then_some(items)
                }),
            Some(_) => None,
        }
    }

    /// Each way to share `members` out among `items`, with the tests that it needs.
    fn matches(
        &self,
        members: &[Expr],
        items: &[Item],
        is_bag: bool,
    ) -> Option<Vec<(Self, Vec<Clause>)>> {
        let Some((item, later)) = items.split_first() else {
            return Some(Vec::from_iter(members.is_empty().then(|| (self.clone(), Vec::new()))));
        };
        let fits = |taken: &u32| {
            (item.is_star() || taken.count_ones() == 1) && (is_bag || taken & (taken + 1) == 0)
        };
        let mut ways = Vec::new();
        for taken in (0..1u32 << members.len()).filter(fits) {
            let part = |bit| {
                Vec::from_iter(
                    (0..)
                        .zip(members)
                        .filter(|(at, _)| taken >> at & 1 == bit)
                        .map(|(_, x)| x.clone()),
                )
            };
            let (scope, test) = match item {
                Item::Any(slot) | Item::Star(slot) => (self.with(*slot, part(1)), None),
                Item::Equal(known) => {
                    (self.clone(), Some(Clause::If(part(1).remove(0).is(self.number(known)?))))
                }
            };
            let rest = scope.matches(&part(0), later, is_bag)?.into_iter();
            ways.extend(
                rest.map(|(scope, tests)| (scope, test.iter().cloned().chain(tests).collect())),
            );
        }
        Some(ways)
    }

    fn clause(mut self, clause: &Clause, done: &mut Vec<Clause>) -> Option<Self> {
        match clause {
            Clause::If(test) => done.push(Clause::If(self.number(test)?)),
            Clause::Let { slot, value, .. } if value.is_list() => {
                self.0[*slot] = self.total_list(value)?
            }
            Clause::Let { slot, value, .. } => {
                let value = self.number(value)?;
                done.extend(
                    (!is_total(&value)).then(|| Clause::If(value.clone().is(value.clone()))),
                );
                self.0[*slot] = vec![value];
            }
            Clause::For { name, slot, set } => {
                let Kind::Slot(slot @ ..MAX_SLOTS) = self.0[*slot].first()?.kind else {
                    return None;
                };
                done.push(Clause::For { name: name.clone(), slot, set: self.set(set)? });
            }
            Clause::Unpack { .. } | Clause::Match { .. } => return None,
        }
        Some(self)
    }
}

fn folded(fold: Fold, items: Guarded) -> Option<Expr> {
    let is_whole = items.iter().all(|(test, _)| *test == 1.into());
    let (operator, neutral) = match fold {
        Fold::Len if !items.iter().all(|(_, item)| is_total(item)) => return None,
        Fold::Len if is_whole => return Some((items.len() as i64).into()),
        Fold::By(which @ (Binary::Min | Binary::Max)) if is_whole => {
            return Some(
                items
                    .into_iter()
                    .map(|(_, x)| x)
                    .reduce(|x, y| x.op(which, y))
                    .unwrap_or_else(undefined),
            );
        }
        Fold::By(operator @ (Binary::Add | Binary::Xor | Binary::BitOr)) => (operator, 0),
        Fold::Len | Fold::Count => (Binary::Add, 0),
        Fold::All => (Binary::And, 1),
        Fold::Any => (Binary::Or, 0),
        _ => return None,
    };
    let terms = items.into_iter().map(|(test, item)| match fold {
        Fold::By(_) => test.choose(item, neutral),
        Fold::Len => test.choose(1, 0),
        _ => test.choose(item.op(Binary::Unequal, 0), neutral),
    });
    Some(terms.reduce(|all, next| all.op(operator, next)).unwrap_or(neutral.into()))
        .filter(|all| all.size <= LARGEST_TERM)
}

impl Expr {
    /// This number of a list in slot 0, on the positions of [`Rule::unrolled`]. Later slots follow those.
    pub(crate) fn unrolled(&self, longest: usize) -> Option<Self> {
        (0..=longest).try_rfold(undefined(), |longer, length| {
            let own = Scope::new(length, longest).number(self)?;
            Some(Self::slot(0).is(length as i64).choose(own, longer))
        })
    }
}

impl Rule {
    /// The game on the lists of up to `longest` members, if no line makes one longer than that.
    pub fn unrolled(&self, longest: usize) -> Option<Self> {
        let [field @ (Field::List | Field::Bag)] = self.schema.fields[..] else { return None };
        (self.letters.is_none() && self.opening.is_none()).then_some(())?;
        let (is_bag, length) = (field == Field::Bag, || Expr::slot(0));
        let mut domain = vec![length().at_most(longest as i64)];
        for at in 1..=longest {
            let is_in_order = if is_bag && at > 1 {
                Expr::slot(at - 1).at_most(Expr::slot(at))
            } else {
                1.into()
            };
            domain.push(length().below(at as i64).choose(Expr::slot(at).is(0), is_in_order));
        }
        domain.extend(
            self.domain.iter().map(|test| test.unrolled(longest)).collect::<Option<Vec<_>>>()?,
        );
        let mut lines = Vec::new();
        for (line, members) in
            self.lines.iter().flat_map(|line| (0..=longest).map(move |members| (line, members)))
        {
            let [Clause::Match { slot: 0, is_bag, items, .. }, clauses @ ..] = &line.clauses[..]
            else {
                return None;
            };
            let scope = Scope::new(members, longest);
            (line.names.slots.len() + longest <= MAX_SLOTS && items.len() <= 6).then_some(())?;
            for (scope, mut done) in scope.matches(&scope.0[0], items, *is_bag)? {
                done.insert(0, Clause::If(length().is(members as i64)));
                let scope = clauses
                    .iter()
                    .try_fold(scope, |scope, clause| scope.clause(clause, &mut done))?;
                let part = |term: &Term| {
                    let Term::Part(fields) = term else { return None };
                    let list = fields[0].unbraced();
                    let members = scope.list(list).filter(|members| members.len() <= longest)?;
                    let is_sorted = *is_bag || *list != fields[0];
                    let mut numbers = [
                        vec![(members.len() as i64).into()],
                        if is_sorted { sorted(members) } else { members },
                    ]
                    .concat();
                    numbers.resize(longest + 1, 0.into());
                    Some(Term::Part(numbers))
                };
                let result = line.result.iter().map(part).collect::<Option<_>>()?;
                lines.push(Line { result, clauses: done, ..line.clone() });
                (lines.len() <= MOST_LINES).then_some(())?;
            }
        }
        Some(Self { lines, domain, ..Self::empty(&self.source, Schema::tuple(longest + 1)) })
    }
}
