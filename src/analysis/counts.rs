//! Block, edge and select counts, for any set of a function's contexts.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::cost::Cost;
use super::odds::Odds;
use super::program::Program;
use super::shape::Shape;
use super::sums::scale_of;
use crate::flow::Graph;
use crate::guid::Guid;
use crate::ir::{Body, Module};
use crate::profile::classic::ClassicRecord;
use crate::profile::{ContextId, Profile, Scale, Weighting};

/// The denominator of LLVM's probabilities.
const CERTAIN: u64 = 1 << 31;

/// One list of counters in a profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    Context(ContextId),
    Unhandled {
        root: usize,
        record: usize,
    },
    Flat {
        record: usize,
    },
    /// A position in a classic profile's records.
    Classic(usize),
}

impl Sample {
    pub(super) fn all_outside(profile: &Profile) -> impl Iterator<Item = Self> {
        let unhandled = (profile.roots().iter().zip(0..)).flat_map(|(under, root)| {
            (0..under.unhandled.len()).map(move |record| Self::Unhandled { root, record })
        });
        unhandled.chain((0..profile.flat_records().len()).map(|record| Self::Flat { record }))
    }

    pub(super) fn guid(self, profile: &Profile) -> Guid {
        match self {
            Self::Context(context) => profile.guid(context),
            Self::Unhandled { root, record } => profile.roots()[root].unhandled[record].guid,
            Self::Flat { record } => profile.flat_records()[record].guid,
            Self::Classic(record) => profile.classic_records()[record].guid,
        }
    }

    pub fn context(self) -> Option<ContextId> {
        match self {
            Self::Context(context) => Some(context),
            _ => None,
        }
    }

    pub fn counters(self, profile: &Profile) -> &[u64] {
        match self {
            Self::Context(context) => profile.counters(context),
            Self::Unhandled { root, record } => &profile.roots()[root].unhandled[record].counters,
            Self::Flat { record } => &profile.flat_records()[record].counters,
            Self::Classic(record) => &profile.classic_records()[record].counters,
        }
    }

    pub fn classic(self, profile: &Profile) -> Option<&ClassicRecord> {
        match self {
            Self::Classic(record) => profile.classic_records().get(record),
            _ => None,
        }
    }

    pub(super) fn root(self, profile: &Profile) -> Option<usize> {
        match self {
            Self::Context(context) => Some(profile.root_of(context)),
            Self::Unhandled { root, .. } => Some(root),
            Self::Flat { .. } | Self::Classic(_) => None,
        }
    }

    pub fn scale(self, profile: &Profile, weighting: Weighting) -> Scale {
        scale_of(profile, self.root(profile), weighting)
    }
}

/// What a count rests on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// It is read from a counter.
    Measured,
    /// It is solved from counters, on the assumption that control leaves each block by an edge.
    Derived,
    /// It is what LLVM makes of the IR's entry count and branch weights, and of its own guesses
    /// where a branch has none; or it rests on counters that irheat placed as LLVM would.
    Inferred,
    /// The counters do not determine it.
    Unknown,
}

/// `None` stands for a count that the counters do not determine. Links hold these fields by name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub entries: Option<u64>,
    pub blocks: Vec<Option<u64>>,
    /// By the edges of [`Shape::graph`].
    pub edges: Vec<Option<u64>>,
    /// How often each of [`Shape::selects`] took its true value, and its false one.
    pub selects: Vec<Option<[u64; 2]>>,
    /// The counters contradict each other, so a derived count was clamped to zero.
    #[serde(skip)]
    pub went_negative: bool,
}

impl Counts {
    pub fn solve(shape: &Shape, counters: &[u64], weighting: Weighting) -> Self {
        let flow = shape.solve(counters, |a, b| weighting.add(a, b));
        let blocks: Vec<Option<u64>> = (flow.nodes.into_iter().enumerate())
            .map(|(block, count)| shape.knows_block(block).then_some(count))
            .collect();
        let selects = shape.selects.iter().map(|select| {
            let taken = counters.get(select.counter?).copied().unwrap_or(0);
            Some([taken, blocks[select.block]?.saturating_sub(taken)])
        });
        Self {
            entries: match shape.is_contextual {
                true => Some(counters.first().copied().unwrap_or(0)),
                false => blocks[0],
            },
            selects: selects.collect(),
            blocks,
            edges: (flow.edges.into_iter().enumerate())
                .map(|(edge, count)| shape.knows_edge(edge).then_some(count))
                .collect(),
            went_negative: flow.went_negative,
        }
    }

    pub(super) fn infer(
        module: &Module,
        body: &Body,
        shape: &Shape,
        odds: &Odds,
        entries: u64,
    ) -> Self {
        let blocks: Vec<u64> = (0..body.blocks.len())
            .map(|block| odds.count(block, entries))
            .collect();
        let mut probabilities = odds.probabilities.iter();
        let mut edges = Vec::new();
        for (position, block) in body.blocks.iter().enumerate() {
            let mut shares: HashMap<usize, u64> = HashMap::new();
            for (&successor, probability) in block.successors.iter().zip(&mut probabilities) {
                *shares.entry(successor).or_default() += u64::from(probability.numerator());
            }
            let count = |successor| Some(part(blocks[position], shares[&successor], CERTAIN));
            edges.extend(shape.graph.successors(position).map(count));
        }
        let selects = shape.selects.iter().map(|select| {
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
            went_negative: false,
        }
    }

    fn values(&mut self) -> impl Iterator<Item = &mut u64> {
        let flows = self.blocks.iter_mut().chain(&mut self.edges).flatten();
        let selects = self.selects.iter_mut().flatten().flatten();
        flows.chain(selects).chain(&mut self.entries)
    }

    /// Each block's count times its size.
    pub fn cost(&self, shape: &Shape) -> Cost {
        let blocks = self.blocks.iter().zip(&shape.sizes);
        blocks.map(|(&count, &size)| Cost::of(count, size)).sum()
    }

    /// The counts of a block's successors, if all are known.
    pub fn arms(&self, graph: &Graph, block: usize) -> Option<Vec<u64>> {
        self.edges[graph.outgoing(block)].iter().copied().collect()
    }
}

/// `count` times a fraction, to the nearest.
fn part(count: u64, share: u64, whole: u64) -> u64 {
    let (share, whole) = (u128::from(share.min(whole)), u128::from(whole));
    ((u128::from(count) * share + whole / 2) / whole) as u64
}

impl Program {
    /// The counts over some samples of the function that has this shape.
    pub fn counts(&self, shape: &Shape, samples: &[Sample], weighting: Weighting) -> Counts {
        if let Some(counts) = &shape.inferred {
            return counts.clone();
        }
        if weighting != Weighting::Estimated {
            return Counts::solve(shape, &self.counters(samples, weighting), weighting);
        }
        // An estimate is rounded, and the difference of rounded counters could fall below zero.
        let mut total = Counts::solve(shape, &[], weighting);
        for (scale, counters) in self.sum_by_root(samples, weighting, usize::MAX) {
            let mut part = Counts::solve(shape, &counters, weighting);
            total.went_negative |= part.went_negative;
            for (sum, count) in total.values().zip(part.values()) {
                *sum = sum.saturating_add(scale.apply(*count));
            }
        }
        total
    }
}
