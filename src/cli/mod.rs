//! The command: reads files, asks the workspace, and prints its answer.

mod arguments;
mod bundling;
mod tables;

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;

use clap::Parser;
use serde::Serialize;

use crate::share::excerpt::COMFORTABLE_LENGTH;
use crate::share::{Flaw, Link};
use crate::workspace::page::Sharing;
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
    #[error("a bundle of these files {0}")]
    Bundle(Flaw),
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
            let (is_alone, name) = (files.is_empty(), before.to_string_lossy());
            let mut workspace = open_for(
                &query,
                if is_alone {
                    slice::from_ref(&before)
                } else {
                    &files
                },
            )?;
            if !is_alone {
                workspace.open_baseline(&name, &read(&before)?)?;
            }
            let mismatches = workspace.baseline_mismatches().into_iter();
            warn(&Vec::from_iter(mismatches.map(|m| format!("{name}: {m}"))));
            let rows = workspace.diff(&query)?;
            list("functions", &rows, &listing, tables::diff)
        }
        Command::Stacks {
            inputs,
            scaling,
            output,
        } => {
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
            link(&inputs.files, &subject.into(), note, &sharing)
        }
        Command::Bundle {
            files,
            subject,
            output,
        } => bundle(&files, &subject.into(), output),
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

fn link(
    files: &[PathBuf],
    query: &Query,
    note: Option<String>,
    sharing: &Sharing,
) -> Result<(), Failure> {
    let workspace = open_for(query, files)?;
    let mut link = Link::from(workspace.view(query)?);
    link.view.note = note.filter(|note| !note.is_empty());
    let url = workspace.share(&link, sharing)?.url;
    if url.len() > COMFORTABLE_LENGTH {
        let risk = "which some programs cut short; `irheat bundle` is the other way";
        report(
            "warning",
            &format!("the link has {} characters, {risk}", url.len()),
        );
    }
    STANDARD_OUTPUT.print(&format!("{url}\n"))
}

fn bundle(files: &[PathBuf], query: &Query, output: PathBuf) -> Result<(), Failure> {
    // Opening them refuses what the bundle's reader would, and `view` a name that they lack.
    let view = open_for(query, files)?.view(query)?;
    let mut bundle = bundling::gather(files)?;
    if *query != Query::new() {
        (bundle.link.view, bundle.link.at) = (view, None);
    }
    let bytes = bundle.write().map_err(Failure::Bundle)?;
    Output { path: Some(output) }.write(|out| out.write_all(&bytes))
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|cause| Failure::File {
        path: path.to_owned(),
        cause,
    })
}

/// Each file once. One under two spellings would be summed with itself.
fn distinct(files: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    let mut seen = HashSet::new();
    let is_new = move |path: &&PathBuf| seen.insert(path.canonicalize().unwrap_or(path.into()));
    files.iter().filter(is_new)
}

fn open(files: &[PathBuf]) -> Result<Workspace, Failure> {
    let mut workspace = Workspace::new();
    for path in distinct(files) {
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
