//! Profiles: GUIDs and counters. Knows nothing of IR.
//!
//! Every reader ends in the same [`Profile`], whose order does not depend on the file's. Nothing
//! here recurses on the depth of the context tree.

mod builder;
pub mod classic;
mod combine;
mod ctxprofdata;
mod excerpt;
mod flatten;
mod format;
mod keys;
mod lines;
mod model;
mod number;
mod other_kinds;
mod promotion;
#[cfg(test)]
mod tests;
mod tree;
mod weighting;
mod yaml;

pub use combine::SumError;
pub use ctxprofdata::{is_bitstream, read_bitstream, write_bitstream};
pub use excerpt::excerpt;
pub use format::{Encoding, Format};
pub use keys::mix;
pub use model::{Profile, Record, Root};
pub use other_kinds::OtherKind;
pub use promotion::Redirection;
pub use tree::ContextId;
pub use weighting::{ParseWeightingError, Scale, Weighting};
pub use yaml::{is_text, read_text, write_yaml};
