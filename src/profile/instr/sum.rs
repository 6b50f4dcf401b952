//! Adds up records, within a file or across files, and puts them in canonical order.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::model::{InstrProfRecord, InstrProfile, Placement, Repeats};
use super::values::Values;
use crate::guid::Guid;
use crate::profile::{SumError, Weighting};
use crate::syntax::SyntaxError;

/// `llvm-profdata merge --supplement-instr-with-sample` marks a function as warm or hot with one of
/// the two largest numbers in its first counter. LLVM then takes none of its counters as counts.
const LEAST_MARK: u64 = u64::MAX - 1;

#[derive(Default)]
pub(super) struct Sum {
    placement: Option<Placement>,
    records: BTreeMap<(Guid, u64), InstrProfRecord>,
    /// The records that have had another added to them.
    summed: BTreeSet<(Guid, u64)>,
    repeats: Option<Repeats>,
}

impl InstrProfile {
    pub(in crate::profile) fn sum(&self, other: &Self) -> Result<Self, SumError> {
        let mut sum = Sum::of_raw_profiles();
        // A profile without counters has placed none.
        let has_records = |part: &&Self| !part.records.is_empty();
        for part in [self, other].into_iter().filter(has_records) {
            sum.place(part.placement)?;
            match &part.repeats {
                Some(repeats) => (repeats.iter()).for_each(|(&key, it)| sum.note_repeat(key, it)),
                None => sum.repeats = None,
            }
            for record in &part.records {
                sum.add(record.clone())?;
            }
        }
        Ok(sum.finish())
    }
}

impl Sum {
    pub fn of_raw_profiles() -> Self {
        Self {
            repeats: Some(Repeats::new()),
            ..Self::default()
        }
    }

    /// Says of counters that are also read as a record that they belong to an earlier one.
    pub fn note_repeat(&mut self, key: (Guid, u64), counters: &[u64]) {
        if let Some(repeats) = &mut self.repeats {
            let sum = (repeats.entry(key)).or_insert_with(|| vec![0; counters.len()]);
            Weighting::Observed.accumulate(sum, counters.iter().copied());
        }
    }

    /// Takes the flags of a profile that starts at `offset` in a file.
    pub fn read_header(&mut self, placement: Placement, offset: usize) -> Result<(), SyntaxError> {
        self.place(placement).map_err(|cause| clash(&cause, offset))
    }

    /// Takes a record that starts at `offset` in a file.
    pub fn read_record(
        &mut self,
        record: InstrProfRecord,
        offset: usize,
    ) -> Result<(), SyntaxError> {
        match record.counters.first() {
            None => {
                let message = format!("expected at least one counter for `{}`", record.name);
                Err(SyntaxError::new(offset, message))
            }
            Some(LEAST_MARK..) => Ok(()),
            Some(_) => self.add(record).map_err(|cause| clash(&cause, offset)),
        }
    }

    pub fn finish(self) -> InstrProfile {
        let mut records: Vec<_> = self.records.into_values().collect();
        for record in &mut records {
            let is_sum = self.summed.contains(&(record.guid, record.hash));
            rank(&mut record.targets, is_sum);
            rank(&mut record.sizes, is_sum);
        }
        InstrProfile {
            placement: self.placement.unwrap_or_default(),
            records,
            repeats: self.repeats,
            format: Default::default(),
        }
    }

    fn place(&mut self, placement: Placement) -> Result<(), SumError> {
        let first = *self.placement.get_or_insert(placement);
        let flag = if first.counts_entry != placement.counts_entry {
            "-pgo-instrument-entry"
        } else if first.counts_loop_entries != placement.counts_loop_entries {
            "-pgo-instrument-loop-entries"
        } else {
            return Ok(());
        };
        Err(SumError::Placement { flag })
    }

    fn add(&mut self, record: InstrProfRecord) -> Result<(), SumError> {
        let sum = match self.records.entry((record.guid, record.hash)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(record);
                return Ok(());
            }
        };
        if sum.counters.len() != record.counters.len() {
            return Err(SumError::SameHash {
                name: record.name,
                first: sum.counters.len(),
                second: record.counters.len(),
            });
        }
        Weighting::Observed.accumulate(&mut sum.counters, record.counters.into_iter());
        add_sites(&mut sum.targets, record.targets);
        add_sites(&mut sum.sizes, record.sizes);
        self.summed.insert((record.guid, record.hash));
        Ok(())
    }
}

fn clash(cause: &SumError, offset: usize) -> SyntaxError {
    let message = format!("the profiles in this file cannot be added up: {cause}");
    SyntaxError::new(offset, message)
}

/// For a record of a finished profile.
pub(super) fn add_values(record: &mut InstrProfRecord, values: Values) {
    add_sites(&mut record.targets, values.targets);
    add_sites(&mut record.sizes, values.sizes);
    rank(&mut record.targets, true);
    rank(&mut record.sizes, true);
}

fn add_sites<T>(sum: &mut Vec<Vec<T>>, sites: Vec<Vec<T>>) {
    // A run without value profiling lists no sites.
    sum.resize_with(sum.len().max(sites.len()), Vec::new);
    for (values, more) in sum.iter_mut().zip(sites) {
        values.extend(more);
    }
}

/// Leaves each value once, the commonest first. Ties go by value in a sum, and else stay in order.
fn rank<T: Copy + Ord>(sites: &mut [Vec<(T, u64)>], is_sum: bool) {
    for values in sites {
        let mut totals: BTreeMap<T, u64> = BTreeMap::new();
        for &(value, count) in values.iter() {
            let total = totals.entry(value).or_default();
            *total = total.saturating_add(count);
        }
        if is_sum {
            values.sort_unstable();
        }
        let take_total = |(value, _): &(T, u64)| totals.remove_entry(value);
        *values = values.iter().filter_map(take_total).collect();
        values.sort_by_key(|&(_, count)| Reverse(count));
    }
}
