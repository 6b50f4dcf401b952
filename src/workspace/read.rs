//! Tells a file's kind from its content, and reads it.

use std::borrow::Cow;
use std::sync::Arc;

use super::archives::{Entry, is_archive, read_archive};
use super::error::Error;
use super::screening::{DATA_EXTENSIONS, has_extension, is_named_as_input, is_source, seems_meant};
use super::source_files::COPY_SUFFIX;
use super::{containers, read_bundle};
use crate::ir::{self, Module, Text};
use crate::profile::instr::{self, InstrProfile, ReadError};
use crate::profile::sample::{self, SampleProfile};
use crate::profile::{self, Encoding, Format, OtherKind, Profile};
use crate::remarks::{self, Remarks};
use crate::share::bundle::Bundle;
use crate::share::inflate::{self, Compression, decompress};
use crate::syntax::SyntaxError;

const NESTED: &str = "this is an archive inside another; unpack it";
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/";
const NOT_FETCHED: &str = "this is a Git LFS pointer, and not the file that it stands for; run \
                           `git lfs pull`";
const OTHER_COMPRESSION: &str = "only gzip, xz and zstd are unpacked; unpack this file first";
/// Those of bzip2, LZ4 and 7-Zip.
const OTHER_MAGICS: [&[u8]; 3] = [b"BZh", b"\x04\x22\x4d\x18", b"7z\xbc\xaf"];
const EXPECTED: &str = "expected LLVM IR or bitcode, a classic profile (.profdata, .profraw or \
                        .proftext), a contextual one (bitstream, YAML or JSON), or a sample profile";
const NEVER_WRITTEN: &str = "the file is empty; a program leaves its profile so when it crashes, \
                             is killed, calls `_exit` or is still running";

/// A file that is read, and in no workspace yet.
pub(crate) enum Parsed {
    Bundle(Box<Bundle>),
    Archive(Vec<Entry>),
    Single(Content),
}

impl Parsed {
    pub(crate) fn new(name: &str, bytes: Cow<[u8]>) -> Result<Self, Error> {
        if let Some(bundle) = read_bundle(name, &bytes)? {
            Ok(Self::Bundle(Box::new(bundle)))
        } else if let Some(entries) = read_archive(name, &bytes)? {
            Ok(Self::Archive(entries))
        } else {
            read(name, bytes).map(Self::Single)
        }
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    Ir(Vec<Module>),
    Profile(Arc<Profile>),
    Source(String),
    Remarks(Remarks),
}

/// For a file that came with others. An empty list or mapping passes for a profile, but may be
/// anything.
pub(crate) fn read_found(name: &str, file: Cow<[u8]>) -> Result<Content, Error> {
    match read(name, file)? {
        Content::Profile(profile) if *profile == Profile::default() && !is_named_as_input(name) => {
            Err(Error::foreign(name, "this holds no counts"))
        }
        content => Ok(content),
    }
}

/// Given the bytes to keep, it makes no copy of IR.
pub(crate) fn read(name: &str, file: Cow<[u8]>) -> Result<Content, Error> {
    if name.ends_with(COPY_SUFFIX) {
        return Ok(Content::Source(
            with_plain_line_ends(file.into_owned()).to_string(),
        ));
    }
    let compression = Compression::of(&file);
    let in_format = |encoding, profile: Profile| {
        Content::Profile(Arc::new(profile.with_format(Format {
            encoding,
            is_compressed: compression.is_some(),
        })))
    };
    let file = match compression {
        Some(compression) => unpack(name, &file, compression)?.into(),
        None => file,
    };
    if sample::is_binary(&file) || sample::is_text(&file) {
        return sample_profile(name, file.into_owned())
            .map(|(encoding, it)| in_format(encoding, it));
    }
    let bytes = &*file;
    if profile::ctx::is_bitstream(bytes) {
        let profile = profile::ctx::read_bitstream(bytes)
            .map(|it| in_format(Encoding::Bitstream, Profile::Contextual(it)));
        return profile.map_err(|cause| Error::at_byte(name, &cause));
    }
    if remarks::is_bitstream(bytes) {
        let read = remarks::read_bitstream(bytes).map(Content::Remarks);
        return read.map_err(|cause| Error::at_byte(name, &cause).into_unusable());
    }
    if instr::is_binary(bytes) {
        let place = |cause: &_| Error::at_byte(name, cause);
        let profile = classic_profile(name, instr::read_binary(bytes), place)?;
        return Ok(in_format(Encoding::of_binary(bytes), profile));
    }
    if let Some(kind) = OtherKind::of_binary(bytes) {
        return Err(Error::unusable(name, &kind.to_string()));
    }
    if let Some(modules) = containers::read(name, bytes) {
        return modules.map(Content::Ir).map_err(Error::into_unusable);
    }
    if is_archive(bytes) {
        return Err(Error::packed(name, NESTED));
    } else if bytes.starts_with(LFS_POINTER.as_bytes()) {
        let is_meant = is_named_as_input(name) || is_source(name);
        return Err(Error::unread(name, NOT_FETCHED, is_meant));
    } else if OTHER_MAGICS.iter().any(|it| bytes.starts_with(it)) {
        return Err(Error::unread(
            name,
            OTHER_COMPRESSION,
            is_named_as_input(name),
        ));
    }
    let text = with_plain_line_ends(file.into_owned());
    if remarks::is_yaml(&text) {
        let read = remarks::read_yaml(&text).map(Content::Remarks);
        return read.map_err(|cause| Error::at_line(name, &text, &cause).into_unusable());
    }
    if instr::is_text(&text) {
        let place = |cause: &_| Error::at_line(name, &text, cause);
        let profile = classic_profile(name, instr::read_text(&text), place)?;
        return Ok(in_format(Encoding::Text, profile));
    }
    // It was UTF-16, say, or is damaged from its second line on.
    if sample::is_text(text.as_bytes())
        || sample::starts_with_heading(text.as_bytes()) && is_named_as_samples(name)
    {
        return sample_profile(name, text.as_bytes().to_vec())
            .map(|(encoding, it)| in_format(encoding, it));
    }
    let is_profile = profile::ctx::is_text(&text);
    let content = if is_profile {
        Some(
            profile::ctx::read_text(&text)
                .map(|it| in_format(Encoding::of_contextual_text(&text), Profile::Contextual(it))),
        )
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

pub(crate) fn with_plain_line_ends(bytes: Vec<u8>) -> Text {
    let mut text = Text::decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        // Among other line ends, a lone CR is how a build tool rewrites its line of progress.
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        text = text.replace(line_end, "\n").into();
    }
    text
}

fn unpack(name: &str, bytes: &[u8], compression: Compression) -> Result<Vec<u8>, Error> {
    decompress(bytes).map(Cow::into_owned).map_err(|flaw| {
        let explanation = format!("this {} file {flaw}", compression.name());
        Error::unread(name, &explanation, seems_meant(name, &inflate::head(bytes)))
    })
}

fn classic_profile(
    name: &str,
    read: Result<InstrProfile, ReadError>,
    place: impl FnOnce(&SyntaxError) -> Error,
) -> Result<Profile, Error> {
    match read {
        Ok(classic) => Ok(Profile::Classic(classic)),
        Err(ReadError::Syntax(cause)) => Err(place(&cause)),
        Err(ReadError::OtherKind(kind)) => Err(Error::unusable(name, &kind.to_string())),
    }
}

fn sample_profile(name: &str, bytes: Vec<u8>) -> Result<(Encoding, Profile), Error> {
    let (is_binary, bytes) = (sample::is_binary(&bytes), Arc::new(bytes));
    match SampleProfile::read(Arc::clone(&bytes)) {
        Ok(samples) if is_binary => Ok((Encoding::Indexed, Profile::Sample(samples))),
        Ok(samples) => Ok((Encoding::Text, Profile::Sample(samples))),
        Err(cause) if is_binary => Err(Error::at_byte(name, &cause)),
        Err(cause) => Err(Error::at_line_of_bytes(name, &bytes, &cause)),
    }
}

/// Other tools call their files `.prof` too, so that name alone does not make one an input.
fn is_named_as_samples(name: &str) -> bool {
    is_named_as_input(name) || has_extension(name, "prof")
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
    Error::unread(name, &explanation, is_meant)
}
