//! IR in, IR out. A rewrite copies its input's bytes, and edits only the spans that change.

mod annotate;
pub mod forward;
pub mod instrument;
pub mod promote;
mod renaming;
mod reshape;
mod spelling;
mod splice;
mod summary;
mod value_profile;

pub use annotate::{Annotated, Weigher, annotate, root_of_specialized};
