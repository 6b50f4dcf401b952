//! Whom each call site reached.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use itertools::Itertools;

use crate::analysis::model::{CounterSet, Counts, Definition, FunctionCfg, FunctionId, Program};
use crate::guid::Guid;
use crate::ir::{BlockId, Callee, Kind};
use crate::profile::Weighting;
use crate::profile::ctx::ContextId;

/// One callee of one call site.
#[derive(Debug)]
pub struct Target {
    pub site: u32,
    pub callee: FunctionId,
    /// The callee's contexts. Never empty, unless the profile has samples.
    pub counter_sets: Vec<CounterSet>,
    /// Sampled calls that lead to none of those.
    unfollowed: u64,
}

impl Target {
    pub fn calls(&self, program: &Program, weighting: Weighting) -> u64 {
        (program.entries(&self.counter_sets, weighting)).saturating_add(self.unfollowed)
    }
}

/// The calls that these counter sets made, by site and then by callee.
pub fn targets(program: &Program, counter_sets: &[CounterSet]) -> Vec<Target> {
    let mut called: BTreeMap<(u32, FunctionId), (Vec<CounterSet>, u64)> = BTreeMap::new();
    for child in children(program, counter_sets) {
        let call = (program.contexts().site(child), program.function_of(child));
        called
            .entry(call)
            .or_default()
            .0
            .push(CounterSet::Context(child));
    }
    let contexts = counter_sets.iter().filter_map(|it| it.context());
    for (site, callee, calls) in contexts.flat_map(|it| program.unfollowed(it)) {
        let sum = &mut called.entry((site, callee)).or_default().1;
        *sum = sum.saturating_add(calls);
    }
    let target = |((site, callee), (counter_sets, unfollowed))| Target {
        unfollowed,
        site,
        callee,
        counter_sets,
    };
    called.into_iter().map(target).collect()
}

fn children(program: &Program, counter_sets: &[CounterSet]) -> impl Iterator<Item = ContextId> {
    let contexts = counter_sets.iter().filter_map(|it| it.context());
    contexts.flat_map(|context| program.contexts().children(context))
}

/// A call in a function that has no contexts.
#[derive(Debug)]
pub struct PlainCall {
    pub block: BlockId,
    pub instruction: usize,
    pub callee: Callee,
    /// Whom an indirect call reached, the most called first. GUID 0 stands for any others.
    pub targets: Vec<(Guid, u64)>,
}

/// The calls of a function that has counts from a classic profile or from weights.
pub fn plain_calls(program: &Program, id: FunctionId) -> Vec<PlainCall> {
    let function = &program.functions[id];
    let Some((Definition { module, .. }, body)) = function.cfg().and_then(|_| function.code())
    else {
        return Vec::new();
    };
    let record = function.record(&program.profile);
    // Without markers, the sites are the indirect calls in order.
    let mut unmarked = function
        .cfg()
        .is_some_and(FunctionCfg::is_redone)
        .then_some(0..);
    let mut calls = Vec::new();
    for (position, block) in &body.blocks {
        let mut site = None;
        for instruction in block.instructions.clone() {
            let call = &body.instructions[instruction];
            let (callee, targets) = match (call.kind, record) {
                (Kind::TargetSite(index), _) => {
                    site = Some(index as usize);
                    continue;
                }
                (Kind::Call(callee @ Callee::Direct(_)), _) => (callee, None),
                (Kind::Call(callee @ Callee::Indirect), Some(record)) => (
                    callee,
                    (site.take().or_else(|| unmarked.as_mut()?.next()))
                        .and_then(|site| record.targets.get(site).cloned()),
                ),
                (Kind::Call(callee @ Callee::Indirect), None) => {
                    (callee, module.call_targets(call).map(with_the_rest))
                }
                _ => continue,
            };
            calls.push(PlainCall {
                block: position,
                instruction,
                callee,
                targets: targets.unwrap_or_default(),
            });
        }
    }
    calls
}

/// Shares out a call's `runs` as its recorded targets do. LLVM's runtime counts targets without
/// atomic operations, whatever the flags, so threads lose some of each.
pub fn scale_targets(targets: &mut [(Guid, u64)], runs: u64) {
    let recorded: u128 = targets.iter().map(|it| u128::from(it.1)).sum();
    let (mut so_far, mut given) = (0, 0);
    for (_, calls) in targets {
        // Rounding the running sum makes the parts add up.
        so_far += u128::from(*calls);
        let due = so_far
            .saturating_mul(runs.into())
            .saturating_add(recorded / 2)
            / recorded.max(1);
        *calls = (due - std::mem::replace(&mut given, due)) as u64;
    }
}

/// `VP` metadata lists only the commonest targets, under the total of all.
fn with_the_rest((total, mut targets): (u64, Vec<(Guid, u64)>)) -> Vec<(Guid, u64)> {
    targets.retain(|&(guid, _)| guid != Guid(0));
    let rest = targets
        .iter()
        .fold(total, |rest, target| rest.saturating_sub(target.1));
    targets.extend((rest > 0).then_some((Guid(0), rest)));
    targets
}

type CallsBySite = BTreeMap<u32, u128>;

fn add_calls(calls: &mut CallsBySite, program: &Program, callee: ContextId) {
    let profile = program.contexts();
    *calls.entry(profile.site(callee)).or_default() += u128::from(profile.entries(callee));
}

/// In the profile's own order, as a function's contexts lie far apart in memory.
fn all_calls(program: &Program) -> SecondaryMap<FunctionId, CallsBySite> {
    let mut calls = SecondaryMap::new();
    for callee in program.contexts().preorder() {
        if let Some(caller) = program.contexts().parent(callee) {
            add_calls(&mut calls[program.function_of(caller)], program, callee);
        }
    }
    calls
}

/// The blocks whose callees were entered more often than the block seems to have run, which shows
/// that control left some block other than by an edge.
pub(crate) fn overcalled_blocks(
    program: &Program,
    cfg: &FunctionCfg,
    counter_sets: &[CounterSet],
) -> Vec<BlockId> {
    let counts: Counts = program.solved(cfg, counter_sets, Weighting::Observed);
    let mut some = CallsBySite::new();
    let calls = match program.function_with_just(counter_sets) {
        Some(id) => &program.analysis(all_calls)[id],
        None => {
            children(program, counter_sets).for_each(|it| add_calls(&mut some, program, it));
            &some
        }
    };
    // The optimiser may have copied a call, and its copies share a number.
    let mut runs: BTreeMap<u32, Option<u128>> = BTreeMap::new();
    for site in &cfg.sites {
        let sum = runs.entry(site.index).or_insert(Some(0));
        *sum = (sum.zip(counts.blocks[site.block])).map(|(sum, count)| sum + u128::from(count));
    }
    let is_overcalled = |index| runs[index].is_some_and(|runs| calls.get(index) > Some(&runs));
    let sites = cfg.sites.iter().filter(|site| is_overcalled(&site.index));
    sites.map(|site| site.block).dedup().collect()
}
