//! Solves the counts of a program, exactly or as ranges.

mod calls;
mod context_costs;
mod exits;
mod hazards;
mod solve;
mod sums;
mod sweep;

pub use calls::*;
pub(super) use exits::*;
