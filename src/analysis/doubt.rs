//! The signs that a function's counts are wrong, although the profile fits it.

use super::balance::Imbalance;
use super::calls::{overcalled_blocks, plain_calls};
use super::catalog::FunctionId;
use super::counts::{Counts, Sample};
use super::exits::Verdict;
use super::program::{Feed, Program};
use super::sums::scale_of;
use crate::profile::Weighting;

/// No run counts this far: at ten billion a second, it would take 29 years.
pub(super) const UNREACHABLE_COUNT: u64 = 1 << 63;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// A counter or a sum holds this.
    Overflow(u64),
    /// The `llvm` weighting takes a counter past 64 bits.
    Wraps,
    Negative,
    /// A call in this block was made more often than the block ran.
    Overcalled(usize),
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
    /// `counts` are those of `samples` under `weighting`.
    pub fn sign(
        &self,
        id: FunctionId,
        samples: &[Sample],
        counts: &Counts,
        weighting: Weighting,
    ) -> Option<Sign> {
        self.functions[id].shape()?;
        let most = counts.blocks.iter().flatten().copied().max().unwrap_or(0);
        let counters = self.summands(samples).flat_map(|(_, counters)| counters);
        let highest = counters.copied().fold(most, u64::max);
        match self.feed {
            Feed::Contextual if weighting == Weighting::Llvm && self.wraps(samples) => {
                Some(Sign::Wraps)
            }
            _ if highest >= UNREACHABLE_COUNT => Some(Sign::Overflow(highest)),
            _ => (self.hazard(id, samples))
                .or_else(|| self.unexplained(id, samples, counts, weighting)),
        }
    }

    fn hazard(&self, id: FunctionId, samples: &[Sample]) -> Option<Sign> {
        let is_shared = |it: &Sample| matches!(it, Sample::Flat { .. } | Sample::Classic(_));
        let hazards = self.hazards();
        let is_raced = hazards.raced.contains(&id) && samples.iter().any(is_shared);
        (is_raced.then_some(Sign::Raced))
            .or(hazards.repeated.contains(&id).then_some(Sign::Repeated))
    }

    fn unexplained(
        &self,
        id: FunctionId,
        samples: &[Sample],
        counts: &Counts,
        weighting: Weighting,
    ) -> Option<Sign> {
        let exits = self.exits();
        let unsettled = match exits.verdict {
            _ if weighting == Weighting::Llvm => return self.flow_sign(id, samples, counts),
            _ if counts.went_negative => return Some(Sign::Negative),
            Verdict::Consistent => return None,
            Verdict::Contradicted => Sign::Contradicted,
            Verdict::TooLarge => Sign::TooLarge,
        };
        let is_unsettled = samples.iter().any(|it| exits.unsettled.contains(it));
        (is_unsettled.then_some(unsettled)).or_else(|| self.flow_sign(id, samples, counts))
    }

    /// A sign that not every call returned once, or that counts were lost.
    pub(super) fn flow_sign(
        &self,
        id: FunctionId,
        samples: &[Sample],
        counts: &Counts,
    ) -> Option<Sign> {
        let shape = self.functions[id].shape()?;
        let has_run = || counts.blocks.iter().any(|&count| count > Some(0));
        match self.feed {
            _ if counts.went_negative => Some(Sign::Negative),
            Feed::Contextual => overcalled_blocks(self, shape, samples)
                .first()
                .copied()
                .map(Sign::Overcalled),
            Feed::Classic if counts.entries == Some(0) && has_run() => Some(Sign::NeverEntered),
            Feed::Classic => {
                (self.overcalled(id, counts)).or_else(|| self.imbalance(id).map(Sign::Unbalanced))
            }
            Feed::Weights | Feed::Nothing => None,
        }
    }

    pub(super) fn wraps(&self, samples: &[Sample]) -> bool {
        let mut sums: Vec<u128> = Vec::new();
        for (root, counters) in self.summands(samples) {
            let scale = u128::from(scale_of(&self.profile, root, Weighting::Llvm).apply(1));
            sums.resize(sums.len().max(counters.len()), 0);
            for (sum, &counter) in sums.iter_mut().zip(counters) {
                *sum = sum.saturating_add(scale * u128::from(counter));
            }
        }
        sums.iter().any(|&sum| sum > u128::from(u64::MAX))
    }

    fn overcalled(&self, id: FunctionId, counts: &Counts) -> Option<Sign> {
        // The optimiser may have copied a call, and the copies share their targets.
        self.functions[id].shape().filter(|shape| !shape.is_late)?;
        let call = plain_calls(self, id).into_iter().find(|call| {
            let made: u128 = call.targets.iter().map(|target| u128::from(target.1)).sum();
            counts.blocks[call.block].is_some_and(|ran| made > u128::from(ran))
        });
        call.map(|call| Sign::Overcalled(call.block))
    }
}
