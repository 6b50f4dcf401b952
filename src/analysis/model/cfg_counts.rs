//! Counts on a function's graph: solved from counters, or inferred from branch weights.

use std::collections::HashMap;

use super::cfg::ByEdge;
use super::cost::Cost;
use super::counts::Counts;
use super::function_cfg::FunctionCfg;
use super::ranges::Ranges;
use crate::ir::{BlockId, Body, ByBlock, Module};
use crate::pgo::BlockFrequencyInfo;
use crate::profile::Weighting;

/// The denominator of LLVM's probabilities.
const CERTAIN: u64 = 1 << 31;

impl Counts {
    /// On the assumption that every call returns, as LLVM has it.
    pub fn solve(cfg: &FunctionCfg, counters: &[u64], weighting: Weighting) -> Self {
        let flow = cfg.solve(counters, |a, b| weighting.add(a, b));
        let blocks: ByBlock<Option<u64>> = (cfg.graph.blocks().zip(flow.nodes))
            .map(|(block, count)| cfg.knows_block(block).then_some(count))
            .collect();
        let selects = cfg.selects.iter().map(|select| {
            let taken = counters.get(select.counter?).copied().unwrap_or(0);
            Some([taken, blocks[select.block]?.saturating_sub(taken)])
        });
        Self {
            entries: match cfg.is_contextual {
                true => Some(counters.first().copied().unwrap_or(0)),
                false => blocks[BlockId::ENTRY],
            },
            selects: selects.collect(),
            blocks,
            edges: (cfg.graph.edges().zip(flow.edges))
                .map(|(edge, count)| cfg.knows_edge(edge).then_some(count))
                .collect(),
            ranges: Ranges::default(),
            went_negative: flow.went_negative,
            samples: None,
        }
    }

    pub(crate) fn infer(
        module: &Module,
        body: &Body,
        cfg: &FunctionCfg,
        bfi: &BlockFrequencyInfo,
        entries: u64,
    ) -> Self {
        let blocks: ByBlock<u64> = (body.blocks.keys())
            .map(|block| bfi.count(block, entries))
            .collect();
        let mut probabilities = bfi.probabilities.iter();
        let mut edges = ByEdge::new();
        for (position, block) in &body.blocks {
            let mut shares: HashMap<BlockId, u64> = HashMap::new();
            for (&successor, probability) in block.successors.iter().zip(&mut probabilities) {
                *shares.entry(successor).or_default() += u64::from(probability.numerator());
            }
            let count = |successor| Some(part(blocks[position], shares[&successor], CERTAIN));
            edges.extend(cfg.graph.successors(position).map(count));
        }
        let selects = cfg.selects.iter().map(|select| {
            let weights = module.branch_weights(&body.instructions[select.instruction])?;
            let [yes, no] = <[u32; 2]>::try_from(weights).ok()?.map(u64::from);
            let count = blocks[select.block];
            let taken = (yes + no > 0).then(|| part(count, yes, yes + no))?;
            Some([taken, count - taken])
        });
        Self {
            entries: Some(entries),
            selects: selects.collect(),
            blocks: blocks.values().copied().map(Some).collect(),
            edges,
            ranges: Ranges::default(),
            went_negative: false,
            samples: None,
        }
    }

    /// Each block's count times its size.
    pub fn cost(&self, cfg: &FunctionCfg) -> Cost {
        let costs = cfg
            .sizes
            .iter()
            .map(|(block, &size)| Cost::of(self.block(block), size));
        let cost: Cost = costs.sum();
        (self.samples.as_ref()).map_or(cost, |it| cost.sampled(busiest(it)))
    }
}

/// `count` times a fraction, to the nearest.
fn part(count: u64, share: u64, whole: u64) -> u64 {
    let (share, whole) = (u128::from(share.min(whole)), u128::from(whole));
    ((u128::from(count) * share + whole / 2) / whole) as u64
}

pub(crate) fn busiest(samples: &ByBlock<Option<u64>>) -> u64 {
    samples.values().flatten().copied().max().unwrap_or(0)
}
