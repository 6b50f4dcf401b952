//! Profiles: GUIDs and counters. Knows nothing of IR. Each kind of [`Profile`] has a folder.

pub mod ctx;
mod excerpt;
mod format;
pub mod instr;
mod keys;
mod kinds;
mod lines;
mod number;
mod other_kinds;
pub mod sample;
mod sum_error;
mod weighting;

pub use excerpt::excerpt;
pub use format::{Encoding, Format};
pub use keys::mix;
pub use kinds::Profile;
pub use other_kinds::OtherKind;
pub use sum_error::SumError;
pub use weighting::{ParseWeightingError, Scale, Weighting};
