//! Cost: the number of IR instructions executed.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use super::ranges::Bounded;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// Saturates.
    pub instructions: u64,
    /// Some part is unknown and left out, so the true cost is at least this.
    pub is_partial: bool,
    /// How far off it can be, for the counts that are ranges, or by chance for samples.
    pub margin: u64,
}

impl Cost {
    pub const UNKNOWN: Self = Self {
        instructions: 0,
        is_partial: true,
        margin: 0,
    };

    /// A range with no upper bound counts at its least, and leaves the rest unknown.
    pub fn of(count: Option<Bounded>, size: u64) -> Self {
        let (count, margin, is_partial) = match count {
            None => return Self::UNKNOWN,
            Some(Bounded { count, range }) if range.is_bounded() => {
                (count, range.margin(count), false)
            }
            Some(Bounded { range, .. }) => (range.low, 0, true),
        };
        Self {
            instructions: count.saturating_mul(size),
            is_partial,
            margin: margin.saturating_mul(size),
        }
    }

    /// With the margin of a cost whose busiest block has so many samples.
    pub fn sampled(self, samples: u64) -> Self {
        let margin = super::sampling_error::margin(self.instructions, samples);
        Self { margin, ..self }
    }

    pub fn is_ranged(self) -> bool {
        self.margin > 0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.saturating_add(other.instructions),
            is_partial: self.is_partial || other.is_partial,
            margin: self.margin.saturating_add(other.margin),
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}
