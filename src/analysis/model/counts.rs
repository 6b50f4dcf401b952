//! Block, edge and select counts.

use std::collections::BTreeMap;

use cranelift_entity::{EntityRef, PrimaryMap};
use serde::{Deserialize, Serialize};

use super::cfg::{ByEdge, Cfg, EdgeId};
use super::ranges::{Bounded, Culprit, Ranges};
use crate::digits::total;
use crate::flow::Interval;
use crate::ir::{BlockId, ByBlock};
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
    /// where a branch has none; or it rests on samples, or on counters that irheat placed as LLVM would.
    Inferred,
    /// The counters do not determine it.
    Unknown,
}

/// `None` stands for a count that the counters do not determine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Counts {
    pub entries: Option<u64>,
    pub blocks: ByBlock<Option<u64>>,
    pub edges: ByEdge<Option<u64>>,
    /// How often each select took its true value, and its false one.
    pub selects: Vec<Option<[u64; 2]>>,
    /// A count that has a range is the solved one, clamped to it.
    pub ranges: Ranges,
    /// The counters contradict each other, so a derived count was clamped to zero.
    pub went_negative: bool,
    /// What a sample profile records for each block, if the counts are inferred from one. A count of
    /// zero then says that no sample shows the block, and not that it never ran.
    pub samples: Option<ByBlock<Option<u64>>>,
}

impl Counts {
    /// Adds other counts of the same function. Their culprits are left to be merged.
    pub(crate) fn add(&mut self, other: &Self, scale: Scale) {
        let add = |sum: &mut u64, count: u64| *sum = sum.saturating_add(scale.apply(count));
        let (ranges, more) = (&mut self.ranges, &other.ranges);
        add_all(
            &mut self.blocks,
            &mut ranges.blocks,
            (&other.blocks, &more.blocks),
            scale,
        );
        add_all(
            &mut self.edges,
            &mut ranges.edges,
            (&other.edges, &more.edges),
            scale,
        );
        for (at, pair) in self.selects.iter_mut().zip(&other.selects).enumerate() {
            match pair {
                (Some(sums), Some(counts)) => {
                    add(&mut sums[0], counts[0]);
                    let count = Bounded::new(counts[1], more.selects.get(&at).copied());
                    add_ranged(&mut sums[1], &mut ranges.selects, at, count, scale);
                }
                (sums, _) => *sums = None,
            }
        }
        if let (Some(sum), Some(count)) = (&mut self.entries, other.entries) {
            add(sum, count);
        }
        for it in &more.culprits {
            let times = scaled(it.times, scale);
            ranges.culprits.push(Culprit { times, ..*it });
        }
        self.went_negative |= other.went_negative;
    }

    pub fn block(&self, block: BlockId) -> Option<Bounded> {
        let range = self.ranges.blocks.get(&block).copied();
        Some(Bounded::new(self.blocks[block]?, range))
    }

    pub fn edge(&self, edge: EdgeId) -> Option<Bounded> {
        let range = self.ranges.edges.get(&edge).copied();
        Some(Bounded::new(self.edges[edge]?, range))
    }

    /// Of its busiest block, if it is sampled.
    pub fn most_samples(&self) -> Option<u64> {
        self.samples.as_ref().map(super::cfg_counts::busiest)
    }

    /// What to colour a block by. One that has samples must not look like one that has none.
    pub fn heat(&self, block: BlockId) -> Option<u64> {
        let is_seen = self.samples.as_ref().is_some_and(|it| it[block] > Some(0));
        Some(self.block(block)?.heat().max(is_seen.into()))
    }

    pub fn is_sampled(&self) -> bool {
        self.samples.is_some()
    }

    /// Whether the block is known not to have run, or for samples, is not known to have.
    pub fn never_ran(&self, block: BlockId) -> bool {
        self.heat(block) == Some(0)
    }

    /// How far off the counts of a block's successors can be, together.
    pub fn arms_margin(&self, graph: &Cfg, block: BlockId) -> u64 {
        let arms = graph.outgoing(block).filter_map(|edge| self.edge(edge));
        total(arms.map(|it| it.range.margin(it.count)))
    }

    /// The counts of a block's successors, if all are known.
    pub fn arms(&self, graph: &Cfg, block: BlockId) -> Option<Vec<u64>> {
        graph.outgoing(block).map(|it| self.edges[it]).collect()
    }
}

fn add_all<K: EntityRef + Ord>(
    sums: &mut PrimaryMap<K, Option<u64>>,
    ranges: &mut BTreeMap<K, Interval>,
    (counts, more): (&PrimaryMap<K, Option<u64>>, &BTreeMap<K, Interval>),
    scale: Scale,
) {
    for ((at, sum), &count) in sums.iter_mut().zip(counts.values()) {
        if let Some((sum, count)) = sum.as_mut().zip(count) {
            let count = Bounded::new(count, more.get(&at).copied());
            add_ranged(sum, ranges, at, count, scale);
        }
    }
}

fn add_ranged<K: Ord>(
    sum: &mut u64,
    ranges: &mut BTreeMap<K, Interval>,
    at: K,
    more: Bounded,
    scale: Scale,
) {
    if ranges.contains_key(&at) || !more.is_exact() {
        let range = ranges.entry(at).or_insert(Interval::exactly(*sum));
        *range = *range + scaled(more.range, scale);
    }
    *sum = sum.saturating_add(scale.apply(more.count));
}

fn scaled(range: Interval, scale: Scale) -> Interval {
    let [low, high] = [range.low, range.high].map(|it| scale.apply(it));
    let high = if range.is_bounded() { high } else { range.high };
    Interval { low, high }
}
