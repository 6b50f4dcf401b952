//! What is said of a log that cannot be read.

use crate::syntax::SyntaxError;

const LONGEST_QUOTE: usize = 60;
const ONE_JOB: &str = "build with `-j1`, and give rustc `-Ccodegen-units=1`";

pub(super) fn interleaved(offset: usize) -> SyntaxError {
    let cause = "expected one dump at a time, but the output of parallel jobs is interleaved here";
    SyntaxError::new(offset, format!("{cause}; {ONE_JOB}"))
}

/// For a file that holds one module, and is no log.
pub(super) fn not_ir(offset: usize, line: &str) -> SyntaxError {
    let start: String = line.trim().chars().take(LONGEST_QUOTE).collect();
    let expected = "expected a definition, a declaration, metadata or an instruction";
    SyntaxError::new(offset, format!("{expected}, found `{start}`"))
}

pub(super) fn wrapped(offset: usize) -> SyntaxError {
    let message = "expected whole lines, but PowerShell's `2>` has wrapped them; \
                   redirect with `cmd /c \"COMMAND 2> FILE\"`";
    SyntaxError::new(offset, message)
}

pub(super) fn no_function() -> SyntaxError {
    let message = "expected a whole function or module; for a pass on loops, \
                   add `-mllvm -print-module-scope`";
    SyntaxError::new(0, message)
}
