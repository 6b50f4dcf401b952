//! How much each root's counters weigh when several roots are summed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How the counters under each root are scaled before they are summed.
///
/// One thread at a time collects for a root, so a root's counters may cover only some of its
/// entries; the profile also holds the total. Counts from outside all roots are never scaled, nor
/// are profiles from before LLVM 21, which hold no total.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weighting {
    /// The counters as they were recorded.
    #[default]
    Observed,
    /// Each root scaled by its total entries over its sampled entries, to estimate the whole run.
    Estimated,
    /// What LLVM 22 gives the optimiser: each root multiplied by its total entries, with no
    /// division, in arithmetic that wraps at 64 bits.
    Llvm,
}

impl Weighting {
    /// Adds two counts. The sum wraps under [`Weighting::Llvm`], and otherwise saturates.
    pub(crate) fn add(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Observed | Self::Estimated => a.saturating_add(b),
            Self::Llvm => a.wrapping_add(b),
        }
    }

    /// Adds counters to a sum, which grows to their length.
    pub(crate) fn accumulate(
        self,
        sum: &mut Vec<u64>,
        counters: impl ExactSizeIterator<Item = u64>,
    ) {
        sum.resize(sum.len().max(counters.len()), 0);
        for (total, counter) in sum.iter_mut().zip(counters) {
            *total = self.add(*total, counter);
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Observed => "observed",
            Self::Estimated => "estimated",
            Self::Llvm => "llvm",
        }
    }
}

impl fmt::Display for Weighting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// The text names no [`Weighting`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected `observed`, `estimated` or `llvm`")]
#[non_exhaustive]
pub struct ParseWeightingError;

impl FromStr for Weighting {
    type Err = ParseWeightingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        [Self::Observed, Self::Estimated, Self::Llvm]
            .into_iter()
            .find(|weighting| weighting.name() == text)
            .ok_or(ParseWeightingError)
    }
}

/// What one weighting does to the counts under one root. The default leaves them as they are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    One,
    Ratio {
        total: u64,
        sampled: u64,
    },
    Wrapping(u64),
}

impl Scale {
    pub fn apply(self, count: u64) -> u64 {
        match self {
            Self::One => count,
            Self::Ratio { total, sampled } => {
                let (total, sampled) = (u128::from(total), u128::from(sampled));
                let nearest = (u128::from(count) * total + sampled / 2) / sampled;
                u64::try_from(nearest).unwrap_or(u64::MAX)
            }
            Self::Wrapping(total) => count.wrapping_mul(total),
        }
    }
}
