//! The loops whose counters LLVM may keep in registers, as `PGOCounterPromoter` in
//! `InstrProfiling.cpp` decides. Such a loop adds its counts up only when it is left by an edge.

use std::iter::successors;

use crate::flow::{Graph, LoopForest};

/// `-speculative-counter-promotion-max-exiting`.
const MOST_EXITING_BLOCKS: usize = 3;

/// For each node, the outermost loop that its counters may be moved out of.
pub(super) fn promoting_loops(graph: &Graph) -> Vec<Option<usize>> {
    let loops = LoopForest::new(graph);
    let mut exiting = vec![0; loops.len()];
    for block in 0..graph.node_count() {
        let around = successors(loops.innermost(block), |&id| loops.parent(id));
        for id in around.take_while(|&id| graph.successors(block).any(|it| !loops.contains(id, it)))
        {
            exiting[id] += 1;
        }
    }
    let mut outermost: Vec<Option<usize>> = Vec::new();
    for (id, exiting) in exiting.into_iter().enumerate() {
        let outer = loops.parent(id).and_then(|parent| outermost[parent]);
        outermost.push(
            (1..=MOST_EXITING_BLOCKS)
                .contains(&exiting)
                .then(|| outer.unwrap_or(id)),
        );
    }
    let blocks = 0..graph.node_count();
    blocks
        .map(|block| outermost[loops.innermost(block)?])
        .collect()
}
