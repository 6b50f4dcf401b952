//! Sums of a function's counters over its counter sets.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;

use crate::analysis::model::{
    CounterSet, FunctionCfg, FunctionId, OWN_SAMPLES, Program, Scope, UNREACHABLE_COUNT, scale_of,
};
use crate::digits::total;
use crate::profile::{Scale, Weighting};

/// By root. Flat and classic records have none.
type RootSums = BTreeMap<Option<usize>, Vec<u64>>;

impl Program {
    /// Unless threads met in a root, an estimate is just what was observed.
    pub fn effective(&self, weighting: Weighting) -> Weighting {
        match weighting {
            Weighting::Estimated if !self.contexts().has_sampled_root() => Weighting::Observed,
            _ => weighting,
        }
    }

    /// The sum of counter 0, which in a contextual profile counts the entries.
    pub fn entries(&self, counter_sets: &[CounterSet], weighting: Weighting) -> u64 {
        let parts = self.sum_by_root(counter_sets, weighting, 1).into_iter();
        parts.fold(0, |sum, (scale, counters)| {
            weighting.add(sum, scale.apply(counters[0]))
        })
    }

    /// Each counter, summed over the counter sets.
    pub fn counters(&self, counter_sets: &[CounterSet], weighting: Weighting) -> Vec<u64> {
        let mut flat = Vec::new();
        for (scale, counters) in self.sum_by_root(counter_sets, weighting, usize::MAX) {
            let scaled = counters.into_iter().map(|counter| scale.apply(counter));
            weighting.accumulate(&mut flat, scaled);
        }
        flat
    }

    /// The sum of all of a function's counters or samples: how hot it is, as far as the profile alone can tell.
    pub fn increments(&self, id: FunctionId) -> u64 {
        self.volume(&self.counter_sets(id, &Scope::Whole), Weighting::Observed)
    }

    /// The same for some counter sets.
    pub fn volume(&self, counter_sets: &[CounterSet], weighting: Weighting) -> u64 {
        let first = if self.profile_kind.is_sampled() {
            OWN_SAMPLES
        } else {
            0
        };
        total(
            self.counters(counter_sets, weighting)
                .into_iter()
                .skip(first),
        )
    }

    /// Those of a function that fits, less the samples that land on no instruction.
    pub fn placed_increments(&self, id: FunctionId) -> u64 {
        let unplaced = |cfg: &FunctionCfg| Some(cfg.sampled.as_ref()?.unplaced.as_ref()?.0);
        let placed = |cfg| {
            self.increments(id)
                .saturating_sub(unplaced(cfg).unwrap_or(0))
        };
        self.functions[id].cfg().map_or(0, placed)
    }

    /// Sums the first `limit` counters.
    pub(crate) fn sum_by_root(
        &self,
        counter_sets: &[CounterSet],
        weighting: Weighting,
        limit: usize,
    ) -> Vec<(Scale, Vec<u64>)> {
        let mut sums = RootSums::new();
        for (root, counters) in self.summands(counter_sets) {
            let counters = counters.iter().take(limit).copied();
            weighting.accumulate(sums.entry(root).or_default(), counters);
        }
        let scaled = |(root, sum)| (scale_of(&self.profile, root, weighting), sum);
        sums.into_iter().map(scaled).collect()
    }

    /// Lists of counters, each with its root, that add up as these counter sets do. Most questions are
    /// about all of one function's, and get sums that are kept, unless those are near overflow.
    pub(crate) fn summands(
        &self,
        counter_sets: &[CounterSet],
    ) -> impl Iterator<Item = (Option<usize>, &[u64])> {
        let kept = (self.function_with_just(counter_sets))
            .map(|id| &self.analysis(Self::sum_all)[id.index()])
            .filter(|sums| sums.values().flatten().all(|&sum| sum < UNREACHABLE_COUNT));
        let single = if kept.is_some() { &[] } else { counter_sets };
        let single = single
            .iter()
            .map(|it| (it.root(&self.profile), it.counters(&self.profile)));
        let kept = kept.into_iter().flatten();
        single.chain(kept.map(|(&root, sum)| (root, &sum[..])))
    }

    /// The function that has contexts, and these counter sets and no others.
    pub(super) fn function_with_just(&self, counter_sets: &[CounterSet]) -> Option<FunctionId> {
        let id = self.function_of(counter_sets.first()?.context()?);
        (self.functions[id].counter_sets())
            .eq(counter_sets.iter().copied())
            .then_some(id)
    }

    /// In the profile's own order, as a function's contexts lie far apart in memory.
    pub(crate) fn all_counter_sets(&self) -> impl Iterator<Item = (FunctionId, CounterSet)> {
        let inside =
            (self.contexts().preorder()).map(|it| (self.function_of(it), CounterSet::Context(it)));
        let outside = (self.functions.iter())
            .flat_map(|(id, function)| function.outside.iter().map(move |&it| (id, it)));
        inside.chain(outside)
    }

    fn sum_all(&self) -> Vec<RootSums> {
        let profile = &*self.profile;
        let mut sums = vec![RootSums::new(); self.functions.len()];
        for (id, counter_set) in self.all_counter_sets() {
            let sum = sums[id.index()]
                .entry(counter_set.root(profile))
                .or_default();
            Weighting::Observed.accumulate(sum, counter_set.counters(profile).iter().copied());
        }
        sums
    }
}
