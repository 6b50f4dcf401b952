//! A sample profile's weights, as `SampleProfileLoader::generateMDProfMetadata` writes them from the
//! flattened profile.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use cranelift_entity::EntityRef;
use itertools::Itertools;

use super::Annotator;
use crate::demangle::demangle;
use crate::guid::Guid;
use crate::ir::{Block, BlockId, Body, Callee, Function, Instruction, Kind, Terminator};
use crate::pgo::sample_loader::{
    Renamings, Role, SampleLoader, SampleLocations, Spot, Weights, match_stale_profile,
    profile_name,
};
use crate::profile::sample::{FunctionSamples, Location, SampleProfile, SampleTree};
use crate::rewrite::{summary, value_profile};

const USES_PROFILE: &str = "\"use-sample-profile\"";
const MOST_TARGETS: usize = 3;
/// As an entry count, "not known". As a target's count, "promoted already".
const NO_COUNT: u64 = u64::MAX;

impl Annotator<'_> {
    pub(super) fn annotate_samples(
        &mut self,
        bodies: &[(&Function, &Body)],
        profile: &SampleProfile,
    ) {
        let module = self.module;
        let checksums = module.probe_checksums();
        if profile.traits.is_probe_based && checksums.is_none() {
            let warning = "the profile is by pseudo-probe, but the module has no probes, so it is not \
                annotated; build it with `-fpseudo-probe-for-profiling`";
            return self.warnings.push(warning.to_owned());
        }
        summary::set_sample_summary(&mut self.splice, module, profile);
        let name = |function| profile_name(module, function, profile.traits);
        let claims = bodies.iter().map(|it| name(it.0)).counts();
        let guids = HashSet::<_>::from_iter(claims.keys().map(|it| Guid::of(it.as_bytes())));
        let mut flat = profile.flatten(&|it| guids.contains(&it), true);
        let renamings = self.renamings(bodies, (profile, &flat));
        if !renamings.old_names.is_empty() {
            let old = HashSet::<_>::from_iter(renamings.old_names.values());
            flat = profile.flatten(&|it| guids.contains(&it) || old.contains(&it), true);
        }
        for &(function, body) in bodies {
            let (name, guid) = (name(function), Guid::of(name(function).as_bytes()));
            let old = renamings.old_names.get(&guid).copied();
            let samples = flat.root(old.unwrap_or(guid)).filter(|it| it.total > 0);
            let obstacle = if !module.has_attribute(function, USES_PROFILE) {
                format!("it lacks {USES_PROFILE}, which `-fprofile-sample-use` adds")
            } else if claims[name] > 1 && name != function.name {
                format!("other functions go by `{name}` in the profile too")
            } else {
                if let Some(old) = samples.and(old).and_then(|it| profile.name(it)) {
                    self.warn(
                        function,
                        &format!(
                            "seems to have been renamed; as in LLVM, it gets the samples of {}",
                            demangle(old)
                        ),
                    );
                }
                let checksum = checksums.as_ref().and_then(|it| it.get(&guid).copied());
                let entries = samples.and_then(|it| {
                    self.apply_samples(
                        (function, body),
                        (it, profile),
                        checksum,
                        &renamings,
                        old.is_some(),
                    )
                });
                if let Some(entries) = entries {
                    self.set_entry_count(function, entries);
                } else if module.entry_count(function).is_none() {
                    let is_cold = module.has_attribute(function, "\"profile-sample-accurate\"")
                        || profile.lists(&function.name) == Some(true) && !profile.mentions(guid);
                    self.set_entry_count(function, if is_cold { 0 } else { NO_COUNT });
                }
                continue;
            };
            if samples.is_some() {
                self.warn(function, &format!("is not annotated: {obstacle}"));
            }
        }
        if flat.nodes.is_empty() {
            let warning = "the profile has none of this module's functions, so none is annotated";
            self.warnings.push(warning.to_owned());
        }
    }

    fn renamings(
        &mut self,
        bodies: &[(&Function, &Body)],
        samples: (&SampleProfile, &SampleTree),
    ) -> Renamings {
        if !samples.0.traits.is_probe_based {
            return Renamings::default();
        }
        Renamings::find(self.module, bodies, samples).unwrap_or_else(|_| {
            self.warnings
                .push("too many calls have changed to look for renamed functions".to_owned());
            Renamings::default()
        })
    }

    /// Gives the entry count, unless no sample lands.
    fn apply_samples(
        &mut self,
        (function, body): (&Function, &Body),
        (samples, profile): (&FunctionSamples, &SampleProfile),
        checksum: Option<u64>,
        renamings: &Renamings,
        was_renamed: bool,
    ) -> Option<u64> {
        let (module, traits) = (self.module, profile.traits);
        let locations = SampleLocations::new(module, body, traits);
        let mut moves = HashMap::new();
        // The checksum of an imported copy is its own module's to check.
        let is_stale =
            match checksum.filter(|_| !module.has_linkage(function, "available_externally")) {
                Some(checksum) => checksum != samples.checksum,
                None => module.has_attribute(function, "\"profile-checksum-mismatch\""),
            };
        if !traits.is_probe_based && module.first_line(function) == 0 {
            self.warn(function, "is not annotated: it has no debug info");
            return None;
        }
        // LLVM leaves the samples of a renamed function where they are, however it has changed.
        if traits.is_probe_based && is_stale && !was_renamed {
            moves =
                match_stale_profile((module, body), &locations, (samples, traits), |new, old| {
                    renamings.pairs(new, old)
                })
                .map_err(|_| {
                    self.warn(
                        function,
                        "is not annotated: it has changed, and has too many calls to match",
                    )
                })
                .ok()?;
            let what = "has another checksum in the profile; as in LLVM, its samples are placed by its calls";
            self.warn(function, what);
        }
        // The flattened profile has nothing for inlined code.
        let recorded_at = |spot: &Spot| {
            let (frame, location) = spot.place;
            moves
                .get(&location)
                .copied()
                .unwrap_or(Some(location))
                .filter(|_| frame == 0)
        };
        let landed = (locations.spots.iter())
            .filter_map(|it| Some((it, *samples.lines.get(&recorded_at(it)?)?)));
        let blocks = SampleLocations::block_weights(body.blocks.len(), landed);
        if blocks.iter().all(Option::is_none) {
            self.warn(
                function,
                "is not annotated: none of its samples lands on an instruction",
            );
            return None;
        }
        let loader = SampleLoader::new(body, traits.is_probe_based);
        let weights = loader.infer(&blocks, samples.head).unwrap_or_else(|_| {
            self.warn(
                function,
                "is over the limit for minimum-cost flow, so its weights are propagated",
            );
            loader.propagate(&blocks, samples.head)
        });
        for spot in locations.spots.iter().filter(|it| it.role == Role::Call) {
            if let Some(location) =
                recorded_at(spot).filter(|_| weights.blocks[spot.block.index()] > 0)
            {
                self.list_sampled_targets(
                    &body.instructions[spot.instruction],
                    spot,
                    samples,
                    location,
                );
            }
        }
        for (id, block) in &body.blocks {
            self.weigh_calls(body.instructions_of(block), weights.blocks[id.index()]);
            self.weigh_sampled_branch(body, (id, block), &loader, &weights);
        }
        Some(weights.entry_count)
    }

    fn weigh_calls(&mut self, block: &[Instruction], weight: u64) {
        for call in block
            .iter()
            .filter(|it| weight > 0 && matches!(it.kind, Kind::Call(Callee::Direct(_))))
        {
            if self.module.called_function(call).is_some() {
                self.write_weights(call, [weight as u32]);
            }
        }
    }

    fn list_sampled_targets(
        &mut self,
        call: &Instruction,
        spot: &Spot,
        samples: &FunctionSamples,
        location: Location,
    ) {
        let is_shared = spot.factor.is_some_and(|it| it < 1.0);
        let share = |(guid, calls)| (guid, if is_shared { spot.weight(calls) } else { calls });
        let mut targets = Vec::from_iter(samples.targets_at(location).map(share));
        let sum = |targets: &[(Guid, u64)]| {
            targets
                .iter()
                .fold(0u64, |sum, it| sum.saturating_add(it.1))
        };
        if sum(&targets) == 0 || self.module.called_function(call).is_some() {
            return;
        }
        let promoted = self.module.promoted_targets(call, MOST_TARGETS);
        targets.retain(|it| !promoted.contains(&it.0));
        let total = sum(&targets);
        targets.extend(promoted.into_iter().map(|it| (it, NO_COUNT)));
        targets.sort_by_key(|&(guid, calls)| Reverse((calls, guid)));
        targets.truncate(MOST_TARGETS);
        (self.splice).set_profile(
            call.attachments(),
            ", ",
            value_profile::call_targets(total, &targets),
        );
    }

    fn weigh_sampled_branch(
        &mut self,
        body: &Body,
        (id, block): (BlockId, &Block),
        loader: &SampleLoader,
        weights: &Weights,
    ) {
        let terminator = body.terminator_of(block);
        let is_choice = matches!(block.terminator, Terminator::Branch | Terminator::Switch)
            || self.module.opcode(terminator) == "indirectbr";
        let edges = &weights.edges[loader.graph.outgoing(id.index())];
        if !is_choice
            || block.successors.len() < 2
            || edges.iter().all(|&it| it == 0)
            || self.module.branch_weights(terminator).is_some()
        {
            return;
        }
        let capped = edges
            .iter()
            .map(|&it| u32::try_from(it).unwrap_or(u32::MAX));
        let mut left = HashMap::<_, _>::from_iter(block.successors.iter().unique().zip(capped));
        let mut slots = block.successors.iter().counts();
        let weight = |successor: &BlockId| {
            let (left, slots) = (left.get_mut(successor)?, slots.get_mut(successor)?);
            if !loader.uses_flow() {
                return Some(left.saturating_add(1));
            }
            // The cases that lead to one block share its flow.
            let share = left.div_ceil(*slots as u32);
            (*left, *slots) = (*left - share, *slots - 1);
            Some(share)
        };
        self.write_weights(terminator, block.successors.iter().filter_map(weight));
    }
}
