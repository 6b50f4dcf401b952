//! The trip counts that caption loops.

use super::Diagram;
use super::number::{self, compact, share};
use super::ranged::about;
use crate::analysis::{Bounded, Counts};

const LEAST_SAMPLED_ENTRIES: u64 = 30;

/// How often a loop's header ran for each time that the loop was entered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trips {
    Unknown,
    NotEntered,
    NotSampled,
    /// With whether it is made from ranges.
    Mean(f64, bool),
}

impl Trips {
    pub fn caption(self) -> String {
        match self {
            Self::Unknown => "loop, trips unknown".to_owned(),
            Self::NotEntered => "loop, not entered".to_owned(),
            Self::NotSampled => "loop, no samples".to_owned(),
            Self::Mean(..) => format!("loop × {}", self.figure()),
        }
    }

    pub fn figure(self) -> String {
        match self {
            Self::Unknown => number::count(None),
            Self::NotEntered | Self::NotSampled => "0".to_owned(),
            Self::Mean(mean, is_ranged) => about(is_ranged, compact(mean)),
        }
    }
}

impl Diagram {
    pub(super) fn trips(
        &self,
        counts: &Counts,
        links: &[Option<Bounded>],
    ) -> impl Iterator<Item = Trips> {
        let mut entries = vec![Some(Bounded::default()); self.loops.len()];
        for (edge, &count) in self.graph.edges().iter().zip(links) {
            let around =
                std::iter::successors(self.loops.innermost(edge.to), |&id| self.loops.parent(id));
            for id in around.take_while(|&id| !self.loops.contains(id, edge.from)) {
                entries[id] = [entries[id], count].into_iter().sum();
            }
        }
        let trips = |(id, entries): (usize, Option<Bounded>)| {
            let header = self.figure.nodes[self.loops.header(id)].block;
            match counts.block(header).zip(entries) {
                Some((runs, _)) if runs.is_zero() && counts.is_sampled() => Trips::NotSampled,
                Some((runs, _)) if runs.is_zero() => Trips::NotEntered,
                // The few entries that a sampler sees say little of a long loop's trips.
                Some((_, entries))
                    if counts.is_sampled() && entries.count < LEAST_SAMPLED_ENTRIES =>
                {
                    Trips::Unknown
                }
                Some((runs, entries @ Bounded { count: 1.., .. })) => Trips::Mean(
                    share(runs.count, entries.count),
                    !(runs + entries).is_exact() || counts.is_sampled(),
                ),
                _ => Trips::Unknown,
            }
        };
        entries.into_iter().enumerate().map(trips)
    }
}
