//! A contextual profile, and the ways to walk it.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use cranelift_entity::EntityRef;

use super::tree::{ContextId, Tree};
use crate::guid::Guid;
use crate::profile::format::Format;

/// A function's counters outside any context.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub guid: Guid,
    /// Never empty.
    pub counters: Vec<u64>,
}

impl Record {
    pub(super) fn list(by_guid: BTreeMap<Guid, Vec<u64>>) -> Vec<Self> {
        let record = |(guid, counters)| Self { guid, counters };
        by_guid.into_iter().map(record).collect()
    }
}

/// The top of one context tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Root {
    pub context: ContextId,
    /// How often the root was entered, the entries that were not sampled included.
    pub total_entries: u64,
    /// False for the formats before LLVM 21, which have no total. `total_entries` is then the
    /// number of sampled entries, and no weighting scales this root.
    pub total_is_recorded: bool,
    /// What ran under this root but was not called from a marked site, by ascending GUID.
    pub unhandled: Vec<Record>,
}

/// Counters by calling context. Roots are ordered by GUID and children by call site, then GUID.
#[derive(Debug, Clone, Default, Eq)]
pub struct CtxProfile {
    pub(super) tree: Tree,
    pub(super) roots: Vec<Root>,
    pub(super) flat_records: Vec<Record>,
    /// That of the file that it was read from, if any.
    pub(in crate::profile) format: Format,
}

/// One run is equal to itself in every format.
impl PartialEq for CtxProfile {
    fn eq(&self, other: &Self) -> bool {
        (&self.tree, &self.roots, &self.flat_records)
            == (&other.tree, &other.roots, &other.flat_records)
    }
}

impl CtxProfile {
    pub fn roots(&self) -> &[Root] {
        &self.roots
    }

    /// What ran outside all roots, by ascending GUID.
    pub fn flat_records(&self) -> &[Record] {
        &self.flat_records
    }

    pub fn context_count(&self) -> usize {
        self.tree.len()
    }

    /// All contexts in preorder. Reversed, callees come before their callers.
    pub fn preorder(&self) -> impl DoubleEndedIterator<Item = ContextId> + use<> {
        (0..self.context_count()).map(ContextId::new)
    }

    pub fn guid(&self, context: ContextId) -> Guid {
        self.tree.guid(context)
    }

    pub fn parent(&self, context: ContextId) -> Option<ContextId> {
        self.tree.parent(context)
    }

    /// The index of the parent's call site that leads here; 0 for a root.
    pub fn site(&self, context: ContextId) -> u32 {
        self.tree.site(context)
    }

    /// Never empty.
    pub fn counters(&self, context: ContextId) -> &[u64] {
        self.tree.counters(context)
    }

    pub fn entries(&self, context: ContextId) -> u64 {
        self.counters(context)[0]
    }

    /// The indices of the context and of all below it.
    pub fn subtree(&self, context: ContextId) -> Range<usize> {
        context.index()..context.index() + self.tree.subtree_size(context) as usize
    }

    pub fn children(&self, context: ContextId) -> impl Iterator<Item = ContextId> {
        let end = self.subtree(context).end;
        let child_at = move |index| (index < end).then(|| ContextId::new(index));
        iter::successors(child_at(context.index() + 1), move |&child| {
            child_at(self.subtree(child).end)
        })
    }

    /// Searches the children in order: to visit them all, use [`Self::children`].
    pub fn child(&self, context: ContextId, site: u32, guid: Guid) -> Option<ContextId> {
        self.children(context)
            .find(|&child| self.call(child) >= (site, guid))
            .filter(|&child| self.call(child) == (site, guid))
    }

    /// The index into [`Self::roots`] of the tree that holds the context.
    pub fn root_of(&self, context: ContextId) -> usize {
        self.roots.partition_point(|root| root.context <= context) - 1
    }

    /// What tells a context from its siblings, and orders them.
    pub(super) fn call(&self, context: ContextId) -> (u32, Guid) {
        (self.site(context), self.guid(context))
    }
}
