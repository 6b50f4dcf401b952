//! Splits a mass by weights and loses none of it, as `DitheringDistributer` in
//! `BlockFrequencyInfoImpl.cpp` does.

use std::collections::HashMap;

use crate::pgo::Probability;

/// A node, and a weight or a mass for it.
pub(super) type Share = (usize, u64);

/// Up to this many shares, LLVM sorts them by node.
const MOST_SORTED: usize = 128;

/// Turns positive weights into masses, one for each node. Each is taken from what is left, so
/// their order decides how they are rounded.
pub(super) fn split(mut mass: u64, weights: Vec<Share>) -> Vec<Share> {
    let total = (weights.iter()).try_fold(0u64, |sum, share| sum.checked_add(share.1));
    // Beyond 32 bits the weights are cut to 31, which leaves room for rounding up.
    let shift = match total.map(u64::leading_zeros) {
        Some(32..) => 0,
        zeros => 33 - zeros.unwrap_or(0),
    };
    let mut shares = merged(weights);
    for (_, weight) in &mut shares {
        let half = (*weight << 1 >> shift) & 1;
        *weight = ((*weight >> shift) + half).max(1);
    }
    let mut left: u64 = shares.iter().map(|share| share.1).sum();
    for (_, amount) in &mut shares {
        let taken = Probability::ratio(*amount as u32, left).scale(mass);
        (left, mass) = (left - *amount, mass - taken);
        *amount = taken;
    }
    shares
}

fn merged(mut shares: Vec<Share>) -> Vec<Share> {
    if shares.len() <= MOST_SORTED {
        shares.sort_unstable();
        shares.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            if is_same {
                kept.1 = kept.1.saturating_add(next.1);
            }
            is_same
        });
        return shares;
    }
    let mut sums: HashMap<usize, u64> = HashMap::with_capacity(shares.len());
    for &(node, weight) in &shares {
        let sum = sums.entry(node).or_default();
        *sum = sum.saturating_add(weight);
    }
    if sums.len() == shares.len() {
        return shares;
    }
    let nodes = shares.iter().map(|share| share.0);
    let nodes = in_table_order(nodes, power_of_two_above(2 * shares.len()));
    nodes.into_iter().map(|node| (node, sums[&node])).collect()
}

/// The distinct keys, as they lie in a hash table of LLVM's that was made for `capacity` of them.
pub(super) fn in_table_order(keys: impl Iterator<Item = usize>, capacity: usize) -> Vec<usize> {
    let size = power_of_two_above(capacity + capacity / 3 + 1);
    let mut table = vec![None; size];
    for key in keys {
        let (mut slot, mut stride) = (key.wrapping_mul(37) % size, 0);
        while table[slot].is_some_and(|held| held != key) {
            stride += 1;
            slot = (slot + stride) % size;
        }
        table[slot] = Some(key);
    }
    table.into_iter().flatten().collect()
}

fn power_of_two_above(number: usize) -> usize {
    (number + 1).next_power_of_two()
}
