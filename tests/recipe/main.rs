//! Follows the manual's recipes from source to heat map, and into each of their traps.

// LLVM builds its contextual profiling runtime for this platform only.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod build_systems;
mod by_hand;
mod linking;
mod wrapper;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

const MANUAL: &str = include_str!("../../docs/collecting.md");

/// With `CLASSIFY`: 60 calls under `run`, 20 of them with a multiple of 3, and one such outside.
const APP: &str = r"
void classify(int);
__attribute__((noinline)) void run(void) { for (int n = 0; n < 30; n++) classify(n); }
int main(void) { run(); run(); classify(3); }
";
const CLASSIFY: &str = r"
volatile int sink;
void classify(int n) { if (n % 3 == 0) sink++; }
";

/// What a developer's shell, or whatever runs the tests, may have set.
const SETTINGS: [&str; 8] = [
    "IRHEAT_DIR",
    "IRHEAT_PROFILE",
    "IRHEAT_TIMEOUT",
    "LLVM_PROFILE_FILE",
    "MAKELEVEL",
    "MAKEFLAGS",
    "CFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
];

static PATH: LazyLock<OsString> = LazyLock::new(search_path);

/// LLVM 22 and irheat come first.
fn search_path() -> OsString {
    let ask = |program, flag| {
        let output = Command::new(program).arg(flag).output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let llvm = ["llvm-config-22", "llvm-config"]
        .into_iter()
        .find(|config| ask(*config, "--version").is_some_and(|it| it.starts_with("22.")))
        .and_then(|config| ask(config, "--bindir"))
        .expect("LLVM 22 is missing: ./x test installs it");
    let rest = env::var_os("PATH").unwrap_or_default();
    let irheat = Path::new(env!("CARGO_BIN_EXE_irheat")).parent().unwrap();
    let folders = [PathBuf::from(llvm.trim()), irheat.to_owned()].into_iter();
    env::join_paths(folders.chain(env::split_paths(&rest))).unwrap()
}

/// The first block of shell commands under a heading of the manual.
fn recipe(heading: &str) -> &'static str {
    let (_, section) = MANUAL.split_once(&format!("# {heading}\n")).unwrap();
    let (_, block) = section.split_once("```sh\n").unwrap();
    block.split_once("```").unwrap().0
}

/// A user's folder.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn of_two_sources() -> Self {
        Self::new(&[("app.c", APP), ("classify.c", CLASSIFY)])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn shell(&self, script: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0);
        for name in SETTINGS {
            shell.env_remove(name);
        }
        shell.env("PATH", &*PATH).output().unwrap()
    }

    /// Runs `script`, and checks its exit status and what it says on standard error.
    #[track_caller]
    fn expect(&self, script: &str, status: i32, message: &str) -> Output {
        let output = self.shell(script);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(message), "no {message:?} in:\n{stderr}");
        assert_eq!(output.status.code(), Some(status), "{stderr}");
        output
    }

    /// Runs `script`, which must succeed, for its standard output.
    #[track_caller]
    fn run(&self, script: &str) -> String {
        String::from_utf8(self.expect(script, 0, "").stdout).unwrap()
    }

    /// The names in `irheat-out`, sorted, each up to its first dot or underscore.
    fn kept(&self) -> Vec<String> {
        let names = self.run("[ ! -d irheat-out ] || LC_ALL=C ls -A irheat-out");
        let start = |name: &str| name.split(['.', '_']).next().unwrap().to_owned();
        names.lines().map(start).collect()
    }

    /// Each block's label and count, for the one function that `arguments` select.
    #[track_caller]
    fn blocks(&self, arguments: &str) -> Value {
        let json = self.run(&format!("irheat counts --json {arguments}"));
        let report: Value = serde_json::from_str(&json).unwrap();
        let blocks = report["functions"][0]["blocks"].as_array().unwrap().iter();
        blocks.map(|it| json!([it["label"], it["count"]])).collect()
    }

    /// The counts in a function's heat map, sorted.
    #[track_caller]
    fn drawn(&self, files: &str, function: &str) -> Vec<u64> {
        let svg = self.run(&format!("irheat cfg {files} --function {function}"));
        let count = |rest: &str| rest.split('"').next().unwrap().parse().unwrap();
        let mut drawn: Vec<_> = svg.split("data-count=\"").skip(1).map(count).collect();
        drawn.sort_unstable();
        drawn
    }

    /// That `irheat-out` holds one run of `APP`, and nothing that does not match.
    #[track_caller]
    fn assert_one_run(&self) {
        assert_eq!(
            self.blocks("irheat-out --function classify"),
            json!([["entry", 61], ["if.then", 21], ["if.end", 61]])
        );
        self.run("irheat check irheat-out");
    }
}
