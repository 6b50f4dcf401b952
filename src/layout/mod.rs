//! Sizes and edges in, coordinates out. Knows nothing of LLVM.
//!
//! Nodes sit in *ranks*, and edges run sideways only in the *channel* below each rank, so none can
//! meet a node. Each loop or box is a *region*, arranged on its own and then treated as one tall item of
//! the region around it. Ranks and channels are common to all regions.

mod arrange;
mod bundles;
mod columns;
mod connections;
mod forest;
mod geometry;
mod nesting;
mod order;
mod place;
mod ranks;
mod region;
mod route;
#[cfg(test)]
mod tests;
mod tracks;

pub use forest::Boxes;
use forest::Forest;
pub use geometry::{Layout, Point, Rect, Size};

use crate::flow::{Graph, LoopForest};
use connections::Connections;
use nesting::Nesting;
use ranks::Ranks;
use region::Surroundings;

/// Takes a size for each node and a weight for each edge. The heaviest path runs straight down.
///
/// Each edge has room for a label of 30 by 12 to the right of where it starts, and each region has
/// 18 at the top for a caption.
pub fn lay_out(
    graph: &Graph,
    loops: &LoopForest,
    boxes: &Boxes,
    sizes: &[Size],
    weights: &[u64],
) -> Layout {
    if graph.node_count() == 0 {
        return Layout::default();
    }
    let forest = Forest::new(graph.node_count(), loops, boxes);
    let nesting = Nesting::new(graph, &forest);
    let connections = Connections::new(graph, loops, &nesting, weights);
    let ranks = Ranks::new(&nesting, &connections.all);
    let around = Surroundings {
        nesting: &nesting,
        ranks: &ranks,
        connections: &connections.all,
    };
    let arrangement = arrange::arrange(&around, sizes);
    route::finish(&around, &connections.of_edge, &arrangement, sizes)
}
