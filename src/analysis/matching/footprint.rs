//! What a contextual profile says of each function's structure.

use std::collections::BTreeSet;

use crate::analysis::model::Extent;
use crate::guid::Guid;
use crate::profile::Profile;

#[derive(Debug, Default)]
pub(super) struct Footprint {
    pub counter_counts: BTreeSet<usize>,
    pub calls: BTreeSet<(u32, Guid)>,
}

/// It is looked up for every context, so its hash is a quick one.
pub(super) type Footprints = foldhash::HashMap<Guid, Footprint>;

#[inline(never)]
pub(super) fn footprints(profile: &Profile) -> Footprints {
    let mut footprints = Footprints::default();
    let profile = profile.contexts();
    for context in profile.preorder() {
        let footprint = footprints.entry(profile.guid(context)).or_default();
        (footprint.counter_counts).insert(profile.counters(context).len());
        let call = |child| (profile.site(child), profile.guid(child));
        footprint.calls.extend(profile.children(context).map(call));
    }
    let unhandled = profile.roots().iter().flat_map(|root| &root.unhandled);
    for record in unhandled.chain(profile.flat_records()) {
        let footprint = footprints.entry(record.guid).or_default();
        footprint.counter_counts.insert(record.counters.len());
    }
    footprints
}

impl Footprint {
    /// The length of a record that cannot be of a function with these counters.
    pub fn length_not_in(&self, counters: Extent) -> Option<usize> {
        (self.counter_counts.iter().copied()).find(|&it| !counters.admits(it))
    }
}
