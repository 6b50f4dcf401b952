//! The graph that a function's counters sit on. For IR without counters, that has the blocks which
//! instrumenting it would add.

use cranelift_entity::EntityRef;

use crate::flow::Graph;
use crate::ir::{Body, ByBlock};

/// An edge of the graph, or one of those that close it through a node outside the function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MstEdge {
    Entry,
    Edge(usize),
    /// From this node, which has no successor.
    Exit(usize),
}

#[derive(Debug, Clone)]
pub struct InstrumentedCfg {
    /// Has an edge for each successor slot.
    pub graph: Graph,
    /// For each block of the IR, the node that runs as often.
    pub nodes: ByBlock<usize>,
    /// For each successor slot of the IR, by block and then by slot, the edge that leaves by it.
    pub slots: Vec<usize>,
    /// By index: the node that holds the counter, and the edge outside the tree that it is for. Of a
    /// split edge, that is the first half.
    pub counters: Vec<(usize, MstEdge)>,
    /// For each select of the IR, in order, the counter of how often its condition is true.
    pub selects: Vec<Option<usize>>,
    /// The edges that are outside the tree, and yet can have no counter.
    pub uncountable: Vec<usize>,
}

/// Has a node for each block, and an edge for each successor slot.
pub fn slot_graph(body: &Body) -> Graph {
    Graph::new((body.blocks.values()).map(|it| it.successors.iter().map(|to| to.index())))
}
