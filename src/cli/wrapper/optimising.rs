//! What both wrappers need for `--use`: a folder of its own, a profile that the compiler takes, and a place for
//! the remarks.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::failure::Failure;
use super::folder::{Folder, default_folder};
use super::{profiles, sources};

use crate::cli::inputs;
use crate::profile::{Encoding, Profile, instr};

/// The last pass of a whole pipeline, and of one that leaves the rest to LTO.
pub(super) const DUMP_OPTION: &str = "-print-after=rel-lookup-table-converter,name-anon-globals";
const MERGED: &str = ".use/merged.profdata";
/// Says which files that was merged from.
const MERGED_FROM: &str = ".use/inputs";

pub(super) fn open_folder(chosen: Option<PathBuf>) -> Result<Folder, Failure> {
    let beside_the_run = || {
        let mut name = PathBuf::from_iter(default_folder().components()).into_os_string();
        name.push("-use");
        name.into()
    };
    let folder = Folder::open(Some(chosen.unwrap_or_else(beside_the_run)))?;
    match profiles::find(&folder.path)
        .map_err(Failure::at(&folder.path))?
        .is_empty()
    {
        true => Ok(folder),
        false => Err(Failure::TrainingFolder(folder.path)),
    }
}

/// Its whole path, if it is a sample profile as clang reads it. Each compile asks, so only its start is read.
pub(super) fn sample_profile(given: &Path) -> Option<PathBuf> {
    let mut head = Vec::new();
    File::open(given)
        .ok()?
        .take(1 << 16)
        .read_to_end(&mut head)
        .ok()?;
    path::absolute(given)
        .ok()
        // Clang would take a byte-order mark for a part of the first function's name.
        .filter(|_| profiles::are_samples(&head) && !head.starts_with("\u{feff}".as_bytes()))
}

/// Takes a profile or a folder. `merger` finds the compiler's own llvm-profdata.
pub(super) fn indexed_profile(
    given: &Path,
    folder: &Folder,
    merger: impl FnOnce() -> PathBuf,
) -> Result<PathBuf, Failure> {
    let given = path::absolute(given).map_err(Failure::at(given))?;
    let mut magic = [0; 8];
    if File::open(&given)
        .and_then(|mut it| it.read_exact(&mut magic))
        .is_ok()
        && instr::is_binary(&magic)
        && Encoding::of_binary(&magic) == Encoding::Indexed
    {
        return Ok(given);
    }
    let mut files = match given.metadata().map_err(Failure::at(&given))?.is_dir() {
        true => Vec::from_iter(
            profiles::find(&given)
                .map_err(Failure::at(&given))?
                .iter()
                .map(|it| given.join(it)),
        ),
        false => vec![given.clone()],
    };
    files.sort();
    let state = |path: &PathBuf| {
        path.metadata()
            .map(|it| (path.clone(), it.len(), it.modified().ok()))
            .ok()
    };
    let key = format!("{:?}", Vec::from_iter(files.iter().map(state)));
    let (_lock, merged, record) = (
        folder.lock()?,
        folder.path.join(MERGED),
        folder.path.join(MERGED_FROM),
    );
    if merged.exists() && fs::read_to_string(&record).is_ok_and(|it| it == key) {
        return Ok(merged);
    }
    // This leaves out a profile that restates the others.
    let open = inputs::open_each(&files).map_err(|it| Failure::Merge(it.to_string()))?;
    if open.current.sum.samples().is_some() {
        return Err(Failure::SampleProfile(given));
    } else if !open.has_profile() || !matches!(*open.current.sum, Profile::Classic(_)) {
        return Err(Failure::NoClassicProfile(given));
    }
    sources::write(&record, b"")?;
    let mut merge = Command::new(merger());
    merge
        .arg("merge")
        .args(open.current.by_name.keys())
        .arg("-o")
        .arg(&merged);
    let output = merge.output().map_err(|_| Failure::NoMerger)?;
    if !output.status.success() {
        return Err(Failure::Merge(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        ));
    }
    sources::write(&record, key.as_bytes())?;
    Ok(merged)
}

impl Folder {
    /// They have their module's tag, and so are replaced and set aside with it. A compiler leaves an empty file
    /// if it has nothing to say.
    pub(super) fn add_remarks(&self, tag: &str, files: &[PathBuf]) -> Result<(), Failure> {
        let written = files
            .iter()
            .filter(|it| it.metadata().is_ok_and(|it| it.len() > 0));
        for (number, file) in written.enumerate() {
            let name = format!("remarks{number}.{tag}{}", profiles::REMARKS_ENDING);
            self.publish(&name, |draft| fs::copy(file, draft).map(drop))?;
        }
        Ok(())
    }
}
