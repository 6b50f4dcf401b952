//! Finds the records of a classic profile that come from another build of the IR's functions.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::analysis::model::{Cause, CounterSet, Definition, Function, Status};
use crate::demangle::rust_name;
use crate::guid::Guid;
use crate::ir::Linkage;
use crate::profile::instr::InstrProfRecord;

/// A function has a record that fits it, and one with another hash that also ran.
pub(super) fn explain_second_records(functions: &mut [Function], records: &[InstrProfRecord]) {
    let record = |function: &Function| match function.outside.first()? {
        &CounterSet::Classic(position) => records.get(position),
        _ => None,
    };
    let mut fitted: HashMap<Guid, (u64, Linkage)> = HashMap::new();
    for function in functions.iter().filter(|it| it.cfg().is_some()) {
        if let Some((record, definition)) = record(function).zip(function.definition.as_ref()) {
            fitted.insert(function.guid, (record.hash, definition.function().linkage));
        }
    }
    let ran_without_ir = |function: &Function| {
        let record = record(function).filter(|_| matches!(function.status, Status::NoIr))?;
        record.counters.iter().any(|&it| it > 0).then_some(record)
    };
    let mut unplaced = functions.iter().filter_map(ran_without_ir);
    // A module that is not loaded may have its own copy of an inline function.
    let lacks_modules = unplaced.any(|it| !fitted.contains_key(&it.guid));
    for function in functions {
        if let Some(other) = ran_without_ir(function)
            && let Some(&(hash, linkage)) = fitted.get(&function.guid)
            && (linkage != Linkage::Shared || !lacks_modules)
        {
            function.explanation = Some(Cause::MixedBuilds.because(format!(
                "the profile has it with the IR's hash {hash}, and again with {}",
                other.hash
            )));
        }
    }
}

/// A Rust symbol holds a hash of its crate's version, features and compiler. When that changes,
/// none of the module's symbols is in the profile, but their names are.
pub(super) fn explain_crate_hashes(functions: &mut [Function]) {
    let module = Function::module_key;
    let is_absent = |it: &&Function| matches!(it.status, Status::NotInProfile);
    if !functions.iter().any(|it| matches!(it.status, Status::NoIr)) {
        return;
    }
    let absent = functions.iter().enumerate().filter(|(_, it)| is_absent(it));
    let absent = Vec::from_iter(absent.filter_map(|(at, it)| Some((at, rust_name(&it.name)?))));
    let mut modules = HashSet::<_>::from_iter(absent.iter().map(|it| module(&functions[it.0])));
    for function in functions.iter().filter(|it| it.is_profiled()) {
        if modules.contains(&module(function)) && rust_name(&function.name).is_some() {
            modules.remove(&module(function));
        }
    }
    let mut strays: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, name) in absent {
        if modules.contains(&module(&functions[at])) {
            strays.entry(name).or_default().push(at);
        }
    }
    let explain = |in_ir: &str, in_profile: &str| {
        let evidence =
            format!("its symbol is `{in_ir}` in the IR, but `{in_profile}` in the profile");
        Some(Cause::CrateChanged.because(evidence))
    };
    for at in (0..functions.len()).filter(|_| !strays.is_empty()) {
        if matches!(functions[at].status, Status::NoIr)
            && let Some(namesakes) = rust_name(&functions[at].name).and_then(|it| strays.get(&it))
        {
            let recorded = functions[at].name.clone();
            functions[at].explanation = explain(&functions[namesakes[0]].name, &recorded);
            if functions[namesakes[0]].explanation.is_none() {
                for &stray in namesakes {
                    functions[stray].explanation = explain(&functions[stray].name, &recorded);
                }
            }
        }
    }
}

/// The same in a profile that holds both builds: most of a module's functions are there twice.
/// Generics alone do not show it, as each crate that uses one has its own instances.
pub(super) fn explain_second_crates(functions: &mut [Function]) {
    let mut orphans: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, function) in functions.iter().enumerate() {
        if matches!(function.status, Status::NoIr)
            && function.explanation.is_none()
            && let Some(name) = rust_name(&function.name)
        {
            orphans.entry(name).or_default().push(at);
        }
    }
    // For each module, its crate's name and those of its functions that fit.
    let mut modules: HashMap<_, (String, Vec<String>)> = HashMap::new();
    for function in functions.iter().filter(|_| !orphans.is_empty()) {
        if let Some(Definition { module, .. }) = function.fitted() {
            let (_, names) = modules.entry(Arc::as_ptr(module)).or_insert_with(|| {
                let unit = module.source_path();
                (
                    format!("{}::", unit.split('.').next().unwrap_or_default()),
                    Vec::new(),
                )
            });
            names.extend(rust_name(&function.name));
        }
    }
    let mut repeated = HashSet::new();
    for (own_prefix, names) in modules.values() {
        let twice = Vec::from_iter(names.iter().filter(|&name| orphans.contains_key(name)));
        if 2 * twice.len() > names.len() && twice.iter().any(|it| it.starts_with(own_prefix)) {
            repeated.extend(twice);
        }
    }
    for &at in repeated.into_iter().flat_map(|name| &orphans[name]) {
        let evidence = "the profile has it under the IR's symbol, and again under another hash";
        functions[at].explanation = Some(Cause::MixedBuilds.because(evidence));
    }
}
