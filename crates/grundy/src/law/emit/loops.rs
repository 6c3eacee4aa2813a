//! Lists as code: each list and each total is a loop that comes before the expression.

use super::language::Language::{Cpp, Python};
use super::plain::{self, needs_steps};
use super::render::Writer;
use super::step::{Step, Type, named, new, push, set, when};
use crate::lang::formula::MEMBER;
use crate::lang::{Binary, Clause, Expr, Family, Fold, Kind, Order, Set, Unary};

/// Past any number that a rule works with.
const FAR: i64 = 1 << 62;

pub(crate) type Body<'a> = &'a dyn Fn(&mut Writer) -> Vec<Step>;
/// What is done with a member.
pub(crate) type Visit<'a> = &'a dyn Fn(&mut Writer, &Expr) -> Vec<Step>;

impl Writer {
    /// What `body` gives, after the steps that its expressions need.
    pub fn scoped(&mut self, body: Body) -> Vec<Step> {
        self.blocks.push(Vec::new());
        let steps = body(self);
        self.blocks.pop().into_iter().flatten().chain(steps).collect()
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        self.locals += 1;
        let name = format!("{stem}{}", self.locals).replace("__", "_");
        if self.names.contains(&name) { self.fresh(stem) } else { name }
    }

    /// `term` as the argument of a call.
    pub fn argument(&mut self, term: &Expr) -> String {
        let text = self.write(term);
        if term.is_list() { self.code().lent(&text) } else { text }
    }

    pub(super) fn code_of_lists(&mut self, term: &Expr) -> String {
        if let Some((_, name)) = self.worked_out.iter().find(|(known, _)| known == term) {
            return name.clone();
        }
        let language = self.code();
        let (name, steps, result) = match &term.kind {
            Kind::Index(both) => {
                let index = match both[1].as_number() {
                    Some(back @ ..0) if language != Python => {
                        both[0].clone().fold(Fold::Len) + back
                    }
                    _ => both[1].clone(),
                };
                let (list, at) = (self.write(&both[0]), self.write(&index));
                let may_wrap = index == both[1] && language != Python && self.is_signed(&index);
                return if may_wrap {
                    format!("member({}, {at})", language.lent(&list))
                } else {
                    language.member(&list, &at)
                };
            }
            Kind::Compare(both) => {
                return format!(
                    "compare({}, {})",
                    self.argument(&both[0]),
                    self.argument(&both[1])
                );
            }
            Kind::Member(item, set) => {
                let list = self.argument(&Kind::Members(set.clone()).into());
                return format!("contains({list}, {})", self.write(item));
            }
            Kind::Fold(Fold::Mex, list) => return format!("mex({})", self.argument(list)),
            Kind::Fold(Fold::Len, list) => {
                let (list, name) = (self.write(list), self.fresh("length"));
                (name.clone(), vec![new(&name, &language.length(&list))], "")
            }
            Kind::Fold(fold, list) => self.total(*fold, list),
            Kind::Members(set) if set.family == Family::List => {
                return self.write(&set.arguments[0]);
            }
            Kind::If(three) if !term.is_list() => {
                let (name, is_truth) = (self.fresh("choice"), term.is_condition());
                let test = self.write(&three[0]);
                let sides = [1, 2]
                    .map(|at| self.scoped(&|writer| vec![set(&name, &writer.write(&three[at]))]));
                let first = Step::Line(match language {
                    Cpp => format!("{} {name};", if is_truth { "bool" } else { "long long" }),
                    Python => format!("{name} = 0"),
                    _ => format!("let {name};"),
                });
                (name, vec![first, Step::Choose(test, sides)], "")
            }
            _ => {
                let (name, steps) = self.list(term);
                (name, steps, "")
            }
        };
        // What reads no variable of a law's loop is worked out once, before any.
        let (is_closed, result) = (!self.is_rule && term.is_closed(0), name + result);
        let depth = if is_closed { 0 } else { self.blocks.len() - 1 };
        self.blocks[depth].extend(steps);
        self.worked_out.extend(is_closed.then(|| (term.clone(), result.clone())));
        result
    }

    /// A variable, and the steps that leave `list` in it.
    fn list(&mut self, list: &Expr) -> (String, Vec<Step>) {
        let language = self.code();
        let arranged = |order: Order, list: &str| {
            format!("{}({})", order.name_in(Some(language)), language.lent(list))
        };
        let (stem, call) = match &list.kind {
            Kind::Arrange(order, inner) => {
                (order.name_in(None), arranged(*order, &self.write(inner)))
            }
            Kind::Slice(has_ends, four) => {
                let (mut text, step) = (self.write(&four[0]), four[3].as_number().unwrap_or(1));
                let [first, end] = [(0, 0), (1, FAR)].map(|(at, open)| {
                    self.write(&if has_ends[at] { four[at + 1].clone() } else { open.into() })
                });
                text = if step < 0 {
                    arranged(Order::Reversed, &text)
                } else {
                    format!("slice({}, {first}, {end})", language.lent(&text))
                };
                (
                    "part",
                    if step.abs() == 1 {
                        text
                    } else {
                        format!("every({}, {})", language.lent(&text), step.abs())
                    },
                )
            }
            Kind::Members(set) if !matches!(set.family, Family::Range | Family::Listed) => {
                ("set", arranged(Order::Distinct, &self.set_call(set)))
            }
            _ => {
                let name = self.fresh("items");
                let filled = self.each(list, &|writer, item| {
                    vec![push(&name, &writer.write(&plain::value(item)))]
                });
                return (name.clone(), [vec![Step::Start(name)], filled].concat());
            }
        };
        let name = self.fresh(stem);
        (name.clone(), vec![Step::Hold(name, Type::List, call)])
    }

    /// The members of a set that a function gives, in any order and perhaps twice.
    fn set_call(&mut self, set: &Set) -> String {
        let mut arguments = set.arguments.clone();
        if matches!(set.family, Family::Digits | Family::Divisors) {
            arguments[0] = self.unsigned(&arguments[0]);
        }
        let (name, ends) = (format!("{:?}", set.family).to_lowercase(), self.all(&arguments));
        format!(
            "{name}({ends}{})",
            if set.family == Family::Digits && set.arguments.len() == 1 { ", 10" } else { "" }
        )
    }

    /// A variable, the steps that leave the total in it, and what to write after it.
    fn total(&mut self, fold: Fold, list: &Expr) -> (String, Vec<Step>, &'static str) {
        let is_signed = self.is_signed(list);
        let first = match fold {
            Fold::By(Binary::Min) if is_signed => FAR,
            Fold::By(Binary::Min) => -1,
            Fold::By(Binary::Max) if is_signed => -FAR,
            _ => 0,
        };
        let total = self.fresh(match fold {
            Fold::All => "failures",
            Fold::Any => "count",
            _ => fold.name(),
        });
        let (stopped, mut steps) =
            (format!("{total}_ended"), vec![new(&total, &self.code().number(first))]);
        let stops = fold == Fold::Leading;
        steps.extend(stops.then(|| new(&stopped, "0")));
        let counted = |test: &str| when(test, vec![set(&total, &format!("{total} + 1"))]);
        let body = |writer: &mut Self, item: &Expr| {
            let item = match fold {
                Fold::All | Fold::Leading => plain::truth(item).negated(),
                Fold::Any | Fold::Count => plain::truth(item),
                Fold::By(Binary::Gcd) if is_signed => plain::value(item).call(Unary::Abs),
                _ => plain::value(item),
            };
            let tested = |writer: &mut Self| {
                let bare = writer.write(&item);
                let x = if matches!(item.kind, Kind::Binary(..) | Kind::If(_)) {
                    format!("({bare})")
                } else {
                    bare.clone()
                };
                let taken = |test: String| vec![when(&test, vec![set(&total, &bare)])];
                match fold {
                    Fold::By(Binary::Min) if is_signed => taken(format!("{x} < {total}")),
                    Fold::By(Binary::Min) => taken(format!("{total} < 0 || {x} < {total}")),
                    Fold::By(Binary::Max) => taken(format!("{x} > {total}")),
                    Fold::By(Binary::Gcd) => vec![set(&total, &format!("gcd({total}, {bare})"))],
                    Fold::By(op) => {
                        vec![set(&total, &format!("{total} {} {x}", writer.symbol(op)))]
                    }
                    Fold::Leading => vec![
                        when(&bare, vec![set(&stopped, "1")]),
                        counted(&format!("{stopped} == 0")),
                    ],
                    _ => vec![counted(&bare)],
                }
            };
            // A rule does not look past the member that decides, which might have a fault.
            match fold {
                Fold::All | Fold::Any | Fold::Leading if writer.is_rule => {
                    vec![when(
                        &format!("{} == 0", if stops { &stopped } else { &total }),
                        writer.scoped(&tested),
                    )]
                }
                _ => tested(writer),
            }
        };
        steps.extend(self.each(list, &body));
        let result = match fold {
            Fold::All => " == 0",
            Fold::Any => " > 0",
            _ => "",
        };
        (total, steps, result)
    }

    /// The steps that `visit` each member of `list`.
    pub fn each(&mut self, list: &Expr, visit: Visit) -> Vec<Step> {
        self.scoped(&|writer| match &list.kind {
            Kind::Each(item, clauses) => writer.nested(clauses, &|writer| visit(writer, item)),
            Kind::Spread(inner) => writer.each(inner, visit),
            Kind::List(items) => {
                let one = |item: &Expr| match item.is_spread() {
                    true => writer.each(item, visit),
                    false => writer.scoped(&|writer| visit(writer, item)),
                };
                items.iter().flat_map(one).collect()
            }
            Kind::If(three) => vec![Step::Choose(
                writer.write(&three[0]),
                [1, 2].map(|at| writer.each(&three[at], visit)),
            )],
            _ => {
                let name = if writer.is_rule { writer.fresh("x") } else { writer.name(MEMBER) };
                let member = named(&name);
                let set = match &list.kind {
                    Kind::Members(set) => (**set).clone(),
                    _ => {
                        Set { family: Family::List, arguments: vec![list.clone()], span: list.span }
                    }
                };
                writer.over(&name, &set, true, &|writer| visit(writer, &member))
            }
        })
    }

    /// A loop over `set`. Unless it `is_exact`, members may come in any order, and twice.
    fn over(&mut self, name: &str, set: &Set, is_exact: bool, body: Body) -> Vec<Step> {
        let (name, arguments) = (name.to_string(), &set.arguments);
        let is_rising =
            arguments.iter().map(Expr::as_number).is_sorted_by(|x, y| x.is_some() && x < y);
        let list = match (set.family, arguments.first().map(|first| &first.kind)) {
            (Family::Range, _) => {
                let ends = [0, 1]
                    .map(|at| self.enclosed(&arguments[at], is_looser_than_sum(&arguments[at])));
                return vec![Step::Range(name, ends, self.scoped(body))];
            }
            (Family::List, Some(Kind::Given(given))) if self.is_rule => {
                let items = given.numbers.iter().map(|&x| self.code().number(x)).collect();
                return self.among(name, items, body);
            }
            (Family::Listed, _) if is_rising || !is_exact => {
                let items = arguments.iter().map(|item| self.write(item)).collect();
                return self.among(name, items, body);
            }
            (Family::Listed, _) => {
                self.write(&Expr::from(Kind::List(arguments.clone())).arranged(Order::Distinct))
            }
            (Family::List, _) => self.write(&arguments[0]),
            _ if is_exact => self.write(&Kind::Members(Box::new(set.clone())).into()),
            _ => {
                let (call, list) = (self.set_call(set), self.fresh("set"));
                return vec![
                    Step::Hold(list.clone(), Type::List, call),
                    Step::Over(name, list, self.scoped(body)),
                ];
            }
        };
        vec![Step::Over(name, list, self.scoped(body))]
    }

    fn among(&mut self, name: String, items: Vec<String>, body: Body) -> Vec<Step> {
        if items.is_empty() {
            Vec::new()
        } else {
            vec![Step::Among(name, items, self.scoped(body))]
        }
    }

    /// `body` within a loop or a test for each clause.
    pub fn nested(&mut self, clauses: &[Clause], body: Body) -> Vec<Step> {
        self.through(clauses, true, body)
    }

    /// The same, where the order of the ways through them does not count unless it `is_exact`.
    pub(super) fn through(&mut self, clauses: &[Clause], is_exact: bool, body: Body) -> Vec<Step> {
        let Some((clause, rest)) = clauses.split_first() else { return self.scoped(body) };
        let inner = |writer: &mut Self| writer.through(rest, is_exact, body);
        self.signed = clause.signs(self.signed);
        self.scoped(&|writer| match clause {
            Clause::If(Expr { kind: Kind::Binary(Binary::And, both), .. })
                if needs_steps(&both[1]) =>
            {
                writer.through(&[&both.clone().map(Clause::If), rest].concat(), is_exact, body)
            }
            Clause::If(test) => vec![Step::When(writer.write(test), inner(writer))],
            Clause::For { slot, set, .. } => {
                writer.over(&writer.name(*slot), set, is_exact, &inner)
            }
            Clause::Let { slot, value, .. } if value.is_list() => {
                writer.names[*slot] = writer.write(value);
                inner(writer)
            }
            Clause::Let { slot, value, .. } => {
                let value = writer.write(value);
                [vec![new(&writer.declare(*slot), &value)], inner(writer)].concat()
            }
            Clause::Match { slot, is_bag, items, .. } => {
                writer.matching(&writer.name(*slot), items, *is_bag, &inner)
            }
            Clause::Unpack { .. } => unreachable!("binding leaves none"),
        })
    }
}

/// Whether it needs parentheses beside a comparison or a `+`.
fn is_looser_than_sum(expr: &Expr) -> bool {
    use Binary::{BitAnd, BitOr, ShiftRight, Xor};
    matches!(expr.kind, Kind::If(_) | Kind::Binary(BitAnd | BitOr | ShiftRight | Xor, _))
}
