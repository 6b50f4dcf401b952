//! Joins IR and profile.
//!
//! A [`Program`] says which definition each of the profile's functions has, and whether the
//! profile fits it. Only a function that fits ever gets counts, and a count that the counters do
//! not determine is `None`.

mod balance;
mod calls;
mod catalog;
mod cause;
pub mod circuit;
mod cost;
mod counts;
mod diagnosis;
mod diverge;
mod doubt;
mod exits;
mod flame;
mod folded;
mod function;
mod groups;
mod hazards;
mod library;
mod linker;
mod loads;
mod marks;
mod matching;
pub mod names;
pub mod odds;
pub mod placement;
mod probes;
mod program;
mod ranges;
mod scope;
mod shape;
mod sums;
mod tree;
pub mod wiring;

pub use calls::{PlainCall, Target, plain_calls, scale_targets, targets};
pub use catalog::{Definition, FunctionId};
pub use cause::{Cause, Mismatch, Severity};
pub use cost::Cost;
pub use counts::{Basis, Counts, Sample};
pub use diagnosis::{Finding, findings};
pub use diverge::{Loss, disagreement, loss, loss_between};
pub use doubt::Sign;
pub use flame::{Frame, FrameQuery, frames};
pub use function::{Function, Status};
pub use groups::{Group, Grouping, groups};
pub use matching::Paths;
pub use probes::{Probes, classic_plan, llvm_plan};
pub use program::{Feed, Program};
pub use ranges::{Bounded, Culprit, Disruption, Ranges};
pub use scope::{Origin, Pattern, Scope};
pub use shape::{Shape, Site};
pub use tree::CallTree;
