//! How often some functions were called, as their callers' counts tell.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::analysis::counts::plain_calls;
use crate::analysis::model::{FunctionId, Linker, Program};
use crate::ir::Callee;

/// For each of `callees` that was called: its callers, each with the count of one call.
pub(super) fn callers(
    program: &Program,
    callees: impl Iterator<Item = FunctionId>,
) -> HashMap<FunctionId, Vec<(FunctionId, u64)>> {
    let wanted = BTreeSet::from_iter(callees);
    let by_guid =
        HashMap::<_, _>::from_iter(wanted.iter().map(|&id| (program.functions[id].guid, id)));
    let (linker, mut calls) = (Linker::new(program), Vec::new());
    for (caller, function) in program.functions.iter().filter(|_| !wanted.is_empty()) {
        let counts = LazyCell::new(|| program.observed(caller));
        for call in plain_calls(program, caller) {
            let targets = call.targets.iter();
            calls.extend(
                targets.filter_map(|(guid, count)| Some((*by_guid.get(guid)?, (caller, *count)))),
            );
            if let (Callee::Direct(name), Some(definition)) = (call.callee, function.fitted())
                && let callees = linker.resolve(definition, name).functions
                && let Some(callee) = callees.into_iter().rfind(|it| wanted.contains(it))
                && let Some(count) = counts.as_ref().and_then(|it| it.blocks[call.block])
            {
                calls.push((callee, (caller, count)));
            }
        }
    }
    calls
        .into_iter()
        .filter(|(_, call)| call.1 > 0)
        .into_group_map()
}
