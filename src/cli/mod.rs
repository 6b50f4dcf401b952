//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod tables;

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use serde::Serialize;

use crate::workspace::{GraphFormat, ProfileFormat};
use crate::{Query, Workspace};
use arguments::{Arguments, Command, Encoding, Listing, Output, Picture};

const MOST_WARNINGS: usize = 10;
const STANDARD_OUTPUT: Output = Output { path: None };

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Workspace(#[from] crate::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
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
            let mut workspace = open_for(&query, &files)?;
            let name = before.to_string_lossy();
            workspace.open_baseline(&name, &read(&before)?)?;
            let mismatches = workspace.baseline_mismatches().into_iter();
            warn(&Vec::from_iter(mismatches.map(|m| format!("{name}: {m}"))));
            let rows = workspace.diff(&query)?;
            list("functions", &rows, &listing, tables::diff)
        }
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
        } => output.print(&open(&files)?.flatten(scaling.weighting)?),
        Command::Convert { files, to, output } => {
            output.write(open(&files)?.convert(match to {
                Encoding::Yaml => ProfileFormat::Yaml,
                Encoding::Ctxprofdata => ProfileFormat::Bitstream,
            })?)
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::File {
        path: path.to_owned(),
        cause,
    })
}

fn open(files: &[PathBuf]) -> Result<Workspace, Failure> {
    let mut workspace = Workspace::new();
    // One file under two spellings would be summed with itself.
    let mut seen = HashSet::new();
    let is_new = |path: &&PathBuf| seen.insert(path.canonicalize().unwrap_or(path.into()));
    for path in files.iter().filter(is_new) {
        workspace.open(&path.to_string_lossy(), &read(path)?)?;
    }
    Ok(workspace)
}

/// Also warns of whatever bears on the query's answer.
fn open_for(query: &Query, files: &[PathBuf]) -> Result<Workspace, Failure> {
    let workspace = open(files)?;
    warn(&workspace.mismatches());
    warn(&workspace.doubts(query));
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

impl Output {
    fn print(&self, text: &str) -> Result<(), Failure> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let path = self.path.as_deref().filter(|&path| path != Path::new("-"));
        let write = || {
            let mut out = BufWriter::<Box<dyn Write>>::new(match path {
                Some(path) => Box::new(File::create(path)?),
                None => Box::new(io::stdout().lock()),
            });
            fill(&mut out)?;
            out.flush()
        };
        write().map_err(|cause| Failure::File {
            path: path.unwrap_or(Path::new("standard output")).to_owned(),
            cause,
        })
    }
}
