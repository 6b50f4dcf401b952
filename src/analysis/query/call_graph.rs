//! Who calls whom and how often, and what each function costs with its callees.
//!
//! Without contexts, a callee's cost is apportioned among its callers by their calls, as in gprof. A call
//! that closes a cycle passes on none: the cost stays with the call that entered the cycle.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::analysis::counts::{plain_calls, scale_targets};
use crate::analysis::model::{Bounded, Cost, CounterSet, FunctionId, Linker, Program, Scope};
use crate::flow::{DepthFirst, Graph};
use crate::ir::Callee;
use crate::profile::Weighting;

#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub caller: FunctionId,
    pub callee: FunctionId,
    pub count: Bounded,
    /// The part of the callee's cost that is apportioned to this caller.
    pub share: f64,
}

#[derive(Debug, Default)]
pub struct CallGraph {
    /// By caller, and then by callee.
    pub calls: Vec<Call>,
    pub(super) own: SecondaryMap<FunctionId, Cost>,
    pub(super) entries: SecondaryMap<FunctionId, u64>,
    pub(super) totals: SecondaryMap<FunctionId, Cost>,
}

impl CallGraph {
    pub fn new(program: &Program, weighting: Weighting) -> Self {
        let mut graph = Self::default();
        if program.profile_kind.has_contexts() {
            graph.add_contexts(program, weighting);
        } else {
            graph.add_sites(program);
            graph.apportion(program);
        }
        graph
    }

    /// With its callees'. A recursion is counted once.
    pub fn total(&self, id: FunctionId) -> Cost {
        self.totals[id]
    }

    /// Of all functions, if their costs are apportioned.
    pub fn whole(&self) -> Cost {
        self.own.values().copied().sum()
    }

    pub fn callees(&self, id: FunctionId) -> &[Call] {
        let start = self.calls.partition_point(|it| it.caller < id);
        &self.calls[start..self.calls.partition_point(|it| it.caller <= id)]
    }

    fn set_calls(&mut self, counts: BTreeMap<(FunctionId, FunctionId), Bounded>) {
        let made = counts.into_iter().filter(|it| !it.1.is_zero());
        self.calls = made
            .map(|((caller, callee), count)| Call {
                caller,
                callee,
                count,
                share: 0.0,
            })
            .collect();
    }

    fn add_contexts(&mut self, program: &Program, weighting: Weighting) {
        let (tree, mut counts) = (program.contexts(), BTreeMap::<_, Bounded>::new());
        // The contexts on the way to the one at hand, each with the cost below it so far.
        let (mut path, mut depths) = (
            Vec::<(usize, FunctionId, Cost)>::new(),
            SecondaryMap::<_, u32>::new(),
        );
        for next in tree.preorder().map(Some).chain([None]) {
            while let Some((_, id, cost)) =
                path.pop_if(|it| next.is_none_or(|next| next.index() >= it.0))
            {
                depths[id] -= 1;
                if depths[id] == 0 {
                    self.totals[id] += cost;
                }
                path.last_mut().into_iter().for_each(|it| it.2 += cost);
            }
            let Some(context) = next else { break };
            let id = program.function_of(context);
            if let Some(&(_, caller, _)) = path.last() {
                let calls = counts.entry((caller, id)).or_default();
                *calls = *calls
                    + program
                        .entries(&[CounterSet::Context(context)], weighting)
                        .into();
            }
            let mut cost = program.context_cost(context, weighting);
            for (_, callee, made) in program.unfollowed(context) {
                let calls = counts.entry((id, callee)).or_default();
                *calls = *calls + made.into();
                // What those calls cost is under the callee's own root.
                cost.is_partial |= !program.functions[callee].contexts.is_empty();
            }
            depths[id] += 1;
            path.push((tree.subtree(context).end, id, cost));
        }
        // Outside the roots, no call is followed.
        for (id, function) in program
            .functions
            .iter()
            .filter(|it| !it.1.outside.is_empty())
        {
            let cost = program.cost(function.cfg(), &function.outside, weighting);
            self.totals[id] += Cost {
                is_partial: cost.is_partial
                    || cost.instructions > 0
                        && function.cfg().is_some_and(|it| !it.sites.is_empty()),
                ..cost
            };
        }
        self.set_calls(counts);
    }

    fn add_sites(&mut self, program: &Program) {
        let (linker, mut calls) = (Linker::new(program), BTreeMap::<_, Bounded>::new());
        for (id, function) in &program.functions {
            let (Some(cfg), Some(definition)) = (function.cfg(), &function.definition) else {
                self.own[id] = if program.increments(id) > 0 {
                    Cost::UNKNOWN
                } else {
                    Cost::default()
                };
                continue;
            };
            let counts = program.counts(
                cfg,
                &program.counter_sets(id, &Scope::Whole),
                Weighting::Observed,
            );
            (self.own[id], self.entries[id]) = (counts.cost(cfg), counts.entries.unwrap_or(0));
            for mut call in (self.own[id] != Cost::default())
                .then(|| plain_calls(program, id))
                .into_iter()
                .flatten()
            {
                let count = counts.block(call.block);
                let mut add = |callee: Option<FunctionId>, count: Bounded| {
                    if let Some(sum) = callee.map(|it| calls.entry((id, it)).or_default()) {
                        *sum = *sum + count;
                    }
                };
                if let (Callee::Direct(name), Some(count)) = (call.callee, count) {
                    let copies = linker.resolve(definition, name).functions.into_iter();
                    add(copies.max_by_key(|&it| program.increments(it)), count);
                } else if let Some(runs) = count.filter(|_| !cfg.is_late && program.is_threaded()) {
                    scale_targets(&mut call.targets, runs.count);
                }
                call.targets
                    .iter()
                    .for_each(|&(guid, count)| add(program.with_guid(guid), count.into()));
            }
        }
        self.set_calls(calls);
    }

    fn apportion(&mut self, program: &Program) {
        let mut unexplained = self.entries.clone();
        for call in &self.calls {
            unexplained[call.callee] = unexplained[call.callee].saturating_sub(call.count.count);
        }
        // Node 0 leads to all functions: first `main`, and then those that unseen code has called.
        let mut starts = Vec::from_iter(program.functions.keys());
        starts.sort_by_key(|&id| (program.functions[id].name != "main", unexplained[id] == 0));
        let callees = program.functions.keys().map(|id| {
            let mut calls = self.callees(id).to_vec();
            calls.sort_by_key(|it| Reverse(it.count.count));
            Vec::from_iter(calls.iter().map(|it| it.callee))
        });
        let lists = [starts].into_iter().chain(callees);
        let order = DepthFirst::new(&Graph::new(
            lists.map(|it| it.into_iter().map(|id| id.index() + 1)),
        ))
        .reverse_postorder;
        let order = Vec::from_iter(order[1..].iter().map(|it| FunctionId::new(it - 1)));
        let mut ranks = SecondaryMap::<_, usize>::new();
        order
            .iter()
            .enumerate()
            .for_each(|(rank, &id)| ranks[id] = rank);
        let passed = |call: &Call| {
            if ranks[call.caller] < ranks[call.callee] {
                call.count.count as f64
            } else {
                0.0
            }
        };
        let mut wholes = SecondaryMap::<_, f64>::new();
        self.calls
            .iter()
            .for_each(|call| wholes[call.callee] += passed(call));
        for call in &mut self.calls {
            call.share =
                passed(call) / (wholes[call.callee] + unexplained[call.callee] as f64).max(1.0);
        }
        // Rounding is left to the end, or it would add up along a chain of calls.
        let mut exact = SecondaryMap::<_, f64>::new();
        for &id in order.iter().rev() {
            let calls = || self.callees(id).iter().filter(|it| it.share > 0.0);
            let below: f64 = calls().map(|it| it.share * exact[it.callee]).sum();
            let total = self.own[id]
                + Cost {
                    instructions: below.round() as u64,
                    ..calls()
                        .map(|it| part(self.totals[it.callee], it.share))
                        .sum()
                };
            (exact[id], self.totals[id]) = (self.own[id].instructions as f64 + below, total);
        }
    }
}

pub fn part(cost: Cost, share: f64) -> Cost {
    let [instructions, margin] =
        [cost.instructions, cost.margin].map(|it| (it as f64 * share).round() as u64);
    Cost {
        instructions,
        margin,
        ..cost
    }
}
