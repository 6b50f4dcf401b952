//! A function's graph: folded, laid out and painted.

use std::collections::BTreeSet;

use super::code::Code;
use super::focus::Focus;
use crate::analysis::{Counts, loss};
use crate::draw::{Diagram, Metric, Paint};
use crate::flow::cold_regions;
use crate::share::Folds;

/// For each block, the lowest block that it is drawn with. A block is cold if it never ran in any
/// of `runs`. A function that never ran is not folded, as nothing would be left of it.
pub(super) fn regions(code: &Code, runs: &[&Counts], folds: &Folds) -> Vec<usize> {
    let blocks = 0..code.body.blocks.len();
    if folds.all_open || runs.iter().all(|counts| counts.entries == 0) {
        return blocks.collect();
    }
    let is_cold = |block: usize| runs.iter().all(|counts| counts.blocks[block] == Some(0));
    let is_cold: Vec<bool> = blocks.clone().map(is_cold).collect();
    let regions = cold_regions(&code.shape.graph, &is_cold);
    let open: BTreeSet<_> = folds.open.iter().filter_map(|&b| regions.get(b)).collect();
    let region = |block: usize| match open.contains(&regions[block]) {
        true => block,
        false => regions[block],
    };
    blocks.map(region).collect()
}

/// `whole` holds the counts of the whole run, which decide the hot path.
pub(super) fn diagram(code: &Code, whole: Option<&Counts>, regions: &[usize]) -> Diagram {
    let graph = &code.shape.graph;
    let cost = |(block, size): (usize, &u64)| {
        let count = whole.and_then(|counts| counts.blocks[block]);
        count.unwrap_or(0).saturating_mul(*size)
    };
    let costs: Vec<u64> = code.shape.sizes.iter().enumerate().map(cost).collect();
    let weight = |edge| whole.and_then(|counts| counts.edges[edge]).unwrap_or(0);
    let weights: Vec<u64> = (0..graph.edges().len()).map(weight).collect();
    Diagram::new(graph, regions, &costs, &weights, |block| code.text(block))
}

pub(super) fn paint(code: &Code, focus: &Focus, diagram: &Diagram, metric: Metric) -> Paint {
    let Some(counts) = &focus.counts else {
        return diagram.unpainted();
    };
    let blocks = 0..code.body.blocks.len();
    let conditions: Vec<String> = blocks.flat_map(|block| code.arm_names(block)).collect();
    let mut paint = diagram.paint(counts, &code.shape.sizes, &conditions, metric);
    let mut losses = vec![0; code.body.blocks.len()];
    for (block, loss) in loss(focus.run, focus.id, focus.weighting).branches {
        losses[block] = loss;
    }
    for (paint, node) in paint.nodes.iter_mut().zip(&diagram.figure.nodes) {
        paint.loss = losses[node.blocks[0]];
    }
    paint
}
