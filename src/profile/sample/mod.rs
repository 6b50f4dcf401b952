//! Sample profiles: AutoFDO's, by line, and CSSPGO's, by pseudo-probe and calling context.
//!
//! One may cover a whole fleet's programs, so a file stays in its own bytes. Reading it checks every
//! record and notes where each function is. A question then decodes only the records that it needs.

mod binary;
mod extensible;
mod file;
mod flatten;
mod gcc;
mod location;
mod model;
mod names;
mod record;
mod section;
mod selection;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod write;

pub use file::{Traits, is_binary};
pub use location::Location;
pub use model::SampleProfile;
pub use names::{SuffixPolicy, canonical_name};
pub use text::{is_text, starts_with_heading};
pub use tree::{FunctionSamples, SampleTree};
pub use write::write_text;
