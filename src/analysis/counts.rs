//! Block, edge and select counts, for any set of a function's contexts.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::cost::Cost;
use super::function_cfg::FunctionCfg;
use super::program::Program;
use super::ranges::{Bounded, Culprit, Ranges};
use super::sums::scale_of;
use crate::flow::{Graph, Interval};
use crate::guid::Guid;
use crate::ir::{Body, Module};
use crate::pgo::BlockFrequencyInfo;
use crate::profile::ctx::ContextId;
use crate::profile::instr::InstrProfRecord;
use crate::profile::{Profile, Scale, Weighting};

/// The denominator of LLVM's probabilities.
const CERTAIN: u64 = 1 << 31;

/// One list of counters in a profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CounterSet {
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

impl CounterSet {
    pub(super) fn all_outside(profile: &Profile) -> impl Iterator<Item = Self> {
        let unhandled = (profile.contexts().roots().iter().zip(0..)).flat_map(|(under, root)| {
            (0..under.unhandled.len()).map(move |record| Self::Unhandled { root, record })
        });
        unhandled
            .chain((0..profile.contexts().flat_records().len()).map(|record| Self::Flat { record }))
    }

    pub(super) fn guid(self, profile: &Profile) -> Guid {
        match self {
            Self::Context(context) => profile.contexts().guid(context),
            Self::Unhandled { root, record } => {
                profile.contexts().roots()[root].unhandled[record].guid
            }
            Self::Flat { record } => profile.contexts().flat_records()[record].guid,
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
            Self::Context(context) => profile.contexts().counters(context),
            Self::Unhandled { root, record } => {
                &profile.contexts().roots()[root].unhandled[record].counters
            }
            Self::Flat { record } => &profile.contexts().flat_records()[record].counters,
            Self::Classic(record) => &profile.classic_records()[record].counters,
        }
    }

    pub fn classic(self, profile: &Profile) -> Option<&InstrProfRecord> {
        match self {
            Self::Classic(record) => profile.classic_records().get(record),
            _ => None,
        }
    }

    pub fn root(self, profile: &Profile) -> Option<usize> {
        match self {
            Self::Context(context) => Some(profile.contexts().root_of(context)),
            Self::Unhandled { root, .. } => Some(root),
            Self::Flat { .. } | Self::Classic(_) => None,
        }
    }

    /// Whether its root was entered more often than was recorded.
    pub fn is_sampled(self, profile: &Profile) -> bool {
        self.scale(profile, Weighting::Estimated) != Scale::default()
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
    /// By the edges of [`FunctionCfg::graph`].
    pub edges: Vec<Option<u64>>,
    /// How often each of [`FunctionCfg::selects`] took its true value, and its false one.
    pub selects: Vec<Option<[u64; 2]>>,
    /// A count that has a range is the solved one, clamped to it.
    pub ranges: Ranges,
    /// The counters contradict each other, so a derived count was clamped to zero.
    pub went_negative: bool,
}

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

    pub(super) fn infer(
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

    /// Adds other counts of the same function. Their culprits are left to be merged.
    fn add(&mut self, other: &Self, scale: Scale) {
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

    /// Each block's count times its size.
    pub fn cost(&self, cfg: &FunctionCfg) -> Cost {
        let blocks = cfg.sizes.iter().enumerate();
        blocks
            .map(|(block, &size)| Cost::of(self.block(block), size))
            .sum()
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

/// `count` times a fraction, to the nearest.
fn part(count: u64, share: u64, whole: u64) -> u64 {
    let (share, whole) = (u128::from(share.min(whole)), u128::from(whole));
    ((u128::from(count) * share + whole / 2) / whole) as u64
}

impl Program {
    /// The counts over some counter sets of the function that has this graph. Under the `llvm` weighting
    /// they are what LLVM solves, which takes every call to return.
    pub fn counts(
        &self,
        cfg: &FunctionCfg,
        counter_sets: &[CounterSet],
        weighting: Weighting,
    ) -> Counts {
        let corrected = match weighting {
            Weighting::Llvm => return self.solved(cfg, counter_sets, weighting),
            _ => &self.exits().corrected,
        };
        if !counter_sets.iter().any(|it| corrected.contains_key(it)) {
            return self.solved(cfg, counter_sets, weighting);
        }
        let (special, plain): (Vec<CounterSet>, Vec<CounterSet>) = counter_sets
            .iter()
            .partition(|&it| corrected.contains_key(it));
        let mut total = self.solved(cfg, &plain, weighting);
        for counter_set in special {
            total.add(
                &corrected[&counter_set],
                counter_set.scale(&self.profile, weighting),
            );
        }
        total.ranges.merge_culprits();
        total
    }

    /// The same, on the assumption that every call returns.
    pub fn solved(
        &self,
        cfg: &FunctionCfg,
        counter_sets: &[CounterSet],
        weighting: Weighting,
    ) -> Counts {
        if let Some(counts) = &cfg.inferred {
            return counts.clone();
        }
        if weighting != Weighting::Estimated || !self.profile.contexts().has_sampled_root() {
            return Counts::solve(cfg, &self.counters(counter_sets, weighting), weighting);
        }
        // An estimate is rounded, and the difference of rounded counters could fall below zero.
        let mut total = Counts::solve(cfg, &[], weighting);
        for (scale, counters) in self.sum_by_root(counter_sets, weighting, usize::MAX) {
            total.add(&Counts::solve(cfg, &counters, weighting), scale);
        }
        total
    }
}
