//! What a contextual profile says of each function's structure.

use std::collections::{BTreeSet, HashMap};

use crate::guid::Guid;
use crate::profile::Profile;

#[derive(Debug, Default)]
pub(super) struct Footprint {
    pub counter_counts: BTreeSet<usize>,
    pub calls: BTreeSet<(u32, Guid)>,
}

#[inline(never)]
pub(super) fn footprints(profile: &Profile) -> HashMap<Guid, Footprint> {
    let mut footprints: HashMap<Guid, Footprint> = HashMap::new();
    for context in profile.contexts().preorder() {
        let footprint = footprints
            .entry(profile.contexts().guid(context))
            .or_default();
        (footprint.counter_counts).insert(profile.contexts().counters(context).len());
        for child in profile.contexts().children(context) {
            (footprint.calls).insert((
                profile.contexts().site(child),
                profile.contexts().guid(child),
            ));
        }
    }
    let unhandled = profile
        .contexts()
        .roots()
        .iter()
        .flat_map(|root| &root.unhandled);
    for record in unhandled.chain(profile.contexts().flat_records()) {
        let footprint = footprints.entry(record.guid).or_default();
        footprint.counter_counts.insert(record.counters.len());
    }
    footprints
}
