//! A probability in fixed point, which rounds as LLVM's `BranchProbability` does.

use std::iter::Sum;

/// A number of 2³¹ths, as in LLVM.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probability(u32);

impl Probability {
    pub const DENOMINATOR: u32 = 1 << 31;
    pub const ZERO: Self = Self(0);
    /// The least above zero.
    pub const LEAST: Self = Self(1);
    pub const ONE: Self = Self(Self::DENOMINATOR);

    /// The nearest to `part / whole`, where `part` is at most `whole`. Nothing of nothing is zero.
    pub fn ratio(part: u32, whole: u64) -> Self {
        Self::ONE.share(part, whole)
    }

    pub fn from_numerator(numerator: u32) -> Self {
        Self(numerator.min(Self::DENOMINATOR))
    }

    pub fn numerator(self) -> u32 {
        self.0
    }

    pub fn complement(self) -> Self {
        Self(Self::DENOMINATOR - self.0)
    }

    /// The nearest to `part / whole` of this probability.
    pub fn share(self, part: u32, whole: u64) -> Self {
        let product = u64::from(self.0) * u64::from(part);
        let quotient = (product + whole / 2).checked_div(whole).unwrap_or(0);
        Self(quotient.min(Self::DENOMINATOR.into()) as u32)
    }

    /// This share of `amount`, rounded down.
    pub fn scale(self, amount: u64) -> u64 {
        (u128::from(amount) * u128::from(self.0) / u128::from(Self::DENOMINATOR)) as u64
    }
}

/// Stops at one, which rounded terms can pass.
impl Sum for Probability {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self::from_numerator(terms.fold(0, |sum, term| term.0.saturating_add(sum)))
    }
}
