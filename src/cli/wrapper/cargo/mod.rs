//! `irheat cargo`: runs cargo so that IR, sources and profile end up in one folder.
//!
//! Cargo calls irheat back in two roles. As rustc's wrapper it adds the flags, after the project's own,
//! and stores each crate's IR in the target folder, where it lasts as long as the compiled crate. As a
//! program's runner it first publishes the crates that the program is made of to the user's folder.

mod command_line;
mod publish;
mod runner;
mod rustc;
mod settings;
mod unit;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use cargo_config2::Config;
use clap::Args;
use itertools::Itertools;
use serde::Deserialize;

use super::failure::Failure;
use super::folder::{CLASSIC_PROFILE, Folder};
use crate::cli::messages::report;
use crate::cli::wrapper::optimising;
use command_line::CommandLine;
use publish::publish;
pub use runner::Program;
use runner::hand_over;
pub use rustc::{compile, is_call_of_rustc};
use settings::{PROFILE_VARIABLE, Settings, runner_variable};
use unit::Unit;

/// Run cargo so that the IR, the sources and the program's profile land in one folder
#[derive(Debug, Args)]
#[command(after_help = "\
It builds in target/irheat, with the project's own flags. Runs add up until the code changes; the
profiles then move into .earlier.

Examples:
  irheat cargo run --release && irheat open
  irheat cargo test --release --workspace")]
pub struct Arguments {
    /// Optimise with this profile, or with a folder's, and keep the optimised IR and the remarks
    #[arg(long = "use", value_name = "PROFILE")]
    profile: Option<PathBuf>,
    /// Also record each pass over this function, in a second compile
    #[arg(long, value_name = "FUNCTION", requires = "profile")]
    passes: Vec<String>,
    /// The folder. By default $IRHEAT_DIR, or else irheat-out; for --use, that with -use at its end
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// run, test, bench or build, with cargo's own arguments
    #[arg(
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "ARGS"
    )]
    words: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitStatus, Failure> {
        let line = CommandLine::new(self.words)?;
        if line
            .values("--config")
            .iter()
            .any(|it| it.contains(".runner"))
        {
            return Err(Failure::RunnerOption);
        }
        let config = Config::load().map_err(settings_failure)?;
        let chosen = config
            .build_target_for_cli(line.values("--target"))
            .map_err(settings_failure)?;
        let target = match chosen
            .into_iter()
            .at_most_one()
            .map_err(|_| Failure::SeveralTargets)?
        {
            Some(target) => target,
            None => config.host_triple().map_err(settings_failure)?.to_owned(),
        };
        let (name, folder) = match self.profile {
            Some(_) => ("irheat-use", optimising::open_folder(self.out)?),
            None => ("irheat", Folder::open(self.out)?),
        };
        let own_target_folder = target_folder(&line)?.join(name);
        let used = self.profile.map(|given| {
            let used = optimising::usable_profile(&given, &folder, || merger(&line))?;
            match optimising::has_samples(&used) {
                true => Err(Failure::SampleProfile(given)),
                false => Ok(used),
            }
        });
        folder.refuse_patterns()?;
        hide_from_build_script(&folder.path)?;
        let runner = config.runner(&*target).map_err(settings_failure)?;
        let settings = Settings {
            profile: env::var_os(PROFILE_VARIABLE)
                .map_or(folder.path.join(CLASSIC_PROFILE), Into::into),
            folder: folder.path.clone(),
            store: own_target_folder.join("crates"),
            used: used.transpose()?,
            followed: self.passes,
            purpose: line.purpose,
            invocation: format!("{} {:?}", std::process::id(), std::time::SystemTime::now()),
            runner: runner.map_or(Vec::new(), |it| [vec![it.path.into()], it.args].concat()),
            target,
        };
        let mut added = vec!["--target-dir".into(), own_target_folder.into()];
        // With a target, cargo tells the program's crates from build scripts and macros.
        if line.values("--target").is_empty() {
            added.extend(["--target".into(), (&settings.target).into()]);
        }
        let irheat = env::current_exe().map_err(Failure::at("irheat".as_ref()))?;
        let mut cargo = line.tool("cargo");
        settings.export(&mut cargo)?;
        cargo.env("RUSTC_WRAPPER", &irheat);
        // Only the runner knows whether the folder has a program's IR.
        cargo.env(PROFILE_VARIABLE, settings.uncounted_profile());
        match irheat.to_string_lossy() {
            // Cargo splits the variable at spaces, and cannot put a list in place of a project's own string.
            path if path.contains(char::is_whitespace) => {
                let [key, path] = [&*settings.target, &path].map(serde_json::Value::from);
                added.extend([
                    "--config".into(),
                    format!("target.{key}.runner=[{path},'cargo-runner']").into(),
                ]);
            }
            path => {
                _ = cargo.env(
                    runner_variable(&settings.target),
                    format!("{path} cargo-runner"),
                )
            }
        }
        if line.runs_programs() {
            return hand_over(cargo.args(line.words_with(added)));
        }
        let formats = line.values("--message-format");
        let wants_messages = formats.iter().any(|it| it.contains("json"));
        if !wants_messages {
            let is_short = formats.iter().any(|it| it == "short");
            let short = if is_short {
                ",json-diagnostic-short"
            } else {
                ""
            };
            added.push(format!("--message-format=json-render-diagnostics{short}").into());
        }
        let line = if wants_messages {
            line
        } else {
            line.without("--message-format")
        };
        build(
            cargo.args(line.words_with(added)),
            &settings,
            wants_messages,
        )
    }
}

/// A build script that names no inputs runs again whenever a file in its package changes. Outside git, cargo passes
/// over a folder only if that has a manifest of its own.
fn hide_from_build_script(folder: &Path) -> Result<(), Failure> {
    let manifest = folder.join("Cargo.toml");
    match folder.ancestors().any(|it| it.join("build.rs").exists()) && !manifest.exists() {
        true => fs::write(
            &manifest,
            "# This keeps cargo from watching the folder.\n[workspace]\n",
        )
        .map_err(Failure::at(&manifest)),
        false => Ok(()),
    }
}

/// That of `rustup component add llvm-tools`, or else the one on the path.
fn merger(line: &CommandLine) -> PathBuf {
    let answer = line.tool("rustc").arg("--print=target-libdir").output();
    let libraries =
        String::from_utf8_lossy(&answer.map(|it| it.stdout).unwrap_or_default()).into_owned();
    let own = Path::new(libraries.trim_end())
        .with_file_name("bin/llvm-profdata")
        .with_extension(env::consts::EXE_EXTENSION);
    if own.exists() {
        own
    } else {
        "llvm-profdata".into()
    }
}

fn settings_failure(cause: impl ToString) -> Failure {
    Failure::CargoSettings(cause.to_string())
}

/// The one that cargo would use by itself.
fn target_folder(line: &CommandLine) -> Result<PathBuf, Failure> {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }
    if let Some(chosen) = &line.target_folder {
        return std::path::absolute(chosen).map_err(Failure::at(chosen.as_ref()));
    }
    let mut cargo = line.tool("cargo");
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    for flag in ["--manifest-path", "--config"] {
        cargo.args(line.values(flag).iter().flat_map(|it| [flag, it]));
    }
    let output = cargo.output().map_err(Failure::running(&cargo))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let metadata: Metadata = serde_json::from_slice(&output.stdout)
        .map_err(|_| settings_failure(complaint.trim().trim_start_matches("error: ")))?;
    Ok(metadata.target_directory)
}

/// For a command that runs nothing, cargo's messages tell what it has built.
fn build(
    cargo: &mut Command,
    settings: &Settings,
    wants_messages: bool,
) -> Result<ExitStatus, Failure> {
    #[derive(Deserialize)]
    struct Message {
        #[serde(default)]
        filenames: Vec<PathBuf>,
        executable: Option<PathBuf>,
    }
    let mut child = cargo
        .stdout(Stdio::piped())
        .spawn()
        .map_err(Failure::running(cargo))?;
    let (mut units, mut programs) = (Vec::new(), Vec::new());
    let lines = child
        .stdout
        .take()
        .into_iter()
        .flat_map(|it| BufReader::new(it).split(b'\n'));
    for line in lines.map_while(Result::ok) {
        let message = serde_json::from_slice::<Message>(&line).ok();
        if wants_messages || message.is_none() {
            // A reader that has left is no reason to fail the build.
            let _ = io::stdout().write_all(&[&line[..], b"\n"].concat());
        }
        if let Some(Message {
            filenames,
            executable,
        }) = message
        {
            units.extend(
                filenames
                    .iter()
                    .find_map(|it| Unit::that_made(it, &settings.store)),
            );
            programs.extend(executable);
        }
    }
    let status = child.wait().map_err(Failure::running(cargo))?;
    // A build that fails may still have replaced a program.
    if !programs.is_empty() || status.success() && !units.is_empty() {
        publish(units, &programs, settings)?;
        for program in programs.iter().filter(|_| settings.used.is_none()) {
            let (program, folder) = (program.display(), settings.folder.display());
            report("note", &format!("{program} writes its profile to {folder}"));
        }
    }
    Ok(status)
}
