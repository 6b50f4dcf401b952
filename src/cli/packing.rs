//! Makes a bundle of a command's files, with their sources and a view.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::inputs::{self, Gathered};
use super::messages::{Failure, report};
use super::opening::warn_for;
use super::options::Inputs;
use super::sources;
use crate::analysis::{Paths, ProfileKind};
use crate::demangle::distinct_endings;
use crate::ir::SourceFile;
use crate::share::bundle::{Bundle, Member};
use crate::view::view_of;
use crate::workspace::{
    COPY_SUFFIX, Snapshot, as_copy, choose_source, copy_name, of_bundle, read_bundle,
};
use crate::{Query, Weighting};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sources {
    Included,
    LeftOut,
}

pub(super) struct Packed {
    pub bundle: Bundle,
    /// How many of its files are sources.
    pub sources: usize,
}

pub(super) fn pack(inputs: &Inputs, query: &Query, sources: Sources) -> Result<Packed, Failure> {
    let mut gathered = inputs::gather(&inputs.files)?;
    let named = std::mem::take(&mut gathered.named_sources);
    let mut bundle = bundle_of(gathered)?;
    if Paths::from(inputs.matching) == Paths::Ignore {
        bundle.link.paths = Paths::Ignore;
    }
    // This refuses what the bundle's reader would, and `view_of` a name that the files lack.
    let workspace = of_bundle(bundle.clone())?;
    warn_for(&workspace, query);
    if workspace.run().profile_kind == ProfileKind::Nothing && !workspace.modules.is_empty() {
        report(
            "note",
            "none of the files is a profile; a program writes its own as it exits",
        );
    }
    let view = view_of(&workspace, query)?;
    if view.function.is_some() {
        (bundle.link.view, bundle.link.at) = (view, None);
        bundle.link.view.after = workspace.rewrite_count();
    } else if view.weighting != Weighting::default() {
        bundle.link.view.weighting = view.weighting;
    }
    let is_source = |it: &Member| workspace.sources.contains_key(&it.name);
    let mut texts = Vec::from_iter(bundle.files.extract_if(.., |it| is_source(it)));
    match sources {
        Sources::Included => complete(&mut texts, &workspace, &named),
        Sources::LeftOut => match workspace.all_modules().find(|it| it.embeds_source()) {
            Some(module) => return Err(Failure::EmbeddedSource(module.file.clone())),
            None => texts.clear(),
        },
    }
    let sources = texts.len();
    bundle.files.extend(texts);
    Ok(Packed { bundle, sources })
}

/// Drops the copies that are of code which has left the build, and adds from the disk what a checksum
/// vouches for. `named` has each file with the folder of the module that names it.
fn complete(texts: &mut Vec<Member>, snapshot: &Snapshot, named: &[(SourceFile, PathBuf)]) {
    if texts.iter().any(|it| as_copy(&it.name).is_some()) {
        let files = snapshot.all_modules().flat_map(|it| it.source_files());
        let wanted = HashSet::<_>::from_iter(files.map(|it| copy_name(&it)));
        texts.retain(|it| as_copy(&it.name).is_none_or(|copy| wanted.contains(&copy)));
    }
    let mut held = HashSet::<_>::from_iter(texts.iter().filter_map(|it| as_copy(&it.name)));
    for (file, folder) in named.iter().filter(|it| it.0.checksum.is_some()) {
        let is_open = || choose_source(&snapshot.sources, file).is_some_and(|it| !it.differs);
        if held.insert(copy_name(file)) && !is_open() {
            let beside = || sources::copy(file, &folder.join(&file.path));
            texts.extend(
                sources::copy(file, Path::new(&file.path))
                    .or_else(beside)
                    .map(member),
            );
        }
    }
}

fn member((name, bytes): (String, Vec<u8>)) -> Member {
    Member {
        name,
        is_baseline: false,
        bytes,
    }
}

/// A bundle among the files gives its own files, and the first gives its rewrites, view and steps.
fn bundle_of(Gathered { files, omitted, .. }: Gathered) -> Result<Bundle, Failure> {
    let (mut link, mut members, mut loose) = (None, Vec::new(), Vec::new());
    for (name, bytes) in files {
        if let Some(bundle) = read_bundle(&name, &bytes)? {
            link.get_or_insert(bundle.link);
            let counts = |it: &Member| !omitted.contains(&format!("{name}/{}", it.name));
            members.extend(bundle.files.into_iter().filter(counts));
        } else if let Some(copy) = as_copy(&name) {
            let suffix = if name.ends_with(COPY_SUFFIX) {
                COPY_SUFFIX
            } else {
                ""
            };
            members.push(member((copy + suffix, bytes)));
        } else {
            loose.push((name, bytes));
        }
    }
    let (paths, contents): (Vec<_>, Vec<_>) = loose.into_iter().unzip();
    let names = distinct_endings(&Vec::from_iter(paths.iter().map(|path| &**path)));
    members.extend(
        names
            .into_iter()
            .map(str::to_owned)
            .zip(contents)
            .map(member),
    );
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
