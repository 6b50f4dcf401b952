//! The command that says why a profile does not match.

use std::fmt::Write as _;

use super::messages::Failure;
use super::options::Listing;
use super::output::STANDARD_OUTPUT;
use super::tables::printable;
use crate::Workspace;
use crate::draw::number::{fine_percent, grouped};
use crate::workspace::Diagnosis;

/// Of the functions that have one problem, unless the user sets a limit or asks for JSON.
const LISTED: usize = 5;

pub(super) fn check(workspace: &Workspace, listing: &Listing) -> Result<(), Failure> {
    let limit = listing
        .limit
        .unwrap_or(if listing.json { usize::MAX } else { LISTED });
    let diagnosis = workspace.check(limit)?;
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
