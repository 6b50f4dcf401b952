//! Cost: the number of IR instructions executed.

use std::collections::HashMap;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};

use super::counts::CounterSet;
use super::function::Function;
use super::function_cfg::FunctionCfg;
use super::program::Program;
use super::ranges::Bounded;
use crate::profile::Weighting;
use crate::profile::ctx::ContextId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// Saturates.
    pub instructions: u64,
    /// Some part is unknown and left out, so the true cost is at least this.
    pub is_partial: bool,
    /// How far off it can be, for the counts that are ranges.
    pub margin: u64,
}

impl Cost {
    pub const UNKNOWN: Self = Self {
        instructions: 0,
        is_partial: true,
        margin: 0,
    };

    /// A range with no upper bound counts at its least, and leaves the rest unknown.
    pub fn of(count: Option<Bounded>, size: u64) -> Self {
        let (count, margin, is_partial) = match count {
            None => return Self::UNKNOWN,
            Some(Bounded { count, range }) if range.is_bounded() => {
                (count, range.margin(count), false)
            }
            Some(Bounded { range, .. }) => (range.low, 0, true),
        };
        Self {
            instructions: count.saturating_mul(size),
            is_partial,
            margin: margin.saturating_mul(size),
        }
    }

    pub fn is_ranged(self) -> bool {
        self.margin > 0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.saturating_add(other.instructions),
            is_partial: self.is_partial || other.is_partial,
            margin: self.margin.saturating_add(other.margin),
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

impl Program {
    /// The cost of some counter sets of a function, which has a graph if the profile fits it.
    pub fn cost(
        &self,
        cfg: Option<&FunctionCfg>,
        counter_sets: &[CounterSet],
        weighting: Weighting,
    ) -> Cost {
        cfg.map_or(Cost::UNKNOWN, |cfg| {
            self.counts(cfg, counter_sets, weighting).cost(cfg)
        })
    }

    /// The cost of the context's own function there, without its callees.
    pub fn context_cost(&self, context: ContextId, weighting: Weighting) -> Cost {
        let costs = self.context_costs.get_or_init(|| ContextCosts::new(self));
        let scale = CounterSet::Context(context).scale(&self.profile, weighting);
        let corrected = costs
            .corrected
            .get(&context)
            .filter(|_| weighting != Weighting::Llvm);
        let observed = corrected.copied().unwrap_or(Cost {
            instructions: costs.observed[context.index()],
            is_partial: costs.is_partial[self.function_of(context).index()],
            margin: 0,
        });
        Cost {
            instructions: scale.apply(observed.instructions),
            margin: scale.apply(observed.margin),
            ..observed
        }
    }
}

#[derive(Debug)]
pub(super) struct ContextCosts {
    /// By context.
    observed: Vec<u64>,
    /// By function, as the counters' values have no bearing on what they determine.
    is_partial: Vec<bool>,
    /// For those in which not every call returned.
    corrected: HashMap<ContextId, Cost>,
}

impl ContextCosts {
    fn new(program: &Program) -> Self {
        let mut scratch = Vec::new();
        let observed = program.profile.contexts().preorder().map(|context| {
            let cfg = program.functions[program.function_of(context)].cfg();
            cfg.map_or(0, |it| {
                it.known_cost(program.profile.contexts().counters(context), &mut scratch)
            })
        });
        let blank = |it: &Function| program.cost(it.cfg(), &[], Weighting::Observed);
        let corrected = program
            .exits()
            .corrected
            .iter()
            .filter_map(|(counter_set, counts)| {
                let context = counter_set.context()?;
                Some((
                    context,
                    counts.cost(program.functions[program.function_of(context)].cfg()?),
                ))
            });
        Self {
            corrected: corrected.collect(),
            observed: observed.collect(),
            is_partial: Vec::from_iter(program.functions.values().map(|it| blank(it).is_partial)),
        }
    }
}
