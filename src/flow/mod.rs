//! Pure graph work. Knows nothing of IR or of profiles.

mod bounds;
mod dominators;
mod effort;
mod estimate;
mod fold;
mod frequency;
mod graph;
mod headers;
mod interval;
mod loops;
mod natural;
mod probability;
mod scaled;
mod search;
mod sets;
mod solve;
mod spanning;
mod tree;

pub use bounds::{Contradiction, LinearSystem, Variable};
pub use effort::{Effort, TooTangled};
pub use estimate::Estimates;
pub use fold::cold_regions;
pub use frequency::frequencies;
pub use graph::{Edge, Graph};
pub use headers::irreducible_headers;
pub use interval::Interval;
pub use loops::LoopForest;
pub use natural::NaturalLoops;
pub use probability::Probability;
pub use search::{Reach, mark_backwards, reach};
pub use sets::DisjointSets;
pub use solve::{Evidence, Flow, Plan};
pub use spanning::SpanningTree;
