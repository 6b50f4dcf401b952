//! Decides whether a profile was collected from this IR.
//!
//! A contextual profile holds no hash, so its counters and call sites are all there is to go by.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::catalog::{Catalog, Definition, guids_by_name};
use super::names::{brief, is_thunk_for};
use super::probes::Probes;
use super::program::Status;
use super::shape::Shape;
use crate::guid::Guid;
use crate::ir::{Callee, Linkage, Module, Span};
use crate::profile::Profile;

/// What a profile says of one function's structure.
#[derive(Debug, Default)]
pub(super) struct Footprint {
    counter_counts: BTreeSet<usize>,
    calls: BTreeSet<(u32, Guid)>,
}

pub(super) fn footprints(profile: &Profile) -> HashMap<Guid, Footprint> {
    let mut footprints: HashMap<Guid, Footprint> = HashMap::new();
    for context in profile.contexts() {
        let footprint = footprints.entry(profile.guid(context)).or_default();
        (footprint.counter_counts).insert(profile.counters(context).len());
        for child in profile.children(context) {
            (footprint.calls).insert((profile.site(child), profile.guid(child)));
        }
    }
    let unhandled = profile.roots().iter().flat_map(|root| &root.unhandled);
    for record in unhandled.chain(profile.flat_records()) {
        let footprint = footprints.entry(record.guid).or_default();
        footprint.counter_counts.insert(record.counters.len());
    }
    footprints
}

pub(super) struct Fitter<'a> {
    catalog: &'a Catalog,
    defined: HashMap<*const Module, HashMap<&'a str, Guid>>,
}

impl<'a> Fitter<'a> {
    pub fn new(catalog: &'a Catalog, modules: &'a [Arc<Module>]) -> Self {
        let names = |module: &'a Arc<Module>| (Arc::as_ptr(module), guids_by_name(module));
        let defined = modules.iter().map(names).collect();
        Self { catalog, defined }
    }

    pub fn fit(&self, definition: &Definition, footprint: &Footprint) -> Status {
        let module = &definition.module;
        let body = match module.body(definition.function()) {
            Ok(body) => body,
            Err(error) => return Status::Unreadable(error.clone()),
        };
        let probes = Probes::new(body);
        if let Some(reason) = extent_mismatch(&probes, footprint) {
            return Status::Mismatched(reason);
        }
        let recorded = footprint.counter_counts.first().copied().unwrap_or(0);
        let shape = Shape::new(module, body, &probes, recorded);
        let mut callees: HashMap<u32, Vec<Callee>> = HashMap::new();
        for site in &shape.sites {
            callees.entry(site.index).or_default().push(site.callee);
        }
        for &(site, recorded) in &footprint.calls {
            // The optimiser may have copied the call, and learnt a different callee for each copy.
            let conflicts = callees.get(&site).into_iter().flatten();
            let conflicts = conflicts.map(|&callee| match callee {
                Callee::Direct(name) => self.conflict(module, name, recorded),
                _ => None,
            });
            if let Some(expected) = conflicts.reduce(Option::and).flatten() {
                let found = self.catalog.first_definition(recorded);
                let found = found.map_or(format!("GUID {recorded}"), |f| brief(&f.name));
                return Status::Mismatched(format!(
                    "call site {site} calls {expected} in the IR, but {found} in the profile"
                ));
            }
        }
        Status::Matched(Box::new(shape))
    }

    /// The callee's name, if calling it cannot have entered the function that was recorded.
    fn conflict(&self, module: &Arc<Module>, name: Span, recorded: Guid) -> Option<String> {
        let name = module.tokens(name).next()?.name();
        let defined_here = self.defined[&Arc::as_ptr(module)].get(module.resolve(&name));
        let expected = defined_here.copied().or(self.catalog.exported(&name));
        let found = self.catalog.first_definition(recorded);
        let may_reach = match expected {
            Some(expected) => expected == recorded,
            // It may be an alias, in a module that is not loaded, of a function defined there too.
            None => found.is_none_or(|function| function.linkage == Linkage::Shared),
        };
        let is_thunk = found.is_some_and(|function| is_thunk_for(&name, &function.name));
        (!may_reach && !is_thunk).then(|| brief(&name))
    }
}

fn extent_mismatch(probes: &Probes, footprint: &Footprint) -> Option<String> {
    let counters = probes.counters;
    if counters.most() == 0 {
        return Some("the IR has no contextual counters: dump it after `assign-guid`".to_owned());
    }
    let fits = |count: &&usize| [counters.declared, counters.used].contains(count);
    if let Some(recorded) = footprint.counter_counts.iter().find(|count| !fits(count)) {
        let expected = counters.most();
        return Some(format!(
            "the number of counters is {expected} in the IR, but {recorded} in the profile"
        ));
    }
    let &(site, _) = footprint.calls.last()?;
    let sites = probes.sites.most();
    // With all its markers optimised away, a function no longer says how many it had.
    (site as usize >= sites && (sites > 0 || !probes.were_optimised()))
        .then(|| format!("the profile uses call site {site}, but the IR has {sites}"))
}
