//! Tells a file's kind from its content, and reads it.

use std::borrow::Cow;
use std::path::Path;

use super::{Error, containers, read_bundle};
use crate::ir::{self, Module, Text};
use crate::profile::classic::{self, Classic, ReadError};
use crate::profile::{self, OtherKind, Profile};
use crate::share::bundle::{Bundle, is_zip};
use crate::share::inflate::gunzip;
use crate::syntax::SyntaxError;

/// Source text has no mark of its own, so it alone goes by its name.
const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ cppm h hh hpp hxx h++ inc inl ipp tcc def \
                                 m mm cu cuh cl hip rs swift zig d f f90 jl";

const ZIP: &str = "this is a zip archive, and not a bundle; unpack it";
const EXPECTED: &str = "expected LLVM IR or bitcode, a classic profile (.profdata, .profraw or \
                        .proftext), or a contextual one (bitstream, YAML or JSON)";
const NEVER_WRITTEN: &str = "the file is empty; a program leaves its profile so when it crashes, \
                             is killed, calls `_exit` or is still running";

/// A file that is read, and in no workspace yet.
pub(crate) enum Parsed {
    Bundle(Bundle),
    Single(Content),
}

impl Parsed {
    pub(crate) fn new(name: &str, bytes: Cow<[u8]>) -> Result<Self, Error> {
        match read_bundle(name, &bytes)? {
            Some(bundle) => Ok(Self::Bundle(bundle)),
            None => read(name, bytes).map(Self::Single),
        }
    }
}

pub(crate) enum Content {
    Ir(Vec<Module>),
    Profile(Profile),
    Source(String),
}

/// Given the bytes to keep, it makes no copy of IR.
pub(super) fn read(name: &str, file: Cow<[u8]>) -> Result<Content, Error> {
    let file = gunzip(file).map_err(|flaw| Error::new(format!("{name}: this gzip file {flaw}")))?;
    let bytes = &*file;
    if profile::is_bitstream(bytes) {
        let profile = profile::read_bitstream(bytes).map(Content::Profile);
        return profile.map_err(|cause| Error::at_byte(name, &cause));
    }
    if classic::is_binary(bytes) {
        let place = |cause: &_| Error::at_byte(name, cause);
        return classic_content(name, classic::read_binary(bytes), place);
    }
    if let Some(kind) = OtherKind::of_binary(bytes) {
        return Err(Error::unusable(name, &kind.to_string()));
    }
    if let Some(modules) = containers::read(name, bytes) {
        return modules.map(Content::Ir);
    }
    if is_zip(bytes) {
        return Err(Error::foreign(name, ZIP));
    }
    let mut text = Text::decode(file.into_owned());
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        // Among other line ends, a lone CR is how a build tool rewrites its line of progress.
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        text = text.replace(line_end, "\n").into();
    }
    if classic::is_text(&text) {
        let place = |cause: &_| Error::at_line(name, &text, cause);
        return classic_content(name, classic::read_text(&text), place);
    }
    let content = if profile::is_text(&text) {
        Some(profile::read_text(&text).map(Content::Profile))
    } else {
        ir::is_ir(&text).then(|| ir::open_modules(name, &text).map(Content::Ir))
    };
    match content {
        Some(Ok(content)) => Ok(content),
        _ if is_source(name) => Ok(Content::Source(text.to_string())),
        Some(Err(cause)) => Err(Error::at_line(name, &text, &cause)),
        None => Err(refusal(name, &text)),
    }
}

fn classic_content(
    name: &str,
    read: Result<Classic, ReadError>,
    place: impl FnOnce(&SyntaxError) -> Error,
) -> Result<Content, Error> {
    match read {
        Ok(classic) => Ok(Content::Profile(classic.into())),
        Err(ReadError::Syntax(cause)) => Err(place(&cause)),
        Err(ReadError::OtherKind(kind)) => Err(Error::unusable(name, &kind.to_string())),
    }
}

/// For a text that no reader takes.
fn refusal(name: &str, text: &str) -> Error {
    match (OtherKind::of_text(text), text.trim_start().lines().next()) {
        (Some(kind), _) => Error::unusable(name, &kind.to_string()),
        (None, Some(line)) => Error::foreign(
            name,
            &format!("{EXPECTED}, found `{}`", profile::excerpt(line)),
        ),
        (None, None) if name.ends_with(".profraw") => Error::unusable(name, NEVER_WRITTEN),
        (None, None) => Error::foreign(name, "the file is empty"),
    }
}

fn is_source(name: &str) -> bool {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    Path::new(name).extension().is_some_and(|extension| {
        (SOURCE_EXTENSIONS.split(' ')).any(|known| extension.eq_ignore_ascii_case(known))
    })
}
