//! A control-flow graph as index ranges.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

/// Node 0 is the entry. Every successor slot is an edge of its own, so two edges may join the
/// same nodes. Edges are numbered by their source, then by slot.
#[derive(Debug, Clone)]
pub struct Graph {
    edges: Vec<Edge>,
    outgoing_starts: Vec<usize>,
    incoming: Vec<usize>,
    incoming_starts: Vec<usize>,
}

impl Graph {
    /// Takes each node's successors in turn. Each must be the position of a node.
    pub fn new(successors: impl IntoIterator<Item = impl IntoIterator<Item = usize>>) -> Self {
        let mut edges = Vec::new();
        let mut outgoing_starts = vec![0];
        for (from, targets) in successors.into_iter().enumerate() {
            edges.extend(targets.into_iter().map(|to| Edge { from, to }));
            outgoing_starts.push(edges.len());
        }
        let mut incoming: Vec<usize> = (0..edges.len()).collect();
        incoming.sort_by_key(|&edge| edges[edge].to);
        let incoming_starts = (0..outgoing_starts.len())
            .map(|node| incoming.partition_point(|&edge| edges[edge].to < node))
            .collect();
        Self {
            edges,
            outgoing_starts,
            incoming,
            incoming_starts,
        }
    }

    pub fn node_count(&self) -> usize {
        self.outgoing_starts.len() - 1
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The numbers of the edges that leave `node`, in slot order.
    pub fn outgoing(&self, node: usize) -> Range<usize> {
        self.outgoing_starts[node]..self.outgoing_starts[node + 1]
    }

    /// The numbers of the edges that enter `node`, ascending.
    pub fn incoming(&self, node: usize) -> &[usize] {
        &self.incoming[self.incoming_starts[node]..self.incoming_starts[node + 1]]
    }

    pub fn successors(&self, node: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.outgoing(node).map(|edge| self.edges[edge].to)
    }

    pub fn predecessors(&self, node: usize) -> impl Iterator<Item = usize> {
        self.incoming(node)
            .iter()
            .map(|&edge| self.edges[edge].from)
    }
}
