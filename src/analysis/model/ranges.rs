//! Which of a function's counts may not be exact, and why.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Sum;
use std::ops::Add;

use cranelift_entity::{EntityRef, SecondaryMap};
use serde::{Deserialize, Serialize};

use super::cfg::{Cfg, EdgeId};
use crate::flow::Interval;
use crate::ir::BlockId;

/// A count, and the range that holds both it and the truth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounded {
    pub count: u64,
    pub range: Interval,
}

impl From<u64> for Bounded {
    fn from(count: u64) -> Self {
        Self::new(count, None)
    }
}

impl Bounded {
    pub fn new(count: u64, range: Option<Interval>) -> Self {
        let range = range.unwrap_or(Interval::exactly(count));
        Self { count, range }
    }

    pub fn is_exact(self) -> bool {
        self.range.is_exact()
    }

    pub fn is_zero(self) -> bool {
        self.range.high == 0
    }

    /// `None` if it is exact.
    pub fn inexact(self) -> Option<Interval> {
        (!self.is_exact()).then_some(self.range)
    }

    /// What to colour it by: what may have run must not look like what never did.
    pub fn heat(self) -> u64 {
        self.count.max(self.range.high.min(1))
    }

    pub fn less(self, count: u64) -> Self {
        Self::new(
            self.count.saturating_sub(count),
            Some(self.range.less(count)),
        )
    }

    /// Holds whichever of the two is truly the larger.
    pub fn max(self, other: Self) -> Self {
        let range = Interval {
            low: self.range.low.max(other.range.low),
            high: self.range.high.max(other.range.high),
        };
        Self::new(self.count.max(other.count), Some(range))
    }
}

impl Add for Bounded {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(
            self.count.saturating_add(other.count),
            Some(self.range + other.range),
        )
    }
}

impl Sum for Bounded {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}

/// Each range holds the true count. What is not listed is exact, or unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ranges {
    pub blocks: BTreeMap<BlockId, Interval>,
    pub edges: BTreeMap<EdgeId, Interval>,
    /// Of how often the condition was false. The other side has a counter.
    pub selects: BTreeMap<usize, Interval>,
    /// In the order of the IR.
    pub culprits: Vec<Culprit>,
}

/// An instruction from which control went straight on an unknown number of times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Culprit {
    pub block: BlockId,
    /// An index of the body's instructions.
    pub instruction: usize,
    pub disruption: Disruption,
    pub times: Interval,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disruption {
    Throws,
    /// By `exit` or `longjmp`.
    Leaves,
    /// After `longjmp` or `fork`.
    ReturnsAgain,
    /// By a signal, or by another thread's `exit`.
    Interrupted,
    /// It left a loop that kept its counts in registers.
    LosesLoop,
    NeverResumed,
    /// A coroutine handed over to another, or went back to its resumer, by no edge.
    Transfers,
}

impl Disruption {
    pub(crate) fn leaves(self) -> bool {
        !matches!(self, Self::ReturnsAgain | Self::Transfers)
    }
}

impl Ranges {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.edges.is_empty() && self.selects.is_empty()
    }

    /// Whether they can be of a function with so many blocks, edges and selects.
    pub fn fit(&self, [blocks, edges, selects]: [usize; 3]) -> bool {
        let mut named = self
            .blocks
            .keys()
            .chain(self.culprits.iter().map(|it| &it.block));
        named.all(|it| it.index() < blocks)
            && self.edges.keys().all(|it| it.index() < edges)
            && self.selects.keys().all(|&it| it < selects)
    }

    /// Those that a block's range comes from, the nearest first. What a call leaves open spreads
    /// along edges, until it meets a counter.
    pub fn culprits_of(&self, graph: &Cfg, block: BlockId) -> Vec<Culprit> {
        let mut distances: SecondaryMap<_, Option<usize>> = SecondaryMap::new();
        let mut pending = VecDeque::from([(block, 0)]);
        while let Some((node, distance)) = pending.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                let edges = graph.outgoing(node).chain(graph.incoming(node));
                let ranged = edges.filter(|it| self.edges.contains_key(it));
                let ends = ranged.flat_map(|it| [graph.source(it), graph.target(it)]);
                pending.extend(ends.map(|end| (end, distance + 1)));
            }
        }
        let mut culprits = self.culprits.clone();
        if culprits.iter().any(|it| distances[it.block].is_some()) {
            culprits.retain(|it| distances[it.block].is_some());
        }
        culprits.sort_by_key(|it| distances[it.block]);
        culprits
    }

    pub(crate) fn merge_culprits(&mut self) {
        self.culprits
            .sort_by_key(|it| (it.instruction, it.disruption));
        self.culprits.dedup_by(|later, first| {
            let is_same =
                (later.instruction, later.disruption) == (first.instruction, first.disruption);
            if is_same {
                first.times = first.times + later.times;
            }
            is_same
        });
    }
}
