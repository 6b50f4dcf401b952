//! LLVM's `SampleProfileLoader`, without its inlining: which samples an instruction has, and the
//! counts that are inferred from them.

mod adjustment;
mod inference;
mod locations;
mod naming;
mod propagation;
mod renaming;
mod stale_matching;

use cranelift_entity::EntityRef;
use itertools::Itertools;

pub use locations::{FrameId, Place, Role, SampleLocations, Spot};
pub use naming::{profile_guid, profile_name};
pub use renaming::Renamings;
pub use stale_matching::match_stale_profile;

use crate::flow::{DepthFirst, Effort, Graph, TooTangled};
use crate::ir::{Body, Terminator};
use propagation::Classes;

/// Counts by block and by edge to a distinct successor. They need not conserve flow.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Weights {
    /// What LLVM puts on a block's calls.
    pub blocks: Vec<u64>,
    /// The same, but a block that must run as often as another has what was learnt of that one.
    pub counts: Vec<u64>,
    pub edges: Vec<u64>,
    pub entry_count: u64,
}

/// What inferring needs to know of one function, whatever its samples.
#[derive(Debug)]
pub struct SampleLoader {
    pub graph: Graph,
    method: Method,
}

#[derive(Debug)]
enum Method {
    Propagation(Classes),
    /// With whether each edge is unlikely.
    MinimumCostFlow(Vec<bool>),
}

impl SampleLoader {
    pub fn new(body: &Body, uses_flow: bool) -> Self {
        let blocks = body.blocks.as_values_slice();
        let graph = Graph::new(
            blocks
                .iter()
                .map(|it| it.successors.iter().map(|to| to.index()).unique()),
        );
        let is_unlikely = |(number, edge): (usize, &crate::flow::Edge)| {
            let is_second_of_two =
                graph.outgoing(edge.from) == (number.wrapping_sub(1)..number + 1);
            blocks[edge.from].terminator == Terminator::Invoke && is_second_of_two
                || blocks[edge.to].terminator == Terminator::Unreachable
        };
        let method = match uses_flow {
            true => {
                Method::MinimumCostFlow(graph.edges().iter().enumerate().map(is_unlikely).collect())
            }
            false => Method::Propagation(Classes::new(&graph)),
        };
        Self { graph, method }
    }

    /// Minimum-cost flow gives nothing to the blocks of a loop that never ends.
    pub fn has_endless_loop(&self) -> bool {
        inference::on_some_path(&self.graph).len() < DepthFirst::new(&self.graph).preorder.len()
    }

    pub fn uses_flow(&self) -> bool {
        matches!(self.method, Method::MinimumCostFlow(_))
    }

    /// `samples` has `None` for a block of which the profile says nothing. Only minimum-cost flow can fail.
    pub fn infer(&self, samples: &[Option<u64>], head: u64) -> Result<Weights, TooTangled> {
        let entry_count = head.saturating_add(1);
        match &self.method {
            Method::Propagation(classes) => {
                Ok(classes.propagate(&self.graph, samples, entry_count))
            }
            Method::MinimumCostFlow(is_unlikely) => {
                let (blocks, edges) =
                    inference::infer(&self.graph, is_unlikely, samples, &Effort::default())?;
                Ok(Weights {
                    entry_count: if blocks[0] > 0 {
                        blocks[0]
                    } else {
                        entry_count
                    },
                    counts: blocks.clone(),
                    blocks,
                    edges,
                })
            }
        }
    }

    /// For a function that is over the limit of [`Self::infer`].
    pub fn propagate(&self, samples: &[Option<u64>], head: u64) -> Weights {
        Classes::new(&self.graph).propagate(&self.graph, samples, head.saturating_add(1))
    }
}
