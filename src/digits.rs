//! How every message and table adds up whole numbers, and writes one.

use std::borrow::Borrow;

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Saturates.
pub fn total(counts: impl IntoIterator<Item = impl Borrow<u64>>) -> u64 {
    (counts.into_iter()).fold(0, |sum, it| sum.saturating_add(*it.borrow()))
}
