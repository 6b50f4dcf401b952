//! Runs the command on `tests/data`, whose counts can be worked out by hand.

mod files;
mod findings;
mod folders;
mod left_out;
mod outputs;
mod reports;
mod sharing;
mod sums;
mod terminal;
mod warnings;
mod writing;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const IR: &str = include_str!("../../data/shop.ll");
const PROFILE: &str = include_str!("../../data/shop_one_thread.yaml");
/// The same counters, which are now of only 10 of the 20 entries of `serve`.
const SAMPLE: &str = include_str!("../../data/shop.yaml");

/// A folder that starts with `shop.ll` and `shop.yaml`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("shop.ll", IR);
        folder.write("shop.yaml", PROFILE);
        folder
    }

    fn sampled() -> Self {
        let folder = Self::new();
        folder.write("shop.yaml", SAMPLE);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_irheat"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path());
        command.output().unwrap()
    }

    /// Runs a script in which `$IRHEAT` is the command.
    fn shell(&self, script: &str) -> Output {
        let mut command = Command::new("sh");
        command.args(["-ec", script]).current_dir(self.0.path());
        let irheat = env!("CARGO_BIN_EXE_irheat");
        command.env("IRHEAT", irheat).output().unwrap()
    }

    fn prepare(&self, script: &str) {
        let output = self.shell(script);
        assert!(output.status.success(), "{script}: {output:?}");
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    fn warnings(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Of the first function that `counts` prints.
    fn counts(&self, arguments: &str) -> Value {
        let report = self.json(&format!("counts {arguments}"));
        column(&report["functions"][0]["blocks"], "count")
    }
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}
