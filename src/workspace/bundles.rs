//! Opens a bundle or an archive as the folder of files that it is.

use super::archives::Entry;
use super::error::{Error, fault};
use super::files::{Files, Side};
use super::host::Workspace;
use super::read::{Content, read, read_found};
use super::replay::Replay;
use super::screening::screen;
use super::summing::{Arrival, Claim};
use crate::analysis::Paths;
use crate::share::bundle::{Bundle, is_bundle_start, is_zip};
use crate::share::{Flaw, inflate};

/// `None` if the file is of another kind.
pub fn read_bundle(name: &str, bytes: &[u8]) -> Result<Option<Bundle>, Error> {
    let head = inflate::head(bytes);
    let (is_bundle, lost) = (
        is_bundle_start(&head),
        "its list of files lacks the manifest",
    );
    let read = || match is_zip(&head) {
        // As a plain archive it would open, with its baseline summed in.
        true => match Bundle::read(&inflate::decompress(bytes)?)? {
            None if is_bundle => Err(Flaw::Damaged(lost.to_owned())),
            bundle => Ok(bundle),
        },
        false => Ok(None),
    };
    let kind = if is_bundle { "bundle" } else { "zip file" };
    read().map_err(|flaw| fault!("{name}: this {kind} {flaw}"))
}

/// With the files under their own names, as the page has them.
pub fn of_bundle(bundle: Bundle) -> Result<Workspace, Error> {
    rewritten("the bundle", "", bundle)
}

/// Its files are called `name/FILE`, so that those of two bundles stay apart.
pub(super) fn with_bundle(open: &Files, name: &str, bundle: Bundle) -> Result<Files, Error> {
    let (mut next, folder) = (without(open, name)?, format!("{name}/"));
    match bundle.link.rewrites.is_empty() {
        true => add_members(&mut next, &folder, bundle)?,
        // By themselves, so that what the rewrites name does not depend on the other files.
        false => next.absorb(rewritten(name, &folder, bundle)?.clone())?,
    }
    Ok(next)
}

/// Files of other kinds are passed over, and so are profiles that restate others.
pub(super) fn with_archive(open: &Files, name: &str, entries: Vec<Entry>) -> Result<Files, Error> {
    let (mut next, mut profiles) = (without(open, name)?, Vec::new());
    for (path, bytes) in entries {
        let name = format!("{name}/{path}");
        let screened = screen(&name, &inflate::head(&bytes[..]));
        match screened.and_then(|()| read_found(&name, bytes.into())) {
            Ok(Content::Profile(profile)) => profiles.push(Arrival {
                name,
                profile,
                claim: Claim::Found,
            }),
            Ok(content) => next.insert(&name, Some(content), Side::Current)?,
            Err(error) if error.is_foreign() => {}
            Err(error) => return Err(error),
        }
    }
    next.current.add_once(&profiles)?;
    Ok(next)
}

/// A copy that lacks the file of this name, and whatever came out of it.
fn without(open: &Files, name: &str) -> Result<Files, Error> {
    let (mut next, folder) = (open.clone(), format!("{name}/"));
    let mut old = (open.names()).filter(|it| *it == name || it.starts_with(&folder));
    old.try_for_each(|it| next.close(it))?;
    next.replayed.remove(name);
    Ok(next)
}

fn rewritten(name: &str, folder: &str, bundle: Bundle) -> Result<Workspace, Error> {
    let (mut original, rewrites) = (Workspace::new(), bundle.link.rewrites.clone());
    add_members(original.files_mut(), folder, bundle)?;
    let replay = Replay::new(&original, &rewrites);
    let mut workspace = replay.workspace.unwrap_or(original);
    let replayed = &mut workspace.files_mut().replayed;
    replayed.insert(name.to_owned(), replay.record);
    Ok(workspace)
}

fn add_members(files: &mut Files, folder: &str, bundle: Bundle) -> Result<(), Error> {
    if bundle.link.paths == Paths::Ignore {
        files.paths = Paths::Ignore;
    }
    for file in bundle.files {
        let (name, side) = (format!("{folder}{}", file.name), Side::of(file.is_baseline));
        files.insert(&name, Some(read(&name, file.bytes.into())?), side)?;
    }
    Ok(())
}
