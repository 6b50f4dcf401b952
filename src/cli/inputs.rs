//! Opens the files and folders that a command line names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::folders::{Input, files_in, list, whole};
use super::messages::{Failure, note, report, warn};
use super::tables::printable;
use super::{parallel, progress, runs};
use crate::Workspace;
use crate::analysis::Paths;
use crate::ir::SourceFile;
use crate::share::inflate;
use crate::workspace::{
    Arrival, Claim, Content, Parsed, Survey, is_named_as_input, notes, read_found, screen,
    take_other_side,
};

/// A file's name and content.
pub(super) type File = (String, Vec<u8>);
/// With the file's name, and its bytes if they are wanted.
type Outcome = Result<(Parsed, String, Option<Vec<u8>>), Failure>;

/// A folder stands for the IR, profiles and sources in it and below it.
pub(super) fn open(arguments: &[PathBuf], paths: Paths) -> Result<Workspace, Failure> {
    let inputs = list(arguments)?;
    let Some((runs, others)) = runs::set_apart(&inputs) else {
        return Ok(Loaded::new(&inputs, paths, false)?.sum()?.0);
    };
    let mut loaded = Loaded::new(&others, paths, false)?;
    match runs::sum(&runs).filter(|(sums, _)| loaded.is_restated_by(sums)) {
        Some((sums, warnings)) => {
            loaded.profiles.extend(sums);
            warn(&warnings);
        }
        None => loaded.read(&runs)?,
    }
    Ok(loaded.sum()?.0)
}

/// As [`open`], but each profile keeps its own name however many there are.
pub(super) fn open_each(arguments: &[PathBuf]) -> Result<Workspace, Failure> {
    Ok(Loaded::new(&list(arguments)?, Paths::default(), false)?
        .sum()?
        .0)
}

/// What [`open`] would take.
#[derive(Default)]
pub(super) struct Gathered {
    pub files: Vec<File>,
    /// The names of the profiles that it would leave out, which may be in bundles.
    pub omitted: HashSet<String>,
    /// The files that modules name, each with its module's folder. A module in a bundle or an archive may
    /// be a stranger's, and has no say here.
    pub named_sources: Vec<(SourceFile, PathBuf)>,
}

pub(super) fn gather(arguments: &[PathBuf]) -> Result<Gathered, Failure> {
    let mut loaded = Loaded::new(&list(arguments)?, Paths::default(), true)?;
    let mut gathered = loaded.kept.take().unwrap_or_default();
    (_, gathered.omitted) = loaded.sum()?;
    gathered
        .files
        .retain(|(name, _)| !gathered.omitted.contains(name));
    Ok(gathered)
}

/// Whether [`open`] would take this file, or try to, under any of its names.
pub(super) fn reads(arguments: &[PathBuf], file: &Path) -> bool {
    // Opening a pipe would take it from its reader.
    let is_it = |path: &Path| path.is_file() && is_same_file(path, file).unwrap_or(false);
    let is_taken = |input: &Input| match parse(input, false) {
        Err(Failure::Workspace(error)) => !error.is_foreign(),
        _ => true,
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
    let [before, after] = inputs.map(|inputs| Loaded::new(&inputs, paths, false));
    let mut loaded = [before?, after?];
    let mut taken: [Vec<Arrival>; 2] = Default::default();
    for (side, loaded) in loaded.iter_mut().enumerate() {
        let is_named = |it: &mut Arrival| named[side].contains(&it.name);
        taken[side].extend(loaded.profiles.extract_if(.., is_named));
    }
    for side in [1, 0] {
        let [before, after] = &mut loaded;
        let (ours, theirs) = match side {
            0 => (&mut before.profiles, &after.profiles),
            _ => (&mut after.profiles, &before.profiles),
        };
        if !suspects[side].is_empty() {
            let is_suspect = |name: &str| suspects[side].contains(name);
            taken[side].extend(take_other_side(ours, theirs, is_suspect));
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
    /// Each file that is read, if they are wanted.
    kept: Option<Gathered>,
    /// A note on each that is not unpacked.
    archives: Vec<String>,
}

impl Loaded {
    fn new(inputs: &[Input], paths: Paths, keeps_files: bool) -> Result<Self, Failure> {
        let mut loaded = Self {
            workspace: Workspace::new(),
            profiles: Vec::new(),
            kept: keeps_files.then(Gathered::default),
            archives: Vec::new(),
        };
        loaded.workspace.files_mut().paths = paths;
        loaded.read(inputs)?;
        note(&loaded.archives);
        note(&notes(&loaded.workspace));
        Ok(loaded)
    }

    /// Whether any other profile is just a merge of all these sums. Else it may be one of some of their runs.
    fn is_restated_by(&self, sums: &[Arrival]) -> bool {
        let (open, all) = (&self.workspace.current, [&self.profiles, sums].concat());
        let survey = Survey::new(open, &all);
        let is_omitted = |file| {
            survey
                .overlaps
                .iter()
                .any(|it| it.file == file && survey.omits(it))
        };
        open.by_name.is_empty() && (0..self.profiles.len()).all(is_omitted)
    }

    fn read(&mut self, inputs: &[Input]) -> Result<(), Failure> {
        let keeps_files = self.kept.is_some();
        // A folder may pass over a file that is then named.
        let mut opened = HashSet::new();
        let show = |at: usize| {
            let task =
                |it: &Input| format!("Reading file {} of {}: {}", at + 1, inputs.len(), it.name());
            progress::show(|| {
                inputs
                    .get(at)
                    .map_or("Analysing".to_owned(), |it| printable(&task(it)))
            });
        };
        show(0);
        for (at, (input, outcome)) in
            parallel::map(inputs, |input| parse(input, keeps_files)).enumerate()
        {
            show(at + 1);
            if let (Some(kept), Ok((Parsed::Single(Content::Ir(modules)), ..))) =
                (&mut self.kept, &outcome)
            {
                let files = modules.iter().flat_map(|it| it.source_files());
                kept.named_sources
                    .extend(files.map(|it| (it, input.path.with_file_name(""))));
            }
            let claim = input.folder.as_ref().map_or(Claim::Named, |_| Claim::Found);
            if !opened.contains(&input.whole) && self.take(outcome, claim)? {
                opened.insert(&input.whole);
            }
        }
        Ok(())
    }

    /// False if the file is passed over.
    fn take(&mut self, outcome: Outcome, claim: Claim) -> Result<bool, Failure> {
        let (parsed, name, bytes) = match outcome {
            Err(failure) if claim == Claim::Found => {
                return self.pass_over(failure).map(|()| false);
            }
            outcome => outcome?,
        };
        match parsed {
            Parsed::Archive(entries) => {
                for (path, bytes) in entries {
                    let outcome = parse_entry(format!("{name}/{path}"), bytes, self.kept.is_some());
                    self.take(outcome, Claim::Found)?;
                }
                return Ok(true);
            }
            Parsed::Single(Content::Profile(profile)) => self.profiles.push(Arrival {
                name: name.clone(),
                profile,
                claim,
            }),
            parsed => self.workspace.add(&name, parsed)?,
        }
        if let Some((kept, bytes)) = self.kept.as_mut().zip(bytes) {
            kept.files.push((name, bytes));
        }
        Ok(true)
    }

    /// A damaged profile is not passed over, as the others' sum would look right without it.
    fn pass_over(&mut self, failure: Failure) -> Result<(), Failure> {
        match failure {
            Failure::Workspace(error) if error.is_packed() => self.archives.push(error.to_string()),
            Failure::Workspace(error) if error.is_foreign() => {}
            // Every one is named, however many there are.
            Failure::Workspace(error) if error.is_unusable() => {
                report("warning", &error.to_string())
            }
            Failure::TooLarge(_) => report("warning", &failure.to_string()),
            Failure::File { ref path, .. } if !is_named_as_input(&path.to_string_lossy()) => {
                report("warning", &failure.to_string());
            }
            failure => return Err(failure),
        }
        Ok(())
    }

    /// Also gives the names of the profiles that are left out.
    fn sum(mut self) -> Result<(Workspace, HashSet<String>), Failure> {
        let summed = (self.workspace.files_mut().current).add_once(&self.profiles)?;
        let notes = (summed.omissions.iter())
            .map(|it| format!("{} is left out: it {}", it.name, it.predicate));
        note(&Vec::from_iter(notes));
        warn(&summed.warnings);
        let omitted = summed.omissions.into_iter().map(|it| it.name);
        Ok((self.workspace, omitted.collect()))
    }
}

fn parse(input: &Input, wants_bytes: bool) -> Outcome {
    let name = input.name();
    if input.folder.is_some() {
        let file = fs::File::open(&input.path).map_err(Failure::at(&input.path))?;
        screen(&name, &inflate::head(file))?;
    }
    let bytes = read(&input.path)?;
    let copy = wants_bytes.then(|| bytes.clone());
    let parsed = match input.folder {
        Some(_) => Parsed::Single(read_found(&name, bytes.into())?),
        None => Parsed::new(&name, bytes.into())?,
    };
    Ok((parsed, name, copy))
}

fn parse_entry(name: String, bytes: Vec<u8>, wants_bytes: bool) -> Outcome {
    screen(&name, &inflate::head(&bytes[..]))?;
    let copy = wants_bytes.then(|| bytes.clone());
    Ok((Parsed::Single(read_found(&name, bytes.into())?), name, copy))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    // Offsets into a file have 32 bits.
    if fs::metadata(path).is_ok_and(|it| it.len() > u32::MAX.into()) {
        return Err(Failure::TooLarge(path.to_owned()));
    }
    fs::read(path).map_err(Failure::at(path))
}
