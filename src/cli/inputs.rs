//! Opens the files and folders that a command line names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::is_same_file;

use super::folders::{Input, files_in, list, whole};
use super::{Failure, note, parallel, report, warn};
use crate::Workspace;
use crate::analysis::Paths;
use crate::share::bundle::is_zip;
use crate::workspace::{Arrival, Claim, Content, Parsed, Side, take_other_side};

/// A file's name and content.
pub(super) type File = (String, Vec<u8>);

/// A folder stands for the IR, profiles and sources in it and below it.
pub(super) fn open(arguments: &[PathBuf], paths: Paths) -> Result<Workspace, Failure> {
    Ok(Loaded::new(&list(arguments)?, paths, None)?.sum()?.0)
}

/// The files that [`open`] would take, and the names of the profiles that it would leave out, which
/// may be in bundles.
pub(super) fn gather(arguments: &[PathBuf]) -> Result<(Vec<File>, HashSet<String>), Failure> {
    let mut files = Vec::new();
    let (_, omitted) = Loaded::new(&list(arguments)?, Paths::default(), Some(&mut files))?.sum()?;
    files.retain(|(name, _)| !omitted.contains(name));
    Ok((files, omitted))
}

/// Whether [`open`] would take this file, or try to, under any of its names.
pub(super) fn reads(arguments: &[PathBuf], file: &Path) -> bool {
    // Opening a pipe would take it from its reader.
    let is_it = |path: &Path| path.is_file() && is_same_file(path, file).unwrap_or(false);
    let is_taken = |input: &Input| match parse(input, false) {
        Ok(parsed) => parsed.is_some(),
        Err(failure) => !matches!(failure, Failure::Workspace(error) if error.is_foreign()),
    };
    arguments.iter().any(|argument| match argument.is_dir() {
        true => (files_in(argument).iter()).any(|it| is_it(&it.path) && is_taken(it)),
        false => is_it(argument),
    })
}

/// The two sides of a comparison. A folder leaves out what the other side names inside it.
pub(super) fn open_sides(sides: [&[PathBuf]; 2], paths: Paths) -> Result<[Workspace; 2], Failure> {
    let arguments = sides.map(|side| Vec::from_iter(side.iter().map(|it| whole(it))));
    let mut inputs = [list(sides[0])?, list(sides[1])?];
    let mut suspects: [HashSet<String>; 2] = Default::default();
    let mut named: [HashSet<String>; 2] = Default::default();
    for (side, inputs) in inputs.iter_mut().enumerate() {
        let theirs: HashSet<&Path> = arguments[1 - side].iter().map(|it| &**it).collect();
        let around: HashSet<&Path> = theirs
            .iter()
            .flat_map(|it| it.ancestors().skip(1))
            .collect();
        inputs.retain(|input| {
            let Some(folder) = &input.folder else {
                return true;
            };
            // A module that they name may be one that both sides share.
            if theirs.contains(&*input.whole) {
                named[side].insert(input.name());
            }
            if around.contains(&**folder) {
                suspects[side].insert(input.name());
            }
            let mut inner = (input.whole.ancestors().skip(1)).take_while(|it| it != folder);
            !input.whole.starts_with(folder) || !inner.any(|it| theirs.contains(it))
        });
    }
    let [before, after] = inputs.map(|inputs| Loaded::new(&inputs, paths, None));
    let mut loaded = [before?, after?];
    let mut taken: [Vec<Arrival>; 2] = Default::default();
    for (side, loaded) in loaded.iter_mut().enumerate() {
        let is_named = |it: &mut Arrival| named[side].contains(&it.name);
        taken[side].extend(loaded.profiles.extract_if(.., is_named));
    }
    for side in [1, 0] {
        let [before, after] = &mut loaded;
        let (ours, theirs) = if side == 0 {
            (before, after)
        } else {
            (after, before)
        };
        if !suspects[side].is_empty() {
            let is_suspect = |name: &str| suspects[side].contains(name);
            taken[side].extend(take_other_side(
                &mut ours.profiles,
                &theirs.profiles,
                is_suspect,
            ));
        }
        let [own, other] = [side, 1 - side].map(|it| ["before", "after"][it]);
        let message = |it: &Arrival| {
            format!(
                "{} is left out of \"{own}\": it has counts of \"{other}\"",
                it.name
            )
        };
        note(&Vec::from_iter(taken[side].iter().map(message)));
    }
    let [before, after] = loaded;
    Ok([before.sum()?.0, after.sum()?.0])
}

/// The profiles wait, as any of them may restate any others.
struct Loaded {
    workspace: Workspace,
    profiles: Vec<Arrival>,
}

impl Loaded {
    /// `kept` gets each file that is read.
    fn new(
        inputs: &[Input],
        paths: Paths,
        mut kept: Option<&mut Vec<File>>,
    ) -> Result<Self, Failure> {
        let (mut workspace, mut profiles) = (Workspace::new(), Vec::new());
        workspace.set_paths(paths);
        // A folder may pass over a file that is then named.
        let (mut opened, wants_bytes) = (HashSet::new(), kept.is_some());
        for (input, outcome) in parallel::map(inputs, |input| parse(input, wants_bytes)) {
            let is_found = input.folder.is_some();
            match outcome {
                _ if opened.contains(&input.whole) => {}
                Ok(None) => {}
                Ok(Some((parsed, file))) => {
                    match parsed {
                        Parsed::Single(Content::Profile(profile)) => profiles.push(Arrival {
                            name: file.0.clone(),
                            profile: Arc::new(profile),
                            claim: if is_found { Claim::Found } else { Claim::Named },
                        }),
                        parsed => workspace.add(&file.0, parsed)?,
                    }
                    opened.insert(&input.whole);
                    if let Some(kept) = &mut kept {
                        kept.push(file);
                    }
                }
                Err(Failure::Workspace(error)) if is_found && error.is_foreign() => {}
                // Every one is named, however many there are.
                Err(Failure::Workspace(error)) if is_found && error.is_unusable() => {
                    report("warning", &error.to_string());
                }
                Err(failure @ Failure::TooLarge(_)) if is_found => {
                    report("warning", &failure.to_string());
                }
                Err(failure) => return Err(failure),
            }
        }
        note(&workspace.remarks());
        Ok(Self {
            workspace,
            profiles,
        })
    }

    /// Also gives the names of the profiles that are left out.
    fn sum(mut self) -> Result<(Workspace, HashSet<String>), Failure> {
        let summed = self.workspace.add_profiles(Side::Current, &self.profiles)?;
        let notes = (summed.omissions.iter())
            .map(|it| format!("{} is left out: it {}", it.name, it.predicate));
        note(&Vec::from_iter(notes));
        warn(&summed.warnings);
        let omitted = summed.omissions.into_iter().map(|it| it.name);
        Ok((self.workspace, omitted.collect()))
    }
}

/// `None` if it is passed over. The file is left empty unless the caller `wants_bytes`.
fn parse(input: &Input, wants_bytes: bool) -> Result<Option<(Parsed, File)>, Failure> {
    let (name, bytes) = (input.name(), read(&input.path)?);
    // A bundle that was made from the folder would double every count.
    if input.folder.is_some() && is_zip(&bytes) {
        return Ok(None);
    }
    let copy = if wants_bytes {
        bytes.clone()
    } else {
        Vec::new()
    };
    Ok(Some((Parsed::new(&name, bytes.into())?, (name, copy))))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    // Offsets into a file have 32 bits.
    if fs::metadata(path).is_ok_and(|it| it.len() > u32::MAX.into()) {
        return Err(Failure::TooLarge(path.to_owned()));
    }
    fs::read(path).map_err(|cause| Failure::File {
        path: path.to_owned(),
        cause,
    })
}
