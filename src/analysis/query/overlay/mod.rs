//! Which edges of a function have counters, and how the others follow from those.
//!
//! One node outside the function closes the graph: it leads to the entry, and the exits lead to it.
//! The edges without counters then form a spanning tree.

use crate::analysis::model::ByEdge;
use crate::ir::ByBlock;

mod build;
mod overhead;
mod sums;

pub use overhead::InstrumentationOverhead;
pub use sums::Term;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Tree,
    /// By the counter of this index, in the block at one of its ends.
    Counted(usize),
    /// By the counter of this index, in a block of its own.
    Split(usize),
    /// It is outside the tree, but cannot be split for a counter.
    Unsplittable,
}

/// From, to and role. `None` stands for the node outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OverlayEdge(pub Option<usize>, pub Option<usize>, pub Role);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CounterOverlay {
    /// The IR has no counters, and these are where LLVM would put them.
    pub is_redone: bool,
    /// Their nodes include any that instrumenting adds.
    pub overlay_edges: Vec<OverlayEdge>,
    /// Each block's node.
    pub nodes: ByBlock<usize>,
    /// Positions in `overlay_edges`.
    pub edges: ByEdge<Vec<usize>>,
    /// Each select's counter.
    pub selects: Vec<Option<usize>>,
}

impl Role {
    pub fn counter(self) -> Option<usize> {
        match self {
            Self::Counted(index) | Self::Split(index) => Some(index),
            Self::Tree | Self::Unsplittable => None,
        }
    }
}

impl CounterOverlay {
    /// Whether it can be of a function with so many blocks, edges and selects.
    pub fn fits(&self, sizes: [usize; 3]) -> bool {
        // Every node has an overlay edge that leaves it.
        let (count, parts) = (self.overlay_edges.len(), self.edges.values().flatten());
        let ends = self
            .overlay_edges
            .iter()
            .flat_map(|it| it.0.iter().chain(&it.1));
        let mut positions = ends.chain(self.nodes.values()).chain(parts.clone());
        [self.nodes.len(), self.edges.len(), self.selects.len()] == sizes
            && parts.count() <= count
            && positions.all(|&it| it < count)
    }

    /// An overlay edge's ends, with the node outside numbered after all that there can be.
    fn ends(&self, overlay_edge: &OverlayEdge) -> [usize; 2] {
        [overlay_edge.0, overlay_edge.1].map(|end| end.unwrap_or(self.overlay_edges.len()))
    }
}
