//! The colours, widths and numbers that one set of counts gives a figure.

use serde::{Deserialize, Serialize};

use super::colour::ShiftScale;
use super::number::{self, compact, percent, share};
use super::ranged::{self, about};
use super::{Diagram, HeatScale, Legend, Shade, Stroke};
use crate::analysis::{Bounded, ByEdge, Counts, EdgeId};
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
    pub legend: Option<Legend>,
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

/// How often a loop's header ran for each time that the loop was entered.
#[derive(Clone, Copy, PartialEq)]
enum Trips {
    Unknown,
    NotEntered,
    /// With whether it is made from ranges.
    Mean(f64, bool),
}

impl Trips {
    fn caption(self) -> String {
        match self {
            Self::Unknown => "loop, trips unknown".to_owned(),
            Self::NotEntered => "loop, not entered".to_owned(),
            Self::Mean(..) => format!("loop × {}", self.figure()),
        }
    }

    fn figure(self) -> String {
        match self {
            Self::Unknown => number::count(None),
            Self::NotEntered => "0".to_owned(),
            Self::Mean(mean, is_ranged) => about(is_ranged, compact(mean)),
        }
    }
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
            legend: None,
        }
    }

    /// `conditions` are `true`, `unwind` and the like.
    pub fn paint(
        &self,
        counts: &Counts,
        sizes: &ByBlock<u64>,
        conditions: &ByEdge<String>,
        metric: Metric,
    ) -> Paint {
        let firsts = self.figure.nodes.iter().map(|node| node.blocks[0]);
        let value = |block: BlockId| {
            let count = counts.block(block)?.heat();
            Some(match metric {
                Metric::Cost => count.saturating_mul(sizes[block]),
                Metric::Count => count,
            })
        };
        let scale = HeatScale::new(firsts.clone().filter_map(value));
        let nodes = firsts.map(|block| NodePaint {
            count: counts.blocks[block],
            range: counts.block(block).and_then(Bounded::inexact),
            text: ranged::brief(counts.block(block)),
            shade: scale.shade(value(block)),
            ..NodePaint::default()
        });
        let links = self.link_counts(counts);
        Paint {
            nodes: nodes.collect(),
            loops: self.trips(counts, &links).map(Trips::caption).collect(),
            links: self.paint_links(&links, conditions),
            legend: Some(scale.legend(match metric {
                Metric::Cost => "Instructions executed",
                Metric::Count => "Times executed",
            })),
        }
    }

    /// Recolours `paint`, which shows `after`, by how each block's runs per entry changed.
    pub fn compare(&self, paint: &mut Paint, before: &Counts, after: &Counts) {
        let per_entry = |counts: &Counts, block: BlockId| {
            let entries = counts.entries.filter(|&entries| entries > 0)?;
            let count = counts.block(block)?;
            let entry = counts.block(BlockId::ENTRY);
            let has_ranged_entries = entry.is_some_and(|it| !it.is_exact());
            let is_ranged = block != BlockId::ENTRY
                && !count.is_zero()
                && (has_ranged_entries || !count.is_exact());
            Some((share(count.count, entries), is_ranged))
        };
        let frequencies = |block: BlockId| (per_entry(before, block), per_entry(after, block));
        let pairs = (self.figure.nodes.iter()).map(|node| frequencies(node.blocks[0]));
        let scale = ShiftScale::new(pairs.clone().filter_map(|(a, b)| Some(b?.0 - a?.0)));
        let text = |(frequency, is_ranged)| about(is_ranged, compact(frequency));
        for (node, pair) in paint.nodes.iter_mut().zip(pairs) {
            (node.shade, node.text) = match pair {
                (_, None) => (Shade::Unknown, number::count(None)),
                (None, Some(b)) => (Shade::Unknown, format!("? → {}", text(b))),
                (Some((0.0, false)), Some((0.0, false))) => (Shade::Zero, "0".to_owned()),
                (Some(a), Some(b)) => (scale.shade(b.0 - a.0), [a, b].map(text).join(" → ")),
            };
        }
        paint.legend = Some(scale.legend("Change in runs per entry"));
        let [old_links, new_links] = [before, after].map(|counts| self.link_counts(counts));
        self.compare_links(&mut paint.links, &old_links, &new_links);
        let trips = (self.trips(before, &old_links)).zip(self.trips(after, &new_links));
        for (caption, (old, new)) in paint.loops.iter_mut().zip(trips) {
            if old != new {
                *caption = format!("loop × {} → {}", old.figure(), new.figure());
            }
        }
    }

    /// An edge is as wide as on its busier side, and a branch that moved shows both its shares.
    /// A switch has room only for the difference, in points.
    fn compare_links(
        &self,
        links: &mut [EdgePaint],
        before: &[Option<Bounded>],
        after: &[Option<Bounded>],
    ) {
        let widths = widths(before);
        for node in 0..self.graph.node_count() {
            let outgoing = self.graph.outgoing(node);
            let wholes = [before, after].map(|counts| sum(&counts[outgoing.clone()]));
            let is_crowded = outgoing.len() > 2;
            for link in outgoing {
                let paint = &mut links[link];
                paint.is_cold &= before[link].is_some_and(Bounded::is_zero);
                paint.width = paint.width.max(widths[link]);
                if let ([Some(old), Some(new)], Some(a), Some(b)) =
                    (wholes, before[link], after[link])
                    && old.count > 0
                    && new.count > 0
                {
                    let shares = [ranged::percent(a, old), ranged::percent(b, new)];
                    let points =
                        (100.0 * (share(b.count, new.count) - share(a.count, old.count))).round();
                    if is_crowded && points != 0.0 {
                        let is_ranged = !old.is_exact() || !new.is_exact();
                        paint.label = about(is_ranged, format!("{points:+}").replace('-', "−"));
                    } else if !is_crowded
                        && percent(a.count, old.count) != percent(b.count, new.count)
                    {
                        paint.label = shares.join(" → ").replacen('%', "", 1);
                    }
                }
            }
        }
    }

    fn link_counts(&self, counts: &Counts) -> Vec<Option<Bounded>> {
        let sum = |edges: &Vec<EdgeId>| edges.iter().map(|&edge| counts.edge(edge)).sum();
        self.edges.iter().map(sum).collect()
    }

    fn paint_links(
        &self,
        counts: &[Option<Bounded>],
        conditions: &ByEdge<String>,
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
            let is_labelled = links.len() > 1 && !links.clone().any(is_calm);
            paints.extend(links.map(|link| {
                let prefix = match condition(link) {
                    "true" => "T ",
                    "false" => "F ",
                    _ => "",
                };
                let label = (counts[link].zip(whole))
                    .filter(|&(count, _)| is_labelled && !count.is_zero())
                    .map(|(count, whole)| format!("{prefix}{}", ranged::percent(count, whole)));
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

    fn trips(&self, counts: &Counts, links: &[Option<Bounded>]) -> impl Iterator<Item = Trips> {
        let mut entries = vec![Some(Bounded::default()); self.loops.len()];
        for (edge, &count) in self.graph.edges().iter().zip(links) {
            let around =
                std::iter::successors(self.loops.innermost(edge.to), |&id| self.loops.parent(id));
            for id in around.take_while(|&id| !self.loops.contains(id, edge.from)) {
                entries[id] = sum(&[entries[id], count]);
            }
        }
        let trips = |(id, entries): (usize, Option<Bounded>)| {
            let header = self.figure.nodes[self.loops.header(id)].blocks[0];
            match counts.block(header).zip(entries) {
                Some((runs, _)) if runs.is_zero() => Trips::NotEntered,
                Some((runs, entries @ Bounded { count: 1.., .. })) => Trips::Mean(
                    share(runs.count, entries.count),
                    !(runs + entries).is_exact(),
                ),
                _ => Trips::Unknown,
            }
        };
        entries.into_iter().enumerate().map(trips)
    }
}

fn sum(counts: &[Option<Bounded>]) -> Option<Bounded> {
    counts.iter().copied().sum()
}

fn widths(counts: &[Option<Bounded>]) -> Vec<f64> {
    let counts = counts.iter().map(|it| it.map_or(0, |it| it.count));
    let most = counts.clone().max().unwrap_or(0);
    let width = |count| THINNEST + (THICKEST - THINNEST) * share(count, most).sqrt();
    counts.map(width).collect()
}
