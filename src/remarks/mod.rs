//! LLVM's optimisation records, which say what each pass did or could not do, and where.

mod bitstream;
mod record;
mod yaml;

pub use bitstream::{is_bitstream, read_bitstream};
pub use record::{Remark, RemarkKind, Remarks};
pub use yaml::{is_yaml, read_yaml};
