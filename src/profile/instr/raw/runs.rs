//! Adds up the runs of one build as they come. They have the same tables, so only the first is read in full.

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

/// One raw profile, taken apart just enough to be added to others.
pub struct RawRun {
    file: Vec<u8>,
    tables: Tables,
    /// Where in the file the counters start.
    offset: usize,
    counters: Vec<u64>,
    /// By ascending position in the table of functions.
    values: Vec<(usize, Values)>,
}

impl RawRun {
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
            file,
        })
    }

    /// Equal for runs with the same counts. `None` if they are all zero.
    pub fn fingerprint(&self) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.file[self.offset..][..self.counters.len() * WORD as usize]);
        self.counters
            .iter()
            .any(|&it| it > 0)
            .then(|| hasher.finish())
    }
}

/// Its size does not depend on the number of runs.
pub struct RunSum {
    /// With the counters of all.
    first: RawRun,
    /// Those of the later runs, for each entry of the table of functions.
    values: Vec<Values>,
    has_later: bool,
}

impl RunSum {
    pub fn new(first: RawRun) -> Self {
        let values = first
            .tables
            .functions
            .iter()
            .map(|_| Values::default())
            .collect();
        Self {
            first,
            values,
            has_later: false,
        }
    }

    pub fn takes(&self, run: &RawRun) -> bool {
        let mut sums = self.first.counters.iter().zip(&run.counters);
        self.first.tables == run.tables && sums.all(|(sum, count)| sum + count < LARGEST_SUM)
    }

    /// For one that it [takes](Self::takes).
    pub fn add(&mut self, run: RawRun) {
        self.first
            .counters
            .iter_mut()
            .zip(run.counters)
            .for_each(|(sum, count)| *sum += count);
        for (at, values) in run.values {
            self.values[at].add(values);
        }
        self.has_later = true;
    }

    /// `None` if the first run is malformed.
    pub fn finish(self) -> Option<InstrProfile> {
        let RawRun {
            mut file,
            tables,
            offset,
            counters,
            ..
        } = self.first;
        let words = file[offset..].as_chunks_mut().0.iter_mut();
        words
            .zip(counters)
            .for_each(|(word, sum)| *word = sum.to_le_bytes());
        let mut profile = read(&file).ok()?;
        // A weak definition that lost may have no counters, and then no record.
        let entries = tables
            .functions
            .into_iter()
            .zip(self.values)
            .filter(|it| self.has_later && it.0.3.is_some());
        for ((guid, hash, ..), values) in entries {
            let at = profile
                .records
                .binary_search_by_key(&(guid, hash), |it| (it.guid, it.hash))
                .ok()?;
            add_values(&mut profile.records[at], values);
        }
        Some(profile)
    }
}
