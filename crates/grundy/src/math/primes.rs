//! Primes, factors and divisors.

use std::sync::LazyLock;

use dashu_int::ops::BitTest;

use super::number::Natural;

/// Miller and Rabin's test. The first 12 primes are enough bases below 2^64 (Sorenson and
/// Webster, 2017), and the first 4 below 3,215,031,751 (Pomerance, Selfridge and Wagstaff, 1980).
pub(crate) fn is_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 41 * 41 || BASES.iter().any(|&prime| number.is_multiple_of(prime)) {
        let is_factor = |&prime: &u64| number != prime && number.is_multiple_of(prime);
        return number > 1 && !BASES.iter().any(is_factor);
    }
    let twos = (number - 1).trailing_zeros();
    BASES[..if number < 3_215_031_751 { 4 } else { 12 }].iter().all(|&base| {
        let first = power_mod(base, (number - 1) >> twos, number);
        let squares = std::iter::successors(Some(first), |&x| Some(multiply_mod(x, x, number)));
        first == 1 || squares.take(twos as usize).any(|x| x == number - 1)
    })
}

fn multiply_mod(x: u64, y: u64, modulus: u64) -> u64 {
    match x.checked_mul(y) {
        Some(product) => product % modulus,
        None => (u128::from(x) * u128::from(y) % u128::from(modulus)) as u64,
    }
}

fn power_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = multiply_mod(power, power, modulus);
        if exponent >> bit & 1 == 1 { multiply_mod(square, base, modulus) } else { square }
    })
}

/// The primes up to `number` at least, or the first million or so.
fn primes(number: &Natural) -> &'static [u32] {
    static FEW: LazyLock<Vec<u32>> = LazyLock::new(|| sieve(1 << 17));
    static MANY: LazyLock<Vec<u32>> = LazyLock::new(|| sieve(1 << 24));
    if number.bit_len() <= 17 { &FEW } else { &MANY }
}

fn sieve(bound: usize) -> Vec<u32> {
    let (mut is_struck, mut primes) = (vec![false; bound], Vec::new());
    for number in 2..bound {
        if !is_struck[number] {
            primes.push(number as u32);
            (number.saturating_mul(number)..bound)
                .step_by(number)
                .for_each(|multiple| is_struck[multiple] = true);
        }
    }
    primes
}

/// Where the least prime factor stands among the primes, from 1; 0 if there is none. `None` is
/// out of reach.
pub(crate) fn rank_of_least_factor(number: &Natural) -> Option<usize> {
    if *number <= Natural::ONE {
        return Some(0);
    }
    let (primes, word) = (primes(number), u64::try_from(number).ok());
    let may_divide = |&&prime: &&u32| word.is_none_or(|word| u64::from(prime).pow(2) <= word);
    let least = primes.iter().take_while(may_divide).position(|&prime| number % prime == 0);
    Some(least.or_else(|| primes.binary_search(&number.try_into().ok()?).ok())? + 1)
}

/// How many prime factors there are, perhaps `with_repeats`. `None` is out of reach.
pub(crate) fn count_of_factors(number: &Natural, with_repeats: bool) -> Option<usize> {
    let (mut rest, mut count) = (number.clone(), 0);
    let mut word = u64::try_from(&rest).ok();
    // Primes below 2^17 settle any number below its square, with no long sieve.
    for &prime in primes(&if number.bit_len() <= 33 { Natural::ZERO } else { rest.clone() }) {
        let prime = u64::from(prime);
        if word.is_some_and(|rest| rest < prime * prime) {
            break;
        } else if word.is_none_or(|rest| rest.is_multiple_of(prime)) {
            let repeats = rest.remove(&prime.into()).unwrap_or(0);
            count += if with_repeats { repeats } else { repeats.min(1) };
            word = u64::try_from(&rest).ok();
        }
    }
    let is_last_prime = u64::try_from(&rest).is_ok_and(is_prime);
    (rest <= Natural::ONE || is_last_prime).then_some(count + usize::from(is_last_prime))
}

/// The divisors of `rest`, in no order. `tick` is called for each trial, and may end the search.
pub(crate) fn divisors<E>(mut rest: u64, tick: impl Fn() -> Result<(), E>) -> Result<Vec<i64>, E> {
    let mut divisors: Vec<u64> = Vec::from_iter((rest > 0).then_some(1));
    let mut factor = 2;
    while rest > 1 {
        if rest > 1 << 20 && is_prime(rest) {
            factor = rest;
        }
        while !rest.is_multiple_of(factor) {
            factor = if factor * factor > rest { rest } else { factor + 1 + factor % 2 };
            tick()?;
        }
        let coprime = divisors.len();
        while rest.is_multiple_of(factor) {
            rest /= factor;
            let start = divisors.len() - coprime;
            (start..start + coprime).for_each(|index| divisors.push(divisors[index] * factor));
        }
    }
    Ok(divisors.into_iter().filter_map(|divisor| divisor.try_into().ok()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        let by_trial = |n: u64| n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
        for n in (0..30_000).chain(3_215_031_700..3_215_031_800) {
            assert_eq!(is_prime(n), by_trial(n), "{n}");
        }
        assert!(is_prime(u64::MAX - 58));
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
    }

    #[test]
    fn ranks_agree_with_a_list_of_primes() {
        let listed = sieve(140_000);
        for n in (2..3000).chain(131_000..131_200u32) {
            let rank = listed.iter().position(|prime| n % prime == 0).map(|at| at + 1);
            assert_eq!(rank_of_least_factor(&n.into()), rank, "{n}");
        }
        assert_eq!(rank_of_least_factor(&(u64::MAX - 58).into()), None);
    }
}
