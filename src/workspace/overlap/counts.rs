//! A profile's counters in the forms that the search for sums needs.

use std::cell::OnceCell;
use std::iter;
use std::ops::{Add, Sub};

use crate::profile::sample::SampleProfile;
use crate::profile::{Profile, mix};

/// A linear hash: that of a sum is the sum of its parts'. Counters of zero do not change it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Fingerprint {
    /// The total of the counters. It comes first, so a sum sorts after its parts.
    pub size: u128,
    hash: u64,
}

impl Fingerprint {
    fn count(&mut self, key: u64, count: u64) {
        self.size += u128::from(count);
        self.hash = self
            .hash
            .wrapping_add((mix(key, 0) | 1).wrapping_mul(count));
    }

    pub fn once_flattened(samples: &SampleProfile) -> Self {
        let mut fingerprint = Self::default();
        samples.visit_flat_counters(|key, count| fingerprint.count(key, count));
        fingerprint
    }
}

impl Add for Fingerprint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: self.size.wrapping_add(other.size),
            hash: self.hash.wrapping_add(other.hash),
        }
    }
}

impl Sub for Fingerprint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            size: self.size.wrapping_sub(other.size),
            hash: self.hash.wrapping_sub(other.hash),
        }
    }
}

impl iter::Sum for Fingerprint {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

pub(super) struct Counts<'a> {
    pub profile: &'a Profile,
    pub fingerprint: Fingerprint,
    /// How many counters it lists, zeros included.
    pub length: usize,
    nonzero: OnceCell<Vec<(u64, u64)>>,
}

impl<'a> Counts<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        let (mut fingerprint, mut length) = (Fingerprint::default(), 0);
        profile.visit_counters(|key, count| {
            fingerprint.count(key, count);
            length += 1;
        });
        Self {
            profile,
            fingerprint,
            length,
            nonzero: OnceCell::new(),
        }
    }

    /// Each key once with its count, in ascending order.
    pub fn nonzero(&self) -> &[(u64, u64)] {
        self.nonzero.get_or_init(|| {
            let mut counters: Vec<(u64, u64)> = Vec::new();
            (self.profile)
                .visit_counters(|key, count| counters.extend((count > 0).then_some((key, count))));
            counters.sort_unstable_by_key(|it| it.0);
            counters.dedup_by(|later, first| {
                let is_repeat = later.0 == first.0;
                if is_repeat {
                    first.1 = first.1.saturating_add(later.1);
                }
                is_repeat
            });
            counters
        })
    }

    pub fn position(&self, key: u64) -> Option<usize> {
        self.nonzero().binary_search_by_key(&key, |it| it.0).ok()
    }

    pub fn get(&self, key: u64) -> u64 {
        self.position(key).map_or(0, |at| self.nonzero()[at].1)
    }

    /// Whether none of its counters exceeds the other's.
    pub fn is_within(&self, other: &Self, budget: &mut Budget) -> Result<bool, Spent> {
        let excess = (self.nonzero().iter()).position(|&(key, count)| count > other.get(key));
        budget.spend(excess.unwrap_or(self.nonzero().len()) + 1)?;
        Ok(excess.is_none())
    }
}

/// The steps that a search may still take. Finding the parts of a sum is NP-hard in general, and
/// this keeps the time in proportion to the files.
pub(super) struct Budget(usize);

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Spent;

impl Budget {
    const LEAST: usize = 1 << 25;
    const PER_COUNTER: usize = 16;

    pub fn new(files: &[Counts]) -> Self {
        let shares = files
            .iter()
            .map(|it| it.length.saturating_mul(Self::PER_COUNTER));
        Self(shares.fold(Self::LEAST, usize::saturating_add))
    }

    /// A refusal takes nothing, so a smaller search can still be made.
    pub fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(steps).ok_or(Spent)?;
        Ok(())
    }
}
