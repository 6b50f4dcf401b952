//! The edges of a graph, with parallel ones merged.

use super::nesting::{Member, Nesting};
use crate::flow::{Graph, LoopForest};

pub struct Connection {
    pub from: usize,
    pub to: usize,
    pub weight: u64,
    pub is_back: bool,
    /// The innermost region that holds both ends.
    pub home: usize,
    /// The members of `home` that hold each end.
    pub source: Member,
    pub target: Member,
}

pub struct Connections {
    pub all: Vec<Connection>,
    pub of_edge: Vec<usize>,
}

impl Connections {
    pub fn new(graph: &Graph, loops: &LoopForest, nesting: &Nesting, weights: &[u64]) -> Self {
        let mut all: Vec<Connection> = Vec::new();
        let mut of_edge = Vec::with_capacity(graph.edges().len());
        let mut latest_into: Vec<Option<usize>> = vec![None; graph.node_count()];
        for (number, &edge) in graph.edges().iter().enumerate() {
            let parallel = latest_into[edge.to].filter(|&id| all[id].from == edge.from);
            let id = parallel.unwrap_or(all.len());
            if parallel.is_none() {
                let (mut source, is_back) = (
                    nesting.apart_from(edge.from, edge.to),
                    loops.is_back_edge(edge),
                );
                // A back edge goes around its loop, even if a box in there holds both of its ends.
                while is_back && !nesting.forest.is_loop(nesting.region_around(source)) {
                    source = Member::Loop(nesting.region_around(source));
                }
                all.push(Connection {
                    from: edge.from,
                    to: edge.to,
                    weight: 0,
                    is_back,
                    home: nesting.region_around(source),
                    source,
                    target: nesting.apart_from(edge.to, edge.from),
                });
            }
            let weight = weights.get(number).copied().unwrap_or(0);
            all[id].weight = all[id].weight.saturating_add(weight);
            latest_into[edge.to] = Some(id);
            of_edge.push(id);
        }
        Self { all, of_edge }
    }
}
