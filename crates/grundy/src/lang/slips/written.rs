//! Slips that show in a rule's text.

use crate::base::Message;
use crate::base::text::is_of_word;
use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::parse::{Written, WrittenLine as Line, parse};
use crate::lang::rule::{Rule, Term};
use crate::lang::syntax::{Clause, Expr, Family, Kind, Order, Pattern, Piece, Set};

impl Rule {
    pub(super) fn written_slips(&self) -> Vec<Message> {
        // Only the tree as it is written still has its constants apart.
        let Written { lines, conditions, .. } = parse(&self.source).unwrap_or_default();
        let mut slips = Vec::new();
        for line in &lines {
            slips.extend(self.joined_moves(line));
            slips.extend(line.clauses.iter().filter_map(|clause| match clause {
                Clause::If(test) => self.condition(test),
                Clause::For { name, set, .. } => {
                    self.odd_set(set).or(self.unused(line, &name.0, set))
                }
                _ => None,
            }));
            let written = line
                .clauses
                .iter()
                .flat_map(Clause::expressions)
                .chain(Term::parts(&line.result).into_iter().flatten());
            slips.extend(
                written
                    .flat_map(Expr::nodes)
                    .find_map(|node| self.counted_digits(node).or_else(|| self.counted_bag(node))),
            );
        }
        slips.extend(conditions.iter().filter_map(|line| self.condition(&line.test)));
        slips
    }

    /// `len({*a})`, which in Python counts the distinct members.
    fn counted_bag(&self, expr: &Expr) -> Option<Message> {
        let Kind::Fold(Fold::Len, bag) = &expr.kind else { return None };
        let Kind::Arrange(Order::Bag, members) = &bag.kind else { return None };
        let are_tuples = members.kind.children().any(|member| matches!(member.kind, Kind::List(_)));
        (!are_tuples).then(|| {
            let meant = format!("len(1 for _ in {})", self.at(bag.span));
            self.warning(bag.span, say!(slip_bag_counted, meant))
        })
    }

    /// `sum(digits(n))`, which counts a digit once however often it stands.
    fn counted_digits(&self, expr: &Expr) -> Option<Message> {
        let Kind::Fold(Fold::Len | Fold::By(Binary::Add | Binary::Xor), list) = &expr.kind else {
            return None;
        };
        let set = match &list.kind {
            Kind::Members(set) => set,
            Kind::Each(_, clauses) => match clauses.first()? {
                Clause::For { set, .. } => set,
                _ => return None,
            },
            _ => return None,
        };
        (set.family == Family::Digits).then(|| self.warning(set.span, say!(slip_digits_once)))
    }

    /// `3..1`, which is empty, and `{1-3}`, which is one number.
    fn odd_set(&self, set: &Set) -> Option<Message> {
        let (ends, cause) = match (set.family, &set.arguments[..]) {
            (Family::Range, [high, low]) => ([low, high], say!(slip_empty_range)),
            (Family::Listed, [Expr { kind: Kind::Binary(Binary::Subtract, both), .. }]) => {
                ([&both[0], &both[1]], say!(slip_negative_member))
            }
            _ => return None,
        };
        let [Kind::Number(low), Kind::Number(high)] = ends.map(|end| &end.kind) else {
            return None;
        };
        (low < high).then(|| {
            self.warning(set.span, say!(slip_write, cause, meant = format!("{low}..{high}")))
        })
    }

    /// `n -> n - 1 for k in 1..3`
    fn unused(&self, line: &Line, name: &str, set: &Set) -> Option<Message> {
        let text = self.at(line.span);
        let words = text.split(|c| !is_of_word(c));
        (words.filter(|word| *word == name).count() == 1 && !name.starts_with('_'))
            .then(|| self.warning(set.span, say!(slip_unused, name)))
    }

    fn condition(&self, test: &Expr) -> Option<Message> {
        self.always_true(test).or_else(|| self.crossed(test))
    }

    /// `k != 1 or k != 2`, and `k == 1 and k == 2`
    fn crossed(&self, test: &Expr) -> Option<Message> {
        let (joint, comparison, always, meant) = match test.kind {
            Kind::Binary(Binary::Or, _) => {
                (Binary::Or, Binary::Unequal, say!(slip_always_true), " and ")
            }
            _ => (Binary::And, Binary::Equal, say!(slip_always_false), " or "),
        };
        let parts = operands(test, joint);
        let compared = |part: &&Expr| match &part.kind {
            Kind::Binary(found, sides) if *found == comparison => match sides[1].kind {
                Kind::Number(number) => Some((self.at(sides[0].span), number)),
                _ => None,
            },
            _ => None,
        };
        let compared: Vec<_> = parts.iter().map(compared).collect::<Option<_>>()?;
        compared.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1).then(
            || {
                let meant =
                    parts.iter().map(|part| self.at(part.span)).collect::<Vec<_>>().join(meant);
                self.warning(test.span, say!(slip_write, cause = always, meant))
            },
        )
    }

    /// `n -> n - 1 | n - 2`, which computes one number.
    fn joined_moves(&self, line: &Line) -> Option<Message> {
        let sets = line.clauses.iter().filter_map(|clause| match clause {
            Clause::For { set, .. } if set.family == Family::Listed => Some(&set.arguments),
            _ => None,
        });
        let parts = line.result.iter().filter_map(|term| match term {
            Term::Part(part) => {
                Some(if let Kind::List(items) = &part[0].kind { items } else { part })
            }
            _ => None,
        });
        let (joined, operator) = parts.chain(sets).flatten().find_map(|expr| joined(expr, line))?;
        let choices = operands(joined, operator);
        let is_enclosed = choices[0].span.start > joined.span.start;
        let moves = choices.iter().map(|choice| {
            let text = match (&choices[0].kind, &choice.kind) {
                // In `n - 1 | 2`, the 2 stands for another take.
                (Kind::Binary(_, first), Kind::Number(1..))
                    if matches!(first[1].kind, Kind::Number(_)) =>
                {
                    self.with(choices[0].span, first[1].span, &self.at(choice.span))
                }
                _ => self.at(choice.span),
            };
            let text = if is_enclosed && choice.depth > 0 { format!("({text})") } else { text };
            self.with(line.span, joined.span, &text)
        });
        let symbol = match operator {
            Binary::BitOr => "|",
            Binary::BitAnd => "&",
            Binary::Or => "or",
            _ => "and",
        };
        let moves = moves.collect::<Vec<_>>().join("; ");
        Some(self.warning(joined.span, say!(slip_joined, symbol, moves)))
    }

    /// `k == 1 or 2`, which is always true, and `k == (1 or 2)`
    fn always_true(&self, test: &Expr) -> Option<Message> {
        let [first, rest @ ..] = &operands(test, Binary::Or)[..] else { return None };
        let Kind::Binary(Binary::Equal, sides) = &first.kind else { return None };
        let cause = if rest.is_empty() { say!(slip_or_computes) } else { say!(slip_always_true) };
        let members = [&operands(&sides[1], Binary::Or), rest].concat();
        let is_number = |expr: &&Expr| matches!(expr.kind, Kind::Number(1..));
        (members.len() > 1 && members[1..].iter().all(is_number)).then(|| {
            let members: Vec<String> = members.iter().map(|expr| self.at(expr.span)).collect();
            let meant = format!("{} in {{{}}}", self.at(sides[0].span), members.join(", "));
            self.warning(test.span, say!(slip_compare_each, cause, meant))
        })
    }
}

/// The operands of a chain of `operator`.
fn operands(expr: &Expr, operator: Binary) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Binary(found, both) if *found == operator => {
            both.iter().flat_map(|side| operands(side, operator)).collect()
        }
        _ => vec![expr],
    }
}

/// The part of `expr` that joins plain numbers by `|`, `or` or `and`, as no trick with bits or
/// conditions does.
fn joined<'a>(expr: &'a Expr, line: &Line) -> Option<(&'a Expr, Binary)> {
    let Kind::Binary(operator, both) = &expr.kind else { return None };
    let is_heap =
        |expr: &Expr| matches!(&expr.kind, Kind::Name(name) if names(&line.pattern, name));
    let is_choice =
        |expr: &&Expr| is_arithmetic(expr) && (*operator != Binary::BitOr || !is_heap(expr));
    match operator {
        Binary::Or if matches!(both[0].kind, Kind::Binary(Binary::Remainder, _)) => None,
        Binary::BitAnd => {
            let is_take = |expr: &&Expr| matches!(&expr.kind, Kind::Binary(Binary::Subtract, both) if is_heap(&both[0]));
            operands(expr, *operator).iter().all(is_take).then_some((expr, *operator))
        }
        Binary::BitOr | Binary::Or | Binary::And => {
            operands(expr, *operator).iter().all(is_choice).then_some((expr, *operator))
        }
        _ => both
            .iter()
            .filter(|_| is_arithmetic_operator(*operator))
            .find_map(|side| joined(side, line)),
    }
}

fn names(pattern: &Pattern, name: &str) -> bool {
    match &pattern.piece {
        Piece::Name(own) => own == name,
        Piece::List(items) | Piece::Bag(items) => items.iter().any(|item| names(item, name)),
        _ => false,
    }
}

fn is_arithmetic_operator(operator: Binary) -> bool {
    use Binary::*;
    matches!(operator, Add | Subtract | Multiply | Divide | Remainder | Min | Max | Gcd)
}

fn is_arithmetic(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Binary(operator, both) => {
            is_arithmetic_operator(*operator) && both.iter().all(is_arithmetic)
        }
        Kind::Unary(operator, _) => !matches!(operator, Unary::Not | Unary::IsPrime),
        Kind::Member(..) | Kind::Fold(Fold::All | Fold::Any, _) => false,
        _ => true,
    }
}
