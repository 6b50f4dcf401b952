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

pub use counts::{PlainCall, Target, plain_calls, scale_targets, targets};
pub use diagnose::anomaly::CountAnomaly;
pub use diagnose::diagnosis::{Finding, findings};
pub use matching::Paths;
pub use model::{
    Basis, Bounded, ByEdge, Cause, Cfg, Cost, CounterSet, CounterSites, Counts, Culprit,
    Definition, Disruption, EdgeId, Function, FunctionCfg, FunctionId, Origin, Pattern,
    ProfileKind, Program, Ranges, Scope, Severity, Site, Status, classic_plan, llvm_plan,
    sampling_error,
};
pub use query::call_graph::{Call, CallGraph, part};
pub use query::diverge::{
    arms_by_group, disagreement, disputed_arm, loss, loss_between, revealing_grouping,
};
pub use query::flame::{FrameQuery, frames};
pub use query::groups::{Grouping, groups};
pub use query::overlay;
