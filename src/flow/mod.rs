//! Pure graph work: loops, cold regions, and solving counts from counters.

mod graph;
mod loops;
mod solve;

pub use graph::{Edge, Graph};
pub use loops::LoopForest;
pub use solve::{Evidence, Flow, Plan};
