//! Finds the profiles in a build's folder, whatever their names and formats.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::ledger::TAG_LENGTH;
use crate::ir::Text;
use crate::profile::{self, instr};
use crate::share::inflate;
use crate::workspace::as_copy;

/// All that a reader of `root` would add to the next run, by their paths from there. A folder below
/// it that has modules of its own holds another build, and keeps its profiles.
pub(super) fn find(root: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut folders, mut profiles) = (vec![PathBuf::new()], Vec::new());
    while let Some(folder) = folders.pop() {
        let (mut inner, mut files, mut has_modules) = (Vec::new(), Vec::new(), false);
        let entries = match fs::read_dir(root.join(&folder)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
            entries => entries?,
        };
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name();
            match name.to_string_lossy() {
                text if text.starts_with('.')
                    || as_copy(&folder.join(&name).to_string_lossy()).is_some() => {}
                text if tag_of_module(&text).is_some() => has_modules = true,
                _ if entry.file_type().is_ok_and(|it| it.is_dir()) => {
                    inner.push(folder.join(&name))
                }
                _ => files.push(folder.join(&name)),
            }
        }
        if folder.as_os_str().is_empty() || !has_modules {
            folders.extend(inner);
            profiles.extend(files.into_iter().filter(|it| is_profile(&root.join(it))));
        }
    }
    Ok(profiles)
}

/// A `.profraw` is still empty while its program runs.
fn is_profile(path: &Path) -> bool {
    path.is_file()
        && (path.extension().is_some_and(|it| it == "profraw")
            || File::open(path)
                .map(inflate::head)
                .is_ok_and(starts_like_a_profile))
}

fn starts_like_a_profile(head: Vec<u8>) -> bool {
    if are_samples(&head) || instr::is_binary(&head) || profile::ctx::is_bitstream(&head) {
        return true;
    }
    let text = Text::decode(head);
    // An empty list or mapping passes for a profile, but holds no counts and may be anything.
    instr::is_text(&text) || profile::ctx::is_text(&text) && text.contains(':')
}

pub(super) fn are_samples(head: &[u8]) -> bool {
    profile::sample::is_binary(head) || profile::sample::is_text(head)
}

pub(super) const REMARKS_ENDING: &str = ".opt.yaml";
pub(super) const PASSES_ENDING: &str = ".passes.log";

/// `None` unless the wrapper could have given a module, its remarks or its passes this name.
pub(super) fn tag_of_module(name: &str) -> Option<&str> {
    let (_, tag) = name
        .strip_suffix(".ll")
        .or(name.strip_suffix(REMARKS_ENDING))
        .or(name.strip_suffix(PASSES_ENDING))?
        .rsplit_once('.')?;
    (tag.len() == TAG_LENGTH && tag.bytes().all(|it| it.is_ascii_hexdigit())).then_some(tag)
}
