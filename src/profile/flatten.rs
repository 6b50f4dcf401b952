//! Sums a profile's contexts into one list of counters per function.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::model::{Profile, Root};
use super::tree::ContextId;
use super::weighting::Weighting;
use crate::guid::Guid;

type Sums = BTreeMap<Guid, Vec<u64>>;

impl Profile {
    /// Each function's counters over all contexts and records. Where its lists differ in length,
    /// the shorter ones count as padded with zeros.
    pub fn flatten(&self, weighting: Weighting) -> BTreeMap<Guid, Vec<u64>> {
        let mut sums = Sums::new();
        for (index, root) in self.roots.iter().enumerate() {
            // Scaling the sum, not each context, rounds once per root.
            let scale = self.scale(index, weighting);
            for (guid, mut counters) in self.sum_under(root, weighting) {
                for count in &mut counters {
                    *count = scale.apply(*count);
                }
                accumulate(&mut sums, guid, &counters, weighting);
            }
        }
        for record in &self.flat_records {
            accumulate(&mut sums, record.guid, &record.counters, weighting);
        }
        sums
    }

    fn sum_under(&self, root: &Root, weighting: Weighting) -> Sums {
        let mut sums = Sums::new();
        for context in self.subtree(root.context).map(ContextId::new) {
            let counters = self.counters(context);
            accumulate(&mut sums, self.guid(context), counters, weighting);
        }
        for record in &root.unhandled {
            accumulate(&mut sums, record.guid, &record.counters, weighting);
        }
        sums
    }
}

fn accumulate(sums: &mut Sums, guid: Guid, counters: &[u64], weighting: Weighting) {
    weighting.accumulate(sums.entry(guid).or_default(), counters.iter().copied());
}
