//! A function's samples by context, and the counts that LLVM's loader infers from any sum of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use super::counter_set::CounterSet;
use super::counts::Counts;
use super::ranges::Ranges;
use crate::guid::Guid;
use crate::ir::ByBlock;
use crate::lean::require_whole;
use crate::pgo::sample_loader::{Place, Role, SampleLoader, SampleLocations};
use crate::profile::ctx::ContextId;

/// A sampled context has two counters: its entries, and the sum of its own samples.
pub(crate) const OWN_SAMPLES: usize = 1;

/// One function in one context, with whatever its IR has inlined.
#[derive(Debug, Clone, Default)]
pub(crate) struct ContextSamples {
    pub entries: u64,
    /// A place that is missing is unknown, which is not zero.
    pub lines: BTreeMap<Place, u64>,
}

/// Calls that were sampled, but whose callee has its samples in another context.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Unfollowed {
    pub site: u32,
    pub callee: Guid,
    pub calls: u64,
}

#[derive(Debug)]
pub struct SampledCfg {
    loader: SampleLoader,
    locations: Arc<SampleLocations>,
    by_context: HashMap<ContextId, ContextSamples>,
    selects: usize,
    /// With whether it is over the limit for minimum-cost flow.
    whole: OnceLock<(Counts, bool)>,
    /// The samples that land on no instruction, and where most of them are.
    pub(crate) unplaced: Option<(u64, String)>,
}

impl SampledCfg {
    pub(crate) fn new(
        (loader, locations): (SampleLoader, Arc<SampleLocations>),
        by_context: HashMap<ContextId, ContextSamples>,
        selects: usize,
    ) -> Self {
        Self {
            loader,
            locations,
            by_context,
            selects,
            whole: OnceLock::new(),
            unplaced: None,
        }
    }

    pub fn uses_flow(&self) -> bool {
        self.loader.uses_flow()
    }

    /// Whether its counts are propagated, as minimum-cost flow would take too long.
    pub fn is_over_limit(&self) -> bool {
        self.whole().1
    }

    fn whole(&self) -> &(Counts, bool) {
        (self.whole).get_or_init(|| self.infer(&sum(self.by_context.values()), self.uses_flow()))
    }

    fn over(&self, counter_sets: &[CounterSet]) -> ContextSamples {
        sum(counter_sets
            .iter()
            .filter_map(|it| self.by_context.get(&it.context()?)))
    }

    pub(crate) fn counts(&self, counter_sets: &[CounterSet]) -> Counts {
        require_whole();
        match counter_sets.len() == self.by_context.len() {
            true => self.whole().0.clone(),
            false => {
                self.infer(&self.over(counter_sets), !self.is_over_limit())
                    .0
            }
        }
    }

    /// By block, with nothing inferred.
    pub(crate) fn samples(&self, counter_sets: &[CounterSet]) -> ByBlock<Option<u64>> {
        require_whole();
        self.recorded(&self.over(counter_sets))
    }

    /// The probe of a call loses its samples to the callee when a profile is nested, so only a
    /// block's own probes count here.
    fn recorded(&self, samples: &ContextSamples) -> ByBlock<Option<u64>> {
        let mut blocks = ByBlock::from(vec![None; self.loader.graph.node_count()]);
        for (spot, samples) in self.locations.landings(&samples.lines) {
            let share = match (spot.role, spot.factor) {
                (Role::Silent, _) | (Role::Call, Some(_)) => continue,
                (_, Some(..1.0)) => spot.weight(samples),
                _ => samples,
            };
            blocks[spot.block] = blocks[spot.block].max(Some(share));
        }
        blocks
    }

    fn infer(&self, samples: &ContextSamples, may_use_flow: bool) -> (Counts, bool) {
        let graph = &self.loader.graph;
        let landings = self.locations.landings(&samples.lines);
        let own = landings.map(|(spot, samples)| (spot, samples.div_ceil(spot.copies)));
        let weights = SampleLocations::block_weights(graph.node_count(), own);
        let (mut blocks, mut edges, mut has_failed) =
            (vec![0; weights.len()], vec![0; graph.edges().len()], false);
        // LLVM would still count one entry.
        if weights.iter().any(|&it| it > Some(0)) {
            let inferred = (may_use_flow || !self.uses_flow())
                .then(|| self.loader.infer(&weights, samples.entries).ok());
            has_failed = inferred == Some(None);
            let inferred = inferred
                .flatten()
                .unwrap_or_else(|| self.loader.propagate(&weights, samples.entries));
            (blocks, edges) = (inferred.counts, inferred.edges);
        }
        let counts = Counts {
            entries: Some(samples.entries),
            blocks: blocks.into_iter().map(Some).collect(),
            edges: edges.into_iter().map(Some).collect(),
            selects: vec![None; self.selects],
            ranges: Ranges::default(),
            went_negative: false,
            samples: Some(self.recorded(samples)),
        };
        (counts, has_failed)
    }
}

fn sum<'a>(parts: impl Iterator<Item = &'a ContextSamples>) -> ContextSamples {
    let mut sum = ContextSamples::default();
    for part in parts {
        sum.entries = sum.entries.saturating_add(part.entries);
        for (&place, &samples) in &part.lines {
            let line = sum.lines.entry(place).or_default();
            *line = line.saturating_add(samples);
        }
    }
    sum
}
