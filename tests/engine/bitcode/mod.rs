//! Bitcode, held to `llvm-dis` and to what its text gives.

mod compare;
mod compilers;
mod containers;
mod corpus;
mod cost;
mod damage;
mod releases;
mod sources;
mod views;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Project;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data/bitcode")
        .join(name)
}

impl Project {
    fn of_fixtures(names: &[&str]) -> Self {
        let project = Self::with(&[]);
        for name in names {
            project.write(name, fs::read(fixture(name)).unwrap());
        }
        project
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}
