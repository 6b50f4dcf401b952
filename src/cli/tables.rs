//! The reports as tables for people.

use itertools::Itertools;

use crate::analysis::{Bounded, Cost};
use crate::draw::number::{self, grouped, plural};
use crate::draw::ranged::{self, about};
use crate::draw::sampled::qualified;
use crate::flow::Interval;
use crate::workspace::{Calls, Dispute, FunctionDiff, Neighbour, Only, Sum, Totals};
use crate::{Basis, ContextCost, Divergence, FunctionCost, FunctionCounts, Precision};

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
        let cell = |column: usize| match (&row[column], widths[column]) {
            (cell, width) if column < numbers => " ".repeat(width - cell.chars().count()) + cell,
            // One long name would be paid for in every row.
            (cell, _) if column + 1 == N => cell.clone(),
            (cell, width) => cell.clone() + &" ".repeat(width - cell.chars().count()),
        };
        text += (0..N).map(cell).join("  ").trim_end();
        text.push('\n');
    }
    text
}

fn cost(instructions: u64, is_partial: bool, precision: Precision) -> Cost {
    Cost {
        instructions,
        is_partial,
        margin: precision.margin,
    }
}

/// `count` is `None` if there is no upper bound.
fn bounded(count: Option<u64>, low: Option<u64>, high: Option<u64>) -> String {
    let range = low.map(|low| Interval {
        low,
        high: high.unwrap_or(u64::MAX),
    });
    ranged::count(count.or(low).map(|count| Bounded::new(count, range)))
}

/// A row's name, with what its figures cannot say.
fn marked(name: &str, precision: Precision) -> String {
    let marks = [
        (precision.is_estimated, " [estimated]"),
        (precision.is_in_doubt, " [in doubt]"),
    ];
    let marks = marks.into_iter().filter(|it| it.0);
    marks.fold(name.to_owned(), |name, (_, mark)| name + mark)
}

/// For the columns of costs and of entries.
fn headings(mut rows: impl Iterator<Item = Precision>) -> [String; 2] {
    let is_sampled = rows.any(|it| it.is_sampled);
    ["instructions", "entries"].map(|it| qualified(is_sampled, it))
}

/// `is_complete` if no function that ran is left out.
pub fn hot(rows: &[FunctionCost], shown: usize, is_complete: bool) -> String {
    let share = match is_complete && rows.iter().all(|row| !row.is_partial) {
        true => "share",
        false => "share of known",
    };
    let cost = |row: &FunctionCost| cost(row.cost, row.is_partial, row.precision);
    let whole = rows.iter().map(cost).sum();
    let crates = rows[..shown].iter().map(|row| row.crate_name.as_deref());
    let has_crates = crates.clone().any(|it| it.is_some());
    let [instructions, entries] = &headings(rows.iter().map(|it| it.precision));
    let rows = rows[..shown].iter().map(|row| {
        [
            ranged::fine_percent(cost(row), whole),
            number::cost(cost(row)),
            bounded(row.entries, row.entries_low, row.entries_high),
            marked(&row.short_name, row.precision),
        ]
    });
    if !has_crates {
        return table([share, instructions, entries, "function"], 3, rows);
    }
    let rows = rows
        .zip(crates)
        .map(|([share, cost, entries, name], its_crate)| {
            [
                share,
                cost,
                entries,
                its_crate.unwrap_or_default().to_owned(),
                name,
            ]
        });
    table([share, instructions, entries, "crate", "function"], 3, rows)
}

pub fn totals(rows: &[FunctionCost], shown: usize) -> String {
    let whole: Cost = rows
        .iter()
        .map(|it| cost(it.cost, it.is_partial, it.precision))
        .sum();
    let rows = rows[..shown].iter().map(|row| {
        let total = Cost {
            instructions: row.total,
            is_partial: row.is_total_partial,
            margin: row.total_margin,
        };
        [
            ranged::fine_percent(total, whole),
            match row.precision.is_sampled && total.is_partial {
                // Chance could take so much off that the least would hide the estimate.
                true => format!(
                    "≥{}",
                    number::cost(Cost {
                        is_partial: false,
                        ..total
                    })
                ),
                false => number::cost(total),
            },
            number::cost(cost(row.cost, row.is_partial, row.precision)),
            marked(&row.short_name, row.precision),
        ]
    });
    table(["share", "with callees", "own", "function"], 3, rows)
}

pub fn sums(rows: &[Sum], shown: usize) -> String {
    let whole: Cost = rows.iter().map(|it| it.cost).sum();
    let rows = rows[..shown].iter().map(|it| {
        [
            ranged::fine_percent(it.cost, whole),
            number::cost(it.cost),
            it.name.clone(),
        ]
    });
    table(["share", "instructions", "written in"], 2, rows)
}

pub fn calls(calls: &Calls) -> String {
    let section = |title: String, rows: &[Neighbour], others: u64| {
        let row = |it: &Neighbour| {
            [
                bounded(Some(it.count), it.low, it.high),
                it.total.map(grouped).unwrap_or_default(),
                it.short_name.clone(),
            ]
        };
        let others =
            (others > 0).then(|| [grouped(others), String::new(), "(not recorded)".to_owned()]);
        let cost = if calls.is_apportioned {
            "with callees"
        } else {
            ""
        };
        table(
            ["calls", cost, &title],
            2,
            rows.iter().map(row).chain(others),
        )
    };
    let name = &calls.short_name;
    section(
        format!("callers of {name}"),
        &calls.callers,
        calls.other_entries,
    ) + "\n"
        + &section(format!("callees of {name}"), &calls.callees, 0)
}

pub fn diverge(rows: &[Divergence], shown: usize, is_sampled: bool) -> String {
    if rows.is_empty() && is_sampled {
        return "No branch differs between contexts by more than chance can explain.\n".into();
    } else if rows.is_empty() {
        return "No known branch goes another way in one context than in the flat profile.\n"
            .into();
    }
    let rows = rows[..shown].iter().flat_map(|row| {
        let loss = number::cost(cost(row.loss, row.is_partial, row.precision));
        let heading = [
            loss,
            row.worst_branch.clone(),
            marked(&row.short_name, row.precision),
        ];
        let lines = row.dispute.iter().flat_map(dispute);
        [heading]
            .into_iter()
            .chain(lines.map(|it| [String::new(), String::new(), it]))
    });
    table(["loss", "worst branch", "function"], 1, rows)
}

fn dispute(
    Dispute {
        arm,
        flat,
        callers,
        consequence,
        ..
    }: &Dispute,
) -> Vec<String> {
    let [first, second] = callers.each_ref().map(|caller| {
        // One function may call it from two places.
        let name = if callers[0].name == callers[1].name {
            &caller.context
        } else {
            &caller.name
        };
        format!(
            "  {:>5} of {} under {name}",
            caller.outcome.bias(),
            grouped(caller.outcome.total)
        )
    });
    let flat = format!("  {:>5} `{arm}` when flattened, but", flat.bias());
    let sentences = consequence
        .iter()
        .flat_map(|it| it.split_inclusive(". "))
        .map(|it| format!("  {}", it.trim_end()));
    [flat, first, second].into_iter().chain(sentences).collect()
}

pub fn contexts(rows: &[ContextCost], shown: usize) -> String {
    let [instructions, entries] = &headings(rows.iter().map(|it| it.precision));
    let cost = |row: &ContextCost| cost(row.cost, row.is_partial, row.precision);
    let whole: Cost = rows.iter().map(cost).sum();
    let rows = rows[..shown].iter().map(|row| {
        [
            if whole.instructions == 0 {
                "–".to_owned()
            } else {
                ranged::fine_percent(cost(row), whole)
            },
            number::cost(cost(row)),
            grouped(row.entries),
            match row.contexts {
                0 | 1 => marked(&row.path, row.precision),
                many => marked(
                    &format!("{} ({})", row.path, plural(many, "context")),
                    row.precision,
                ),
            },
        ]
    });
    table(["share", instructions, entries, "context"], 3, rows)
}

pub fn counts(functions: &[FunctionCounts], shown: usize) -> String {
    let section = |function: &FunctionCounts| {
        let note = function.note.as_ref().map(|note| format!(": {note}"));
        let (name, note) = (&function.short_name, note.unwrap_or_default());
        let module = Some(&function.source).filter(|module| !module.is_empty());
        let module = module
            .map(|module| format!(" in {module}"))
            .unwrap_or_default();
        let estimated = if function.is_estimated {
            " [estimated]"
        } else {
            ""
        };
        let heading = format!("{name}{module}{estimated}{note}\n");
        if !function.counters.is_empty() {
            let counters = function.counters.iter().enumerate();
            let rows = counters.map(|(index, &count)| [grouped(count), index.to_string()]);
            return heading + &table(["count", "counter"], 1, rows);
        }
        if (function.blocks.iter()).all(|it| it.count.or(it.at_least).is_none()) {
            let samples = function
                .samples
                .map(|it| number::counted(it, "sample") + "\n");
            return heading + &samples.unwrap_or_default();
        }
        if function.samples.is_some() {
            let rows = function.blocks.iter().map(|block| {
                let samples = block.samples.map_or("–".to_owned(), grouped);
                [
                    samples,
                    number::count(block.count),
                    block.label.clone(),
                    block.line.clone().unwrap_or_default(),
                ]
            });
            return heading + &table(["samples", "estimate", "block", "line"], 2, rows);
        }
        let rows = function.blocks.iter().map(|block| {
            let basis = match block.basis {
                Basis::Measured => "measured",
                Basis::Derived => "derived",
                Basis::Inferred => "inferred",
                Basis::Unknown => "",
            };
            [
                bounded(
                    block.count,
                    block.low.or(block.at_least),
                    block.high.or(block.at_most),
                ),
                basis.to_owned(),
                block.label.clone(),
                block.line.clone().unwrap_or_default(),
            ]
        });
        let blames = function
            .blames
            .iter()
            .map(|it| format!("At {}, {}.\n", it.place, it.cause));
        heading + &table(["count", "basis", "block", "line"], 1, rows) + &String::from_iter(blames)
    };
    Vec::from_iter(functions[..shown].iter().map(section)).join("\n")
}

pub fn diff(functions: &[FunctionDiff], shown: usize) -> String {
    if functions.is_empty() {
        return "What was compared has the same counts in both profiles.\n".to_owned();
    }

    let rows = functions[..shown].iter().flat_map(|function| {
        let change = match function.before.zip(function.after) {
            Some((
                Totals {
                    share: Some(old), ..
                },
                Totals {
                    share: Some(new), ..
                },
            )) => {
                // Adding zero turns a negative zero into a plain one.
                format!("{:+.1} points", (1000.0 * (new - old)).round() / 10.0 + 0.0)
            }
            Some((old, new)) if old.cost > 0 && !old.is_partial && !new.is_partial => {
                let change = 100.0 * (number::share(new.cost, old.cost) - 1.0);
                about(
                    old.precision.is_ranged || new.precision.is_ranged,
                    format!("{change:+.1}%"),
                )
            }
            _ => match function.only {
                Some(Only::Before) => "only before".to_owned(),
                Some(Only::After) => "only after".to_owned(),
                None => String::new(),
            },
        };
        let cost = |totals: Option<Totals>| match (totals, function.only) {
            (
                Some(Totals {
                    share: Some(share),
                    cost,
                    precision,
                    ..
                }),
                _,
            ) => {
                let margin = 100.0 * share * number::share(precision.margin, cost);
                match 100.0 * share {
                    ..0.05 if cost > 0 => "<0.1%".to_owned(),
                    percent if margin > 0.0 => format!("{percent:.1}% ±{:.1}", margin.max(0.1)),
                    percent => format!("{percent:.1}%"),
                }
            }
            (Some(totals), _) => {
                number::cost(cost(totals.cost, totals.is_partial, totals.precision))
            }
            (None, Some(_)) => "–".to_owned(),
            (None, None)
                if [function.before, function.after]
                    .iter()
                    .flatten()
                    .any(|it| it.share.is_some()) =>
            {
                "no samples".to_owned()
            }
            (None, None) => "no counts".to_owned(),
        };
        let sides = || [function.before, function.after].into_iter().flatten();
        let either = Precision {
            is_estimated: sides().any(|it| it.precision.is_estimated),
            is_in_doubt: sides().any(|it| it.precision.is_in_doubt),
            ..Precision::default()
        };
        let name = marked(&function.short_name, either);
        let branches = function.branches.iter().take(MOST_BRANCHES).map(|branch| {
            let what = format!("  {} {}", branch.place, branch.arm);
            [
                branch.before.bias(),
                branch.after.bias(),
                String::new(),
                what,
            ]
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
