//! Weak functions in a merged profile, which no longer shows that their records shared counters.
//!
//! `llvm-profdata` multiplies such a function's counts by the number of linked objects that define
//! it. The modules only bound that number, as some may be of a shared library or not linked at all.
//! The function's callers tell it.

use std::collections::{BTreeMap, HashMap};
use std::iter::zip;
use std::sync::Arc;

use itertools::Itertools;

use super::callers::callers;
use crate::analysis::model::{Cause, FunctionId, Mismatch, Program};
use crate::guid::Guid;
use crate::ir::Module;
use crate::profile::instr::{InstrProfRecord, Repeats};

#[derive(Default)]
pub(super) struct WeakCounts {
    pub repeats: Repeats,
    /// For the functions whose callers leave it open.
    pub doubts: Vec<(FunctionId, Mismatch)>,
}

/// A function that ran, and that several modules define as weak.
struct Suspect<'a> {
    record: &'a InstrProfRecord,
    copies: u64,
}

pub(super) fn examine(program: &Program, modules: &[Arc<Module>]) -> WeakCounts {
    let suspects = suspects(program, modules);
    let mut found = WeakCounts::default();
    let callers = callers(program, suspects.keys().copied());
    let records = (suspects.values().map(|it| it.record)).into_group_map_by(|it| it.guid);
    let has_namesake = |record: &InstrProfRecord| {
        let is_alike =
            |it: &&InstrProfRecord| zip(&it.counters, &record.counters).all(|(a, b)| a == b);
        (records[&record.guid].iter()).any(|it| it.hash != record.hash && is_alike(it))
    };
    // A weak caller's own counts are multiplied too, so it is settled first.
    let mut factors: HashMap<FunctionId, u64> = HashMap::new();
    let mut open = Vec::from_iter(suspects.keys().copied());
    loop {
        let before = open.len();
        open.retain(|&id| {
            let (mut outer, mut own) = (0u64, 0u64);
            for &(caller, count) in callers.get(&id).into_iter().flatten() {
                match factors.get(&caller) {
                    _ if caller == id => own = own.saturating_add(count),
                    None if suspects.contains_key(&caller) => {}
                    factor => outer = outer.saturating_add(count / factor.unwrap_or(&1)),
                }
            }
            let suspect = &suspects[&id];
            let factor = ((program.observed(id).and_then(|it| it.entries))
                .filter(|_| !has_namesake(suspect.record)))
            .and_then(|entries| factor(suspect, entries.saturating_sub(own), outer));
            factors.extend(factor.map(|it| (id, it)));
            factor.is_none()
        });
        if open.len() == before {
            break;
        }
    }
    for (id, Suspect { record, copies }) in &suspects {
        match factors.get(id) {
            Some(1) => {}
            Some(factor) => {
                let repeated = record.counters.iter().map(|count| count - count / factor);
                (found.repeats).insert((record.guid, record.hash), repeated.collect());
            }
            None => {
                let evidence = match has_namesake(record) {
                    true => "its weak copies differ, and each has the counts of the one that the \
                             linker kept"
                        .to_owned(),
                    false => format!(
                        "{copies} modules define it as weak, so its counts may be up to {copies} \
                         times too high"
                    ),
                };
                found
                    .doubts
                    .push((*id, Cause::WeakCopies.because(evidence)));
            }
        }
    }
    found
}

fn suspects<'a>(
    program: &'a Program,
    modules: &[Arc<Module>],
) -> BTreeMap<FunctionId, Suspect<'a>> {
    let mut copies: HashMap<Guid, u64> = HashMap::new();
    for module in modules {
        for function in &module.functions {
            if module.has_linkage(function, "weak") && !module.has_attribute(function, "comdat") {
                *copies.entry(function.guid).or_default() += 1;
            }
        }
    }
    let suspects = program.functions.iter().filter_map(|(id, function)| {
        let copies = *copies.get(&function.guid).filter(|&&it| it > 1)?;
        let definition = function.fitted()?;
        let record = function.record(&program.profile)?;
        let is_weak = (definition.module).has_linkage(definition.function(), "weak");
        let has_run = record.counters.iter().any(|&count| count > 0);
        (is_weak && has_run).then_some((id, Suspect { record, copies }))
    });
    suspects.collect()
}

/// What its counts were multiplied by, if they show `entries` where `calls` are known of.
fn factor(suspect: &Suspect, entries: u64, calls: u64) -> Option<u64> {
    let divides = |factor: &u64| suspect.record.counters.iter().all(|it| it % factor == 0);
    let possible = (2..=suspect.copies).filter(|factor| entries / factor >= calls);
    match possible.rev().find(divides) {
        None => Some(1),
        Some(factor) => (calls > 0 && entries / factor == calls).then_some(factor),
    }
}
