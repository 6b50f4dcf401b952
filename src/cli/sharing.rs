//! The commands that make a link and a bundle.

use std::collections::HashSet;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::inputs;
use super::messages::{Failure, report};
use super::opening::{open_for, warn_for};
use super::options::Inputs;
use super::output::{Holding, Output, STANDARD_OUTPUT};
use crate::analysis::Paths;
use crate::demangle::distinct_endings;
use crate::share::Link;
use crate::share::bundle::{Bundle, Member, is_only_a_bundle};
use crate::share::excerpt::COMFORTABLE_LENGTH;
use crate::share::inflate::decompress;
use crate::view::Sharing;
use crate::workspace::read_bundle;
use crate::{Query, Weighting, Workspace};

pub(super) fn link(
    inputs: &Inputs,
    query: &Query,
    note: Option<String>,
    sharing: &Sharing,
) -> Result<(), Failure> {
    let workspace = open_for(query, inputs)?;
    let mut link = Link::from(workspace.view(query)?);
    link.view.note = note.filter(|note| !note.is_empty());
    let url = workspace.share(&link, sharing)?.url;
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

pub(super) fn bundle(inputs: &Inputs, query: &Query, output: PathBuf) -> Result<(), Failure> {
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
    let workspace = Workspace::of_bundle(bundle.clone())?;
    warn_for(&workspace, query);
    let view = workspace.view(query)?;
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
