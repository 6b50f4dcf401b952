//! What the panes and the commands make of the counts.

mod apportioned_flame;
pub mod call_graph;
pub mod diverge;
pub mod flame;
pub mod groups;
pub mod node_weights;
pub mod overlay;
mod sampled_loss;
