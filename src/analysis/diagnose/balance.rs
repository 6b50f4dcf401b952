//! Holds each function's entries to the counts of the blocks that call it.
//!
//! Within a function a classic profile's counters have no redundancy, so this is where lost counts
//! most often show.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use crate::analysis::counts::plain_calls;
use crate::analysis::model::{FunctionId, Linker, Program, UNREACHABLE_COUNT};
use crate::ir::{Callee, Linkage, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Imbalance {
    pub callee: FunctionId,
    pub calls: u64,
    pub entries: u64,
}

#[derive(Default)]
struct Incoming {
    calls: u64,
    sites: usize,
    callers: BTreeSet<FunctionId>,
}

impl Program {
    /// One for which this function's counts may be to blame.
    pub(crate) fn imbalance(&self, id: FunctionId) -> Option<Imbalance> {
        self.analysis(imbalances).get(&id).copied()
    }
}

fn imbalances(program: &Program) -> HashMap<FunctionId, Imbalance> {
    let mut incoming = incoming(program);
    let mut mentions = HashMap::new();
    let mut found = HashMap::new();
    for (callee, function) in &program.functions {
        let Some((known, definition)) = incoming.remove(&callee).zip(function.definition.as_ref())
        else {
            continue;
        };
        let calls = known.calls;
        let entries = program
            .uncorrected(callee)
            .and_then(|counts| counts.entries);
        let Some(entries @ ..UNREACHABLE_COUNT) = entries.filter(|&entries| entries != calls)
        else {
            continue;
        };
        let module = &definition.module;
        // Beside its definition, nothing names it but the calls that were added up.
        let mut has_no_other_caller = || {
            let mentions = mentions
                .entry(Arc::as_ptr(module))
                .or_insert_with(|| module.mentions().unwrap_or_default());
            mentions.get(&function.name) == Some(&(known.sites + 1))
        };
        let blamed = match Vec::from_iter(known.callers)[..] {
            _ if calls > entries => callee,
            _ if definition.function().linkage != Linkage::Local || !has_no_other_caller() => {
                continue;
            }
            [caller] => caller,
            _ => callee,
        };
        found.entry(blamed).or_insert(Imbalance {
            callee,
            calls,
            entries,
        });
    }
    found
}

/// Leaves out the calls that may end in another copy of the callee, which need not be counted.
fn incoming(program: &Program) -> HashMap<FunctionId, Incoming> {
    let linker = Linker::new(program);
    let mut incoming: HashMap<FunctionId, Incoming> = HashMap::new();
    for (caller, function) in &program.functions {
        let Some((counts, definition)) = program
            .uncorrected(caller)
            .zip(function.definition.as_ref())
        else {
            continue;
        };
        // The linker may have kept another module's copy, which calls that module's own locals.
        let is_shared = definition.function().linkage == Linkage::Shared;
        let resolve = |name: Span| {
            let is_sure = |&id: &FunctionId| {
                let callee = &program.functions[id];
                let is_local = callee.linkage() == Some(Linkage::Local);
                !definition.stands_for_several
                    && callee.name == definition.module.symbol(name)
                    && (callee.linkage() == Some(Linkage::Strong) || is_local && !is_shared)
            };
            let callees = linker.resolve(definition, name).functions.into_iter();
            callees.filter(is_sure).exactly_one().ok()
        };
        for call in plain_calls(program, caller) {
            if let Callee::Direct(name) = call.callee
                && let Some(count @ ..UNREACHABLE_COUNT) = counts.blocks[call.block]
                && let Some(callee) = resolve(name)
            {
                let incoming = incoming.entry(callee).or_default();
                incoming.calls = incoming.calls.saturating_add(count);
                incoming.sites += 1;
                incoming.callers.insert(caller);
            }
        }
    }
    incoming
}
