//! New profiles from old ones: the sum of two, and one root alone.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::model::{CtxProfile, Record, Root};
use super::tree::{CAPACITY, ContextId, Tree};
use crate::guid::Guid;
use crate::profile::SumError;
use crate::profile::weighting::Weighting;

impl CtxProfile {
    /// Adds up the contexts that have the same path, and keeps the others. Sums saturate.
    pub fn sum(&self, other: &CtxProfile) -> Result<CtxProfile, SumError> {
        // Every context has a counter, so this bounds the contexts too.
        if self.tree.counter_count() > CAPACITY - other.tree.counter_count() {
            return Err(SumError::TooLarge(CAPACITY));
        }
        let mut roots: Vec<_> = self.roots.iter().map(|root| (self, root)).collect();
        roots.extend(other.roots.iter().map(|root| (other, root)));
        let guid = |(profile, root): &(&CtxProfile, &Root)| profile.guid(root.context);
        roots.sort_by_key(guid);

        let mut sum = CtxProfile {
            flat_records: sum_records(self.flat_records.iter().chain(&other.flat_records))?,
            ..CtxProfile::default()
        };
        for same in roots.chunk_by(|a, b| guid(a) == guid(b)) {
            let sources = same.iter().map(|&(profile, root)| (profile, root.context));
            let roots = || same.iter().map(|&(_, root)| root);
            sum.roots.push(Root {
                context: append_sum(&mut sum.tree, sources.collect())?,
                total_entries: roots().fold(0, |sum, root| root.total_entries.saturating_add(sum)),
                total_is_recorded: roots().any(|root| root.total_is_recorded),
                unhandled: sum_records(roots().flat_map(|root| &root.unhandled))?,
            });
        }
        Ok(sum)
    }

    /// What LLVM keeps for a module that is specialised for a root: that root, with its unhandled
    /// records, and no flat ones. Empty if no root has this GUID.
    pub fn only_root(&self, guid: Guid) -> CtxProfile {
        let mut kept = CtxProfile::default();
        if let Some(root) = self.roots.iter().find(|it| self.guid(it.context) == guid) {
            let copy = append_sum(&mut kept.tree, vec![(self, root.context)]);
            kept.roots.push(Root {
                context: copy.expect("one tree differs from no other"),
                ..root.clone()
            });
        }
        kept
    }
}

type Source<'a> = (&'a CtxProfile, ContextId);

enum Step<'a> {
    /// A parent, one path's context in either profile, and in the second too if both have it.
    Open(Option<ContextId>, Source<'a>, Option<Source<'a>>),
    Close(ContextId, Source<'a>),
}

/// Appends the sum of one or two trees that have the same root, and returns its root.
fn append_sum(tree: &mut Tree, mut siblings: Vec<Source<'_>>) -> Result<ContextId, SumError> {
    let root = ContextId::new(tree.len());
    let mut steps = Vec::new();
    let mut counters = Vec::new();
    schedule(&mut siblings, None, &mut steps);
    while let Some(step) = steps.pop() {
        match step {
            Step::Open(parent, first, second) => {
                counters.clear();
                for (profile, source) in [first].into_iter().chain(second) {
                    let guid = profile.guid(source);
                    add_into(&mut counters, profile.counters(source), guid)?;
                    siblings.extend(profile.children(source).map(|child| (profile, child)));
                }
                let context = tree.open(parent);
                tree.set_counters(context, &counters);
                steps.push(Step::Close(context, first));
                schedule(&mut siblings, Some(context), &mut steps);
            }
            Step::Close(context, (profile, source)) => {
                tree.close(context, profile.site(source), profile.guid(source));
            }
        }
    }
    Ok(root)
}

/// Pairs the siblings that stand for the same call, and moves them onto the stack.
fn schedule<'a>(
    siblings: &mut Vec<Source<'a>>,
    parent: Option<ContextId>,
    steps: &mut Vec<Step<'a>>,
) {
    let call = |&(profile, context): &Source<'_>| profile.call(context);
    siblings.sort_by_key(call);
    let calls = siblings.chunk_by(|a, b| call(a) == call(b));
    let open = |same: &[Source<'a>]| Step::Open(parent, same[0], same.get(1).copied());
    steps.extend(calls.rev().map(open));
    siblings.clear();
}

fn sum_records<'a>(records: impl Iterator<Item = &'a Record>) -> Result<Vec<Record>, SumError> {
    let mut sums = BTreeMap::new();
    for Record { guid, counters } in records {
        add_into(sums.entry(*guid).or_default(), counters, *guid)?;
    }
    Ok(Record::list(sums))
}

/// An empty `sum` has had nothing added yet, and takes any length.
fn add_into(sum: &mut Vec<u64>, counters: &[u64], guid: Guid) -> Result<(), SumError> {
    if !sum.is_empty() && sum.len() != counters.len() {
        return Err(SumError::Mismatch {
            guid,
            first: sum.len(),
            second: counters.len(),
        });
    }
    Weighting::Observed.accumulate(sum, counters.iter().copied());
    Ok(())
}
