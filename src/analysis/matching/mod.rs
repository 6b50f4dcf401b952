//! Decides which definition each of a profile's functions belongs to, and whether it fits.

mod absence;
mod builds;
mod callers;
mod classic;
mod contextual;
mod linkage;
mod moves;
mod screening;
mod weak;
mod weights;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use moves::Paths;

use super::catalog::{Catalog, Definition};
use super::cause::Cause;
use super::function::{Function, Status};
use super::program::Program;
use super::scope::Scope;
use crate::guid::Guid;
use crate::ir::{Body, Instrumentation, Module};
use crate::profile::{Profile, Weighting};
pub(super) use moves::Move;

const SHARED_NAME: &str = "a local function of another module has the same name and source file \
                           name, and the profile adds their counts up";

/// The functions that have IR, in the order of their modules; then the others, by GUID. With them,
/// the local functions that the profile has under another path, by their GUIDs in the IR.
pub(super) fn functions(
    modules: &[Arc<Module>],
    profile: Option<&Profile>,
    paths: Paths,
) -> (Vec<Function>, BTreeMap<Guid, Move>) {
    let catalog = Catalog::new(modules, profile);
    let (mut functions, moves) = match profile {
        None => (weights::functions(&catalog), BTreeMap::new()),
        Some(Profile::Classic(classic)) => classic::functions(catalog, classic, paths),
        Some(profile @ Profile::Contextual(_)) => {
            contextual::functions(catalog, modules, profile, paths)
        }
    };
    for function in &mut functions {
        let found = (function.definition.as_ref()).and_then(|it| moves.get(&it.function().guid));
        function.is_relinked = found.is_some_and(|it| it.cause == Cause::Linkage);
    }
    (functions, moves)
}

/// The body, if it has counters of the profile's kind, or has had them placed.
fn counted_body(definition: &Definition, is_classic: bool) -> Result<&Body, Status> {
    let (module, function) = (&definition.module, definition.function());
    let body = (module.body(function)).map_err(|error| Status::Unreadable(error.clone()))?;
    Err(Status::Mismatched(match module.instrumentation(function) {
        Instrumentation::Classic(_) if is_classic => return Ok(body),
        Instrumentation::Contextual if !is_classic => return Ok(body),
        Instrumentation::Classic(_) => {
            Cause::OtherKind.because("its counters are classic, and the profile is contextual")
        }
        Instrumentation::Contextual => {
            Cause::OtherKind.because("its counters are contextual, and the profile is classic")
        }
        Instrumentation::Lowered => {
            Cause::Lowered.because("its counters are already lowered to loads and stores")
        }
        Instrumentation::None if definition.placed().is_some() => return Ok(body),
        Instrumentation::None if module.entry_count(function).is_some() => {
            Cause::NoCounters.because("its IR has no counters, and already has a profile's weights")
        }
        Instrumentation::None => Cause::NoCounters.because(match definition.placement {
            Some(Err(why)) => format!("its IR has no counters, and {why}"),
            _ => match absence::opt_out(definition) {
                Some(why) => format!("this build gave it no counters: {why}"),
                None => "the compiler gave it no counters".to_owned(),
            },
        }),
    }))
}

/// Without counters in the IR, a difference more likely means that it is from another moment.
fn differs(definition: &Definition, evidence: String) -> Status {
    Status::Mismatched(match definition.placed() {
        Some(_) => Cause::NoCounters.because(evidence),
        None => Cause::Changed.because(evidence),
    })
}

/// The hash does not cover the spanning tree, so a wrong tree shows only if its counts cannot be.
pub(super) fn reject_wrong_trees(program: &mut Program) {
    for id in program.functions.keys() {
        let Some(cfg) = program.functions[id].cfg().filter(|cfg| cfg.is_redone()) else {
            continue;
        };
        let counter_sets = program.counter_sets(id, &Scope::Whole);
        if program
            .counts(cfg, &counter_sets, Weighting::Observed)
            .went_negative
        {
            let evidence =
                "with its counters placed as LLVM 22 would, a count comes out below zero";
            program.functions[id].status = Status::Mismatched(Cause::Placement.because(evidence));
        }
    }
}

/// Copies of an inline function may have been optimised differently, and the linker kept one.
fn best_fit(
    definitions: &[Definition],
    fit: impl Fn(&Definition) -> Status,
) -> (&Definition, Status) {
    let doubt = |status: &Status| match status {
        Status::Matched(cfg) => (cfg.is_redone().into(), cfg.unknown_blocks()),
        // The copy that has the right counters tells most about what is wrong.
        Status::Mismatched(it)
            if matches!(it.cause, Cause::Changed | Cause::Path | Cause::Linkage) =>
        {
            (2, 0)
        }
        _ => (3, 0),
    };
    let mut best = (&definitions[0], fit(&definitions[0]));
    for definition in &definitions[1..] {
        if doubt(&best.1) == (0, 0) {
            break;
        }
        let status = fit(definition);
        if doubt(&status) < doubt(&best.1) {
            best = (definition, status);
        }
    }
    let is_matched = |status: &Status| matches!(status, Status::Matched(_));
    let fits_too = |it: &&Definition| best.0.rivals(it) && is_matched(&fit(it));
    if let Some(rival) = definitions
        .iter()
        .filter(|_| is_matched(&best.1))
        .find(fits_too)
    {
        let [a, b] = [best.0, rival].map(|it| String::from_utf8_lossy(&it.module.source_filename));
        let evidence = format!("both `{a}` and `{b}` define it, and the profile fits either");
        best.1 = Status::Mismatched(Cause::SharedName.because(evidence));
    }
    best
}
