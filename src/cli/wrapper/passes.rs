//! `--passes`: a second compile that prints chosen functions after each pass. The first cannot, as the options that
//! choose them would also cut down the module that it prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use memchr::memmem;

use super::dumps::Dump;
use super::failure::Failure;
use super::folder::Folder;
use super::profiles::PASSES_ENDING;
use crate::cli::folders::{Input, files_in};
use crate::cli::messages::report;
use crate::demangle::is_called;
use crate::ir::{job_and_position, read_modules};

/// `-print-changed` would print less, but takes minutes to find out what has changed.
const OPTIONS: [&str; 4] = [
    "-print-after-all",
    "-print-prof-data",
    "-print-inst-debug-locs",
    "-print-loop-func-scope",
];

pub(super) struct Recording {
    symbols: Vec<String>,
    dumps: PathBuf,
}

impl Recording {
    /// `None` if the module has none of the wanted functions.
    pub fn new(wanted: &[String], module: &Dump, dumps: PathBuf) -> Option<Self> {
        wanted.first()?;
        let text = String::from_utf8_lossy(&module.text);
        let modules = read_modules(module.source(), &text).ok()?;
        let defined = modules
            .iter()
            .flat_map(|it| &it.functions)
            .map(|it| &*it.name);
        // Only debug info tells of one that has been inlined everywhere, and in C++ not by its symbol.
        let named = ["distinct !DISubprogram(name: \"", "linkageName: \""]
            .map(|it| text.split(it).skip(1).filter_map(|it| it.split('"').next()));
        let known = defined.chain(named.into_iter().flatten());
        let known = known.filter(|symbol| {
            wanted
                .iter()
                .any(|it| it == symbol || is_called(symbol, it))
        });
        let mangled = wanted
            .iter()
            .map(String::as_str)
            .filter(|it| it.starts_with("_Z"));
        let symbols = Vec::from_iter(known.chain(mangled).unique().map(str::to_owned));
        (!symbols.is_empty()).then_some(Self { symbols, dumps })
    }

    /// LLVM's own.
    pub fn options(&self) -> impl Iterator<Item = String> {
        let own = [
            format!("-filter-print-funcs={}", self.symbols.join(",")),
            format!("-ir-dump-directory={}", self.dumps.display()),
        ];
        OPTIONS.map(String::from).into_iter().chain(own)
    }

    /// Keeps the dumps as one log, which has its module's tag. The build itself has succeeded, so a failure here is
    /// only a warning.
    pub fn run(
        self,
        compiler: &mut Command,
        folder: &Folder,
        [stem, tag]: [&str; 2],
    ) -> Result<(), Failure> {
        let output = compiler
            .stdin(Stdio::null())
            .output()
            .map_err(Failure::running(compiler))?;
        if !output.status.success() {
            let cause = String::from_utf8_lossy(&output.stderr);
            let cause = cause
                .lines()
                .next()
                .map_or(output.status.to_string(), str::to_owned);
            report(
                "warning",
                &format!("the passes are not recorded, as the second compile failed: {cause}"),
            );
            return Ok(());
        }
        let log = joined_dumps(&self.dumps)?;
        match memmem::find(&log, b"\ndefine ").is_none() {
            true => Ok(()),
            false => folder.publish(&format!("{stem}.{tag}{PASSES_ENDING}"), |draft| {
                fs::write(draft, log)
            }),
        }
    }
}

/// Without those that repeat the last.
fn joined_dumps(folder: &Path) -> Result<Vec<u8>, Failure> {
    let mut files = files_in(folder);
    files.sort_by_cached_key(|it| job_and_position(&it.path));
    let (mut log, mut last) = (Vec::new(), 0);
    for file in files {
        let dump = fs::read(&file.path).map_err(Failure::at(&file.path))?;
        // The name of a loop may stand between the banner and the function.
        let starts = [&b"\n; Function Attrs"[..], b"\ndefine "].map(|it| memmem::find(&dump, it));
        let banner = starts.into_iter().flatten().min().unwrap_or(0);
        if log[last..] != dump[banner..] {
            last = log.len() + banner;
            log.extend(dump);
        }
    }
    Ok(log)
}

/// For when a build is complete. Until then, another module may have the functions.
pub(super) fn warn_if_none(wanted: &[String], folder: &Folder) {
    let is_log = |it: &Input| it.name().ends_with(PASSES_ENDING);
    if !wanted.is_empty() && !files_in(&folder.path).iter().any(is_log) {
        report(
            "warning",
            &format!(
                "no passes are recorded, as no module that was compiled has `{}`",
                wanted.join("` or `")
            ),
        );
    }
}
