//! How often some functions were called, as their callers' counts tell.

use std::collections::HashMap;
use std::sync::Arc;

use crate::analysis::counts::calls::plain_calls;
use crate::analysis::model::catalog::FunctionId;
use crate::analysis::model::program::Program;
use crate::analysis::model::scope::Scope;
use crate::ir::{Callee, Linkage};
use crate::profile::Weighting;

/// For each of `callees` that was called: its callers, each with the count of one call.
pub(super) fn callers(
    program: &Program,
    callees: impl Iterator<Item = FunctionId>,
) -> HashMap<FunctionId, Vec<(FunctionId, u64)>> {
    let (mut by_name, mut by_guid) = (HashMap::new(), HashMap::new());
    for id in callees {
        let function = &program.functions[id];
        let local =
            (function.definition.as_ref()).filter(|it| it.function().linkage == Linkage::Local);
        by_name.insert(
            (local.map(|it| Arc::as_ptr(&it.module)), &*function.name),
            id,
        );
        by_guid.insert(function.guid, id);
    }
    let mut found: HashMap<_, Vec<_>> = HashMap::new();
    for (caller, function) in program.functions.iter().filter(|_| !by_name.is_empty()) {
        let Some((cfg, definition)) = function.cfg().zip(function.definition.as_ref()) else {
            continue;
        };
        let (module, mut counts) = (&definition.module, None);
        let mut add = |callee: FunctionId, count| match count {
            0 => {}
            _ => found.entry(callee).or_default().push((caller, count)),
        };
        for call in plain_calls(program, caller) {
            for (guid, count) in call.targets {
                by_guid.get(&guid).inspect(|&&callee| add(callee, count));
            }
            if let Callee::Direct(name) = call.callee
                && let name = module.symbol(name)
                && let name = module.resolve(&name)
                && let local = by_name.get(&(Some(Arc::as_ptr(module)), name))
                && let Some(&callee) = local.or_else(|| by_name.get(&(None, name)))
            {
                let counts = counts.get_or_insert_with(|| {
                    let counter_sets = program.counter_sets(caller, &Scope::Whole);
                    program.counts(cfg, &counter_sets, Weighting::Observed)
                });
                add(callee, counts.blocks[call.block].unwrap_or(0));
            }
        }
    }
    found
}
