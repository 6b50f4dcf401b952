//! Adds profiles to a side's sum so that each run counts once, for the command and the page alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::{Error, fault};
use super::files::Profiles;
use super::overlap::{Named, Overlap, Relation, overlaps};
use crate::profile::{Profile, SumError};

/// A profile that is read, and in no sum yet.
#[derive(Debug, Clone)]
pub(crate) struct Arrival {
    pub name: String,
    pub profile: Arc<Profile>,
    pub claim: Claim,
}

/// How plainly the user has asked for a profile to be counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    /// It came with others.
    Found,
    /// A command line names it. Only a change of format then shows that a tool made it.
    Named,
    /// The user was told that it restates others, and wants it anyway.
    Insisted,
}

/// A profile that is not counted, as others hold its counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Omission {
    pub name: String,
    /// Words that follow "it".
    pub predicate: String,
}

impl Omission {
    pub(crate) fn new(overlap: &Overlap, files: &[Named]) -> Self {
        Self {
            name: files[overlap.file].0.to_owned(),
            predicate: overlap.predicate(files),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Summed {
    /// Profiles that were open may be among them.
    pub omissions: Vec<Omission>,
    /// For what is summed and may still count twice.
    pub warnings: Vec<String>,
}

/// A side's open profiles and then some arrivals, with how they overlap.
pub(crate) struct Survey<'a> {
    pub files: Vec<Named<'a>>,
    pub overlaps: Vec<Overlap>,
    arrivals: &'a [Arrival],
}

impl<'a> Survey<'a> {
    pub fn new(open: &'a Profiles, arrivals: &'a [Arrival]) -> Self {
        let open = open.by_name.iter().map(|(name, it)| (&**name, &**it));
        let files = Vec::from_iter(open.chain(arrivals.iter().map(Arrival::named)));
        Self {
            overlaps: overlaps(&files),
            files,
            arrivals,
        }
    }

    /// The file's position among the arrivals, or `None` if it is open.
    pub fn arrival(&self, file: usize) -> Option<usize> {
        file.checked_sub(self.files.len() - self.arrivals.len())
    }

    /// Whether the overlap's file stays out of the sum. Open files that were summed stay summed.
    pub fn omits(&self, overlap: &Overlap) -> bool {
        let claim = |file| Some(self.arrivals[self.arrival(file)?].claim);
        let format = |file: usize| self.files[file].1.format();
        let is_named_run = overlap.relation == Relation::Sum
            && claim(overlap.file) == Some(Claim::Named)
            && overlap.files().all(|it| format(it) == format(overlap.file));
        overlap.is_restatement()
            && !is_named_run
            && overlap.files().any(|it| claim(it).is_some())
            && overlap.files().all(|it| claim(it) != Some(Claim::Insisted))
    }
}

impl Arrival {
    fn named(&self) -> Named<'_> {
        (&self.name, &self.profile)
    }
}

impl Profiles {
    /// The arrivals' names are new. A failure changes nothing.
    pub(crate) fn add_once(&mut self, arrivals: &[Arrival]) -> Result<Summed, Error> {
        let (survey, mut summed) = (Survey::new(self, arrivals), Summed::default());
        let mut by_name = self.by_name.clone();
        by_name.extend((arrivals.iter()).map(|it| (it.name.clone(), Arc::clone(&it.profile))));
        for overlap in &survey.overlaps {
            if survey.omits(overlap) {
                by_name.remove(survey.files[overlap.file].0);
                summed.omissions.push(Omission::new(overlap, &survey.files));
            } else {
                summed.warnings.push(overlap.warning(&survey.files));
            }
        }
        let order = survey.files.iter().map(|it| it.0);
        *self = Self {
            sum: sum_or_blame(&by_name, order)?,
            by_name,
        };
        Ok(summed)
    }

    /// A message for each of the summed profiles that may count a run twice.
    pub(crate) fn overlap_warnings(&self) -> Vec<String> {
        let survey = Survey::new(self, &[]);
        let warning = |overlap: &Overlap| overlap.warning(&survey.files);
        survey.overlaps.iter().map(warning).collect()
    }
}

/// The error names the first profile in `order` that cannot be added to those before it.
fn sum_or_blame<'a>(
    by_name: &BTreeMap<String, Arc<Profile>>,
    order: impl Iterator<Item = &'a str>,
) -> Result<Arc<Profile>, Error> {
    let (names, parts): (Vec<_>, Vec<_>) = order.filter_map(|it| by_name.get_key_value(it)).unzip();
    sum(&parts).map_err(|cause| {
        let lengths = Vec::from_iter(1..parts.len());
        let sound = lengths.partition_point(|&length| sum(&parts[..length]).is_ok());
        let cause = sum(&parts[..=sound]).err().unwrap_or(cause);
        let name = names[sound];
        fault!("{name}: cannot be added to the other profiles: {cause}")
    })
}

/// By halves: one at a time, profiles of different functions would take quadratic time.
fn sum(parts: &[&Arc<Profile>]) -> Result<Arc<Profile>, SumError> {
    match parts {
        [] => Ok(Arc::default()),
        [only] => Ok(Arc::clone(only)),
        _ => {
            let (first, second) = parts.split_at(parts.len() / 2);
            sum(first)?.sum(&*sum(second)?).map(Arc::new)
        }
    }
}

/// For a folder that holds the other side of a comparison too: takes out of `ours` each profile that
/// `is_suspect` and that is a copy of one of `theirs`, a part of one, or a sum with one in it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn take_other_side(
    ours: &mut Vec<Arrival>,
    theirs: &[Arrival],
    is_suspect: impl Fn(&str) -> bool,
) -> Vec<Arrival> {
    let files = Vec::from_iter(ours.iter().chain(theirs).map(Arrival::named));
    let mut is_theirs = Vec::from_iter((0..files.len()).map(|it| it >= ours.len()));
    let mut restatements = overlaps(&files);
    restatements.retain(Overlap::is_restatement);
    for overlap in restatements.iter().rev() {
        if is_theirs[overlap.file] {
            overlap.others.iter().for_each(|&it| is_theirs[it] = true);
        }
    }
    for overlap in &restatements {
        is_theirs[overlap.file] |= overlap.others.iter().any(|&it| is_theirs[it]);
    }
    let mut is_theirs = is_theirs.into_iter();
    let is_taken = |it: &mut Arrival| is_theirs.next() == Some(true) && is_suspect(&it.name);
    ours.extract_if(.., is_taken).collect()
}
