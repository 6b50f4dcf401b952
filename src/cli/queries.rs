//! The commands that list one function's contexts and counts.

use clap::Args;

use super::messages::Failure;
use super::opening::open_for;
use super::options::{Inputs, Listing, Subject, list, one_function};
use super::tables;
use crate::workspace::contexts;

/// List a function's contexts by cost, as paths that --context takes
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat contexts app.ll app.ctxprofdata --function parse
  irheat contexts app.ll app.ctxprofdata --function parse --context serve")]
#[command(group = one_function())]
pub struct Contexts {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    listing: Listing,
}

impl Contexts {
    pub fn run(self) -> Result<(), Failure> {
        let (query, listed) = (
            self.subject.into(),
            self.listing.limit.unwrap_or(usize::MAX),
        );
        let workspace = open_for(&query, &self.inputs)?;
        let rows = contexts(&workspace, &query, listed)?;
        list("contexts", &rows, &self.listing, tables::contexts)
    }
}

/// Print how often each block ran
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat counts app.ll app.ctxprofdata --function parse
  irheat counts app.ll app.ctxprofdata --context serve/2:parse --json")]
pub struct Counts {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    subject: Subject,
    /// Print JSON, not a table
    #[arg(long)]
    json: bool,
}

impl Counts {
    pub fn run(self) -> Result<(), Failure> {
        let (query, json, limit) = (self.subject.into(), self.json, None);
        let rows = open_for(&query, &self.inputs)?.counts(&query)?;
        list("functions", &rows, &Listing { json, limit }, tables::counts)
    }
}
