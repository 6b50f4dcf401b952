//! Block, edge and select counts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ranges::{Bounded, Culprit, Ranges};
use crate::flow::{Graph, Interval};
use crate::profile::Scale;

/// What a count rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// It is read from a counter.
    Measured,
    /// It is solved from counters.
    Derived,
    /// It is what LLVM makes of the IR's entry count and branch weights, and of its own guesses
    /// where a branch has none; or it rests on counters that irheat placed as LLVM would.
    Inferred,
    /// The counters do not determine it.
    Unknown,
}

/// `None` stands for a count that the counters do not determine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    pub entries: Option<u64>,
    pub blocks: Vec<Option<u64>>,
    /// By the edges of the function's graph.
    pub edges: Vec<Option<u64>>,
    /// How often each select took its true value, and its false one.
    pub selects: Vec<Option<[u64; 2]>>,
    /// A count that has a range is the solved one, clamped to it.
    pub ranges: Ranges,
    /// The counters contradict each other, so a derived count was clamped to zero.
    pub went_negative: bool,
}

impl Counts {
    /// Adds other counts of the same function. Their culprits are left to be merged.
    pub(crate) fn add(&mut self, other: &Self, scale: Scale) {
        let scaled = |range: Interval| Interval {
            low: scale.apply(range.low),
            high: if range.is_bounded() {
                scale.apply(range.high)
            } else {
                range.high
            },
        };
        let add = |sum: &mut u64, count: u64| *sum = sum.saturating_add(scale.apply(count));
        let add_ranged =
            |sum: &mut u64, count, at, ranges: &mut BTreeMap<_, _>, more: &BTreeMap<_, _>| {
                if ranges.contains_key(&at) || more.contains_key(&at) {
                    let more = more.get(&at).copied().unwrap_or(Interval::exactly(count));
                    let range = ranges.entry(at).or_insert(Interval::exactly(*sum));
                    *range = *range + scaled(more);
                }
                add(sum, count);
            };
        let (ranges, more) = (&mut self.ranges, &other.ranges);
        for (sums, counts, ranges, more) in [
            (
                &mut self.blocks,
                &other.blocks,
                &mut ranges.blocks,
                &more.blocks,
            ),
            (
                &mut self.edges,
                &other.edges,
                &mut ranges.edges,
                &more.edges,
            ),
        ] {
            for (at, pair) in sums.iter_mut().zip(counts).enumerate() {
                if let (Some(sum), &Some(count)) = pair {
                    add_ranged(sum, count, at, ranges, more);
                }
            }
        }
        for (at, pair) in self.selects.iter_mut().zip(&other.selects).enumerate() {
            match pair {
                (Some(sums), Some(counts)) => {
                    add(&mut sums[0], counts[0]);
                    add_ranged(
                        &mut sums[1],
                        counts[1],
                        at,
                        &mut ranges.selects,
                        &more.selects,
                    );
                }
                (sums, _) => *sums = None,
            }
        }
        if let (Some(sum), Some(count)) = (&mut self.entries, other.entries) {
            add(sum, count);
        }
        ranges
            .culprits
            .extend(more.culprits.iter().map(|it| Culprit {
                times: scaled(it.times),
                ..*it
            }));
        self.went_negative |= other.went_negative;
    }

    pub fn block(&self, block: usize) -> Option<Bounded> {
        Some(Bounded::new(
            self.blocks[block]?,
            self.ranges.blocks.get(&block).copied(),
        ))
    }

    pub fn edge(&self, edge: usize) -> Option<Bounded> {
        Some(Bounded::new(
            self.edges[edge]?,
            self.ranges.edges.get(&edge).copied(),
        ))
    }

    /// Whether the block is known not to have run.
    pub fn never_ran(&self, block: usize) -> bool {
        self.block(block).is_some_and(Bounded::is_zero)
    }

    /// How far off the counts of a block's successors can be, together.
    pub fn arms_margin(&self, graph: &Graph, block: usize) -> u64 {
        let ranged = self.ranges.edges.range(graph.outgoing(block));
        let margins = ranged.map(|(&edge, range)| range.margin(self.edges[edge].unwrap_or(0)));
        margins.fold(0, u64::saturating_add)
    }

    /// The counts of a block's successors, if all are known.
    pub fn arms(&self, graph: &Graph, block: usize) -> Option<Vec<u64>> {
        self.edges[graph.outgoing(block)].iter().copied().collect()
    }
}
