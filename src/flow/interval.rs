//! The least and the most that a count can be.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

/// Both ends are included.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    pub low: u64,
    /// `u64::MAX` stands for no bound.
    pub high: u64,
}

impl Interval {
    pub const ANY: Self = Self::at_least(0);

    pub const fn exactly(count: u64) -> Self {
        Self {
            low: count,
            high: count,
        }
    }

    pub const fn at_least(low: u64) -> Self {
        Self {
            low,
            high: u64::MAX,
        }
    }

    pub const fn at_most(high: u64) -> Self {
        Self { low: 0, high }
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }

    pub fn is_bounded(self) -> bool {
        self.high < u64::MAX
    }

    pub fn width(self) -> u64 {
        self.high.saturating_sub(self.low)
    }

    /// The value in it that is nearest to `count`.
    pub fn clamp(self, count: u64) -> u64 {
        count.min(self.high).max(self.low)
    }

    /// What is left when so many are taken from it.
    pub fn less(self, count: u64) -> Self {
        Self {
            low: self.low.saturating_sub(count),
            high: if self.is_bounded() {
                self.high.saturating_sub(count)
            } else {
                self.high
            },
        }
    }

    /// How far from `count` the truth can be.
    pub fn margin(self, count: u64) -> u64 {
        count.abs_diff(self.low).max(count.abs_diff(self.high))
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            low: self.low.saturating_add(other.low),
            high: self.high.saturating_add(other.high),
        }
    }
}

impl Sum for Interval {
    fn sum<I: Iterator<Item = Self>>(intervals: I) -> Self {
        intervals.fold(Self::default(), Add::add)
    }
}
