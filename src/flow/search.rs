//! Walks over a graph.

use std::mem::replace;

use super::Graph;

/// A depth-first search from the entry that takes successors in slot order.
pub struct DepthFirst {
    /// Each node, and the position here of the node that it was reached from.
    pub preorder: Vec<(usize, usize)>,
    pub reverse_postorder: Vec<usize>,
}

impl DepthFirst {
    pub fn new(graph: &Graph) -> Self {
        let mut is_seen = vec![false; graph.node_count()];
        is_seen[0] = true;
        let (mut preorder, mut postorder) = (vec![(0, 0)], Vec::new());
        let mut path = vec![(0, graph.successors(0))];
        while let Some((position, successors)) = path.last_mut() {
            match successors.find(|&next| !replace(&mut is_seen[next], true)) {
                Some(next) => {
                    preorder.push((next, *position));
                    path.push((preorder.len() - 1, graph.successors(next)));
                }
                None => {
                    postorder.push(preorder[*position].0);
                    path.pop();
                }
            }
        }
        postorder.reverse();
        Self {
            preorder,
            reverse_postorder: postorder,
        }
    }
}

/// Marks and returns the nodes that reach `end` by way of unmarked nodes, with `end` first.
pub fn mark_backwards(graph: &Graph, end: usize, is_marked: &mut [bool]) -> Vec<usize> {
    let mut claim = |node: &usize| !replace(&mut is_marked[*node], true);
    let mut found = Vec::from_iter(Some(end).filter(&mut claim));
    let mut next = 0;
    while let Some(&node) = found.get(next) {
        found.extend(graph.predecessors(node).filter(&mut claim));
        next += 1;
    }
    found
}

/// The strongly connected components of two nodes or more that the entry reaches. Paths lead from
/// earlier ones to later ones only.
pub fn components(graph: &Graph, reverse_postorder: &[usize]) -> Vec<Vec<usize>> {
    let mut is_marked = vec![true; graph.node_count()];
    for &node in reverse_postorder {
        is_marked[node] = false;
    }
    (reverse_postorder.iter())
        .map(|&node| mark_backwards(graph, node, &mut is_marked))
        .filter(|component| component.len() > 1)
        .collect()
}

/// How often one path from the entry can pass a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Never,
    Once,
    Repeatedly,
}

/// By node.
pub fn reach(graph: &Graph) -> Vec<Reach> {
    let order = DepthFirst::new(graph).reverse_postorder;
    let mut reach = vec![Reach::Never; graph.node_count()];
    for &node in &order {
        reach[node] = match graph.successors(node).any(|it| it == node) {
            true => Reach::Repeatedly,
            false => Reach::Once,
        };
    }
    for node in components(graph, &order).into_iter().flatten() {
        reach[node] = Reach::Repeatedly;
    }
    reach
}
