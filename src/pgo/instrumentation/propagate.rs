//! The counts that LLVM derives from placed counters, in `PGOUseFunc::populateCounters`.
//!
//! Unlike a [`Plan`](crate::flow::Plan), it leaves nothing unknown: an edge that can have no
//! counter never ran. Where counters contradict each other, the order of the sums decides.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cfg_mst::ends;
use super::{Placed, Role};
use crate::flow::{Edge, Flow};
use crate::pgo::MstEdge;

const OUT: usize = 0;
const IN: usize = 1;

impl Placed {
    /// Takes the counters of a function that ran. Sums wrap, as LLVM's do.
    pub fn propagate(&self, counters: &[u64]) -> Flow {
        let graph = &self.instrumented.graph;
        let present = self.mst_edges.iter().filter(|it| it.1 != Role::Suspension);
        let mst_edges: Vec<(MstEdge, Role)> = present.copied().collect();
        let mut solver = Solver::new(
            graph.node_count(),
            mst_edges.iter().map(|it| ends(graph, it.0)).collect(),
        );
        for (&(node, _), &count) in self.instrumented.counters.iter().zip(counters) {
            solver.nodes[node] = Some(count.max((node == 0).into()));
        }
        for mst_edge in (0..mst_edges.len()).filter(|&mst_edge| mst_edges[mst_edge].1 != Role::Tree)
        {
            solver.read_off(mst_edge);
        }
        solver.sweep();

        let mut edges = vec![0; graph.edges().len()];
        for (&(mst_edge, _), count) in mst_edges.iter().zip(solver.mst_edges) {
            if let MstEdge::Edge(edge) = mst_edge {
                edges[edge] = count.unwrap_or(0);
            }
        }
        let nodes = &solver.nodes[..graph.node_count()];
        Flow {
            nodes: nodes.iter().map(|it| it.unwrap_or(0)).collect(),
            edges,
            went_negative: solver.went_negative,
        }
    }
}

/// The edges out of a node, or those into it.
#[derive(Clone, Default)]
struct Side {
    mst_edges: Vec<usize>,
    unknown: usize,
    known_sum: u64,
}

struct Solver {
    ends: Vec<Edge>,
    /// The last is the outside, whose count is never derived.
    nodes: Vec<Option<u64>>,
    sides: Vec<[Side; 2]>,
    mst_edges: Vec<Option<u64>>,
    went_negative: bool,
}

impl Solver {
    fn new(node_count: usize, ends: Vec<Edge>) -> Self {
        let mut sides: Vec<[Side; 2]> = vec![Default::default(); node_count + 1];
        for (mst_edge, edge) in ends.iter().enumerate() {
            for (node, side) in [(edge.from, OUT), (edge.to, IN)] {
                sides[node][side].mst_edges.push(mst_edge);
                sides[node][side].unknown += 1;
            }
        }
        Self {
            nodes: vec![None; sides.len()],
            mst_edges: vec![None; ends.len()],
            ends,
            sides,
            went_negative: false,
        }
    }

    /// Gives an edge outside the tree the count of a counted node that has no other on that side.
    fn read_off(&mut self, mst_edge: usize) {
        let Edge { from, to } = self.ends[mst_edge];
        let sole = |node: usize, side: usize| {
            self.nodes[node].filter(|_| self.sides[node][side].mst_edges.len() == 1)
        };
        self.learn(mst_edge, sole(from, OUT).or(sole(to, IN)).unwrap_or(0));
    }

    fn learn(&mut self, mst_edge: usize, count: u64) {
        self.mst_edges[mst_edge] = Some(count);
        let Edge { from, to } = self.ends[mst_edge];
        for (node, side) in [(from, OUT), (to, IN)] {
            let side = &mut self.sides[node][side];
            side.unknown -= 1;
            side.known_sum = side.known_sum.wrapping_add(count);
        }
    }

    /// Goes from the last node to the first, again and again. Only those with news are visited.
    fn sweep(&mut self) {
        let outside = self.nodes.len() - 1;
        let mut visits: BTreeSet<(usize, Reverse<usize>)> =
            (0..outside).map(|node| (0, Reverse(node))).collect();
        while let Some((round, Reverse(node))) = visits.pop_first() {
            let complete = self.sides[node].iter().find(|side| side.unknown == 0);
            self.nodes[node] = self.nodes[node].or(complete.map(|side| side.known_sum));
            for side in [OUT, IN] {
                let Some(Edge { from, to }) = self.subtract(node, side) else {
                    continue;
                };
                for other in [from, to].into_iter().filter(|&it| it != outside) {
                    visits.insert((round + usize::from(other >= node), Reverse(other)));
                }
            }
        }
    }

    /// Solves a side's sole unknown edge, and gives its ends.
    fn subtract(&mut self, node: usize, side: usize) -> Option<Edge> {
        let side = &self.sides[node][side];
        let count = self.nodes[node].filter(|_| side.unknown == 1)?;
        let mst_edge = *side
            .mst_edges
            .iter()
            .find(|&&it| self.mst_edges[it].is_none())?;
        self.went_negative |= side.known_sum > count;
        self.learn(mst_edge, count.saturating_sub(side.known_sum));
        Some(self.ends[mst_edge])
    }
}
