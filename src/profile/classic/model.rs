//! What every classic format ends in.

use crate::guid::Guid;

/// One function, as one build instrumented it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassicRecord {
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

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Classic {
    pub placement: Placement,
    /// By GUID and then by hash. No two have both in common.
    pub(super) records: Vec<ClassicRecord>,
}

impl Classic {
    pub fn records(&self) -> &[ClassicRecord] {
        &self.records
    }
}
