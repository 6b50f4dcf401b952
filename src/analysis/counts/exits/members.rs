//! The counter sets that may have been left early: the seeds, and all that may have called them.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::graph::{CallGraph, Others};
use super::hypothesis::{Circumstances, Hypothesis};
use crate::analysis::model::{Basis, CounterSet};
use crate::ir::BlockId;

/// In the order in which they are found.
pub(super) fn members(
    graph: &CallGraph,
    seeds: &[CounterSet],
    hypothesis: Hypothesis,
    circumstances: &Circumstances,
) -> IndexSet<CounterSet> {
    let program = graph.program;
    let mut found = IndexSet::from_iter(seeds.iter().copied());
    let is_anywhere = circumstances.leaves_anywhere(hypothesis);
    if hypothesis.calls_back || hypothesis.throws || hypothesis.exits {
        for (id, function) in program.functions.iter().filter(|it| it.1.cfg().is_some()) {
            let calls = graph.index.calls(id);
            let mut library = calls.iter().filter(|call| !call.callees.is_sure);
            if is_anywhere || library.any(|it| hypothesis.leaves(it, Others::Library) != [false; 2])
            {
                found.extend(function.counter_sets());
            }
        }
    }
    let mut idle = HashMap::new();
    let mut was_made = |&(caller, position): &(CounterSet, usize)| {
        let idle = idle
            .entry(caller)
            .or_insert_with(|| idle_calls(graph, caller));
        hypothesis.has_losses || !idle[position]
    };
    let (mut next, mut has_any_target) = (0, false);
    while let Some(&counter_set) = found.get_index(next) {
        next += 1;
        if let Some(parent) = graph.parent(counter_set) {
            found.insert(parent);
            continue;
        }
        let callers = graph.record_callers(counter_set).iter();
        found.extend(callers.filter(|it| was_made(it)).map(|it| it.0));
        if !std::mem::replace(&mut has_any_target, true) {
            found.extend(graph.records.iter().copied().filter(|&record| {
                let dispatches = graph.dispatches(record);
                dispatches
                    .iter()
                    .any(|it| it.others == Some(Others::AnyTarget))
            }));
        }
    }
    found
}

/// For each call, whether a counter in its block says that it was never made.
fn idle_calls(graph: &CallGraph, counter_set: CounterSet) -> Vec<bool> {
    let (Some((id, cfg)), Some(counts)) = (graph.fitted(counter_set), graph.solved(counter_set))
    else {
        return Vec::new();
    };
    let is_idle = |block: BlockId| {
        counts.blocks[block] == Some(0) && cfg.basis(block) == Basis::Measured && !cfg.is_late
    };
    let calls = graph.index.calls(id);
    calls.iter().map(|it| is_idle(it.block)).collect()
}
