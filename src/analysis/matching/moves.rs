//! Finds the local functions that a profile has under another spelling of their file's path.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::contextual::Footprint;
use crate::analysis::catalog::{Catalog, Definition};
use crate::analysis::cause::Cause;
use crate::analysis::marks::{numbered_calls, sites};
use crate::analysis::names::brief;
use crate::analysis::probes::Probes;
use crate::guid::Guid;
use crate::ir::{Callee, Linkage, Module, counter_label};
use crate::profile::classic::ClassicRecord;

/// Whether a local function must have the same path in the IR and in the profile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paths {
    #[default]
    Compare,
    Ignore,
}

#[derive(Debug, Clone)]
pub struct Move {
    /// The function's GUID in the profile.
    pub to: Guid,
    /// [`Cause::Path`] or [`Cause::Linkage`].
    pub cause: Cause,
    /// `None` if the path is the same, and only written down in another way.
    pub evidence: Option<String>,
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

    /// Each local function that the profile lacks.
    fn strays(&self, is_profiled: impl Fn(Guid) -> bool) -> impl Iterator<Item = &Definition> {
        let definitions = self.definitions.values().flatten();
        definitions.filter(move |it| {
            it.function().linkage == Linkage::Local && !is_profiled(it.function().guid)
        })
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
pub(super) fn by_name(catalog: &Catalog, records: &[ClassicRecord]) -> BTreeMap<Guid, Move> {
    let profiled: HashSet<Guid> = records.iter().map(|record| record.guid).collect();
    let mut orphans: HashMap<&str, Vec<&ClassicRecord>> = HashMap::new();
    for record in records
        .iter()
        .filter(|it| !catalog.by_guid.contains_key(&it.guid))
    {
        orphans
            .entry(split_name(&record.name).1)
            .or_default()
            .push(record);
    }
    let mut pairs = Vec::new();
    for stray in catalog.strays(|guid| profiled.contains(&guid)) {
        let (module, function) = (&stray.module, stray.function());
        let Some(namesakes) = orphans.get(function.name.trim_start_matches('\x01')) else {
            continue;
        };
        let source = String::from_utf8_lossy(&module.source_filename);
        let path = function
            .profile_name()
            .map_or(&*source, |name| split_name(name).0);
        let (label, hash) = (module.undefined_label(function), stray.hash());
        for record in namesakes {
            let recorded = split_name(&record.name).0;
            let is_same = recorded == path || label == Some(counter_label(&record.name));
            if is_same || hash == Some(record.hash) {
                let evidence =
                    format!("its file is `{path}` in the IR, but `{recorded}` in the profile");
                let found = Move {
                    to: record.guid,
                    cause: Cause::Path,
                    evidence: (!is_same).then_some(evidence),
                };
                let likeness = if is_same {
                    usize::MAX
                } else {
                    common_ending(path, recorded)
                };
                pairs.push((likeness, function.guid, found));
            }
        }
    }
    mutually_best(pairs)
}

fn common_ending(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|path| path.rsplit(['/', '\\']));
    a.zip(b).take_while(|(a, b)| a == b).count()
}

/// The pairs in which each side likes the other more than any third.
fn mutually_best(mut pairs: Vec<(usize, Guid, Move)>) -> BTreeMap<Guid, Move> {
    pairs.sort_by_key(|(_, from, found)| (*from, found.to));
    pairs.dedup_by_key(|(_, from, found)| (*from, found.to));
    let mut best: HashMap<Guid, (usize, usize)> = HashMap::new();
    for (likeness, from, found) in &pairs {
        for side in [*from, found.to] {
            let (most, ties) = best.entry(side).or_default();
            if likeness > most {
                (*most, *ties) = (*likeness, 0);
            }
            *ties += usize::from(likeness == most);
        }
    }
    pairs.retain(|(likeness, from, found)| {
        [from, &found.to]
            .iter()
            .all(|side| best[side] == (*likeness, 1))
    });
    pairs
        .into_iter()
        .map(|(_, from, found)| (from, found))
        .collect()
}

/// For a contextual profile, which holds no names: another spelling of the path gives a GUID that
/// it has, or it calls an unknown GUID just where the IR calls the function.
#[inline(never)]
pub(super) fn by_guid(
    catalog: &Catalog,
    footprints: &HashMap<Guid, Footprint>,
) -> BTreeMap<Guid, Move> {
    let mut orphans: HashSet<Guid> = footprints.keys().copied().collect();
    orphans.retain(|guid| !catalog.by_guid.contains_key(guid));
    let mut moves = BTreeMap::new();
    if orphans.is_empty() {
        return moves;
    }
    let mut strays: HashMap<(*const Module, &str), &Definition> = HashMap::new();
    let mut callers: Vec<(&Definition, Guid)> = Vec::new();
    for stray in catalog.strays(|guid| footprints.contains_key(&guid)) {
        let (function, path) = (
            stray.function(),
            String::from_utf8_lossy(&stray.module.source_filename),
        );
        let guid = |spelling: &str| Guid::of(format!("{spelling};{}", function.name).as_bytes());
        match spellings(&path).find(|it| orphans.contains(&guid(it))) {
            Some(spelling) => {
                let evidence =
                    format!("its file is `{path}` in the IR, but `{spelling}` in the profile");
                let to = guid(&spelling);
                orphans.remove(&to);
                moves.insert(
                    function.guid,
                    Move {
                        to,
                        cause: Cause::Path,
                        evidence: Some(evidence),
                    },
                );
                callers.push((stray, to));
            }
            None => drop(strays.insert((Arc::as_ptr(&stray.module), &function.name), stray)),
        }
    }
    callers.extend(
        catalog
            .definitions
            .values()
            .flatten()
            .map(|it| (it, it.function().guid)),
    );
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
                moves.insert(
                    stray.function().guid,
                    Move {
                        to,
                        cause: Cause::Path,
                        evidence: Some(evidence),
                    },
                );
                callers.push((stray, to));
            }
        }
    }
    moves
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
    let body = (!calls.is_empty())
        .then(|| module.body(caller.function()).ok())
        .flatten();
    let sites = body
        .map_or_else(
            Vec::new,
            if caller.placed().is_some() {
                numbered_calls
            } else {
                sites
            },
        )
        .into_iter();
    let direct = sites.filter_map(|site| match (calls.get(&site.index), site.callee) {
        (Some(&to), Callee::Direct(name)) => Some((
            to,
            module
                .resolve(&module.tokens(name).next()?.name())
                .to_owned(),
        )),
        _ => None,
    });
    direct.collect()
}

pub(super) fn has_its_counters(definition: &Definition, footprint: &Footprint) -> bool {
    let body = definition.module.body(definition.function());
    body.is_ok_and(|body| {
        let counters = Probes::of(definition, body, true).counters;
        footprint
            .counter_counts
            .iter()
            .all(|&count| counters.admits(count))
    })
}
