//! The files that the page has open.

use serde::{Deserialize, Serialize};

use crate::draw::number::plural;
use crate::profile::Profile;
use crate::workspace::{Diagnosis, Profiles, Snapshot, check, diagnose, notes};

/// Of the functions that have one problem.
const MOST_AFFECTED: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Ir,
    Profile,
    Baseline,
    /// IR that the baseline is counted on.
    BaselineIr,
    Source,
    Remarks,
}

impl Role {
    pub fn is_before(self) -> bool {
        matches!(self, Self::Baseline | Self::BaselineIr)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// Each file's name, its role, and what it holds.
    pub files: Vec<(String, Role, String)>,
    /// What each module is called.
    pub modules: Vec<String>,
    /// `None` unless there are both IR and a profile.
    pub diagnosis: Option<Diagnosis>,
    /// The same for the baseline.
    pub baseline_diagnosis: Option<Diagnosis>,
    /// For each file that holds several dumps of something, which one is used.
    pub notes: Vec<String>,
    /// For each summed profile that may count a run twice.
    pub overlaps: Vec<String>,
}

impl Inventory {
    pub fn count(&self, role: Role) -> usize {
        self.files.iter().filter(|file| file.1 == role).count()
    }
}

/// Without the diagnoses and the overlaps, which take far longer.
pub(super) fn listing(snapshot: &Snapshot) -> Inventory {
    let mut files = Vec::new();
    for (role, modules) in [
        (Role::Ir, &snapshot.modules),
        (Role::BaselineIr, &snapshot.baseline_modules),
    ] {
        for modules in modules.chunk_by(|a, b| a.file == b.file) {
            let functions = modules.iter().map(|module| module.functions.len()).sum();
            files.push((modules[0].file.clone(), role, plural(functions, "function")));
        }
    }
    for (role, profiles) in [
        (Role::Profile, &snapshot.current),
        (Role::Baseline, &snapshot.baseline),
    ] {
        let profiles = profiles.by_name.iter();
        files.extend(profiles.map(|(name, profile)| (name.clone(), role, contents(profile))));
    }
    for (name, text) in &snapshot.sources {
        let lines = plural(text.lines().count(), "line");
        files.push((name.clone(), Role::Source, lines));
    }
    for (name, remarks) in &snapshot.remarks {
        files.push((
            name.clone(),
            Role::Remarks,
            plural(remarks.records.len(), "remark"),
        ));
    }
    Inventory {
        files,
        modules: snapshot
            .modules
            .iter()
            .map(|m| m.label().to_owned())
            .collect(),
        notes: notes(snapshot),
        ..Inventory::default()
    }
}

pub(super) fn inventory(snapshot: &Snapshot) -> Inventory {
    let has_ir = snapshot.all_modules().next().is_some();
    Inventory {
        diagnosis: check(snapshot, MOST_AFFECTED).ok(),
        baseline_diagnosis: (snapshot.baseline_run())
            .filter(|_| !snapshot.baseline.by_name.is_empty() && has_ir)
            .map(|run| diagnose(run, MOST_AFFECTED)),
        overlaps: [&snapshot.current, &snapshot.baseline]
            .map(Profiles::overlap_warnings)
            .concat(),
        ..listing(snapshot)
    }
}

pub(super) fn contents(profile: &Profile) -> String {
    match profile {
        Profile::Classic(classic) => {
            format!("classic, {}", plural(classic.records().len(), "function"))
        }
        Profile::Sample(samples) => {
            let by = if samples.traits.is_probe_based {
                "probe"
            } else {
                "line"
            };
            format!(
                "samples by {by}, {}",
                plural(samples.samples_by_function().len(), "function")
            )
        }
        Profile::Contextual(contexts) => {
            let roots = plural(contexts.roots().len(), "root");
            format!("{roots}, {}", plural(contexts.context_count(), "context"))
        }
    }
}
