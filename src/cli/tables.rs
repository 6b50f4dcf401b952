//! The reports as tables for people.

use crate::analysis::Cost;
use crate::draw::number::{self, fine_percent, grouped, percent};
use crate::workspace::{FunctionDiff, Only, Outcome, Totals};
use crate::{Basis, ContextCost, Divergence, FunctionCost, FunctionCounts};

const MOST_BRANCHES: usize = 3;

/// Names come from the input, and must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// The first `numbers` columns are aligned to the right.
pub(super) fn table<const N: usize>(
    header: [&str; N],
    numbers: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows = rows.map(|row| row.map(|cell| cell.replace('\n', "\u{fffd}")));
    let rows: Vec<[String; N]> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in &rows {
        let cells = row
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                let padding = || " ".repeat(width - cell.chars().count());
                match column < numbers {
                    true => padding() + cell,
                    // One long name would be paid for in every row.
                    false if column + 1 == N => cell.clone(),
                    false => cell.clone() + &padding(),
                }
            });
        text += cells.collect::<Vec<_>>().join("  ").trim_end();
        text.push('\n');
    }
    text
}

fn at_least(instructions: u64, is_partial: bool) -> String {
    number::cost(Cost {
        instructions,
        is_partial,
        margin: 0,
    })
}

/// `is_complete` if no function that ran is left out.
pub fn hot(rows: &[FunctionCost], shown: usize, is_complete: bool) -> String {
    let share = match is_complete && rows.iter().all(|row| !row.is_partial) {
        true => "share",
        false => "share of known",
    };
    let whole = rows.iter().map(|row| row.cost).fold(0, u64::saturating_add);
    let rows = rows[..shown].iter().map(|row| {
        [
            fine_percent(row.cost, whole),
            at_least(row.cost, row.is_partial),
            number::count(row.entries),
            row.short_name.clone(),
        ]
    });
    table([share, "instructions", "entries", "function"], 3, rows)
}

pub fn diverge(rows: &[Divergence], shown: usize) -> String {
    if rows.is_empty() {
        return "No known branch goes another way in one context than in the flat profile.\n"
            .into();
    }
    let rows = rows[..shown].iter().map(|row| {
        let loss = at_least(row.loss, row.is_partial);
        [loss, row.worst_branch.clone(), row.short_name.clone()]
    });
    table(["loss", "worst branch", "function"], 1, rows)
}

pub fn contexts(rows: &[ContextCost], shown: usize) -> String {
    let whole = rows.iter().map(|row| row.cost).fold(0, u64::saturating_add);
    let rows = rows[..shown].iter().map(|row| {
        [
            if whole == 0 {
                "–".to_owned()
            } else {
                fine_percent(row.cost, whole)
            },
            at_least(row.cost, row.is_partial),
            grouped(row.entries),
            row.path.clone(),
        ]
    });
    table(["share", "instructions", "entries", "context"], 3, rows)
}

pub fn counts(functions: &[FunctionCounts], shown: usize) -> String {
    let section = |function: &FunctionCounts| {
        let note = function.note.as_ref().map(|note| format!(": {note}"));
        let (name, note) = (&function.short_name, note.unwrap_or_default());
        let module = Some(&function.module).filter(|module| !module.is_empty());
        let module = module
            .map(|module| format!(" in {module}"))
            .unwrap_or_default();
        let heading = format!("{name}{module}{note}\n");
        if !function.counters.is_empty() {
            let counters = function.counters.iter().enumerate();
            let rows = counters.map(|(index, &count)| [grouped(count), index.to_string()]);
            return heading + &table(["count", "counter"], 1, rows);
        }
        if function.blocks.iter().all(|block| block.count.is_none()) {
            return heading;
        }
        let rows = function.blocks.iter().map(|block| {
            let basis = match block.basis {
                Basis::Measured => "measured",
                Basis::Derived => "derived",
                Basis::Inferred => "inferred",
                Basis::Unknown => "",
            };
            [
                number::count(block.count),
                basis.to_owned(),
                block.label.clone(),
                block.line.clone().unwrap_or_default(),
            ]
        });
        heading + &table(["count", "basis", "block", "line"], 1, rows)
    };
    Vec::from_iter(functions[..shown].iter().map(section)).join("\n")
}

pub fn diff(functions: &[FunctionDiff], shown: usize) -> String {
    if functions.is_empty() {
        return "What was compared has the same counts in both profiles.\n".to_owned();
    }
    let bias = |outcome: Outcome| percent(outcome.taken, outcome.total);
    let rows = functions[..shown].iter().flat_map(|function| {
        let change = match function.before.zip(function.after) {
            Some((old, new)) if old.cost > 0 && !old.is_partial && !new.is_partial => {
                format!("{:+.1}%", 100.0 * (number::share(new.cost, old.cost) - 1.0))
            }
            _ => match function.only {
                Some(Only::Before) => "only before".to_owned(),
                Some(Only::After) => "only after".to_owned(),
                None => String::new(),
            },
        };
        let cost = |totals: Option<Totals>| match (totals, function.only) {
            (Some(totals), _) => at_least(totals.cost, totals.is_partial),
            (None, Some(_)) => "–".to_owned(),
            (None, None) => "no counts".to_owned(),
        };
        let name = function.short_name.clone();
        let branches = function.branches.iter().take(MOST_BRANCHES).map(|branch| {
            let what = format!("  {} {}", branch.place, branch.arm);
            [bias(branch.before), bias(branch.after), String::new(), what]
        });
        let heading = [cost(function.before), cost(function.after), change, name];
        [heading].into_iter().chain(branches)
    });
    let header = [
        "before",
        "after",
        "change",
        "function, and the branches that moved most",
    ];
    table(header, 3, rows)
}
