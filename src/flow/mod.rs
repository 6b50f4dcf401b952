//! Pure graph work. Knows nothing of IR or of profiles.

mod graph;
mod solve;

pub use graph::{Edge, Graph};
pub use solve::{Evidence, Flow, Plan};
