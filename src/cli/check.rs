//! The command that says why a profile does not match.

use std::fmt::Write as _;

use clap::Args;

use super::messages::Failure;
use super::opening::open;
use super::options::{Inputs, Listing};
use super::output::STANDARD_OUTPUT;
use super::tables::printable;
use crate::draw::number::{fine_percent, grouped};
use crate::workspace::{Diagnosis, check};

/// Of the functions that have one problem, unless the user sets a limit or asks for JSON.
const LISTED: usize = 5;

/// Say how much of the profile matches the IR, and why the rest does not
#[derive(Debug, Args)]
#[command(
    after_help = "It exits with 1 on a mismatch. --limit is of the functions under each cause.

Example:
  irheat check *.ll app.profdata"
)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    listing: Listing,
}

pub(super) fn run(Check { inputs, listing }: &Check) -> Result<(), Failure> {
    let (workspace, usual) = (
        open(inputs)?,
        if listing.json { usize::MAX } else { LISTED },
    );
    let diagnosis = check(&workspace, listing.limit.unwrap_or(usual))?;
    let printed = match listing.json {
        true => STANDARD_OUTPUT.print_json(&diagnosis),
        false => STANDARD_OUTPUT.print(&printable(&text(&diagnosis))),
    };
    // The verdict stands even if the reader has left.
    if diagnosis.is_match {
        printed
    } else {
        Err(Failure::Mismatch)
    }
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
