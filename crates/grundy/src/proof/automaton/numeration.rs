//! Ways to write numbers in which a finite automaton can add.

use crate::base::{Budget, Message, Result, ToMessage};
use crate::math::Natural;

/// A number is a sum of weights, taken greedily. The first weight is 1, and each after the second
/// is `factors[0]` times the last plus `factors[1]`, which is no larger, times the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numeration {
    pub second_weight: u32,
    pub factors: [u32; 2],
}

/// The largest base, and the largest factor of any other system.
const LARGEST_BASE: u32 = 16;
const LARGEST_FACTOR: u32 = 9;

impl Numeration {
    pub const BINARY: Self = Self::new([2, 0]);
    /// Those that are tried for every game.
    pub const COMMON: [Self; 6] = [
        Self::BINARY,
        Self::new([1, 1]),
        Self::new([3, 0]),
        Self::new([2, 1]),
        Self::new([3, 1]),
        Self::new([5, 0]),
    ];

    const fn new([p, q]: [u32; 2]) -> Self {
        Self { second_weight: if p == 1 || q > 1 { p + 1 } else { p }, factors: [p, q] }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let recurrences = (1..=LARGEST_FACTOR).flat_map(|p| (1..=p).map(move |q| [p, q]));
        (2..=LARGEST_BASE).map(|base| [base, 0]).chain(recurrences).map(Self::new)
    }

    /// The common ones, then the bases among `numbers` that are no power of one of those, and any
    /// system whose weights grow by about the `ratio` of two numbers.
    pub fn suggested(numbers: &[i64], ratio: Option<[i64; 2]>) -> Vec<Self> {
        let fits = |system: &Self| match (system.factors.map(i64::from), ratio) {
            ([base, 0], _) => numbers.contains(&base) && ![4, 8, 9, 16].contains(&base),
            ([p, q], Some([a, b])) => {
                (b * b - p * a * b - q * a * a).abs() <= 2 * p * b && a > 4 * p
            }
            _ => false,
        };
        let others = Self::all().filter(|system| !Self::COMMON.contains(system)).filter(fits);
        Self::COMMON.into_iter().chain(others.take(3)).collect()
    }

    /// What a certificate calls it.
    pub fn name(self) -> String {
        match self.factors {
            [base, 0] => format!("base {base}"),
            [1, 1] => "Zeckendorf".into(),
            [2, 1] => "Pell".into(),
            [p, 1] => format!("{p}-Pell"),
            [p, q] => format!("({p}, {q})-Fibonacci"),
        }
    }

    pub fn is_base(self) -> bool {
        self.factors[1] == 0
    }

    /// How many digits there are.
    pub fn radix(self) -> usize {
        self.factors[0] as usize + usize::from(!self.is_base())
    }

    /// Whether `digit` limits the next digit of a canonical word.
    pub fn is_top(self, digit: usize) -> bool {
        digit == self.factors[0] as usize
    }

    pub fn may_follow_top(self, digit: usize) -> bool {
        digit < self.factors[1] as usize
    }

    /// Whether a canonical word can end with `digit`.
    pub fn may_end(self, digit: usize) -> bool {
        digit < self.second_weight as usize
    }

    pub fn weights(self) -> impl Iterator<Item = Natural> {
        let [p, q] = self.factors;
        let first = (Natural::ONE, Natural::from(self.second_weight));
        std::iter::successors(Some(first), move |(x, y)| Some((y.clone(), y * p + x * q)))
            .map(|(weight, _)| weight)
    }

    /// Appends `digit` to a word that is known by its value and its value with a 0 appended.
    pub fn append(self, [value, shifted]: [i64; 2], digit: i64) -> [i64; 2] {
        let [p, q] = self.factors.map(i64::from);
        [shifted + digit, p * shifted + q * value + digit * i64::from(self.second_weight)]
    }

    /// The digit of each of `tracks` in `letter`.
    pub fn digits(self, letter: usize, tracks: usize) -> impl Iterator<Item = usize> {
        let radix = self.radix();
        (0..tracks as u32).rev().map(move |place| letter / radix.pow(place) % radix)
    }

    pub fn letter(self, digits: impl IntoIterator<Item = usize>) -> usize {
        digits.into_iter().fold(0, |letter, digit| letter * self.radix() + digit)
    }

    /// The canonical word of `numbers`.
    pub fn word(self, numbers: &[Natural], budget: &Budget) -> Result<Vec<usize>> {
        if self.is_base() {
            return Ok(self.word_in_base(numbers));
        }
        let ([p, q], mut rests) = (self.factors, numbers.to_vec());
        let (mut weight, mut above) = (Natural::ONE, Natural::from(self.second_weight));
        let mut length = 1;
        while numbers.iter().any(|number| *number >= above) {
            length += 1;
            look(length, budget)?;
            (weight, above) = (above.clone(), above * p + weight * q);
        }
        let mut word = Vec::new();
        loop {
            look(word.len() + 1, budget)?;
            word.push(self.letter(rests.iter_mut().map(|rest| {
                let mut digit = 0;
                while *rest >= weight {
                    *rest -= &weight;
                    digit += 1;
                }
                digit
            })));
            if weight.is_one() {
                return Ok(word);
            }
            let below = (above - &weight * p) / q;
            (weight, above) = (below, weight);
        }
    }

    /// The library's own conversion is far from quadratic.
    fn word_in_base(self, numbers: &[Natural]) -> Vec<usize> {
        let base = self.factors[0];
        let texts =
            Vec::from_iter(numbers.iter().map(|number| number.in_radix(base as u8).to_string()));
        let length = texts.iter().map(String::len).max().unwrap_or(1);
        let digit = |text: &String, place: usize| {
            let byte = text.as_bytes()[(place + text.len()).checked_sub(length)?];
            char::from(byte).to_digit(base)
        };
        let letter =
            |place| self.letter(texts.iter().map(|text| digit(text, place).unwrap_or(0) as usize));
        (0..length).map(letter).collect()
    }

    pub fn numbers(self, word: &[usize], tracks: usize, budget: &Budget) -> Result<Vec<Natural>> {
        let of_track = |track: usize| {
            let digits = word.iter().flat_map(|&letter| self.digits(letter, tracks).nth(track));
            self.number(&digits.collect::<Vec<_>>(), budget)
        };
        (0..tracks).map(of_track).collect()
    }

    /// A word is a polynomial in the shift s, which is summed by halves, where s^2 = p s + q.
    fn number(self, digits: &[usize], budget: &Budget) -> Result<Natural> {
        let [p, q] = self.factors;
        let times = |[a, b]: &[Natural; 2], [c, d]: &[Natural; 2]| {
            let top = b * d;
            [a * c + &top * q, a * d + b * c + top * p]
        };
        let mut sums =
            Vec::from_iter(digits.iter().rev().map(|&digit| [digit.into(), Natural::ZERO]));
        let mut shift = if self.is_base() { [p, 0] } else { [0, 1] }.map(Natural::from);
        while sums.len() > 1 {
            look(digits.len().min(256), budget)?;
            let join = |pair: &[[Natural; 2]]| {
                let [a, b] = pair.get(1).map(|high| times(high, &shift)).unwrap_or_default();
                [a + &pair[0][0], b + &pair[0][1]]
            };
            sums = sums.chunks(2).map(join).collect();
            if sums.len() > 1 {
                shift = times(&shift, &shift);
            }
        }
        let [ones, shifts] = sums.pop().unwrap_or_default();
        Ok(ones + shifts * self.second_weight)
    }
}

impl ToMessage for Numeration {
    fn to_message(&self) -> Message {
        match self.is_base() {
            true => say!(numeration_base, base = self.radix()),
            false => self.name().into(),
        }
    }
}

/// Each digit of a long number takes a while.
pub(super) fn look(digits: usize, budget: &Budget) -> Result<()> {
    if digits.is_multiple_of(256) {
        budget.step(phrase!(unit_digits), digits as u64, None)
    } else {
        Ok(())
    }
}
