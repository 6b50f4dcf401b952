//! The commands that make a link and a bundle.

use std::collections::HashSet;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::Args;

use super::inputs;
use super::messages::{Failure, report};
use super::opening::{open_for, warn_for};
use super::options::{Inputs, Subject, one_function};
use super::output::{Holding, Output, STANDARD_OUTPUT};
use crate::Weighting;
use crate::analysis::Paths;
use crate::demangle::distinct_endings;
use crate::share::Link;
use crate::share::bundle::{Bundle, Member, is_only_a_bundle};
use crate::share::excerpt::COMFORTABLE_LENGTH;
use crate::share::inflate::decompress;
use crate::view::{Sharing, share, view_of};
use crate::workspace::{of_bundle, read_bundle};

/// Print a link that shows one function's heat map to anyone, with no files
#[derive(Debug, Args)]
#[command(after_help = "Example:
  irheat link app.ll app.ctxprofdata --function parse --base https://example.org/irheat/")]
#[command(group = one_function())]
pub struct LinkArguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    /// The address where the page is hosted
    #[arg(long, value_name = "URL", value_parser = page_address)]
    base: String,
    /// A note to show above the graph
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Leave out instructions, names and paths
    #[arg(long)]
    shape_only: bool,
}

fn page_address(text: &str) -> Result<String, &'static str> {
    let rest = ["https://", "http://"]
        .iter()
        .find_map(|scheme| text.strip_prefix(scheme));
    match rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace)) {
        true => Ok(text.to_owned()),
        false => Err("expected an http or https address, with no space in it"),
    }
}

impl LinkArguments {
    pub fn run(self) -> Result<(), Failure> {
        let (query, base, is_shape_only) = (&self.subject.into(), self.base, self.shape_only);
        let workspace = open_for(query, &self.inputs)?;
        let mut link = Link::from(view_of(&workspace, query)?);
        link.view.note = self.note.filter(|note| !note.is_empty());
        let url = share(
            &workspace,
            &link,
            &Sharing {
                base,
                is_shape_only,
            },
        )?
        .url;
        let gap = match workspace.hot(query) {
            Ok(rows) => rows
                .is_empty()
                .then(|| "the profile has none that fit the function".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        if let Some(gap) = gap {
            report("warning", &format!("the link shows no heat map: {gap}"));
        }
        if url.len() > COMFORTABLE_LENGTH {
            let risk = "which some programs cut short; `irheat bundle` is the other way";
            report(
                "warning",
                &format!("the link has {} characters, {risk}", url.len()),
            );
        }
        STANDARD_OUTPUT.print(&format!("{url}\n"))
    }
}

/// Pack files, sources too, and a view into one .irheat file, for the page or any command
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  irheat bundle *.ll app.ctxprofdata app.c -o app.irheat")]
pub struct BundleArguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    /// The bundle to write
    #[arg(short = 'o', long, value_name = "FILE")]
    output: PathBuf,
}

impl BundleArguments {
    pub fn run(self) -> Result<(), Failure> {
        let (inputs, query, output) = (self.inputs, &self.subject.into(), self.output);
        // As after `-o *.ll`, where the name was forgotten.
        if holds_something_else(&output) {
            return Err(Failure::Overwrite(output, "it is not a bundle"));
        }
        let output = Output { path: Some(output) };
        output.choose(&[Holding::Bundle])?;
        let mut bundle = gather(&inputs.files)?;
        if Paths::from(inputs.matching) == Paths::Ignore {
            bundle.link.paths = Paths::Ignore;
        }
        // This refuses what the bundle's reader would, and `view` a name that the files lack.
        let workspace = of_bundle(bundle.clone())?;
        warn_for(&workspace, query);
        let view = view_of(&workspace, query)?;
        if view.function.is_some() {
            (bundle.link.view, bundle.link.at) = (view, None);
            bundle.link.view.after = workspace.rewrite_count();
        } else if view.weighting != Weighting::default() {
            bundle.link.view.weighting = view.weighting;
        }
        drop(workspace);
        let bytes = bundle.write().map_err(Failure::Bundle)?;
        output.write(|out| out.write_all(&bytes))
    }
}

fn holds_something_else(path: &Path) -> bool {
    let is_bundle = || match path.extension().is_some_and(|it| it == "gz") {
        true => (inputs::read(path).ok().and_then(|it| decompress(it).ok()))
            .is_some_and(|bytes| is_only_a_bundle(Cursor::new(bytes))),
        false => File::open(path).is_ok_and(is_only_a_bundle),
    };
    path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) && !is_bundle()
}

/// A bundle among the files gives its own files, and the first gives its rewrites, view and steps.
fn gather(files: &[PathBuf]) -> Result<Bundle, Failure> {
    let (mut link, mut members, mut loose) = (None, Vec::new(), Vec::new());
    let (files, omitted) = inputs::gather(files)?;
    for (name, bytes) in files {
        match read_bundle(&name, &bytes)? {
            Some(bundle) => {
                link.get_or_insert(bundle.link);
                let counts = |it: &Member| !omitted.contains(&format!("{name}/{}", it.name));
                members.extend(bundle.files.into_iter().filter(counts));
            }
            None => loose.push((name, bytes)),
        }
    }
    let (paths, contents): (Vec<_>, Vec<_>) = loose.into_iter().unzip();
    let names = distinct_endings(&Vec::from_iter(paths.iter().map(|path| &**path)));
    members.extend(names.into_iter().zip(contents).map(|(name, bytes)| Member {
        name: name.to_owned(),
        is_baseline: false,
        bytes,
    }));
    let mut taken = HashSet::new();
    for (member, number) in members.iter_mut().zip(1..) {
        while !taken.insert(member.name.clone()) {
            member.name = format!("{number}/{}", member.name);
        }
    }
    Ok(Bundle {
        link: link.unwrap_or_default(),
        files: members,
    })
}
