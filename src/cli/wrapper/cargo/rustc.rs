//! irheat as rustc's wrapper: it adds the flags, and stores the crate's IR and sources.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::{env, fs};

use itertools::Itertools;

use super::command_line::{values, without};
use super::runner::hand_over;
use super::settings::{BUILD_VARIABLE, Settings};
use super::unit::Unit;
use crate::cli::folders::files_in;
use crate::cli::wrapper::dumps::{Dump, read_logs};
use crate::cli::wrapper::failure::Failure;
use crate::cli::wrapper::folder::Folder;
use crate::cli::wrapper::ledger::tag_as_spelled;
use crate::cli::wrapper::optimising::DUMP_OPTION;
use crate::cli::wrapper::passes::Recording;
use crate::cli::wrapper::sources::{self, PrefixMap};
use crate::guid::Guid;
use crate::ir::CounterGuarantees;
use crate::ir::Module;
use crate::ir::guarantees::{ATOMIC_OPTION, PROMOTION_OPTION, Sampling};

/// One module for each crate, with source lines, and with a generic's types in its instances' names.
const CODEGEN_FLAGS: [&str; 3] = [
    "-Ccodegen-units=1",
    "-Cdebuginfo=line-tables-only",
    "-Csymbol-mangling-version=v0",
];

/// Cargo gives a wrapper no word of its own, but starts with the compiler's path.
pub fn is_call_of_rustc(words: &[OsString]) -> bool {
    let is_compiler = |it: &OsString| {
        it == "rustc"
            || Path::new(it).components().count() > 1
            || env::var_os("RUSTC").as_ref() == Some(it)
    };
    words.first().is_some_and(is_compiler) && Settings::inherited().is_some()
}

pub fn compile(mut words: Vec<OsString>) -> Result<ExitStatus, Failure> {
    let mut rustc = Command::new(words.remove(0));
    let call = Call::new(&words);
    let Some((settings, stem)) = Settings::inherited().zip(call.stem()) else {
        return hand_over(rustc.args(words));
    };
    let place = Unit::folder(&stem, &settings.store);
    fs::create_dir_all(&settings.store).map_err(Failure::at(&settings.store))?;
    let parents = [settings.store.clone(), env::temp_dir()];
    let parent = parents
        .iter()
        .find(|it| !it.to_string_lossy().contains(char::is_whitespace));
    let parent = parent.ok_or(Failure::SpaceInScratch)?;
    let scratch = tempfile::tempdir_in(parent).map_err(Failure::at(parent))?;
    let logs = scratch.path().join("logs");
    fs::create_dir(&logs).map_err(Failure::at(&logs))?;

    // The project's own options come later, and so overrule these.
    let exact = [
        format!("-{ATOMIC_OPTION}"),
        format!("-{PROMOTION_OPTION}=false"),
    ];
    let options = exact.into_iter().chain(call.codegen("llvm-args")).join(" ");
    let moment = settings
        .used
        .as_ref()
        .map_or("-print-after=pgo-instr-gen,ctx-instr-gen", |_| DUMP_OPTION);
    let dump = format!("{moment} -ir-dump-directory={}", logs.display());
    // An incremental build prints only what it compiles again.
    let is_unwanted = |it: &str| {
        ["incremental=", "profile-use=", "llvm-args="]
            .iter()
            .any(|name| it.starts_with(name))
    };
    let mut words = without(call.words.clone(), "-C", is_unwanted);
    words.extend(CODEGEN_FLAGS.map(Into::into));
    let bare_words = words.clone();
    words.push(format!("-Cllvm-args={options} {dump}").into());
    let remarks = scratch.path().join("remarks");
    match &settings.used {
        None => words.push(format!("-Cprofile-generate={}", settings.folder.display()).into()),
        Some(profile) => {
            let flags = [
                format!("-Cprofile-use={}", profile.display()),
                "-Cremark=all".to_owned(),
                format!("-Zremark-dir={}", remarks.display()),
            ];
            words.extend(flags.map(Into::into));
            // Only this unstable flag writes remarks to files.
            rustc.env("RUSTC_BOOTSTRAP", "1");
        }
    }
    if call.is_from_file {
        let (path, lines) = (scratch.path().join("arguments"), words.join("\n".as_ref()));
        sources::write(&path, lines.as_encoded_bytes())?;
        words = vec![format!("@{}", path.display()).into()];
    }
    let status = rustc
        .args(words)
        .status()
        .map_err(Failure::running(&rustc))?;
    if status.success() {
        let mut dumps = read_logs(&logs).map_err(Failure::at(&logs))?;
        let options = Vec::from_iter(options.split_whitespace());
        let comment =
            CounterGuarantees::of_command(&options, None).comment(Sampling::of_command(&options));
        let comment = settings
            .used
            .as_ref()
            .map_or(&*comment, |_| Module::OPTIMISED);
        // A crate that is compiled both to code and for LTO is printed twice.
        dumps.dedup_by(|a, b| settings.used.is_some() && a.source() == b.source());
        dumps.iter_mut().for_each(|it| it.add_comment(comment));
        // Remarks and passes can change while the IR does not.
        let occasion = settings.used.as_ref().map_or("", |_| &settings.invocation);
        store(
            &call,
            &stem,
            (&dumps, occasion),
            &place,
            &call.prefix_maps(&rustc),
        )?;
        let files = Vec::from_iter(files_in(&remarks).into_iter().map(|it| it.path));
        let (folder, tag) = (Folder::open(Some(place))?, tag_as_spelled(&stem));
        folder.add_remarks(&tag, &files)?;
        let recording = dumps
            .first()
            .and_then(|it| Recording::new(&settings.followed, it, scratch.path().join("passes")));
        if let Some((recording, profile)) = recording.zip(settings.used.as_ref()) {
            let outputs = ["--emit", "--out-dir", "--json", "--error-format"];
            let mut again = Command::new(rustc.get_program());
            again.args(
                outputs
                    .iter()
                    .fold(bare_words, |words, flag| without(words, flag, |_| true)),
            );
            again
                .args(["--emit=llvm-bc", "--out-dir"])
                .arg(scratch.path());
            again.arg(format!("-Cprofile-use={}", profile.display()));
            again.arg(format!(
                "-Cllvm-args={} {}",
                options.join(" "),
                recording.options().join(" ")
            ));
            recording.run(&mut again, &folder, ["passes", &tag])?;
        }
        depend_on_settings(&stem.with_extension("d"), &settings)?;
    }
    Ok(status)
}

struct Call {
    words: Vec<OsString>,
    /// Cargo has found them too many for a command line.
    is_from_file: bool,
}

impl Call {
    fn new(words: &[OsString]) -> Self {
        let listed = |word: &OsString| fs::read_to_string(word.to_str()?.strip_prefix('@')?).ok();
        let expand = |word: &OsString| match listed(word) {
            Some(text) => text.lines().map(Into::into).collect(),
            None => vec![word.clone()],
        };
        Self {
            words: words.iter().flat_map(expand).collect(),
            is_from_file: words.iter().any(|it| listed(it).is_some()),
        }
    }

    fn value(&self, flag: &str) -> Option<String> {
        values(&self.words, flag).pop()
    }

    fn codegen(&self, name: &str) -> Vec<String> {
        let options = values(&self.words, "-C").into_iter();
        options
            .filter_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            .collect()
    }

    /// `None` for a question, a build script, a macro, and a build script's probe.
    fn stem(&self) -> Option<PathBuf> {
        self.value("--target").and(self.value("--json"))?;
        values(&self.words, "--emit")
            .iter()
            .find(|it| it.split(',').contains(&"link"))?;
        let name =
            self.value("--crate-name")? + &self.codegen("extra-filename").pop().unwrap_or_default();
        Some(Path::new(&self.value("--out-dir")?).join(name))
    }

    fn prefix_maps(&self, rustc: &Command) -> Vec<PrefixMap> {
        let maps = values(&self.words, "--remap-path-prefix");
        let maps = maps.iter().filter_map(|it| PrefixMap::parse(it));
        maps.chain(library_sources(rustc)).collect()
    }
}

/// The standard library's debug info names `/rustc/COMMIT`, which `rustup component add rust-src` installs.
fn library_sources(rustc: &Command) -> Option<PrefixMap> {
    let ask = |flag| {
        String::from_utf8(
            Command::new(rustc.get_program())
                .arg(flag)
                .output()
                .ok()?
                .stdout,
        )
        .ok()
    };
    let real = Path::new(ask("--print=sysroot")?.trim_end()).join("lib/rustlib/src/rust");
    let version = real.exists().then(|| ask("-vV"))??;
    let commit = version
        .lines()
        .find_map(|it| it.strip_prefix("commit-hash: "))?;
    Some(PrefixMap {
        real,
        shown: format!("/rustc/{commit}").into(),
    })
}

fn store(
    call: &Call,
    stem: &Path,
    (dumps, occasion): (&[Dump], &str),
    place: &Path,
    maps: &[PrefixMap],
) -> Result<(), Failure> {
    // There is none the first time.
    let _ = fs::remove_dir_all(place);
    Folder::open(Some(place.to_owned()))?.replace_modules(&tag_as_spelled(stem), dumps, maps)?;
    let libraries = values(&call.words, "--extern").into_iter();
    let libraries = libraries.filter_map(|it| Some(it.split_once('=')?.1.into()));
    let programs = env::vars_os().filter(|it| it.0.to_string_lossy().starts_with("CARGO_BIN_EXE_"));
    let kind = (
        call.value("--crate-name"),
        values(&call.words, "--crate-type"),
        call.words.iter().any(|it| it == "--test"),
    );
    let unit = Unit {
        stem: stem.to_owned(),
        is_plugin: kind.1.iter().any(|it| it.contains("cdylib")),
        identity: format!("{:?} {kind:?}", env::var_os("CARGO_MANIFEST_DIR")),
        digest: dumps
            .iter()
            .fold(Guid::of(occasion.as_bytes()).0, |all, it| {
                all.rotate_left(1) ^ Guid::of(&it.text).0
            }),
        needs: libraries.chain(programs.map(|it| it.1.into())).collect(),
    };
    let record = Unit::record(place);
    sources::write(
        &record,
        &serde_json::to_vec(&unit)
            .map_err(io::Error::from)
            .map_err(Failure::at(&record))?,
    )
}

/// Cargo does not see the flags that a wrapper adds, but it heeds the variables that this file lists.
fn depend_on_settings(path: &Path, settings: &Settings) -> Result<(), Failure> {
    let file = fs::File::options().append(true).open(path);
    let line = format!("\n# env-dep:{BUILD_VARIABLE}={}\n", settings.build_key());
    file.and_then(|mut it| it.write_all(line.as_bytes()))
        .map_err(Failure::at(path))
}
