//! A function's counts, for any set of its contexts.

use crate::analysis::model::counter_set::CounterSet;
use crate::analysis::model::counts::Counts;
use crate::analysis::model::function_cfg::FunctionCfg;
use crate::analysis::model::program::Program;
use crate::profile::Weighting;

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
