//! Gathers the files that a command line names into a bundle.

use std::path::{Path, PathBuf};

use super::{Failure, distinct, read};
use crate::share::bundle::{Bundle, Member};
use crate::workspace::read_bundle;

/// A bundle among the files gives its own files, and the first gives its view and steps.
pub(super) fn gather(files: &[PathBuf]) -> Result<Bundle, Failure> {
    let (mut link, mut members) = (None, Vec::<Member>::new());
    let mut loose = Vec::new();
    for path in distinct(files) {
        let bytes = read(path)?;
        match read_bundle(&path.to_string_lossy(), &bytes)? {
            Some(bundle) => {
                link.get_or_insert(bundle.link);
                members.extend(bundle.files);
            }
            None => loose.push((path.canonicalize().unwrap_or(path.into()), bytes)),
        }
    }
    // The folders above all the files would tell others only how this machine is laid out.
    let holds_all = |folder: &&Path| loose.iter().all(|(path, _)| path.starts_with(folder));
    let above = loose
        .first()
        .and_then(|(path, _)| path.ancestors().skip(1).find(holds_all));
    let above = above.map_or_else(PathBuf::new, Path::to_owned);
    members.extend(loose.into_iter().map(|(path, bytes)| {
        let steps = path.strip_prefix(&above).unwrap_or(&path).iter();
        Member {
            name: Vec::from_iter(steps.map(|step| step.to_string_lossy())).join("/"),
            is_baseline: false,
            bytes,
        }
    }));
    let mut bundle = Bundle {
        link: link.unwrap_or_default(),
        files: Vec::new(),
    };
    for mut member in members {
        // A file would replace an earlier one of its name.
        if bundle.files.iter().any(|old| old.name == member.name) {
            member.name = format!("{}/{}", bundle.files.len() + 1, member.name);
        }
        bundle.files.push(member);
    }
    Ok(bundle)
}
