//! Sizes and edges in, coordinates out. Knows nothing of LLVM.

mod geometry;

pub use geometry::{Layout, Point, Rect, Route, Size};

use crate::flow::{Graph, LoopForest};

/// Stacks the nodes in one column, with the edges beside it.
pub fn lay_out(graph: &Graph, loops: &LoopForest, sizes: &[Size], _weights: &[u64]) -> Layout {
    let side = 40 + sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let mut y = 40;
    let mut nodes = Vec::new();
    for &Size { width, height } in sizes {
        nodes.push(Rect {
            x: 20,
            y,
            width,
            height,
        });
        y += height + 40;
    }
    let routes = graph.edges().iter().map(|&edge| {
        let (from, to) = (nodes[edge.from], nodes[edge.to]);
        let (start, end) = (from.x + from.width / 2, to.x + to.width / 2);
        let bottom = from.y + from.height;
        let points = [
            (start, bottom),
            (start, bottom + 16),
            (side, bottom + 16),
            (side, to.y - 12),
            (end, to.y - 12),
            (end, to.y),
        ];
        Route {
            points: points.map(|(x, y)| Point { x, y }).to_vec(),
            is_back: loops.is_back_edge(edge),
        }
    });
    Layout {
        size: Size {
            width: side + 20,
            height: y,
        },
        routes: routes.collect(),
        loops: (0..loops.len()).map(|id| nodes[loops.header(id)]).collect(),
        nodes,
    }
}
