//! Sums a profile's contexts into one list of counters per function.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::model::{CtxProfile, Root};
use super::tree::ContextId;
use crate::guid::Guid;
use crate::profile::weighting::{Scale, Weighting};

type Sums = BTreeMap<Guid, Vec<u64>>;

impl CtxProfile {
    /// Whether some root was entered more often than was recorded, as it is when threads meet in it.
    pub fn has_sampled_root(&self) -> bool {
        (0..self.roots.len()).any(|it| self.scale(it, Weighting::Estimated) != Scale::default())
    }

    /// The scale of the root at this index of [`Self::roots`].
    pub fn scale(&self, root: usize, weighting: Weighting) -> Scale {
        let root = &self.roots[root];
        let (total, sampled) = (root.total_entries, self.entries(root.context));
        match weighting {
            Weighting::Estimated if sampled != 0 && sampled != total => {
                Scale::Ratio { total, sampled }
            }
            Weighting::Llvm if root.total_is_recorded => Scale::Wrapping(total),
            _ => Scale::One,
        }
    }

    /// Each function's counters over all contexts and records. Where its lists differ in length,
    /// the shorter ones count as padded with zeros.
    pub fn flatten(&self, weighting: Weighting) -> BTreeMap<Guid, Vec<u64>> {
        let mut sums = Sums::new();
        for (index, root) in self.roots.iter().enumerate() {
            // Scaling the sum, not each context, rounds once per root.
            let scale = self.scale(index, weighting);
            for (guid, counters) in self.sum_under(root, weighting) {
                let scaled = counters.iter().map(|&count| scale.apply(count));
                weighting.accumulate(sums.entry(guid).or_default(), scaled);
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
