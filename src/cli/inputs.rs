//! Opens the files and folders that a command line names.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::files::read;
use super::{Failure, note, parallel, warn};
use crate::Workspace;
use crate::analysis::Paths;
use crate::share::bundle::is_zip;
use crate::workspace::Parsed;

/// A file's name and content.
pub(super) type File = (String, Vec<u8>);

/// A folder stands for the IR, profiles and sources in it and below it.
pub(super) fn open(arguments: &[PathBuf], paths: Paths) -> Result<Workspace, Failure> {
    Ok(load(arguments, paths, None)?.0)
}

/// The files that [`open`] would take.
pub(super) fn gather(arguments: &[PathBuf]) -> Result<Vec<File>, Failure> {
    let mut files = Vec::new();
    let (_, repeats) = load(arguments, Paths::default(), Some(&mut files))?;
    files.retain(|(name, _)| !repeats.contains(name));
    Ok(files)
}

/// `kept` gets each file that is opened. Those that are then closed again come back by name.
fn load(
    arguments: &[PathBuf],
    paths: Paths,
    mut kept: Option<&mut Vec<File>>,
) -> Result<(Workspace, Vec<String>), Failure> {
    let mut workspace = Workspace::new();
    workspace.set_paths(paths);
    let (mut found, mut unusable) = (HashSet::new(), Vec::new());
    let inputs = list(arguments)?;
    // A folder may pass over a file that is then named.
    let (mut opened, wants_bytes) = (HashSet::new(), kept.is_some());
    for (input, outcome) in parallel::map(&inputs, |input| input.parse(wants_bytes)) {
        match outcome {
            _ if opened.contains(&input.whole) => {}
            Ok(None) => {}
            Ok(Some((parsed, file))) => {
                workspace.add(&file.0, parsed)?;
                found.extend(input.is_found.then(|| file.0.clone()));
                opened.insert(&input.whole);
                if let Some(kept) = &mut kept {
                    kept.push(file);
                }
            }
            Err(Failure::Workspace(error)) if input.is_found && error.is_foreign() => {}
            Err(Failure::Workspace(error)) if input.is_found && error.is_unusable() => {
                unusable.push(error.to_string());
            }
            Err(failure @ Failure::TooLarge(_)) if input.is_found => {
                unusable.push(failure.to_string());
            }
            Err(failure) => return Err(failure),
        }
    }
    warn(&unusable);
    note(&workspace.remarks());
    let repeats = repeats(&mut workspace, &found)?;
    Ok((workspace, repeats))
}

fn list(arguments: &[PathBuf]) -> Result<Vec<Input>, Failure> {
    let mut inputs = Vec::new();
    for argument in arguments {
        let is_found = argument.is_dir();
        let paths = if is_found {
            walk(argument)?
        } else {
            vec![argument.clone()]
        };
        inputs.extend(paths.into_iter().map(|path| Input {
            whole: path.canonicalize().unwrap_or(path.clone()),
            path,
            is_found,
        }));
    }
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert((input.whole.clone(), input.is_found)));
    Ok(inputs)
}

struct Input {
    path: PathBuf,
    /// One file under two spellings would be summed with itself.
    whole: PathBuf,
    /// In a folder, and not named by itself.
    is_found: bool,
}

impl Input {
    /// `None` if it is passed over. The file is left empty unless the caller `wants_bytes`.
    fn parse(&self, wants_bytes: bool) -> Result<Option<(Parsed, File)>, Failure> {
        let (name, bytes) = (self.path.to_string_lossy().into_owned(), read(&self.path)?);
        // A bundle that was made from the folder would double every count.
        if self.is_found && is_zip(&bytes) {
            return Ok(None);
        }
        let copy = if wants_bytes {
            bytes.clone()
        } else {
            Vec::new()
        };
        Ok(Some((Parsed::new(&name, bytes.into())?, (name, copy))))
    }
}

/// Profiles that are named are always summed. Of those `found` in a folder, one that only restates
/// others in another format is closed, and given back.
fn repeats(workspace: &mut Workspace, found: &HashSet<String>) -> Result<Vec<String>, Failure> {
    let is_restated = |[name, twin]: &[String; 2]| found.contains(name) && are_unlike(name, twin);
    let mut closed = Vec::new();
    let (restated, summed): (Vec<_>, Vec<_>) = workspace.twins().into_iter().partition(is_restated);
    for [name, twin] in restated {
        note(&[format!(
            "{name} is left out: it holds the same counts as {twin}"
        )]);
        workspace.close(&name)?;
        closed.push(name);
    }
    if let Some(name) = workspace.merged_profile() {
        match found.contains(&name) {
            true => {
                note(&[format!(
                    "{name} is left out: it is the sum of the other profiles"
                )]);
                workspace.close(&name)?;
                closed.push(name);
            }
            false => warn(&[format!(
                "{name} is the sum of the other profiles, and is added to them"
            )]),
        }
    }
    let message = |[name, twin]: [String; 2]| {
        format!("{name} holds the same counts as {twin}, and the two are summed")
    };
    warn(&Vec::from_iter(summed.into_iter().map(message)));
    let mut left = workspace.profile_names().filter(|it| found.contains(*it));
    if let Some(first) = left.next()
        && let Some(other) = left.find(|other| are_unlike(first, other))
    {
        warn(&[format!(
            "{first} and {other} are summed; if one was merged from the other, that counts twice"
        )]);
    }
    Ok(closed)
}

fn are_unlike(a: &str, b: &str) -> bool {
    Path::new(a).extension() != Path::new(b).extension()
}

/// In order of name. Hidden entries are passed over, and so are links to folders, which may loop.
fn walk(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (mut folders, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let mut list = || -> io::Result<()> {
            for entry in fs::read_dir(&folder)? {
                let (entry, path) = entry.map(|it| (it.file_type(), it.path()))?;
                match path
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
                {
                    false if entry?.is_dir() => folders.push(path),
                    false if path.is_file() => files.push(path),
                    _ => {}
                }
            }
            Ok(())
        };
        list().map_err(|cause| Failure::File {
            path: folder,
            cause,
        })?;
    }
    files.sort();
    Ok(files)
}
