//! Where threads and `fork` put counts at risk, in a build that does not guard against them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cranelift_entity::EntityRef;
use itertools::Itertools;

use super::calls::plain_calls;
use super::exits::symbol;
use crate::analysis::model::{
    CounterSet, Effect, FunctionId, Linker, ProfileKind, Program, effect,
};
use crate::flow::mark_backwards;
use crate::ir::{BlockId, Callee, CounterGuarantees, Kind};

/// A call of a library function that may have been made.
#[derive(Debug)]
pub(crate) struct LibraryCall {
    pub effect: Effect,
    pub caller: FunctionId,
    pub block: BlockId,
    /// At least 1.
    pub count: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Hazards {
    /// Several threads may have run it, and overwritten each other's increments.
    pub raced: HashSet<FunctionId>,
    /// It may have run before a `fork`, and then each process reports that.
    pub repeated: HashSet<FunctionId>,
}

/// A call that may have been made: its block, its callee, and how often if that is known.
type CallEdge = (BlockId, FunctionId, Option<u64>);

impl Program {
    pub(crate) fn library_calls(&self, effect: Effect) -> impl Iterator<Item = &LibraryCall> {
        let all = self.analysis(library_calls);
        all.iter().filter(move |call| call.effect == effect)
    }

    /// Whether it is seen to start a thread, or two threads met in a root.
    pub fn is_threaded(&self) -> bool {
        self.contexts().has_sampled_root()
            || self.library_calls(Effect::StartsThread).next().is_some()
    }

    pub(crate) fn hazards(&self) -> &Hazards {
        self.analysis(Hazards::new)
    }

    pub(crate) fn has_races(&self) -> bool {
        !self.hazards().raced.is_empty()
    }

    fn guarantees(&self, id: FunctionId) -> CounterGuarantees {
        let definition = self.functions[id].definition.as_ref();
        definition.map_or_else(Default::default, |it| it.module.counter_guarantees())
    }
}

fn library_calls(program: &Program) -> Vec<LibraryCall> {
    let is_wanted = |name: &str| {
        use Effect::{EndsThread, Forks, HandlesSignal, RaisesSignal, StartsThread};
        let wanted = [StartsThread, EndsThread, Forks, HandlesSignal, RaisesSignal];
        effect(name).filter(|it| wanted.contains(it))
    };
    let (mut calls, mut declaring) = (Vec::new(), HashMap::new());
    for (caller, function) in &program.functions {
        let Some((definition, body)) = function.cfg().and_then(|_| function.code()) else {
            continue;
        };
        let module = &definition.module;
        let mut declared = module.declarations.iter();
        let declares = || module.is_partial || declared.any(|it| is_wanted(&it.name).is_some());
        if !*declaring
            .entry(Arc::as_ptr(module))
            .or_insert_with(declares)
        {
            continue;
        }
        let mut counts = None;
        for (block, contents) in &body.blocks {
            for instruction in body.instructions_of(contents) {
                if let Kind::Call(callee @ Callee::Direct(_)) = instruction.kind
                    && let Some(effect) = is_wanted(symbol(module, callee))
                {
                    let counts = counts.get_or_insert_with(|| program.uncorrected(caller));
                    let count = counts.as_ref().and_then(|it| it.blocks[block]).unwrap_or(1);
                    calls.extend((count > 0).then_some(LibraryCall {
                        effect,
                        caller,
                        block,
                        count,
                    }));
                }
            }
        }
    }
    calls
}

impl Hazards {
    fn new(program: &Program) -> Self {
        if program.profile_kind == ProfileKind::Contextual {
            // Each root's counters are one thread's at a time, but all threads share the flat ones.
            let functions = program.functions.iter().filter(|_| program.is_threaded());
            let is_flat = |counter_set: &CounterSet| matches!(counter_set, CounterSet::Flat { .. });
            let main = Linker::new(program).main();
            let raced =
                functions.filter(|(id, it)| Some(*id) != main && it.outside.iter().any(is_flat));
            return Self {
                raced: raced.map(|it| it.0).collect(),
                repeated: HashSet::new(),
            };
        }
        let ids = || (program.functions.keys()).filter(|&it| program.functions[it].cfg().is_some());
        let may_race = program.is_threaded() && ids().any(|it| !program.guarantees(it).is_atomic);
        let forks = program.library_calls(Effect::Forks);
        let forks = Vec::from_iter(forks.filter(|it| !program.guarantees(it.caller).is_fork_safe));
        if program.profile_kind != ProfileKind::Classic || (!may_race && forks.is_empty()) {
            return Self::default();
        }
        let linker = Linker::new(program);
        let calls: HashMap<_, _> = ids()
            .map(|id| (id, call_edges(program, &linker, id)))
            .collect();
        let mut hazards = Self::default();
        if may_race {
            hazards.raced = below(&calls, called_by_libraries(program, &linker, &calls));
            hazards
                .raced
                .retain(|&it| !program.guarantees(it).is_atomic);
        }
        // A child that calls `exec` writes no profile, and then `main` is entered just once.
        if linker.main().and_then(|main| entries(program, main)) != Some(1) {
            hazards.repeated = before(program, &calls, &forks);
        }
        hazards
    }
}

fn entries(program: &Program, id: FunctionId) -> Option<u64> {
    program.uncorrected(id)?.entries
}

fn call_edges(program: &Program, linker: &Linker, id: FunctionId) -> Vec<CallEdge> {
    let function = &program.functions[id];
    let Some((counts, definition)) = program.uncorrected(id).zip(function.fitted()) else {
        return Vec::new();
    };
    let mut edges = Vec::new();
    for call in plain_calls(program, id) {
        let (block, count) = (call.block, counts.blocks[call.block]);
        if let Callee::Direct(name) = call.callee {
            let callees = linker.resolve(definition, name).functions.into_iter();
            edges.extend(callees.map(|callee| (block, callee, count)));
        }
        let targets = call.targets.into_iter();
        edges.extend(
            targets
                .filter_map(|(guid, count)| Some((block, program.with_guid(guid)?, Some(count)))),
        );
    }
    edges.retain(|edge| program.increments(edge.1) > 0);
    edges
}

/// A thread's first function is among those that ran more often than the program called them.
fn called_by_libraries(
    program: &Program,
    linker: &Linker,
    calls: &HashMap<FunctionId, Vec<CallEdge>>,
) -> Vec<FunctionId> {
    let mut made: HashMap<FunctionId, u64> = HashMap::new();
    for &(_, callee, count) in calls.values().flatten() {
        let sum = made.entry(callee).or_default();
        *sum = sum.saturating_add(count.unwrap_or(0));
    }
    let ran = calls
        .keys()
        .copied()
        .filter(|&it| program.increments(it) > 0);
    let entered = ran.filter(|it| !made.contains_key(it) || entries(program, *it) > Some(made[it]));
    entered.filter(|&it| linker.main() != Some(it)).collect()
}

/// These, and all that they call.
fn below(
    calls: &HashMap<FunctionId, Vec<CallEdge>>,
    mut pending: Vec<FunctionId>,
) -> HashSet<FunctionId> {
    let mut found = HashSet::new();
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(calls.get(&id).into_iter().flatten().map(|edge| edge.1));
        }
    }
    found
}

/// The functions that were running at a `fork`, and all that they may have called before it.
fn before(
    program: &Program,
    calls: &HashMap<FunctionId, Vec<CallEdge>>,
    forks: &[&LibraryCall],
) -> HashSet<FunctionId> {
    let edges = calls
        .iter()
        .flat_map(|(&caller, edges)| edges.iter().map(move |it| (it.1, (caller, it.0))));
    let mut callers = edges.into_group_map();
    let mut earlier: HashMap<FunctionId, Vec<bool>> = HashMap::new();
    let mut pending = Vec::from_iter(forks.iter().map(|it| (it.caller, it.block)));
    while let Some((id, block)) = pending.pop() {
        let Some(cfg) = program.functions[id].cfg() else {
            continue;
        };
        pending.extend(callers.remove(&id).unwrap_or_default());
        let blocks = earlier
            .entry(id)
            .or_insert_with(|| vec![false; cfg.sizes.len()]);
        mark_backwards(&cfg.graph.0, block.index(), blocks);
    }
    let called = earlier.iter().flat_map(|(id, blocks)| {
        let edges = calls[id].iter().filter(|edge| blocks[edge.0.index()]);
        edges
            .map(|edge| edge.1)
            .filter(|callee| !earlier.contains_key(callee))
    });
    let mut found = below(calls, called.collect());
    found.extend(earlier.keys());
    found
}
