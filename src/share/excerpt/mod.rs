//! The data in a link: a few functions, and their counts in a few groups of contexts.
//!
//! Counts are held solved, so a link shows the same numbers whatever a later engine would compute.

mod anonymous;
mod checks;
mod encoding;
mod fitting;
mod limits;
mod pruning;

pub use fitting::{COMFORTABLE_LENGTH, Shared};
pub use pruning::without_unused_data;

use std::collections::HashSet;

use cranelift_entity::EntityRef;

use super::View;
pub use super::format::{
    BlockBelief, BlockCode, BlockRemark, Blocks, Excerpt, Extract, InlinedCall, Optimisation,
    PassPoint, PassTimeline, Reading, ScopeCounts, Site, SourceText, SourceTextLine, Split, Trail,
    Twin,
};
use crate::analysis::{Bounded, Cfg};
use crate::flow::Graph;
use crate::ir::BlockId;

impl Excerpt {
    /// The position of the function that a view names.
    pub fn position(&self, view: &View) -> Option<usize> {
        let position = view.function.as_deref().unwrap_or("0").parse().ok();
        position.filter(|&position| position < self.functions.len())
    }
}

impl ScopeCounts {
    pub fn bounded_entries(&self) -> Option<Bounded> {
        let counts = self.counts.as_ref();
        let range = counts.and_then(|it| it.ranges.blocks.get(&BlockId::ENTRY));
        Some(Bounded::new(self.entries?, range.copied()))
    }
}

impl Reading {
    /// How many inlined calls can lie inside one another.
    pub const DEEPEST: usize = 8;

    pub fn call(&self, block: BlockId) -> Option<usize> {
        self.call_of.get(block.index())?.checked_sub(1)
    }

    /// A call, and those that it is inlined in.
    pub fn outward(&self, call: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(call, |&it| self.calls[it].parent)
    }
}

impl Twin {
    pub fn view(&self, view: &View) -> View {
        let mut view = view.clone();
        view.function = Some(self.function.to_string());
        view.renumber_blocks(|block| block.checked_add(*self.blocks.get(block.index())?));
        view.rename_contexts(|context| self.contexts.get(context).cloned());
        view
    }
}

impl Blocks {
    /// Those that ran, and the cold ones beside them, which may be too few to fold.
    fn drawn(&self) -> HashSet<BlockId> {
        let graph = self.graph();
        let ran = graph
            .blocks()
            .zip(self.cold.bytes())
            .filter(|it| it.1 != b'c');
        ran.flat_map(|(block, _)| graph.successors(block).chain([block]))
            .collect()
    }

    pub fn graph(&self) -> Cfg {
        let blocks = self.successors.iter().enumerate();
        Cfg(Graph::new(blocks.map(|(at, steps)| {
            steps.iter().map(move |&it| at.wrapping_add_signed(it))
        })))
    }
}
