//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod check;
mod exports;
mod folders;
mod forward;
mod inputs;
mod instrument;
mod messages;
mod opening;
mod options;
mod output;
mod parallel;
mod promote;
mod queries;
mod rankings;
mod sharing;
mod tables;
mod view;
mod wrapper;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command, Job};
use messages::{Failure, report};

pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().job {
        Job::Cc(arguments) => return wrapper::run(arguments),
        Job::Ask(command) => run(command),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Mismatch) => ExitCode::FAILURE,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::File { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            report("error", &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Hot(it) => rankings::hot(&it),
        Command::Check(it) => check::run(&it),
        Command::Diverge(it) => rankings::diverge(&it),
        Command::Contexts(it) => it.run(),
        Command::Counts(it) => it.run(),
        Command::Cfg(it) => it.run(),
        Command::Diff(it) => it.run(),
        Command::Stacks(it) => it.run(),
        Command::Link(it) => it.run(),
        Command::Bundle(it) => it.run(),
        Command::Annotate(it) => it.run(),
        Command::ForwardConstants(it) => forward::run(&it),
        Command::Instrument(it) => instrument::run(it),
        Command::Promote(it) => promote::run(&it),
        Command::View(it) => view::run(&it),
        Command::Flatten(it) => it.run(),
        Command::Convert(it) => it.run(),
    }
}
