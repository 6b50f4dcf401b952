//! What counting needs to know of one function's IR.

use std::collections::HashMap;
use std::sync::OnceLock;

use cranelift_entity::EntityRef;
use itertools::Itertools;

use super::catalog::Definition;
use super::cfg::{ByEdge, Cfg, EdgeId};
use super::counter_sites::CounterSites;
use super::counts::{Basis, Counts};
use super::sampled_cfg::SampledCfg;
use super::selects::{Select, selects};
use super::site_indices::{Site, has_uncountable_edges, numbered_calls, sites, suspensions};
use crate::flow::{Evidence, Flow, Graph, Plan};
use crate::ir::{Block, BlockId, Body, ByBlock, Callee, Kind, Module};
use crate::pgo::sample_loader::{SampleLocations, Spot};
use crate::pgo::{BlockFrequencyInfo, InstrumentedCfg};

#[derive(Debug)]
pub struct FunctionCfg {
    pub graph: Cfg,
    /// Each block's instructions that become machine code.
    pub sizes: ByBlock<u64>,
    pub selects: Vec<Select>,
    pub sites: Vec<Site>,
    /// By number, the position of each site's first copy.
    site_positions: OnceLock<HashMap<u32, usize>>,
    /// For `graph`, or if the placement is redone, for its instrumented graph.
    plan: Plan,
    /// What the plan is made from.
    evidence: Evidence,
    redone: Option<Projection>,
    pub(crate) is_contextual: bool,
    /// The optimiser has been at work since the counters were placed.
    pub is_late: bool,
    /// The counts, if they rest on branch weights and on no counter.
    pub(crate) inferred: Option<Counts>,
    /// The samples, if the counts are inferred from those.
    pub sampled: Option<Box<SampledCfg>>,
    is_measured: ByBlock<bool>,
}

/// From the instrumented graph's counts to the function's.
#[derive(Debug)]
struct Projection {
    instrumented: Graph,
    nodes: ByBlock<usize>,
    /// Those that add up to it.
    edges: ByEdge<Vec<usize>>,
}

impl FunctionCfg {
    /// `recorded` is how many counters the profile holds for the function.
    pub fn new(
        module: &Module,
        body: &Body,
        counter_sites: &CounterSites,
        recorded: usize,
    ) -> Self {
        let graph = Graph::new(
            (body.blocks.values()).map(|it| it.successors.iter().map(|to| to.index()).unique()),
        );
        let evidence = counter_sites.evidence(module, body, &graph, recorded);
        let mut is_measured = vec![false; body.blocks.len()];
        for (_, blocks) in &evidence.counters {
            if let [block] = blocks[..] {
                is_measured[block] = true;
            }
        }
        let size = |block: &Block| {
            let instructions = body.instructions_of(block).iter();
            instructions.filter(|i| i.has_cost()).count() as u64
        };
        let plan = Plan::new(&graph, &evidence);
        let has_unknown = (0..body.blocks.len()).any(|node| !plan.knows_node(node));
        Self {
            plan,
            evidence,
            redone: None,
            graph: Cfg(graph),
            sizes: body.blocks.values().map(size).collect(),
            selects: selects(module, body, counter_sites, recorded),
            sites: sites(body),
            site_positions: OnceLock::new(),
            is_contextual: counter_sites.is_contextual,
            is_late: counter_sites.are_late()
                || (has_unknown && !has_uncountable_edges(module, body)),
            inferred: None,
            sampled: None,
            is_measured: is_measured.into(),
        }
    }

    /// On the counters in the IR, or else on those that were placed for it.
    pub(crate) fn of(
        definition: &Definition,
        body: &Body,
        counter_sites: &CounterSites,
        recorded: usize,
    ) -> Self {
        let (module, is_contextual) = (&definition.module, counter_sites.is_contextual);
        match definition.placed() {
            Some(placed) => Self::placed(module, body, &placed.instrumented, is_contextual),
            None => Self::new(module, body, counter_sites, recorded),
        }
    }

    /// With no counters.
    pub fn bare(module: &Module, body: &Body) -> Self {
        Self::new(module, body, &CounterSites::default(), 0)
    }

    /// For a function without counters, which would have them on this instrumented graph.
    fn placed(
        module: &Module,
        body: &Body,
        instrumented: &InstrumentedCfg,
        is_contextual: bool,
    ) -> Self {
        let mut cfg = Self::bare(module, body);
        let counters = instrumented.counters.iter().map(|&(node, _)| vec![node]);
        let is_dead = |&node: &usize| instrumented.graph.incoming(node).is_empty();
        let edges = cfg.edges_in(body, instrumented);
        let suspensions = suspensions(module, body, &cfg.graph.0).into_iter();
        let evidence = Evidence {
            counters: counters.enumerate().collect(),
            zero_nodes: (1..instrumented.graph.node_count())
                .filter(is_dead)
                .collect(),
            dead_edges: suspensions
                .flat_map(|it| edges[EdgeId::new(it)].clone())
                .collect(),
            exits_balance_entry: true,
        };
        for (select, &counter) in cfg.selects.iter_mut().zip(&instrumented.selects) {
            select.counter = counter;
        }
        Self {
            plan: Plan::new(&instrumented.graph, &evidence),
            evidence,
            redone: Some(Projection {
                instrumented: instrumented.graph.clone(),
                nodes: instrumented.nodes.clone(),
                edges,
            }),
            sites: if is_contextual {
                numbered_calls(body)
            } else {
                Vec::new()
            },
            is_contextual,
            is_late: false,
            ..cfg
        }
    }

    /// For each edge, those of the instrumented graph that leave by its slots.
    pub(crate) fn edges_in(
        &self,
        body: &Body,
        instrumented: &InstrumentedCfg,
    ) -> ByEdge<Vec<usize>> {
        let mut edges = ByEdge::from(vec![Vec::new(); self.graph.edges().len()]);
        let mut slots = instrumented.slots.iter();
        for (position, block) in &body.blocks {
            let outgoing = self.graph.outgoing(position);
            let by_target: HashMap<_, _> = self.graph.successors(position).zip(outgoing).collect();
            for (successor, &slot) in block.successors.iter().zip(&mut slots) {
                edges[by_target[successor]].push(slot);
            }
        }
        edges
    }

    /// The first call that has this number.
    pub fn site(&self, index: u32) -> Option<Site> {
        let positions = self.site_positions.get_or_init(|| {
            let last_first = self.sites.iter().enumerate().rev();
            last_first.map(|(at, site)| (site.index, at)).collect()
        });
        Some(self.sites[*positions.get(&index)?])
    }

    /// Whether its counters are where irheat, and not the compiler, placed them.
    pub fn is_redone(&self) -> bool {
        self.redone.is_some()
    }

    /// The graph that the counters sit on.
    pub(crate) fn counted_graph(&self) -> &Graph {
        (self.redone.as_ref()).map_or(&self.graph.0, |it| &it.instrumented)
    }

    /// Each counter's index, with the nodes of the counted graph that hold it.
    pub(crate) fn counters(&self) -> &[(usize, Vec<usize>)] {
        &self.evidence.counters
    }

    /// In the counted graph.
    pub(crate) fn node_of(&self, block: BlockId) -> usize {
        (self.redone.as_ref()).map_or(block.index(), |it| it.nodes[block])
    }

    /// The edges of the counted graph that add up to this one.
    pub(crate) fn parts_of(&self, edge: EdgeId) -> impl Iterator<Item = usize> {
        let parts = self.redone.as_ref().map(|it| &it.edges[edge]);
        let itself = parts.is_none().then_some(edge.index());
        parts.into_iter().flatten().copied().chain(itself)
    }

    pub(crate) fn knows_block(&self, block: BlockId) -> bool {
        self.plan.knows_node(self.node_of(block))
    }

    pub(crate) fn knows_edge(&self, edge: EdgeId) -> bool {
        self.parts_of(edge).all(|it| self.plan.knows_edge(it))
    }

    pub(crate) fn solve(&self, counters: &[u64], add: impl Fn(u64, u64) -> u64) -> Flow {
        let flow = self.plan.solve(counters, &add);
        let Some(Projection { nodes, edges, .. }) = &self.redone else {
            return flow;
        };
        let sum = |parts: &Vec<usize>| parts.iter().map(|&it| flow.edges[it]).fold(0, &add);
        Flow {
            nodes: nodes.values().map(|&node| flow.nodes[node]).collect(),
            edges: edges.values().map(sum).collect(),
            went_negative: flow.went_negative,
        }
    }

    /// The cost of the known blocks, and whether any count went negative. It is asked for every
    /// context, and so allocates only in `scratch`.
    #[inline(never)]
    pub(crate) fn replay(&self, counters: &[u64], scratch: &mut Vec<u64>) -> (u64, bool) {
        let went_negative = self.plan.replay(counters, u64::saturating_add, scratch);
        let costs = (self.sizes.iter())
            .map(|(block, &size)| scratch[self.node_of(block)].saturating_mul(size));
        (costs.fold(0, u64::saturating_add), went_negative)
    }

    /// For a function that is entered so often, and then goes by these frequencies.
    pub(crate) fn inferred(
        module: &Module,
        body: &Body,
        bfi: &BlockFrequencyInfo,
        entries: u64,
    ) -> Self {
        let mut cfg = Self::bare(module, body);
        cfg.inferred = Some(Counts::infer(module, body, &cfg, bfi, entries));
        cfg
    }

    /// `sampled` is given the number of selects.
    pub(crate) fn sampled(
        module: &Module,
        body: &Body,
        locations: &SampleLocations,
        sampled: impl FnOnce(usize) -> SampledCfg,
    ) -> Self {
        let site = |spot: &Spot| match body.instructions[spot.instruction].kind {
            Kind::Call(callee @ (Callee::Direct(_) | Callee::Indirect)) => Some(Site {
                index: locations.site(spot.place),
                block: spot.block,
                instruction: spot.instruction,
                callee,
            }),
            _ => None,
        };
        let bare = Self::bare(module, body);
        Self {
            sites: locations.spots.iter().filter_map(site).collect(),
            sampled: Some(Box::new(sampled(bare.selects.len()))),
            is_late: false,
            ..bare
        }
    }

    pub fn basis(&self, block: BlockId) -> Basis {
        match self.knows_block(block) {
            _ if self.inferred.is_some() || self.sampled.is_some() => Basis::Inferred,
            true if self.is_redone() => Basis::Inferred,
            true if self.is_measured[block] => Basis::Measured,
            true => Basis::Derived,
            false => Basis::Unknown,
        }
    }

    pub fn unknown_blocks(&self) -> usize {
        (self.graph.blocks())
            .filter(|&block| self.basis(block) == Basis::Unknown)
            .count()
    }
}
