//! Holds each function's entries to the counts of the blocks that call it.
//!
//! Within a function a classic profile's counters have no redundancy, so this is where lost counts
//! most often show.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::analysis::counts::calls::plain_calls;
use crate::analysis::model::catalog::FunctionId;
use crate::analysis::model::counter_set::UNREACHABLE_COUNT;
use crate::analysis::model::counts::Counts;
use crate::analysis::model::program::Program;
use crate::analysis::model::scope::Scope;
use crate::ir::{Callee, Linkage, Module, Span};
use crate::profile::Weighting;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Imbalance {
    pub callee: FunctionId,
    pub calls: u64,
    pub entries: u64,
}

/// A name, with its module if it is local.
type Symbol<'a> = (Option<*const Module>, &'a str);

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

    fn observed(&self, id: FunctionId) -> Option<Counts> {
        let counter_sets = self.counter_sets(id, &Scope::Whole);
        Some(self.solved(
            self.functions[id].cfg()?,
            &counter_sets,
            Weighting::Observed,
        ))
    }
}

fn imbalances(program: &Program) -> HashMap<FunctionId, Imbalance> {
    let mut incoming = incoming(program);
    let mut mentions = HashMap::new();
    let mut found = HashMap::new();
    for (callee, function) in &program.functions {
        let (
            Some(Incoming {
                calls,
                sites,
                callers,
            }),
            Some(definition),
        ) = (incoming.remove(&callee), &function.definition)
        else {
            continue;
        };
        let entries = program.observed(callee).and_then(|counts| counts.entries);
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
            mentions.get(&function.name) == Some(&(sites + 1))
        };
        let blamed = match Vec::from_iter(callers)[..] {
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
    let symbols = symbols(program);
    let mut incoming: HashMap<FunctionId, Incoming> = HashMap::new();
    for (caller, function) in &program.functions {
        let Some((counts, definition)) = program.observed(caller).zip(function.definition.as_ref())
        else {
            continue;
        };
        let (module, is_shared) = (
            &definition.module,
            definition.function().linkage == Linkage::Shared,
        );
        let resolve = |name: Span| {
            let name = module.symbol(name);
            match symbols.get(&(Some(Arc::as_ptr(module)), &*name)) {
                // The linker may have kept another module's copy, which calls that module's own.
                Some(local) => local.filter(|_| !is_shared),
                None => *symbols.get(&(None, &*name))?,
            }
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

/// `None` for a name that several functions have.
fn symbols(program: &Program) -> HashMap<Symbol<'_>, Option<FunctionId>> {
    let mut symbols = HashMap::new();
    for (id, function) in &program.functions {
        let scope = match function
            .definition
            .as_ref()
            .map(|it| (&it.module, it.function().linkage))
        {
            Some((module, Linkage::Local)) => Some(Arc::as_ptr(module)),
            Some((_, Linkage::Strong)) => None,
            _ => continue,
        };
        let symbol = symbols.entry((scope, function.name.as_str()));
        symbol.and_modify(|it| *it = None).or_insert(Some(id));
    }
    symbols
}
