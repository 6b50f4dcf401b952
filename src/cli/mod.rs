//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod files;
mod sharing;
mod tables;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use serde::Serialize;

use crate::share::Flaw;
use crate::workspace::page::Sharing;
use crate::workspace::{GraphFormat, ProfileFormat};
use crate::{Query, Workspace};
use arguments::{Arguments, Command, Encoding, Listing, Picture};
use files::{STANDARD_OUTPUT, distinct, read};

const MOST_WARNINGS: usize = 10;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Workspace(#[from] crate::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("a bundle of these files {0}")]
    Bundle(Flaw),
    #[error("{path}: not overwritten, as {1}", path = .0.display())]
    Overwrite(PathBuf, &'static str),
}

pub fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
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
        Command::Hot(ranking) => {
            let query = Query::new().weighting(ranking.scaling.weighting);
            let rows = open_for(&query, &ranking.inputs.files)?.hot(&query)?;
            list("functions", &rows, &ranking.listing, tables::hot)
        }
        Command::Diverge(ranking) => {
            let query = Query::new().weighting(ranking.scaling.weighting);
            let rows = open_for(&query, &ranking.inputs.files)?.diverge(&query)?;
            list("functions", &rows, &ranking.listing, tables::diverge)
        }
        Command::Contexts {
            inputs,
            subject,
            listing,
        } => {
            let query = subject.into();
            let rows = open_for(&query, &inputs.files)?.contexts(&query)?;
            list("contexts", &rows, &listing, tables::contexts)
        }
        Command::Counts {
            inputs,
            subject,
            json,
        } => {
            let query = subject.into();
            let rows = open_for(&query, &inputs.files)?.counts(&query)?;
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
            let format = match format.or(Picture::named_by(&output)) {
                Some(Picture::Svg) | None => GraphFormat::Svg,
                Some(Picture::Dot) => GraphFormat::Dot,
                Some(Picture::Json) => GraphFormat::Json,
            };
            let query = subject.into();
            output.spare(&inputs.files)?;
            let workspace = open_for(&query, &inputs.files)?;
            output.print(&workspace.graph(&query, format, !unfold)?)
        }
        Command::Diff {
            before,
            files,
            subject,
            listing,
        } => {
            let query = subject.into();
            let rows = open_to_compare(&query, &before, &files)?.diff(&query)?;
            list("functions", &rows, &listing, tables::diff)
        }
        Command::Stacks {
            inputs,
            scaling,
            output,
        } => {
            output.spare(&inputs.files)?;
            let workspace = open_for(&Query::new(), &inputs.files)?;
            output.print(&workspace.stacks(scaling.weighting)?)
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
            sharing::link(&inputs.files, &subject.into(), note, &sharing)
        }
        Command::Bundle {
            files,
            subject,
            output,
        } => sharing::bundle(&files, &subject.into(), output),
        Command::Annotate {
            files,
            weighting,
            output,
        } => {
            let annotated = open(&files)?.annotate(weighting)?;
            warn(&annotated.warnings);
            output.print(&annotated.text)
        }
        Command::Flatten {
            files,
            scaling,
            output,
        } => {
            output.spare(&files)?;
            output.print(&open(&files)?.flatten(scaling.weighting)?)
        }
        Command::Convert { files, to, output } => {
            output.write(open(&files)?.convert(match to {
                Encoding::Yaml => ProfileFormat::Yaml,
                Encoding::Ctxprofdata => ProfileFormat::Bitstream,
            })?)
        }
    }
}

fn open(files: &[PathBuf]) -> Result<Workspace, Failure> {
    let mut workspace = Workspace::new();
    for path in distinct(files) {
        workspace.open(&path.to_string_lossy(), &read(path)?)?;
    }
    warn(&workspace.twins());
    Ok(workspace)
}

/// Also warns of whatever bears on the query's answer.
fn open_for(query: &Query, files: &[PathBuf]) -> Result<Workspace, Failure> {
    let workspace = open(files)?;
    warn_for(&workspace, query);
    Ok(workspace)
}

fn warn_for(workspace: &Workspace, query: &Query) {
    warn(&workspace.mismatches());
    warn(&workspace.doubts(query));
}

/// With no other files, `before` is a bundle that holds both sides.
fn open_to_compare(query: &Query, before: &Path, files: &[PathBuf]) -> Result<Workspace, Failure> {
    let (mut workspace, name, bytes) = (open(files)?, before.to_string_lossy(), read(before)?);
    match files {
        [] => workspace.open(&name, &bytes)?,
        _ => workspace.open_baseline(&name, &bytes)?,
    }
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
    for warning in warnings.iter().take(MOST_WARNINGS) {
        report("warning", warning);
    }
    if warnings.len() > MOST_WARNINGS {
        report(
            "warning",
            &format!("and {} more", warnings.len() - MOST_WARNINGS),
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
    STANDARD_OUTPUT.write(|out| {
        serde_json::to_writer(&mut *out, &BTreeMap::from([(key, &rows[..shown])]))?;
        writeln!(out)
    })
}
