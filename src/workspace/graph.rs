//! A function's graph: folded, laid out and painted.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;

use super::outline::Outline;
use crate::analysis::Counts;
use crate::draw::{Diagram, Metric, Paint};
use crate::flow::cold_regions;
use crate::ir::{BlockId, ByBlock};
use crate::profile::Weighting;
use crate::share::Folds;

/// A block is cold if it never ran in any of `runs`. A function that never ran has no cold block,
/// as folding would leave nothing of it.
pub(crate) fn cold_blocks(outline: &dyn Outline, runs: &[&Counts]) -> ByBlock<bool> {
    let has_run = runs.iter().any(|counts| !counts.never_ran(BlockId::ENTRY));
    let is_cold = |block: BlockId| has_run && runs.iter().all(|counts| counts.never_ran(block));
    outline.blocks().map(is_cold).collect()
}

/// For each block, the lowest block that it is drawn with.
pub(crate) fn regions(outline: &dyn Outline, is_cold: &ByBlock<bool>, folds: &Folds) -> Vec<usize> {
    let blocks = 0..is_cold.len();
    if folds.all_open {
        return blocks.collect();
    }
    let regions = cold_regions(&outline.graph().0, is_cold.as_values_slice());
    let open: BTreeSet<_> = folds
        .open
        .iter()
        .filter_map(|it| regions.get(it.index()))
        .collect();
    let region = |block: usize| match open.contains(&regions[block]) {
        true => block,
        false => regions[block],
    };
    blocks.map(region).collect()
}

/// `whole` holds the counts of the whole run, which decide the hot path.
pub(crate) fn diagram(outline: &dyn Outline, whole: Option<&Counts>, regions: &[usize]) -> Diagram {
    let graph = outline.graph();
    let cost = |(block, size): (BlockId, &u64)| {
        let count = whole.and_then(|counts| counts.blocks[block]);
        count.unwrap_or(0).saturating_mul(*size)
    };
    let costs = outline.sizes().iter().map(cost).collect();
    let weight = |edge| whole.and_then(|counts| counts.edges[edge]).unwrap_or(0);
    let weights = graph.edges().map(weight).collect();
    Diagram::new(graph, regions, &costs, &weights, |block| {
        outline.text(block)
    })
}

/// `losses` holds blocks, each with what flattening loses at its branch.
pub(crate) fn paint(
    outline: &dyn Outline,
    diagram: &Diagram,
    counts: Option<&Counts>,
    losses: &[(BlockId, u64)],
    metric: Metric,
) -> Paint {
    let Some(counts) = counts else {
        return diagram.unpainted();
    };
    let blocks = outline.blocks();
    let conditions = blocks.flat_map(|block| outline.arm_names(block)).collect();
    let mut paint = diagram.paint(counts, outline.sizes(), &conditions, metric);
    for &(block, loss) in losses {
        if let Some(node) = diagram.figure.node_of(block) {
            paint.nodes[node].loss = loss;
        }
    }
    paint
}

/// For a picture that stands alone. `scope` names the contexts, if there are counts for them.
pub(crate) fn title(
    function: &str,
    scope: Option<String>,
    weighting: Weighting,
    is_in_doubt: bool,
) -> String {
    let warning = if is_in_doubt { "Counts in doubt: " } else { "" };
    match (scope, weighting) {
        (None, _) => format!("{function} (no counts)"),
        (Some(scope), Weighting::Observed) => format!("{warning}{function} ({scope})"),
        (Some(scope), _) => format!("{warning}{function} ({scope}; {weighting} weighting)"),
    }
}
