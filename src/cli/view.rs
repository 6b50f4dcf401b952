//! `irheat view`: runs the page's engine where it can be profiled, and its time, memory and stack capped.

use std::path::PathBuf;

use clap::Args;

use super::inputs;
use super::messages::Failure;
use super::output::STANDARD_OUTPUT;
use crate::analysis::Paths;
use crate::share::Link;
use crate::view::{Search, Viewer};

/// Print what the page is sent, as JSON, for each fragment in a file. Only for tests
#[derive(Debug, Args)]
#[command(hide = true)]
pub struct Arguments {
    /// Holds a link's fragment on each line
    fragments: PathBuf,
    files: Vec<PathBuf>,
    /// Leave out of the first view what the page gets only after it
    #[arg(long)]
    early: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut viewer = Viewer::from(inputs::open(&arguments.files, Paths::default())?);
    viewer.is_hasty = arguments.early;
    for fragment in String::from_utf8_lossy(&inputs::read(&arguments.fragments)?).lines() {
        let update = Link::parse(fragment).and_then(|link| viewer.show(&link, &Search::default()));
        STANDARD_OUTPUT.print_json(&update.map_err(Failure::Link)?)?;
    }
    Ok(())
}
