//! Joins IR and profile.
//!
//! A [`Program`] says which definition each of the profile's functions has, and whether the
//! profile fits it. Only a function that fits ever gets counts, and a count that the counters do
//! not determine is `None`.

mod calls;
mod catalog;
mod cost;
mod counts;
mod diverge;
mod fit;
mod flame;
mod groups;
pub mod names;
pub mod odds;
mod probes;
mod program;
mod scope;
mod shape;
mod tree;

pub use calls::{Target, overcalled_blocks, targets};
pub use catalog::{Definition, FunctionId};
pub use cost::Cost;
pub use counts::{Counts, Sample};
pub use diverge::{Loss, disagreement, loss, loss_between};
pub use flame::{Frame, FrameQuery, frames};
pub use groups::{Group, Grouping, groups};
pub use probes::{Probes, llvm_plan};
pub use program::{Function, Program, Status};
pub use scope::{Origin, Pattern, Scope};
pub use shape::{Shape, Site};
pub use tree::CallTree;
