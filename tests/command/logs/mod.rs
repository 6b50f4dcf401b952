//! Makes real logs with clang and rustc, and holds what is read from them to the clean dumps.

// The contextual runtime is built for this platform only.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod builds;
mod dumps;
mod labels;

use crate::support::Project;
use irheat::internals::ir::{Module, read_modules};

const CLASSIC: &str = "clang -O2 -c -fprofile-generate";
const CONTEXTUAL: &str = "clang -O2 -c -mllvm -profile-context-root=run";
const AT_PLACEMENT: &str = "-mllvm -print-after=ctx-instr-gen";

const RUST: &str = "
mod digits {
    #[inline(never)]
    pub fn sum(text: &str) -> u32 { text.chars().filter_map(|it| it.to_digit(10)).sum() }
}
fn main() {
    let unused = '}';
    let words: Vec<String> = std::env::args().collect();
    println!(\"{}\", digits::sum(&words.concat()));
}";

impl Project {
    /// `two.c` and `copy/app.c` have the functions of `app.c`, with other code.
    fn new() -> Self {
        let app = include_str!("app.c");
        let other = app.replace("sum += sink++", "if (sink) sum += sink++");
        Self::with(&[
            ("app.c", app),
            ("two.c", &other),
            ("copy/app.c", &other),
            ("shapes.cpp", include_str!("shapes.cpp")),
            ("digits.rs", RUST),
        ])
    }

    /// All that a script prints.
    #[track_caller]
    fn log(&self, script: &str) -> String {
        self.run(&format!("exec 2>&1\n{script}"))
    }

    /// The module that a quiet compiler prints after its one banner.
    #[track_caller]
    fn clean(&self, command: &str) -> String {
        let log = self.log(&format!("{command} -w"));
        let (banner, module) = log.split_once('\n').unwrap();
        assert!(banner.contains("IR Dump") && !module.contains("; ***"));
        module.trim_end().to_owned()
    }
}

#[track_caller]
fn read(log: &str) -> Vec<Module> {
    read_modules("log", log).unwrap_or_else(|fault| {
        panic!("{fault}: {:?}", log[fault.offset..].lines().next());
    })
}

#[track_caller]
fn only(log: &str) -> Module {
    let mut modules = read(log);
    assert_eq!(modules.len(), 1);
    modules.remove(0)
}

fn text(module: &Module) -> &str {
    module.slice(module.span)
}
