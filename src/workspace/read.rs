//! Tells a file's kind from its content, and reads it.

use std::borrow::Cow;
use std::path::Path;

use super::{Error, containers, read_bundle};
use crate::ir::{self, Module, Text};
use crate::profile::classic::{self, Classic, ReadError};
use crate::profile::{self, Encoding, Format, OtherKind, Profile};
use crate::share::bundle::{Bundle, is_zip};
use crate::share::inflate::{gunzip, is_gzip};
use crate::syntax::SyntaxError;

/// Source text has no mark of its own, so it alone goes by its name.
const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ cppm h hh hpp hxx h++ inc inl ipp tcc def \
                                 m mm cu cuh cl hip rs swift zig d f f90 jl";

/// A file with such a name was meant to be read, so it is never passed over in silence.
const INPUT_EXTENSIONS: &str = "ll bc profraw profdata proftext ctxprofdata";
/// So was one of these if it is empty, or if its name speaks of a profile.
const DATA_EXTENSIONS: &str = "json yaml yml";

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

#[derive(Debug)]
pub(crate) enum Content {
    Ir(Vec<Module>),
    Profile(Profile),
    Source(String),
}

/// Given the bytes to keep, it makes no copy of IR.
pub(super) fn read(name: &str, file: Cow<[u8]>) -> Result<Content, Error> {
    let is_compressed = is_gzip(&file);
    let in_format = |encoding, profile: Profile| {
        Content::Profile(profile.with_format(Format {
            encoding,
            is_compressed,
        }))
    };
    let file = gunzip(file).map_err(|flaw| Error::new(format!("{name}: this gzip file {flaw}")))?;
    let bytes = &*file;
    if profile::is_bitstream(bytes) {
        let profile = profile::read_bitstream(bytes).map(|it| in_format(Encoding::Bitstream, it));
        return profile.map_err(|cause| Error::at_byte(name, &cause));
    }
    if classic::is_binary(bytes) {
        let place = |cause: &_| Error::at_byte(name, cause);
        let profile = classic_profile(name, classic::read_binary(bytes), place)?;
        return Ok(in_format(Encoding::of_binary(bytes), profile));
    }
    if let Some(kind) = OtherKind::of_binary(bytes) {
        return Err(Error::unusable(name, &kind.to_string()));
    }
    if let Some(modules) = containers::read(name, bytes) {
        return modules.map(Content::Ir).map_err(Error::into_unusable);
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
        let profile = classic_profile(name, classic::read_text(&text), place)?;
        return Ok(in_format(Encoding::Text, profile));
    }
    let is_profile = profile::is_text(&text);
    let content = if is_profile {
        Some(profile::read_text(&text).map(|it| in_format(Encoding::of_contextual_text(&text), it)))
    } else {
        ir::is_ir(&text).then(|| ir::open_modules(name, &text).map(Content::Ir))
    };
    match content {
        Some(Ok(content)) => Ok(content),
        _ if is_source(name) => Ok(Content::Source(text.to_string())),
        Some(Err(cause)) if is_profile => Err(Error::at_line(name, &text, &cause)),
        Some(Err(cause)) => Err(Error::at_line(name, &text, &cause).into_unusable()),
        None => Err(refusal(name, &text)),
    }
}

fn classic_profile(
    name: &str,
    read: Result<Classic, ReadError>,
    place: impl FnOnce(&SyntaxError) -> Error,
) -> Result<Profile, Error> {
    match read {
        Ok(classic) => Ok(classic.into()),
        Err(ReadError::Syntax(cause)) => Err(place(&cause)),
        Err(ReadError::OtherKind(kind)) => Err(Error::unusable(name, &kind.to_string())),
    }
}

/// For a text that no reader takes.
fn refusal(name: &str, text: &str) -> Error {
    if let Some(kind) = OtherKind::of_text(text) {
        return Error::unusable(name, &kind.to_string());
    }
    let first = text.trim_start().lines().next();
    let is_meant =
        is_named_as_input(name) || (first.is_none() && has_extension(name, DATA_EXTENSIONS));
    let error = is_meant
        .then(|| text.find("error: ").or_else(|| text.find("error[")))
        .flatten();
    let error = error.and_then(|at| text[at..].lines().next());
    let explanation = match (first, error) {
        (None, _) if has_extension(name, "profraw") => NEVER_WRITTEN.to_owned(),
        (None, _) => "the file is empty".to_owned(),
        (_, Some(line)) => format!(
            "expected IR or a profile, found only a tool's messages: `{}`",
            profile::excerpt(line)
        ),
        (Some(line), None) => format!("{EXPECTED}, found `{}`", profile::excerpt(line)),
    };
    match is_meant {
        true => Error::unusable(name, &explanation),
        false => Error::foreign(name, &explanation),
    }
}

/// Whether the name is one that a module or a profile would have.
pub(crate) fn is_named_as_input(name: &str) -> bool {
    let own_name = Path::new(name).file_name().unwrap_or_default();
    has_extension(name, INPUT_EXTENSIONS)
        || (has_extension(name, DATA_EXTENSIONS) && own_name.to_string_lossy().contains("prof"))
}

fn is_source(name: &str) -> bool {
    has_extension(name, SOURCE_EXTENSIONS)
}

fn has_extension(name: &str, extensions: &str) -> bool {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    Path::new(name).extension().is_some_and(|extension| {
        (extensions.split(' ')).any(|known| extension.eq_ignore_ascii_case(known))
    })
}
