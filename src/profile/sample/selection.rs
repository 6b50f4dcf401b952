//! Decodes the part of a profile that a question needs.

use super::file::SampleFile;
use super::model::SampleProfile;
use super::record::Record;
use super::tree::{SampleTree, add};
use crate::guid::Guid;

/// Past this, a context loses the callers that are not wanted, which bounds the memory.
const MOST_CONTEXTS: usize = 1_000_000;

impl SampleProfile {
    /// All of it, as it is in the files.
    pub fn whole(&self) -> SampleTree {
        let mut tree = SampleTree::default();
        for file in &self.files {
            file.visit(&|_| true, |record, wanted| tree.add(file, record, wanted));
        }
        tree
    }

    /// The contexts of some functions, with each sample once and at the locations that IR has. Their
    /// callers and their inlined callees come along, with no more than their entries.
    pub fn select(&self, is_wanted: &dyn Fn(Guid) -> bool) -> SampleTree {
        let mut tree = SampleTree::default();
        for file in &self.files {
            file.visit(is_wanted, |record, wanted| {
                self.mask(record);
                tree.add(file, record, wanted);
            });
        }
        if !self.traits.has_contexts {
            tree.remove_duplicates();
        }
        tree
    }

    /// The IR passes see only the base of a flow-sensitive discriminator.
    pub(super) fn mask(&self, record: &mut Record) {
        if self.traits.is_flow_sensitive {
            record.locations_mut().for_each(|it| *it = it.base());
        }
    }
}

impl SampleTree {
    fn add(&mut self, file: &SampleFile, record: &Record, wanted: &[bool]) {
        let (frames, keeps_callers) = (&record.frames, self.nodes.len() < MOST_CONTEXTS);
        let is_wanted = |at: usize| wanted[frames[at].name as usize];
        let mut is_kept = vec![false; frames.len()];
        for (at, frame) in frames.iter().enumerate().rev() {
            is_kept[at] |= is_wanted(at) || frame.parent.is_some_and(is_wanted);
            if let Some(parent) = frame.parent {
                is_kept[parent] |= is_kept[at] && keeps_callers;
            }
        }
        let (estimates, duplicates) = (record.head_estimates(), record.duplicates());
        let mut nodes: Vec<Option<usize>> = Vec::with_capacity(frames.len());
        for (at, frame) in frames.iter().enumerate() {
            let parent = frame.parent.and_then(|it| nodes[it]);
            let is_orphan = is_kept[at] && parent.is_none() && frame.parent.is_some();
            self.is_cut |= is_orphan;
            // The function's own record has an orphaned duplicate's samples already.
            nodes.push((is_kept[at] && !(is_orphan && duplicates[at])).then(|| {
                let site = parent.map_or_else(Default::default, |_| frame.site);
                let node = self.node((parent, site, file.names.guid(frame.name)));
                if frame.has_body {
                    self.nodes[node].1.add(frame, frame.total);
                    // A function's first line may be in a loop, so its recorded calls come first.
                    let is_called = frame.parent.is_none()
                        && !record.has_context
                        && !file.traits().is_probe_based;
                    let entries = if is_called { frame.head } else { estimates[at] };
                    add(&mut self.nodes[node].1.head_estimate, entries);
                }
                node
            }));
        }
        let node = |frame: usize| nodes[frame].filter(|_| is_wanted(frame));
        for &(frame, location, samples) in &record.lines {
            if let Some(node) = node(frame) {
                self.nodes[node].1.add_line(location, samples);
            }
        }
        for &(frame, location, callee, calls) in &record.targets {
            if let Some(node) = node(frame) {
                (self.nodes[node].1).add_target(location, file.names.guid(callee), calls);
            }
        }
    }
}
