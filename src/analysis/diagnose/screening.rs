//! Makes a program, and keeps the counts that LLVM would take, but that are not what ran, from
//! passing for measurements.

use std::sync::Arc;

use cranelift_entity::EntityRef;

use super::absence::is_external_copy;
use super::weak;
use crate::analysis::matching::{self, Paths};
use crate::analysis::model::{Cause, Function, ProfileKind, Program, Status, UNREACHABLE_COUNT};
use crate::digits::grouped;
use crate::ir::Module;
use crate::profile::Profile;
use crate::profile::instr::Repeats;
use crate::profile::sample::SampleProfile;

/// `llvm-profdata` refuses a raw profile with a larger count as corrupt.
const LARGEST_COUNT: u64 = 1 << 56;

impl Program {
    /// Takes the profile as LLVM does.
    pub fn new(modules: &[Arc<Module>], profile: Option<Arc<Profile>>, paths: Paths) -> Self {
        if let Some(samples) = profile.as_deref().and_then(Profile::samples) {
            return Self::sampled(modules, samples);
        }
        let (functions, moves) = matching::functions(modules, profile.as_deref(), paths);
        let mut program = Self::of(functions, moves, profile);
        reject_wrong_trees(&mut program);
        program
    }

    fn sampled(modules: &[Arc<Module>], samples: &SampleProfile) -> Self {
        let matched = matching::match_samples(modules, samples);
        let contexts = Arc::new(Profile::Contextual(matched.contexts));
        let mut program = Self::of(matched.functions, Default::default(), Some(contexts));
        (program.profile_kind, program.sampling) = (ProfileKind::Samples, matched.sampling);
        program
    }

    /// The program to show to people.
    pub fn screened(modules: &[Arc<Module>], profile: Option<Arc<Profile>>, paths: Paths) -> Self {
        let classic = profile.as_deref().and_then(Profile::classic);
        let build = |repeats: &Repeats| {
            let less = classic
                .filter(|_| !repeats.is_empty())
                .map(|it| it.without(repeats));
            let less = less.map(|it| Arc::new(Profile::Classic(it)));
            Self::new(modules, less.or(profile.clone()), paths)
        };
        let known_repeats = classic.and_then(|it| it.repeats());
        let mut program = build(known_repeats.unwrap_or(&Repeats::new()));
        if classic.is_some() && known_repeats.is_none() {
            let found = weak::examine(&program, modules);
            if !found.repeats.is_empty() {
                program = build(&found.repeats);
            }
            for (id, doubt) in found.doubts {
                program.functions[id].explanation = Some(doubt);
            }
        }
        if program.profile_kind.has_counters() {
            program.set_corrupt_aside(known_repeats.is_some());
        }
        if program.profile_kind == ProfileKind::Classic {
            // These steps change functions that an analysis may have seen.
            program.invalidate_analyses();
            for function in program.functions.values_mut() {
                forget_unused_copy(function, &program.profile);
                mark_if_sampled(function);
            }
        }
        program
    }

    /// One such count would leave all other functions a share of nothing. Weights can take a merged
    /// profile's counts as high, but then not those of just a few functions.
    fn set_corrupt_aside(&mut self, is_raw: bool) {
        let mut highest = vec![0; self.functions.len()];
        for (id, counter_set) in self.all_counter_sets() {
            let counters = counter_set.counters(&self.profile).iter();
            highest[id.index()] = counters.copied().fold(highest[id.index()], u64::max);
        }
        let ran = self.functions.keys().zip(highest);
        let (corrupt, sound): (Vec<_>, Vec<_>) =
            (ran.filter(|it| it.1 > 0)).partition(|it| it.1 > LARGEST_COUNT);
        if !is_raw && corrupt.len() >= sound.len() {
            return;
        }
        for (id, count) in corrupt {
            let function = &mut self.functions[id];
            let evidence = format!("a count of {} is more than any run reaches", grouped(count));
            if self.profile_kind == ProfileKind::Classic {
                function.status = Status::Mismatched(Cause::Overflow.because(evidence));
                function.outside.clear();
            } else if function.cfg().is_some() && count < UNREACHABLE_COUNT {
                // Its contexts hold up those of its callees, so they stay.
                function.explanation = Some(Cause::Overflow.because(evidence));
            }
        }
    }
}

/// The hash does not cover the spanning tree, so a wrong tree shows only if its counts cannot be.
fn reject_wrong_trees(program: &mut Program) {
    let is_redone = |&id: &_| (program.functions[id].cfg()).is_some_and(|it| it.is_redone());
    let is_wrong = |&id: &_| program.observed(id).is_some_and(|it| it.went_negative);
    let wrong = program.functions.keys().filter(is_redone).filter(is_wrong);
    for id in Vec::from_iter(wrong) {
        let evidence = "with its counters placed as LLVM 22 would, a count comes out below zero";
        program.functions[id].status = Status::Mismatched(Cause::Placement.because(evidence));
        program.invalidate_analyses();
    }
}

/// The counters of an `available_externally` copy run only where it is inlined, so their zeros do
/// not say that the function never ran.
fn forget_unused_copy(function: &mut Function, profile: &Profile) {
    let mut counters = function.outside.iter().flat_map(|it| it.counters(profile));
    if function.cfg().is_some() && counters.all(|&it| it == 0) && is_external_copy(function) {
        function.status = Status::NotInProfile;
        function.outside.clear();
    }
}

fn mark_if_sampled(function: &mut Function) {
    let definition = function.fitted();
    if let Some(sampling) = definition.and_then(|it| it.module.counter_sampling()) {
        let [burst, period] = [sampling.burst, sampling.period].map(|it| grouped(it.into()));
        let evidence = format!("the build counts only {burst} of every {period} increments");
        function.explanation = Some(Cause::Sampled.because(evidence));
    }
}
