//! Finds the samples of functions that were renamed, as LLVM's `SampleProfileMatcher` does for a profile by probe. A
//! function that the profile lacks is paired with one that the module lacks, if a caller calls it in the other's place
//! and the two are alike.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::naming::{profile_guid, profile_name};
use super::stale_matching::{Anchor, common_sequence, ir_anchors, profile_anchors};
use crate::demangle::base_name;
use crate::flow::{Effort, TooTangled};
use crate::guid::Guid;
use crate::ir::{Body, Function, Module};
use crate::profile::sample::{FunctionSamples, SampleProfile, SampleTree};

/// Smaller functions are too often alike by chance.
const FEWEST_BLOCKS: usize = 5;
const FEWEST_CALLS: usize = 3;
/// Of the profile's calls, more must be found in the IR.
const SIMILAR_PERCENT: usize = 80;
/// Of renamed functions that call each other. Each link takes a walk over the profile's index.
const LONGEST_CHAIN: usize = 64;
/// Each pair's verdict is kept, so this bounds the memory too.
const STEPS_PER_PAIR: usize = 16;

#[derive(Default)]
pub struct Renamings {
    /// By the new name.
    pub old_names: BTreeMap<Guid, Guid>,
    /// For each new name and old name that were compared.
    verdicts: HashMap<(Guid, Guid), bool>,
}

impl Renamings {
    /// `flat` has the samples of the module's functions.
    pub fn find(
        module: &Module,
        bodies: &[(&Function, &Body)],
        (profile, flat): (&SampleProfile, &SampleTree),
    ) -> Result<Self, TooTangled> {
        let mut search = Search::new(module, bodies, profile);
        let with_samples = |it: &Candidate| Some((it.guid, profile_anchors(flat.root(it.guid)?)));
        let mut callers = Vec::from_iter(search.functions.values().filter_map(with_samples));
        for _ in 0..LONGEST_CHAIN {
            if callers.is_empty() || search.functions.values().all(|it| !it.is_new) {
                return Ok(search.found);
            }
            callers = search.follow(&callers)?;
        }
        Err(TooTangled)
    }

    pub fn pairs(&self, new: Guid, old: Guid) -> bool {
        self.verdicts.get(&(new, old)) == Some(&true)
    }
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    guid: Guid,
    symbol: &'a str,
    body: &'a Body,
    /// The profile knows nothing of it.
    is_new: bool,
}

struct Search<'a> {
    module: &'a Module,
    profile: &'a SampleProfile,
    functions: BTreeMap<Guid, Candidate<'a>>,
    /// With those that are only declared.
    symbols: HashSet<Guid>,
    checksums: HashMap<Guid, u64>,
    /// Of the new functions and the old ones, for C++.
    base_names: HashMap<Guid, String>,
    found: Renamings,
    /// The old names whose samples have gone to some function.
    taken: HashSet<Guid>,
    effort: Effort,
}

impl<'a> Search<'a> {
    fn new(
        module: &'a Module,
        bodies: &[(&'a Function, &'a Body)],
        profile: &'a SampleProfile,
    ) -> Self {
        let candidate = |&(function, body): &(&'a Function, _)| {
            let name = profile_name(module, function, profile.traits);
            let guid = Guid::of(name.as_bytes());
            // Only a binary profile has a table of all its names.
            let is_named = profile.traits.has_stored_summary && profile.mentions(guid);
            let is_new = !profile.has_body(guid) && !is_named && profile.lists(name) != Some(true);
            (
                guid,
                Candidate {
                    guid,
                    symbol: &function.name,
                    body,
                    is_new,
                },
            )
        };
        let functions = BTreeMap::from_iter(bodies.iter().map(candidate));
        let declared = module
            .declarations
            .iter()
            .map(|it| profile_guid(&it.name, profile.traits));
        let new = functions.values().filter(|it| it.is_new);
        Self {
            module,
            profile,
            base_names: new
                .filter_map(|it| Some((it.guid, base_name(it.symbol)?)))
                .collect(),
            symbols: declared.chain(functions.keys().copied()).collect(),
            functions,
            checksums: module.probe_checksums().unwrap_or_default(),
            found: Renamings::default(),
            taken: HashSet::new(),
            effort: Effort::default(),
        }
    }

    /// Takes functions with the calls that the profile has for them, and gives the same for their renamed callees.
    fn follow(
        &mut self,
        callers: &[(Guid, Vec<Anchor>)],
    ) -> Result<Vec<(Guid, Vec<Anchor>)>, TooTangled> {
        let called = callers.iter().flat_map(|it| &it.1).filter_map(|it| it.1);
        let gone = HashSet::<_>::from_iter(called.filter(|it| !self.symbols.contains(it)));
        let unused = self.profile.flatten(&|it| gone.contains(&it), true);
        let named = |&old: &Guid| Some((old, base_name(self.profile.name(old)?)?));
        self.base_names.extend(gone.iter().filter_map(named));
        let (mut callees, effort) = (Vec::new(), Effort::default());
        let is_gone = |call: &Anchor| call.1.is_some_and(|it| gone.contains(&it));
        for (caller, recorded) in callers.iter().filter(|it| it.1.iter().any(is_gone)) {
            let calls = ir_anchors(
                self.module,
                self.functions[caller].body,
                self.profile.traits,
            );
            let compare = |new, old| {
                let function = self.functions.get(&new).filter(|it| it.is_new);
                if let Some(function) = function.filter(|_| {
                    gone.contains(&old) && !self.found.verdicts.contains_key(&(new, old))
                }) {
                    let is_alike = self.is_alike(function, old, unused.root(old));
                    self.found.verdicts.insert((new, old), is_alike);
                    if is_alike
                        && self.taken.insert(old)
                        && self.found.old_names.insert(new, old).is_none()
                    {
                        callees.extend(unused.root(old).map(|it| (new, profile_anchors(it))));
                    }
                }
                self.found.pairs(new, old)
            };
            common_sequence(&calls, recorded, compare, &effort)?;
            self.effort.check()?;
        }
        Ok(callees)
    }

    fn is_alike(&self, function: &Candidate, old: Guid, samples: Option<&FunctionSamples>) -> bool {
        // LLVM leaves a profile of hashes alone.
        if self.profile.name(old).is_none() || self.effort.spend(STEPS_PER_PAIR).is_err() {
            return false;
        }
        let [new_name, old_name] = [function.guid, old].map(|it| self.base_names.get(&it));
        if new_name.is_some() && new_name == old_name {
            return true;
        }
        let Some(samples) =
            samples.filter(|it| it.lines.len().min(function.body.blocks.len()) >= FEWEST_BLOCKS)
        else {
            return false;
        };
        if self.checksums.get(&function.guid) == Some(&samples.checksum) {
            return true;
        }
        let _ = self.effort.spend(function.body.instructions.len());
        let calls = ir_anchors(self.module, function.body, self.profile.traits);
        let recorded = profile_anchors(samples);
        calls.len().min(recorded.len()) >= FEWEST_CALLS
            && common_sequence(
                &calls,
                &recorded,
                |new, old| self.found.pairs(new, old),
                &self.effort,
            )
            .is_ok_and(|it| it.len() * 100 > recorded.len() * SIMILAR_PERCENT)
    }
}
