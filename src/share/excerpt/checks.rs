//! What the rest of the program takes for granted of an excerpt, which may come from anyone.

use cranelift_entity::EntityRef;
use itertools::Itertools;

use super::{Blocks, Excerpt, Extract, Optimisation, Reading, ScopeCounts, Split};
use crate::ir::BlockId;

impl Excerpt {
    pub(super) fn is_sound(&self) -> bool {
        let has_its_side = |function: &Extract| {
            function.after <= self.rewrites.len()
                && (function.twin.iter()).all(|twin| twin.function < self.functions.len())
        };
        !self.functions.is_empty()
            && (self.functions.iter()).all(|it| it.is_sound() && has_its_side(it))
    }
}

impl Extract {
    fn is_sound(&self) -> bool {
        let blocks = self.blocks.successors.len();
        let edges = self.blocks.successors.iter().map(Vec::len).sum();
        let lengths = [blocks, edges, self.blocks.selects.len()];
        let targets = self.sites.iter().map(|site| site.targets.len());
        let fits = |ScopeCounts { counts, calls, .. }: &ScopeCounts| {
            counts.iter().all(|it| {
                [it.blocks.len(), it.edges.len(), it.selects.len()] == lengths
                    && it.ranges.fit(lengths)
                    && it.samples.iter().all(|it| it.len() == blocks)
            }) && (calls.is_empty() || calls.iter().map(Vec::len).eq(targets.clone()))
        };
        let has = |block: BlockId| block.index() < blocks;
        let is_whole = |split: &Split| {
            split.groups.iter().all(|&group| group < self.scopes.len())
                && split.groups.iter().all_unique()
                && split.rest.iter().all(fits)
                && split.losses.iter().all(|&(block, _)| has(block))
        };
        let mut lines = self.sources.iter().flat_map(|it| &it.lines);
        self.blocks.is_sound()
            && self.reading.is_sound(blocks)
            && self.optimisation.is_sound(blocks)
            && lines.all(|line| line.blocks.iter().all(|it| has(it.0)))
            && self.overlay.iter().all(|it| it.fits(lengths))
            && !self.scopes.is_empty()
            && self.scopes.iter().all(fits)
            && self.splits.iter().all(is_whole)
            && self.sites.iter().all(|site| site.block.is_none_or(has))
            && self.code.is_sorted_by(|a, b| a.block < b.block)
            && self.code.iter().all(|code| has(code.block))
    }
}

impl Optimisation {
    fn is_sound(&self, blocks: usize) -> bool {
        let changed = self
            .timeline
            .iter()
            .flat_map(|it| it.changed.iter().copied());
        let mut all = itertools::chain!(
            changed,
            self.remarks.iter().map(|it| it.block),
            self.beliefs.iter().map(|it| it.block)
        );
        all.all(|it| it.index() < blocks) && self.timeline.iter().all(|it| it.at < it.passes.len())
    }
}

impl Reading {
    fn is_sound(&self, blocks: usize) -> bool {
        let calls = || 0..self.calls.len();
        calls().all(|at| self.calls[at].parent.is_none_or(|it| it < at))
            && calls().all(|at| self.outward(Some(at)).nth(Self::DEEPEST).is_none())
            && (self.call_of.is_empty() || self.call_of.len() == blocks)
            && self.call_of.iter().all(|&it| it <= self.calls.len())
            && self.phrases.keys().all(|it| it.index() < blocks)
    }
}

impl Blocks {
    fn is_sound(&self) -> bool {
        let count = self.successors.len();
        let stays_inside = |(block, steps): (usize, &Vec<isize>)| {
            let to = |step: &isize| block.checked_add_signed(*step);
            steps.iter().all(|it| to(it).is_some_and(|to| to < count))
        };
        let columns = [
            self.sizes.len(),
            self.basis.len(),
            self.cold.len(),
            self.conditions.len(),
        ];
        let texts = [&self.labels, &self.places, &self.topics];
        self.successors.iter().enumerate().all(stays_inside)
            && columns == [count; 4]
            && texts.iter().all(|it| it.is_empty() || it.len() == count)
    }
}
