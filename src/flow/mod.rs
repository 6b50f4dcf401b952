//! Pure graph work. Knows nothing of IR or of profiles.

mod bounds;
mod dominators;
mod effort;
mod fold;
mod graph;
mod interval;
mod loops;
mod min_cost;
mod natural;
mod search;
mod sets;
mod single_entry;
mod solve;
mod tree;

pub use bounds::{Contradiction, LinearSystem, Variable};
pub use dominators::{dominators, post_dominators};
pub use effort::{Effort, TooTangled};
pub use fold::cold_regions;
pub use graph::{Edge, Graph};
pub use interval::Interval;
pub use loops::LoopForest;
pub use min_cost::{Network, UNBOUNDED};
pub use natural::NaturalLoops;
pub use search::{DepthFirst, Reach, components, mark_backwards, reach};
pub use sets::DisjointSets;
pub use single_entry::single_entry_regions;
pub use solve::{Evidence, Flow, Plan};
pub use tree::Tree;
