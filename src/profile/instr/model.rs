//! What every classic format ends in.

use std::collections::BTreeMap;

use crate::guid::Guid;
use crate::profile::Format;

/// One function, as one build instrumented it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InstrProfRecord {
    /// Of the name's bytes.
    pub guid: Guid,
    /// A local function's starts with its file's path.
    pub name: String,
    /// Of the control-flow graph that the counters were placed on.
    pub hash: u64,
    /// Never empty. The first need not count the entries.
    pub counters: Vec<u64>,
    /// For each indirect call, its callees with their counts, the most called first. GUID 0 stands
    /// for those that were not instrumented. As in LLVM, equal counts keep the file's order, but go
    /// by GUID in a sum.
    pub targets: Vec<Vec<(Guid, u64)>>,
    /// Likewise, the numbers of bytes for each call that copies, fills or compares a varying number.
    pub sizes: Vec<Vec<(u64, u64)>>,
}

/// The flags that move counters without changing any hash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Placement {
    pub counts_entry: bool,
    pub counts_loop_entries: bool,
}

/// The records are as LLVM reads them, and two profiles are equal if those are.
#[derive(Debug, Clone, Default, Eq)]
pub struct InstrProfile {
    pub placement: Placement,
    /// By GUID and then by hash. No two have both in common.
    pub(super) records: Vec<InstrProfRecord>,
    /// Only a raw profile tells these, so this is `None` once another format is part of the sum.
    pub(super) repeats: Option<Repeats>,
    /// That of the file that it was read from, if any.
    pub(in crate::profile) format: Format,
}

/// What the records count a second time, by GUID and hash. Each object that defines a weak function
/// brings an entry for it, and the linker points them all at the counters of the one that it keeps.
pub type Repeats = BTreeMap<(Guid, u64), Vec<u64>>;

impl PartialEq for InstrProfile {
    fn eq(&self, other: &Self) -> bool {
        self.placement == other.placement && self.records == other.records
    }
}

impl InstrProfile {
    pub fn records(&self) -> &[InstrProfRecord] {
        &self.records
    }

    /// `None` unless all its parts were raw profiles.
    pub fn repeats(&self) -> Option<&Repeats> {
        self.repeats.as_ref()
    }

    pub fn without(&self, repeats: &Repeats) -> Self {
        let mut rest = self.clone();
        for record in &mut rest.records {
            let repeated = repeats.get(&(record.guid, record.hash)).into_iter();
            for (count, repeated) in record.counters.iter_mut().zip(repeated.flatten()) {
                *count = count.saturating_sub(*repeated);
            }
        }
        rest.repeats = self.repeats.as_ref().map(|_| Repeats::new());
        rest
    }
}

impl Placement {
    /// A contextual profile always counts the entry.
    pub const CONTEXTUAL: Self = Self {
        counts_entry: true,
        counts_loop_entries: false,
    };
}
