//! Why the wrapper could not do its job.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first whose runtime the collector is known to fit.
pub const FIRST_CONTEXTUAL_CLANG: u32 = 22;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot run {}: {cause}", program.display())]
    Run { program: OsString, cause: io::Error },
    #[error("{} is not clang, and no other compiler gives LLVM IR here: put clang or clang++ after --", .0.display())]
    NotClang(OsString),
    #[error(
        "--root needs clang {FIRST_CONTEXTUAL_CLANG}, and this is clang {0}: leave it out for a classic profile"
    )]
    OldClang(u32),
    #[error("--root needs libclang_rt.ctx_profile, which is not in {folder}: install compiler-rt (Debian: libclang-rt-{1}-dev)", folder = .0.display())]
    NoRuntime(PathBuf, u32),
    #[error("cannot compile irheat's {0}:\n{1}")]
    OwnCode(&'static str, String),
    #[error("make is recursing, so {} could mean several folders: export IRHEAT_DIR=\"$PWD/irheat-out\" first, or give --out an absolute path", .0.display())]
    RelativeFolder(PathBuf),
    #[error("{}: LLVM's runtime reads % in a path as a pattern, so choose another folder with IRHEAT_DIR", .0.display())]
    PatternInFolder(PathBuf),
    #[error("{} holds a run's profiles, and this build would replace their IR; choose another folder with --out", .0.display())]
    TrainingFolder(PathBuf),
    #[error("{} has no classic profile to use, and no samples; build without --use or --root, and run the program first", .0.display())]
    NoUsableProfile(PathBuf),
    #[error("{} has samples; only `irheat cc` builds with those", .0.display())]
    SampleProfile(PathBuf),
    #[error(
        "--use needs the compiler's own llvm-profdata: install LLVM's tools, or run `rustup component add llvm-tools`"
    )]
    NoMerger,
    #[error("cannot merge the profiles: {0}")]
    Merge(String),
    #[error("expected run, test, bench or build after `irheat cargo`")]
    CargoCommand,
    #[error("cannot read cargo's settings: {0}")]
    CargoSettings(String),
    #[error("irheat cargo builds for one target at a time; choose it with --target")]
    SeveralTargets,
    #[error(
        "a runner in --config would take irheat's place; set it in .cargo/config.toml or in CARGO_TARGET_<TRIPLE>_RUNNER"
    )]
    RunnerOption,
    #[error(
        "rustc splits LLVM's options at spaces, so the target folder or the temporary one needs a path with none; set TMPDIR"
    )]
    SpaceInScratch,
}

impl Failure {
    pub fn running(command: &Command) -> impl FnOnce(io::Error) -> Self + use<> {
        let program = command.get_program().to_owned();
        move |cause| Self::Run { program, cause }
    }

    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File {
            path: path.to_owned(),
            cause,
        }
    }
}
