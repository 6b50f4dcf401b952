//! What the rest of the program takes for granted of an excerpt, which may come from anyone.

use std::collections::HashSet;

use cranelift_entity::EntityRef;

use super::{Blocks, Excerpt, Extract, ScopeCounts, Split};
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
        let fits = |scope_counts: &ScopeCounts| {
            let counts = scope_counts.counts.as_ref();
            let targets = self.sites.iter().map(|site| site.targets.len());
            counts.is_none_or(|c| {
                [c.blocks.len(), c.edges.len(), c.selects.len()] == lengths && c.ranges.fit(lengths)
            }) && (scope_counts.calls.is_empty()
                || scope_counts.calls.iter().map(Vec::len).eq(targets))
        };
        let is_whole = |split: &Split| {
            split.groups.iter().all(|&group| group < self.scopes.len())
                && HashSet::<&usize>::from_iter(&split.groups).len() == split.groups.len()
                && split.rest.iter().all(fits)
                && split
                    .losses
                    .iter()
                    .all(|&(block, _)| block.index() < blocks)
        };
        self.blocks.is_sound()
            && self.overlay.iter().all(|it| it.fits(lengths))
            && !self.scopes.is_empty()
            && self.scopes.iter().all(fits)
            && self.splits.iter().all(is_whole)
            && self
                .sites
                .iter()
                .all(|site| site.block.map(BlockId::index) < Some(blocks))
            && self.code.is_sorted_by(|a, b| a.block < b.block)
            && self.code.iter().all(|code| code.block.index() < blocks)
    }
}

impl Blocks {
    fn is_sound(&self) -> bool {
        let count = self.successors.len();
        let stays_inside = |(block, steps): (usize, &Vec<isize>)| {
            let to = |&step: &isize| block.checked_add_signed(step);
            steps
                .iter()
                .map(to)
                .all(|to| to.is_some_and(|to| to < count))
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
            && texts
                .iter()
                .all(|column| column.is_empty() || column.len() == count)
    }
}
