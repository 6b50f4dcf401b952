//! What is typed in the search fields.

use serde::{Deserialize, Serialize};

use crate::ir::BlockId;

/// Unlike the view, it is not part of the address.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub functions: String,
    /// How many times the user has asked for more rows of the ranking.
    pub more_rows: usize,
    pub blocks: String,
    /// For the flame graph.
    pub contexts: String,
    /// A function's key, and the block that was in the middle of its graph when a pane was opened.
    pub near: Option<(String, BlockId)>,
}
