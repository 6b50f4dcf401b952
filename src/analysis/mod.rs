//! Joins IR and profile.
//!
//! A [`Program`] says which definition each of the profile's functions has, and whether the
//! profile fits it. Only a function that fits ever gets counts, and a count that the counters do
//! not determine is `None`.

mod anomaly;
mod balance;
mod calls;
mod catalog;
mod cause;
mod cost;
mod counter_sites;
mod counts;
mod diagnosis;
mod diverge;
mod exits;
mod flame;
mod folded;
mod function;
mod function_cfg;
mod groups;
mod hazards;
mod library;
mod linker;
mod matching;
pub mod names;
mod node_weights;
pub mod overlay;
mod program;
mod ranges;
mod scope;
mod site_indices;
mod sums;
mod tree;

pub use anomaly::CountAnomaly;
pub use calls::{PlainCall, Target, plain_calls, scale_targets, targets};
pub use catalog::{Definition, FunctionId};
pub use cause::{Cause, Mismatch, Severity};
pub use cost::Cost;
pub use counter_sites::{CounterSites, classic_plan, llvm_plan};
pub use counts::{Basis, CounterSet, Counts};
pub use diagnosis::{Finding, findings};
pub use diverge::{disagreement, loss, loss_between};
pub use flame::{FrameQuery, frames};
pub use function::{Function, Status};
pub use function_cfg::{FunctionCfg, Site};
pub use groups::{Group, Grouping, groups};
pub use matching::Paths;
pub use program::{ProfileKind, Program};
pub use ranges::{Bounded, Culprit, Disruption, Ranges};
pub use scope::{Origin, Pattern, Scope};
