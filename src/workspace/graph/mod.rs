//! A function's graph: folded, laid out and painted.

mod folding;
mod sketch;
mod switches;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::outline::Outline;
use crate::analysis::{Bounded, Cost, Counts};
use crate::draw::branch_share;
use crate::draw::number::{compact, share};
use crate::draw::{Diagram, Fold, HeatScale, Metric, Node, NodePaint, Paint, ShiftScale, ranged};
use crate::ir::{BlockId, ByBlock};
use crate::profile::Weighting;
pub(crate) use folding::{Folded, Folder, Group, Kept};
use switches::Arm;
pub(crate) use switches::Switches;

/// A block is cold if it never ran in any of `runs`. A function that never ran has no cold block,
/// as folding would leave nothing of it.
pub(crate) fn cold_blocks(outline: &dyn Outline, runs: &[&Counts]) -> ByBlock<bool> {
    let has_run = runs.iter().any(|counts| !counts.never_ran(BlockId::ENTRY));
    let is_cold = |block: BlockId| has_run && runs.iter().all(|counts| counts.never_ran(block));
    outline.blocks().map(is_cold).collect()
}

impl Folder<'_> {
    pub fn diagram(&self, outline: &dyn Outline, folded: &Folded) -> Diagram {
        let weight = |edge| {
            self.whole
                .and_then(|counts| counts.edges[edge])
                .unwrap_or(0)
        };
        Diagram::new(
            self.sketch(outline, folded),
            &outline.graph().edges().map(weight).collect(),
        )
    }
}

/// What colours a diagram.
pub(crate) struct Painter<'a> {
    pub switches: &'a Switches,
    pub counts: Option<&'a Counts>,
    /// What they are compared with.
    pub before: Option<&'a Counts>,
    /// Blocks, each with what flattening loses at its branch.
    pub losses: &'a [(BlockId, u64)],
    pub metric: Metric,
    pub with_blocks: bool,
}

impl Painter<'_> {
    pub fn paint(&self, outline: &dyn Outline, diagram: &Diagram) -> Paint {
        let Some(counts) = self.counts else {
            return diagram.unpainted();
        };
        let conditions = outline
            .blocks()
            .flat_map(|block| outline.arm_names(block))
            .collect();
        let mut paint = diagram.paint(
            counts,
            outline.sizes(),
            &conditions,
            self.metric,
            self.with_blocks,
        );
        for &(block, loss) in self.losses {
            if let Some(node) = diagram.figure.node_of(block) {
                paint.nodes[node].loss = paint.nodes[node].loss.saturating_add(loss);
            }
        }
        if let Some(before) = self.before {
            diagram.compare(&mut paint, before, counts);
        }
        let costs = self.switches.costs(outline, self.counts);
        for (node, paint) in diagram
            .figure
            .nodes
            .iter()
            .zip(&mut paint.nodes)
            .filter(|it| !it.0.rows.is_empty())
        {
            paint.rows = self.rows(node, counts, &costs);
        }
        paint
    }

    /// Each row's share of the switch's runs, and its cost. The last row sums the arms that have none.
    fn rows(&self, node: &Node, counts: &Counts, costs: &[Cost]) -> Vec<NodePaint> {
        let all = &self.switches.arms[&node.block];
        let mut rest = BTreeMap::from_iter(all.iter().map(|it| (it.target, it)));
        let rows = Vec::from_iter(node.rows.iter().map(|row| match row.action.0 {
            Fold::Arm(target) => Vec::from_iter(rest.remove(&target)),
            _ => std::mem::take(&mut rest).into_values().collect(),
        }));
        let taken = |counts: &Counts, arms: &[&Arm]| {
            arms.iter()
                .map(|it| counts.edge(it.edge))
                .sum::<Option<Bounded>>()
        };
        let cost = |arms: &[&Arm]| arms.iter().map(|it| it.cost(costs)).sum::<Cost>();
        let [old_whole, whole] =
            [self.before, self.counts].map(|it| taken(it?, &Vec::from_iter(all)));
        let shares = |arms: &[&Arm]| {
            [(self.before, old_whole), (self.counts, whole)]
                .map(|(counts, whole)| taken(counts?, arms).zip(whole))
        };
        let value = |arms: &[&Arm]| match self.metric {
            Metric::Cost => Some(cost(arms)).filter(|it| !it.is_partial).map(|it| {
                it.instructions
                    .max(taken(counts, arms).map_or(0, Bounded::heat))
            }),
            Metric::Count => taken(counts, arms).map(Bounded::heat),
        };
        let shift = |arms: &[&Arm]| {
            let [old, new] =
                shares(arms).map(|it| it.map(|(part, whole)| share(part.count, whole.count)));
            Some(new? - old?)
        };
        let (heat, shifts) = (
            HeatScale::new(rows.iter().filter_map(|it| value(it))),
            ShiftScale::new(rows.iter().filter_map(|it| shift(it))),
        );
        let paint = |arms: &Vec<&Arm>| match arms[..] {
            [] => NodePaint::default(),
            _ => NodePaint {
                count: counts.blocks[arms[0].target].filter(|_| arms.len() == 1),
                text: shares(arms)
                    .into_iter()
                    .flatten()
                    .map(|(part, whole)| branch_share(part, whole, counts.is_sampled()))
                    .join(" → ")
                    + if self.before.is_some() {
                        ""
                    } else {
                        " of runs"
                    },
                cost: format!("cost {}", rounded(cost(arms))),
                shade: shift(arms).map_or_else(|| heat.shade(value(arms)), |it| shifts.shade(it)),
                ..NodePaint::default()
            },
        };
        rows.iter().map(paint).collect()
    }
}

fn rounded(cost: Cost) -> String {
    match cost {
        Cost {
            instructions: 10_000..,
            is_partial: false,
            ..
        } => ranged::about(cost.is_ranged(), compact(cost.instructions as f64)),
        _ => ranged::brief_cost(cost),
    }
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
