//! Cost: the number of IR instructions executed.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};

use super::counts::Sample;
use super::function::Function;
use super::program::Program;
use super::shape::Shape;
use crate::profile::{ContextId, Weighting};

/// Links hold these fields by name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// Saturates.
    pub instructions: u64,
    /// Some part is unknown and left out, so the true cost is at least this.
    pub is_partial: bool,
}

impl Cost {
    pub const UNKNOWN: Self = Self {
        instructions: 0,
        is_partial: true,
    };

    pub fn of(count: Option<u64>, size: u64) -> Self {
        count.map_or(Self::UNKNOWN, |count| Self {
            instructions: count.saturating_mul(size),
            is_partial: false,
        })
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.saturating_add(other.instructions),
            is_partial: self.is_partial || other.is_partial,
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
    /// The cost of some samples of a function, which has a shape if the profile fits it.
    pub fn cost(&self, shape: Option<&Shape>, samples: &[Sample], weighting: Weighting) -> Cost {
        shape.map_or(Cost::UNKNOWN, |shape| {
            self.counts(shape, samples, weighting).cost(shape)
        })
    }

    /// The cost of the context's own function there, without its callees.
    pub fn context_cost(&self, context: ContextId, weighting: Weighting) -> Cost {
        let costs = self.context_costs.get_or_init(|| ContextCosts::new(self));
        let scale = Sample::Context(context).scale(&self.profile, weighting);
        Cost {
            instructions: scale.apply(costs.observed[context.index()]),
            is_partial: costs.is_partial[self.function_of(context).index()],
        }
    }
}

#[derive(Debug)]
pub(super) struct ContextCosts {
    /// By context.
    observed: Vec<u64>,
    /// By function, as the counters' values have no bearing on what they determine.
    is_partial: Vec<bool>,
}

impl ContextCosts {
    fn new(program: &Program) -> Self {
        let mut scratch = Vec::new();
        let observed = program.profile.contexts().map(|context| {
            let shape = program.functions[program.function_of(context)].shape();
            shape.map_or(0, |it| {
                it.known_cost(program.profile.counters(context), &mut scratch)
            })
        });
        let blank = |it: &Function| program.cost(it.shape(), &[], Weighting::Observed);
        Self {
            observed: observed.collect(),
            is_partial: Vec::from_iter(program.functions.values().map(|it| blank(it).is_partial)),
        }
    }
}
