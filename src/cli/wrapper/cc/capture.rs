//! Runs clang so that it prints the IR.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitStatus;

use super::compiler::{Compiler, joined, llvm_option};
use super::plan::Plan;
use crate::cli::wrapper::dumps::{Dump, read_logs};
use crate::cli::wrapper::failure::Failure;

pub(super) const DEBUG_FLAGS: [&str; 2] = ["-gline-tables-only", "-fno-discard-value-names"];
const FIRST_CLANG_THAT_DUMPS_TO_FILES: u32 = 18;

pub(super) fn capture(
    compiler: &Compiler,
    plan: &Plan,
    mut flags: Vec<OsString>,
    scratch: &Path,
) -> Result<(ExitStatus, Vec<Dump>), Failure> {
    if !plan.compiles() {
        return Ok((compiler.run(&mut compiler.command(&flags))?, Vec::new()));
    }
    flags.extend(DEBUG_FLAGS.map(Into::into));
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
