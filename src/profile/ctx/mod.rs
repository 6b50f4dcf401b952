//! Contextual profiles: a tree of counters by calling context, as in LLVM's `PGOCtxProfile`.
//!
//! Both formats end in the same [`CtxProfile`], whose order does not depend on the file's. Nothing
//! here recurses on the depth of the tree.

mod assemble;
mod builder;
mod combine;
mod ctxprofdata;
mod flatten;
mod model;
mod promotion;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

pub use ctxprofdata::{is_bitstream, read_bitstream, write_bitstream};
pub use model::{CtxProfile, Record, Root};
pub use promotion::Redirection;
pub use tree::ContextId;
pub use yaml::{is_text, read_text, write_yaml};
