//! Where a command's answer goes. No input is overwritten, and a failure leaves the old file whole.

mod draft;
mod extension;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::messages::Failure;
use super::{inputs, progress};
use draft::Draft;
pub(super) use extension::Holding;

pub(super) const STANDARD_OUTPUT: Output = Output { path: None };

#[derive(Debug, Args)]
pub struct Output {
    /// Write to this file, not to standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

/// Output that is complete, and has not yet taken its file's place.
pub(super) struct Written<'a> {
    output: &'a Output,
    draft: Option<Draft>,
}

impl Output {
    fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The first of these that the file's name allows.
    pub(super) fn choose(&self, choices: &[Holding]) -> Result<Holding, Failure> {
        match self.file() {
            Some(path) => extension::choose(path, choices),
            None => Ok(choices[0]),
        }
    }

    /// As [`Self::choose`], and refuses to overwrite an input.
    pub(super) fn check(
        &self,
        choices: &[Holding],
        inputs: &[PathBuf],
    ) -> Result<Holding, Failure> {
        if let Some(path) = self.file().filter(|it| it.is_file())
            && inputs::reads(inputs, path)
        {
            return Err(Failure::Overwrite(path.into(), "it is one of the inputs"));
        }
        self.choose(choices)
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let place = |output: &Self| output.file().map(draft::place);
        place(self) == place(other)
    }

    pub(super) fn print(&self, text: &str) -> Result<(), Failure> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    pub(super) fn print_json(&self, value: &impl Serialize) -> Result<(), Failure> {
        self.write(|out| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        })
    }

    pub(super) fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.prepare(fill)?.commit()
    }

    /// For files that belong together: none is replaced until all are written.
    pub(super) fn prepare(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Written<'_>, Failure> {
        let write = || {
            // The file may be the terminal.
            if self.file().is_none_or(|it| it.exists() && !it.is_file()) {
                progress::finish();
            }
            let Some(path) = self.file() else {
                return buffered(&mut io::stdout().lock(), fill).map(|()| None);
            };
            let mut draft = Draft::new(path)?;
            if extension::is_gzip(path) {
                let mut encoder = GzEncoder::new(draft.file(), Compression::default());
                buffered(&mut encoder, fill)?;
                encoder.finish()?;
            } else {
                buffered(draft.file(), fill)?;
            }
            Ok(Some(draft))
        };
        Ok(Written {
            output: self,
            draft: write().map_err(|cause| self.failure(cause))?,
        })
    }

    fn failure(&self, cause: io::Error) -> Failure {
        let path = self.file().unwrap_or(Path::new("standard output")).into();
        Failure::File { path, cause }
    }
}

impl Written<'_> {
    pub(super) fn commit(self) -> Result<(), Failure> {
        progress::finish();
        (self.draft.map_or(Ok(()), Draft::commit)).map_err(|cause| self.output.failure(cause))
    }
}

fn buffered(
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 17, out);
    fill(&mut out)?;
    out.flush()
}
