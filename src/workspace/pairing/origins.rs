//! What each block and edge of a function was in an earlier version.

use std::sync::{Arc, Mutex, PoisonError};

use crate::analysis::{ByEdge, Definition, EdgeId};
use crate::ir::{BlockId, ByBlock};

#[derive(Debug)]
pub(super) struct Origins {
    /// By those of the later version.
    pub blocks: ByBlock<Option<BlockId>>,
    pub edges: ByEdge<EdgeOrigin>,
    /// How many selects the later version has. They are not paired.
    pub selects: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum EdgeOrigin {
    Unknown,
    Edge(EdgeId),
    /// A new arm of a branch whose old arms are all paired, so nothing went that way.
    Added,
}

/// Those of the last two versions that were paired, as the page asks for them at each click.
#[derive(Debug, Default)]
pub struct LastOrigins(Mutex<Option<([Definition; 2], Arc<Origins>)>>);

impl LastOrigins {
    pub(super) fn get_or_find(
        &self,
        versions: [Definition; 2],
        find: impl FnOnce() -> Option<Origins>,
    ) -> Option<Arc<Origins>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(kept, _)| *kept != versions) {
            *last = Some((versions, Arc::new(find()?)));
        }
        last.as_ref().map(|(_, origins)| Arc::clone(origins))
    }
}
