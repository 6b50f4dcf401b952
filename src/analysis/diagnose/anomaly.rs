//! The signs that a function's counts are wrong, although the profile fits it.

use super::balance::Imbalance;
use crate::analysis::counts::{Verdict, overcalled_blocks, plain_calls};
use crate::analysis::model::{
    CounterSet, Counts, FunctionId, ProfileKind, Program, UNREACHABLE_COUNT, scale_of,
};
use crate::ir::BlockId;
use crate::profile::Weighting;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CountAnomaly {
    /// A counter or a sum holds this.
    Overflow(u64),
    /// The `llvm` weighting takes a counter past 64 bits.
    Wraps,
    Negative,
    /// A call in this block was made more often than the block ran.
    Overcalled(BlockId),
    /// Blocks ran, but not the entry.
    NeverEntered,
    Unbalanced(Imbalance),
    /// Threads may have overwritten each other's increments.
    Raced,
    /// It may have run before a `fork`, which each process then counts.
    Repeated,
    /// It may have been left early, and the program's counts contradict each other.
    Contradicted,
    /// It may have been left early, and working that out is over the limit.
    TooLarge,
}

impl Program {
    /// `counts` are those of `counter_sets` under `weighting`.
    pub fn anomaly(
        &self,
        id: FunctionId,
        counter_sets: &[CounterSet],
        counts: &Counts,
        weighting: Weighting,
    ) -> Option<CountAnomaly> {
        self.functions[id].cfg()?;
        let most = counts.blocks.values().flatten().copied().max().unwrap_or(0);
        let counters = self
            .summands(counter_sets)
            .flat_map(|(_, counters)| counters);
        let highest = counters.copied().fold(most, u64::max);
        match self.profile_kind {
            ProfileKind::Contextual if weighting == Weighting::Llvm && self.wraps(counter_sets) => {
                Some(CountAnomaly::Wraps)
            }
            _ if highest >= UNREACHABLE_COUNT => Some(CountAnomaly::Overflow(highest)),
            _ => (self.hazard(id, counter_sets))
                .or_else(|| self.unexplained(id, counter_sets, counts, weighting)),
        }
    }

    fn hazard(&self, id: FunctionId, counter_sets: &[CounterSet]) -> Option<CountAnomaly> {
        let is_shared =
            |it: &CounterSet| matches!(it, CounterSet::Flat { .. } | CounterSet::Classic(_));
        match self.hazards() {
            it if it.raced.contains(&id) && counter_sets.iter().any(is_shared) => {
                Some(CountAnomaly::Raced)
            }
            it => it.repeated.contains(&id).then_some(CountAnomaly::Repeated),
        }
    }

    fn unexplained(
        &self,
        id: FunctionId,
        counter_sets: &[CounterSet],
        counts: &Counts,
        weighting: Weighting,
    ) -> Option<CountAnomaly> {
        let exits = self.exits();
        let unsettled = match exits.verdict {
            _ if weighting == Weighting::Llvm => {
                return self.flow_anomaly(id, counter_sets, counts);
            }
            _ if counts.went_negative => return Some(CountAnomaly::Negative),
            Verdict::Consistent => return None,
            Verdict::Contradicted => CountAnomaly::Contradicted,
            Verdict::TooLarge => CountAnomaly::TooLarge,
        };
        let is_unsettled = counter_sets.iter().any(|it| exits.unsettled.contains(it));
        (is_unsettled.then_some(unsettled)).or_else(|| self.flow_anomaly(id, counter_sets, counts))
    }

    /// A sign that not every call returned once, or that counts were lost.
    pub(crate) fn flow_anomaly(
        &self,
        id: FunctionId,
        counter_sets: &[CounterSet],
        counts: &Counts,
    ) -> Option<CountAnomaly> {
        let cfg = self.functions[id].cfg()?;
        let has_run = || counts.blocks.values().any(|&count| count > Some(0));
        match self.profile_kind {
            _ if counts.went_negative => Some(CountAnomaly::Negative),
            ProfileKind::Contextual => overcalled_blocks(self, cfg, counter_sets)
                .first()
                .copied()
                .map(CountAnomaly::Overcalled),
            ProfileKind::Classic if counts.entries == Some(0) && has_run() => {
                Some(CountAnomaly::NeverEntered)
            }
            ProfileKind::Classic => (self.overcalled(id, counts))
                .or_else(|| self.imbalance(id).map(CountAnomaly::Unbalanced)),
            ProfileKind::Weights | ProfileKind::Nothing | ProfileKind::Samples => None,
        }
    }

    pub(crate) fn wraps(&self, counter_sets: &[CounterSet]) -> bool {
        let mut sums: Vec<u128> = Vec::new();
        for (root, counters) in self.summands(counter_sets) {
            let scale = u128::from(scale_of(&self.profile, root, Weighting::Llvm).apply(1));
            sums.resize(sums.len().max(counters.len()), 0);
            for (sum, &counter) in sums.iter_mut().zip(counters) {
                *sum = sum.saturating_add(scale * u128::from(counter));
            }
        }
        sums.iter().any(|&sum| sum > u128::from(u64::MAX))
    }

    fn overcalled(&self, id: FunctionId, counts: &Counts) -> Option<CountAnomaly> {
        // The optimiser may have copied a call, and the copies share their targets.
        self.functions[id].cfg().filter(|cfg| !cfg.is_late)?;
        let call = plain_calls(self, id).into_iter().find(|call| {
            let made: u128 = call.targets.iter().map(|target| u128::from(target.1)).sum();
            counts.blocks[call.block].is_some_and(|ran| made > u128::from(ran))
        });
        call.map(|call| CountAnomaly::Overcalled(call.block))
    }
}
