//! The files that the page has open, and those that it gives out.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Viewer;
use crate::draw::number::plural;
use crate::profile::{Profile, Weighting};
use crate::share::Link;
use crate::workspace::code::file_name;
use crate::workspace::problems::diagnose;
use crate::workspace::{Diagnosis, Error, Profiles, Workspace};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Download {
    /// Of the module at this position.
    Annotated(usize),
    FlatProfile,
    Stacks,
    /// The module at this position, after all the rewrites.
    Rewritten(usize),
    /// The profile that fits those modules, as bitstream.
    Profile,
}

impl Viewer {
    /// A file's name and its content.
    pub fn download(&mut self, what: Download, link: &Link) -> Result<(String, Vec<u8>), Error> {
        let view = self.replays.follow(&self.workspace, link);
        let shown = self.replays.workspace(&self.workspace, &view);
        let gone = || Error::new("there is nothing to download");
        let rewritten = || self.replays.all.workspace.as_ref().ok_or_else(gone);
        let renamed = |file: &str, extension: &str| {
            let name = Path::new(file_name(file)).with_extension(extension);
            name.display().to_string()
        };
        let side = if view.after > 0 { "rewritten." } else { "" };
        Ok(match what {
            Download::Annotated(position) => {
                let module = shown.inputs.modules.get(position).ok_or_else(gone)?;
                let annotated = shown.annotate_module(module, Weighting::Llvm)?;
                let name = renamed(module.label(), &format!("{side}annotated.ll"));
                (name, String::from_iter(annotated.text.pieces()).into())
            }
            Download::FlatProfile => {
                let name = format!("flat-profile-{}.{side}txt", view.weighting);
                (name, shown.flatten(view.weighting)?.into())
            }
            Download::Stacks => {
                let name = format!("contexts-{}.{side}folded", view.weighting);
                (name, shown.stacks(view.weighting)?.to_string().into())
            }
            Download::Rewritten(position) => {
                let text = rewritten()?.module_text(position).ok_or_else(gone)?;
                let name = renamed(
                    rewritten()?.inputs.modules[position].label(),
                    "rewritten.ll",
                );
                (name, text.into())
            }
            Download::Profile => {
                let first = shown
                    .inputs
                    .current
                    .by_name
                    .keys()
                    .next()
                    .ok_or_else(gone)?;
                let name = renamed(first, "rewritten.ctxprofdata");
                (name, rewritten()?.profile_bitstream()?)
            }
        })
    }
}

pub(super) fn inventory(workspace: &Workspace) -> Inventory {
    let mut files = Vec::new();
    for (role, modules) in [
        (Role::Ir, &workspace.inputs.modules),
        (Role::BaselineIr, &workspace.inputs.baseline_modules),
    ] {
        for modules in modules.chunk_by(|a, b| a.file == b.file) {
            let functions = modules.iter().map(|module| module.functions.len()).sum();
            files.push((modules[0].file.clone(), role, plural(functions, "function")));
        }
    }
    for (role, profiles) in [
        (Role::Profile, &workspace.inputs.current),
        (Role::Baseline, &workspace.inputs.baseline),
    ] {
        let profiles = profiles.by_name.iter();
        files.extend(profiles.map(|(name, profile)| (name.clone(), role, contents(profile))));
    }
    files.extend(workspace.sources.iter().map(|(name, text)| {
        (
            name.clone(),
            Role::Source,
            plural(text.lines().count(), "line"),
        )
    }));
    let has_ir =
        !workspace.inputs.modules.is_empty() || !workspace.inputs.baseline_modules.is_empty();
    Inventory {
        files,
        modules: workspace
            .inputs
            .modules
            .iter()
            .map(|m| m.label().to_owned())
            .collect(),
        diagnosis: workspace.check(MOST_AFFECTED).ok(),
        baseline_diagnosis: (workspace.baseline())
            .filter(|_| !workspace.inputs.baseline.by_name.is_empty() && has_ir)
            .map(|run| diagnose(run, MOST_AFFECTED)),
        notes: workspace.notes(),
        overlaps: [&workspace.inputs.current, &workspace.inputs.baseline]
            .map(Profiles::overlap_warnings)
            .concat(),
    }
}

pub(super) fn contents(profile: &Profile) -> String {
    match profile {
        Profile::Classic(classic) => {
            format!("classic, {}", plural(classic.records().len(), "function"))
        }
        Profile::Contextual(contexts) => {
            let roots = plural(contexts.roots().len(), "root");
            format!("{roots}, {}", plural(contexts.context_count(), "context"))
        }
    }
}
