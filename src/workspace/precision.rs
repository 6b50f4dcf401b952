//! How far a sum of counts can be trusted.

use std::collections::BTreeSet;

use serde::Serialize;

use super::focus::{Focus, problem};
use super::lookup::Run;
use super::snapshot::Snapshot;
use super::warnings::doubt;
use crate::analysis::Counts;
use crate::analysis::sampling_error::LEAST_TELLING;
use crate::analysis::{Bounded, Cost, CounterSet};
use crate::draw::number::counted;
use crate::draw::number::{grouped, total};
use crate::flow::Interval;
use crate::ir::BlockId;
use crate::profile::Weighting;

/// How far a cost or a loss can be trusted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Precision {
    /// Some of its counts are ranges.
    pub is_ranged: bool,
    /// The most by which those can put it off, either way. For samples, its margin at 95% confidence.
    pub margin: u64,
    /// It is scaled up from the entries that one thread at a time recorded.
    pub is_estimated: bool,
    /// Its counts may have been lost or repeated, by an amount that is not known.
    pub is_in_doubt: bool,
    /// It rests on a sample profile, and is in units of samples.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_sampled: bool,
}

/// One count as the reports give it.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct ReportedCount {
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u64>,
}

impl ReportedCount {
    /// No one number stands for a range that is wider than `widest`.
    pub fn new(count: Option<u64>, range: Option<Interval>, widest: u64) -> Self {
        match range {
            Some(range) if !range.is_bounded() || range.width() > widest => Self {
                at_least: Some(range.low),
                at_most: range.is_bounded().then_some(range.high),
                ..Self::default()
            },
            _ => Self {
                count,
                low: range.map(|it| it.low),
                high: range.map(|it| it.high),
                ..Self::default()
            },
        }
    }
}

impl Focus<'_> {
    /// See [`ReportedCount::new`]. An estimate scales its ranges too, so any width will do.
    pub fn widest_range(&self) -> u64 {
        let counts = self.counts.as_ref().filter(|it| !it.ranges.is_empty());
        let counts = counts.filter(|_| !self.is_estimated());
        counts.map_or(u64::MAX, |it| self.run.widest_range(it))
    }

    /// For a sum of these counts.
    pub fn precision(&self, sum: Cost) -> Precision {
        Precision {
            is_sampled: self.run.profile_kind.is_sampled(),
            is_ranged: sum.is_ranged() && !self.run.profile_kind.is_sampled(),
            margin: sum.margin,
            is_estimated: self.is_estimated(),
            is_in_doubt: self.misgiving().is_some(),
        }
    }

    /// Why its counts may be off by an amount that is not known.
    pub fn misgiving(&self) -> Option<String> {
        self.counts.as_ref()?;
        problem(self.function()).or_else(|| doubt(self))
    }

    pub fn bounded_entries(&self) -> Option<Bounded> {
        let entry = self.counts.as_ref().and_then(|it| it.block(BlockId::ENTRY));
        Some(Bounded::new(
            self.entries()?,
            entry.and_then(Bounded::inexact),
        ))
    }

    pub fn is_estimated(&self) -> bool {
        let profile = &self.run.profile;
        self.run.effective(self.weighting) == Weighting::Estimated
            && self.counter_sets.iter().any(|it| it.is_sampled(profile))
    }

    /// Says so if the counts cover only some entries of their roots, or rest on very few samples.
    pub fn sampling(&self) -> Option<String> {
        if let Some(most) = self.counts.as_ref().and_then(Counts::most_samples) {
            return match most {
                0 => {
                    Some("no sample landed here, which does not show that it never ran".to_owned())
                }
                1..=LEAST_TELLING => Some(format!(
                    "its busiest block has only {}, so chance may have shaped these counts",
                    counted(most, "sample")
                )),
                _ => None,
            };
        }
        let profile = &*self.run.profile;
        let sampled = self.counter_sets.iter().filter(|it| it.is_sampled(profile));
        let roots = BTreeSet::from_iter(sampled.filter_map(|it| it.root(profile)));
        describe_sampling(self.run, roots, self.weighting)
    }
}

/// Says so if the profile covers only some entries of its roots.
pub fn sampling(snapshot: &Snapshot, weighting: Weighting) -> Option<String> {
    let run = snapshot.run();
    let roots = run.contexts().roots().iter().enumerate();
    let sampled =
        roots.filter(|(_, root)| CounterSet::Context(root.context).is_sampled(&run.profile));
    describe_sampling(run, sampled.map(|it| it.0).collect(), weighting)
}

fn describe_sampling(run: &Run, roots: BTreeSet<usize>, weighting: Weighting) -> Option<String> {
    let (profile, all_roots) = (run.contexts(), run.contexts().roots());
    let recorded = grouped(total(
        roots
            .iter()
            .map(|&it| profile.entries(all_roots[it].context)),
    ));
    let all = grouped(total(roots.iter().map(|&it| all_roots[it].total_entries)));
    let cause = match roots.len() {
        0 => return None,
        1 => format!(
            "threads met in their root, and the profile records {recorded} of its {all} entries"
        ),
        count => format!(
            "threads met in {count} roots, and the profile records {recorded} of their {all} entries"
        ),
    };
    match weighting {
        Weighting::Estimated => Some(format!(
            "counts are estimates, scaled up from a sample: {cause}"
        )),
        Weighting::Observed => Some(format!(
            "counts are only a sample, which the estimated weighting scales up: {cause}"
        )),
        Weighting::Llvm => None,
    }
}
