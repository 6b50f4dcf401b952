//! `irheat forward-constants`: removes the allocas that only copy constant memory.

use std::io::{self, Write};

use clap::Args;

use super::messages::{Failure, note, warn};
use super::opening::open;
use super::options::{Inputs, Scaling};
use super::output::{Holding, Output};
use super::tables;
use crate::draw::number::{counted, grouped, plural};
use crate::draw::{clip, ranged};
use crate::workspace::{ConstantCopy, Spot, constant_copies, forward_all};

const LONGEST_NAME: usize = 80;

/// Replace each alloca that is only a copy of constant memory by that memory
#[derive(Debug, Args)]
#[command(
    after_help = "It takes one module, and lists what it did on standard error. A profile only ranks that list.

Example:
  irheat forward-constants kernel.ll -o forwarded.ll"
)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    scaling: Scaling,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let weighting = arguments.scaling.weighting;
    arguments
        .output
        .check(&[Holding::Ir], &arguments.inputs.files)?;
    let mut workspace = open(&arguments.inputs)?;
    warn(&workspace.mismatches());
    let forwarded = forward_all(&mut workspace, weighting)?;
    let kept = constant_copies(&workspace, weighting)?;
    arguments.output.print(&forwarded.text)?;

    let line = |copy| format!("irheat: forwarded {}\n", describe(copy));
    let lines: String = forwarded.copies.iter().map(line).collect();
    // There is nowhere left to report that this failed.
    let _ = io::stderr().write_all(tables::printable(&lines).as_bytes());
    note(&Vec::from_iter(kept.iter().map(explain)));
    let count = plural(forwarded.copies.len(), "alloca");
    note(&[format!(
        "{count} forwarded, {} kept",
        grouped(kept.len() as u64)
    )]);
    Ok(())
}

fn describe(copy: &ConstantCopy) -> String {
    let bytes = copy
        .bytes
        .map_or("a varying length".to_owned(), |it| counted(it, "byte"));
    let times = copy.executions.map(|it| match it.is_exact() {
        true => format!(", {}", counted(it.count, "time")),
        false => format!(", {} times", ranged::count(Some(it))),
    });
    format!(
        "{} in `{}`{}: {bytes} from {}{}",
        copy.alloca,
        clip(&copy.name, LONGEST_NAME),
        place(&copy.copy),
        clip(&copy.source, LONGEST_NAME),
        times.unwrap_or_default()
    )
}

fn explain(copy: &ConstantCopy) -> String {
    let why = match &copy.obstacle {
        Some(it) => format!("{}{}: {}", it.reason, place(&it.at), it.instruction),
        None => "it ends a long chain of copies; run the command again".to_owned(),
    };
    format!("kept {}\n  {why}", describe(copy))
}

fn place(spot: &Spot) -> String {
    (spot.place.as_ref()).map_or_else(String::new, |it| format!(" at {it}"))
}
