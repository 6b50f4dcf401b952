//! Finds each counter a block that runs just as often as its wire, and makes one if need be.

use std::collections::{HashMap, VecDeque};

use super::draft::Draft;
use super::{Part, Placed, Role, Sites, is_critical};
use crate::analysis::circuit::{Circuit, Wire};
use crate::flow::{Edge, Graph};
use crate::ir::{Body, Kind};

#[derive(Clone, Copy)]
enum Holder {
    Node(usize),
    /// A new block on this edge.
    Split(usize),
}

pub(super) fn assign(
    draft: &Draft,
    body: &Body,
    chosen: &[(Wire, Role)],
    hash: u64,
    sites: Sites,
) -> Placed {
    let chosen = settle_parallel_edges(draft, chosen);
    let holders: Vec<Option<Holder>> = (chosen.iter())
        .map(|&(wire, role)| (role == Role::Counted).then(|| holder(draft, wire))?)
        .collect();
    let split = holders.iter().filter_map(|holder| match holder {
        Some(Holder::Split(edge)) => Some(*edge),
        _ => None,
    });
    let grown = Grown::new(draft, split.collect());

    let (mut wires, mut counters, mut uncountable) = (Vec::new(), Vec::new(), Vec::new());
    for (&(wire, role), holder) in chosen.iter().zip(holders) {
        let wire = grown.wire(draft, wire);
        let role = match (holder, role) {
            (None, Role::Counted) => Role::Uncountable,
            _ => role,
        };
        wires.push((wire, role));
        match (holder, wire) {
            (Some(Holder::Node(node)), _) => counters.push((grown.nodes[node], wire)),
            (Some(Holder::Split(edge)), _) => {
                let node = grown.splits[&edge];
                counters.push((node, wire));
                wires.push((Wire::Edge(grown.graph.outgoing(node).start), Role::Tree));
            }
            (None, Wire::Edge(edge)) if role != Role::Tree => uncountable.push(edge),
            (None, _) => {}
        }
    }
    uncountable.sort_unstable();

    let Grown { graph, parts, .. } = grown;
    let nodes: Vec<usize> = (0..parts.len())
        .filter(|&node| parts[node].code().is_some())
        .collect();
    let all = body.instructions.iter().enumerate();
    let selects = (all.filter(|(_, it)| it.kind == Kind::Select))
        .map(|(index, _)| Some(counters.len() + sites.selects.binary_search(&index).ok()?));
    let circuit = Circuit {
        slots: nodes.iter().flat_map(|&it| graph.outgoing(it)).collect(),
        selects: selects.collect(),
        graph,
        nodes,
        counters,
        uncountable,
    };
    Placed {
        hash,
        circuit,
        parts,
        wires,
        sites,
    }
}

fn holder(draft: &Draft, wire: Wire) -> Option<Holder> {
    let edge = match wire {
        Wire::Entry => return Some(Holder::Node(0)),
        Wire::Exit(node) => return Some(Holder::Node(node)),
        Wire::Edge(edge) => edge,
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
fn settle_parallel_edges(draft: &Draft, chosen: &[(Wire, Role)]) -> Vec<(Wire, Role)> {
    let edges = draft.graph.edges();
    let mut slots: HashMap<Edge, VecDeque<usize>> = HashMap::new();
    for edge in (0..edges.len()).filter(|&edge| is_critical(&draft.graph, edge)) {
        if can_split(draft, edge) {
            slots.entry(edges[edge]).or_default().push_back(edge);
        }
    }
    let settle = |&(wire, role): &(Wire, Role)| {
        let Wire::Edge(edge) = wire else {
            return (wire, role);
        };
        let slot = slots.get_mut(&edges[edge]).and_then(|left| match role {
            Role::Counted => left.pop_front(),
            _ => left.pop_back(),
        });
        (Wire::Edge(slot.unwrap_or(edge)), role)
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

    fn wire(&self, draft: &Draft, wire: Wire) -> Wire {
        match wire {
            Wire::Entry => Wire::Entry,
            Wire::Exit(node) => Wire::Exit(self.nodes[node]),
            Wire::Edge(edge) => {
                let from = draft.graph.edges()[edge].from;
                let slot = edge - draft.graph.outgoing(from).start;
                Wire::Edge(self.graph.outgoing(self.nodes[from]).start + slot)
            }
        }
    }
}
