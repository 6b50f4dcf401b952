//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod check;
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
mod rankings;
mod sharing;
mod tables;
mod view;
mod wrapper;

use std::io;
use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::thread;

use clap::Parser;

use crate::Query;
use crate::analysis::Paths;
use crate::view::Sharing;
use crate::workspace::{GraphFormat, ProfileFormat};
use arguments::{Arguments, Command, Encoding, Job, Picture};
use messages::{Failure, note, report, warn};
use opening::{open, open_for, open_to_compare};
use options::{Listing, list};
use output::Holding;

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
        Command::Check { inputs, listing } => check::check(&open(&inputs)?, &listing),
        Command::Hot(ranking) => rankings::hot(&ranking),
        Command::Diverge(ranking) => rankings::diverge(&ranking),
        Command::Contexts {
            inputs,
            subject,
            listing,
        } => {
            let query = subject.into();
            let listed = listing.limit.unwrap_or(usize::MAX);
            let rows = open_for(&query, &inputs)?.contexts_with_paths(&query, listed)?;
            list("contexts", &rows, &listing, tables::contexts)
        }
        Command::Counts {
            inputs,
            subject,
            json,
        } => {
            let query = subject.into();
            let rows = open_for(&query, &inputs)?.counts(&query)?;
            list(
                "functions",
                &rows,
                &Listing { json, limit: None },
                tables::counts,
            )
        }
        Command::Cfg {
            inputs,
            subject,
            format,
            unfold,
            output,
        } => {
            let choices: &[Holding] = match format {
                Some(Picture::Svg) => &[Holding::Svg],
                Some(Picture::Dot) => &[Holding::Dot],
                Some(Picture::Json) => &[Holding::Json],
                None => &[Holding::Svg, Holding::Dot, Holding::Json],
            };
            let format = match output.check(choices, &inputs.files)? {
                Holding::Dot => GraphFormat::Dot,
                Holding::Json => GraphFormat::Json,
                _ => GraphFormat::Svg,
            };
            let query = subject.into();
            let workspace = open_for(&query, &inputs)?;
            output.print(&workspace.graph(&query, format, !unfold)?)
        }
        Command::Diff {
            before,
            files,
            matching,
            subject,
            listing,
        } => {
            let query = subject.into();
            let workspace = open_to_compare(&query, &before, &files, matching.into())?;
            rankings::diff(&workspace, &query, &listing)
        }
        Command::Stacks {
            inputs,
            scaling,
            output,
        } => {
            output.check(&[Holding::Stacks], &inputs.files)?;
            let workspace = open_for(&Query::new(), &inputs)?;
            let stacks = workspace.stacks(scaling.weighting)?;
            let query = Query::new().weighting(scaling.weighting);
            rankings::warn_of("", &workspace.left_out(&query));
            output.write(|out| write!(out, "{stacks}"))
        }
        Command::Link {
            inputs,
            subject,
            base,
            note,
            shape_only,
        } => {
            let sharing = Sharing {
                base,
                is_shape_only: shape_only,
            };
            sharing::link(&inputs, &subject.into(), note, &sharing)
        }
        Command::Bundle {
            inputs,
            subject,
            output,
        } => sharing::bundle(&inputs, &subject.into(), output),
        Command::Annotate {
            inputs,
            weighting,
            output,
        } => {
            output.check(&[Holding::Ir], &inputs.files)?;
            // The process ends here, and freeing each function's body would only delay that.
            let workspace = ManuallyDrop::new(open(&inputs)?);
            let annotated = thread::scope(|scope| {
                // Without the thread, the work is only slower.
                _ = thread::Builder::new().spawn_scoped(scope, || workspace.read_ahead());
                workspace.annotate(weighting)
            })?;
            warn(&annotated.warnings);
            note(workspace.annotation_inference().as_slice());
            output.write(|out| {
                (annotated.text.pieces()).try_for_each(|it| out.write_all(it.as_bytes()))
            })
        }
        Command::ForwardConstants(arguments) => forward::run(&arguments),
        Command::Instrument(arguments) => instrument::run(arguments),
        Command::Promote(arguments) => promote::run(&arguments),
        Command::View(arguments) => view::run(&arguments),
        Command::Flatten {
            files,
            weighting,
            output,
        } => {
            output.check(&[Holding::FlatProfile], &files)?;
            output.print(&inputs::open(&files, Paths::default())?.flatten(weighting)?)
        }
        Command::Convert { files, to, output } => {
            let (holding, format) = match to {
                Encoding::Yaml => (Holding::Yaml, ProfileFormat::Yaml),
                Encoding::Ctxprofdata => (Holding::Bitstream, ProfileFormat::Bitstream),
            };
            output.check(&[holding], &files)?;
            output.write(inputs::open(&files, Paths::default())?.convert(format)?)
        }
    }
}
