//! What the command says on standard error: why it failed, and what to bear in mind.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::progress;
use super::tables::printable;
use crate::share::Flaw;

const MOST_MESSAGES: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Workspace(#[from] crate::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: the file is over the limit of 4 GiB", .0.display())]
    TooLarge(PathBuf),
    #[error("a bundle of these files {0}")]
    Bundle(Flaw),
    #[error("{}", .0.in_link())]
    Link(Flaw),
    #[error("{path}: not overwritten, as {1}", path = .0.display())]
    Overwrite(PathBuf, &'static str),
    #[error("{}: this command writes {offers}, and not .{extension}", path.display())]
    Extension {
        path: PathBuf,
        extension: String,
        offers: String,
    },
    #[error("the profile does not match")]
    Mismatch,
    #[error(
        "this irheat was built without its page. To get one that has it, run `./x install` in irheat's source tree, or download a release"
    )]
    NoPage,
    #[error("the files are too large for one HTML file; write a bundle")]
    TooLargeForPage,
    #[error(
        "{0} holds its source text, so that cannot be left out; compile without -gembed-source"
    )]
    EmbeddedSource(String),
    #[error("there is no {} here. Name the files, or build first, as with `irheat cc -- clang -O2 app.c -o app && ./app` or `irheat cargo run --release`", .0.display())]
    NoFolder(PathBuf),
    #[error("cannot serve the page: {0}")]
    Serve(io::Error),
}

impl Failure {
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let path = path.to_owned();
        move |cause| Self::File { path, cause }
    }
}

pub fn report(level: &str, message: &str) {
    // There is nowhere left to report that this failed.
    progress::suspend(|| _ = writeln!(io::stderr(), "irheat: {level}: {}", printable(message)));
}

pub fn warn(warnings: &[String]) {
    report_some("warning", warnings);
}

pub fn note(notes: &[String]) {
    report_some("note", notes);
}

fn report_some(level: &str, messages: &[String]) {
    for message in messages.iter().take(MOST_MESSAGES) {
        report(level, message);
    }
    if let more @ 1.. = messages.len().saturating_sub(MOST_MESSAGES) {
        report(level, &format!("and {more} more"));
    }
}
