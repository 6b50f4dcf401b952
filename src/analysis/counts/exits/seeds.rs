//! Finds the counter sets whose own counts show that a call did not return just once.

use super::calls::{Behaviour, CallIndex, behaviour, is_of_note, symbol};
use crate::analysis::model::{
    CounterSet, Counts, FunctionCfg, FunctionId, ProfileKind, Scope, effect,
};
use crate::ir::syntax::Attributes;
use crate::ir::{BlockId, Callee, Instruction, Kind, Terminator};
use crate::profile::Weighting;

/// In the order of the functions.
pub(super) fn seeds(index: &CallIndex) -> Vec<CounterSet> {
    let program = index.program;
    let (mut seeds, mut scratch) = (Vec::new(), Vec::new());
    for (id, function) in &program.functions {
        let Some(cfg) = function.cfg() else {
            continue;
        };
        let counter_sets = program.counter_sets(id, &Scope::Whole);
        let solve =
            |counter_sets: &[CounterSet]| program.solved(cfg, counter_sets, Weighting::Observed);
        let whole = solve(&counter_sets);
        let blocks = telling_blocks(index, id, cfg, &whole);
        let mut outside = function
            .outside
            .iter()
            .map(|it| it.counters(&program.profile));
        let is_contradicted = program.flow_anomaly(id, &counter_sets, &whole).is_some()
            || program.sweep().negative.contains(id)
            || outside.any(|it| it.len() > 1 && cfg.replay(it, &mut scratch).1);
        if blocks.is_empty() && !is_contradicted {
            continue;
        }
        seeds.extend(counter_sets.into_iter().filter(|&counter_set| {
            let counts = solve(&[counter_set]);
            blocks.iter().any(|&block| counts.blocks[block] > Some(0))
                || (is_contradicted && program.flow_anomaly(id, &[counter_set], &counts).is_some())
        }));
    }
    seeds
}

/// The blocks that seem to have run, and that do not run in a function whose calls all return once.
fn telling_blocks(
    index: &CallIndex,
    id: FunctionId,
    cfg: &FunctionCfg,
    whole: &Counts,
) -> Vec<BlockId> {
    let Some((definition, body)) = index.program.functions[id].code() else {
        return Vec::new();
    };
    let module = &definition.module;
    let is_telling = |call: &Instruction| {
        let Kind::Call(callee) = call.kind else {
            return false;
        };
        let name = symbol(module, callee);
        match callee {
            _ if effect(name).is_some() || (name.starts_with("llvm.") && is_of_note(name)) => {
                let behaviour = behaviour(module, call, name, Attributes::default());
                !matches!(behaviour, Behaviour::Returns { .. })
            }
            Callee::Direct(name) if index.program.profile_kind == ProfileKind::Contextual => {
                let callees = index.linker.resolve(definition, name);
                index.departure_of(&callees).is_some()
            }
            _ => false,
        }
    };
    let is_landing_pad = |position: BlockId| {
        cfg.graph.incoming(position).any(|edge| {
            let from = &body.blocks[cfg.graph.source(edge)];
            from.terminator == Terminator::Invoke && from.successors[1] == position
        })
    };
    let ran = (body.blocks.iter()).filter(|it| whole.blocks[it.0] > Some(0));
    let telling = ran.filter(|&(position, block)| {
        block.terminator == Terminator::Unreachable
            || is_landing_pad(position)
            || (body.instructions_of(block).iter())
                .any(|it| module.is_suspend(it) || is_telling(it))
    });
    telling.map(|it| it.0).collect()
}
