//! A function's counts, for any set of its contexts.

use crate::analysis::model::{CounterSet, Counts, FunctionCfg, FunctionId, Program, Scope};
use crate::profile::Weighting;

impl Program {
    /// Over the whole run. `None` unless the profile fits the function.
    pub(crate) fn observed(&self, id: FunctionId) -> Option<Counts> {
        let counter_sets = self.counter_sets(id, &Scope::Whole);
        Some(self.counts(
            self.functions[id].cfg()?,
            &counter_sets,
            Weighting::Observed,
        ))
    }

    /// The same, on the assumption that every call returns.
    pub(crate) fn uncorrected(&self, id: FunctionId) -> Option<Counts> {
        let counter_sets = self.counter_sets(id, &Scope::Whole);
        Some(self.solved(
            self.functions[id].cfg()?,
            &counter_sets,
            Weighting::Observed,
        ))
    }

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
        let is_corrected = |it: &&CounterSet| corrected.contains_key(it);
        let (special, plain): (Vec<_>, Vec<_>) = counter_sets.iter().partition(is_corrected);
        let mut total = self.solved(cfg, &plain, weighting);
        for counter_set in special {
            let scale = counter_set.scale(&self.profile, weighting);
            total.add(&corrected[&counter_set], scale);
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
        } else if let Some(sampled) = &cfg.sampled {
            return sampled.counts(counter_sets);
        }
        if weighting != Weighting::Estimated || !self.contexts().has_sampled_root() {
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
