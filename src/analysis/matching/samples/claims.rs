//! Which definition each of a sample profile's names stands for.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::analysis::model::{Catalog, Cause, Definition, FunctionId, Mismatch};
use crate::guid::Guid;
use crate::ir::{Linkage, Module};
use crate::pgo::sample_loader::{SampleLocations, profile_guid, profile_name};
use crate::profile::sample::{SampleProfile, SampleTree, Traits};

/// A definition that goes by one of the profile's names.
#[derive(Clone)]
pub(super) struct Claim<'a> {
    pub id: FunctionId,
    pub definition: &'a Definition,
    pub locations: Arc<SampleLocations>,
    /// Of the functions in its module that have probes.
    checksums: Arc<HashMap<Guid, u64>>,
    /// Why the samples cannot be its.
    pub obstacle: Option<Mismatch>,
}

impl Claim<'_> {
    /// The IR's checksum for a function, if it is not the one that the profile has.
    pub fn other_checksum(&self, guid: Guid, recorded: u64) -> Option<u64> {
        self.checksums
            .get(&guid)
            .copied()
            .filter(|&it| recorded != 0 && it != recorded)
    }
}

pub(super) struct Claims<'a> {
    by_guid: HashMap<Guid, Vec<Claim<'a>>>,
    guids: HashMap<FunctionId, Guid>,
    traits: Traits,
}

impl<'a> Claims<'a> {
    /// Reads the bodies of the functions that the profile names, and no others.
    pub fn new(catalog: &'a Catalog, profile: &SampleProfile) -> Self {
        let (traits, mut checksums) = (profile.traits, HashMap::<*const Module, _>::new());
        let (mut by_guid, mut guids) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (id, definitions) in &catalog.definitions {
            let (module, function) = (&definitions[0].module, definitions[0].function());
            // LLVM tries only the second, which by default cuts a Rust symbol at its first dot.
            let names = [&*function.name, profile_name(module, function, traits)];
            let mut names = names
                .map(|it| Guid::of(it.as_bytes()))
                .into_iter()
                .chain([profile_guid(&function.name, traits)]);
            let Some(guid) = names
                .clone()
                .find(|&it| profile.has_body(it))
                .or_else(|| names.find(|&it| profile.mentions(it)))
            else {
                continue;
            };
            guids.insert(id, guid);
            by_guid
                .entry(guid)
                .or_default()
                .extend(definitions.iter().map(|definition| {
                    let module = &definition.module;
                    let read = || {
                        Arc::new(
                            module
                                .probe_checksums()
                                .filter(|_| traits.is_probe_based)
                                .unwrap_or_default(),
                        )
                    };
                    let locations = definition
                        .body()
                        .map(|it| SampleLocations::new(module, it, traits));
                    Claim {
                        id,
                        definition,
                        locations: Arc::new(locations.unwrap_or_default()),
                        checksums: Arc::clone(
                            checksums.entry(Arc::as_ptr(module)).or_insert_with(read),
                        ),
                        obstacle: None,
                    }
                }));
        }
        Self {
            by_guid,
            guids,
            traits,
        }
    }

    pub fn guid(&self, id: FunctionId) -> Option<Guid> {
        self.guids.get(&id).copied()
    }

    /// The IR's own GUID for a function that goes by this one in the profile.
    pub fn defined(&self, guid: Guid) -> Option<Guid> {
        Some(self.by_guid.get(&guid)?[0].definition.function().guid)
    }

    /// Those that have IR, by themselves or inlined.
    pub fn wanted(&self) -> HashSet<Guid> {
        let inlined = self
            .by_guid
            .values()
            .flatten()
            .flat_map(|it| &it.locations.inlined);
        inlined
            .map(|it| it.1)
            .chain(self.by_guid.keys().copied())
            .collect()
    }

    pub fn choose(&self, tree: &SampleTree) -> HashMap<Guid, Claim<'a>> {
        let checksums = tree
            .nodes
            .iter()
            .map(|(call, it)| (call.2, it.checksum))
            .unique()
            .into_group_map();
        let best = |(&guid, claims): (&Guid, &Vec<Claim<'a>>)| {
            let recorded = checksums.get(&guid).map_or(&[][..], Vec::as_slice);
            let judged = claims.iter().map(|it| Claim {
                obstacle: self.obstacle(it, guid, recorded),
                ..it.clone()
            });
            let rank = |it: &Claim| {
                let function = it.definition.function();
                (
                    it.obstacle.is_some(),
                    function.name.len(),
                    function.linkage == Linkage::Local,
                )
            };
            let mut judged = judged.sorted_by_key(rank);
            let mut best = judged.next()?;
            if best.obstacle.is_none() {
                best.obstacle = judged
                    .filter(|it| it.obstacle.is_none())
                    .find_map(|it| rivalry(&best, &it));
            }
            Some((guid, best))
        };
        self.by_guid.iter().filter_map(best).collect()
    }

    fn obstacle(&self, claim: &Claim, guid: Guid, checksums: &[u64]) -> Option<Mismatch> {
        if claim.locations.spots.is_empty() {
            return Some(
                Cause::NoLocations.because(match self.traits.is_probe_based {
                    true => "the profile is by pseudo-probe, and its IR has no probes",
                    false => "the profile is by line, and its IR has no debug locations",
                }),
            );
        }
        checksums.iter().find_map(|&recorded| {
            let own = claim.other_checksum(guid, recorded)?;
            let part = if checksums.contains(&own) {
                "part of "
            } else {
                ""
            };
            Some(Cause::Checksum.because(format!(
                "the checksum is {own} in the IR, but {recorded} in {part}the profile"
            )))
        })
    }
}

/// Local functions of one name share a record. That suits them only if they are one piece of source.
fn rivalry(ours: &Claim, theirs: &Claim) -> Option<Mismatch> {
    let origin = |claim: &Claim| {
        let (definition, spot) = (claim.definition, claim.locations.spots.first()?);
        let line = definition
            .module
            .source_lines(&definition.body().ok()?.instructions[spot.instruction])
            .pop()?;
        Some((
            line.file.path.rsplit(['/', '\\']).next()?.to_owned(),
            line.function_line,
        ))
    };
    let [a, b] = [ours, theirs].map(|it| it.definition);
    let are_rivals = ours.id != theirs.id && a.function().name == b.function().name || a.rivals(b);
    (are_rivals && origin(ours) != origin(theirs)).then(|| {
        let [a, b] = [a, b].map(|it| it.module.source_path());
        Cause::SampledTogether.because(format!(
            "both `{a}` and `{b}` define it, and the profile adds their samples up"
        ))
    })
}
