//! The user's compiler command: asking it questions, and running it with more flags.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Output};

use super::plan::{ATOMIC_UPDATE, Plan};
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::signals;
use crate::ir::guarantees::clang_version;

/// These skip the local compile that prints the IR, so they are left out of the command.
const LAUNCHERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];
const DRY_RUN: &str = "-###";
const PROFILE_GENERATE: &str = "-fprofile-generate";
/// How the flags start that clang-cl takes only after `/clang:`.
const NOT_FOR_CL: [&str; 2] = ["-fno-discard-value-names", "-fprofile-update="];
/// How the flags start that the objects of one link must share.
const TARGET_FLAGS: [&str; 5] = [
    "-march=",
    "-mabi=",
    "-mfloat-abi=",
    "-mbranch-protection=",
    "-fcf-protection",
];

pub struct Compiler {
    program: OsString,
    arguments: Vec<OsString>,
    /// It takes MSVC's command line.
    is_cl: bool,
}

impl Compiler {
    pub fn new(command: Vec<OsString>) -> Self {
        let is_launcher = |word: &OsString| {
            let name = Path::new(word).file_stem().unwrap_or_default();
            LAUNCHERS.iter().any(|launcher| name == *launcher)
        };
        let start = command.iter().position(|word| !is_launcher(word));
        let mut words = command.into_iter().skip(start.unwrap_or(0));
        let (program, arguments) = (words.next().unwrap_or_default(), Vec::from_iter(words));
        let name = Path::new(&program).file_name().unwrap_or_default();
        Self {
            is_cl: name.to_string_lossy().contains("clang-cl")
                || arguments.iter().any(|it| it == "--driver-mode=cl"),
            program,
            arguments,
        }
    }

    pub fn words(&self) -> (&OsString, &[OsString]) {
        (&self.program, &self.arguments)
    }

    /// The compiler without the user's arguments.
    pub fn bare(&self) -> Command {
        let mut command = Command::new(&self.program);
        // ccache can also pose as clang.
        command.env("CCACHE_DISABLE", "1");
        command
    }

    /// `flags` come first, so the user's own overrule them, and no `-x` or `--` applies to them.
    pub fn command(&self, flags: &[OsString]) -> Command {
        let spelled = |flag: &OsString| match self.is_cl && starts_with_any(flag, &NOT_FOR_CL) {
            true => OsString::from_iter(["/clang:".as_ref(), &**flag]),
            false => flag.clone(),
        };
        let mut command = self.bare();
        command
            .args(flags.iter().map(spelled))
            .args(&self.arguments);
        command
    }

    /// Compiles a source of irheat's own to an object that can go into the plan's link.
    pub fn compile_own(
        &self,
        plan: &Plan,
        source: &Path,
        flags: &[OsString],
        what: &'static str,
    ) -> Result<OsString, Failure> {
        let shared = (self.arguments.iter()).filter(|it| starts_with_any(it, &TARGET_FLAGS));
        let (mut command, object) = (self.bare(), source.with_extension("o"));
        command.arg(format!("--target={}", plan.target));
        command.args(shared).args(["-c", "-O1", "-fPIC", "-w"]);
        let output = self.ask(command.args(flags).arg(source).arg("-o").arg(&object))?;
        let diagnostics = String::from_utf8_lossy(&output.stderr);
        match output.status.success() {
            true => Ok(object.into()),
            false => Err(Failure::OwnCode(what, diagnostics.trim_end().into())),
        }
    }

    /// `None` if clang only answers a question, or refuses the command line.
    pub fn plan(&mut self) -> Result<Option<Plan>, Failure> {
        if self.arguments.iter().any(|word| word == DRY_RUN) {
            return Ok(None);
        }
        if let Some(plan) = self.plan_with(&[])? {
            return Ok(Some(plan));
        }
        // Clang refuses some flags without this one, such as `-ftemporal-profile`.
        let plan = self.plan_with(&[PROFILE_GENERATE.into()])?;
        if plan.is_some() {
            self.arguments.insert(0, PROFILE_GENERATE.into());
        }
        Ok(plan)
    }

    pub fn plan_with(&self, flags: &[OsString]) -> Result<Option<Plan>, Failure> {
        let dry_run = [DRY_RUN, "-Qunused-arguments", ATOMIC_UPDATE].map(OsString::from);
        let output = self.ask(&mut self.command(&[&dry_run, flags].concat()))?;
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
    pub fn ask(&self, command: &mut Command) -> Result<Output, Failure> {
        command.output().map_err(|cause| self.failure(cause))
    }

    pub fn run(&self, command: &mut Command) -> Result<ExitStatus, Failure> {
        signals::run(command).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> Failure {
        let program = self.program.clone();
        Failure::Run { program, cause }
    }
}

fn starts_with_any(word: &OsString, starts: &[&str]) -> bool {
    (starts.iter()).any(|start| word.as_encoded_bytes().starts_with(start.as_bytes()))
}

pub fn llvm_option(option: impl Into<OsString>) -> [OsString; 2] {
    ["-mllvm".into(), option.into()]
}

/// Adds a `--wrap` for each of the functions.
pub fn for_linker(words: Vec<OsString>, wrapped: &[&str]) -> Vec<OsString> {
    let wraps = wrapped.iter().map(|name| format!("--wrap={name}").into());
    (words.into_iter().chain(wraps))
        .flat_map(|word| ["-Xlinker".into(), word])
        .collect()
}

pub fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
