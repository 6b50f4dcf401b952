//! What both wrappers need for `--use`: a folder of its own, a profile that the compiler takes, and a place for
//! the remarks.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::failure::Failure;
use super::folder::{Folder, default_folder};
use super::{profiles, sources};

use crate::cli::inputs;
use crate::profile::sample::{self, SampleProfile};
use crate::profile::{Encoding, Profile, instr};
use crate::share::inflate;
use crate::workspace::with_plain_line_ends;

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

/// Each compile asks, so only its start is read. A folder has none.
fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|it| it.take(1 << 16).read_to_end(&mut head));
    head
}

pub(super) fn has_samples(profile: &Path) -> bool {
    profiles::are_samples(&head(profile))
}

fn suits_compiler(head: &[u8]) -> bool {
    match instr::is_binary(head) {
        true => Encoding::of_binary(head) == Encoding::Indexed,
        // LLVM would take a byte-order mark for a part of the first function's name.
        false => profiles::are_samples(head) && !head.starts_with("\u{feff}".as_bytes()),
    }
}

/// The file itself if LLVM can read it as it is, and else a plain copy at `spare`.
fn plain_file(path: &Path, spare: PathBuf) -> Result<PathBuf, Failure> {
    let bytes = fs::read(path).map_err(Failure::at(path))?;
    let content = inflate::decompress(&bytes[..])
        .map_err(|flaw| Failure::Merge(format!("{} {flaw}", path.display())))?;
    let plain = match instr::is_binary(&content) || sample::is_binary(&content) {
        true => content,
        false => with_plain_line_ends(content.into_owned())
            .as_bytes()
            .to_vec()
            .into(),
    };
    if plain == bytes {
        return Ok(path.to_owned());
    }
    sources::write(&spare, &plain).map(|()| spare)
}

/// One file that the compiler takes, from a profile or a folder. `merger` finds the compiler's own llvm-profdata.
pub(super) fn usable_profile(
    given: &Path,
    folder: &Folder,
    merger: impl FnOnce() -> PathBuf,
) -> Result<PathBuf, Failure> {
    let given = path::absolute(given).map_err(Failure::at(given))?;
    if suits_compiler(&head(&given)) {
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
    let flags = match &*open.current.sum {
        Profile::Sample(samples) => sample_flags(samples),
        Profile::Classic(_) if open.has_profile() => Vec::new(),
        _ => return Err(Failure::NoUsableProfile(given)),
    };
    sources::write(&record, b"")?;
    let copies = tempfile::tempdir_in(record.with_file_name("")).map_err(Failure::at(&record))?;
    let plain = |(number, name): (usize, &String)| {
        plain_file(name.as_ref(), copies.path().join(number.to_string()))
    };
    let parts: Vec<_> = open
        .current
        .by_name
        .keys()
        .enumerate()
        .map(plain)
        .try_collect()?;
    match &parts[..] {
        [only] if suits_compiler(&head(only)) => fs::copy(only, &merged)
            .map(drop)
            .map_err(Failure::at(&merged))?,
        _ => merge(
            Command::new(merger())
                .arg("merge")
                .args(flags)
                .args(&parts)
                .arg("-o")
                .arg(&merged),
        )?,
    }
    sources::write(&record, key.as_bytes())?;
    Ok(merged)
}

/// Without these, a merge would turn hashes into names that match nothing, and make all that has no samples cold.
fn sample_flags(samples: &SampleProfile) -> Vec<&'static str> {
    let mut flags = vec!["--sample", "--extbinary"];
    flags.extend(samples.has_hashed_names().then_some("--use-md5"));
    flags.extend(samples.traits.is_partial.then_some("--gen-partial-profile"));
    flags
}

fn merge(command: &mut Command) -> Result<(), Failure> {
    let output = command.output().map_err(|_| Failure::NoMerger)?;
    let complaint = || Failure::Merge(String::from_utf8_lossy(&output.stderr).trim().to_owned());
    output.status.success().then_some(()).ok_or_else(complaint)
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
