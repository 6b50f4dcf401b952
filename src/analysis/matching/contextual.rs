//! Matches a contextual profile. It holds no hash, so its counters and call sites are all there is
//! to go by.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::fit::{SHARED_NAME, best_fit, counted_body, differs};
use super::footprint::{Footprint, footprints};
use super::linkage;
use super::moves::{self, Paths};
use crate::analysis::model::{
    Catalog, Cause, CounterSet, CounterSites, Definition, Function, FunctionCfg, Move, Status,
};
use crate::demangle::{brief, is_thunk_for};
use crate::guid::Guid;
use crate::ir::{Callee, Linkage, Module, Span};
use crate::profile::Profile;

/// Reads the bodies of the functions that the profile has, and no others.
pub(super) fn functions(
    mut catalog: Catalog,
    modules: &[Arc<Module>],
    profile: &Profile,
    paths: Paths,
) -> (Vec<Function>, BTreeMap<Guid, Move>) {
    let footprints = footprints(profile);
    let moves = moves::by_guid(&catalog, &footprints);
    let moves = moves::with_linkage(moves, linkage::by_guid(&catalog, &footprints));
    let moves = catalog.rename(moves, paths);
    let fitter = Fitter::new(&catalog, modules, &moves);
    let mut functions = Vec::new();
    for definitions in catalog.definitions.values() {
        let guid = catalog.guid(definitions[0].function());
        let (definition, status) = match footprints.get(&guid) {
            None => (&definitions[0], Status::NotInProfile),
            Some(footprint) => best_fit(definitions, |it| fitter.fit(it, footprint)),
        };
        functions.push(Function::defined(guid, definition, status));
    }
    let mut names: BTreeMap<Guid, String> = (footprints.keys())
        .filter(|guid| !catalog.by_guid.contains_key(guid))
        .map(|&guid| (guid, guid.to_string()))
        .collect();
    for declaration in modules.iter().flat_map(|module| &module.declarations) {
        if let Some(name) = names.get_mut(&declaration.guid) {
            name.clone_from(&declaration.name);
        }
    }
    functions.extend(
        names
            .into_iter()
            .map(|(guid, name)| Function::without_ir(guid, name)),
    );
    hand_out_counter_sets(profile, &mut functions);
    (functions, moves)
}

/// Of several functions with one GUID, the first gets them.
#[inline(never)]
fn hand_out_counter_sets(profile: &Profile, functions: &mut [Function]) {
    let positions = functions.iter().enumerate().rev();
    let positions: foldhash::HashMap<Guid, usize> =
        positions.map(|(at, it)| (it.guid, at)).collect();
    for context in profile.contexts().preorder() {
        functions[positions[&profile.contexts().guid(context)]]
            .contexts
            .push(context);
    }
    for counter_set in CounterSet::all_outside(profile) {
        functions[positions[&counter_set.guid(profile)]]
            .outside
            .push(counter_set);
    }
}

struct Fitter<'a> {
    catalog: &'a Catalog,
    defined: HashMap<*const Module, HashMap<&'a str, Guid>>,
    moves: &'a BTreeMap<Guid, Move>,
}

impl<'a> Fitter<'a> {
    fn new(
        catalog: &'a Catalog,
        modules: &'a [Arc<Module>],
        moves: &'a BTreeMap<Guid, Move>,
    ) -> Self {
        let names = |module: &'a Arc<Module>| (Arc::as_ptr(module), catalog.guids_by_name(module));
        let defined = modules.iter().map(names).collect();
        Self {
            catalog,
            defined,
            moves,
        }
    }

    #[inline(never)]
    fn fit(&self, definition: &Definition, footprint: &Footprint) -> Result<FunctionCfg, Status> {
        let (module, body) = (&definition.module, counted_body(definition, false)?);
        if self.catalog.namesakes(definition.function()) > 1 {
            return Err(Status::Mismatched(Cause::SharedName.because(SHARED_NAME)));
        }
        let counter_sites = CounterSites::of(definition, body, true);
        if let Some(evidence) = extent_mismatch(&counter_sites, footprint) {
            return Err(differs(definition, evidence));
        }
        let recorded = footprint.counter_counts.first().copied().unwrap_or(0);
        let cfg = FunctionCfg::of(definition, body, &counter_sites, recorded);
        let callees = (cfg.sites.iter().map(|it| (it.index, it.callee))).into_group_map();
        for &(site, recorded) in &footprint.calls {
            // The optimiser may have copied the call, and learnt a different callee for each copy.
            let conflicts = callees.get(&site).into_iter().flatten();
            let conflicts = conflicts.map(|&callee| match callee {
                Callee::Direct(name) => self.conflict(module, name, recorded),
                _ => None,
            });
            if let Some((moved, expected)) = conflicts.reduce(Option::and).flatten() {
                let found = self.catalog.first_definition(recorded);
                let found = found.map_or(format!("GUID {recorded}"), |f| brief(&f.name));
                let evidence = format!(
                    "call site {site} calls {expected} in the IR, but {found} in the profile"
                );
                return Err(match moved {
                    Some(cause) => Status::Mismatched(cause.because(evidence)),
                    None => differs(definition, evidence),
                });
            }
        }
        Ok(cfg)
    }

    /// If calling it cannot have entered the function that was recorded: the cause if only their paths
    /// or linkages differ, and the callee's name.
    fn conflict(
        &self,
        module: &Arc<Module>,
        name: Span,
        recorded: Guid,
    ) -> Option<(Option<Cause>, String)> {
        let name = module.symbol(name);
        let defined_here = self.defined[&Arc::as_ptr(module)].get(module.resolve(&name));
        let expected = defined_here.copied().or(self.catalog.exported(&name));
        let found = self.catalog.first_definition(recorded);
        let may_reach = match expected {
            Some(expected) => expected == recorded,
            // It may be an alias, in a module that is not loaded, of a function defined there too.
            None => found.is_none_or(|function| function.linkage == Linkage::Shared),
        };
        let is_thunk = found.is_some_and(|function| is_thunk_for(&name, &function.name));
        let moved = expected
            .and_then(|guid| self.moves.get(&guid))
            .filter(|it| it.to == recorded);
        (!may_reach && !is_thunk).then(|| (moved.map(|it| it.cause), brief(&name)))
    }
}

fn extent_mismatch(counter_sites: &CounterSites, footprint: &Footprint) -> Option<String> {
    let counters = counter_sites.counters;
    if let Some(recorded) = footprint.length_not_in(counters) {
        return Some(counters.against(recorded));
    }
    let &(site, _) = footprint.calls.last()?;
    let sites = counter_sites.sites.most();
    // With all its markers optimised away, a function no longer says how many it had.
    (site as usize >= sites && (sites > 0 || !counter_sites.were_optimised()))
        .then(|| format!("the profile uses call site {site}, but the IR has {sites}"))
}
