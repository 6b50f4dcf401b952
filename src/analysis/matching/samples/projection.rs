//! Lays a sample profile's contexts over the IR. Where the IR has a call inlined, the callee's
//! samples are the caller's own. Any other callee, inlined in the profile or not, is a context.

use std::collections::{BTreeMap, HashMap};

use super::claims::Claim;
use crate::analysis::model::{ContextSamples, Unfollowed};
use crate::digits::total;
use crate::guid::Guid;
use crate::pgo::sample_loader::{FrameId, Place};
use crate::profile::ctx::{ContextId, CtxProfile};
use crate::profile::sample::{SampleTree, Traits};

/// What the profile has of one function.
#[derive(Default)]
pub(super) struct Recorded {
    pub by_context: HashMap<ContextId, ContextSamples>,
    /// Over all contexts, and without what inlined callees add to their sites.
    pub lines: BTreeMap<Place, u64>,
    /// Those that were made, inlined or not.
    pub calls: BTreeMap<(Place, Guid), u64>,
}

pub(super) struct Projection {
    pub contexts: CtxProfile,
    pub unfollowed: HashMap<ContextId, Vec<Unfollowed>>,
    by_function: HashMap<Guid, Recorded>,
}

struct Draft {
    guid: Guid,
    samples: ContextSamples,
    /// By place and callee: the calls that name it as their target, and the entries of its context there.
    calls: BTreeMap<(Place, Guid), [u64; 2]>,
}

fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

impl Projection {
    pub fn new(
        tree: &SampleTree,
        traits: Traits,
        claims: &HashMap<Guid, Claim>,
        flat_records: BTreeMap<Guid, Vec<u64>>,
    ) -> Self {
        let site = |guid: Guid, place: Place| {
            claims
                .get(&guid)
                .map_or(place.1.site(), |it| it.locations.site(place))
        };
        let (mut drafts, mut numbers) = (Vec::<Draft>::new(), BTreeMap::new());
        let mut homes: Vec<Option<(usize, FrameId)>> = Vec::with_capacity(tree.nodes.len());
        for (&((parent, location, guid), ref samples), is_needed) in
            tree.nodes.iter().zip(tree.leads_to_body())
        {
            let caller = parent
                .and_then(|it| homes[it])
                .map(|(number, frame)| (number, (frame, location)));
            let inlined = caller.and_then(|(number, place)| {
                let claim = claims.get(&drafts[number].guid)?;
                let frame = claim.locations.frame(place, guid)?;
                claim
                    .other_checksum(guid, samples.checksum)
                    .is_none()
                    .then_some((number, frame))
            });
            homes.push(is_needed.then(|| {
                inlined.unwrap_or_else(|| {
                    let site = caller.map_or(0, |(number, place)| site(drafts[number].guid, place));
                    let number = *numbers
                        .entry((caller.map(|it| it.0), site, guid))
                        .or_insert(drafts.len());
                    drafts.extend((number == drafts.len()).then(|| Draft {
                        guid,
                        samples: ContextSamples::default(),
                        calls: BTreeMap::new(),
                    }));
                    add(&mut drafts[number].samples.entries, samples.head_estimate);
                    (number, 0)
                })
            }));
            let Some(&Some((number, frame))) = homes.last() else {
                continue;
            };
            if let Some((caller, place)) = caller.filter(|_| inlined.is_none()) {
                add(
                    &mut drafts[caller].calls.entry((place, guid)).or_default()[1],
                    samples.head_estimate,
                );
            }
            let draft = &mut drafts[number];
            for (&location, &samples) in &samples.lines {
                add(
                    draft.samples.lines.entry((frame, location)).or_default(),
                    samples,
                );
            }
            for (&(location, callee), &calls) in &samples.targets {
                add(
                    &mut draft.calls.entry(((frame, location), callee)).or_default()[0],
                    calls,
                );
            }
        }
        let counters = |number: usize| {
            let samples = &drafts[number].samples;
            [samples.entries, total(samples.lines.values().copied())]
        };
        let (contexts, ids) = CtxProfile::assemble(&numbers, counters, flat_records);
        let mut projection = Self {
            contexts,
            unfollowed: HashMap::new(),
            by_function: HashMap::new(),
        };
        for (draft, context) in drafts.into_iter().zip(ids) {
            let guid = draft.guid;
            projection.list_unfollowed(context, &draft, traits, |place| site(guid, place));
            if claims.contains_key(&guid) {
                projection
                    .by_function
                    .entry(guid)
                    .or_default()
                    .add(context, draft, traits);
            }
        }
        projection
    }

    fn list_unfollowed(
        &mut self,
        context: ContextId,
        draft: &Draft,
        traits: Traits,
        site: impl Fn(Place) -> u32,
    ) {
        for (&(place, callee), &[targeted, entered]) in &draft.calls {
            // With whole contexts, a call is both a target and an entry. An inlined one is only an entry.
            let calls = targeted.saturating_sub(if traits.has_contexts { entered } else { 0 });
            if calls > 0 {
                let site = site(place);
                self.unfollowed
                    .entry(context)
                    .or_default()
                    .push(Unfollowed {
                        site,
                        callee,
                        calls,
                    });
            }
        }
    }

    /// Whether a function that has IR has any context.
    pub fn has(&self, guid: Guid) -> bool {
        self.by_function.contains_key(&guid)
    }

    pub fn take(&mut self, guid: Guid) -> Recorded {
        self.by_function
            .get_mut(&guid)
            .map(std::mem::take)
            .unwrap_or_default()
    }
}

impl Recorded {
    fn add(&mut self, context: ContextId, mut draft: Draft, traits: Traits) {
        for (&place, &samples) in &draft.samples.lines {
            add(self.lines.entry(place).or_default(), samples);
        }
        let mut sites = BTreeMap::<Place, [u64; 2]>::new();
        for (&call, &[targeted, entered]) in &draft.calls {
            add(self.calls.entry(call).or_default(), targeted.max(entered));
            let site = sites.entry(call.0).or_default();
            add(&mut site[0], targeted);
            add(&mut site[1], entered);
        }
        // An inlined call has no instruction of its own to be sampled, so it gets its callee's entries.
        for (place, [targeted, entered]) in sites.into_iter().filter(|_| !traits.has_contexts) {
            let samples = draft.samples.lines.entry(place).or_default();
            *samples = match traits.is_probe_based {
                _ if entered == 0 => *samples,
                true => samples.saturating_add(entered),
                // A line has other instructions, which LLVM's flattening counts on top of the call.
                false => targeted.saturating_add(entered).max(*samples),
            };
        }
        self.by_context.insert(context, draft.samples);
    }
}
