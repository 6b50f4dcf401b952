//! What irheat stores of each crate that rustc compiles. Cargo calls such a compile a unit.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::is_same_file;
use serde::{Deserialize, Serialize};

use crate::cli::wrapper::ledger::tag_as_spelled;

const RECORD: &str = ".unit.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Unit {
    /// The path of its outputs, without their `lib` and their extensions.
    pub stem: PathBuf,
    /// Is the same for one target of one package under any profile, features and flags.
    pub identity: String,
    /// Of its IR, and in a build with a profile, of the command that compiled it.
    pub digest: u64,
    /// It is a shared library for programs to load.
    pub is_plugin: bool,
    /// The libraries that it uses, and for a test, the programs that it may run.
    pub needs: Vec<PathBuf>,
}

impl Unit {
    /// Holds its record, its modules and their sources.
    pub fn folder(stem: &Path, store: &Path) -> PathBuf {
        let name = stem.file_name().unwrap_or_default().to_string_lossy();
        store
            .join(name.split('-').next().unwrap_or_default())
            .join(tag_as_spelled(stem))
    }

    pub fn record(folder: &Path) -> PathBuf {
        folder.join(RECORD)
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(Self::record(folder)).ok()?).ok()
    }

    /// Takes one of rustc's outputs, or the link or copy that cargo makes of it under a plainer name.
    pub fn that_made(file: &Path, store: &Path) -> Option<Self> {
        let name = file.file_stem()?.to_str()?;
        ["", "lib"].into_iter().find_map(|prefix| {
            let name = name.strip_prefix(prefix)?;
            let is_its = |unit: &Self| {
                let own_name = unit.stem.file_name().unwrap_or_default().display();
                let output = unit.stem.with_file_name(format!("{prefix}{own_name}"));
                is_copy(
                    file,
                    &output.with_extension(file.extension().unwrap_or_default()),
                )
            };
            let direct = Self::read(&Self::folder(&file.with_file_name(name), store));
            direct.filter(is_its).or_else(|| {
                let namesakes = fs::read_dir(store.join(name.replace('-', "_"))).ok()?;
                namesakes
                    .filter_map(|it| Self::read(&it.ok()?.path()))
                    .find(is_its)
            })
        })
    }
}

fn is_copy(a: &Path, b: &Path) -> bool {
    let size = |path: &Path| Some(path.metadata().ok()?.len());
    is_same_file(a, b)
        .is_ok_and(|is_same| is_same || size(a) == size(b) && fs::read(a).ok() == fs::read(b).ok())
}
