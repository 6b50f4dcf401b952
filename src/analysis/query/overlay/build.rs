//! The overlay of a placement that is redone, or of the counters in the IR.

use cranelift_entity::EntityRef;

use super::{CounterOverlay, OverlayEdge, Role};
use crate::analysis::model::{CounterSites, FunctionCfg, FunctionId, Program, suspensions};
use crate::flow::{DisjointSets, Graph};
use crate::ir::{BlockId, Body, Instrumentation, Module, Terminator};
use crate::lean::require_whole;
use crate::pgo::instrumentation::Placer;
use crate::pgo::{InstrumentedCfg, MstEdge};

impl Program {
    /// Needs no counts. The error says why there is none.
    pub fn overlay(&self, id: FunctionId) -> Result<CounterOverlay, &'static str> {
        require_whole();
        let definition = (self.functions[id].definition.as_ref()).ok_or("there is no IR")?;
        let (module, function) = (&definition.module, definition.function());
        let body = module.body(function).map_err(|_| "the IR is malformed")?;
        match module.instrumentation(function) {
            Instrumentation::Lowered => Err("its counters are lowered to loads and stores"),
            Instrumentation::None => {
                let options = self.placement().unwrap_or_default();
                let placed = Placer::new(module).place(function, body, options);
                let placed = placed.map_err(|_| "its block frequencies are over the limit")?;
                let placed = placed.ok_or("LLVM gives this function no counters")?;
                Ok(CounterOverlay::redone(module, body, &placed.instrumented))
            }
            kind => {
                let sites = CounterSites::new(body, kind == Instrumentation::Contextual);
                CounterOverlay::found(module, body, &sites)
            }
        }
    }
}

/// All are in the tree. First come the graph's edges, then the entry, then the exits.
fn overlay_edges(graph: &Graph) -> Vec<OverlayEdge> {
    let edges = graph
        .edges()
        .iter()
        .map(|edge| (Some(edge.from), Some(edge.to)));
    let exits = (0..graph.node_count()).filter(|&node| graph.outgoing(node).is_empty());
    let ends = edges
        .chain([(None, Some(0))])
        .chain(exits.map(|node| (Some(node), None)));
    ends.map(|(from, to)| OverlayEdge(from, to, Role::Tree))
        .collect()
}

fn position(overlay_edges: &[OverlayEdge], graph: &Graph, mst_edge: MstEdge) -> usize {
    let entry = graph.edges().len();
    match mst_edge {
        MstEdge::Edge(edge) => edge,
        MstEdge::Entry => entry,
        MstEdge::Exit(node) => {
            entry + overlay_edges[entry..].partition_point(|it| it.0 < Some(node))
        }
    }
}

impl CounterOverlay {
    fn redone(module: &Module, body: &Body, instrumented: &InstrumentedCfg) -> Self {
        let graph = &instrumented.graph;
        let mut is_added = vec![true; graph.node_count()];
        for &node in instrumented.nodes.values() {
            is_added[node] = false;
        }
        let mut overlay_edges = overlay_edges(graph);
        for (index, &(node, mst_edge)) in instrumented.counters.iter().enumerate() {
            let at = position(&overlay_edges, graph, mst_edge);
            overlay_edges[at].2 = match is_added[node] && overlay_edges[at].1 == Some(node) {
                true => Role::Split(index),
                false => Role::Counted(index),
            };
        }
        for &edge in &instrumented.uncountable {
            overlay_edges[edge].2 = Role::Unsplittable;
        }
        Self {
            is_redone: true,
            overlay_edges,
            nodes: instrumented.nodes.clone(),
            edges: FunctionCfg::bare(module, body).edges_in(body, instrumented),
            selects: instrumented.selects.clone(),
        }
    }

    /// A counter alone does not say which of two edges in series it is for, but they run alike.
    fn found(
        module: &Module,
        body: &Body,
        counter_sites: &CounterSites,
    ) -> Result<Self, &'static str> {
        const LATE: &str = "the optimiser has changed the code around its counters";
        let recorded = counter_sites.counters.most();
        let cfg = FunctionCfg::new(module, body, counter_sites, recorded);
        if cfg.is_late {
            return Err(LATE);
        }
        let graph = &cfg.graph.0;
        let mut overlay_edges = overlay_edges(graph);
        for &(index, ref blocks) in cfg.counters() {
            let node = blocks[0];
            let is_entry = node == 0 && index == 0 && counter_sites.is_contextual;
            let (entering, leaving) = (graph.incoming(node), graph.outgoing(node));
            let instructions = body
                .instructions_of(&body.blocks[BlockId::new(node)])
                .iter();
            let is_split = instructions.filter(|it| it.is_work()).count() == 1
                && matches!((entering, leaving.len()), ([_], 1))
                && (graph.predecessors(node)).all(|it| graph.outgoing(it).len() > 1)
                && (graph.successors(node)).all(|it| graph.incoming(it).len() > 1);
            let before = match entering {
                [] if node == 0 => Some(MstEdge::Entry),
                &[edge] => Some(MstEdge::Edge(edge)),
                _ => None,
            };
            let after = match leaving.len() {
                0 => Some(MstEdge::Exit(node)),
                1 => Some(MstEdge::Edge(leaving.start)),
                _ => None,
            };
            let (mst_edges, role) = match (is_split, is_entry) {
                (true, _) => ([before, after], Role::Split(index)),
                (false, true) => ([before, after], Role::Counted(index)),
                (false, false) => ([after, before], Role::Counted(index)),
            };
            let mut positions =
                (mst_edges.iter().flatten()).map(|&it| position(&overlay_edges, graph, it));
            let at = positions.find(|&at| overlay_edges[at].2 == Role::Tree);
            overlay_edges[at.ok_or(LATE)?].2 = role;
        }
        for edge in suspensions(module, body, graph) {
            overlay_edges[edge].2 = Role::Unsplittable;
        }
        let mut overlay = Self {
            is_redone: false,
            overlay_edges,
            nodes: (0..graph.node_count()).collect(),
            edges: (0..graph.edges().len()).map(|edge| vec![edge]).collect(),
            selects: cfg.selects.iter().map(|select| select.counter).collect(),
        };
        overlay.mark_cycles(|overlay_edge| match (overlay_edge.0, overlay_edge.1) {
            (Some(from), Some(to)) => {
                let block = &body.blocks[BlockId::new(from)];
                let is_normal = match block.terminator {
                    Terminator::Branch | Terminator::Switch => true,
                    Terminator::Invoke => block.successors[0].index() == to,
                    _ => false,
                };
                is_normal || graph.incoming(to).len() == 1
            }
            _ => true,
        });
        Ok(overlay)
    }

    /// Of each cycle that has no counter, one lead is outside the tree: one that cannot take any.
    fn mark_cycles(&mut self, can_take_one: impl Fn(&OverlayEdge) -> bool) {
        let mut order: Vec<usize> = (0..self.overlay_edges.len()).collect();
        order.retain(|&at| self.overlay_edges[at].2 == Role::Tree);
        order.sort_by_key(|&at| !can_take_one(&self.overlay_edges[at]));
        let mut sets = DisjointSets::new(self.overlay_edges.len() + 1);
        for at in order {
            let [from, to] = self.ends(&self.overlay_edges[at]);
            if !sets.join(from, to) {
                self.overlay_edges[at].2 = Role::Unsplittable;
            }
        }
    }
}
