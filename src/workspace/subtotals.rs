//! The run's cost by where each instruction was written, wherever it has been inlined.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;

use super::code::{Code, file_name};
use super::error::Error;
use super::focus::{Focus, Query};
use super::outline::Outline;
use super::reports::readable;
use super::snapshot::Snapshot;
use crate::analysis::{Cost, FunctionId};
use crate::demangle::distinct_endings;
use crate::ir::{BlockId, Library, SourceLine};
use crate::share::Ranked;

const NO_PLACE: &str = "(no debug info)";

#[derive(Debug, Serialize)]
pub struct Sum {
    pub name: String,
    #[serde(flatten)]
    pub cost: Cost,
    /// The function and the block in which most of it is spent.
    #[serde(skip)]
    pub(crate) costliest: (u64, FunctionId, BlockId),
}

/// The costliest first.
pub fn subtotals(snapshot: &Snapshot, query: &Query, by: Ranked) -> Result<Vec<Sum>, Error> {
    let mut sums: IndexMap<String, Sum> = IndexMap::new();
    for focus in readable(snapshot, query)? {
        let Some(counts) = focus
            .counts
            .as_ref()
            .filter(|_| focus.cost() != Cost::default())
        else {
            continue;
        };
        let code = Code::new(focus.run, focus.id)?;
        let home = code.blocks().find_map(|it| code.lines(it).pop());
        for block in code.blocks().filter(|&it| !counts.never_ran(it)) {
            let mut sizes: IndexMap<String, u64> = IndexMap::new();
            for instruction in code.work(block).filter(|it| it.has_cost()) {
                // One with no line is taken for the function's own.
                let line = code.module.lines_outward(instruction).next();
                *sizes
                    .entry(name(
                        by,
                        &focus,
                        line.as_ref().or(home.as_ref()),
                        home.as_ref(),
                    ))
                    .or_default() += 1;
            }
            for (name, size) in sizes {
                let mut cost = Cost::of(counts.block(block), size);
                if let Some(samples) = counts.most_samples() {
                    cost = cost.sampled(samples);
                }
                let here = (cost.instructions, focus.id, block);
                let sum = sums.entry(name.clone()).or_insert(Sum {
                    name,
                    cost: Cost::default(),
                    costliest: here,
                });
                (sum.cost, sum.costliest) = (sum.cost + cost, sum.costliest.max(here));
            }
        }
    }
    let (paths, mut sums): (Vec<String>, Vec<Sum>) = sums.into_iter().unzip();
    if by == Ranked::Files {
        let names = distinct_endings(&Vec::from_iter(paths.iter().map(String::as_str)));
        sums.iter_mut()
            .zip(names)
            .for_each(|(sum, name)| name.clone_into(&mut sum.name));
    }
    sums.sort_by_key(|it| Reverse(it.cost.instructions));
    Ok(sums)
}

/// `home` is a line of the function that holds the instruction.
fn name(by: Ranked, focus: &Focus, line: Option<&SourceLine>, home: Option<&SourceLine>) -> String {
    let own_crate = || focus.function().crate_name();
    let Some((line, home)) = line.zip(home) else {
        return match by {
            Ranked::Inlined => focus.run.short_name(focus.id).to_owned(),
            Ranked::Crates => own_crate().unwrap_or(NO_PLACE.to_owned()),
            _ => NO_PLACE.to_owned(),
        };
    };
    match (by, line.file.library()) {
        (Ranked::Inlined, _) => {
            // A generic's instances are one function in the source.
            let name = line
                .function
                .split('<')
                .next()
                .filter(|it| !it.ends_with("operator") && !it.is_empty());
            format!(
                "{} ({}:{})",
                name.unwrap_or(&line.function),
                telling_name(&line.file.path),
                line.function_line
            )
        }
        (Ranked::Crates, Library::Installed(name)) if line.file.path.ends_with(".rs") => {
            name.replace('-', "_")
        }
        (Ranked::Crates, Library::Installed(name)) => name.to_owned(),
        (Ranked::Crates, library @ Library::Project(folder)) => match own_crate() {
            Some(name) if library == home.file.library() => name,
            Some(_) if !folder.is_empty() => folder.replace('-', "_"),
            _ => "this project".to_owned(),
        },
        _ => line.file.path.clone(),
    }
}

/// Every Rust crate has files of these names, so they get their folder.
fn telling_name(path: &str) -> String {
    let name = file_name(path);
    match path.rsplit(['/', '\\']).skip(1).find(|&it| it != "src") {
        Some(folder) if matches!(name, "mod.rs" | "lib.rs") => format!("{folder}/{name}"),
        _ => name.to_owned(),
    }
}
