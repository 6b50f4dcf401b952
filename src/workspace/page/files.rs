//! The files that go into the page, and those that come out.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Viewer;
use crate::draw::number::plural;
use crate::profile::{Profile, Weighting};
use crate::share::Link;
use crate::workspace::code::file_name;
use crate::workspace::read::{Content, read};
use crate::workspace::{Diagnosis, Error, Profiles, Side, Workspace};

/// Of the functions that have one problem.
const MOST_AFFECTED: usize = 100;

/// What is to become of a profile, if another one is already open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admission {
    Ask,
    Sum,
    Replace,
    /// It becomes the baseline.
    Before,
    /// Those that are open become the baseline.
    After,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opened {
    Added,
    /// Not added: it is another profile than the one that is open.
    SecondProfile,
    /// Not added: it holds the same counts as this open file.
    SameAs(String),
    /// Not added, for this reason: it is of a kind that is not read.
    OtherKind(String),
    Failed(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Ir,
    Profile,
    Baseline,
    Source,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// Each file's name, its role, and what it holds.
    pub files: Vec<(String, Role, String)>,
    /// Each module's file name.
    pub modules: Vec<String>,
    /// `None` unless there are both IR and a profile.
    pub diagnosis: Option<Diagnosis>,
    /// For each file that holds several dumps of something, which one is used.
    pub remarks: Vec<String>,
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
    pub fn open<'a>(
        &mut self,
        name: &str,
        bytes: impl Into<Cow<'a, [u8]>>,
        admission: Admission,
    ) -> Opened {
        let opened =
            read(name, bytes.into()).and_then(|content| self.admit(name, content, admission));
        opened.unwrap_or_else(|error| match error.is_foreign() {
            true => Opened::OtherKind(error.to_string()),
            false => Opened::Failed(error.to_string()),
        })
    }

    fn admit(
        &mut self,
        name: &str,
        content: Content,
        admission: Admission,
    ) -> Result<Opened, Error> {
        let workspace = &mut self.workspace;
        let is_baseline =
            admission == Admission::Before || workspace.baseline.by_name.contains_key(name);
        if let (Content::Profile(profile), false) = (&content, is_baseline) {
            let open = &workspace.current.by_name;
            match admission {
                Admission::Ask if !open.is_empty() && !open.contains_key(name) => {
                    let twin = open.iter().find(|(_, open)| ***open == *profile);
                    return Ok(twin.map_or(Opened::SecondProfile, |t| Opened::SameAs(t.0.clone())));
                }
                Admission::Replace => workspace.current = Profiles::default(),
                Admission::After => workspace.baseline = std::mem::take(&mut workspace.current),
                Admission::Ask | Admission::Sum | Admission::Before => {}
            }
        }
        let side = if is_baseline {
            Side::Baseline
        } else {
            Side::Current
        };
        workspace.insert(name, Some(content), side)?;
        self.forget();
        Ok(Opened::Added)
    }

    pub fn close(&mut self, name: &str) -> Result<(), Error> {
        self.forget();
        self.workspace.close(name)
    }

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
                let module = shown.modules.get(position).ok_or_else(gone)?;
                let annotated = shown.annotate_module(module, Weighting::Llvm)?;
                let name = renamed(&module.file, &format!("{side}annotated.ll"));
                (name, String::from_iter(annotated.text.pieces()).into())
            }
            Download::FlatProfile => {
                let name = format!("flat-profile-{}.{side}txt", view.weighting);
                (name, shown.flatten(view.weighting)?.into())
            }
            Download::Stacks => {
                let name = format!("contexts-{}.{side}folded", view.weighting);
                (name, shown.stacks(view.weighting)?.into())
            }
            Download::Rewritten(position) => {
                let text = rewritten()?.module_text(position).ok_or_else(gone)?;
                let name = renamed(&rewritten()?.modules[position].file, "rewritten.ll");
                (name, text.into())
            }
            Download::Profile => {
                let first = shown.current.by_name.keys().next().ok_or_else(gone)?;
                let name = renamed(first, "rewritten.ctxprofdata");
                (name, rewritten()?.profile_bitstream()?)
            }
        })
    }
}

pub(super) fn inventory(workspace: &Workspace) -> Inventory {
    let mut files = Vec::new();
    for modules in workspace.modules.chunk_by(|a, b| a.file == b.file) {
        let functions = modules.iter().map(|module| module.functions.len()).sum();
        files.push((
            modules[0].file.clone(),
            Role::Ir,
            plural(functions, "function"),
        ));
    }
    for (role, profiles) in [
        (Role::Profile, &workspace.current),
        (Role::Baseline, &workspace.baseline),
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
    Inventory {
        files,
        modules: workspace.modules.iter().map(|m| m.file.clone()).collect(),
        diagnosis: workspace.check(MOST_AFFECTED).ok(),
        remarks: workspace.remarks(),
        overlaps: [&workspace.current, &workspace.baseline]
            .map(Profiles::overlap_warnings)
            .concat(),
    }
}

fn contents(profile: &Profile) -> String {
    match profile.classic() {
        Some(classic) => format!("classic, {}", plural(classic.records().len(), "function")),
        None => {
            let roots = plural(profile.roots().len(), "root");
            format!("{roots}, {}", plural(profile.context_count(), "context"))
        }
    }
}
