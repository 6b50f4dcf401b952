//! Sums a great many raw profiles as they are read, so that memory does not grow with their number.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::folders::Input;
use super::{parallel, progress};
use crate::draw::number::grouped;
use crate::profile::instr::{self, RunSum};
use crate::profile::{Encoding, Format, Profile};
use crate::workspace::{Arrival, Claim, Overlap, Relation};

/// Fewer are kept apart, which lets a message name each of them.
const FEWEST: usize = 64;
/// Each is summed by itself, so that no thread waits for another.
const PARTS: usize = 4;

/// A pipe could not be read again, and a run that crashed leaves an empty file. A name spares opening the file twice,
/// as [`sum`] finds out if it misleads.
fn is_raw(input: &Input) -> bool {
    let has_magic = || {
        let mut magic = [0; 8];
        let read = File::open(&input.path).and_then(|mut it| it.read_exact(&mut magic));
        read.is_ok() && instr::is_raw(&magic)
    };
    input
        .path
        .metadata()
        .is_ok_and(|it| it.is_file() && it.len() > 0)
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

/// Some runs of one build.
struct Build<'a> {
    sum: RunSum,
    /// With their fingerprints.
    runs: Vec<(&'a Input, Option<u64>)>,
}

impl<'a> Build<'a> {
    fn join(self, builds: &mut Vec<Self>) {
        match builds.iter_mut().find(|it| it.sum.takes(&self.sum)) {
            Some(build) => {
                build.sum.add(self.sum);
                build.runs.extend(self.runs);
            }
            None => builds.push(self),
        }
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let mut firsts = HashMap::new();
        self.runs.iter().filter_map(move |&(input, fingerprint)| {
            let first = *firsts.entry(fingerprint?).or_insert(input);
            (first.whole != input.whole)
                .then(|| Overlap::between(&input.name(), Relation::Equal, &first.name()))
        })
    }

    fn arrival(self) -> Option<Arrival> {
        let format = Format {
            encoding: Encoding::Raw,
            is_compressed: false,
        };
        let first = self.runs[0].0.name();
        Some(Arrival {
            name: match self.runs.len() as u64 - 1 {
                0 => first,
                later => format!("{first} and {} more", grouped(later)),
            },
            profile: Arc::new(Profile::Classic(self.sum.finish()?).with_format(format)),
            claim: Claim::Found,
        })
    }
}

/// One profile for each build, and a warning for each run that equals another. `None` if a file is at all unusual.
pub(super) fn sum<'a>(runs: &'a [Input]) -> Option<(Vec<Arrival>, Vec<String>)> {
    let (parts, done) = (
        Vec::from_iter(runs.chunks(runs.len().div_ceil(PARTS))),
        AtomicUsize::new(0),
    );
    let sum_part = |&part: &&'a [Input]| {
        let mut builds = Vec::new();
        for input in part {
            let at = done.fetch_add(1, Ordering::Relaxed);
            progress::show(|| format!("Adding up run {} of {}", at + 1, runs.len()));
            let sum = RunSum::new(fs::read(&input.path).ok()?)?;
            Build {
                runs: vec![(input, sum.fingerprint())],
                sum,
            }
            .join(&mut builds);
        }
        Some(builds)
    };
    let mut builds = Vec::new();
    for (_, part) in parallel::map(&parts, sum_part) {
        part?.into_iter().for_each(|it| it.join(&mut builds));
    }
    let warnings = builds.iter().flat_map(Build::warnings).collect();
    Some((
        builds
            .into_iter()
            .map(Build::arrival)
            .collect::<Option<_>>()?,
        warnings,
    ))
}
