//! Opens a command's files, and warns of whatever bears on its answer.

use std::path::{Path, PathBuf};

use super::inputs;
use super::messages::{Failure, note, report, warn};
use super::options::Inputs;
use super::parallel::ahead;
use crate::analysis::{Paths, ProfileKind};
use crate::workspace::{baseline_mismatches, doubts, inference, sampling};
use crate::{Error, Query, Workspace};

pub fn open(inputs: &Inputs) -> Result<Workspace, Failure> {
    inputs::open(&inputs.files, inputs.matching.into())
}

/// Also warns of whatever bears on the query's answer.
pub fn open_for(query: &Query, inputs: &Inputs) -> Result<Workspace, Failure> {
    let workspace = open(inputs)?;
    warn_for(&workspace, query);
    Ok(workspace)
}

pub fn warn_for(workspace: &Workspace, query: &Query) {
    let mismatches = workspace.mismatches();
    warn(&mismatches);
    if !mismatches.is_empty() && workspace.has_profile() {
        report(
            "note",
            "`irheat check` sorts these by cause, and gives the cures",
        );
    }
    let run = workspace.run();
    let name_all = || _ = run.functions.keys().next().map(|it| run.short_name(it));
    warn(&ahead(name_all, || doubts(workspace, query)));
    note(inference(workspace).as_slice());
    note(sampling(workspace, query.weighting).as_slice());
}

/// With no other files, `before` is a bundle that holds both sides.
pub fn open_to_compare(
    query: &Query,
    before: &Path,
    files: &[PathBuf],
    paths: Paths,
) -> Result<Workspace, Failure> {
    let name = before.to_string_lossy();
    let before = [before.to_owned()];
    let workspace = if files.is_empty() {
        inputs::open(&before, paths)?
    } else {
        let [earlier, mut later] = inputs::open_sides([&before, files], paths)?;
        if earlier.run().profile_kind == ProfileKind::Nothing {
            return Err(Error::new(format!("{name}: expected a profile")).into());
        }
        later.files_mut().set_baseline(earlier.clone());
        later
    };
    warn_for(&workspace, query);
    let mismatches = baseline_mismatches(&workspace).into_iter();
    warn(&Vec::from_iter(mismatches.map(|m| format!("{name}: {m}"))));
    Ok(workspace)
}
