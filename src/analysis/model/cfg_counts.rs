//! Counts on a function's graph: solved from counters, or inferred from branch weights.

use std::collections::HashMap;

use super::cost::Cost;
use super::counts::Counts;
use super::function_cfg::FunctionCfg;
use super::ranges::Ranges;
use crate::ir::{Body, Module};
use crate::pgo::BlockFrequencyInfo;
use crate::profile::Weighting;

/// The denominator of LLVM's probabilities.
const CERTAIN: u64 = 1 << 31;

impl Counts {
    /// On the assumption that every call returns, as LLVM has it.
    pub fn solve(cfg: &FunctionCfg, counters: &[u64], weighting: Weighting) -> Self {
        let flow = cfg.solve(counters, |a, b| weighting.add(a, b));
        let blocks: Vec<Option<u64>> = (flow.nodes.into_iter().enumerate())
            .map(|(block, count)| cfg.knows_block(block).then_some(count))
            .collect();
        let selects = cfg.selects.iter().map(|select| {
            let taken = counters.get(select.counter?).copied().unwrap_or(0);
            Some([taken, blocks[select.block]?.saturating_sub(taken)])
        });
        Self {
            entries: match cfg.is_contextual {
                true => Some(counters.first().copied().unwrap_or(0)),
                false => blocks[0],
            },
            selects: selects.collect(),
            blocks,
            edges: (flow.edges.into_iter().enumerate())
                .map(|(edge, count)| cfg.knows_edge(edge).then_some(count))
                .collect(),
            ranges: Ranges::default(),
            went_negative: flow.went_negative,
        }
    }

    pub(crate) fn infer(
        module: &Module,
        body: &Body,
        cfg: &FunctionCfg,
        bfi: &BlockFrequencyInfo,
        entries: u64,
    ) -> Self {
        let blocks: Vec<u64> = (0..body.blocks.len())
            .map(|block| bfi.count(block, entries))
            .collect();
        let mut probabilities = bfi.probabilities.iter();
        let mut edges = Vec::new();
        for (position, block) in body.blocks.iter().enumerate() {
            let mut shares: HashMap<usize, u64> = HashMap::new();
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
            blocks: blocks.into_iter().map(Some).collect(),
            edges,
            ranges: Ranges::default(),
            went_negative: false,
        }
    }

    /// Each block's count times its size.
    pub fn cost(&self, cfg: &FunctionCfg) -> Cost {
        let blocks = cfg.sizes.iter().enumerate();
        blocks
            .map(|(block, &size)| Cost::of(self.block(block), size))
            .sum()
    }
}

/// `count` times a fraction, to the nearest.
fn part(count: u64, share: u64, whole: u64) -> u64 {
    let (share, whole) = (u128::from(share.min(whole)), u128::from(whole));
    ((u128::from(count) * share + whole / 2) / whole) as u64
}
