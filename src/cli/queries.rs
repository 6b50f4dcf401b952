//! The commands that list one function's contexts, counts and calls.

use clap::Args;

use super::messages::{Failure, report};
use super::opening::open_for;
use super::options::{Inputs, Listing, Ranking, Subject, list, one_function};
use super::output::STANDARD_OUTPUT;
use super::tables;
use crate::analysis::Grouping;
use crate::digits::grouped;
use crate::draw::number::plural;
use crate::workspace::{APPORTIONED, Error, Snapshot, contexts};
use crate::{Query, workspace};

/// In a table of contexts, unless the user sets a limit.
const MOST_ROWS: usize = 20;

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
    /// root, a number of the last call sites, or context. By default context, unless that makes a long table
    #[arg(long, value_name = "GROUPING")]
    group_by: Option<Grouping>,
}

impl Contexts {
    pub fn run(self) -> Result<(), Failure> {
        let (query, Listing { json, limit }) = (self.subject.into(), self.listing);
        let workspace = open_for(&query, &self.inputs)?;
        let is_short = !json && limit.is_none();
        let limit = limit.or(is_short.then_some(MOST_ROWS));
        let grouping = match self.group_by {
            None if is_short => finest_short_grouping(&workspace, &query)?,
            chosen => chosen.unwrap_or(Grouping::Context),
        };
        let rows = contexts(&workspace, &query, grouping, limit.unwrap_or(usize::MAX))?;
        list(
            "contexts",
            &rows,
            &Listing { json, limit },
            tables::contexts,
        )?;
        if self.group_by.is_none() && grouping != Grouping::Context {
            let count = plural(rows.iter().map(|it| it.contexts).sum(), "context");
            report(
                "note",
                &format!(
                    "{count} are summed as by --group-by {grouping}; --group-by context lists each"
                ),
            );
        }
        if let (true, more @ 1..) = (is_short, rows.len().saturating_sub(MOST_ROWS)) {
            report(
                "note",
                &format!(
                    "{} more are not listed; --limit sets how many are",
                    grouped(more as u64)
                ),
            );
        }
        Ok(())
    }
}

/// If none is short, the one by the last call site.
fn finest_short_grouping(snapshot: &Snapshot, query: &Query) -> Result<Grouping, Error> {
    for grouping in [Grouping::Context, Grouping::Sites(3), Grouping::Sites(2)] {
        if contexts(snapshot, query, grouping, 0)?.len() <= MOST_ROWS {
            return Ok(grouping);
        }
    }
    Ok(Grouping::Sites(1))
}

/// Print how often each block ran, or its samples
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

/// List a function's callers and callees, the most called first
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  irheat calls irheat-out --function parse")]
pub struct Calls {
    #[command(flatten)]
    ranking: Ranking,
    /// A function's IR name, demangled name or GUID
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    function: String,
}

impl Calls {
    pub fn run(self) -> Result<(), Failure> {
        let Ranking {
            inputs,
            scaling,
            listing,
        } = self.ranking;
        let query = Query::new()
            .function(self.function)
            .weighting(scaling.weighting);
        let mut calls = workspace::calls(&*open_for(&query, &inputs)?, &query)?;
        for list in [&mut calls.callers, &mut calls.callees] {
            list.truncate(listing.limit.unwrap_or(usize::MAX));
        }
        if listing.json {
            return STANDARD_OUTPUT.print_json(&calls);
        }
        if calls.is_apportioned {
            report("note", APPORTIONED);
        }
        STANDARD_OUTPUT.print(&tables::printable(&tables::calls(&calls)))
    }
}
