//! The hash by which a profile's record names the graph that it was taken on. It answers to
//! `computeCFGHash` in `PGOInstrumentation.cpp`.

use flate2::Crc;

use super::Sites;
use super::cfg_mst::{ends, mst_edges};
use crate::flow::Graph;

/// The bits above are flags.
const MASK: u64 = (1 << 60) - 1;

pub(super) fn hash(graph: &Graph, sites: &Sites) -> u64 {
    // Nodes are numbered as the edges first touch them.
    let mut numbers = vec![None; graph.node_count() + 1];
    let mut fresh = 0u32..;
    for edge in mst_edges(graph).map(|mst_edge| ends(graph, mst_edge)) {
        for node in [edge.from, edge.to] {
            numbers[node] = numbers[node].or_else(|| fresh.next());
        }
    }
    let targets = graph.edges().iter().filter_map(|edge| numbers[edge.to]);
    let totals = [
        sites.selects.len(),
        sites.indirect_calls.len(),
        sites.sizes.len(),
        mst_edges(graph).count(),
    ];
    let low = checksum(targets.flat_map(u32::to_le_bytes));
    let high = checksum(totals.into_iter().flat_map(|it| (it as u64).to_le_bytes()));
    ((high << 28) + low) & MASK
}

/// CRC-32 without its last inversion.
fn checksum(bytes: impl Iterator<Item = u8>) -> u64 {
    let mut crc = Crc::new();
    crc.update(&bytes.collect::<Vec<u8>>());
    u64::from(!crc.sum())
}
