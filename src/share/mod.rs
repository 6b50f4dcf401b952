//! What a user can pass on: the view, and the paths that name contexts.

mod path;
mod view;

pub use path::{ContextPath, OUTSIDE, Start};
pub use view::{Against, Folds, List, Pane, View};
