//! Why two profiles cannot be added up.

use crate::guid::Guid;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SumError {
    #[error(
        "function {guid} has {first} counters in one profile and {second} in the other, \
         so they come from different builds"
    )]
    Mismatch {
        guid: Guid,
        first: usize,
        second: usize,
    },
    #[error("together the profiles have more than {0} counters")]
    TooLarge(usize),
    #[error("one profile is contextual and the other classic, so they come from different builds")]
    Kinds,
    #[error(
        "one profile has samples and the other counts, which do not add up; compare them instead"
    )]
    SamplesAndCounts,
    #[error("only one of the sample profiles {0}")]
    Samples(&'static str),
    #[error(
        "only one profile was built with `{flag}`, which moves counters, \
         so they come from different builds"
    )]
    Placement { flag: &'static str },
    #[error(
        "`{name}` has {first} counters in one profile and {second} in the other under the same \
         hash, so they come from different builds"
    )]
    SameHash {
        name: String,
        first: usize,
        second: usize,
    },
}
