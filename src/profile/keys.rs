//! A profile as a vector: each counter under a key that it has in every profile.

use cranelift_entity::EntityRef;

use super::Profile;
use super::ctx::{CtxProfile, Record};

const FLAT: u64 = 1;
const UNHANDLED: u64 = 2;
const TOTAL_ENTRIES: u64 = 3;
const CALLEE: u64 = 4;
const COUNTER: u64 = 5;

/// A hash of two numbers. The steps after the first are SplitMix64's finaliser.
pub fn mix(seed: u64, value: u64) -> u64 {
    let mut hash = (seed.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ (hash >> 31)
}

fn visit_all(owner: u64, counters: &[u64], visit: &mut impl FnMut(u64, u64)) {
    let seed = mix(owner, COUNTER);
    for (index, &count) in (0..).zip(counters) {
        visit(mix(seed, index), count);
    }
}

fn visit_records(seed: u64, records: &[Record], visit: &mut impl FnMut(u64, u64)) {
    for record in records {
        visit_all(mix(seed, record.guid.0), &record.counters, visit);
    }
}

impl Profile {
    /// Gives each key with a count. Under any key, the counts of a sum are those of its parts.
    pub fn visit_counters(&self, mut visit: impl FnMut(u64, u64)) {
        match self {
            Self::Contextual(contexts) => contexts.visit_counters(visit),
            Self::Sample(samples) => samples.visit_counters(visit),
            Self::Classic(classic) => {
                for record in classic.records() {
                    let owner = mix(mix(0, record.guid.0), record.hash);
                    visit_all(owner, &record.counters, &mut visit);
                }
            }
        }
    }
}

impl CtxProfile {
    fn visit_counters(&self, mut visit: impl FnMut(u64, u64)) {
        let mut paths: Vec<u64> = Vec::with_capacity(self.context_count());
        for context in self.preorder() {
            let caller = self.parent(context).map_or(0, |it| paths[it.index()]);
            let site = mix(mix(caller, CALLEE), self.site(context).into());
            let path = mix(site, self.guid(context).0);
            visit_all(path, self.counters(context), &mut visit);
            paths.push(path);
        }
        for root in self.roots() {
            let path = paths[root.context.index()];
            visit(mix(path, TOTAL_ENTRIES), root.total_entries);
            visit_records(mix(path, UNHANDLED), &root.unhandled, &mut visit);
        }
        visit_records(mix(0, FLAT), self.flat_records(), &mut visit);
    }
}
