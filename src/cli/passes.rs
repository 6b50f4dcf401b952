//! `irheat passes`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::folders::{self, Input};
use super::messages::{Failure, warn};
use super::options::{Listing, list};
use super::tables::table;
use super::{inputs, progress};
use crate::Error;
use crate::demangle::brief;
use crate::draw::clip;
use crate::draw::number::{count, grouped};
use crate::ir::job_and_position;
use crate::workspace::{PassStep, Timeline, file_name, unjudged};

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
        // A local function may be named with its file, as `hot` lists it.
        let named = self
            .function
            .as_deref()
            .and_then(|it| it.strip_suffix(')')?.rsplit_once(" ("));
        let (function, file) = named.map_or((self.function.as_deref(), None), |it| {
            (Some(it.0), Some(it.1))
        });
        let (mut timeline, mut files) = (
            Timeline::of(function.map(str::to_owned)),
            folders::list(&self.logs)?,
        );
        // Any file but a dump is a job of its own.
        let position = |it: &Input| job_and_position(&it.path).unwrap_or((it.path.clone(), 0));
        files.sort_by_cached_key(position);
        for job in files.chunk_by(|a, b| position(a).0 == position(b).0) {
            timeline.start_job();
            for input in job {
                progress::show(|| "Reading the dumps".to_owned());
                timeline.add(&input.name(), inputs::read(&input.path)?)?;
            }
        }
        warn(&timeline.warnings);
        let mut steps = timeline.steps;
        steps.retain(|it| file.is_none_or(|file| it.file.as_deref() == Some(file_name(file))));
        if steps.is_empty() {
            let lacking = self
                .function
                .as_ref()
                .map_or("any function".to_owned(), |it| format!("`{it}`"));
            return Err(Error::new(format!("no dump of a pass holds {lacking}")).into());
        }
        let has_counts = steps.iter().any(|it| it.entries.is_some());
        let gap = if has_counts {
            unjudged(steps.iter())
        } else {
            Some(NO_COUNTS.to_owned())
        };
        match function {
            Some(name) => keep_one_function(&mut steps, name)?,
            None => {
                steps.retain(|it| it.verdict().is_some());
                steps.sort_by(|a, b| b.harm().total_cmp(&a.harm()));
            }
        }
        match gap {
            // An empty list would read as an all-clear.
            Some(gap) if steps.is_empty() => return Err(Error::new(gap).into()),
            gap => warn(gap.as_slice()),
        }
        steps.retain(|it| it.is_change || self.listing.json);
        list("passes", &steps, &self.listing, listed)
    }
}

fn keep_one_function(steps: &mut Vec<PassStep>, name: &str) -> Result<(), Error> {
    if steps.iter().any(|it| it.function == name) {
        steps.retain(|it| it.function == name);
    }
    let functions = Vec::from_iter(steps.iter().map(|it| (&it.function, &it.file)).unique());
    let spelled = |(symbol, file): &(&String, &Option<String>)| {
        file.as_ref()
            .map_or(format!("`{symbol}`"), |it| format!("`{symbol} ({it})`"))
    };
    match functions.len() {
        1 => Ok(()),
        _ => Err(Error::new(format!(
            "`{name}` stands for several functions, such as {}",
            functions.iter().take(5).map(spelled).join(", ")
        ))),
    }
}

fn listed(steps: &[PassStep], shown: usize) -> String {
    if steps.is_empty() {
        return "No pass damaged the profile.\n".to_owned();
    }
    let row = |step: &PassStep| {
        let evidence = step.verdict();
        [
            evidence
                .as_ref()
                .map_or(String::new(), |_| format!("{:.0}%", step.damage * 100.0)),
            grouped(step.blocks as u64),
            count(step.cost),
            clip(&step.pass, 48),
            brief(&step.function),
            evidence.unwrap_or_default(),
        ]
    };
    table(
        ["damage", "blocks", "cost", "pass", "function", "evidence"],
        3,
        steps[..shown].iter().map(row),
    )
}
