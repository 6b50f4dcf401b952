//! One record for each function, as LLVM's `ProfileConverter::flattenProfile` makes them.

use super::file::SampleFile;
use super::location::Location;
use super::model::SampleProfile;
use super::record::{Record, Start};
use super::tree::{FunctionSamples, SampleTree, add};
use crate::guid::Guid;

/// How many lines are flattened at a time, where all are needed but none is kept.
const BATCH: u64 = 4_000_000;

impl SampleProfile {
    /// A root for each wanted function. `is_for_ir` drops what flow-sensitive discriminators add.
    pub fn flatten(&self, is_wanted: &dyn Fn(Guid) -> bool, is_for_ir: bool) -> SampleTree {
        let mut flat = SampleTree::default();
        for file in &self.files {
            file.visit(is_wanted, |record, wanted| {
                if is_for_ir {
                    self.mask(record);
                }
                flat.add_flattened(file, record, wanted);
            });
        }
        for (_, function) in flat.nodes.iter_mut().filter(|_| !self.traits.has_contexts) {
            let mut start = Start::default();
            if let Some((&location, &samples)) = function.lines.first_key_value() {
                start.add_line(location, samples);
            }
            function.head = start.estimate(function.total);
        }
        flat
    }

    pub fn is_flat(&self) -> bool {
        self.files.iter().all(|it| it.is_flat())
    }

    /// Gives every function's flat record, and never holds them all.
    pub fn visit_flattened(&self, is_for_ir: bool, mut visit: impl FnMut(Guid, &FunctionSamples)) {
        let mut size = 0;
        let batch = |(guid, totals): (Guid, super::file::Totals)| {
            size += totals.size;
            (guid, size / BATCH)
        };
        for batch in
            Vec::from_iter(self.totals().into_iter().map(batch)).chunk_by(|a, b| a.1 == b.1)
        {
            let guids = batch[0].0..=batch[batch.len() - 1].0;
            let flat = self.flatten(&|guid| guids.contains(&guid), is_for_ir);
            flat.nodes.iter().for_each(|it| visit(it.0.2, &it.1));
        }
    }
}

impl SampleTree {
    /// An inlined call becomes a line and a target of its caller, with the callee's entries.
    fn add_flattened(&mut self, file: &SampleFile, record: &Record, wanted: &[bool]) {
        let (frames, estimates) = (&record.frames, record.head_estimates());
        let roots = Vec::from_iter(frames.iter().map(|frame| {
            let call = (None, Location::default(), file.names.guid(frame.name));
            (frame.has_body && wanted[frame.name as usize]).then(|| self.node(call))
        }));
        let mut totals = Vec::from_iter(frames.iter().map(|it| it.total));
        for (frame, &entries) in frames.iter().zip(&estimates) {
            if let Some(parent) = frame.parent
                && let Some(root) = roots[parent]
            {
                totals[parent] = totals[parent].saturating_sub(frame.total);
                add(&mut totals[parent], entries);
                let caller = &mut self.nodes[root].1;
                caller.add_line(frame.site, entries);
                caller.add_target(frame.site, file.names.guid(frame.name), entries);
            }
        }
        for (at, root) in roots.iter().enumerate() {
            if let &Some(root) = root {
                self.nodes[root].1.add(&frames[at], totals[at]);
                // They are about a context.
                self.nodes[root].1.attributes = 0;
            }
        }
        for &(frame, location, samples) in &record.lines {
            if let Some(root) = roots[frame] {
                self.nodes[root].1.add_line(location, samples);
            }
        }
        for &(frame, location, callee, calls) in &record.targets {
            if let Some(root) = roots[frame] {
                (self.nodes[root].1).add_target(location, file.names.guid(callee), calls);
            }
        }
    }
}
