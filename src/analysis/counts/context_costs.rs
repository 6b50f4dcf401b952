//! The cost of a function, and of each of its contexts.

use std::collections::HashMap;

use cranelift_entity::EntityRef;

use crate::analysis::model::{Cost, CounterSet, Function, FunctionCfg, Program};
use crate::profile::Weighting;
use crate::profile::ctx::ContextId;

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
        let costs = self.analysis(ContextCosts::new);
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
struct ContextCosts {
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
        let observed = program.contexts().preorder().map(|context| {
            let cfg = program.functions[program.function_of(context)].cfg();
            cfg.map_or(0, |it| {
                it.known_cost(program.contexts().counters(context), &mut scratch)
            })
        });
        let blank = |it: &Function| program.cost(it.cfg(), &[], Weighting::Observed);
        let corrected = program.exits().corrected.iter();
        let corrected = corrected.filter_map(|(counter_set, counts)| {
            let function = &program.functions[program.function_of(counter_set.context()?)];
            Some((counter_set.context()?, counts.cost(function.cfg()?)))
        });
        Self {
            corrected: corrected.collect(),
            observed: observed.collect(),
            is_partial: Vec::from_iter(program.functions.values().map(|it| blank(it).is_partial)),
        }
    }
}
