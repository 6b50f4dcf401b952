//! The colours, widths and numbers that one set of counts gives a figure.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::node::{Fold, Kind, Node};
use super::number::{percent, share, total};
use super::ranged::{self, about};
use super::trips::Trips;
use super::{Diagram, HeatScale, Legend, Shade, Stroke};
use crate::analysis::{Bounded, ByEdge, Cost, Counts, EdgeId};
use crate::flow::Interval;
use crate::ir::{BlockId, ByBlock};

const THINNEST: f64 = 1.0;
const THICKEST: f64 = 6.0;

/// What a block's colour shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    /// Its count times its instructions.
    #[default]
    Cost,
    Count,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    pub nodes: Vec<NodePaint>,
    pub links: Vec<EdgePaint>,
    /// Each loop's caption.
    pub loops: Vec<String>,
    /// Each box's cost, to follow its name.
    pub boxes: Vec<String>,
    /// For a list of all blocks. Empty unless it is asked for.
    pub blocks: Vec<NodePaint>,
    pub legend: Option<Legend>,
    /// The header of the costliest loop, with that loop; or else the costliest node.
    pub hottest: (usize, Option<usize>),
    /// The counts, or those that they are compared with, are estimates from samples.
    pub is_sampled: bool,
}

impl Paint {
    pub fn has(&self, shade: Shade) -> bool {
        self.nodes.iter().any(|node| node.shade == shade)
    }

    /// Those that some edge has.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke> {
        (Stroke::ALL.into_iter())
            .filter(|&it| self.links.iter().any(|link| link.stroke == Some(it)))
    }

    pub fn has_ranges(&self) -> bool {
        self.nodes.iter().any(|node| node.range.is_some())
    }

    pub fn has_changes(&self) -> bool {
        self.nodes.iter().any(|node| node.is_changed)
    }

    pub fn has_unsure_shares(&self) -> bool {
        self.is_sampled && self.links.iter().any(|link| link.label.contains('≈'))
    }

    pub fn has_loss(&self) -> bool {
        self.nodes.iter().any(|node| node.loss > 0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NodePaint {
    pub count: Option<u64>,
    /// If the count may not be exact.
    pub range: Option<Interval>,
    /// The count, or in a comparison both frequencies.
    pub text: String,
    pub shade: Shade,
    /// What flattening loses at its branch.
    pub loss: u64,
    /// With the counters on show, those that belong to none of its edges.
    pub tag: String,
    /// The cost of what is folded in it.
    pub cost: String,
    /// For a switch, each row's share of its runs, and its cost.
    pub rows: Vec<NodePaint>,
    /// What the optimiser missed in it, such as `not inlined`.
    pub missed: String,
    /// The last pass has changed it.
    pub is_changed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct EdgePaint {
    pub count: Option<u64>,
    pub range: Option<Interval>,
    /// It was never taken, on either side of a comparison.
    pub is_cold: bool,
    pub width: f64,
    pub label: String,
    /// With the counters on show.
    pub stroke: Option<Stroke>,
}

impl Diagram {
    pub fn unpainted(&self) -> Paint {
        let link = EdgePaint {
            width: THINNEST,
            ..EdgePaint::default()
        };
        Paint {
            nodes: vec![NodePaint::default(); self.figure.nodes.len()],
            links: vec![link; self.edges.len()],
            loops: vec!["loop".to_owned(); self.loops.len()],
            boxes: vec![String::new(); self.figure.boxes.len()],
            blocks: Vec::new(),
            legend: None,
            hottest: (0, None),
            is_sampled: false,
        }
    }

    /// `conditions` are `true`, `unwind` and the like.
    pub fn paint(
        &self,
        counts: &Counts,
        sizes: &ByBlock<u64>,
        conditions: &ByEdge<String>,
        metric: Metric,
        with_blocks: bool,
    ) -> Paint {
        let cost = |&block: &BlockId| Cost::of(counts.block(block), sizes[block]);
        let heat = |&block: &BlockId| Some(counts.heat(block)?.saturating_mul(sizes[block]));
        let costs = Vec::from_iter(
            self.figure
                .nodes
                .iter()
                .map(|it| it.blocks.iter().map(cost).sum::<Cost>()),
        );
        let whole: Cost = costs.iter().copied().sum();
        let value = |block: BlockId, all: &[BlockId]| match metric {
            Metric::Cost => Option::<Vec<_>>::from_iter(all.iter().map(heat)).map(total),
            Metric::Count => counts.heat(block),
        };
        let is_scaled = |node: &&Node| !matches!(node.kind, Kind::Folded(Fold::Arms(_)));
        let scale = HeatScale::new(
            self.figure
                .nodes
                .iter()
                .filter(is_scaled)
                .filter_map(|it| value(it.block, &it.blocks)),
        );
        let paint = |block: BlockId, all: &[BlockId]| NodePaint {
            count: counts.blocks[block],
            range: counts.block(block).and_then(Bounded::inexact),
            text: ranged::brief(counts.block(block)),
            shade: scale.shade(value(block, all)),
            ..NodePaint::default()
        };
        let nodes = self
            .figure
            .nodes
            .iter()
            .zip(&costs)
            .map(|(node, &cost)| match node.kind {
                Kind::Folded(Fold::Arms(_)) => NodePaint {
                    cost: format!(", {} of the cost", part(cost, whole)),
                    ..NodePaint::default()
                },
                Kind::Folded(Fold::Call(_) | Fold::Run(_)) => NodePaint {
                    cost: part(cost, whole),
                    ..paint(node.block, &node.blocks)
                },
                _ => paint(node.block, &node.blocks),
            });
        let boxes = self
            .box_costs(&costs)
            .into_iter()
            .map(|it| format!(" · {}", part(it, whole)));
        let blocks = sizes
            .keys()
            .filter(|_| with_blocks)
            .map(|it| paint(it, &[it]));
        let links = self.link_counts(counts);
        Paint {
            nodes: nodes.collect(),
            boxes: boxes.collect(),
            blocks: blocks.collect(),
            hottest: self.hottest(&costs),
            loops: self.trips(counts, &links).map(Trips::caption).collect(),
            is_sampled: counts.is_sampled(),
            links: self.paint_links(&links, conditions, counts.is_sampled()),
            legend: Some(scale.legend(match metric {
                Metric::Cost if counts.is_sampled() => "Instructions sampled",
                Metric::Count if counts.is_sampled() => "Samples, as inferred",
                Metric::Cost => "Instructions executed",
                Metric::Count => "Times executed",
            })),
        }
    }

    fn box_costs(&self, costs: &[Cost]) -> Vec<Cost> {
        let mut sums = vec![Cost::default(); self.boxes.entries.len()];
        for (&innermost, &cost) in self.boxes.innermost.iter().zip(costs) {
            std::iter::successors(innermost, |&it| self.boxes.parents[it])
                .for_each(|it| sums[it] += cost);
        }
        sums
    }

    /// The loop whose own nodes cost most, unless far more is spent outside all loops.
    fn hottest(&self, costs: &[Cost]) -> (usize, Option<usize>) {
        let (mut own, mut outside) = (vec![0u64; self.loops.len()], 0u64);
        for (node, cost) in costs.iter().enumerate() {
            let sum = self
                .loops
                .innermost(node)
                .map_or(&mut outside, |id| &mut own[id]);
            *sum = sum.saturating_add(cost.instructions);
        }
        let best = (0..own.len())
            .min_by_key(|&id| Reverse(own[id]))
            .filter(|&id| own[id] > outside / 4);
        let costliest = || (0..costs.len()).min_by_key(|&node| Reverse(costs[node].instructions));
        (
            best.map(|id| self.loops.header(id))
                .or_else(costliest)
                .unwrap_or(0),
            best,
        )
    }

    pub(super) fn link_counts(&self, counts: &Counts) -> Vec<Option<Bounded>> {
        let sum = |edges: &Vec<EdgeId>| edges.iter().map(|&edge| counts.edge(edge)).sum();
        self.edges.iter().map(sum).collect()
    }

    fn paint_links(
        &self,
        counts: &[Option<Bounded>],
        conditions: &ByEdge<String>,
        is_sampled: bool,
    ) -> Vec<EdgePaint> {
        let widths = widths(counts);
        let mut paints = Vec::with_capacity(counts.len());
        for node in 0..self.graph.node_count() {
            let links = self.graph.outgoing(node);
            let whole = sum(&counts[links.clone()]);
            let condition = |link: usize| conditions[self.edges[link][0]].as_str();
            // Nearly every invoke returns normally, and saying so on each would bury the branches.
            let is_cold = |link: usize| counts[link].is_some_and(Bounded::is_zero);
            let is_calm = |link| condition(link) == "unwind" && is_cold(link);
            let (kind, is_stub) = (
                self.figure.nodes[node].kind,
                self.figure.nodes[node].is_stub(),
            );
            let is_labelled = !is_stub && links.len() > 1 && !links.clone().any(is_calm);
            paints.extend(links.map(|link| {
                let prefix = match condition(link) {
                    // LLVM may have inverted the source's condition. A folded call's is not on show at all.
                    _ if self.figure.nodes[node].phrase().is_source
                        || matches!(kind, Kind::Folded(Fold::Call(_)))
                        || self.edges[link].len() > 1 =>
                    {
                        ""
                    }
                    "true" => "T ",
                    "false" => "F ",
                    _ => "",
                };
                let label = (counts[link].zip(whole))
                    .filter(|&(count, _)| is_labelled && !count.is_zero())
                    .filter(|&(count, whole)| {
                        count != whole || !prefix.is_empty() || kind == Kind::Block
                    })
                    .map(|(count, whole)| {
                        format!("{prefix}{}", branch_share(count, whole, is_sampled))
                    });
                EdgePaint {
                    count: counts[link].map(|it| it.count),
                    range: counts[link].and_then(Bounded::inexact),
                    is_cold: is_cold(link),
                    width: widths[link],
                    label: label.unwrap_or_default(),
                    stroke: None,
                }
            }));
        }
        paints
    }
}

pub fn branch_share(part: Bounded, whole: Bounded, is_sampled: bool) -> String {
    match is_sampled {
        true => super::sampled::marked_share(part.count, whole.count),
        false => ranged::percent(part, whole),
    }
}

/// A whole percentage, as a chip has little room.
fn part(cost: Cost, whole: Cost) -> String {
    about(
        cost.is_ranged() || whole.is_partial,
        percent(cost.instructions, whole.instructions),
    )
}

pub(super) fn sum(counts: &[Option<Bounded>]) -> Option<Bounded> {
    counts.iter().copied().sum()
}

pub(super) fn widths(counts: &[Option<Bounded>]) -> Vec<f64> {
    let counts = counts.iter().map(|it| it.map_or(0, |it| it.count));
    let most = counts.clone().max().unwrap_or(0);
    let width = |count| THINNEST + (THICKEST - THINNEST) * share(count, most).sqrt();
    counts.map(width).collect()
}
