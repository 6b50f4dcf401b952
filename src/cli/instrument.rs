//! `irheat instrument`: writes the counters that LLVM would.

use std::path::PathBuf;

use clap::Args;

use super::inputs;
use super::messages::Failure;
use super::output::{Holding, Output};
use crate::analysis::Paths;
use crate::profile::instr::Placement;
use crate::rewrite::instrument::Flavour;
use crate::workspace::instrument;

/// Add the counters that LLVM would to IR that has none
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat instrument app.ll -o counted.ll
  irheat instrument app.ll --contextual")]
pub struct Arguments {
    /// One IR module
    module: PathBuf,
    /// Count for a contextual profile, not a classic one
    #[arg(long)]
    contextual: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let flavour = match arguments.contextual {
        true => Flavour::Contextual,
        false => Flavour::Classic(Placement::default()),
    };
    let files = [arguments.module];
    arguments.output.check(&[Holding::Ir], &files)?;
    let workspace = inputs::open(&files, Paths::default())?;
    arguments.output.print(&instrument(&workspace, flavour)?)
}
