//! Finds each counter a block that runs just as often as its edge, and splits the edge if need be.
//! It answers to `getInstrBB` in `PGOInstrumentation.cpp`.

use std::collections::{HashMap, VecDeque};

use super::draft::Draft;
use super::{Part, Placed, Role, Sites, is_critical};
use crate::flow::{Edge, Graph};
use crate::ir::{Body, ByBlock, Kind};
use crate::pgo::{InstrumentedCfg, MstEdge};

#[derive(Clone, Copy)]
enum Holder {
    Node(usize),
    /// A new block on this edge.
    Split(usize),
}

pub(super) fn assign(
    draft: &Draft,
    body: &Body,
    chosen: &[(MstEdge, Role)],
    hash: u64,
    sites: Sites,
) -> Placed {
    let chosen = settle_parallel_edges(draft, chosen);
    let holders: Vec<Option<Holder>> = (chosen.iter())
        .map(|&(mst_edge, role)| (role == Role::Counted).then(|| holder(draft, mst_edge))?)
        .collect();
    let split = holders.iter().filter_map(|holder| match holder {
        Some(Holder::Split(edge)) => Some(*edge),
        _ => None,
    });
    let grown = Grown::new(draft, split.collect());

    let (mut mst_edges, mut counters, mut uncountable) = (Vec::new(), Vec::new(), Vec::new());
    for (&(mst_edge, role), holder) in chosen.iter().zip(holders) {
        let mst_edge = grown.mst_edge(draft, mst_edge);
        let role = match (holder, role) {
            (None, Role::Counted) => Role::Uncountable,
            _ => role,
        };
        mst_edges.push((mst_edge, role));
        match (holder, mst_edge) {
            (Some(Holder::Node(node)), _) => counters.push((grown.nodes[node], mst_edge)),
            (Some(Holder::Split(edge)), _) => {
                let node = grown.splits[&edge];
                counters.push((node, mst_edge));
                mst_edges.push((MstEdge::Edge(grown.graph.outgoing(node).start), Role::Tree));
            }
            (None, MstEdge::Edge(edge)) if role != Role::Tree => uncountable.push(edge),
            (None, _) => {}
        }
    }
    uncountable.sort_unstable();

    let Grown { graph, parts, .. } = grown;
    let nodes: ByBlock<usize> = (0..parts.len())
        .filter(|&node| parts[node].code().is_some())
        .collect();
    let all = body.instructions.iter().enumerate();
    let selects = (all.filter(|(_, it)| it.kind == Kind::Select))
        .map(|(index, _)| Some(counters.len() + sites.selects.binary_search(&index).ok()?));
    let instrumented = InstrumentedCfg {
        slots: nodes.values().flat_map(|&it| graph.outgoing(it)).collect(),
        selects: selects.collect(),
        graph,
        nodes,
        counters,
        uncountable,
    };
    Placed {
        hash,
        instrumented,
        parts,
        mst_edges,
        sites,
    }
}

fn holder(draft: &Draft, mst_edge: MstEdge) -> Option<Holder> {
    let edge = match mst_edge {
        MstEdge::Entry => return Some(Holder::Node(0)),
        MstEdge::Exit(node) => return Some(Holder::Node(node)),
        MstEdge::Edge(edge) => edge,
    };
    let Edge { from, to } = draft.graph.edges()[edge];
    if is_critical(&draft.graph, edge) {
        return can_split(draft, edge).then_some(Holder::Split(edge));
    }
    let is_only_way_out = draft.graph.outgoing(from).len() == 1;
    let node = if is_only_way_out { from } else { to };
    // Nothing but phis may share a block with a `catchswitch`.
    (draft.nodes[node].pad != Some("catchswitch")).then_some(Holder::Node(node))
}

fn can_split(draft: &Draft, edge: usize) -> bool {
    let Edge { from, to } = draft.graph.edges()[edge];
    !draft.nodes[from].jumps_indirectly && draft.nodes[to].pad.is_none()
}

/// Of several slots with one target, LLVM always splits the first that is left, whichever it has
/// chosen. So the one in the tree ends up as the last.
fn settle_parallel_edges(draft: &Draft, chosen: &[(MstEdge, Role)]) -> Vec<(MstEdge, Role)> {
    let edges = draft.graph.edges();
    let mut slots: HashMap<Edge, VecDeque<usize>> = HashMap::new();
    for edge in (0..edges.len()).filter(|&edge| is_critical(&draft.graph, edge)) {
        if can_split(draft, edge) {
            slots.entry(edges[edge]).or_default().push_back(edge);
        }
    }
    let settle = |&(mst_edge, role): &(MstEdge, Role)| {
        let MstEdge::Edge(edge) = mst_edge else {
            return (mst_edge, role);
        };
        let slot = slots.get_mut(&edges[edge]).and_then(|left| match role {
            Role::Counted => left.pop_front(),
            _ => left.pop_back(),
        });
        (MstEdge::Edge(slot.unwrap_or(edge)), role)
    };
    chosen.iter().map(settle).collect()
}

/// The draft with its split edges.
struct Grown {
    graph: Graph,
    parts: Vec<Part>,
    /// What each of the draft's nodes has become.
    nodes: Vec<usize>,
    /// The node on each of the draft's edges that is split.
    splits: HashMap<usize, usize>,
}

impl Grown {
    /// Each new block goes right after its source, and so before those made earlier.
    fn new(draft: &Draft, split: Vec<usize>) -> Self {
        let edges = draft.graph.edges();
        let mut followers = vec![Vec::new(); draft.nodes.len()];
        for edge in split.into_iter().rev() {
            followers[edges[edge].from].push(edge);
        }
        let (mut parts, mut nodes, mut splits) = (Vec::new(), Vec::new(), HashMap::new());
        for (node, followers) in draft.nodes.iter().zip(&followers) {
            nodes.push(parts.len());
            parts.push(node.part);
            for &edge in followers {
                splits.insert(edge, parts.len());
                parts.push(Part::Split);
            }
        }
        let mut successors: Vec<Vec<usize>> = Vec::new();
        for (node, followers) in followers.iter().enumerate() {
            let target = |edge: usize| nodes[edges[edge].to];
            let next = |edge| splits.get(&edge).copied().unwrap_or_else(|| target(edge));
            successors.push(draft.graph.outgoing(node).map(next).collect());
            successors.extend(followers.iter().map(|&edge| vec![target(edge)]));
        }
        Self {
            graph: Graph::new(successors),
            parts,
            nodes,
            splits,
        }
    }

    fn mst_edge(&self, draft: &Draft, mst_edge: MstEdge) -> MstEdge {
        match mst_edge {
            MstEdge::Entry => MstEdge::Entry,
            MstEdge::Exit(node) => MstEdge::Exit(self.nodes[node]),
            MstEdge::Edge(edge) => {
                let from = draft.graph.edges()[edge].from;
                let slot = edge - draft.graph.outgoing(from).start;
                MstEdge::Edge(self.graph.outgoing(self.nodes[from]).start + slot)
            }
        }
    }
}
