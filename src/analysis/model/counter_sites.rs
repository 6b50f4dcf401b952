//! Where a function's counters are, and so what they tell of its graph.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use super::catalog::Definition;
use super::site_indices::{numbered_calls, suspensions};
use crate::flow::{Evidence, Graph, Plan};
use crate::ir::{Body, Function, Kind, Marker, Module, Terminator};
use crate::pgo::slot_graph;

/// The counters and call-site markers of one function. Those of inlined functions are left out.
#[derive(Debug, Default)]
pub struct CounterSites {
    /// The blocks that hold each block counter. The optimiser copies one along with its block.
    blocks: BTreeMap<usize, Vec<usize>>,
    /// The optimiser has merged increments, so that one may add to any counter.
    has_computed_index: bool,
    /// It holds counters of functions that were inlined into it.
    has_guests: bool,
    /// Whether counter 0 is known to count the entries, as it does in contextual IR.
    pub(crate) is_contextual: bool,
    /// 1 if a timestamp takes counter 0, so that the profile's counters are one ahead.
    skipped: u32,
    pub counters: Extent,
    pub sites: Extent,
}

/// How many counters, or call sites, a function has.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    /// What the intrinsics say. LLVM leaves it stale when it adds to them.
    pub declared: usize,
    /// The highest index, plus one.
    pub used: usize,
}

impl Extent {
    fn include(&mut self, marker: Marker) {
        if self.declared == 0 {
            self.declared = marker.total as usize;
        }
        let index = marker.index.map(|index| index as usize);
        self.used = self.used.max(index.map_or(0, |i| i.saturating_add(1)));
    }

    pub fn most(self) -> usize {
        self.declared.max(self.used)
    }

    /// Whether a profile with so many counters can be of this function.
    pub fn admits(self, recorded: usize) -> bool {
        [self.declared, self.used].contains(&recorded)
    }

    pub fn against(self, recorded: usize) -> String {
        let expected = self.most();
        format!("the number of counters is {expected} in the IR, but {recorded} in the profile")
    }
}

impl CounterSites {
    pub fn new(body: &Body, is_contextual: bool) -> Self {
        let has_timestamp = (body.instructions.iter()).any(|it| it.kind == Kind::Timestamp);
        let mut counter_sites = Self {
            is_contextual,
            skipped: has_timestamp.into(),
            ..Self::default()
        };
        for (position, block) in &body.blocks {
            for instruction in body.instructions_of(block) {
                match instruction.kind {
                    Kind::Increment(marker) if marker.is_own => {
                        let marker = counter_sites.in_profile(marker);
                        counter_sites.counters.include(marker);
                        match marker.index {
                            Some(index) => counter_sites.blocks.entry(index as usize).or_default(),
                            None => {
                                counter_sites.has_computed_index = true;
                                continue;
                            }
                        }
                        .push(position.index());
                    }
                    Kind::Increment(_) => counter_sites.has_guests = true,
                    Kind::Step(marker) if marker.is_own => counter_sites
                        .counters
                        .include(counter_sites.in_profile(marker)),
                    Kind::CallSite(marker) if marker.is_own => counter_sites.sites.include(marker),
                    _ => {}
                }
            }
        }
        counter_sites
    }

    /// If its counters are placed and not in the IR, only their numbers are known here.
    pub(crate) fn of(definition: &Definition, body: &Body, is_contextual: bool) -> Self {
        let mut counter_sites = Self::new(body, is_contextual);
        if let Some(placed) = definition.placed() {
            let exactly = |count| Extent {
                declared: count,
                used: count,
            };
            counter_sites.counters = exactly(placed.counter_count());
            counter_sites.sites = exactly(numbered_calls(body).len());
        }
        counter_sites
    }

    /// A counter's marker, with the numbers that the profile has.
    pub fn in_profile(&self, marker: Marker) -> Marker {
        Marker {
            total: marker.total.saturating_sub(self.skipped),
            index: marker
                .index
                .and_then(|index| index.checked_sub(self.skipped)),
            ..marker
        }
    }

    /// Whether some counter has been copied, merged or inlined.
    pub fn are_late(&self) -> bool {
        self.has_guests || self.were_optimised()
    }

    /// Whether some counter no longer counts exactly one block.
    pub fn were_optimised(&self) -> bool {
        self.has_computed_index || self.blocks.values().any(|blocks| blocks.len() > 1)
    }

    /// What is certain, given a profile that holds the first `recorded` counters.
    pub fn evidence(
        &self,
        module: &Module,
        body: &Body,
        graph: &Graph,
        recorded: usize,
    ) -> Evidence {
        // A counter of entries is never merged with another.
        let trusted = if self.has_computed_index {
            self.is_contextual.into()
        } else {
            recorded
        };
        let counters = self.blocks.range(..trusted.min(recorded));
        let is_dead = |&node: &usize| graph.incoming(node).is_empty();
        Evidence {
            counters: (counters.map(|(&index, blocks)| (index, blocks.clone())))
                .filter(|(_, blocks)| blocks.windows(2).all(|pair| pair[0] != pair[1]))
                .collect(),
            zero_nodes: (1..graph.node_count()).filter(is_dead).collect(),
            dead_edges: suspensions(module, body, graph),
            exits_balance_entry: true,
        }
    }
}

/// The sums for classic counters, on a graph with an edge for each successor slot.
pub fn classic_plan(
    module: &Module,
    body: &Body,
    counter_sites: &CounterSites,
    recorded: usize,
) -> (Graph, Plan) {
    let graph = slot_graph(body);
    let plan = Plan::new(
        &graph,
        &counter_sites.evidence(module, body, &graph, recorded),
    );
    (graph, plan)
}

/// The sums that LLVM's flattening takes, with its assumptions, on a graph with an edge for each
/// successor slot.
pub fn llvm_plan(module: &Module, function: &Function, body: &Body) -> (Graph, Plan) {
    let graph = slot_graph(body);
    let mut evidence = Evidence::default();
    for (position, block) in &body.blocks {
        let mut instructions = body.instructions_of(block).iter();
        let counter = instructions.find_map(|instruction| match instruction.kind {
            Kind::Increment(marker) => marker.index,
            _ => None,
        });
        match counter {
            Some(index) => evidence
                .counters
                .push((index as usize, vec![position.index()])),
            None if block.terminator == Terminator::Unreachable => {
                evidence.zero_nodes.push(position.index());
            }
            None => {}
        }
    }
    if module.has_attribute(function, "presplitcoroutine") {
        evidence.dead_edges = suspensions(module, body, &graph);
    }
    let plan = Plan::new(&graph, &evidence);
    (graph, plan)
}
