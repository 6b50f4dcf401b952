//! Tells a folder's inputs from its other files, by their names and their first bytes.

use std::path::Path;

use super::archives::is_archive;
use super::containers;
use super::error::Error;
use crate::ir::{self, Text};
use crate::profile::{self, OtherKind, instr};
use crate::remarks;
use crate::share::bundle::is_bundle_start;

/// Source text has no mark of its own, so it alone goes by its name.
const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ cppm h hh hpp hxx h++ inc inl ipp tcc def \
                                 m mm cu cuh cl hip rs swift zig d f f90 jl";
/// A file with such a name was meant to be read, so it is never passed over in silence.
const INPUT_EXTENSIONS: &str = "ll bc profraw profdata proftext ctxprofdata afdo";
/// So was one of these if it is empty, or if its name speaks of a profile.
pub(crate) const DATA_EXTENSIONS: &str = "json yaml yml";
const COMPRESSED_ENDINGS: [&str; 6] = [".gz", ".xz", ".zst", ".bz2", ".lz4", ".7z"];

/// For a file that was found in a folder or an archive, and whose content starts with `head`. An
/// error says that the rest of it need not be read.
pub(crate) fn screen(name: &str, head: &[u8]) -> Result<(), Error> {
    if is_bundle_start(head) {
        // One that was made from the folder would double every count.
        Err(Error::foreign(name, "this is a bundle"))
    } else if is_archive(head) {
        let explanation = "an archive among other files is not unpacked; open it by itself";
        Err(Error::packed(name, explanation))
    } else if is_named_as_input(name) || is_known_binary(head) || is_text(head) {
        Ok(())
    } else {
        Err(Error::foreign(name, "this is no IR, profile or source"))
    }
}

fn is_known_binary(head: &[u8]) -> bool {
    profile::ctx::is_bitstream(head)
        || remarks::is_bitstream(head)
        || instr::is_binary(head)
        || profile::sample::is_binary(head)
        || OtherKind::of_binary(head).is_some()
        || containers::may_hold_bitcode(head)
}

/// A log may hold a stray control character. In random bytes, one in nine is one.
fn is_text(head: &[u8]) -> bool {
    let is_stray = |it: &char| it.is_ascii_control() && !"\t\n\r\x08\x0c\x1b".contains(*it);
    Text::decode(head.to_vec()).chars().filter(is_stray).count() * 64 <= head.len()
}

/// Whether a file that cannot be read whole is one that its owner will want to hear of.
pub(crate) fn seems_meant(name: &str, head: &[u8]) -> bool {
    let text = Text::decode(head.to_vec());
    is_named_as_input(name)
        || is_known_binary(head)
        || has_extension(name, "log")
        || instr::is_text(&text)
        || profile::sample::is_text(text.as_bytes())
        || profile::ctx::is_text(&text) && !text.trim().is_empty()
        || ir::is_ir(&text)
}

/// Whether the name is one that a module or a profile would have.
pub(crate) fn is_named_as_input(name: &str) -> bool {
    let own_name = Path::new(name).file_name().unwrap_or_default();
    has_extension(name, INPUT_EXTENSIONS)
        || (has_extension(name, DATA_EXTENSIONS) && own_name.to_string_lossy().contains("prof"))
}

pub(crate) fn is_source(name: &str) -> bool {
    has_extension(name, SOURCE_EXTENSIONS)
}

pub(crate) fn has_extension(name: &str, extensions: &str) -> bool {
    let plain = COMPRESSED_ENDINGS
        .iter()
        .find_map(|it| name.strip_suffix(it));
    Path::new(plain.unwrap_or(name))
        .extension()
        .is_some_and(|extension| {
            (extensions.split(' ')).any(|known| extension.eq_ignore_ascii_case(known))
        })
}
