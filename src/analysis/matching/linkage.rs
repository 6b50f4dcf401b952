//! Finds the functions that are `static` in only one of the IR and the profile.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::footprint::Footprints;
use super::moves::{has_its_counters, split_name};
use crate::analysis::model::{Catalog, Cause, Definition, Move};
use crate::demangle::demangle;
use crate::guid::Guid;
use crate::ir::Linkage;
use crate::profile::instr::InstrProfRecord;

/// Bounds the spellings that are tried for one C++ symbol.
const MOST_SCOPES: usize = 8;

/// For a classic profile: the hash is the same, and so is the name in the source.
pub(super) fn by_name(catalog: &Catalog, records: &[InstrProfRecord]) -> BTreeMap<Guid, Move> {
    let profiled: HashSet<Guid> = records.iter().map(|record| record.guid).collect();
    let strays = Vec::from_iter(catalog.strays(|guid| profiled.contains(&guid)));
    // The path and the hash that each would have in the profile. They spare most names demangling.
    let places = Vec::from_iter(strays.iter().map(|it| (other_path(it), it.hash())));
    let is_wanted: HashSet<_> = places.iter().map(|(path, hash)| (&**path, *hash)).collect();
    let mut orphans: HashMap<_, HashMap<String, Guid>> = HashMap::new();
    for record in records
        .iter()
        .filter(|it| !catalog.by_guid.contains_key(&it.guid))
    {
        let (path, name) = split_name(&record.name);
        if is_wanted.contains(&(path, Some(record.hash))) {
            let alike = orphans.entry((path, Some(record.hash))).or_default();
            alike.insert(source_name(name), record.guid);
        }
    }
    let pairs = strays
        .iter()
        .zip(&places)
        .filter_map(|(stray, (path, hash))| {
            let alike = orphans.get_mut(&(&**path, *hash))?;
            Some(pair(
                stray,
                alike.remove(&source_name(&stray.function().name))?,
            ))
        });
    pairs.collect()
}

/// For a contextual profile: the other linkage gives a GUID that it has, with as many counters.
pub(super) fn by_guid(catalog: &Catalog, footprints: &Footprints) -> BTreeMap<Guid, Move> {
    let mut orphans: HashSet<Guid> = footprints.keys().copied().collect();
    orphans.retain(|guid| !catalog.by_guid.contains_key(guid));
    let mut moves = BTreeMap::new();
    for stray in catalog.strays(|guid| footprints.contains_key(&guid)) {
        if orphans.is_empty() {
            break;
        }
        let (function, path) = (stray.function(), other_path(stray));
        let guid = |name: String| match function.linkage {
            Linkage::Local => Guid::of(name.as_bytes()),
            _ => Guid::of(format!("{path};{name}").as_bytes()),
        };
        let fits = |to: &Guid| orphans.contains(to) && has_its_counters(stray, &footprints[to]);
        if let Some(to) = other_symbols(&function.name).map(guid).find(fits) {
            orphans.remove(&to);
            moves.extend([pair(stray, to)]);
        }
    }
    moves
}

/// The path that its name in a profile would start with, if it had the other linkage.
fn other_path(definition: &Definition) -> String {
    match definition.function().linkage {
        Linkage::Local => String::new(),
        _ => definition.module.source_path().into_owned(),
    }
}

fn source_name(symbol: &str) -> String {
    demangle(symbol).replace("(anonymous namespace)::", "")
}

/// The symbol itself, for C. C++ puts an `L` before the length of a static function's own name.
fn other_symbols(symbol: &str) -> impl Iterator<Item = String> {
    let is_digit = |at: usize| symbol.as_bytes()[at].is_ascii_digit();
    let lengths = (2..symbol.len()).filter(move |&at| symbol.starts_with("_Z") && is_digit(at));
    let toggled = lengths
        .take(2 * MOST_SCOPES)
        .map(|at| match symbol[..at].strip_suffix('L') {
            Some(start) => [start, &symbol[at..]].concat(),
            None => [&symbol[..at], "L", &symbol[at..]].concat(),
        });
    [symbol.to_owned()].into_iter().chain(toggled)
}

fn pair(stray: &Definition, to: Guid) -> (Guid, Move) {
    let evidence = match stray.function().linkage {
        Linkage::Local => "it is local to its file in the IR, but external in the profile",
        _ => "it is external in the IR, but local to its file in the profile",
    };
    let found = Move {
        to,
        cause: Cause::Linkage,
        evidence: Some(evidence.to_owned()),
    };
    (stray.function().guid, found)
}
