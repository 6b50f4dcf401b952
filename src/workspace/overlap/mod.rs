//! Which profiles restate others: one run in two formats, or a sum beside its parts.
//!
//! It goes by counts and formats, so neither the files' names nor their order decide what counts.

mod counts;
mod elimination;
mod parts;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::lean::require_whole;
use crate::profile::{Encoding, Format, Profile};
use counts::{Budget, Counts, Fingerprint, Spent};

/// Of the profiles that one message lists.
const MOST_NAMES: usize = 6;

pub(crate) type Named<'a> = (&'a str, &'a Profile);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// The other's counts, in a format that is further from the run.
    Converted,
    Sum,
    /// The others' samples, with one record for each function.
    Flattened,
    /// The other's counts in the other's format, as two runs of one test have.
    Equal,
    /// In another encoding, and none of the one's counters exceeds the other's.
    Nested,
    /// It may be a sum, and the search for its parts was given up.
    Undecided,
}

/// Files go by their positions in the list that was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Overlap {
    pub file: usize,
    pub relation: Relation,
    /// The parts of a sum may be sums themselves.
    pub others: Vec<usize>,
}

impl Overlap {
    fn new(file: usize, relation: Relation, others: Vec<usize>) -> Self {
        Self {
            file,
            relation,
            others,
        }
    }

    /// The others hold all of its counts.
    pub fn is_restatement(&self) -> bool {
        matches!(
            self.relation,
            Relation::Converted | Relation::Sum | Relation::Flattened
        )
    }

    pub fn files(&self) -> impl Iterator<Item = usize> {
        [self.file].into_iter().chain(self.others.iter().copied())
    }

    /// Words that follow the file's name, or "it".
    pub fn predicate(&self, files: &[Named]) -> String {
        let mut names = Vec::from_iter(self.others.iter().map(|&it| files[it].0));
        names.sort_unstable();
        let others = listed(&names);
        match self.relation {
            Relation::Converted | Relation::Equal => format!("holds the same counts as {others}"),
            Relation::Sum => format!("is the sum of {others}"),
            Relation::Flattened => format!("is the flat form of {others}"),
            Relation::Nested => format!("may have been merged from {others}"),
            Relation::Undecided => "may be the sum of some of the other profiles".to_owned(),
        }
    }

    /// The warning for two files that are not among the open ones.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn between(name: &str, relation: Relation, other: &str) -> String {
        let nothing = Profile::default();
        Self::new(0, relation, vec![1]).warning(&[(name, &nothing), (other, &nothing)])
    }

    /// For when all the files are summed.
    pub fn warning(&self, files: &[Named]) -> String {
        let consequence = match self.relation {
            Relation::Converted | Relation::Equal => ", and the two are summed",
            Relation::Sum => ", and is added to them",
            Relation::Flattened => ", so those samples count twice",
            Relation::Nested => "; both are summed, so if it was, that counts twice",
            Relation::Undecided => "; they are too many to tell, and all are summed",
        };
        let name = files[self.file].0;
        format!("{name} {}{consequence}", self.predicate(files))
    }
}

/// "a, b and c", with a number in place of the end of a long list.
pub(crate) fn listed(names: &[&str]) -> String {
    match names {
        _ if names.len() > MOST_NAMES => {
            let (first, rest) = names.split_at(MOST_NAMES - 1);
            format!("{} and {} more", first.join(", "), rest.len())
        }
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// Each restatement comes after those of the files that it restates, and the doubts come last.
pub(crate) fn overlaps(files: &[Named]) -> Vec<Overlap> {
    if files.len() < 2 {
        return Vec::new();
    }
    require_whole();
    let counts = Vec::from_iter(files.iter().map(|it| Counts::new(it.1)));
    let flattened = find_flattened(&counts);
    // A profile of zeros changes no sum.
    let mut order = Vec::from_iter((0..files.len()).filter(|&it| counts[it].fingerprint.size > 0));
    order.retain(|it| !flattened.contains_key(it));
    order.sort_by_key(|&it| (counts[it].fingerprint, distance(&counts[it]), files[it].0));
    let groups =
        Vec::from_iter(order.chunk_by(|&a, &b| counts[a].fingerprint == counts[b].fingerprint));
    let is_original =
        |group: &[usize], it: usize| distance(&counts[it]) == distance(&counts[group[0]]);
    let mut originals = Vec::new();
    for group in &groups {
        originals.extend(group.iter().filter(|&&it| is_original(group, it)));
    }

    let sums = find_sums(files, &counts, &originals);
    let (mut overlaps, mut kept, mut undecided) = (Vec::new(), Vec::new(), None);
    for group in groups {
        let first = group[0];
        if let Ok(Some(parts)) = &sums[first] {
            overlaps.push(Overlap::new(first, Relation::Sum, parts.clone()));
            let copy = |&it: &usize| Overlap::new(it, Relation::Converted, vec![first]);
            overlaps.extend(group[1..].iter().map(copy));
            continue;
        }
        if sums[first].is_err() {
            undecided = Some(Overlap::new(first, Relation::Undecided, Vec::new()));
        }
        kept.push(first);
        // Of equal runs, each copy is said to restate the one that has its name.
        let runs = &group[..group.partition_point(|&it| is_original(group, it))];
        for &file in &runs[1..] {
            overlaps.push(Overlap::new(file, Relation::Equal, vec![first]));
        }
        for &file in &group[runs.len()..] {
            let stem = stem(files[file].0);
            let namesake = runs.get(runs.partition_point(|&it| files[it].0 < stem));
            let run = namesake.filter(|&&it| files[it].0.starts_with(stem));
            overlaps.push(Overlap::new(
                file,
                Relation::Converted,
                vec![*run.unwrap_or(&first)],
            ));
        }
    }
    let flat_form = |(file, others)| Overlap::new(file, Relation::Flattened, others);
    overlaps.extend(flattened.into_iter().map(flat_form));
    overlaps.extend(undecided.or_else(|| find_nested(&counts, &kept)));
    overlaps
}

/// Each flat sample profile that was made from a nested one, from all of those or from all the others, with its sources.
fn find_flattened(counts: &[Counts]) -> BTreeMap<usize, Vec<usize>> {
    let sampled =
        (counts.iter().enumerate()).filter_map(|(file, it)| Some((file, it.profile.samples()?)));
    let (flat, nested): (Vec<_>, Vec<_>) = sampled.partition(|it| it.1.is_flat());
    if flat.is_empty() || nested.is_empty() {
        return BTreeMap::new();
    }
    let [flat, nested] = [flat, nested].map(|files| {
        Vec::from_iter(
            files
                .into_iter()
                .map(|(file, it)| (Fingerprint::once_flattened(it), file)),
        )
    });
    let [of_flat, of_nested] =
        [&flat, &nested].map(|it| it.iter().map(|it| it.0).sum::<Fingerprint>());
    let single = BTreeMap::from_iter(nested.iter().copied());
    let with_sources = |&(own, file): &(Fingerprint, usize)| {
        let sources = match single.get(&own) {
            _ if own.size == 0 => return None,
            Some(&source) => vec![source],
            None if own == of_nested => nested.iter().map(|it| it.1).collect(),
            None if own + own == of_nested + of_flat => nested
                .iter()
                .chain(&flat)
                .map(|it| it.1)
                .filter(|&it| it != file)
                .collect(),
            None => return None,
        };
        Some((file, sources))
    };
    flat.iter().filter_map(with_sources).collect()
}

/// The name up to its extension, with the dot.
fn stem(name: &str) -> &str {
    name.rfind('.').map_or(name, |dot| &name[..=dot])
}

/// How far a file is from the run. `llvm-profdata merge -sparse` drops records of zeros.
fn distance(file: &Counts) -> (Format, Reverse<usize>) {
    let format = file.profile.format();
    let may_be_sparse = matches!(format.encoding, Encoding::Indexed | Encoding::Text);
    (format, Reverse(if may_be_sparse { file.length } else { 0 }))
}

/// Each file's parts, if it is a sum. `originals` ascend in size; of equal ones the first answers.
fn find_sums(
    files: &[Named],
    counts: &[Counts],
    originals: &[usize],
) -> Vec<Result<Option<Vec<usize>>, Spent>> {
    let mut sums = Vec::from_iter(files.iter().map(|_| Ok(None)));
    let size = |file: usize| counts[file].fingerprint.size;
    let encoding = |file: usize| counts[file].profile.format().encoding;
    let [least, next, ..] = *originals else {
        return sums;
    };
    let groups = originals.chunk_by(|&a, &b| counts[a].fingerprint == counts[b].fingerprint);
    let mut suspects = Vec::from_iter(groups.map(|group| group[0]).rev());
    suspects
        .retain(|&it| !encoding(it).is_from_a_program() && size(it) >= size(least) + size(next));
    if suspects.is_empty() {
        return sums;
    }
    let floor = parts::floor(originals.iter().map(|&it| &counts[it]));
    suspects.retain(|&it| (floor.iter()).all(|(&key, &least)| counts[it].get(key) / 2 >= least));

    // The length puts `run9` before `run10`.
    let mut by_name = originals.to_vec();
    by_name.sort_by_key(|&it| (encoding(it), files[it].0.len(), files[it].0));
    let mut budget = Budget::new(counts);
    for &sum in &suspects {
        if budget.spend(by_name.len()).is_ok() {
            let pool = Vec::from_iter(by_name.iter().copied().filter(|&it| size(it) < size(sum)));
            sums[sum] = Ok(parts::among_neighbours(
                counts,
                &pool,
                counts[sum].fingerprint,
            ));
        }
    }
    let mut budget = Budget::new(counts);
    for &sum in &suspects {
        if sums[sum] == Ok(None) {
            let pool = &originals[..originals.partition_point(|&it| size(it) < size(sum))];
            sums[sum] = parts::among_all(counts, pool, &counts[sum], &mut budget);
        }
    }
    sums
}

/// A merge whose other parts are gone, or that was weighted or filtered, cannot be proved to be one.
fn find_nested(counts: &[Counts], kept: &[usize]) -> Option<Overlap> {
    let encoding = |file: usize| counts[file].profile.format().encoding;
    let mut files = kept.to_vec();
    files.sort_by_key(|&it| encoding(it));
    let mut budget = Budget::new(counts);
    for &merge in files
        .iter()
        .rev()
        .filter(|&&it| !encoding(it).is_from_a_program())
    {
        // A sample profile is trimmed or merged into its own encoding.
        let is_sampled = counts[merge].profile.samples().is_some();
        let is_earlier =
            |&&it: &&usize| encoding(it) < encoding(merge) || is_sampled && it != merge;
        for &run in files.iter().take_while(is_earlier) {
            let mut is_within =
                |a: usize, b: usize| counts[a].is_within(&counts[b], &mut budget) != Ok(false);
            if is_within(run, merge) || is_within(merge, run) {
                return Some(Overlap::new(merge, Relation::Nested, vec![run]));
            }
        }
    }
    None
}
