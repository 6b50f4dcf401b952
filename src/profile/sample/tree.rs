//! Decoded samples, by context. Whole contexts and inline stacks make the same kind of tree.

use std::collections::BTreeMap;

use super::location::Location;
use super::record::{DUPLICATED_INTO_BASE, Frame};
use crate::guid::Guid;

/// One function's samples in one context, as LLVM's class of this name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FunctionSamples {
    /// False for a function that is only on the way to another.
    pub has_body: bool,
    /// With those of what is inlined into it.
    pub total: u64,
    pub head: u64,
    /// How often it was entered, as far as the samples show.
    pub head_estimate: u64,
    /// 0 if there is none.
    pub checksum: u64,
    pub attributes: u32,
    pub lines: BTreeMap<Location, u64>,
    pub targets: BTreeMap<(Location, Guid), u64>,
}

impl FunctionSamples {
    /// Takes a frame's totals. Of checksums and attributes, the first count.
    pub(super) fn add(&mut self, frame: &Frame, total: u64) {
        if !self.has_body {
            (self.has_body, self.attributes) = (true, frame.attributes);
        }
        if self.checksum == 0 {
            self.checksum = frame.checksum;
        }
        add(&mut self.total, total);
        add(&mut self.head, frame.head);
    }

    pub(super) fn add_line(&mut self, location: Location, samples: u64) {
        add(self.lines.entry(location).or_default(), samples);
    }

    pub(super) fn add_target(&mut self, location: Location, callee: Guid, calls: u64) {
        add(self.targets.entry((location, callee)).or_default(), calls);
    }

    pub fn targets_at(&self, location: Location) -> impl Iterator<Item = (Guid, u64)> {
        let all = self
            .targets
            .range((location, Guid(0))..=(location, Guid(u64::MAX)));
        all.map(|(&(_, callee), &calls)| (callee, calls))
    }

    fn subtract(&mut self, part: &Self) {
        fn take<K: Ord>(sums: &mut BTreeMap<K, u64>, parts: &BTreeMap<K, u64>) {
            for (key, part) in parts {
                sums.get_mut(key)
                    .into_iter()
                    .for_each(|it| *it = it.saturating_sub(*part));
            }
        }
        take(&mut self.lines, &part.lines);
        take(&mut self.targets, &part.targets);
        self.total = self.total.saturating_sub(part.total);
        self.head_estimate = self.head_estimate.saturating_sub(part.head_estimate);
    }
}

pub(super) fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

/// What tells a context from all others: its parent, the site there, and its function.
pub type Call = (Option<usize>, Location, Guid);

#[derive(Debug, Default)]
pub struct SampleTree {
    /// A parent comes before its children.
    pub nodes: Vec<(Call, FunctionSamples)>,
    by_call: BTreeMap<Call, usize>,
    /// It grew so large that some contexts lost their callers.
    pub is_cut: bool,
}

impl SampleTree {
    pub(super) fn node(&mut self, call: Call) -> usize {
        *self.by_call.entry(call).or_insert_with(|| {
            self.nodes.push((call, FunctionSamples::default()));
            self.nodes.len() - 1
        })
    }

    fn root_node(&self, guid: Guid) -> Option<usize> {
        self.by_call
            .get(&(None, Location::default(), guid))
            .copied()
    }

    pub fn root(&self, guid: Guid) -> Option<&FunctionSamples> {
        Some(&self.nodes[self.root_node(guid)?].1)
    }

    /// By site, and then by GUID. Those of no parent are the roots.
    pub(super) fn children(&self, parent: Option<usize>) -> impl DoubleEndedIterator<Item = usize> {
        let bound = |parent| (parent, Location::default(), Guid(0));
        let next = Some(parent.map_or(0, |it| it + 1));
        self.by_call
            .range(bound(parent)..bound(next))
            .map(|it| *it.1)
    }

    /// By node, whether it or any below it has samples of its own.
    pub fn leads_to_body(&self) -> Vec<bool> {
        let mut leads = vec![false; self.nodes.len()];
        for (node, ((parent, ..), samples)) in self.nodes.iter().enumerate().rev() {
            leads[node] |= samples.has_body;
            parent.iter().for_each(|&it| leads[it] |= leads[node]);
        }
        leads
    }

    /// Each node in preorder, with its depth in place of its parent.
    pub(super) fn in_order(&self) -> Vec<(usize, Location, Guid, &FunctionSamples)> {
        let mut pending = Vec::from_iter(self.children(None).map(|it| (it, 0)));
        let mut order = Vec::new();
        while let Some((node, depth)) = pending.pop() {
            let ((_, site, guid), samples) = &self.nodes[node];
            order.push((depth, *site, *guid, samples));
            pending.extend(self.children(Some(node)).map(|it| (it, depth + 1)));
        }
        order
    }

    /// `llvm-profgen` adds each inlined copy to the function's own record as well. This takes those out again.
    pub(super) fn remove_duplicates(&mut self) {
        // By node: `None` if it is no duplicate, and else the node that has its samples too.
        let mut twins: Vec<Option<Option<usize>>> = Vec::with_capacity(self.nodes.len());
        for &((parent, site, guid), ref samples) in &self.nodes {
            let is_marked = samples.attributes & DUPLICATED_INTO_BASE != 0;
            let below = |twin: usize| self.by_call.get(&(Some(twin), site, guid)).copied();
            twins.push(parent.and_then(|parent| match twins[parent] {
                Some(twin) => Some(twin.and_then(below)),
                None => is_marked.then(|| self.root_node(guid)),
            }));
        }
        let parts = twins.iter().zip(&self.nodes);
        let parts = parts.filter_map(|(&twin, node)| Some((twin??, node.1.clone())));
        for (twin, part) in Vec::from_iter(parts) {
            let sum = &mut self.nodes[twin].1;
            sum.subtract(&part);
            if sum.total == 0 && sum.lines.values().all(|&it| it == 0) {
                *sum = FunctionSamples::default();
            }
        }
    }
}
