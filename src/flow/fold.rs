//! Gathers nodes that never ran into regions, each of which can be drawn as one node.
//!
//! A region must not suggest a path that the graph lacks, or the picture would gain loops. So its
//! nodes either all lead to the same place, or are all reached through the same place.

use std::collections::HashMap;

use super::graph::Graph;
use super::loops::LoopForest;
use super::sets::DisjointSets;

/// Where a cold node can get back to nodes that ran.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    Nowhere,
    At(usize),
    Several,
}

/// For each node, the lowest node of its region. A node that is not cold is a region by itself.
pub fn cold_regions(graph: &Graph, is_cold: &[bool]) -> Vec<usize> {
    let exits = exits(graph, is_cold);
    let mut regions = DisjointSets::new(graph.node_count());
    for node in 0..graph.node_count() {
        let mut first_with_exit = HashMap::new();
        if is_cold[node] {
            first_with_exit.insert(exits[node], node);
        }
        let cold_successors = graph.successors(node).filter(|&to| is_cold[to]);
        for to in cold_successors.filter(|&to| exits[to] != Exit::Several) {
            regions.join(*first_with_exit.entry(exits[to]).or_insert(to), to);
        }
    }
    let loops = LoopForest::new(graph);
    // A round absorbs a chain that runs in block order. Few real graphs need more than three.
    for _ in 0..8 {
        if !absorb(graph, &loops, is_cold, &mut regions) {
            break;
        }
    }
    (0..graph.node_count()).map(|n| regions.find(n)).collect()
}

fn exits(graph: &Graph, is_cold: &[bool]) -> Vec<Exit> {
    let mut exits = vec![Exit::Nowhere; graph.node_count()];
    let returning = graph.edges().iter().filter(|edge| !is_cold[edge.to]);
    let mut work: Vec<_> = returning.map(|e| (e.from, Exit::At(e.to))).collect();
    while let Some((node, exit)) = work.pop() {
        let joined = match exits[node] {
            Exit::Nowhere => exit,
            known if known == exit => exit,
            _ => Exit::Several,
        };
        if is_cold[node] && joined != exits[node] {
            exits[node] = joined;
            work.extend(graph.predecessors(node).map(|from| (from, joined)));
        }
    }
    exits
}

/// Joins each region that has one source to that source if it is cold, and otherwise to its
/// siblings. Returns whether any was joined.
fn absorb(graph: &Graph, loops: &LoopForest, is_cold: &[bool], regions: &mut DisjointSets) -> bool {
    let mut sources = vec![Vec::new(); graph.node_count()];
    for &edge in graph.edges() {
        let is_cold_latch = is_cold[edge.from] && loops.is_back_edge(edge);
        if is_cold[edge.to] && !is_cold_latch {
            sources[regions.find(edge.to)].push(edge.from);
        }
    }
    let mut first_child = HashMap::new();
    let mut has_joined = false;
    for (region, sources) in sources.iter().enumerate() {
        let own = regions.find(region);
        let outer = sources.iter().map(|&source| regions.find(source));
        let mut outer = outer.filter(|&source| source != own);
        if let Some(source) = outer.next()
            && outer.all(|other| other == source)
        {
            let partner = match is_cold[source] {
                true => source,
                false => *first_child.entry(source).or_insert(region),
            };
            has_joined |= regions.join(partner, region);
        }
    }
    has_joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn regions(successors: &[&[usize]], cold: &[usize]) -> Vec<usize> {
        let graph = Graph::new(successors.iter().map(|list| list.iter().copied()));
        let is_cold: Vec<bool> = (0..successors.len()).map(|n| cold.contains(&n)).collect();
        cold_regions(&graph, &is_cold)
    }

    #[test]
    fn landing_pads_that_share_a_cleanup_are_one_region() {
        let graph: [&[usize]; 6] = [&[1, 3], &[2, 4], &[], &[5], &[5], &[]];
        assert_eq!(regions(&graph, &[3, 4, 5]), [0, 1, 2, 3, 3, 3]);
    }

    #[test]
    fn a_region_with_one_way_in_may_have_several_ways_out() {
        let graph: [&[usize]; 6] = [&[1, 3], &[2], &[], &[4, 5], &[1], &[2]];
        assert_eq!(regions(&graph, &[3, 4, 5]), [0, 1, 2, 3, 3, 3]);
    }

    #[test]
    fn folding_makes_no_loop() {
        // Were 3 and 4 one node, it would lead to 1 and 1 back to it.
        let graph: [&[usize]; 5] = [&[1, 3], &[2, 4], &[], &[1, 4], &[2]];
        assert_eq!(regions(&graph, &[3, 4]), [0, 1, 2, 3, 4]);
    }
}
