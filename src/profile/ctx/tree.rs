//! The storage of the context tree: columns in preorder.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, entity_impl};

use crate::guid::Guid;

/// One function as reached by one path of calls from a root. The number is its position in
/// preorder, so a caller sorts before everything that it calls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContextId(u32);
entity_impl!(ContextId, "context");

/// The most contexts, and the most counters, that 32-bit columns can index.
pub(super) const CAPACITY: usize = u32::MAX as usize - 1;

#[derive(Debug, Clone, Copy, Default)]
struct CounterSpan {
    start: u32,
    length: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tree {
    guids: Vec<Guid>,
    parents: Vec<PackedOption<ContextId>>,
    sites: Vec<u32>,
    subtree_sizes: Vec<u32>,
    counter_spans: Vec<CounterSpan>,
    /// In order of arrival. They are most of a profile, so sorting the tree does not move them.
    counters: Vec<u64>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.guids.len()
    }

    pub fn counter_count(&self) -> usize {
        self.counters.len()
    }

    pub fn guid(&self, context: ContextId) -> Guid {
        self.guids[context.index()]
    }

    pub fn parent(&self, context: ContextId) -> Option<ContextId> {
        self.parents[context.index()].expand()
    }

    pub fn site(&self, context: ContextId) -> u32 {
        self.sites[context.index()]
    }

    pub fn subtree_size(&self, context: ContextId) -> u32 {
        self.subtree_sizes[context.index()]
    }

    pub fn counters(&self, context: ContextId) -> &[u64] {
        let span = self.counter_spans[context.index()];
        &self.counters[span.start as usize..][..span.length as usize]
    }

    /// Makes room for a context. If that takes memory, it takes `more(len)` at once.
    pub fn reserve_context(&mut self, more: impl Fn(usize) -> usize) {
        reserve(&mut self.guids, 1, &more);
        reserve(&mut self.parents, 1, &more);
        reserve(&mut self.sites, 1, &more);
        reserve(&mut self.subtree_sizes, 1, &more);
        reserve(&mut self.counter_spans, 1, &more);
    }

    pub fn reserve_counters(&mut self, count: usize, more: impl Fn(usize) -> usize) {
        reserve(&mut self.counters, count, &more);
    }

    /// Appends a blank context. All that is appended until it is closed forms its subtree.
    pub fn open(&mut self, parent: Option<ContextId>) -> ContextId {
        let context = ContextId::new(self.len());
        self.guids.push(Guid(0));
        self.parents.push(parent.into());
        self.sites.push(0);
        self.subtree_sizes.push(1);
        self.counter_spans.push(CounterSpan::default());
        context
    }

    pub fn set_counters(&mut self, context: ContextId, counters: &[u64]) {
        self.counter_spans[context.index()] = CounterSpan {
            start: self.counters.len() as u32,
            length: counters.len() as u32,
        };
        self.counters.extend_from_slice(counters);
    }

    pub fn close(&mut self, context: ContextId, site: u32, guid: Guid) {
        let index = context.index();
        self.guids[index] = guid;
        self.sites[index] = site;
        self.subtree_sizes[index] = (self.len() - index) as u32;
    }

    pub fn truncate(&mut self, contexts: usize, counters: usize) {
        self.guids.truncate(contexts);
        self.parents.truncate(contexts);
        self.sites.truncate(contexts);
        self.subtree_sizes.truncate(contexts);
        self.counter_spans.truncate(contexts);
        self.counters.truncate(counters);
    }

    /// Moves the context at each index to `positions[index]`, which must again give a preorder.
    pub fn reorder(&mut self, positions: &[u32]) {
        self.counters.shrink_to_fit();
        for parent in &mut self.parents {
            *parent = parent.map(|old| ContextId(positions[old.index()])).into();
        }
        // A column at a time, so that only one has a second copy. Swapping in place waits for memory at every step.
        scatter(&mut self.guids, positions);
        scatter(&mut self.counter_spans, positions);
        scatter(&mut self.parents, positions);
        scatter(&mut self.sites, positions);
        scatter(&mut self.subtree_sizes, positions);
    }
}

fn scatter<T: Copy>(column: &mut [T], positions: &[u32]) {
    let values = column.to_vec();
    for (&value, &position) in values.iter().zip(positions) {
        column[position as usize] = value;
    }
}

pub(super) fn reserve<T>(column: &mut Vec<T>, needed: usize, more: &impl Fn(usize) -> usize) {
    if column.capacity() - column.len() < needed {
        // If the guess is too much to be had, the column grows as usual.
        _ = column.try_reserve_exact(more(column.len()).max(needed));
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.guids == other.guids
            && self.parents == other.parents
            && self.sites == other.sites
            && (0..self.len())
                .map(ContextId::new)
                .all(|context| self.counters(context) == other.counters(context))
    }
}

impl Eq for Tree {}
