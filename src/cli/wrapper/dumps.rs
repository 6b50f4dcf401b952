//! Runs the compiler, and gets the IR that it prints apart from its diagnostics.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitStatus;

use super::compiler::{Compiler, joined, llvm_option};
use super::failure::Failure;
use super::plan::Plan;

const FIRST_CLANG_THAT_DUMPS_TO_FILES: u32 = 18;
const BANNER: &str = "*** IR Dump After PGOInstrumentationGen on [module] ***";

/// One module's IR, without its banner.
pub(super) struct Dump {
    source: String,
    pub(super) text: Vec<u8>,
}

impl Dump {
    fn new(text: Vec<u8>) -> Self {
        let first_line = String::from_utf8_lossy(lines(&text).next().unwrap_or_default());
        let name = first_line.trim_end().strip_prefix("; ModuleID = '");
        let source = name.and_then(|name| name.strip_suffix('\''));
        let source = source.unwrap_or_default().to_owned();
        Self { source, text }
    }

    pub(super) fn source(&self) -> &str {
        &self.source
    }

    /// Puts a line after the module's ID.
    pub(super) fn add_comment(&mut self, line: &str) {
        let at = lines(&self.text).next().map_or(0, <[u8]>::len);
        self.text.splice(at..at, line.bytes());
    }
}

pub(super) fn capture(
    compiler: &Compiler,
    plan: &Plan,
    mut flags: Vec<OsString>,
    scratch: &Path,
) -> Result<(ExitStatus, Vec<Dump>), Failure> {
    if !plan.compiles() {
        return Ok((compiler.run(&mut compiler.command(&flags))?, Vec::new()));
    }
    flags.extend([
        "-gline-tables-only".into(),
        "-fno-discard-value-names".into(),
    ]);
    let logs = scratch.join("logs");
    fs::create_dir(&logs).map_err(Failure::at(&logs))?;

    // LLVM names a dump's file after its module, so two of one name would overwrite each other.
    let status = if plan.version >= FIRST_CLANG_THAT_DUMPS_TO_FILES && !plan.has_namesakes() {
        // Several times quicker than unbuffered standard error, which clang also keeps to itself.
        flags.extend(llvm_option(joined("-ir-dump-directory=", &logs)));
        compiler.run(&mut compiler.command(&flags))?
    } else {
        if io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|it| it != "dumb") {
            flags.push("-fcolor-diagnostics".into());
        }
        let log = File::create(logs.join("stderr")).map_err(Failure::at(&logs))?;
        compiler.run(compiler.command(&flags).stderr(log))?
    };
    Ok((status, read_logs(&logs).map_err(Failure::at(&logs))?))
}

/// Whatever is not one of our dumps goes on to standard error.
fn read_logs(folder: &Path) -> io::Result<Vec<Dump>> {
    let mut dumps = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (found, rest) = split(&fs::read(entry?.path())?);
        dumps.extend(found);
        // A closed standard error is no reason to fail the build.
        let _ = io::stderr().write_all(&rest);
    }
    // Namesakes stay in the order of their jobs.
    dumps.sort_by(|a, b| a.source.cmp(&b.source));
    Ok(dumps)
}

/// A module from clang ends with its numbered metadata, of which there is always some.
fn split(log: &[u8]) -> (Vec<Dump>, Vec<u8>) {
    let is_numbered = |line: &&[u8]| matches!(line, [b'!', b'0'..=b'9', ..]);
    let (mut dumps, mut rest, mut lines) = (Vec::new(), Vec::new(), lines(log).peekable());
    while let Some(line) = lines.next() {
        let Some(before) = line.trim_ascii_end().strip_suffix(BANNER.as_bytes()) else {
            rest.extend(line);
            continue;
        };
        // The code that ends a diagnostic's colour can share the banner's line.
        rest.extend(before.strip_suffix(b"; ").unwrap_or(before));
        let mut text = Vec::new();
        while let Some(line) = lines.next_if(|line| !is_numbered(line)) {
            text.extend(line);
        }
        while let Some(line) = lines.next_if(is_numbered) {
            text.extend(line);
        }
        dumps.push(Dump::new(text));
    }
    (dumps, rest)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}
