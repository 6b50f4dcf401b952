//! The user's compiler command: asking it questions, and running it with more flags.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Output};

use super::Failure;
use super::plan::{ATOMIC_UPDATE, Plan};
use crate::ir::guarantees::clang_version;

/// These skip the local compile that prints the IR, so they are left out of the command.
const LAUNCHERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];
const DRY_RUN: &str = "-###";

pub(super) struct Compiler {
    program: OsString,
    arguments: Vec<OsString>,
}

impl Compiler {
    pub(super) fn new(command: Vec<OsString>) -> Self {
        let is_launcher = |word: &OsString| {
            let name = Path::new(word).file_stem().unwrap_or_default();
            LAUNCHERS.iter().any(|launcher| name == *launcher)
        };
        let start = command.iter().position(|word| !is_launcher(word));
        let mut words = command.into_iter().skip(start.unwrap_or(0));
        Self {
            program: words.next().unwrap_or_default(),
            arguments: words.collect(),
        }
    }

    /// The compiler without the user's arguments.
    pub(super) fn bare(&self) -> Command {
        let mut command = Command::new(&self.program);
        // ccache can also pose as clang.
        command.env("CCACHE_DISABLE", "1");
        command
    }

    /// `flags` come first, so the user's own overrule them, and no `-x` or `--` applies to them.
    pub(super) fn command(&self, flags: &[OsString]) -> Command {
        let mut command = self.bare();
        command.args(flags).args(&self.arguments);
        command
    }

    pub(super) fn arguments_starting_with(&self, starts: &[&str]) -> Vec<&OsString> {
        let is_wanted = |word: &&OsString| {
            (starts.iter()).any(|start| word.as_encoded_bytes().starts_with(start.as_bytes()))
        };
        self.arguments.iter().filter(is_wanted).collect()
    }

    /// `None` if clang only answers a question, or refuses the command line.
    pub(super) fn plan(&self) -> Result<Option<Plan>, Failure> {
        if self.arguments.iter().any(|word| word == DRY_RUN) {
            return Ok(None);
        }
        let flags = [DRY_RUN, "-Qunused-arguments", ATOMIC_UPDATE];
        let output = self.ask(&mut self.command(&flags.map(OsString::from)))?;
        if let Some(plan) = Plan::read(&String::from_utf8_lossy(&output.stderr)) {
            return Ok(output.status.success().then_some(plan));
        }
        let output = self.ask(self.bare().arg("--version"))?;
        match clang_version(&String::from_utf8_lossy(&output.stdout)) {
            Some(_) => Ok(None),
            None => Err(Failure::NotClang(self.program.clone())),
        }
    }

    /// Leaves standard input unread, as it may hold the source.
    pub(super) fn ask(&self, command: &mut Command) -> Result<Output, Failure> {
        command.output().map_err(|cause| self.failure(cause))
    }

    pub(super) fn run(&self, command: &mut Command) -> Result<ExitStatus, Failure> {
        command.status().map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> Failure {
        let program = self.program.clone();
        Failure::Run { program, cause }
    }
}
