//! The lists of counters that a profile has for a function.

use crate::guid::Guid;
use crate::profile::ctx::ContextId;
use crate::profile::instr::InstrProfRecord;
use crate::profile::{Profile, Scale, Weighting};

/// No run counts this far: at ten billion a second, it would take 29 years.
pub(crate) const UNREACHABLE_COUNT: u64 = 1 << 63;

/// One list of counters in a profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CounterSet {
    Context(ContextId),
    Unhandled {
        root: usize,
        record: usize,
    },
    Flat {
        record: usize,
    },
    /// A position in a classic profile's records.
    Classic(usize),
}

impl CounterSet {
    pub(crate) fn all_outside(profile: &Profile) -> impl Iterator<Item = Self> {
        let unhandled = (profile.contexts().roots().iter().zip(0..)).flat_map(|(under, root)| {
            (0..under.unhandled.len()).map(move |record| Self::Unhandled { root, record })
        });
        unhandled
            .chain((0..profile.contexts().flat_records().len()).map(|record| Self::Flat { record }))
    }

    pub(crate) fn guid(self, profile: &Profile) -> Guid {
        match self {
            Self::Context(context) => profile.contexts().guid(context),
            Self::Unhandled { root, record } => {
                profile.contexts().roots()[root].unhandled[record].guid
            }
            Self::Flat { record } => profile.contexts().flat_records()[record].guid,
            Self::Classic(record) => profile.classic_records()[record].guid,
        }
    }

    pub fn context(self) -> Option<ContextId> {
        match self {
            Self::Context(context) => Some(context),
            _ => None,
        }
    }

    pub fn counters(self, profile: &Profile) -> &[u64] {
        match self {
            Self::Context(context) => profile.contexts().counters(context),
            Self::Unhandled { root, record } => {
                &profile.contexts().roots()[root].unhandled[record].counters
            }
            Self::Flat { record } => &profile.contexts().flat_records()[record].counters,
            Self::Classic(record) => &profile.classic_records()[record].counters,
        }
    }

    pub fn classic(self, profile: &Profile) -> Option<&InstrProfRecord> {
        match self {
            Self::Classic(record) => profile.classic_records().get(record),
            _ => None,
        }
    }

    pub fn root(self, profile: &Profile) -> Option<usize> {
        match self {
            Self::Context(context) => Some(profile.contexts().root_of(context)),
            Self::Unhandled { root, .. } => Some(root),
            Self::Flat { .. } | Self::Classic(_) => None,
        }
    }

    /// Whether its root was entered more often than was recorded.
    pub fn is_sampled(self, profile: &Profile) -> bool {
        self.scale(profile, Weighting::Estimated) != Scale::default()
    }

    pub fn scale(self, profile: &Profile, weighting: Weighting) -> Scale {
        scale_of(profile, self.root(profile), weighting)
    }
}

pub(crate) fn scale_of(profile: &Profile, root: Option<usize>, weighting: Weighting) -> Scale {
    root.map_or_else(Scale::default, |root| {
        profile.contexts().scale(root, weighting)
    })
}
