//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod check;
mod folders;
mod forward;
mod inputs;
mod instrument;
mod output;
mod parallel;
mod promote;
mod rankings;
mod sharing;
mod tables;
mod view;
mod wrapper;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use clap::Parser;
use serde::Serialize;

use crate::analysis::Paths;
use crate::share::Flaw;
use crate::workspace::page::Sharing;
use crate::workspace::{GraphFormat, ProfileFormat};
use crate::{Query, Workspace};
use arguments::{Arguments, Command, Encoding, Inputs, Job, Listing, Picture};
use output::{Holding, STANDARD_OUTPUT};

const MOST_MESSAGES: usize = 10;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Workspace(#[from] crate::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: the file is over the limit of 4 GiB", .0.display())]
    TooLarge(PathBuf),
    #[error("a bundle of these files {0}")]
    Bundle(Flaw),
    #[error("{}", .0.in_link())]
    Link(Flaw),
    #[error("{path}: not overwritten, as {1}", path = .0.display())]
    Overwrite(PathBuf, &'static str),
    #[error("{}: this command writes {offers}, and not .{extension}", path.display())]
    Extension {
        path: PathBuf,
        extension: String,
        offers: String,
    },
    #[error("the profile does not match")]
    Mismatch,
}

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

fn open(inputs: &Inputs) -> Result<Workspace, Failure> {
    inputs::open(&inputs.files, inputs.matching.into())
}

/// Also warns of whatever bears on the query's answer.
fn open_for(query: &Query, inputs: &Inputs) -> Result<Workspace, Failure> {
    let workspace = open(inputs)?;
    warn_for(&workspace, query);
    Ok(workspace)
}

fn warn_for(workspace: &Workspace, query: &Query) {
    let mismatches = workspace.mismatches();
    warn(&mismatches);
    if !mismatches.is_empty() && workspace.profile_names().next().is_some() {
        report(
            "note",
            "`irheat check` sorts these by cause, and gives the cures",
        );
    }
    warn(&workspace.doubts(query));
    note(workspace.inference().as_slice());
    note(workspace.sampling(query.weighting).as_slice());
}

/// With no other files, `before` is a bundle that holds both sides.
fn open_to_compare(
    query: &Query,
    before: &Path,
    files: &[PathBuf],
    paths: Paths,
) -> Result<Workspace, Failure> {
    let name = before.to_string_lossy();
    let before = [before.to_owned()];
    let workspace = if files.is_empty() {
        inputs::open(&before, paths)?
    } else {
        let [earlier, mut later] = inputs::open_sides([&before, files], paths)?;
        later.set_baseline(&name, earlier)?;
        later
    };
    warn_for(&workspace, query);
    let mismatches = workspace.baseline_mismatches().into_iter();
    warn(&Vec::from_iter(mismatches.map(|m| format!("{name}: {m}"))));
    Ok(workspace)
}

fn report(level: &str, message: &str) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(
        io::stderr(),
        "irheat: {level}: {}",
        tables::printable(message)
    );
}

fn warn(warnings: &[String]) {
    report_some("warning", warnings);
}

fn note(notes: &[String]) {
    report_some("note", notes);
}

fn report_some(level: &str, messages: &[String]) {
    for message in messages.iter().take(MOST_MESSAGES) {
        report(level, message);
    }
    if messages.len() > MOST_MESSAGES {
        report(
            level,
            &format!("and {} more", messages.len() - MOST_MESSAGES),
        );
    }
}

/// `table` gets every row, for its totals, and how many to show.
fn list<T: Serialize>(
    key: &str,
    rows: &[T],
    listing: &Listing,
    table: fn(&[T], usize) -> String,
) -> Result<(), Failure> {
    let shown = listing.limit.unwrap_or(usize::MAX).min(rows.len());
    if !listing.json {
        return STANDARD_OUTPUT.print(&tables::printable(&table(rows, shown)));
    }
    STANDARD_OUTPUT.print_json(&BTreeMap::from([(key, &rows[..shown])]))
}
