//! A function's control-flow graph. `flow` numbers the nodes and edges of any graph, such as one with
//! split edges or with folded regions. These types keep a function's own apart from those.

use cranelift_entity::{EntityRef, Keys, PrimaryMap, entity_impl};

use crate::flow::Graph;
use crate::ir::BlockId;

/// An edge to a distinct successor. They are numbered by their source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(u32);
entity_impl!(EdgeId, "");

pub type ByEdge<T> = PrimaryMap<EdgeId, T>;

/// Each node of the graph has the number of its block.
#[derive(Debug, Clone)]
pub struct Cfg(pub Graph);

impl Cfg {
    pub fn blocks(&self) -> Keys<BlockId> {
        Keys::with_len(self.0.node_count())
    }

    pub fn edges(&self) -> Keys<EdgeId> {
        Keys::with_len(self.0.edges().len())
    }

    pub fn source(&self, edge: EdgeId) -> BlockId {
        BlockId::new(self.0.edges()[edge.index()].from)
    }

    pub fn target(&self, edge: EdgeId) -> BlockId {
        BlockId::new(self.0.edges()[edge.index()].to)
    }

    pub fn outgoing(
        &self,
        block: BlockId,
    ) -> impl ExactSizeIterator<Item = EdgeId> + Clone + use<> {
        self.0.outgoing(block.index()).map(EdgeId::new)
    }

    pub fn incoming(&self, block: BlockId) -> impl ExactSizeIterator<Item = EdgeId> + Clone {
        self.0
            .incoming(block.index())
            .iter()
            .map(|&it| EdgeId::new(it))
    }

    pub fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.outgoing(block).map(|edge| self.target(edge))
    }

    pub fn is_branch(&self, block: BlockId) -> bool {
        self.outgoing(block).len() > 1
    }

    pub fn branches(&self) -> impl Iterator<Item = BlockId> {
        self.blocks().filter(|&block| self.is_branch(block))
    }
}
