//! Branch probabilities as LLVM's `BranchProbabilityInfo` computes them, and the frequencies that
//! follow from them.
//!
//! The integers are those that LLVM 22's `opt` prints for the same text, its oddities included.

mod block_exec_weight;
mod comparisons;
mod estimate;
mod evaluate;
mod unlikely;
mod values;
mod weights;

use std::collections::HashMap;

use super::Probability;
use super::block_frequency::frequencies;
use super::instrumented_cfg::slot_graph;
use crate::flow::{Effort, NaturalLoops, TooTangled};
use crate::ir::syntax::Symbols;
use crate::ir::{BlockId, Body, Function, Module, Terminator};
use crate::lean::require_whole;
use cranelift_entity::EntityRef;
use estimate::Estimates;
use unlikely::Resets;
use values::Values;

/// Answers for the functions of one module. Make it once, as that reads every declaration.
#[derive(Debug)]
pub struct BranchProbabilityAnalysis<'a> {
    symbols: Symbols<'a>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BlockFrequencyInfo {
    /// One for each successor slot, by block and then by slot.
    pub probabilities: Vec<Probability>,
    /// Likewise, of going to that slot's target through any slot. This is what `opt` prints. It is
    /// not always the sum, as it may be rounded only once.
    pub target_probabilities: Vec<Probability>,
    /// One for each block, relative to each other. Zero only if no path leads to the block.
    pub frequencies: Vec<u64>,
}

impl BlockFrequencyInfo {
    /// How often a block runs if the function is entered `entry_count` times. Saturates.
    pub fn count(&self, block: BlockId, entry_count: u64) -> u64 {
        let [entry, frequency] = [0, block.index()].map(|it| u128::from(self.frequencies[it]));
        let count = (frequency * u128::from(entry_count) + entry / 2) / entry;
        count.try_into().unwrap_or(u64::MAX)
    }
}

impl<'a> BranchProbabilityAnalysis<'a> {
    pub fn new(module: &'a Module) -> Self {
        let symbols = Symbols::new(module);
        Self { symbols }
    }

    /// Nothing outside the function's body bears on the result, but for its callees.
    pub fn run(&self, _function: &Function, body: &Body) -> Result<BlockFrequencyInfo, TooTangled> {
        require_whole();
        let module = self.symbols.module();
        let graph = slot_graph(body);
        let loops = NaturalLoops::new(&graph);
        let block_at = |node| &body.blocks[BlockId::new(node)];
        let seed = |node| block_exec_weight::own_weight(&self.symbols, body, block_at(node));
        let effort = Effort::default();
        let estimates = Estimates::new(&graph, &loops, seed, &effort);
        let values = Values::new(&self.symbols, body);
        let resets = Resets::new(&values, &loops, &effort);
        let terminator = |block: BlockId| body.terminator_of(&body.blocks[block]);

        let predict = |block: BlockId| {
            let edges = &graph.edges()[graph.outgoing(block.index())];
            if edges.len() < 2 || !loops.is_reachable(block.index()) {
                return None;
            }
            let takes_weights = body.blocks[block].terminator != Terminator::CatchSwitch;
            (module.branch_weights(terminator(block)))
                .filter(|weights| takes_weights && weights.len() == edges.len())
                .map(|weights| weights::recorded(weights, edges, &estimates))
                .or_else(|| weights::estimated(edges, &estimates, &resets.unlikely(block)))
                .or_else(|| comparisons::predict(&values, block).map(Vec::from))
        };
        let (mut probabilities, mut target_probabilities) = (Vec::new(), Vec::new());
        for (index, block) in &body.blocks {
            let (slots, predicted) = (block.successors.len(), predict(index));
            target_probabilities.extend(by_target(&block.successors, predicted.as_deref()));
            let even = || vec![Probability::ratio(1, slots as u64); slots];
            probabilities.extend(predicted.unwrap_or_else(even));
        }
        let header_weight = |node| module.header_weight(body.terminator_of(block_at(node)));
        effort.check()?;
        Ok(BlockFrequencyInfo {
            frequencies: frequencies(&graph, &loops, &probabilities, header_weight, &effort)?,
            probabilities,
            target_probabilities,
        })
    }
}

fn by_target(targets: &[BlockId], predicted: Option<&[Probability]>) -> Vec<Probability> {
    let mut sums: HashMap<BlockId, u32> = HashMap::new();
    for (slot, &target) in targets.iter().enumerate() {
        let sum = sums.entry(target).or_default();
        *sum = sum.saturating_add(predicted.map_or(1, |it| it[slot].numerator()));
    }
    let probability = |target| match predicted {
        Some(_) => Probability::from_numerator(sums[target]),
        None => Probability::ratio(sums[target], targets.len() as u64),
    };
    targets.iter().map(probability).collect()
}
