//! The commands that rank functions. Each says how much of the profile it leaves out.

use std::cmp::Reverse;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::messages::{Failure, report};
use super::opening::{open_for, open_to_compare};
use super::options::{Listing, Matching, Ranking, Subject, list};
use super::output::STANDARD_OUTPUT;
use super::tables;
use crate::draw::number::{fine_percent, grouped};
use crate::share::Ranked;
use crate::workspace::{APPORTIONED, diff, subtotals};
use crate::{LeftOut, Query};

/// Of the functions that a table leaves out, unless the user sets a limit.
const MOST_LEFT_OUT: usize = 10;
const MOST_NAMED: usize = 3;

#[derive(Serialize)]
struct Report<'a, Row, Rest> {
    functions: &'a [Row],
    left_out: Rest,
}

#[derive(Serialize)]
struct Sides<'a> {
    before: &'a LeftOut,
    after: &'a LeftOut,
}

/// Rank functions by the IR instructions that they executed
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat hot *.ll app.ctxprofdata --limit 10
  irheat hot irheat-out --by crate")]
pub struct Hot {
    #[command(flatten)]
    ranking: Ranking,
    /// Rank functions by their own cost or by their total with callees, or sum the cost by where it was written
    #[arg(long, value_name = "WHAT", default_value = "function")]
    #[arg(value_parser = PossibleValuesParser::new(Ranked::NAMES.map(|it| it.1)).map(|it| Ranked::named(&it).unwrap_or_default()))]
    by: Ranked,
}

impl Hot {
    pub fn run(self) -> Result<(), Failure> {
        let Self { ranking, by } = self;
        let query = Query::new().weighting(ranking.scaling.weighting);
        let workspace = open_for(&query, &ranking.inputs)?;
        let left_out = workspace.left_out(&query);
        if !matches!(by, Ranked::Functions | Ranked::Totals) {
            warn_of("", &left_out);
            return list(
                "sums",
                &subtotals(&workspace, &query, by)?,
                &ranking.listing,
                tables::sums,
            );
        }
        let mut rows = workspace.hot(&query)?;
        if by == Ranked::Totals {
            rows.sort_by_key(|it| Reverse(it.total));
            if !workspace.run().profile_kind.has_contexts() {
                report("note", APPORTIONED);
            }
        }
        let table = |shown| match by {
            Ranked::Totals => tables::totals(&rows, shown),
            _ => tables::hot(&rows, shown, left_out.affected == 0),
        };
        print(
            &rows,
            &left_out,
            &[("", &left_out)],
            &ranking.listing,
            table,
        )
    }
}

/// Rank functions by the branch executions that flattening mispredicts, with the callers that disagree
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  irheat diverge *.ll app.ctxprofdata
  irheat diverge *.ll app.ctxprofdata --function parse --json")]
pub struct Diverge {
    #[command(flatten)]
    ranking: Ranking,
    /// Only this function: its IR name, demangled name or GUID
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    function: Option<String>,
}

impl Diverge {
    pub fn run(self) -> Result<(), Failure> {
        let Self { ranking, function } = self;
        let query = Query {
            function,
            ..Query::new().weighting(ranking.scaling.weighting)
        };
        let workspace = open_for(&query, &ranking.inputs)?;
        let rows = workspace.diverge(&query)?;
        // A question about one function is no ranking.
        let left_out = match query.function {
            None => workspace.left_out(&query),
            Some(_) => LeftOut::default(),
        };
        let table =
            |shown| tables::diverge(&rows, shown, workspace.run().profile_kind.is_sampled());
        print(
            &rows,
            &left_out,
            &[("", &left_out)],
            &ranking.listing,
            table,
        )
    }
}

/// Compare two runs, or two versions of a program
#[derive(Debug, Args)]
#[command(
    after_help = "Each side is counted on its own IR. A side that has none uses the other's.

Examples:
  irheat diff old/irheat-out new/irheat-out
  irheat diff old.irheat new.irheat
  irheat diff before.ctxprofdata after.ctxprofdata *.ll
  irheat diff before.ctxprofdata after.ctxprofdata app.ll --function parse --json
  irheat diff comparison.irheat    # a bundle that holds both"
)]
pub struct Diff {
    /// The earlier side: a profile, or a folder or a bundle that may hold IR too
    before: PathBuf,
    /// The later side: its profile, and the IR modules
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    matching: Matching,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    listing: Listing,
}

impl Diff {
    pub fn run(self) -> Result<(), Failure> {
        let query = self.subject.into();
        let workspace = open_to_compare(&query, &self.before, &self.files, self.matching.into())?;
        let rows = diff(&workspace, &query)?;
        // A question about one function is no ranking.
        let is_ranking = query.function.is_none() && query.context.is_none();
        let [before, after] = &[workspace.baseline_run(), Some(workspace.run())].map(|run| {
            let left_out = |run| LeftOut::of(run, query.weighting, usize::MAX);
            run.filter(|_| is_ranking).map(left_out).unwrap_or_default()
        });
        let table = |shown| tables::diff(&rows, shown);
        let sides = [("before: ", before), ("after: ", after)];
        print(&rows, Sides { before, after }, &sides, &self.listing, table)
    }
}

/// Says how much is left out, and names the hottest of it.
pub(super) fn warn_of(side: &str, left_out: &LeftOut) {
    let Some(summary) = left_out.summary() else {
        return;
    };
    let named = left_out.functions.iter().take(MOST_NAMED);
    let names = Vec::from_iter(named.map(|it| &*it.short_name)).join(", ");
    let more = match left_out.affected.saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {} more", grouped(more as u64)),
    };
    report("warning", &format!("{side}{summary}: {names}{more}"));
}

/// `left_out` goes into JSON, and `sides` holds the same for people, each with its prefix.
fn print<Row: Serialize>(
    rows: &[Row],
    left_out: impl Serialize,
    sides: &[(&str, &LeftOut)],
    listing: &Listing,
    table: impl FnOnce(usize) -> String,
) -> Result<(), Failure> {
    for (side, left_out) in sides {
        warn_of(side, left_out);
    }
    let shown = listing.limit.unwrap_or(usize::MAX).min(rows.len());
    if listing.json {
        return STANDARD_OUTPUT.print_json(&Report {
            functions: &rows[..shown],
            left_out,
        });
    }
    let limit = listing.limit.unwrap_or(MOST_LEFT_OUT);
    let sections = sides
        .iter()
        .filter_map(|(side, it)| section(side, it, limit));
    let text = table(shown) + &String::from_iter(sections);
    STANDARD_OUTPUT.print(&tables::printable(&text))
}

fn section(side: &str, left_out: &LeftOut, limit: usize) -> Option<String> {
    let summary = left_out.summary()?;
    let rows = left_out.functions.iter().take(limit).map(|function| {
        [
            fine_percent(function.counts, left_out.all_counts),
            grouped(function.counts),
            function.reason().to_owned(),
            function.short_name.clone(),
        ]
    });
    let unit = left_out.unit();
    let table = tables::table(
        [&format!("share of {unit}"), unit, "why", "function"],
        2,
        rows,
    );
    let more = match left_out.affected.saturating_sub(limit) {
        0 => String::new(),
        more => format!("and {} more\n", grouped(more as u64)),
    };
    Some(format!("\n{side}{summary}:\n{table}{more}"))
}
