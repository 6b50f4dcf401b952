//! Joins IR and profile.
//!
//! A [`Program`] says which definition each of the profile's functions has, and whether the
//! profile fits it. Only a function that fits ever gets counts, and a count that the counters do
//! not determine is `None`.

// In dependency order, which the test in `lib.rs` holds them to.
mod model;

mod matching;

mod counts;

mod query;

mod diagnose;

pub use counts::calls::{PlainCall, Target, plain_calls, scale_targets, targets};
pub use diagnose::anomaly::CountAnomaly;
pub use diagnose::diagnosis::{Finding, findings};
pub use matching::Paths;
pub use model::catalog::{Definition, FunctionId};
pub use model::cause::{Cause, Mismatch, Severity};
pub use model::cost::Cost;
pub use model::counter_set::CounterSet;
pub use model::counter_sites::{CounterSites, classic_plan, llvm_plan};
pub use model::counts::{Basis, Counts};
pub use model::function::{Function, Status};
pub use model::function_cfg::FunctionCfg;
pub use model::program::{ProfileKind, Program};
pub use model::ranges::{Bounded, Culprit, Disruption, Ranges};
pub use model::scope::{Origin, Pattern, Scope};
pub use model::site_indices::Site;
pub use query::diverge::{disagreement, loss, loss_between};
pub use query::flame::{FrameQuery, frames};
pub use query::groups::{Group, Grouping, groups};
pub use query::overlay;
