//! What `irheat cargo` tells the copies of itself that cargo starts.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::CLASSIC_PROFILE;
use crate::cli::wrapper::ledger::tag_as_spelled;

const VARIABLE: &str = "IRHEAT_CARGO";
/// Holds all that a compiled crate depends on, so that cargo builds it again when that changes.
pub(super) const BUILD_VARIABLE: &str = "IRHEAT_CARGO_BUILD";
pub(super) const PROFILE_VARIABLE: &str = "LLVM_PROFILE_FILE";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Settings {
    pub folder: PathBuf,
    /// Has a folder for each compiled crate.
    pub store: PathBuf,
    pub profile: PathBuf,
    /// The profile to optimise with, in place of placing counters.
    pub used: Option<PathBuf>,
    /// The functions whose passes are recorded.
    pub followed: Vec<String>,
    pub target: String,
    /// The project's own, with its arguments.
    pub runner: Vec<OsString>,
    pub purpose: Purpose,
    /// Tells this command from earlier ones.
    pub invocation: String,
}

/// The counts of one of these would distort another's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Programs,
    Tests,
    Benchmarks,
}

impl Settings {
    pub fn inherited() -> Option<Self> {
        serde_json::from_str(&env::var(VARIABLE).ok()?).ok()
    }

    pub fn export(&self, cargo: &mut Command) -> Result<(), Failure> {
        let text =
            serde_json::to_string(self).map_err(|it| Failure::CargoSettings(it.to_string()))?;
        cargo
            .env(VARIABLE, text)
            .env(BUILD_VARIABLE, self.build_key());
        Ok(())
    }

    /// A program that itself runs cargo gets an ordinary build.
    pub fn withhold(&self, program: &mut Command) {
        for name in [
            VARIABLE,
            BUILD_VARIABLE,
            "RUSTC_WRAPPER",
            &runner_variable(&self.target),
        ] {
            program.env_remove(name);
        }
    }

    pub fn build_key(&self) -> String {
        format!(
            "{}-{}{}{}",
            env!("CARGO_PKG_VERSION"),
            tag_as_spelled(&self.folder),
            self.used.as_deref().map(tag_as_spelled).unwrap_or_default(),
            String::from_iter(self.followed.iter().map(|it| tag_as_spelled(it.as_ref())))
        )
    }

    /// For a program whose own code has no counters, such as a documentation test.
    pub fn uncounted_profile(&self) -> PathBuf {
        self.store.with_file_name("uncounted").join(CLASSIC_PROFILE)
    }
}

pub(super) fn runner_variable(target: &str) -> String {
    format!(
        "CARGO_TARGET_{}_RUNNER",
        target.to_uppercase().replace(['-', '.'], "_")
    )
}
