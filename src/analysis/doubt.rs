//! The signs that a function's counts are wrong, although the profile fits it.

use std::collections::HashMap;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;

use super::calls::{overcalled_blocks, plain_calls};
use super::catalog::FunctionId;
use super::counts::{Counts, Sample};
use super::program::{Feed, Program};
use super::scope::Scope;
use crate::ir::{Callee, Linkage};
use crate::profile::Weighting;

/// No run counts this far: at ten billion a second, it would take 29 years.
const UNREACHABLE_COUNT: u64 = 1 << 63;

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
    Undercounted {
        calls: u64,
        entries: u64,
    },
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
        let shape = self.functions[id].shape()?;
        let most = counts.blocks.iter().flatten().copied().max().unwrap_or(0);
        let counters = samples
            .iter()
            .flat_map(|sample| sample.counters(&self.profile));
        let highest = counters.copied().fold(most, u64::max);
        match self.feed {
            Feed::Contextual if weighting == Weighting::Llvm && self.wraps(samples) => {
                Some(Sign::Wraps)
            }
            _ if highest >= UNREACHABLE_COUNT => Some(Sign::Overflow(highest)),
            _ if counts.went_negative => Some(Sign::Negative),
            Feed::Contextual => overcalled_blocks(self, shape, samples)
                .first()
                .copied()
                .map(Sign::Overcalled),
            Feed::Classic if counts.entries == Some(0) && most > 0 => Some(Sign::NeverEntered),
            Feed::Classic => self.overcalled(id, counts).or_else(|| {
                let (calls, entries) = (self.direct_calls()[id], counts.entries?);
                (calls > entries).then_some(Sign::Undercounted { calls, entries })
            }),
            Feed::Weights | Feed::Nothing => None,
        }
    }

    pub(super) fn wraps(&self, samples: &[Sample]) -> bool {
        let mut sums: Vec<u128> = Vec::new();
        for sample in samples {
            let scale = u128::from(sample.scale(&self.profile, Weighting::Llvm).apply(1));
            let counters = sample.counters(&self.profile);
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

    /// How often the loaded code calls each function by name. Left at 0 where a call may end in
    /// another copy, which need not be counted.
    fn direct_calls(&self) -> &SecondaryMap<FunctionId, u64> {
        self.direct_calls.get_or_init(|| {
            let mut callees = HashMap::new();
            for (id, function) in &self.functions {
                let Some(definition) = &function.definition else {
                    continue;
                };
                let scope = match definition.function().linkage {
                    Linkage::Local => Some(Arc::as_ptr(&definition.module)),
                    Linkage::Strong => None,
                    Linkage::Shared => continue,
                };
                let callee = callees.entry((scope, function.name.as_str()));
                callee.and_modify(|it| *it = None).or_insert(Some(id));
            }
            let mut calls: SecondaryMap<FunctionId, u64> = SecondaryMap::new();
            for (id, function) in &self.functions {
                let Some((shape, definition)) = function.shape().zip(function.definition.as_ref())
                else {
                    continue;
                };
                let module = &definition.module;
                let counts =
                    self.counts(shape, &self.samples(id, &Scope::Whole), Weighting::Observed);
                for call in plain_calls(self, id) {
                    if let Callee::Direct(name) = call.callee
                        && let Some(count @ 1..UNREACHABLE_COUNT) = counts.blocks[call.block]
                        && let Some(name) = module.tokens(name).next().map(|name| name.name())
                        && let Some(&Some(callee)) = [Some(Arc::as_ptr(module)), None]
                            .iter()
                            .find_map(|&scope| callees.get(&(scope, &*name)))
                    {
                        calls[callee] = calls[callee].saturating_add(count);
                    }
                }
            }
            calls
        })
    }
}
