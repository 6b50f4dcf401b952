//! Solves the counts of a program, exactly or as ranges.

pub mod calls;
pub mod context_costs;
pub mod exits;
pub mod hazards;
pub mod solve;
pub mod sums;
