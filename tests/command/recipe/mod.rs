//! Follows the manual's recipes from source to heat map, and into each of their traps.

// LLVM builds its contextual profiling runtime for this platform only.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod build_systems;
mod by_hand;
mod cargo;
mod exact;
mod linking;
mod optimised;
mod real_builds;
mod rebuilds;
mod releases;
mod sources;
mod staleness;
mod wrapper;

use crate::support::Project;
use serde_json::{Value, json};

const MANUAL: &str = include_str!("../../../docs/collecting.md");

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

/// The first block of shell commands under a heading of the manual.
fn recipe(heading: &str) -> &'static str {
    let (_, section) = MANUAL.split_once(&format!("# {heading}\n")).unwrap();
    let (_, block) = section.split_once("```sh\n").unwrap();
    block.split_once("```").unwrap().0
}

impl Project {
    fn of_two_sources() -> Self {
        Self::with(&[("app.c", APP), ("classify.c", CLASSIFY)])
    }

    /// The names in `irheat-out` but that of its sources, sorted, each up to its first dot or underscore.
    fn kept(&self) -> Vec<String> {
        let names = self.run("[ ! -d irheat-out ] || LC_ALL=C ls irheat-out");
        let start = |name: &str| name.split(['.', '_']).next().unwrap().to_owned();
        names
            .lines()
            .filter(|&it| it != "sources")
            .map(start)
            .collect()
    }

    /// Each block's label and count, for the one function that `arguments` select.
    #[track_caller]
    fn labelled_counts(&self, arguments: &str) -> Value {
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
            self.labelled_counts("irheat-out --function classify"),
            json!([["entry", 61], ["if.then", 21], ["if.end", 61]])
        );
        self.run("irheat check irheat-out");
    }
}
