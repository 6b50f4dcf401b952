//! A user's folder, with LLVM 22 and irheat at hand.

// Each test program uses a part of this.
#![allow(dead_code)]

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

/// What a developer's shell, or whatever runs the tests, may have set.
const SETTINGS: [&str; 10] = [
    "IRHEAT_DIR",
    "IRHEAT_PROFILE",
    "IRHEAT_TIMEOUT",
    "LLVM_PROFILE_FILE",
    "MAKELEVEL",
    "MAKEFLAGS",
    "CFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "CARGO_TARGET_DIR",
];

/// Where LLVM 22's tools have their plain names.
pub static LLVM: LazyLock<PathBuf> = LazyLock::new(|| {
    let ask = |program, flag| {
        let output = Command::new(program).arg(flag).output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let folder = ["llvm-config-22", "llvm-config"]
        .into_iter()
        .find(|config| ask(*config, "--version").is_some_and(|it| it.starts_with("22.")))
        .and_then(|config| ask(config, "--bindir"))
        .expect("LLVM 22 is missing: ./x test installs it");
    PathBuf::from(folder.trim())
});

fn search_path() -> OsString {
    let irheat = Path::new(env!("CARGO_BIN_EXE_irheat")).parent().unwrap();
    let rest = env::var_os("PATH").unwrap_or_default();
    // Another release's clang, in place of LLVM 22's.
    let clang = env::var_os("IRHEAT_CLANG_BIN").map(PathBuf::from);
    let first = clang.into_iter().chain([LLVM.clone(), irheat.to_owned()]);
    env::join_paths(first.chain(env::split_paths(&rest))).unwrap()
}

pub struct Project(TempDir);

impl Project {
    /// Takes each file's path and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn shell(&self, script: &str) -> Output {
        self.command(script).output().unwrap()
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-ec", script])
            .current_dir(&self.0)
            .env("PATH", search_path());
        for name in SETTINGS {
            command.env_remove(name);
        }
        command
    }

    /// Runs `script`, and checks its exit status and what it says on standard error.
    #[track_caller]
    pub fn expect(&self, script: &str, status: i32, message: &str) -> Output {
        let output = self.shell(script);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            stderr.contains(message),
            "{script}\nno {message:?} in:\n{stderr}"
        );
        assert_eq!(output.status.code(), Some(status), "{script}\n{stderr}");
        output
    }

    /// The standard output of a script that must succeed.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        String::from_utf8(self.expect(script, 0, "").stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, script: &str) -> Value {
        serde_json::from_str(&self.run(script)).unwrap()
    }
}

pub fn column(rows: &Value, field: &str) -> Value {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| row[field].clone()).collect()
}
