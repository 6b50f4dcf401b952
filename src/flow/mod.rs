//! Pure graph work. Knows nothing of IR or of profiles.

mod fold;
mod graph;
mod loops;
mod sets;
mod solve;

pub use fold::cold_regions;
pub use graph::{Edge, Graph};
pub use loops::LoopForest;
pub use solve::{Evidence, Flow, Plan};
