//! Matches a classic profile, whose records go by name and by the hash of the control-flow graph.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::fit::{SHARED_NAME, best_fit, counted_body, differs};
use super::moves::{self, Paths};
use super::{builds, linkage};
use crate::analysis::model::{
    Catalog, Cause, CounterSet, CounterSites, Definition, Function, FunctionCfg, FunctionId, Move,
    Status,
};
use crate::guid::Guid;
use crate::ir::Module;
use crate::pgo::instrumentation::SECOND_PASS;
use crate::profile::instr::{InstrProfRecord, InstrProfile, Placement};

pub(super) fn functions(
    mut catalog: Catalog,
    profile: &InstrProfile,
    paths: Paths,
) -> (Vec<Function>, BTreeMap<Guid, Move>) {
    let records = profile.records();
    let moves = moves::by_name(&catalog, records);
    let moves = moves::with_linkage(moves, linkage::by_name(&catalog, records));
    let moves = catalog.rename(moves, paths);
    let hash = |id: FunctionId| catalog.hashes[id];

    // What is left in here at the end belongs to no function of the IR.
    let mut unclaimed: BTreeMap<Guid, Vec<usize>> = BTreeMap::new();
    let mut claimed: HashMap<(Guid, u64), usize> = HashMap::new();
    for position in of_the_irs_pass(records, &catalog) {
        let record = &records[position];
        let mut namesakes = catalog.by_guid.get(&record.guid).into_iter().flatten();
        match namesakes.any(|&id| hash(id) == Some(record.hash)) {
            true => drop(claimed.insert((record.guid, record.hash), position)),
            false => unclaimed.entry(record.guid).or_default().push(position),
        }
    }

    let placements = placements(&catalog);
    let mut functions = Vec::new();
    for (id, definitions) in &catalog.definitions {
        let guid = catalog.guid(definitions[0].function());
        let exact = hash(id).and_then(|hash| claimed.get(&(guid, hash)));
        let own = exact.map_or_else(
            || unclaimed.remove(&guid).unwrap_or_default(),
            |&it| vec![it],
        );
        let twins = catalog.by_guid[&guid]
            .iter()
            .filter(|&&other| hash(other) == hash(id));
        let (definition, status) = match &own[..] {
            [] => (&definitions[0], Status::NotInProfile),
            _ if exact.is_some() && twins.count() > 1 => {
                let status = Status::Mismatched(Cause::SharedName.because(SHARED_NAME));
                (&definitions[0], status)
            }
            own => best_fit(definitions, |definition| {
                let placement = placements[&Arc::as_ptr(&definition.module)];
                let own: Vec<_> = own.iter().map(|&position| &records[position]).collect();
                let is_moved = placement.is_some_and(|it| it != profile.placement);
                fit(definition, hash(id), &own, is_moved)
            }),
        };
        functions.push(Function {
            outside: own.into_iter().map(CounterSet::Classic).collect(),
            ..Function::defined(guid, definition, status)
        });
    }
    for position in unclaimed.into_values().flatten() {
        let (path, name) = moves::split_name(&records[position].name);
        functions.push(Function {
            outside: vec![CounterSet::Classic(position)],
            path: path.to_owned(),
            ..Function::without_ir(records[position].guid, name.to_owned())
        });
    }
    builds::explain_second_records(&mut functions, records);
    builds::explain_crate_hashes(&mut functions);
    builds::explain_second_crates(&mut functions);
    (functions, moves)
}

/// A context-sensitive profile holds two passes' records, and a dump has the counters of one.
fn of_the_irs_pass(records: &[InstrProfRecord], catalog: &Catalog) -> Vec<usize> {
    let hashes = catalog.hashes.values().flatten();
    let passes: HashSet<u64> = hashes.map(|it| it & SECOND_PASS).collect();
    let is_wanted = |record: &InstrProfRecord| passes.contains(&(record.hash & SECOND_PASS));
    let takes_all = !records.iter().any(is_wanted);
    Vec::from_iter(records.iter().positions(|it| takes_all || is_wanted(it)))
}

fn placements(catalog: &Catalog) -> HashMap<*const Module, Option<Placement>> {
    let mut placements = HashMap::new();
    for Definition { module, .. } in catalog.all() {
        let entry = placements.entry(Arc::as_ptr(module));
        entry.or_insert_with(|| placement(module));
    }
    placements
}

fn placement(module: &Module) -> Option<Placement> {
    let word = module.raw_profile_version()?;
    Some(Placement {
        counts_entry: word >> 58 & 1 == 1,
        counts_loop_entries: word >> 55 & 1 == 1,
    })
}

/// `records` holds the one with this hash, or else all that have the function's name.
fn fit(
    definition: &Definition,
    hash: Option<u64>,
    records: &[&InstrProfRecord],
    is_placed_otherwise: bool,
) -> Result<FunctionCfg, Status> {
    let body = counted_body(definition, true)?;
    let counter_sites = CounterSites::of(definition, body, false);
    let changed = |evidence: String| Err(differs(definition, evidence));
    let (record, counters) = (records[0], counter_sites.counters.most());
    let recorded = record.counters.len();
    if hash != Some(record.hash) {
        let hashes = records.iter().map(|it| it.hash).join(" or ");
        let sizes = match records.len() == 1 && counters != recorded {
            true => format!("; the number of counters is {counters} against {recorded}"),
            false => String::new(),
        };
        let hash = hash.unwrap_or(0);
        return changed(format!(
            "the hash is {hash} in the IR, but {hashes} in the profile{sizes}"
        ));
    }
    if !counter_sites.counters.admits(recorded) {
        return changed(counter_sites.counters.against(recorded));
    }
    if is_placed_otherwise {
        let flags = "`-pgo-instrument-entry` or `-pgo-instrument-loop-entries`";
        return changed(format!(
            "the hash is the same, but only one of the builds had {flags}"
        ));
    }
    Ok(FunctionCfg::of(definition, body, &counter_sites, recorded))
}
