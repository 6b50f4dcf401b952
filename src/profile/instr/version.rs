//! The second word of both binary formats: a version number, and flags above it.

use super::model::Placement;
use crate::profile::other_kinds::OtherKind;

#[derive(Clone, Copy)]
pub(super) struct Version(pub u64);

/// The value is the bit's position.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    LoopEntries = 55,
    IrLevel = 56,
    Entry = 58,
    DebugInfoCorrelation = 59,
    SingleByte = 60,
    EntryOnly = 61,
    MemProf = 62,
    Temporal = 63,
}

impl Version {
    pub fn number(self) -> u32 {
        self.0 as u32
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 >> flag as u32 & 1 == 1
    }

    /// Fails unless the counters count edges of the IR.
    pub fn placement(self) -> Result<Placement, OtherKind> {
        if !self.has(Flag::IrLevel) {
            Err(OtherKind::FrontEnd)
        } else if self.has(Flag::SingleByte) || self.has(Flag::EntryOnly) {
            Err(OtherKind::Coverage)
        } else {
            Ok(Placement {
                counts_entry: self.has(Flag::Entry),
                counts_loop_entries: self.has(Flag::LoopEntries),
            })
        }
    }
}
