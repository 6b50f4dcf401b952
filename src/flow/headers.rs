//! The headers of irreducible loops, as LLVM's frequencies have them.

use std::cell::Cell;

use super::{Graph, NaturalLoops, Probability, frequencies};

/// For each node, whether it is one. No probability bears on that.
pub fn irreducible_headers(graph: &Graph) -> Vec<bool> {
    let mut is_header = vec![false; graph.node_count()];
    let cells = Cell::from_mut(&mut is_header[..]).as_slice_of_cells();
    let any = vec![Probability::LEAST; graph.edges().len()];
    frequencies(graph, &NaturalLoops::new(graph), &any, |node| {
        cells[node].set(true);
        None
    });
    is_header
}
