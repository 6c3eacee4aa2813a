//! A law as code, in integers that are wide enough.

use super::Law;
use super::emit::{Code, Language};
use super::form::Form;
use crate::base::{Error, ErrorKind, Message, Result};
use crate::game::Certainty;
use crate::lang::formula::Sizes;
use crate::math::Natural;

impl Law {
    /// A function in `language`, with no dependency and no floating point: `grundy` for a law of
    /// values, and `loses` for one of losing positions. It takes the position and then any free
    /// parameters. Its comment has the law, its certainty and the range in which nothing overflows.
    ///
    /// # Errors
    /// If there is no law, or it has no short form.
    pub fn emit(&self, language: Language) -> Result<String> {
        match self.theorem().and_then(|theorem| Some((theorem.claim.as_ref()?, &theorem.game))) {
            Some((claim, _)) if language == Language::Dot => Ok(claim.automaton.dot(claim.system)),
            Some((claim, game)) if language == Language::Walnut => {
                let rule = game.rule().ok_or_else(|| Error::input(say!(automaton_needs_rule)))?;
                claim.for_walnut(rule, self.locale)
            }
            _ => {
                let mut code = self.code(language, None)?;
                code.head(&say!(code_arguments, names = self.arguments().join(", ")));
                code.head(&self.range(language, None));
                Ok(code.finish())
            }
        }
    }

    /// Its function, in integers that are wide enough for arguments of these `sizes`.
    pub(crate) fn code(&self, language: Language, sizes: Option<&Sizes>) -> Result<Code> {
        let refuse = |cause| Err(Error::new(ErrorKind::OutOfReach, cause));
        match &self.form {
            Form::Unknown(_) => return refuse(say!(no_code_without_law)),
            _ if !language.is_of_programs() => return refuse(say!(no_code_without_automaton)),
            _ if !self.has_form() => return refuse(say!(no_code_without_formula)),
            _ if language != Language::Python
                && sizes.is_some_and(|sizes| !self.fits(127, sizes)) =>
            {
                return refuse(say!(code_past_128_bits));
            }
            _ => {}
        }
        let is_narrow = sizes.map_or_else(|| self.is_narrow(), |sizes| self.fits(63, sizes));
        let mut code = Code::new(language, is_narrow, self.locale);
        code.head(&self.statement);
        code.ending(self.is_misere);
        code.head(&match self.certainty() {
            Certainty::Proved => say!(code_is_proved, basis = self.basis),
            _ => say!(code_is_conjectured, basis = self.basis),
        });
        match (&self.form, self.formula()) {
            (Form::Automaton { claim, names, .. }, _) => {
                code.automaton(&claim.for_search(names.len())?, names)
            }
            (_, formula) => {
                formula.into_iter().for_each(|formula| code.formula(self.function(), formula))
            }
        }
        Ok(code)
    }

    /// Whether it can be worked out with no engine.
    pub(crate) fn has_form(&self) -> bool {
        self.form.names().is_some()
    }

    pub(crate) fn function(&self) -> &'static str {
        let is_condition =
            self.formula().map_or(self.is_losing, |formula| formula.term.is_condition());
        if is_condition { "loses" } else { "grundy" }
    }

    /// For which arguments its code is right.
    pub(crate) fn range(&self, language: Language, sizes: Option<&Sizes>) -> Message {
        let digits = self.digits(if self.is_narrow() { 63 } else { 127 });
        match language {
            Language::Python => say!(code_in_python),
            _ if sizes.is_some() => say!(code_within_bounds),
            _ if self.has_lists() => say!(code_range_of_lists, digits),
            _ => say!(code_range, digits),
        }
    }

    fn has_lists(&self) -> bool {
        self.formula().is_some_and(|formula| formula.lists.is_some())
    }

    /// Whether its code has 64 bits when no bounds are given. Lists of a wider type would be awkward to fill.
    pub(crate) fn is_narrow(&self) -> bool {
        self.digits(63) >= if self.has_lists() { 9 } else { 18 }
    }

    /// The largest power of ten, up to the 18th, for which so many `bits` are enough.
    pub(crate) fn digits(&self, bits: usize) -> usize {
        let sizes =
            |digits| Sizes::new(vec![Natural::from(10u8).pow(digits); self.arguments().len()]);
        (0..=18).rev().find(|&digits| self.fits(bits, &sizes(digits))).unwrap_or(0)
    }

    pub(crate) fn fits(&self, bits: usize, sizes: &Sizes) -> bool {
        let largest = sizes.most.iter().max().cloned().unwrap_or_default();
        let peak = match (&self.form, self.formula()) {
            (_, Some(formula)) => sizes.of(formula.quickest()).1.max(largest),
            // The weights of an automaton's digits pass its arguments, and so may its value.
            (Form::Automaton { claim, names, .. }, _)
                if claim.automaton.tracks.len() > names.len() =>
            {
                largest << 12
            }
            (Form::Automaton { claim, .. }, _) => largest * (2 * claim.system.radix()).max(10),
            _ => largest * 9u8,
        };
        peak.max(sizes.beside.clone()) < Natural::ONE << bits
    }
}
