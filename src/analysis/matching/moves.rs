//! Finds the local functions that a profile has under another spelling of their file's path.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::footprint::{Footprint, Footprints};
use crate::analysis::model::{
    Catalog, Cause, CounterSites, Definition, Move, numbered_calls, sites,
};
use crate::demangle::brief;
use crate::guid::Guid;
use crate::ir::{Callee, Linkage, Module, counter_label};
use crate::profile::instr::InstrProfRecord;

/// Whether a local function must have the same path in the IR and in the profile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paths {
    #[default]
    Compare,
    Ignore,
}

impl Catalog {
    /// Makes the moves that `paths` allows, and gives back those that have evidence.
    pub(super) fn rename(
        &mut self,
        mut moves: BTreeMap<Guid, Move>,
        paths: Paths,
    ) -> BTreeMap<Guid, Move> {
        for (&from, it) in &moves {
            if paths == Paths::Ignore || it.evidence.is_none() {
                self.change_guid(from, it.to);
            }
        }
        moves.retain(|_, it| it.evidence.is_some());
        moves
    }

    /// Each function that the profile lacks.
    pub(super) fn strays(
        &self,
        is_profiled: impl Fn(Guid) -> bool,
    ) -> impl Iterator<Item = &Definition> {
        self.all()
            .filter(move |it| !is_profiled(it.function().guid))
    }
}

impl Move {
    fn of_path(to: Guid, evidence: Option<String>) -> Self {
        let cause = Cause::Path;
        Self {
            to,
            cause,
            evidence,
        }
    }
}

/// Adds the moves to another linkage, but for those whose place in the profile is taken.
pub(super) fn with_linkage(
    mut moves: BTreeMap<Guid, Move>,
    relinked: BTreeMap<Guid, Move>,
) -> BTreeMap<Guid, Move> {
    let sources: HashMap<Guid, Guid> = moves.iter().map(|(&from, it)| (it.to, from)).collect();
    for (from, found) in relinked {
        let is_free = !moves.contains_key(&from) && !sources.contains_key(&found.to);
        if is_free || sources.get(&found.to) == Some(&from) {
            moves.insert(from, found);
        }
    }
    moves
}

/// A profile name's path, which is empty unless the function is local, and the function's own name.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    // Before LLVM 18 a colon stood between them, and Objective-C's names have colons of their own.
    let symbol = name.find("-[").or(name.find("+[")).unwrap_or(name.len());
    let separator = name.rfind(';').or(name[..symbol].rfind(':'));
    separator.map_or(("", name), |at| (&name[..at], &name[at + 1..]))
}

/// For a classic profile: the name and the hash are the same. Of several paths, the one that ends
/// most alike is taken, and none if there is a tie.
pub(super) fn by_name(catalog: &Catalog, records: &[InstrProfRecord]) -> BTreeMap<Guid, Move> {
    let profiled: HashSet<Guid> = records.iter().map(|record| record.guid).collect();
    let is_orphan = |it: &&InstrProfRecord| !catalog.by_guid.contains_key(&it.guid);
    let mut orphans = Index::default();
    for record in records.iter().filter(is_orphan) {
        let (path, name) = split_name(&record.name);
        let place = Place {
            guid: record.guid,
            path,
        };
        orphans.add(Key::Label(counter_label(&record.name)), place);
        Key::all(name, Some(record.hash), path).for_each(|key| orphans.add(key, place));
    }
    let strays = Vec::from_iter(
        catalog
            .strays(|guid| profiled.contains(&guid))
            .filter(is_local),
    );
    let sources = Vec::from_iter(strays.iter().map(|it| it.module.source_path()));
    let (mut own, mut keyed) = (Index::default(), Vec::new());
    for (stray, source) in strays.iter().zip(&sources) {
        let function = stray.function();
        let name = function.name.trim_start_matches('\x01');
        let place = Place {
            guid: function.guid,
            path: (function.profile_name()).map_or(source, |name| split_name(name).0),
        };
        let label = stray.module.undefined_label(function).map(Key::Label);
        let keys = Vec::from_iter(label.into_iter().chain(Key::all(
            name,
            stray.hash(),
            place.path,
        )));
        keys.iter().for_each(|key| own.add(key.clone(), place));
        keyed.push((place, keys));
    }
    let mut moves = BTreeMap::new();
    for (stray, keys) in keyed {
        // The likest orphan must be the only one so alike, and no other stray may be as like it.
        let Some((key, Some(orphan))) = keys.iter().find_map(|it| Some((it, *orphans.0.get(it)?)))
        else {
            continue;
        };
        let is_same = !matches!(key, Key::Ending(..));
        let has_rival = || match *key {
            Key::Ending(name, hash, ending) => {
                let closer = Key::all(name, Some(hash), orphan.path);
                let mut closer = closer.take_while(|it| *it != Key::Ending(name, hash, ending));
                closer.any(|it| own.0.contains_key(&it))
            }
            _ => false,
        };
        if own.0[key].is_some() && !has_rival() {
            let [path, recorded] = [stray.path, orphan.path];
            let evidence =
                format!("its file is `{path}` in the IR, but `{recorded}` in the profile");
            moves.insert(
                stray.guid,
                Move::of_path(orphan.guid, (!is_same).then_some(evidence)),
            );
        }
    }
    moves
}

/// A local function, in the IR or in the profile.
#[derive(Clone, Copy)]
struct Place<'a> {
    guid: Guid,
    path: &'a str,
}

/// What two local functions may have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// That of their counters, which stands for path and name.
    Label(String),
    /// A name and a whole path.
    Path(&'a str, &'a str),
    /// A name, a hash, and a digest of the last steps of a path, which may be none.
    Ending(&'a str, u64, u64),
}

impl<'a> Key<'a> {
    /// From the closest likeness to the faintest.
    fn all(name: &'a str, hash: Option<u64>, path: &'a str) -> impl Iterator<Item = Self> {
        let mut hasher = DefaultHasher::new();
        let mut endings = vec![hasher.finish()];
        for step in path.rsplit(['/', '\\']) {
            step.hash(&mut hasher);
            endings.push(hasher.finish());
        }
        let endings = endings.into_iter().rev();
        let endings = endings.filter_map(move |ending| Some(Self::Ending(name, hash?, ending)));
        [Self::Path(name, path)].into_iter().chain(endings)
    }
}

/// The one function that has each key, or `None` if several have.
#[derive(Default)]
struct Index<'a>(HashMap<Key<'a>, Option<Place<'a>>>);

impl<'a> Index<'a> {
    fn add(&mut self, key: Key<'a>, place: Place<'a>) {
        let entry = self.0.entry(key).or_insert(Some(place));
        entry.take_if(|it| it.guid != place.guid);
    }
}

/// For a contextual profile, which holds no names: another spelling of the path gives a GUID that
/// it has, or it calls an unknown GUID just where the IR calls the function.
#[inline(never)]
pub(super) fn by_guid(catalog: &Catalog, footprints: &Footprints) -> BTreeMap<Guid, Move> {
    let mut orphans: HashSet<Guid> = footprints.keys().copied().collect();
    orphans.retain(|guid| !catalog.by_guid.contains_key(guid));
    let mut moves = BTreeMap::new();
    if orphans.is_empty() {
        return moves;
    }
    let mut strays: HashMap<(*const Module, &str), &Definition> = HashMap::new();
    let mut callers: Vec<(&Definition, Guid)> = Vec::new();
    for stray in catalog
        .strays(|guid| footprints.contains_key(&guid))
        .filter(is_local)
    {
        let (function, path) = (stray.function(), stray.module.source_path());
        let guid = |spelling: &str| Guid::of(format!("{spelling};{}", function.name).as_bytes());
        match spellings(&path).find(|it| orphans.contains(&guid(it))) {
            Some(spelling) => {
                let evidence =
                    format!("its file is `{path}` in the IR, but `{spelling}` in the profile");
                let to = guid(&spelling);
                orphans.remove(&to);
                moves.insert(function.guid, Move::of_path(to, Some(evidence)));
                callers.push((stray, to));
            }
            None => drop(strays.insert((Arc::as_ptr(&stray.module), &function.name), stray)),
        }
    }
    callers.extend(catalog.all().map(|it| (it, it.function().guid)));
    while let Some((caller, guid)) = callers.pop().filter(|_| !strays.is_empty()) {
        let calls = footprints.get(&guid).into_iter().flat_map(|it| &it.calls);
        let calls: HashMap<u32, Guid> = calls
            .copied()
            .filter(|(_, to)| orphans.contains(to))
            .collect();
        for (to, name) in direct_calls(caller, &calls) {
            if let Some(&stray) = strays.get(&(Arc::as_ptr(&caller.module), &*name))
                && !moves.contains_key(&stray.function().guid)
                && has_its_counters(stray, &footprints[&to])
                && orphans.remove(&to)
            {
                let evidence = format!(
                    "where {} calls it, the profile calls GUID {to}, which has as many counters",
                    brief(&caller.function().name)
                );
                moves.insert(stray.function().guid, Move::of_path(to, Some(evidence)));
                callers.push((stray, to));
            }
        }
    }
    moves
}

fn is_local(definition: &&Definition) -> bool {
    definition.function().linkage == Linkage::Local
}

/// Each ending of the path, with and without `./`.
fn spellings(path: &str) -> impl Iterator<Item = String> {
    let starts = path.match_indices(['/', '\\']).map(|(at, _)| at + 1);
    let endings = [0].into_iter().chain(starts).map(|start| &path[start..]);
    endings.flat_map(|ending| [ending.to_owned(), format!("./{ending}")])
}

/// For each of these call sites that is direct: whom the profile has there, and whom the IR names.
fn direct_calls(caller: &Definition, calls: &HashMap<u32, Guid>) -> Vec<(Guid, String)> {
    let module = &caller.module;
    let number = if caller.placed().is_some() {
        numbered_calls
    } else {
        sites
    };
    let body = (!calls.is_empty()).then(|| caller.body().ok()).flatten();
    let direct = body.into_iter().flat_map(number).filter_map(|site| {
        match (calls.get(&site.index), site.callee) {
            (Some(&to), Callee::Direct(name)) => {
                Some((to, module.resolve(&module.symbol(name)).to_owned()))
            }
            _ => None,
        }
    });
    direct.collect()
}

pub(super) fn has_its_counters(definition: &Definition, footprint: &Footprint) -> bool {
    let body = definition.body();
    body.is_ok_and(|body| {
        let counters = CounterSites::of(definition, body, true).counters;
        footprint.length_not_in(counters).is_none()
    })
}
