//! Pure graph work. Knows nothing of IR or of profiles.

mod graph;

pub use graph::{Edge, Graph};
