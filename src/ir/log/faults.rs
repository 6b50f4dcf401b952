//! What is said of a log that cannot be read.

use crate::syntax::SyntaxError;

const ONE_JOB: &str = "build with `-j1`, and give rustc `-Ccodegen-units=1`";

pub(super) fn interleaved(offset: usize) -> SyntaxError {
    let cause = "expected one dump at a time, but the output of parallel jobs is interleaved here";
    SyntaxError::new(offset, format!("{cause}; {ONE_JOB}"))
}

/// For text that nothing shows to be a compiler's output.
pub(super) fn stray(offset: usize) -> SyntaxError {
    let expected = "expected a definition, a declaration or metadata";
    let cause = "if the output of parallel jobs is interleaved here";
    SyntaxError::new(offset, format!("{expected}; {cause}, {ONE_JOB}"))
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
