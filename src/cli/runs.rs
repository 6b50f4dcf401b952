//! Sums a great many raw profiles as they are read, so that memory does not grow with their number.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::sync::Arc;

use super::folders::Input;
use super::{parallel, progress};
use crate::draw::number::grouped;
use crate::profile::instr::{self, RawRun, RunSum};
use crate::profile::{Encoding, Format, Profile};
use crate::workspace::{Arrival, Claim, Overlap, Relation};

/// Fewer are kept apart, which lets a message name each of them.
const FEWEST: usize = 64;
/// What a thread reads at a time. Starting one can take as long as reading a few megabytes.
const BATCH_BYTES: u64 = 4 << 20;
const BATCH_FILES: u64 = 32;

/// A pipe could not be read again. A name spares opening the file twice, as [`sum`] finds out if it misleads.
fn is_raw(input: &Input) -> bool {
    let has_magic = || {
        let mut magic = [0; 8];
        let read = File::open(&input.path).and_then(|mut it| it.read_exact(&mut magic));
        read.is_ok() && instr::is_raw(&magic)
    };
    input.path.is_file()
        && (input.path.extension().is_some_and(|it| it == "profraw") || has_magic())
}

/// The raw profiles and the other files, if there are enough of the first.
pub(super) fn set_apart(inputs: &[Input]) -> Option<(Vec<Input>, Vec<Input>)> {
    let (mut runs, others): (Vec<_>, _) = Some(inputs)
        .filter(|it| it.len() >= FEWEST)?
        .iter()
        .cloned()
        .partition(is_raw);
    // A file may be named, and also lie in a folder that is.
    runs.sort_by(|a, b| a.whole.cmp(&b.whole));
    runs.dedup_by(|a, b| a.whole == b.whole);
    (runs.len() >= FEWEST).then_some((runs, others))
}

/// One profile for each build, and a warning for each run that equals another. `None` if a file is at all unusual.
pub(super) fn sum(runs: &[Input]) -> Option<(Vec<Arrival>, Vec<String>)> {
    let (mut builds, mut warnings) = (Vec::<(RunSum, &Input, u64)>::new(), Vec::new());
    let mut firsts = HashMap::new();
    let read = |input: &Input| {
        let run = RawRun::new(fs::read(&input.path).ok()?)?;
        Some((run.fingerprint(), run))
    };
    let size = runs.first()?.path.metadata().ok()?.len();
    let batches =
        Vec::from_iter(runs.chunks((BATCH_BYTES / size.max(1)).clamp(1, BATCH_FILES) as usize));
    let read_all = parallel::map(&batches, |batch| Vec::from_iter(batch.iter().map(read)));
    for (at, (input, outcome)) in read_all
        .flat_map(|(batch, all)| batch.iter().zip(all))
        .enumerate()
    {
        progress::show(|| format!("Adding up run {} of {}", at + 1, runs.len()));
        let (fingerprint, run) = outcome?;
        let build = builds.iter().position(|it| it.0.takes(&run));
        let first: &Input = fingerprint.map_or(input, |it| {
            firsts
                .entry((build.unwrap_or(builds.len()), it))
                .or_insert(input)
        });
        if first.whole != input.whole {
            warnings.push(Overlap::between(
                &input.name(),
                Relation::Equal,
                &first.name(),
            ));
        }
        match build.map(|it| &mut builds[it]) {
            Some((sum, _, later)) => {
                sum.add(run);
                *later += 1;
            }
            None => builds.push((RunSum::new(run), input, 0)),
        }
    }
    let arrival = |(sum, first, later): (RunSum, &Input, u64)| {
        let format = Format {
            encoding: Encoding::Raw,
            is_compressed: false,
        };
        Some(Arrival {
            name: match later {
                0 => first.name(),
                _ => format!("{} and {} more", first.name(), grouped(later)),
            },
            profile: Arc::new(Profile::Classic(sum.finish()?).with_format(format)),
            claim: Claim::Found,
        })
    };
    Some((
        builds.into_iter().map(arrival).collect::<Option<_>>()?,
        warnings,
    ))
}
