//! Reads the files that a command line names, and writes its output.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Failure;
use super::arguments::Output;

pub(super) const STANDARD_OUTPUT: Output = Output { path: None };

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    // Offsets into a file have 32 bits.
    if fs::metadata(path).is_ok_and(|it| it.len() > u32::MAX.into()) {
        return Err(Failure::TooLarge(path.to_owned()));
    }
    fs::read(path).map_err(|cause| Failure::File {
        path: path.to_owned(),
        cause,
    })
}

impl Output {
    /// Refuses to overwrite an input.
    pub(super) fn spare(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        let whole = |path: &PathBuf| path.canonicalize().ok().filter(|whole| whole.is_file());
        let target = self.path.as_ref().and_then(whole);
        match inputs
            .iter()
            .find(|input| target.is_some() && whole(input) == target)
        {
            Some(input) => Err(Failure::Overwrite(input.clone(), "it is one of the inputs")),
            None => Ok(()),
        }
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
        let path = self.path.as_deref().filter(|&path| path != Path::new("-"));
        let write = || {
            let mut out = BufWriter::<Box<dyn Write>>::with_capacity(
                1 << 17,
                match path {
                    Some(path) => Box::new(File::create(path)?),
                    None => Box::new(io::stdout().lock()),
                },
            );
            fill(&mut out)?;
            out.flush()
        };
        write().map_err(|cause| Failure::File {
            path: path.unwrap_or(Path::new("standard output")).to_owned(),
            cause,
        })
    }
}
