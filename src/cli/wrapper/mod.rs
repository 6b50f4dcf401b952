//! The commands that run a build so that its IR, its sources and its profile end up in one folder.

pub mod cargo;
pub mod cc;
mod dumps;
mod failure;
mod folder;
mod ledger;
mod optimising;
mod passes;
mod profiles;
mod scratch;
mod signals;
mod sources;

use std::process::{ExitCode, ExitStatus};

use super::messages::report;
use failure::Failure;
pub use folder::{default_folder, latest_set_aside};

/// A wrapper ends as the tool that it ran did.
pub fn end(outcome: Result<ExitStatus, Failure>) -> ExitCode {
    outcome.map(exit_code).unwrap_or_else(|failure| {
        report("error", &failure.to_string());
        ExitCode::FAILURE
    })
}

/// A signal becomes the status that a shell would give it.
fn exit_code(status: ExitStatus) -> ExitCode {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return ExitCode::from(128 | signal as u8);
    }
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    code.map_or(ExitCode::FAILURE, ExitCode::from)
}
