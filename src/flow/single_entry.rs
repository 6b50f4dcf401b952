//! Splits the nodes that share a label into regions, each of which can be boxed or drawn as one node.

use super::{DepthFirst, Graph, LoopForest};

/// For each node that has a label, the entry of its region. Only the entry has edges from outside, and a
/// region holds all of a loop, lies inside it, or is apart from it. Finer labels give regions inside these.
pub fn single_entry_regions(
    graph: &Graph,
    loops: &LoopForest,
    labels: &[Option<usize>],
) -> Vec<Option<usize>> {
    let homes = homes(graph, loops, labels);
    let home = |node: usize| homes[loops.innermost(node)?];
    let mut entries = vec![None; graph.node_count()];
    for &node in &DepthFirst::new(graph).reverse_postorder {
        let incoming = graph.incoming(node).iter().map(|&it| graph.edges()[it]);
        let mut before = incoming
            .filter(|&it| !loops.is_back_edge(it))
            .map(|it| entries[it.from]);
        let shared = before
            .next()
            .flatten()
            .filter(|&first| before.all(|it| it == Some(first)));
        let joined =
            shared.filter(|&entry| labels[entry] == labels[node] && home(entry) == home(node));
        entries[node] = labels[node].map(|_| joined.unwrap_or(node));
    }
    entries
}

/// For each loop, the innermost of it and those around it that no region can hold whole.
fn homes(graph: &Graph, loops: &LoopForest, labels: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut is_mixed = vec![false; loops.len()];
    for edge in graph.edges() {
        let mut around = loops.innermost(edge.to);
        if let Some(id) =
            around.filter(|&it| loops.header(it) == edge.to && !loops.contains(it, edge.from))
        {
            around = loops.parent(id);
        }
        if let Some(id) = around {
            is_mixed[id] |= !loops.contains(id, edge.from) || labels[edge.from] != labels[edge.to];
        }
    }
    for id in (0..loops.len()).rev() {
        if let Some(parent) = loops.parent(id) {
            is_mixed[parent] |= is_mixed[id];
        }
    }
    let mut homes = Vec::new();
    for (id, is_mixed) in is_mixed.into_iter().enumerate() {
        homes.push(is_mixed.then_some(id).or_else(|| homes[loops.parent(id)?]));
    }
    homes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn regions(successors: &[&[usize]], labelled: &[usize]) -> Vec<Option<usize>> {
        let graph = Graph::new(successors.iter().map(|it| it.iter().copied()));
        let labels =
            Vec::from_iter((0..successors.len()).map(|it| labelled.contains(&it).then_some(0)));
        single_entry_regions(&graph, &LoopForest::new(&graph), &labels)
    }

    #[test]
    fn a_second_way_in_starts_another_region() {
        assert_eq!(
            regions(&[&[1, 3], &[2], &[3], &[]], &[1, 2, 3]),
            [None, Some(1), Some(1), Some(3)]
        );
    }

    #[test]
    fn a_region_holds_a_whole_loop_or_stays_on_one_side_of_it() {
        let graph: &[&[usize]] = &[&[1], &[2, 3], &[1], &[]];
        assert_eq!(regions(graph, &[0, 1, 2, 3]), [Some(0); 4]);
        assert_eq!(
            regions(graph, &[0, 1, 3]),
            [Some(0), Some(1), None, Some(3)]
        );
    }
}
