//! `irheat passes`.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::messages::{Failure, report, warn};
use super::options::{Listing, list};
use super::tables::table;
use super::{folders, inputs, progress};
use crate::Error;
use crate::demangle::brief;
use crate::draw::number::{count, grouped};
use crate::workspace::{Evidence, PassStep, Timeline};

/// Below this, rounding explains it.
const SLIGHT: f64 = 0.005;
const NO_COUNTS: &str = "no dump has an entry count; build with a profile, and with -mllvm -print-prof-data \
    or -mllvm -print-module-scope";

/// Find the passes that damaged a profile, in a log of -print-changed or -print-after-all
#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  clang -O2 -gline-tables-only -fprofile-use=app.profdata -c app.c -mllvm -print-changed \\
    -mllvm -print-prof-data -mllvm -print-inst-debug-locs -mllvm -print-loop-func-scope 2> passes.log
  irheat passes passes.log")]
pub struct Arguments {
    /// Logs, or folders of -ir-dump-directory
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// List every pass over this function, in order
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    listing: Listing,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let (mut timeline, mut files) = (
            Timeline::of(self.function.clone()),
            folders::list(&self.logs)?,
        );
        files.sort_by_cached_key(|it| job_and_position(&it.path));
        for job in files.chunk_by(|a, b| job_and_position(&a.path).0 == job_and_position(&b.path).0)
        {
            timeline.start_job();
            for file in job {
                progress::show(|| "Reading the dumps".to_owned());
                timeline.add(&file.name(), inputs::read(&file.path)?)?;
            }
        }
        warn(&timeline.warnings);
        let mut steps = timeline.steps;
        if steps.is_empty() {
            let lacking = self
                .function
                .map_or("any function".to_owned(), |it| format!("`{it}`"));
            return Err(Error::new(format!("no dump of a pass holds {lacking}")).into());
        }
        let has_counts = steps.iter().any(|it| it.entries.is_some());
        match &self.function {
            Some(name) if steps.iter().any(|it| it.function == *name) => {
                steps.retain(|it| it.function == *name)
            }
            Some(name) if !steps.iter().map(|it| &it.function).all_equal() => {
                let symbols = steps
                    .iter()
                    .map(|it| &it.function)
                    .unique()
                    .take(5)
                    .join(", ");
                return Err(Error::new(format!(
                    "`{name}` stands for several functions, such as {symbols}"
                ))
                .into());
            }
            Some(_) => {}
            // An empty list would read as an all-clear.
            None if !has_counts => return Err(Error::new(NO_COUNTS).into()),
            None => {
                steps.retain(|it| it.damage >= SLIGHT);
                let harm = |it: &PassStep| it.damage * it.cost.unwrap_or(0) as f64;
                steps.sort_by(|a, b| harm(b).total_cmp(&harm(a)));
            }
        }
        if !has_counts {
            report("warning", NO_COUNTS);
        }
        list("passes", &steps, &self.listing, listed)
    }
}

/// LLVM names a dump `NUMBER-MODULE-…`. Any other file is a job of its own.
fn job_and_position(path: &Path) -> (PathBuf, u64) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_dump = name.ends_with("-after.ll") || name.ends_with("-before.ll");
    let dump = name
        .split('-')
        .next_tuple()
        .filter(|_| is_dump)
        .and_then(|(number, module)| {
            let position = number.parse::<u64>().ok()?.saturating_mul(2)
                | u64::from(name.ends_with("-after.ll"));
            Some((path.with_file_name(module), position))
        });
    dump.unwrap_or((path.to_owned(), 0))
}

fn listed(steps: &[PassStep], shown: usize) -> String {
    if steps.is_empty() {
        return "No pass damaged the profile.\n".to_owned();
    }
    let row = |step: &PassStep| {
        let evidence = step.evidence.as_ref().filter(|_| step.damage >= SLIGHT);
        [
            evidence.map_or(String::new(), |_| format!("{:.0}%", step.damage * 100.0)),
            grouped(step.blocks as u64),
            count(step.cost),
            step.pass.clone(),
            brief(&step.function),
            evidence.map(in_words).unwrap_or_default(),
        ]
    };
    table(
        ["damage", "blocks", "cost", "pass", "function", "evidence"],
        3,
        steps[..shown].iter().map(row),
    )
}

fn in_words(
    Evidence {
        witness,
        place,
        branch,
        before,
        after,
    }: &Evidence,
) -> String {
    let phrase = |lead: &str, text: &Option<String>| {
        text.as_ref()
            .map_or(String::new(), |it| format!("{lead}{it}"))
    };
    let (before, after) = (grouped(*before), grouped(*after));
    match witness {
        Some(witness) => format!(
            "{}{} went from {before} to {after} runs{}",
            brief(witness),
            phrase(" at ", place),
            phrase(", below the branch at ", branch)
        ),
        None => format!(
            "the branch{} had weights for {before} runs, and now for {after}",
            phrase(" at ", branch)
        ),
    }
}
