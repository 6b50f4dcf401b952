//! Tells a file's kind from its content, and reads it.

use std::path::Path;

use super::Error;
use crate::ir::{self, Module};
use crate::profile::{self, Profile};
use crate::share::inflate::gunzip;

/// Source text has no mark of its own, so it alone goes by its name.
const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ cppm h hh hpp hxx h++ inc inl ipp tcc def \
                                 m mm cu cuh cl hip rs swift zig d f f90 jl";

const BITCODE: &str = "this is LLVM bitcode; expected IR as text, which `llvm-dis` prints";
const CLASSIC: &str = "this is a classic instrumentation profile; expected a contextual one";
const ZIP: &str = "this is a zip archive, and not a bundle; unpack it";
const OTHER_KINDS: [(&[u8], &str); 6] = [
    (b"BC\xC0\xDE", BITCODE),
    (b"\xDE\xC0\x17\x0B", BITCODE),
    (b"\xFFlprofi\x81", CLASSIC),
    (b"\x81rforpl\xFF", CLASSIC),
    (b"PK\x03\x04", ZIP),
    (b"\x7FELF", "this is machine code; expected LLVM IR as text"),
];

pub(super) enum Content {
    Ir(Vec<Module>),
    Profile(Profile),
    Source(String),
}

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Content, Error> {
    let bytes =
        &*gunzip(bytes).map_err(|flaw| Error::new(format!("{name}: this gzip file {flaw}")))?;
    if profile::is_bitstream(bytes) {
        let profile = profile::read_bitstream(bytes).map(Content::Profile);
        return profile.map_err(|cause| Error::at_byte(name, &cause));
    }
    if let Some((_, kind)) = OTHER_KINDS
        .iter()
        .find(|(magic, _)| bytes.starts_with(magic))
    {
        return Err(Error::other_kind(name, kind));
    }
    let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n").into();
    }
    let content = if profile::is_text(&text) {
        Some(profile::read_text(&text).map(Content::Profile))
    } else {
        ir::is_ir(&text).then(|| ir::read_modules(name, &text).map(Content::Ir))
    };
    match content {
        Some(Ok(content)) => Ok(content),
        _ if is_source(name) => Ok(Content::Source(text.into_owned())),
        Some(Err(cause)) => Err(Error::at_line(name, &text, &cause)),
        None if text.trim().is_empty() => Err(Error::other_kind(name, "the file is empty")),
        None => Err(Error::other_kind(
            name,
            "expected LLVM IR as text, or a contextual profile as bitstream, YAML or JSON",
        )),
    }
}

fn is_source(name: &str) -> bool {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    Path::new(name).extension().is_some_and(|extension| {
        (SOURCE_EXTENSIONS.split(' ')).any(|known| extension.eq_ignore_ascii_case(known))
    })
}
