//! The headers of irreducible loops, as LLVM's frequencies have them.

use std::cell::Cell;

use super::frequencies;
use crate::flow::{Effort, Graph, NaturalLoops, TooTangled};
use crate::pgo::Probability;

/// For each node, whether it is one. No probability bears on that.
pub fn irreducible_headers(graph: &Graph) -> Result<Vec<bool>, TooTangled> {
    let mut is_header = vec![false; graph.node_count()];
    let cells = Cell::from_mut(&mut is_header[..]).as_slice_of_cells();
    let any = vec![Probability::LEAST; graph.edges().len()];
    let note = |node: usize| {
        cells[node].set(true);
        None
    };
    frequencies(
        graph,
        &NaturalLoops::new(graph),
        &any,
        note,
        &Effort::default(),
    )?;
    Ok(is_header)
}
