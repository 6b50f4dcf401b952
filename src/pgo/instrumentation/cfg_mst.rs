//! Weighs the edges and picks the spanning tree whose edges need no counter, as LLVM's `CFGMST` does.

use std::cmp::Reverse;

use cranelift_entity::EntityRef;

use super::draft::Draft;
use super::{Part, Role, is_critical};
use crate::flow::{DisjointSets, Edge, Graph, NaturalLoops};
use crate::pgo::MstEdge;
use crate::profile::instr::Placement;

/// Counting a critical edge takes a new block, so the tree is made to prefer it.
const CRITICAL_FACTOR: u64 = 1000;

/// The edges in the order in which they take counters. Any that is outside the tree and no
/// suspension is given as counted. `blocks` is the graph of the IR as it stands.
pub(super) fn choose(draft: &Draft, blocks: &Graph, options: Placement) -> Vec<(MstEdge, Role)> {
    let graph = &draft.graph;
    let mut weighted = weigh(draft, blocks, options);
    // A lone block is counted as it is entered.
    let has_exit = !graph.outgoing(0).is_empty()
        && (weighted.iter()).any(|(mst_edge, _)| matches!(mst_edge, MstEdge::Exit(_)));
    if has_exit {
        favour_entry(graph, &mut weighted);
    }
    weighted.sort_by_key(|&(_, weight)| Reverse(weight));

    let unchosen = |(mst_edge, _)| match mst_edge {
        MstEdge::Edge(edge) if draft.is_suspension(edge) => (mst_edge, Role::Suspension),
        _ => (mst_edge, Role::Counted),
    };
    let mut mst_edges: Vec<(MstEdge, Role)> = weighted.into_iter().map(unchosen).collect();
    let mut tree = DisjointSets::new(graph.node_count() + 1);
    let mut grow = |is_offered: &dyn Fn(MstEdge) -> bool| {
        for (mst_edge, role) in &mut mst_edges {
            let Edge { from, to } = ends(graph, *mst_edge);
            if *role == Role::Counted && is_offered(*mst_edge) && tree.join(from, to) {
                *role = Role::Tree;
            }
        }
    };
    // These could not be split, so they go first.
    grow(&|mst_edge| {
        matches!(mst_edge, MstEdge::Edge(edge) if is_critical(graph, edge)
            && draft.nodes[graph.edges()[edge].to].pad == Some("landingpad"))
    });
    grow(&|mst_edge| has_exit || mst_edge != MstEdge::Entry);
    if options.counts_entry {
        let last = mst_edges.len() - 1;
        mst_edges.swap(0, last);
    }
    mst_edges
}

/// The entry, and then each node's edges or its exit.
pub(super) fn mst_edges(graph: &Graph) -> impl Iterator<Item = MstEdge> {
    let leaving = |node| {
        let exit = graph
            .outgoing(node)
            .is_empty()
            .then_some(MstEdge::Exit(node));
        graph.outgoing(node).map(MstEdge::Edge).chain(exit)
    };
    let inner = (0..graph.node_count()).flat_map(leaving);
    [MstEdge::Entry].into_iter().chain(inner)
}

/// The node after the last stands for all that is outside the function.
pub(super) fn ends(graph: &Graph, mst_edge: MstEdge) -> Edge {
    let outside = graph.node_count();
    let (from, to) = match mst_edge {
        MstEdge::Entry => (outside, 0),
        MstEdge::Edge(edge) => return graph.edges()[edge],
        MstEdge::Exit(node) => (node, outside),
    };
    Edge { from, to }
}

fn weigh(draft: &Draft, blocks: &Graph, options: Placement) -> Vec<(MstEdge, u64)> {
    let graph = &draft.graph;
    let loops = (options.counts_loop_entries).then(|| NaturalLoops::new(blocks));
    // Loops are found before blocks are divided, and new blocks belong to none.
    let known = |node: usize| match draft.nodes[node].part {
        Part::Whole(block) | Part::IndirectDoor(block) => Some(block.index()),
        _ => None,
    };
    let enters_loop = |Edge { from, to }| {
        loops.as_ref().zip(known(to)).is_some_and(|(loops, to)| {
            loops.is_header(to) && !known(from).is_some_and(|from| loops.contains(to, from))
        })
    };
    let weight = |mst_edge| match mst_edge {
        MstEdge::Entry | MstEdge::Exit(0) if options.counts_entry => 0,
        MstEdge::Entry => draft.nodes[0].frequency,
        MstEdge::Exit(node) => draft.nodes[node].frequency,
        MstEdge::Edge(edge) if enters_loop(graph.edges()[edge]) => 1,
        MstEdge::Edge(edge) => {
            let mut frequency = draft.nodes[graph.edges()[edge].from].frequency;
            if is_critical(graph, edge) {
                frequency = frequency.saturating_mul(CRITICAL_FACTOR);
            }
            draft.probabilities[edge].scale(frequency).max(1)
        }
    };
    mst_edges(graph)
        .map(|mst_edge| (mst_edge, weight(mst_edge)))
        .collect()
}

/// A profile may be written before the function returns. So where an edge at the start weighs little
/// more than one at the end, they trade places, and the one at the start is counted.
fn favour_entry(graph: &Graph, weighted: &mut [(MstEdge, u64)]) {
    let outside = graph.node_count();
    let heaviest = |is_wanted: &dyn Fn(Edge) -> bool| {
        let all = weighted.iter().enumerate();
        let wanted = all.filter(|&(_, &(mst_edge, _))| is_wanted(ends(graph, mst_edge)));
        let wanted = wanted.map(|(index, &(_, weight))| (index, weight));
        wanted.min_by_key(|&(_, weight)| Reverse(weight))
    };
    let is_exit = |node| node != outside && graph.outgoing(node).is_empty();
    let pairs = [
        heaviest(&|it| it.from == outside).zip(heaviest(&|it| it.to == outside)),
        heaviest(&|it| it.from == 0).zip(heaviest(&|it| is_exit(it.to))),
    ];
    for ((start, early), (end, late)) in pairs.into_iter().flatten() {
        // The weights of critical edges do overflow here, in LLVM too.
        if early >= late && early.wrapping_mul(2) < late.wrapping_mul(3) {
            weighted[start].1 = late;
            weighted[end].1 = early.wrapping_add(1);
        }
    }
}
