//! Extreme inputs, through the command and the page's engine, under caps that only a blow-up hits.
//!
//! They are too slow for a debug build:
//! `cargo build --release && IRHEAT=target/release/irheat cargo test --test limits -- --ignored`

mod contexts;
mod graphs;
mod sizes;

use std::{env, fs};

use crate::support::Project;
use serde_json::Value;

const MANY: usize = 100_000;

/// The stack is that of wasm. Time is the processor's, so that a busy machine does no harm.
const CAPS: &str = "ulimit -s 1024; ulimit -v 2097152; ulimit -t 20";

/// Between them, they open every pane and list.
const VIEWS: &str = "list=calls&block=0&counters=1&group=context
list=whatif&pane=ir&block=1&weighting=estimated&invert=1
list=diverging&pane=source&against=&fold=1";

struct Trial(Project);

impl Trial {
    fn with(files: &[(&str, &str)]) -> Self {
        let project = Project::with(files);
        project.write("views", VIEWS);
        Self(project)
    }

    fn script(arguments: &str) -> String {
        let irheat = env::var("IRHEAT").expect("IRHEAT must name a release build");
        let irheat = fs::canonicalize(irheat).unwrap();
        format!("{CAPS}; exec {irheat:?} {arguments}")
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        self.0.run(&Self::script(arguments))
    }

    /// Each command must succeed on these files.
    #[track_caller]
    fn run_each(&self, commands: &[&str], files: &str) {
        for command in commands {
            self.run(&format!("{command} {files} > /dev/null"));
        }
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        self.0.json(&Self::script(&format!("{arguments} --json")))
    }

    /// The standard error of a command that must succeed.
    #[track_caller]
    fn messages(&self, arguments: &str) -> String {
        String::from_utf8(self.0.expect(&Self::script(arguments), 0, "").stderr).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, limit: &str) {
        self.0.expect(&Self::script(arguments), 1, limit);
    }
}

fn repeat(count: usize, piece: impl FnMut(usize) -> String) -> String {
    (0..count).map(piece).collect()
}
