//! Keeps a copy of each source that a build's modules name, as it was when they were compiled.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::dumps::Dump;
use super::failure::Failure;
use crate::cli::folders::files_in;
use crate::cli::sources::copy;
use crate::ir::{SourceFile, read_modules};
use crate::workspace::{COPIES, COPY_SUFFIX, as_copy, copy_name};

/// Has a file for each tag, which lists the copies that its modules need.
const LISTS: &str = ".sources";

/// The compiler writes `shown` in place of `real` at the start of a path.
pub(super) struct PrefixMap {
    pub real: PathBuf,
    pub shown: PathBuf,
}

impl PrefixMap {
    pub fn parse(text: &str) -> Option<Self> {
        let (real, shown) = text.split_once('=')?;
        Some(Self {
            real: real.into(),
            shown: shown.into(),
        })
    }

    fn undo(&self, path: &Path) -> Option<PathBuf> {
        // A relative path leaves out a directory of `.`.
        let rest = path.strip_prefix(&self.shown).ok();
        Some(
            self.real
                .join(rest.or((self.shown == Path::new(".")).then_some(path))?),
        )
    }
}

/// A source that cannot be found is passed over, as the standard library's often is.
pub(super) fn keep(
    folder: &Path,
    tag: &str,
    dumps: &[Dump],
    maps: &[PrefixMap],
) -> Result<(), Failure> {
    let mut names = BTreeSet::new();
    for file in dumps.iter().flat_map(named_in) {
        let name = copy_name(&file);
        // With a checksum, the name tells the content.
        let kept = [name.clone(), name + COPY_SUFFIX]
            .into_iter()
            .find(|it| folder.join(it).is_file());
        if let Some(name) = kept.filter(|_| file.checksum.is_some()) {
            names.insert(name);
            continue;
        }
        let path = Path::new(&file.path);
        let mut places = maps
            .iter()
            .rev()
            .filter_map(|it| it.undo(path))
            .chain([path.to_owned()]);
        if let Some((name, bytes)) = places.find_map(|it| copy(&file, &it)) {
            write(&folder.join(&name), &bytes)?;
            names.insert(name);
        }
    }
    write(
        &folder.join(LISTS).join(tag),
        String::from_iter(names.into_iter().map(|it| it + "\n")).as_bytes(),
    )
}

fn named_in(dump: &Dump) -> Vec<SourceFile> {
    let modules =
        read_modules(dump.source(), &String::from_utf8_lossy(&dump.text)).unwrap_or_default();
    modules.iter().flat_map(|it| it.source_files()).collect()
}

/// Gives a folder the copies that another has kept for a tag.
pub(super) fn carry(from: &Path, to: &Path, tag: &str) -> Result<(), Failure> {
    let list = format!("{LISTS}/{tag}");
    let names = fs::read_to_string(from.join(&list)).unwrap_or_default();
    for name in names.lines().chain([&*list]) {
        let path = from.join(name);
        write(
            &to.join(name),
            &fs::read(&path).map_err(Failure::at(&path))?,
        )?;
    }
    Ok(())
}

pub(super) fn remove_unused(folder: &Path) -> Result<(), Failure> {
    let mut used = HashSet::new();
    for list in files_in(&folder.join(LISTS)) {
        let names = fs::read_to_string(&list.path).map_err(Failure::at(&list.path))?;
        used.extend(names.lines().filter_map(as_copy));
    }
    for file in files_in(&folder.join(COPIES)) {
        if as_copy(&file.name()).is_some_and(|it| !used.contains(&it)) {
            fs::remove_file(&file.path).map_err(Failure::at(&file.path))?;
            // Only an empty folder goes.
            let mut around = file.path.ancestors().skip(1).take_while(|&it| it != folder);
            let _ = around.try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}

/// Readers of the folder pass over hidden files, so none sees half of one.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let draft = path.with_file_name(format!(".{}", std::process::id()));
    let write = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&draft, bytes)?;
        fs::rename(&draft, path)
    };
    write().map_err(Failure::at(path))
}
