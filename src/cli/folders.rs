//! The files that a command line's arguments stand for.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::messages::{Failure, note, report};
use crate::workspace::is_named_as_input;

#[derive(Clone)]
pub(super) struct Input {
    pub path: PathBuf,
    /// One file under two spellings would be summed with itself.
    pub whole: PathBuf,
    /// The folder that it was found in, spelled whole. `None` if it is named by itself.
    pub folder: Option<PathBuf>,
}

impl Input {
    fn new(path: PathBuf, folder: Option<PathBuf>) -> Self {
        Self {
            whole: whole(&path),
            path,
            folder,
        }
    }

    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }
}

pub(super) fn whole(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

pub(super) fn list(arguments: &[PathBuf]) -> Result<Vec<Input>, Failure> {
    let mut inputs = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            let (files, others) = walk(argument)?;
            name_what_is_no_file(&whole(argument), &others);
            inputs.extend(files);
        } else {
            inputs.push(Input::new(argument.clone(), None));
        }
    }
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert((input.whole.clone(), input.folder.is_some())));
    Ok(inputs)
}

/// As [`list`] for one folder, but it reports nothing.
pub(super) fn files_in(folder: &Path) -> Vec<Input> {
    walk(folder).unwrap_or_default().0
}

/// The files and the other entries, in order of name. Hidden entries are passed over, and links to
/// folders, which may loop, are not followed.
fn walk(root: &Path) -> Result<(Vec<Input>, Vec<PathBuf>), Failure> {
    let (mut folders, mut files, mut others) = (vec![root.to_owned()], Vec::new(), Vec::new());
    while let Some(folder) = folders.pop() {
        let mut list = || -> io::Result<()> {
            for entry in fs::read_dir(&folder)? {
                let (entry, path) = entry.map(|it| (it.file_type(), it.path()))?;
                let name = path.file_name().unwrap_or_default();
                match name.as_encoded_bytes().starts_with(b".") {
                    true => {}
                    false if entry?.is_dir() => folders.push(path),
                    false if path.is_file() => files.push(path),
                    false => others.push(path),
                }
            }
            Ok(())
        };
        list().map_err(Failure::at(&folder))?;
    }
    others.sort();
    files.sort();
    let root = whole(root);
    let found = |path| Input::new(path, Some(root.clone()));
    Ok((files.into_iter().map(found).collect(), others))
}

fn name_what_is_no_file(root: &Path, entries: &[PathBuf]) {
    let mut links = Vec::new();
    for path in entries {
        let name = path.to_string_lossy();
        if path.is_dir() && !whole(path).starts_with(root) {
            links.push(format!(
                "{name} is a link to a folder, and is not followed; name it to read it"
            ));
        } else if !path.is_dir() && is_named_as_input(&name) {
            let fault = match path.exists() {
                true => "this is not a regular file",
                false => "this link leads nowhere",
            };
            report("warning", &format!("{name}: {fault}"));
        }
    }
    note(&links);
}
