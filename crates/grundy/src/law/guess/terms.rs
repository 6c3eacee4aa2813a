//! The terms and tests in which people state a law of a few numbers, the plainest first.

use super::bank::{Bank, Id};
use crate::lang::Binary::{
    Add, BitAnd, BitOr, DigitSum, Divide, Max, Min, Multiply, Remainder, Subtract, Xor, Zeros,
};
use crate::lang::{Expr, Unary};

/// With more names than this, there are too many terms of two of them.
const MOST_NAMES: usize = 6;

pub(super) fn fill(bank: &mut Bank) {
    let fit = bank.fit;
    let numbers: Vec<Id> = (0..=12).map(|number| bank.term(number)).collect();
    let names: Vec<Id> =
        (0..fit.parameters().end).map(|slot| bank.term(Expr::slot(slot))).collect();
    let (position, parameters) = names.split_at(fit.arity);
    let mut main = names.clone();
    for group in [position, parameters].into_iter().filter(|group| group.len() > 1) {
        main.extend(
            [Add, Min, Max, Xor]
                .map(|op| group[1..].iter().fold(group[0], |all, &next| bank.join(all, op, next))),
        );
    }
    for (x, y) in pairs(fit.arity).filter(|_| names.len() <= MOST_NAMES) {
        main.push(bank.term(Expr::slot(x).distance(Expr::slot(y))));
        main.extend([Add, Min, Max, Xor].map(|op| bank.join(names[x], op, names[y])));
    }
    let mut moduli = moduli(bank, parameters);
    let heaps = [position, &main[names.len()..][..usize::from(fit.arity > 1)]].concat();
    main.extend(by_parameters(bank, &heaps, parameters, &moduli));
    main.sort_unstable();
    main.dedup();
    moduli.splice(..0, numbers[2..=4].iter().copied());
    for (at, &term) in main.iter().enumerate() {
        bank.examine(term, &moduli);
        main[at + 1..].iter().for_each(|&other| bank.compare(term, other));
    }
    for &term in &[&heaps, parameters].concat() {
        bank.examine(term, &numbers[5..]);
        numbers[4..].iter().for_each(|&number| bank.compare(term, number));
    }
    if names.len() <= MOST_NAMES {
        linear(bank, &names);
        let rarer = [of_digits(bank, position, parameters), quadratic(bank, &names)].concat();
        for term in rarer {
            bank.examine(term, &numbers[2..=3]);
            main.iter().take(12).for_each(|&other| bank.compare(term, other));
        }
    }
    for term in main.into_iter().filter(|_| !fit.losing) {
        for (op, number) in [
            (Add, 1),
            (Subtract, 1),
            (Add, 2),
            (Divide, 2),
            (Remainder, 2),
            (Remainder, 3),
            (Remainder, 4),
        ] {
            bank.with(term, op, number);
        }
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |x| (x + 1..count).map(move |y| (x, y)))
}

/// The periods that parameters usually give.
pub(super) fn moduli(bank: &mut Bank, parameters: &[Id]) -> Vec<Id> {
    let mut moduli = Vec::new();
    for &k in parameters {
        let two = bank.term(2);
        let twice = bank.join(two, Multiply, k);
        moduli.extend([
            k,
            bank.with(k, Add, 1),
            bank.with(k, Add, 2),
            twice,
            bank.with(twice, Add, 1),
        ]);
    }
    moduli
        .extend(pairs(parameters.len()).map(|(x, y)| bank.join(parameters[x], Add, parameters[y])));
    moduli
}

/// Each heap's place in each of those periods, and the block of that place.
fn by_parameters(bank: &mut Bank, heaps: &[Id], parameters: &[Id], moduli: &[Id]) -> Vec<Id> {
    let mut blocks = parameters.to_vec();
    blocks
        .extend(pairs(parameters.len()).map(|(x, y)| bank.join(parameters[x], Min, parameters[y])));
    let mut terms = Vec::new();
    for &heap in heaps {
        let places: Vec<Id> =
            moduli.iter().map(|&modulus| bank.join(heap, Remainder, modulus)).collect();
        let widest = places.last().filter(|_| parameters.len() > 1);
        for &whole in [&heap].into_iter().chain(widest) {
            terms.extend(blocks.iter().map(|&block| bank.join(whole, Divide, block)));
        }
        terms.extend(places);
    }
    terms
}

/// Sums of small multiples of the names, on the two sides of a comparison or of a minus.
fn linear(bank: &mut Bank, names: &[Id]) {
    let largest = [3, 3, 2, 1, 1, 1][names.len() - 1];
    // Each sum comes with a bit for each name in it.
    let mut sums = vec![(bank.term(0), 0)];
    for (at, &name) in names.iter().enumerate() {
        for (factor, (sum, used)) in (1..=largest)
            .flat_map(|factor| sums.clone().into_iter().map(move |sum| (factor, sum)))
            .collect::<Vec<_>>()
        {
            let factor = bank.term(factor);
            let multiple = bank.join(factor, Multiply, name);
            sums.push((bank.join(sum, Add, multiple), used | 1 << at));
        }
    }
    for (&(x, used), shift) in sums.iter().flat_map(|sum| (0..=3).map(move |shift| (sum, shift))) {
        let shifted = bank.with(x, Add, shift);
        for &(y, _) in sums.iter().filter(|(_, other)| used & other == 0) {
            bank.compare(y, shifted);
            if !bank.fit.losing {
                let gap = bank.join(x, Subtract, y);
                for term in [bank.join(shifted, Subtract, y), bank.with(gap, Subtract, shift)] {
                    bank.with(term, Divide, 2);
                }
            }
        }
    }
}

fn of_digits(bank: &mut Bank, position: &[Id], parameters: &[Id]) -> Vec<Id> {
    let mut terms = Vec::new();
    for slot in 0..position.len() {
        let functions =
            [Unary::Lowbit, Unary::Highbit, Unary::Twos, Unary::Popcount, Unary::Bitlen];
        terms.extend(functions.map(|function| bank.term(Expr::slot(slot).call(function))));
    }
    if let [heap] = *position {
        let bases: Vec<Id> =
            (3..=10).map(|base| bank.term(base)).chain(parameters.iter().copied()).collect();
        terms.extend(
            bases
                .into_iter()
                .flat_map(|base| [Zeros, DigitSum].map(|op| bank.join(heap, op, base))),
        );
        let is_prime = bank.term(Expr::slot(0).call(Unary::IsPrime));
        bank.truth(is_prime);
    }
    if position.len() == 2 {
        // Heaps that may not be empty often count from 1.
        for (op, first) in [BitOr, BitAnd, Xor].into_iter().flat_map(|op| [(op, 0), (op, 1)]) {
            let [a, b] = [0, 1].map(|slot| Expr::slot(slot) - first);
            let joined = a.op(op, b);
            let counts = [(joined.clone() + 1).call(Unary::Twos), joined.call(Unary::Bitlen)];
            terms.extend(counts.map(|count| bank.term(count)));
        }
    }
    // Coins that are turned in blocks have the least of these for their value.
    let lowbits = (0..position.len()).map(|slot| Expr::slot(slot).call(Unary::Lowbit));
    let caps = bank.fit.parameters().map(|slot| Expr::slot(slot).call(Unary::Highbit));
    terms.push(bank.term(Expr::joined(Min, lowbits.chain(caps))));
    terms
}

fn quadratic(bank: &mut Bank, names: &[Id]) -> Vec<Id> {
    if names.len() != 2 {
        return Vec::new();
    }
    let [a, b] = [0, 1].map(Expr::slot);
    let square = |x: &Expr| x.clone() * x.clone();
    let (product, gap) = (a.clone() * b.clone(), a.clone().distance(b.clone()));
    let forms = [square(&a), square(&b), square(&gap), square(&a) + square(&b)];
    let quotients = forms
        .iter()
        .cloned()
        .chain([square(&a).distance(square(&b))])
        .map(|form| form / product.clone());
    forms
        .iter()
        .cloned()
        .chain(quotients)
        .chain([product.clone()])
        .map(|form| bank.term(form))
        .collect()
}
