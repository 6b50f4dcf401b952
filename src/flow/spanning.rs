//! A spanning tree, grown from edges in order of preference.

use super::Edge;
use super::sets::DisjointSets;

/// Directions are ignored. Where the edges offered do not connect all nodes, it is a forest.
pub struct SpanningTree {
    joined: DisjointSets,
}

impl SpanningTree {
    pub fn new(node_count: usize) -> Self {
        let joined = DisjointSets::new(node_count);
        Self { joined }
    }

    /// Takes the edge unless it would close a cycle, and says whether it did.
    pub fn offer(&mut self, edge: Edge) -> bool {
        self.joined.join(edge.from, edge.to)
    }
}
