//! The state of the page, and its spelling in an address.

mod view;

pub use view::{Against, Folds, List, Pane, View};
