//! The files at one moment, with the analyses that follow from them. Every query takes one.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::beliefs::Beliefs;
use super::error::Error;
use super::files::{Files, Side};
use super::lookup::Run;
use super::passes::standing_modules;
use super::read::Content;
use super::remarks::RemarkIndex;
use crate::analysis::ProfileKind;
use crate::ir::Module;
use crate::profile::Profile;
use crate::profile::ctx::CtxProfile;

#[derive(Debug, Default)]
pub struct Snapshot {
    files: Files,
    /// By side.
    runs: [OnceLock<Run>; 2],
    pub(super) optimiser: OptimiserAnalyses,
}

#[derive(Debug, Default)]
pub(super) struct OptimiserAnalyses {
    run: OnceLock<Option<Run>>,
    pub remarks: OnceLock<RemarkIndex>,
    pub beliefs: OnceLock<Beliefs>,
    pub edited_files: OnceLock<BTreeSet<String>>,
}

impl From<Files> for Snapshot {
    fn from(files: Files) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }
}

impl Deref for Snapshot {
    type Target = Files;

    fn deref(&self) -> &Files {
        &self.files
    }
}

impl Snapshot {
    /// It drops the analyses, so that none can outlive what it describes.
    pub(super) fn files_mut(&mut self) -> &mut Files {
        (self.runs, self.optimiser) = Default::default();
        &mut self.files
    }

    /// On the page a name stands for one file, whichever side that is on.
    pub(super) fn put(&mut self, name: &str, content: Content, side: Side) -> Result<(), Error> {
        // No analysis reads a source.
        let files = match content {
            Content::Source(_) if self.names().all(|it| it != name) => &mut self.files,
            _ => self.files_mut(),
        };
        files.insert(name, None, Side::of(side == Side::Current))?;
        files.insert(name, Some(content), side)
    }

    pub(crate) fn run(&self) -> &Run {
        self.run_of(Side::Current)
    }

    pub(crate) fn baseline_run(&self) -> Option<&Run> {
        let has_baseline = !self.baseline_modules.is_empty() || !self.baseline.by_name.is_empty();
        has_baseline.then(|| self.run_of(Side::Baseline))
    }

    fn run_of(&self, side: Side) -> &Run {
        self.runs[side as usize].get_or_init(|| {
            let (profiles, own) = self.side(side);
            let sum = (!profiles.by_name.is_empty()).then(|| Arc::clone(&profiles.sum));
            let mut modules = standing_modules(if own.is_empty() { &self.modules } else { own });
            if sum.is_some() {
                take_optimised(&mut modules);
            }
            Run::new(&modules, sum, self.paths)
        })
    }

    /// It is quicker than [`Self::optimised_run`].
    pub(crate) fn has_optimised_run(&self) -> bool {
        self.has_profile() && !take_optimised(&mut standing_modules(&self.modules)).is_empty()
    }

    /// The optimised modules, if they have given way to those that ran.
    pub(crate) fn optimised_run(&self) -> Option<&Run> {
        let make = || {
            self.has_optimised_run().then(|| {
                Run::new(
                    &take_optimised(&mut standing_modules(&self.modules)),
                    None,
                    self.paths,
                )
            })
        };
        self.optimiser.run.get_or_init(make).as_ref()
    }

    pub(crate) fn require_profile(&self) -> Result<&Profile, Error> {
        let missing = || Error::new("none of the files is a profile");
        (self.has_profile().then_some(&*self.current.sum)).ok_or_else(missing)
    }

    pub(crate) fn require_contexts(&self) -> Result<&CtxProfile, Error> {
        match self.require_profile()? {
            Profile::Contextual(contexts) => Ok(contexts),
            Profile::Sample(_) => Err(Error::new(
                "this needs a contextual profile; a sample profile has no counters",
            )),
            Profile::Classic(_) => Err(Error::new(
                "this needs a contextual profile; a classic one has no contexts",
            )),
        }
    }

    /// Counted or sampled.
    pub(crate) fn require_any_contexts(&self) -> Result<&CtxProfile, Error> {
        match self.require_profile()?.samples() {
            Some(_) => Ok(self.run().contexts()),
            None => self.require_contexts(),
        }
    }

    /// IR, and a profile of it or weights in it.
    pub(crate) fn require_heat(&self) -> Result<(), Error> {
        self.require_ir()?;
        match self.run().profile_kind {
            ProfileKind::Nothing => Err(Error::new(
                "none of the files is a profile, and the IR has no entry counts; a program writes its profile as it exits",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn require_ir(&self) -> Result<(), Error> {
        match self.modules.is_empty() {
            true => Err(Error::new("none of the files is LLVM IR")),
            false => Ok(()),
        }
    }
}

/// No profile fits optimised IR, so that gives way to any IR that ran.
fn take_optimised(modules: &mut Vec<Arc<Module>>) -> Vec<Arc<Module>> {
    let has_other = modules.iter().any(|it| !it.is_optimised());
    modules
        .extract_if(.., |it| has_other && it.is_optimised())
        .collect()
}
