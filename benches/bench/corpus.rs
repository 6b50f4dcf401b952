//! Real programs, which are built elsewhere.

use std::path::{Path, PathBuf};
use std::{env, fs};

use irheat::{FunctionCounts, Query, Workspace};

pub struct Case(PathBuf);

pub fn cases() -> Vec<Case> {
    let folders = env::var("IRHEAT_CORPUS").unwrap_or_default();
    assert!(
        !folders.trim().is_empty(),
        "this row needs IRHEAT_CORPUS, a folder to a line: see docs/performance.md"
    );
    folders.lines().map(|line| Case(line.into())).collect()
}

/// The case that has the largest module.
pub fn largest() -> Case {
    let module_size = |case: &Case| size(&case.largest("ctx"));
    cases().into_iter().max_by_key(module_size).unwrap()
}

impl Case {
    pub fn profile(&self) -> PathBuf {
        self.0.join("profile.ctxprofdata")
    }

    pub fn files(&self) -> Vec<PathBuf> {
        [self.modules("ctx"), vec![self.profile()]].concat()
    }

    pub fn workspace(&self) -> Workspace {
        let mut workspace = Workspace::new();
        for file in self.files() {
            let name = file.display().to_string();
            workspace.open(&name, &fs::read(file).unwrap()).unwrap();
        }
        workspace
    }

    pub fn functions(&self) -> Vec<FunctionCounts> {
        self.workspace().counts(&Query::new()).unwrap()
    }

    /// `stage` is `ctx` for text, or `thinlto` for bitcode.
    pub fn modules(&self, stage: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.join(stage)).unwrap();
        let mut modules: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        modules.sort();
        modules
    }

    pub fn largest(&self, stage: &str) -> PathBuf {
        let modules = self.modules(stage).into_iter();
        modules.max_by_key(|module| size(module)).unwrap()
    }
}

fn size(file: &Path) -> u64 {
    fs::metadata(file).unwrap().len()
}

/// Its name and its size.
pub fn describe(file: &Path) -> String {
    let name = file.file_name().unwrap().display();
    format!("{name} ({:.1} MB)", size(file) as f64 / 1e6)
}
