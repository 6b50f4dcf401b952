//! The open files: the modules and profiles of both sides of a comparison, and the sources.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::{Error, fault};
use super::read::Content;
use crate::analysis::Paths;
use crate::ir::Module;
use crate::profile::Profile;
use crate::remarks::Remarks;
use crate::share::{Remap, RewriteSummary};

/// Which side of a comparison a profile or a module is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Current,
    Baseline,
}

impl Side {
    pub fn of(is_baseline: bool) -> Self {
        if is_baseline {
            Self::Baseline
        } else {
            Self::Current
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Files {
    pub modules: Vec<Arc<Module>>,
    pub current: Profiles,
    /// What `current` can be compared with.
    pub baseline: Profiles,
    /// The IR that the baseline is counted on. If there is none, `modules` serve both sides.
    pub baseline_modules: Vec<Arc<Module>>,
    pub paths: Paths,
    pub sources: BTreeMap<String, String>,
    pub remarks: BTreeMap<String, Arc<Remarks>>,
    /// The rewrites that came with each bundle, by its name.
    pub replayed: BTreeMap<String, Record>,
}

#[derive(Debug, Clone, Default)]
pub struct Profiles {
    pub by_name: BTreeMap<String, Arc<Profile>>,
    pub sum: Arc<Profile>,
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

    pub fn has_profile(&self) -> bool {
        !self.current.by_name.is_empty()
    }

    pub fn all_modules(&self) -> impl Iterator<Item = &Arc<Module>> {
        self.modules.iter().chain(&self.baseline_modules)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        let profiles = [&self.current, &self.baseline].map(|it| it.by_name.keys());
        let modules = self.all_modules().map(|module| &module.file);
        (modules.chain(profiles.into_iter().flatten()))
            .chain(self.sources.keys())
            .chain(self.remarks.keys())
    }

    /// How many rewrites its bundles have made.
    pub fn rewrite_count(&self) -> usize {
        self.replayed.values().map(|it| it.summaries.len()).sum()
    }

    /// Puts `content` in the place of whatever had this name on that side. A failure changes nothing.
    pub(crate) fn insert(
        &mut self,
        name: &str,
        content: Option<Content>,
        side: Side,
    ) -> Result<(), Error> {
        let (mut modules, mut profile, mut source, mut remarks) = (Vec::new(), None, None, None);
        match content {
            Some(Content::Ir(read)) => modules = read,
            Some(Content::Profile(read)) => profile = Some(read),
            Some(Content::Source(read)) => source = Some((name.to_owned(), read)),
            Some(Content::Remarks(read)) => remarks = Some((name.to_owned(), Arc::new(read))),
            None => {}
        }
        let (profiles, open) = self.side_mut(side);
        if profile.is_some() || profiles.by_name.contains_key(name) {
            profiles.set(name, profile)?;
        }
        let old = open.iter().position(|module| module.file == name);
        open.retain(|module| module.file != name);
        let at = old.unwrap_or(open.len());
        open.splice(at..at, modules.into_iter().map(Arc::new));
        self.sources.remove(name);
        self.sources.extend(source);
        self.remarks.remove(name);
        self.remarks.extend(remarks);
        Ok(())
    }

    pub fn close(&mut self, name: &str) -> Result<(), Error> {
        self.insert(name, None, Side::Current)?;
        self.insert(name, None, Side::Baseline)
    }

    /// Takes files whose names are all new.
    pub fn absorb(&mut self, other: Self) -> Result<(), Error> {
        if other.paths == Paths::Ignore {
            self.paths = Paths::Ignore;
        }
        for (ours, theirs) in [&mut self.current, &mut self.baseline]
            .into_iter()
            .zip([other.current, other.baseline])
        {
            (theirs.by_name.into_iter()).try_for_each(|(name, it)| ours.set(&name, Some(it)))?;
        }
        self.modules.extend(other.modules);
        self.baseline_modules.extend(other.baseline_modules);
        self.sources.extend(other.sources);
        self.remarks.extend(other.remarks);
        self.replayed.extend(other.replayed);
        Ok(())
    }

    /// Takes other files as what these are compared with. A side that has no IR uses the other's.
    pub fn set_baseline(&mut self, other: Self) {
        self.baseline = other.current;
        match self.modules.is_empty() {
            true => (self.modules, self.baseline_modules) = (other.modules, Vec::new()),
            false => self.baseline_modules = other.modules,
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
        self.sum =
            sum.map_err(|cause| fault!("{name}: cannot be added to the other profiles: {cause}"))?;
        self.by_name.remove(name);
        self.by_name
            .extend(profile.map(|profile| (name.to_owned(), profile)));
        Ok(())
    }
}

/// What some rewrites did. The lists have a row for each one that was made.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub summaries: Vec<RewriteSummary>,
    pub remaps: Vec<Option<Remap>>,
    /// The key of the function that it changed.
    pub functions: Vec<String>,
    /// Why the next was not made. Those after it are not tried, as their names rest on it.
    pub failure: Option<String>,
}

impl Record {
    /// For a user who has no bar above a graph to read it in.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let lines = self.summaries.iter().flat_map(|it| {
            let line = format!("{} {}", it.kind.verb().to_lowercase(), it.object);
            [line].into_iter().chain(it.warnings.iter().cloned())
        });
        lines.chain(self.failure.clone())
    }
}
