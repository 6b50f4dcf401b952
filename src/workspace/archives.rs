//! Opens a tar or zip archive as the folder that it was made from.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::error::{Error, fault};
use crate::lean::require_whole;
use crate::share::Flaw;
use crate::share::bundle::is_zip;
use crate::share::inflate::{self, MOST_BYTES, charge, decompress, read_sized};

/// A file's path in its archive, and its content.
pub type Entry = (String, Vec<u8>);

/// `head` is the start of a file's content.
pub(crate) fn is_archive(head: &[u8]) -> bool {
    is_zip(head) || head.get(257..262) == Some(b"ustar")
}

/// The files in order of path, less the hidden ones. `None` if this is no archive.
pub fn read_archive(name: &str, bytes: &[u8]) -> Result<Option<Vec<Entry>>, Error> {
    let head = inflate::head(bytes);
    if !is_archive(&head) {
        return Ok(None);
    }
    require_whole();
    let mut entries = Entries {
        found: Vec::new(),
        room: MOST_BYTES,
    };
    let read = match is_zip(&head) {
        true => entries.add_zip(bytes),
        false => entries.add_tar(bytes),
    };
    read.map_err(|flaw| fault!("{name}: this archive {flaw}"))?;
    // A later entry of a path replaces an earlier one.
    entries.found.reverse();
    entries.found.sort_by(|a, b| a.0.cmp(&b.0));
    entries.found.dedup_by(|a, b| a.0 == b.0);
    Ok(Some(entries.found))
}

struct Entries {
    found: Vec<Entry>,
    room: u64,
}

impl Entries {
    fn add_zip(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        let damaged = |error: zip::result::ZipError| Flaw::Damaged(error.to_string());
        let mut zip = ZipArchive::new(Cursor::new(decompress(bytes)?)).map_err(damaged)?;
        for index in 0..zip.len() {
            let file = zip.by_index(index).map_err(damaged)?;
            if file.is_file() {
                let path = String::from_utf8_lossy(file.name_raw()).into_owned();
                self.add(&path, file.size(), file)?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        // What is passed over must be unpacked too, so it counts toward the limit.
        charge(&mut { MOST_BYTES }, bytes)?;
        let mut archive = tar::Archive::new(inflate::unpacked(bytes));
        for entry in archive.entries()? {
            let entry = entry?;
            if entry.header().entry_type().is_file() {
                let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                self.add(&path, entry.size(), entry)?;
            }
        }
        // A cut between two files shows only in the missing end, and damage only in the checksum.
        match std::io::copy(&mut archive.into_inner(), &mut std::io::sink())? {
            0 => Err(Flaw::CutShort),
            _ => Ok(()),
        }
    }

    fn add(&mut self, path: &str, size: u64, content: impl Read) -> Result<(), Flaw> {
        let steps = path.split(['/', '\\']);
        let steps = Vec::from_iter(steps.filter(|it| !matches!(*it, "" | "." | "..")));
        if steps.iter().any(|it| it.starts_with('.')) {
            return Ok(());
        } else if size > self.room {
            return Err(Flaw::TooLarge(MOST_BYTES));
        }
        let bytes = read_sized(content, size)?;
        if (bytes.len() as u64) < size {
            return Err(Flaw::CutShort);
        }
        charge(&mut self.room, &bytes)?;
        self.found.push((steps.join("/"), bytes));
        Ok(())
    }
}
