//! The folder that holds one build's modules and its programs' profiles.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use super::dumps::Dump;
use super::failure::Failure;
use super::ledger::{Entry, Ledger, tag};
use super::profiles::tag_of_module;
use super::scratch::Scratch;
use super::sources::PrefixMap;
use super::{profiles, sources};
use crate::cli::messages::report;
use crate::draw::number::plural;

const DEFAULT: &str = "irheat-out";
/// Clang's own name for it. `%m` stands for the program, and makes its runs add up.
pub(super) const CLASSIC_PROFILE: &str = "default_%m.profraw";

// These are hidden, so that readers of the folder pass over them.
const EARLIER: &str = ".earlier";
/// In that folder, it lists the profiles that were last moved there.
const LATEST: &str = ".latest.json";
const UNLINKED: &str = ".unlinked";
const LEDGER: &str = ".built";
const SCRATCH: &str = ".jobs";
/// A shared library's profile has the library's name before this.
pub(super) const CONTEXTUAL_PROFILE: &str = "irheat-profile.json";
/// Leaves room for the tag within a file name's 255 bytes.
const LONGEST_STEM: usize = 48;

pub fn default_folder() -> PathBuf {
    let inherited = env::var_os("IRHEAT_DIR").filter(|path| !path.is_empty());
    inherited.unwrap_or(DEFAULT.into()).into()
}

/// The profiles of the last build in this folder that ran, if a later one has set them aside.
pub fn latest_set_aside(folder: &Path) -> Vec<PathBuf> {
    let earlier = folder.join(EARLIER);
    let list = fs::read(earlier.join(LATEST)).unwrap_or_default();
    let names: Vec<PathBuf> = serde_json::from_slice(&list).unwrap_or_default();
    names
        .iter()
        .map(|it| earlier.join(it))
        .filter(|it| it.is_file())
        .collect()
}

pub(super) struct Folder {
    pub(super) path: PathBuf,
}

impl Folder {
    pub(super) fn open(chosen: Option<PathBuf>) -> Result<Self, Failure> {
        let path = chosen.unwrap_or_else(default_folder);
        let make_level = env::var("MAKELEVEL").ok().and_then(|it| it.parse().ok());
        if path.is_relative() && make_level > Some(1_u32) {
            return Err(Failure::RelativeFolder(path));
        }
        if !path.exists() {
            // The folder has copies of sources, and is no part of a repository.
            let made =
                fs::create_dir_all(&path).and_then(|()| fs::write(path.join(".gitignore"), "*\n"));
            made.map_err(Failure::at(&path))?;
        }
        let path = path::absolute(&path).map_err(Failure::at(&path))?;
        Ok(Self { path })
    }

    pub(super) fn refuse_patterns(&self) -> Result<(), Failure> {
        match self.path.to_string_lossy().contains('%') {
            true => Err(Failure::PatternInFolder(self.path.clone())),
            false => Ok(()),
        }
    }

    /// Keeps other jobs from changing the folder, until the file is dropped.
    pub(super) fn lock(&self) -> Result<File, Failure> {
        let ledger = self.path.join(LEDGER);
        fs::create_dir_all(&ledger).map_err(Failure::at(&ledger))?;
        let path = ledger.join("lock");
        let file = File::create(&path).map_err(Failure::at(&path))?;
        // Some network file systems have no locks, which is no reason to fail a build.
        let _ = file.lock();
        Ok(file)
    }

    /// For a command that makes these files.
    pub(super) fn scratch(&self, outputs: &BTreeSet<PathBuf>) -> Result<Scratch, Failure> {
        let (_lock, path) = (self.lock()?, self.path.join(SCRATCH));
        Scratch::new(&path, outputs).map_err(Failure::at(&path))
    }

    /// A module is named `SOURCE.TAG.ll`, where the tag stands for the file that it was compiled
    /// into. So it is replaced just when that file is, and parallel jobs share no name.
    pub(super) fn replace_modules(
        &self,
        tag: &str,
        dumps: &[Dump],
        maps: &[PrefixMap],
    ) -> Result<(), Failure> {
        sources::keep(&self.path, tag, dumps, maps)?;
        for folder in [&self.path, &self.path.join(UNLINKED)] {
            for path in modules(folder, |it| it == tag)? {
                fs::remove_file(&path).map_err(Failure::at(&path))?;
            }
        }
        for dump in dumps {
            let stem = stem(dump.source());
            let (mut name, mut twins) = (format!("{stem}.{tag}.ll"), 1);
            while self.path.join(&name).exists() {
                twins += 1;
                name = format!("{stem}.{twins}.{tag}.ll");
            }
            self.publish(&name, |draft| fs::write(draft, &dump.text))?;
        }
        Ok(())
    }

    /// Readers of the folder pass over hidden files, so none sees half of one.
    pub(super) fn publish(
        &self,
        name: &str,
        write: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let (draft, path) = (self.path.join(format!(".{name}")), self.path.join(name));
        let written = write(&draft).and_then(|()| fs::rename(&draft, &path));
        written
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .map_err(Failure::at(&path))
    }

    pub(super) fn record_object(&self, object: &Path, entry: &Entry) -> Result<(), Failure> {
        let ledger = self.path.join(LEDGER);
        (entry.write(&ledger, &tag(object))).map_err(Failure::at(&ledger))
    }

    /// After a final link, the folder shows the modules of what is in the build, and no others.
    pub(super) fn record_link(
        &self,
        output: &Path,
        entry: Entry,
        inputs: &[PathBuf],
    ) -> Result<(), Failure> {
        let (path, tag, is_final) = (self.path.join(LEDGER), tag(output), entry.is_final);
        let mut ledger = Ledger::read(&path).map_err(Failure::at(&path))?;
        (ledger.add_link(&tag, entry, inputs)).map_err(Failure::at(&path))?;
        if !is_final {
            return Ok(());
        }
        let (departed, unlinked) = (ledger.departed(&tag), self.path.join(UNLINKED));
        let move_into = |folder: &Path, module: &Path| {
            move_file(module, &folder.join(module.file_name().unwrap_or_default()))
        };
        // An object that comes back is up to date, so nothing would compile it again.
        for module in modules(&unlinked, |tag| !departed.contains(tag))? {
            move_into(&self.path, &module)?;
        }
        let leaving = modules(&self.path, |tag| departed.contains(tag))?;
        for module in &leaving {
            move_into(&unlinked, module)?;
        }
        if !leaving.is_empty() {
            let (count, folder) = (plural(leaving.len(), "module"), unlinked.display());
            let message = format!("moved {count} whose code has left the build to {folder}");
            report("note", &message);
        }
        Ok(())
    }

    /// A classic program adds its counts to a profile that it finds, even one of different code, and
    /// readers sum all the profiles. A run may have taken hours, so its profile is not deleted.
    pub(super) fn set_profiles_aside(&self) -> Result<(), Failure> {
        let earlier = self.path.join(EARLIER);
        let stale = profiles::find(&self.path).map_err(Failure::at(&self.path))?;
        let mut moved = Vec::new();
        for profile in &stale {
            let place = free_name(earlier.join(profile));
            move_file(&self.path.join(profile), &place)?;
            moved.extend(
                place
                    .strip_prefix(&earlier)
                    .map(|it| it.to_string_lossy().into_owned()),
            );
        }
        if !stale.is_empty() {
            let list = earlier.join(LATEST);
            fs::write(&list, serde_json::Value::from(moved).to_string())
                .map_err(Failure::at(&list))?;
            let folder = earlier.display();
            report(
                "note",
                &format!("moved the profiles that are older than this build to {folder}"),
            );
        }
        Ok(())
    }
}

/// Those whose tags are wanted. A folder that is missing has none.
pub(super) fn modules(
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<PathBuf>, Failure> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Failure::at(folder))?,
    };
    let mut found = Vec::new();
    for entry in entries {
        let entry = entry.map_err(Failure::at(folder))?;
        if tag_of_module(&entry.file_name().to_string_lossy()).is_some_and(&is_wanted) {
            found.push(entry.path());
        }
    }
    Ok(found)
}

fn move_file(from: &Path, to: &Path) -> Result<(), Failure> {
    let made = to.parent().map_or(Ok(()), fs::create_dir_all);
    match made.and_then(|()| fs::rename(from, to)) {
        // Without locks, a parallel job may get there first.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        outcome => outcome.map_err(Failure::at(from)),
    }
}

/// The path itself, or else the first of `NAME.2.EXTENSION` and so on that no file has.
fn free_name(path: PathBuf) -> PathBuf {
    let numbered = (2..).map(|number: u64| {
        let mut extension = OsString::from(number.to_string());
        extension.extend(
            path.extension()
                .into_iter()
                .flat_map(|it| [".".as_ref(), it]),
        );
        path.with_extension(extension)
    });
    let mut names = [path.clone()].into_iter().chain(numbered);
    (names.find(|it| it.symlink_metadata().is_err())).unwrap_or_default()
}

fn stem(source: &str) -> String {
    // rustc writes `CRATE.HASH-cgu.N`.
    let unit = source
        .split_once("-cgu.")
        .and_then(|it| it.0.split('.').next());
    let name = Path::new(unit.unwrap_or(source))
        .file_name()
        .unwrap_or_default();
    match name.to_string_lossy().trim_start_matches(['.', '-']) {
        "" => "stdin".into(),
        name => name.chars().take(LONGEST_STEM).collect(),
    }
}
