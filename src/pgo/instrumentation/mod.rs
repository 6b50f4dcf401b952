//! Where LLVM puts a function's counters. It answers to `PGOInstrumentation.cpp`.
//!
//! The edges of a heaviest spanning tree go uncounted, as the others determine them. The result is
//! that of LLVM 22 for the same text, its oddities included.

mod cfg_mst;
mod draft;
mod function_hash;
mod holders;
mod propagate;
mod sites;

use super::instrumented_cfg::slot_graph;
use super::{BranchProbabilityAnalysis, InstrumentedCfg, MstEdge};
use crate::flow::{Graph, TooTangled};
use crate::ir::{BlockId, Body, Function, Module};
use crate::lean::require_whole;
use crate::profile::instr::Placement;
use draft::Draft;
use sites::Finder;
pub use sites::{Sites, ValueKind};

/// Set in the hashes of context-sensitive PGO's second pass.
pub const SECOND_PASS: u64 = 1 << 60;
/// LLVM leaves a function with more alone.
const MOST_CRITICAL_EDGES: usize = 20_000;
const EXEMPTING_ATTRIBUTES: [&str; 3] = ["naked", "noprofile", "skipprofile"];

/// Answers for the functions of one module. Make it once, as that reads every declaration.
#[derive(Debug)]
pub struct Placer<'a> {
    module: &'a Module,
    probability_analysis: BranchProbabilityAnalysis<'a>,
    finder: Finder<'a>,
}

#[derive(Debug, Clone)]
pub struct Placed {
    pub hash: u64,
    /// Its nodes are in the order of the instrumented function's blocks.
    pub instrumented: InstrumentedCfg,
    /// What each node is.
    pub parts: Vec<Part>,
    /// Every edge, in the order in which LLVM lists them.
    pub mst_edges: Vec<(MstEdge, Role)>,
    pub sites: Sites,
}

/// A block of the instrumented function, by the block of the IR that it comes from.
///
/// An edge out of an `indirectbr` cannot be split. So a block that is reached both by one and by
/// plain branches is divided in three: a door for each, and the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole(BlockId),
    /// Keeps the block's label, and so its address.
    IndirectDoor(BlockId),
    DirectDoor(BlockId),
    /// All but the phis.
    Rest(BlockId),
    /// On a critical edge, to hold its counter.
    Split,
}

impl Part {
    /// The block whose code and terminator this holds.
    pub fn code(self) -> Option<BlockId> {
        match self {
            Self::Whole(block) | Self::Rest(block) => Some(block),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Tree,
    Counted,
    /// No block could hold its counter. LLVM takes its count to be zero.
    Uncountable,
    /// A coroutine suspends by it. LLVM acts as if it were not there.
    Suspension,
}

impl Placed {
    /// Those of selects included.
    pub fn counter_count(&self) -> usize {
        self.instrumented.counters.len() + self.sites.selects.len()
    }
}

impl<'a> Placer<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            probability_analysis: BranchProbabilityAnalysis::new(module),
            finder: Finder::new(module),
        }
    }

    /// `None` for a function that LLVM does not instrument.
    pub fn place(
        &self,
        function: &Function,
        body: &Body,
        options: Placement,
    ) -> Result<Option<Placed>, TooTangled> {
        require_whole();
        let choose = |draft: &Draft, graph: &Graph| cfg_mst::choose(draft, graph, options);
        self.place_by(function, body, self.finder.sites(body), choose)
    }

    /// As the second pass of context-sensitive PGO does: by the first profile's weights, and with
    /// no record of call targets.
    pub fn place_again(
        &self,
        function: &Function,
        body: &Body,
        options: Placement,
    ) -> Result<Option<Placed>, TooTangled> {
        require_whole();
        let mut sites = self.finder.sites(body);
        sites.indirect_calls.clear();
        let choose = |draft: &Draft, graph: &Graph| cfg_mst::choose(draft, graph, options);
        let placed = self.place_by(function, body, sites, choose)?;
        Ok(placed.map(|placed| Placed {
            hash: placed.hash | SECOND_PASS,
            ..placed
        }))
    }

    /// With no counters and no edges. LLVM divides the targets of `indirectbr` before it learns
    /// that a profile has nothing for the function.
    pub fn place_nothing(
        &self,
        function: &Function,
        body: &Body,
    ) -> Result<Option<Placed>, TooTangled> {
        self.place_by(function, body, self.finder.sites(body), |_, _| Vec::new())
    }

    fn place_by(
        &self,
        function: &Function,
        body: &Body,
        sites: Sites,
        choose: impl FnOnce(&Draft, &Graph) -> Vec<(MstEdge, Role)>,
    ) -> Result<Option<Placed>, TooTangled> {
        let graph = slot_graph(body);
        let critical = (0..graph.edges().len()).filter(|&edge| is_critical(&graph, edge));
        let has = |attribute| self.module.has_attribute(function, attribute);
        if critical.count() > MOST_CRITICAL_EDGES || EXEMPTING_ATTRIBUTES.into_iter().any(has) {
            return Ok(None);
        }
        let bfi = self.probability_analysis.run(function, body)?;
        let draft = Draft::new(self.module, function, body, &graph, &bfi);
        let mst_edges = choose(&draft, &graph);
        let hash = function_hash::hash(&draft.graph, &sites);
        Ok(Some(holders::assign(&draft, body, &mst_edges, hash, sites)))
    }
}

/// Whether neither end of the edge runs just as often as it does.
fn is_critical(graph: &Graph, edge: usize) -> bool {
    let ends = graph.edges()[edge];
    graph.outgoing(ends.from).len() > 1 && graph.incoming(ends.to).len() > 1
}
