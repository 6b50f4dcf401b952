//! The wiring of a placement that is redone, or of the counters in the IR.

use super::{Lead, Role, Wiring};
use crate::analysis::catalog::FunctionId;
use crate::analysis::circuit::{Circuit, Wire};
use crate::analysis::marks::suspensions;
use crate::analysis::placement::Placer;
use crate::analysis::probes::Probes;
use crate::analysis::program::Program;
use crate::analysis::shape::Shape;
use crate::flow::{DisjointSets, Graph};
use crate::ir::{Body, Instrumentation, Module, Terminator};

impl Program {
    /// Needs no counts. The error says why there is none.
    pub fn wiring(&self, id: FunctionId) -> Result<Wiring, &'static str> {
        let definition = self.functions[id]
            .definition
            .as_ref()
            .ok_or("there is no IR")?;
        let (module, function) = (&definition.module, definition.function());
        let body = module.body(function).map_err(|_| "the IR is malformed")?;
        match module.instrumentation(function) {
            Instrumentation::Lowered => Err("its counters are lowered to loads and stores"),
            Instrumentation::None => {
                let options = self.placement().unwrap_or_default();
                let placed = Placer::new(module).place(function, body, options);
                let placed = placed.map_err(|_| "its block frequencies are over the limit")?;
                let placed = placed.ok_or("LLVM gives this function no counters")?;
                Ok(Wiring::redone(module, body, &placed.circuit))
            }
            kind => Wiring::found(
                module,
                body,
                &Probes::new(body, kind == Instrumentation::Contextual),
            ),
        }
    }
}

/// All are in the tree. First come the graph's edges, then the entry, then the exits.
fn leads(graph: &Graph) -> Vec<Lead> {
    let edges = graph
        .edges()
        .iter()
        .map(|edge| (Some(edge.from), Some(edge.to)));
    let exits = (0..graph.node_count()).filter(|&node| graph.outgoing(node).is_empty());
    let ends = edges
        .chain([(None, Some(0))])
        .chain(exits.map(|node| (Some(node), None)));
    ends.map(|(from, to)| Lead(from, to, Role::Tree)).collect()
}

fn position(leads: &[Lead], graph: &Graph, wire: Wire) -> usize {
    let entry = graph.edges().len();
    match wire {
        Wire::Edge(edge) => edge,
        Wire::Entry => entry,
        Wire::Exit(node) => entry + leads[entry..].partition_point(|lead| lead.0 < Some(node)),
    }
}

impl Wiring {
    fn redone(module: &Module, body: &Body, circuit: &Circuit) -> Self {
        let graph = &circuit.graph;
        let mut is_added = vec![true; graph.node_count()];
        for &node in &circuit.nodes {
            is_added[node] = false;
        }
        let mut leads = leads(graph);
        for (index, &(node, wire)) in circuit.counters.iter().enumerate() {
            let at = position(&leads, graph, wire);
            leads[at].2 = match is_added[node] && leads[at].1 == Some(node) {
                true => Role::Split(index),
                false => Role::Counted(index),
            };
        }
        for &edge in &circuit.uncountable {
            leads[edge].2 = Role::Unsplittable;
        }
        Self {
            is_redone: true,
            leads,
            nodes: circuit.nodes.clone(),
            edges: Shape::bare(module, body).edges_in(body, circuit),
            selects: circuit.selects.clone(),
        }
    }

    /// A counter alone does not say which of two edges in series it is for, but they run alike.
    fn found(module: &Module, body: &Body, probes: &Probes) -> Result<Self, &'static str> {
        const LATE: &str = "the optimiser has changed the code around its counters";
        let recorded = probes.counters.most();
        let shape = Shape::new(module, body, probes, recorded);
        if shape.is_late {
            return Err(LATE);
        }
        let graph = &shape.graph;
        let mut leads = leads(graph);
        for (index, blocks) in probes.evidence(module, body, graph, recorded).counters {
            let node = blocks[0];
            let is_entry = node == 0 && index == 0 && probes.is_contextual;
            let (entering, leaving) = (graph.incoming(node), graph.outgoing(node));
            let instructions = body.instructions_of(&body.blocks[node]).iter();
            let is_split = instructions.filter(|it| it.is_work()).count() == 1
                && matches!((entering, leaving.len()), ([_], 1))
                && graph
                    .predecessors(node)
                    .all(|it| graph.outgoing(it).len() > 1)
                && graph
                    .successors(node)
                    .all(|it| graph.incoming(it).len() > 1);
            let before = match entering {
                [] if node == 0 => Some(Wire::Entry),
                &[edge] => Some(Wire::Edge(edge)),
                _ => None,
            };
            let after = match leaving.len() {
                0 => Some(Wire::Exit(node)),
                1 => Some(Wire::Edge(leaving.start)),
                _ => None,
            };
            let wires = if is_entry || is_split {
                [before, after]
            } else {
                [after, before]
            };
            let mut positions = wires
                .into_iter()
                .flatten()
                .map(|it| position(&leads, graph, it));
            let at = positions
                .find(|&at| leads[at].2 == Role::Tree)
                .ok_or(LATE)?;
            leads[at].2 = if is_split {
                Role::Split(index)
            } else {
                Role::Counted(index)
            };
        }
        for edge in suspensions(module, body, graph) {
            leads[edge].2 = Role::Unsplittable;
        }
        let mut wiring = Self {
            is_redone: false,
            leads,
            nodes: (0..graph.node_count()).collect(),
            edges: (0..graph.edges().len()).map(|edge| vec![edge]).collect(),
            selects: shape.selects.iter().map(|select| select.counter).collect(),
        };
        wiring.mark_cycles(|lead| match (lead.0, lead.1) {
            (Some(from), Some(to)) => {
                let block = &body.blocks[from];
                let is_normal = match block.terminator {
                    Terminator::Branch | Terminator::Switch => true,
                    Terminator::Invoke => block.successors[0] == to,
                    _ => false,
                };
                is_normal || graph.incoming(to).len() == 1
            }
            _ => true,
        });
        Ok(wiring)
    }

    /// Of each cycle that has no counter, one lead is outside the tree: one that cannot take any.
    fn mark_cycles(&mut self, can_take_one: impl Fn(&Lead) -> bool) {
        let mut order: Vec<usize> = (0..self.leads.len()).collect();
        order.retain(|&at| self.leads[at].2 == Role::Tree);
        order.sort_by_key(|&at| !can_take_one(&self.leads[at]));
        let mut sets = DisjointSets::new(self.leads.len() + 1);
        for at in order {
            let [from, to] = self.ends(&self.leads[at]);
            if !sets.join(from, to) {
                self.leads[at].2 = Role::Unsplittable;
            }
        }
    }
}
