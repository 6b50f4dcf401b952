//! What the panes and the commands make of the counts.

pub mod diverge;
pub mod flame;
pub mod groups;
pub mod node_weights;
pub mod overlay;
