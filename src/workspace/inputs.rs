//! The modules and profiles of both sides of a comparison, with the analyses that follow from them.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use super::Error;
use super::lookup::Run;
use crate::analysis::Paths;
use crate::ir::Module;
use crate::profile::Profile;

/// Which side of a comparison a profile or a module is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Current,
    Baseline,
}

/// Any change to the files drops the analyses, so none can outlive what it describes.
#[derive(Debug, Default)]
pub(crate) struct Inputs {
    files: Files,
    current_run: OnceLock<Run>,
    baseline_run: OnceLock<Run>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Files {
    pub modules: Vec<Arc<Module>>,
    pub current: Profiles,
    /// What `current` can be compared with.
    pub baseline: Profiles,
    /// The IR that the baseline is counted on. If there is none, `modules` serve both sides.
    pub baseline_modules: Vec<Arc<Module>>,
    pub paths: Paths,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Profiles {
    pub by_name: BTreeMap<String, Arc<Profile>>,
    pub sum: Arc<Profile>,
}

impl From<Files> for Inputs {
    fn from(files: Files) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }
}

impl Deref for Inputs {
    type Target = Files;

    fn deref(&self) -> &Files {
        &self.files
    }
}

impl DerefMut for Inputs {
    fn deref_mut(&mut self) -> &mut Files {
        (self.current_run, self.baseline_run) = Default::default();
        &mut self.files
    }
}

impl Inputs {
    pub fn run(&self) -> &Run {
        (self.current_run).get_or_init(|| self.current.run(&self.modules, self.paths))
    }

    pub fn baseline_run(&self) -> Option<&Run> {
        let modules = match self.baseline_modules.is_empty() {
            true if self.baseline.by_name.is_empty() => return None,
            true => &self.modules,
            false => &self.baseline_modules,
        };
        Some((self.baseline_run).get_or_init(|| self.baseline.run(modules, self.paths)))
    }

    pub fn into_files(self) -> Files {
        self.files
    }
}

impl Files {
    pub fn side(&self, side: Side) -> (&Profiles, &[Arc<Module>]) {
        match side {
            Side::Current => (&self.current, &self.modules),
            Side::Baseline => (&self.baseline, &self.baseline_modules),
        }
    }

    pub fn side_mut(&mut self, side: Side) -> (&mut Profiles, &mut Vec<Arc<Module>>) {
        match side {
            Side::Current => (&mut self.current, &mut self.modules),
            Side::Baseline => (&mut self.baseline, &mut self.baseline_modules),
        }
    }
}

impl Profiles {
    /// Removes the profile of this name, or puts a new one in its place. A failure changes nothing.
    pub fn set(&mut self, name: &str, profile: Option<Arc<Profile>>) -> Result<(), Error> {
        let others = self.by_name.iter().filter(|(other, _)| *other != name);
        let others: Vec<&Arc<Profile>> =
            match self.by_name.is_empty() || self.by_name.contains_key(name) {
                true => others.map(|(_, other)| other).collect(),
                false => vec![&self.sum],
            };
        let mut parts = others.into_iter().chain(&profile);
        let first = parts.next().cloned().unwrap_or_default();
        let sum = parts.try_fold(first, |sum, part| sum.sum(part).map(Arc::new));
        self.sum = sum.map_err(|cause| {
            Error::new(format!(
                "{name}: cannot be added to the other profiles: {cause}"
            ))
        })?;
        self.by_name.remove(name);
        self.by_name
            .extend(profile.map(|profile| (name.to_owned(), profile)));
        Ok(())
    }

    fn run(&self, modules: &[Arc<Module>], paths: Paths) -> Run {
        let sum = (!self.by_name.is_empty()).then(|| Arc::clone(&self.sum));
        Run::new(modules, sum, paths)
    }
}
