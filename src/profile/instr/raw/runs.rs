//! Adds up the runs of one build as they come. They have the same tables, so only the first is read in full.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use super::sections::Sections;
use super::{Function, callees, read, read_functions, values_follow};
use crate::guid::Guid;
use crate::profile::instr::InstrProfile;
use crate::profile::instr::bytes::{Bytes, WORD};
use crate::profile::instr::sum::add_values;
use crate::profile::instr::values::{Values, read_values};
use crate::profile::instr::version::Flag;

/// So that no sum overflows, or passes for a mark.
const LARGEST_SUM: u64 = 1 << 56;

/// What all runs of a build have in common.
#[derive(PartialEq, Eq)]
struct Tables {
    version: u64,
    names: Vec<u8>,
    /// Each one's GUID and hash, and where its counters start and end.
    functions: Vec<(Guid, u64, u64, Option<usize>)>,
    counters: usize,
}

/// One raw profile or the sum of several, taken apart just enough to be added to others. Its size does not depend on
/// the number of runs.
pub struct RunSum {
    /// That of the first run.
    file: Vec<u8>,
    tables: Tables,
    /// Where in the file the counters start.
    offset: usize,
    counters: Vec<u64>,
    /// The first run's, by position in the table of functions.
    values: Vec<(usize, Values)>,
    /// The same for the other runs.
    later_values: BTreeMap<usize, Values>,
}

impl RunSum {
    /// `None` for anything unusual, which the full reader then takes or explains.
    pub fn new(file: Vec<u8>) -> Option<Self> {
        let mut bytes = Bytes::new(&file);
        let sections = Sections::read(&mut bytes).ok()?;
        let functions = read_functions(&sections).ok()?;
        let (callee, has_values, mut values) =
            (callees(&functions), values_follow(bytes.rest()), Vec::new());
        for (at, _) in functions
            .iter()
            .enumerate()
            .filter(|it| has_values && it.1.has_values)
        {
            values.push((at, read_values(&mut bytes, &callee).ok()?));
        }
        bytes.skip_zeros();
        let mut section = sections.counters;
        let (offset, counters) = (
            section.offset(),
            section.words(section.rest().len() as u64 / WORD, "").ok()?,
        );
        let entry = |it: &Function| {
            (
                it.guid,
                it.hash,
                it.counters_start,
                it.counters.map(|it| it.rest().len()),
            )
        };
        let tables = Tables {
            version: sections.version.0,
            names: sections.names.rest().to_vec(),
            functions: functions.iter().map(entry).collect(),
            counters: counters.len(),
        };
        let is_aligned = functions.iter().all(|it| it.counters_start % WORD == 0);
        let is_usual = bytes.is_empty()
            && !bytes.is_big_endian
            && !sections.version.has(Flag::Temporal)
            && is_aligned;
        (is_usual && counters.iter().all(|&it| it < LARGEST_SUM)).then_some(Self {
            tables,
            offset,
            counters,
            values,
            later_values: BTreeMap::new(),
            file,
        })
    }

    /// Equal for single runs with the same counts. `None` if they are all zero.
    pub fn fingerprint(&self) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.file[self.offset..][..self.counters.len() * WORD as usize]);
        self.counters
            .iter()
            .any(|&it| it > 0)
            .then(|| hasher.finish())
    }

    pub fn takes(&self, other: &Self) -> bool {
        let mut sums = self.counters.iter().zip(&other.counters);
        self.tables == other.tables && sums.all(|(sum, count)| sum + count < LARGEST_SUM)
    }

    /// For one that it [takes](Self::takes).
    pub fn add(&mut self, other: Self) {
        (self.counters.iter_mut().zip(other.counters)).for_each(|(sum, count)| *sum += count);
        for (at, values) in other.values.into_iter().chain(other.later_values) {
            self.later_values.entry(at).or_default().add(values);
        }
    }

    /// `None` if the first run is malformed.
    pub fn finish(self) -> Option<InstrProfile> {
        let Self {
            mut file,
            tables,
            offset,
            counters,
            later_values,
            ..
        } = self;
        let words = file[offset..].as_chunks_mut().0.iter_mut();
        words
            .zip(counters)
            .for_each(|(word, sum)| *word = sum.to_le_bytes());
        let mut profile = read(&file).ok()?;
        for (entry, values) in later_values {
            // A weak definition that lost may have no counters, and then no record.
            let (guid, hash, _, Some(_)) = tables.functions[entry] else {
                continue;
            };
            let at = profile
                .records
                .binary_search_by_key(&(guid, hash), |it| (it.guid, it.hash))
                .ok()?;
            add_values(&mut profile.records[at], values);
        }
        Some(profile)
    }
}
