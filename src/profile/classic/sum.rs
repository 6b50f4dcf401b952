//! Adds up records, within a file or across files, and puts them in canonical order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::model::{Classic, ClassicRecord, Placement};
use crate::guid::Guid;
use crate::profile::{SumError, Weighting};
use crate::syntax::SyntaxError;

/// `llvm-profdata merge --supplement-instr-with-sample` marks a function as warm or hot with one of
/// the two largest numbers in its first counter. LLVM then takes none of its counters as counts.
const LEAST_MARK: u64 = u64::MAX - 1;

#[derive(Default)]
pub(super) struct Sum {
    placement: Option<Placement>,
    records: BTreeMap<(Guid, u64), ClassicRecord>,
}

impl Classic {
    pub(in crate::profile) fn sum(&self, other: &Self) -> Result<Self, SumError> {
        let mut sum = Sum::default();
        // A profile without counters has placed none.
        for part in [self, other]
            .into_iter()
            .filter(|it| !it.records.is_empty())
        {
            sum.place(part.placement)?;
            for record in &part.records {
                sum.add(record.clone())?;
            }
        }
        Ok(sum.finish())
    }
}

impl Sum {
    /// Takes the flags of a profile that starts at `offset` in a file.
    pub fn read_header(&mut self, placement: Placement, offset: usize) -> Result<(), SyntaxError> {
        self.place(placement).map_err(|cause| clash(&cause, offset))
    }

    /// Takes a record that starts at `offset` in a file.
    pub fn read_record(&mut self, record: ClassicRecord, offset: usize) -> Result<(), SyntaxError> {
        match record.counters.first() {
            None => {
                let message = format!("expected at least one counter for `{}`", record.name);
                Err(SyntaxError::new(offset, message))
            }
            Some(LEAST_MARK..) => Ok(()),
            Some(_) => self.add(record).map_err(|cause| clash(&cause, offset)),
        }
    }

    pub fn finish(self) -> Classic {
        let mut records: Vec<_> = self.records.into_values().collect();
        for callees in records.iter_mut().flat_map(|record| &mut record.targets) {
            rank(callees);
        }
        Classic {
            placement: self.placement.unwrap_or_default(),
            records,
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

    fn add(&mut self, record: ClassicRecord) -> Result<(), SumError> {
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
        // A run without value profiling lists no calls.
        let site_count = sum.targets.len().max(record.targets.len());
        sum.targets.resize_with(site_count, Vec::new);
        for (callees, more) in sum.targets.iter_mut().zip(record.targets) {
            callees.extend(more);
        }
        Ok(())
    }
}

fn clash(cause: &SumError, offset: usize) -> SyntaxError {
    let message = format!("the profiles in this file cannot be added up: {cause}");
    SyntaxError::new(offset, message)
}

/// Leaves each callee once, the most called first.
fn rank(callees: &mut Vec<(Guid, u64)>) {
    callees.sort_unstable();
    callees.dedup_by(|(guid, count), (kept, sum)| {
        if guid == kept {
            *sum = sum.saturating_add(*count);
        }
        guid == kept
    });
    callees.sort_unstable_by_key(|&(guid, count)| (Reverse(count), guid));
}
