//! Indirect call promotion, held to LLVM 22 and to what the rewritten programs do.

mod calls;
mod corpus;
mod counters;
mod listing;
mod programs;
mod workspace;

use std::collections::{BTreeMap, HashMap};

use crate::support::Project;
use md5::{Digest, Md5};
use serde_json::Value;

const OUTPUTS: &str = "-o new.ll --profile-out new.ctxprofdata";

/// `serve` calls `run` twice. Its loop reaches `one` and `two` 8 and 2 times, then 1 and 5 times.
const LOOP: &str = include_str!("../../data/loop.ll");
const LOOP_PROFILE: &str = include_str!("../../data/loop.yaml");

/// Each block's count, by function and label.
type Counts = BTreeMap<(String, String), Option<u64>>;

fn guid(name: &str) -> u64 {
    u64::from_le_bytes(Md5::digest(name)[..8].try_into().unwrap())
}

fn counts_in(report: &Value) -> Counts {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut counts = Counts::new();
    for function in report["functions"].as_array().unwrap() {
        for block in function["blocks"].as_array().unwrap() {
            let key = (text(&function["name"]), text(&block["label"]));
            counts.insert(key, block["count"].as_u64());
        }
    }
    counts
}

/// What each `!prof` holds, in the order of the text.
fn weights(ir: &str) -> Vec<&str> {
    let nodes = ir.lines().filter_map(|line| line.split_once(" = !{"));
    let nodes: HashMap<&str, &str> = nodes.collect();
    let references = ir.split("!prof ").skip(1);
    let references = references.map(|rest| rest.split([',', ' ', '\n']).next().unwrap());
    references.map(|reference| nodes[reference]).collect()
}

impl Project {
    fn of_loop() -> Self {
        Self::with(&[("old.ll", LOOP), ("old.yaml", LOOP_PROFILE)])
    }

    fn counts(&self, files: &str) -> Counts {
        counts_in(&self.json(&format!("irheat counts {files} --json")))
    }

    /// Promotes, checks all that holds of any promotion, and gives the command's messages.
    #[track_caller]
    fn promote(&self, files: &str, arguments: &str) -> String {
        let output = self.expect(
            &format!("irheat promote {files} {arguments} {OUTPUTS}"),
            0,
            "",
        );
        self.assert_llvm_agrees();
        let after = self.counts("new.ll new.ctxprofdata");
        for (block, count) in self.counts(files) {
            assert_eq!(after.get(&block), Some(&count), "{block:?}");
        }
        String::from_utf8(output.stderr).unwrap()
    }

    /// The new module verifies, and LLVM flattens the new profile to our weights.
    #[track_caller]
    fn assert_llvm_agrees(&self) {
        // Faulty debug info is only a warning.
        let verified = self.expect("opt -passes=verify -disable-output new.ll", 0, "");
        assert_eq!(String::from_utf8_lossy(&verified.stderr), "");
        let theirs = self.run(
            "opt -S -passes=assign-guid new.ll |
             opt -S -use-ctx-profile=new.ctxprofdata -passes=ctx-prof-flatten-prethinlink",
        );
        let ours = self.run("irheat annotate new.ll new.ctxprofdata");
        assert!(!weights(&theirs).is_empty());
        assert_eq!(weights(&ours), weights(&theirs));
    }
}
