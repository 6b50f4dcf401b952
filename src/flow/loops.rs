//! The loops of a graph and how they nest.

use super::sets::DisjointSets;
use super::{Edge, Graph};

/// A loop is a strongly connected set of nodes, and its inner loops are those that remain without
/// its header. Where a loop has several entries, the header is the one that a depth-first search
/// meets first. Loops are numbered in preorder: a parent, then everything inside it.
#[derive(Debug, Clone)]
pub struct LoopForest {
    loops: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

#[derive(Debug, Clone)]
struct Loop {
    header: usize,
    parent: Option<usize>,
    depth: usize,
    /// One past the number of the last loop inside this one.
    end: usize,
}

impl LoopForest {
    pub fn new(graph: &Graph) -> Self {
        let search = Search::run(graph);
        let mut loops: Vec<Loop> = Vec::new();
        let mut innermost = vec![None; graph.node_count()];

        let mut inner_headers = vec![Vec::new(); graph.node_count()];
        let mut pending = Vec::new();
        for &node in &search.postorder {
            if !search.latches[node].is_empty() {
                match search.enclosing_header[node] {
                    Some(outer) => inner_headers[outer].push(node),
                    None => pending.push(node),
                }
            }
        }
        while let Some(header) = pending.pop() {
            let parent: Option<usize> =
                search.enclosing_header[header].and_then(|outer| innermost[outer]);
            innermost[header] = Some(loops.len());
            loops.push(Loop {
                header,
                parent,
                depth: parent.map_or(1, |parent| loops[parent].depth + 1),
                end: loops.len() + 1,
            });
            pending.append(&mut inner_headers[header]);
        }
        for id in (0..loops.len()).rev() {
            if let Some(parent) = loops[id].parent {
                loops[parent].end = loops[parent].end.max(loops[id].end);
            }
        }
        for (node, header) in search.enclosing_header.iter().enumerate() {
            innermost[node] = innermost[node].or(header.and_then(|header| innermost[header]));
        }
        Self { loops, innermost }
    }

    pub fn len(&self) -> usize {
        self.loops.len()
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    pub fn header(&self, id: usize) -> usize {
        self.loops[id].header
    }

    pub fn parent(&self, id: usize) -> Option<usize> {
        self.loops[id].parent
    }

    /// 1 for an outermost loop, as in LLVM.
    pub fn depth(&self, id: usize) -> usize {
        self.loops[id].depth
    }

    pub fn innermost(&self, node: usize) -> Option<usize> {
        self.innermost[node]
    }

    /// Whether `node` is in the loop, or in one inside it.
    pub fn contains(&self, id: usize, node: usize) -> bool {
        self.innermost[node].is_some_and(|inner| (id..self.loops[id].end).contains(&inner))
    }

    /// Whether `edge` returns to a header from inside its loop. The other edges form no cycle.
    pub fn is_back_edge(&self, edge: Edge) -> bool {
        self.innermost[edge.to]
            .is_some_and(|id| self.header(id) == edge.to && self.contains(id, edge.from))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    Closed,
}

/// A depth-first search that collapses each loop into its header as it leaves the header.
struct Search {
    visits: Vec<Visit>,
    preorder_number: Vec<usize>,
    postorder: Vec<usize>,
    latches: Vec<Vec<usize>>,
    /// Edges wait at the nearest common ancestor of their ends, since no loop headed below it can
    /// hold both. That keeps an entry into many irreducible loops from being walked for each.
    waiting: Vec<Vec<Edge>>,
    /// The sources of the released edges into each collapsed node.
    sources: Vec<Vec<usize>>,
    collapsed: DisjointSets,
    /// For a header, that of the next loop out.
    enclosing_header: Vec<Option<usize>>,
}

impl Search {
    fn run(graph: &Graph) -> Self {
        let count = graph.node_count();
        let mut search = Self {
            visits: vec![Visit::Unseen; count],
            preorder_number: vec![0; count],
            postorder: Vec::with_capacity(count),
            latches: vec![Vec::new(); count],
            waiting: vec![Vec::new(); count],
            sources: vec![Vec::new(); count],
            collapsed: DisjointSets::new(count),
            enclosing_header: vec![None; count],
        };
        // Unreachable code is entered at its own start where it has one, to get natural headers.
        let starts = (0..count).filter(|&node| node == 0 || graph.incoming(node).is_empty());
        for root in starts.chain(0..count) {
            if search.visits[root] == Visit::Unseen {
                search.explore(graph, root);
            }
        }
        search
    }

    fn explore(&mut self, graph: &Graph, root: usize) {
        let mut path = vec![(root, graph.outgoing(root))];
        self.open(root, 0);
        while let Some((node, edges)) = path.last_mut() {
            let Some(edge) = edges.next().map(|edge| graph.edges()[edge]) else {
                self.close(*node);
                path.pop();
                continue;
            };
            match self.visits[edge.to] {
                Visit::Unseen => {
                    self.waiting[edge.from].push(edge);
                    self.open(edge.to, path.len());
                    path.push((edge.to, graph.outgoing(edge.to)));
                }
                Visit::Open => self.latches[edge.to].push(edge.from),
                Visit::Closed => {
                    let number = &self.preorder_number;
                    let shared = path.partition_point(|(open, _)| number[*open] < number[edge.to]);
                    if let Some((ancestor, _)) = path[..shared].last() {
                        self.waiting[*ancestor].push(edge);
                    }
                }
            }
        }
    }

    fn open(&mut self, node: usize, open_nodes: usize) {
        self.visits[node] = Visit::Open;
        self.preorder_number[node] = self.postorder.len() + open_nodes;
    }

    fn close(&mut self, node: usize) {
        self.visits[node] = Visit::Closed;
        self.postorder.push(node);
        for edge in std::mem::take(&mut self.waiting[node]) {
            let target = self.collapsed.find(edge.to);
            self.sources[target].push(edge.from);
        }
        let mut reaching = self.latches[node].clone();
        while let Some(member) = reaching.pop() {
            let member = self.collapsed.find(member);
            if member != node {
                self.collapsed.merge(member, node);
                self.enclosing_header[member] = Some(node);
                reaching.append(&mut self.sources[member]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// The nodes at the end of a path of one edge or more from `start`.
    fn reached(graph: &Graph, start: usize, may_take: impl Fn(Edge) -> bool) -> Vec<bool> {
        let mut reached = vec![false; graph.node_count()];
        let mut pending = vec![start];
        while let Some(from) = pending.pop() {
            for to in graph
                .successors(from)
                .filter(|&to| may_take(Edge { from, to }))
            {
                if !std::mem::replace(&mut reached[to], true) {
                    pending.push(to);
                }
            }
        }
        reached
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn loops_are_the_components_left_without_the_outer_header(
            successors in (1..16usize).prop_flat_map(|count| vec(vec(0..count, 0..4), count))
        ) {
            let graph = Graph::new(successors);
            let loops = LoopForest::new(&graph);
            for id in 0..loops.len() {
                let (header, parent) = (loops.header(id), loops.parent(id));
                prop_assert!(parent < Some(id));
                prop_assert_eq!(loops.innermost(header), Some(id));
                prop_assert_eq!(loops.depth(id), parent.map_or(1, |outer| loops.depth(outer) + 1));
                let stays_inside = |edge: Edge| {
                    parent.is_none_or(|outer| {
                        loops.contains(outer, edge.to) && edge.to != loops.header(outer)
                    })
                };
                for (node, is_reached) in reached(&graph, header, stays_inside).into_iter().enumerate() {
                    let returns = reached(&graph, node, stays_inside)[header];
                    prop_assert_eq!(loops.contains(id, node), is_reached && returns);
                }
            }
            for node in 0..graph.node_count() {
                prop_assert!(!reached(&graph, node, |edge| !loops.is_back_edge(edge))[node]);
            }
        }
    }

    #[test]
    fn two_latches_make_one_loop() {
        let loops = LoopForest::new(&Graph::new([vec![1], vec![2], vec![1, 3], vec![1]]));
        assert_eq!((loops.len(), loops.header(0)), (1, 1));
    }

    #[test]
    fn an_unreachable_loop_is_headed_where_it_is_entered() {
        let loops = LoopForest::new(&Graph::new([vec![], vec![2], vec![1], vec![2]]));
        assert_eq!((loops.len(), loops.header(0)), (1, 2));
    }
}
