//! Reads the sources that debug info names from this machine's disk.

use std::fs;
use std::path::Path;

use crate::ir::SourceFile;
use crate::workspace::{COPY_SUFFIX, Content, copy_name, is_source, read};

const MOST_BYTES: u64 = 64 << 20;

/// The name and the content of a copy, if `path` holds the file that was compiled. Where no checksum
/// can tell, it must be named like a source, as `#line` can name any file.
pub(super) fn copy(file: &SourceFile, path: &Path) -> Option<(String, Vec<u8>)> {
    path.metadata()
        .ok()
        .filter(|it| it.is_file() && it.len() <= MOST_BYTES)?;
    let bytes = fs::read(path).ok()?;
    let is_it = file
        .checksum
        .map_or(is_source(&file.path), |it| it.fits(&bytes));
    let name = is_it.then(|| copy_name(file))?;
    Some(match read(&name, (&bytes).into()) {
        Ok(Content::Source(_)) => (name, bytes),
        _ => (name + COPY_SUFFIX, bytes),
    })
}
