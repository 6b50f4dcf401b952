//! Spares most of a build's compiles their dry run, which takes as long as compiling a small file. A command that
//! differs from the last one only in the names of its files has the same plan.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::compiler::Compiler;
use super::plan::Plan;
use crate::cli::wrapper::folder::Folder;

const FILE: &str = ".plan.json";
/// The key cannot cover all that the driver reads, such as its configuration files.
const LIFETIME: Duration = Duration::from_secs(60);
const SOURCE_EXTENSIONS: [&str; 4] = ["c", "cc", "cpp", "cxx"];
/// Each is followed by a name that is the compile's own.
const NAMING_FLAGS: [&str; 4] = ["-o", "-MF", "-MT", "-MQ"];

/// A command that compiles one source to an object.
#[derive(Serialize, Deserialize)]
pub(super) struct PlainCompile {
    clang: PathBuf,
    source: String,
    object: String,
    /// A hash of all else that bears on its plan.
    key: u64,
}

impl PlainCompile {
    pub fn of(compiler: &Compiler) -> Option<Self> {
        let (program, arguments) = compiler.words();
        let mut words = Option::<Vec<_>>::from_iter(arguments.iter().map(|it| it.to_str()))?;
        // A response file may change under its name, and `-oFILE` would pass for no choice of output.
        let hides_a_name = |it: &&str| {
            *it != "-o"
                && ["@", "-o", "--output"]
                    .iter()
                    .any(|start| it.starts_with(start))
        };
        if !words.contains(&"-c") || words.iter().any(hides_a_name) {
            return None;
        }
        let named = words.windows(2).rfind(|it| it[0] == "-o").map(|it| it[1]);
        for at in 1..words.len() {
            if NAMING_FLAGS.contains(&words[at - 1]) {
                words[at] = "";
            }
        }
        let word = words
            .iter_mut()
            .filter(|it| is_source(it))
            .exactly_one()
            .ok()?;
        let source = Path::new(*word);
        *word = source.extension()?.to_str()?;
        let clang = which::which(program).ok()?.canonicalize().ok()?;
        let mut key = DefaultHasher::new();
        (
            program,
            &clang,
            clang.metadata().ok()?.modified().ok()?,
            words,
        )
            .hash(&mut key);
        (
            env::current_dir().ok()?,
            BTreeMap::from_iter(env::vars_os()),
        )
            .hash(&mut key);
        let default = format!("{}.o", source.file_stem()?.display());
        Some(Self {
            clang,
            source: source.to_str()?.to_owned(),
            object: named.map_or(default, str::to_owned),
            key: key.finish(),
        })
    }

    pub fn recall(&self, folder: &Path) -> Option<Plan> {
        let path = folder.join(FILE);
        let age = path.metadata().ok()?.modified().ok()?.elapsed().ok()?;
        let (earlier, plan): (Self, Plan) = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        let names = [
            [&*earlier.source, &self.source],
            [&earlier.object, &self.object],
        ];
        (earlier.key == self.key && age < LIFETIME).then(|| plan.renamed(names))
    }

    /// Only if clang has read the command as it is read here. A script in clang's place could treat each file its own way.
    pub fn remember(&self, plan: &Plan, folder: &Folder) {
        let is_as_read = plan.jobs().exactly_one().is_ok_and(|job| {
            job.is_run_by(&self.clang) && job.source() == self.source && job.output() == self.object
        });
        if is_as_read && let Ok(_lock) = folder.lock() {
            // Without it, the next compile only takes longer.
            let _ = folder.publish(FILE, |draft| {
                fs::write(draft, serde_json::to_vec(&(self, plan))?)
            });
        }
    }
}

fn is_source(word: &str) -> bool {
    let path = Path::new(word);
    let is_named_so = path
        .extension()
        .is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|known| it == *known));
    is_named_so && !word.starts_with('-') && path.is_file()
}
