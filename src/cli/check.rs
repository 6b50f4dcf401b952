//! The command that says why a profile does not match.

use std::fmt::Write as _;

use clap::Args;

use super::inputs;
use super::messages::{Failure, report};
use super::opening::open;
use super::options::{Inputs, Listing};
use super::output::STANDARD_OUTPUT;
use super::tables::printable;
use super::wrapper::latest_set_aside;
use crate::analysis::Paths;
use crate::draw::number::{fine_percent, grouped};
use crate::workspace::{Diagnosis, Workspace, check};

/// Of the functions that have one problem, unless the user sets a limit or asks for JSON.
const LISTED: usize = 5;

/// Say how much of the profile matches the IR, and why the rest does not
#[derive(Debug, Args)]
#[command(
    after_help = "It exits with 1 on a mismatch. --limit is of the functions under each cause.

Examples:
  irheat check *.ll app.profdata
  irheat check irheat-out app.profdata --fail-under 95"
)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    listing: Listing,
    /// Fail just if less than this share of the profile's counts matches
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    fail_under: Option<f64>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|it| (0.0..=100.0).contains(it))
        .ok_or("expected a number from 0 to 100")
}

pub(super) fn run(
    Check {
        inputs,
        listing,
        fail_under,
    }: &Check,
) -> Result<(), Failure> {
    let workspace = open_with_earlier_profile(inputs)?;
    let usual = if listing.json { usize::MAX } else { LISTED };
    let diagnosis = check(&workspace, listing.limit.unwrap_or(usual))?;
    let printed = match listing.json {
        true => STANDARD_OUTPUT.print_json(&diagnosis),
        false => STANDARD_OUTPUT.print(&printable(&text(&diagnosis))),
    };
    // The verdict stands even if the reader has left.
    match *fail_under {
        Some(least) if diagnosis.matched_share < least / 100.0 => {
            report(
                "error",
                &format!("less than {least}% of the profile matched"),
            );
            Err(Failure::Mismatch)
        }
        None if !diagnosis.is_match => Err(Failure::Mismatch),
        _ => printed,
    }
}

/// A folder that has been rebuilt and not run again is checked against the profiles that the build set aside.
fn open_with_earlier_profile(inputs: &Inputs) -> Result<Workspace, Failure> {
    let mut workspace = open(inputs)?;
    let earlier = Vec::from_iter(inputs.files.iter().flat_map(|it| latest_set_aside(it)));
    if !workspace.has_profile() && !earlier.is_empty() {
        report(
            "note",
            "this build has not run yet, so it is checked against the profile from before it",
        );
        workspace.files_mut().current = inputs::open(&earlier, Paths::default())?.current.clone();
    }
    Ok(workspace)
}

fn text(diagnosis: &Diagnosis) -> String {
    let share = |counts| match counts {
        0 => "–".to_owned(),
        _ => fine_percent(counts, diagnosis.counts),
    };
    let mut text = format!("{}.\n", diagnosis.summary());
    // Writing to a `String` cannot fail.
    for problem in &diagnosis.problems {
        let severity = problem.severity.name();
        let _ = writeln!(
            text,
            "\n{severity}: {} ({})",
            problem.title,
            problem.extent(diagnosis)
        );
        for function in &problem.functions {
            let line = format!(
                "{:>8}  {}: {}",
                share(function.counts),
                function.short_name,
                function.evidence
            );
            let _ = writeln!(text, "{}", line.replace('\n', "\u{fffd}"));
        }
        if let more @ 1.. = problem.affected - problem.functions.len() {
            let _ = writeln!(text, "{:>8}  and {} more", "", grouped(more as u64));
        }
        let _ = writeln!(text, "  {}", problem.cure);
    }
    text
}
