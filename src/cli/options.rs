//! The flags that several commands share.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;

use super::messages::Failure;
use super::output::STANDARD_OUTPUT;
use super::tables;
use crate::analysis::Paths;
use crate::{Query, Weighting};

const CONTEXT_HELP: &str = "\
One context of one function, or a group of them

  ROOT/SITE:F/SITE:G   one context, as `irheat contexts` prints it
  ROOT                 with --function: all its contexts under that root
  ROOT/.../F           the same
  .../F/SITE:G         all contexts that end in these calls
  ~PATH                the path with recursion folded
  outside              with --function: its counts that belong to no context

In a sample profile, a SITE is a probe's index or LINE_OFFSET[.DISCRIMINATOR]";

pub const WEIGHTING_HELP: &str = "\
How each root's counters are scaled

  observed    as they were recorded
  estimated   by total entries over recorded ones, which differ only if threads met in a root
  llvm        by total entries, as LLVM 22 does";

#[derive(Debug, Args)]
pub struct Inputs {
    /// IR, profiles, bundles and folders, in any order
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub matching: Matching,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Matching {
    /// Match a local function even if its file has another path in the profile
    #[arg(long, display_order = 100)]
    ignore_paths: bool,
}

impl From<Matching> for Paths {
    fn from(matching: Matching) -> Self {
        match matching.ignore_paths {
            true => Self::Ignore,
            false => Self::Compare,
        }
    }
}

#[derive(Debug, Args)]
pub struct Scaling {
    /// observed, estimated or llvm
    #[arg(long, default_value_t = Weighting::Estimated, long_help = WEIGHTING_HELP)]
    pub weighting: Weighting,
}

#[derive(Debug, Args)]
pub struct Ranking {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub scaling: Scaling,
    #[command(flatten)]
    pub listing: Listing,
}

#[derive(Debug, Args)]
pub struct Subject {
    /// A function's IR name, demangled name or GUID
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    function: Option<String>,
    /// One context, as ROOT/SITE:CALLEE/..., or a group of them
    #[arg(long, value_name = "PATH", allow_hyphen_values = true, long_help = CONTEXT_HELP)]
    context: Option<String>,
    #[command(flatten)]
    scaling: Scaling,
}

impl From<Subject> for Query {
    fn from(subject: Subject) -> Self {
        Self {
            function: subject.function,
            context: subject.context,
            weighting: subject.scaling.weighting,
        }
    }
}

#[derive(Debug, Args)]
pub struct Listing {
    /// Print JSON, not a table
    #[arg(long)]
    pub json: bool,
    /// Print only the first N
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
}

/// `table` gets every row, for its totals, and how many to show.
pub fn list<T: Serialize>(
    key: &str,
    rows: &[T],
    listing: &Listing,
    table: fn(&[T], usize) -> String,
) -> Result<(), Failure> {
    let shown = listing.limit.unwrap_or(usize::MAX).min(rows.len());
    if !listing.json {
        return STANDARD_OUTPUT.print(&tables::printable(&table(rows, shown)));
    }
    STANDARD_OUTPUT.print_json(&BTreeMap::from([(key, &rows[..shown])]))
}

pub fn one_function() -> ArgGroup {
    let group = ArgGroup::new("one_function").args(["function", "context"]);
    group.required(true).multiple(true)
}

pub fn page_address(text: &str) -> Result<String, &'static str> {
    let rest = ["https://", "http://"]
        .iter()
        .find_map(|scheme| text.strip_prefix(scheme));
    match rest.is_some_and(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace)) {
        true => Ok(text.to_owned()),
        false => Err("expected an http or https address, with no space in it"),
    }
}
