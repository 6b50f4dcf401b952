//! The files at one moment, with the analyses that follow from them. Every query takes one.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::error::Error;
use super::files::{Files, Side};
use super::lookup::Run;
use super::read::Content;
use crate::analysis::ProfileKind;
use crate::profile::Profile;
use crate::profile::ctx::CtxProfile;

#[derive(Debug, Default)]
pub struct Snapshot {
    files: Files,
    /// By side.
    runs: [OnceLock<Run>; 2],
}

impl From<Files> for Snapshot {
    fn from(files: Files) -> Self {
        let runs = Default::default();
        Self { files, runs }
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
        self.runs = Default::default();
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
            let mut modules = if own.is_empty() { &self.modules } else { own }.to_vec();
            // No profile fits optimised IR, so that gives way to the IR that ran.
            if sum.is_some() && modules.iter().any(|it| !it.is_optimised()) {
                modules.retain(|it| !it.is_optimised());
            }
            Run::new(&modules, sum, self.paths)
        })
    }

    pub(crate) fn require_profile(&self) -> Result<&Profile, Error> {
        let missing = || Error::new("none of the files is a profile");
        (self.has_profile().then_some(&*self.current.sum)).ok_or_else(missing)
    }

    pub(crate) fn require_contexts(&self) -> Result<&CtxProfile, Error> {
        match self.require_profile()? {
            Profile::Contextual(contexts) => Ok(contexts),
            Profile::Classic(_) => Err(Error::new(
                "this needs a contextual profile; a classic one has no contexts",
            )),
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
