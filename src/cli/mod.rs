//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod bundle;
mod check;
mod exports;
mod folders;
mod forward;
mod inputs;
mod instrument;
mod link;
mod messages;
mod open;
mod opening;
mod options;
mod output;
mod packing;
mod page;
mod parallel;
mod passes;
mod png;
mod progress;
mod promote;
mod queries;
mod rankings;
mod remarks;
mod runs;
mod sources;
mod tables;
mod view;
mod wrapper;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Generator;

use arguments::{Arguments, Command, Job};
use messages::{Failure, report};
use output::STANDARD_OUTPUT;

/// `page` is the built site as an archive, or empty.
pub fn main(page: &[u8]) -> ExitCode {
    let words = Vec::from_iter(std::env::args_os().skip(1));
    if wrapper::cargo::is_call_of_rustc(&words) {
        return wrapper::end(wrapper::cargo::compile(words));
    }
    let outcome = match Arguments::parse().job {
        Job::Cc(it) => return wrapper::end(it.run()),
        Job::Cargo(it) => return wrapper::end(it.run()),
        Job::CargoRunner(it) => return wrapper::end(it.run()),
        Job::Ask(command) => run(command, page),
    };
    progress::finish();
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

fn run(command: Command, page: &[u8]) -> Result<(), Failure> {
    progress::start();
    match command {
        Command::Hot(it) => it.run(),
        Command::Calls(it) => it.run(),
        Command::Remarks(it) => it.run(),
        Command::Passes(it) => it.run(),
        Command::Check(it) => check::run(&it),
        Command::Diverge(it) => it.run(),
        Command::Open(it) => it.run(page),
        Command::Contexts(it) => it.run(),
        Command::Counts(it) => it.run(),
        Command::Cfg(it) => it.run(),
        Command::Diff(it) => it.run(),
        Command::Stacks(it) => it.run(),
        Command::Link(it) => it.run(),
        Command::Bundle(it) => it.run(page),
        Command::Annotate(it) => it.run(),
        Command::ForwardConstants(it) => forward::run(&it),
        Command::Instrument(it) => instrument::run(it),
        Command::Promote(it) => promote::run(&it),
        Command::View(it) => view::run(&it),
        Command::Flatten(it) => it.run(),
        Command::Convert(it) => it.run(),
        Command::Completions { shell } => STANDARD_OUTPUT.write(|out| {
            let mut command = Arguments::command().bin_name("irheat");
            command.build();
            shell.try_generate(&command, out)
        }),
    }
}
