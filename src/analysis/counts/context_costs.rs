//! The cost of a function, and of each of its contexts.

use std::collections::HashMap;

use cranelift_entity::EntityRef;

use crate::analysis::model::{Cost, CounterSet, Counts, Function, FunctionCfg, Program, busiest};
use crate::digits::total;
use crate::lean::require_whole;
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
            self.cost_from(
                &self.counts(cfg, counter_sets, weighting),
                cfg,
                counter_sets,
            )
        })
    }

    /// The same, given their counts.
    pub fn cost_from(
        &self,
        counts: &Counts,
        cfg: &FunctionCfg,
        counter_sets: &[CounterSet],
    ) -> Cost {
        let cost = counts.cost(cfg);
        let Some(samples) = counts.most_samples() else {
            return cost;
        };
        // Each context has its share of the function's cost, here as in the flame graph.
        let contexts = counter_sets.iter().filter_map(|it| it.context());
        let shares = contexts.map(|it| self.context_cost(it, Weighting::Observed).instructions);
        Cost {
            instructions: total(shares),
            ..cost
        }
        .sampled(samples)
    }

    /// The cost of the context's own function there, without its callees.
    pub fn context_cost(&self, context: ContextId, weighting: Weighting) -> Cost {
        let costs = self.analysis(ContextCosts::new);
        let scale = CounterSet::Context(context).scale(&self.profile, weighting);
        let corrected = costs
            .corrected
            .get(&context)
            .filter(|_| weighting != Weighting::Llvm || self.profile_kind.is_sampled());
        let observed = corrected.copied().unwrap_or_else(|| Cost {
            instructions: self.sweep().costs[context.index()],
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
    /// By function, as the counters' values have no bearing on what they determine.
    is_partial: Vec<bool>,
    /// For those in which not every call returned, and for samples.
    corrected: HashMap<ContextId, Cost>,
}

impl ContextCosts {
    /// Inferred counts do not add up over contexts. So that costs do, each function's is shared out
    /// by what its contexts' samples weigh.
    fn sampled(program: &Program) -> Self {
        require_whole();
        let mut corrected = HashMap::new();
        for function in program.functions.values() {
            let Some((cfg, sampled)) = function
                .cfg()
                .and_then(|it| Some((it, it.sampled.as_ref()?)))
            else {
                continue;
            };
            let all = Vec::from_iter(function.counter_sets());
            let weigh = |context: &CounterSet| {
                let samples = sampled.samples(&[*context]);
                let blocks = samples.values().zip(cfg.sizes.values());
                (
                    blocks
                        .map(|(it, &size)| it.unwrap_or(0) as f64 * size as f64)
                        .sum::<f64>(),
                    busiest(&samples),
                )
            };
            let weights = Vec::from_iter(all.iter().map(weigh));
            let whole = weights.iter().map(|it| it.0).sum::<f64>();
            let (cost, mut so_far, mut given) = (sampled.counts(&all).cost(cfg), 0.0, 0);
            for (&context, (weight, samples)) in function.contexts.iter().zip(weights) {
                // Rounding the running sum makes the parts add up.
                so_far += weight;
                let due = if so_far == whole {
                    cost.instructions
                } else {
                    (cost.instructions as f64 * (so_far / whole)) as u64
                };
                let instructions = due.saturating_sub(std::mem::replace(&mut given, due));
                corrected.insert(
                    context,
                    Cost {
                        instructions,
                        ..cost
                    }
                    .sampled(samples),
                );
            }
        }
        let is_partial =
            |(id, it): (_, &Function)| it.cfg().is_none() && program.increments(id) > 0;
        Self {
            is_partial: program.functions.iter().map(is_partial).collect(),
            corrected,
        }
    }

    fn new(program: &Program) -> Self {
        if program.profile_kind.is_sampled() {
            return Self::sampled(program);
        }
        let blank = |it: &Function| program.cost(it.cfg(), &[], Weighting::Observed);
        let corrected = program.exits().corrected.iter();
        let corrected = corrected.filter_map(|(counter_set, counts)| {
            let function = &program.functions[program.function_of(counter_set.context()?)];
            Some((counter_set.context()?, counts.cost(function.cfg()?)))
        });
        Self {
            corrected: corrected.collect(),
            is_partial: Vec::from_iter(program.functions.values().map(|it| blank(it).is_partial)),
        }
    }
}
