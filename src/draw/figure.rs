//! The geometry of a function's graph, with some of its parts folded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::EntityRef;
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::abridge;
use super::node::{Fold, Node};
use super::number::total;
use crate::analysis::{ByEdge, EdgeId};
use crate::flow::{Edge, Graph, LoopForest};
use crate::ir::BlockId;
use crate::layout::{Boxes, Point, Rect, Size, lay_out};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub size: Size,
    pub nodes: Vec<Node>,
    /// For each block, the node that shows it.
    node_of: Vec<usize>,
    pub links: Vec<Link>,
    pub loops: Vec<Rect>,
    /// Nodes, from the entry along the most taken edges.
    pub hot_path: Vec<usize>,
    /// One around each inlined call that has several nodes.
    pub boxes: Vec<CallBox>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallBox {
    pub rect: Rect,
    /// The call's number in the function.
    pub call: usize,
    pub name: String,
    pub entry: usize,
}

impl CallBox {
    pub fn caption(&self, cost: &str) -> String {
        let room = (self.rect.width as usize / 7)
            .saturating_sub(cost.len() + 3)
            .max(4);
        format!("▾ {}{cost}", abridge(&self.name, room))
    }
}

impl Figure {
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.width, self.size.height)
    }

    pub fn block_count(&self) -> usize {
        self.node_of.len()
    }

    pub fn node_of(&self, block: BlockId) -> Option<usize> {
        self.node_of.get(block.index()).copied()
    }

    /// For another stage of the same function: the node nearest to a point that just one node there reads like, and
    /// that one.
    pub fn common_node(&self, other: &Self, [x, y]: [f64; 2]) -> Option<(Rect, Rect)> {
        // A number is given anew with each change.
        let key = |node: &Node| match node.label.trim_start_matches('%').parse::<u32>() {
            Ok(_) => (node.phrase().place.clone(), node.phrase().text()),
            Err(_) => (node.label.clone(), String::new()),
        };
        let [ours, theirs] = [self, other].map(|it| {
            it.nodes
                .iter()
                .filter(|it| !it.is_stub())
                .map(|it| (key(it), it.rect))
                .into_group_map()
        });
        let pairs = ours
            .iter()
            .filter_map(|(key, own)| match (&own[..], &theirs.get(key)?[..]) {
                (&[from], &[to]) => Some((from, to)),
                _ => None,
            });
        pairs.min_by_key(|(it, _)| {
            (
                (f64::from(it.x + it.width / 2) - x).hypot(f64::from(it.y) - y) as u64,
                it.x,
                it.y,
            )
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub points: Vec<Point>,
    /// It leaves its node to the left of all the others, so its label has room on that side.
    pub is_leftmost: bool,
    /// More than two leave its node.
    is_crowded: bool,
}

impl Link {
    pub fn crosses(&self, window: Rect) -> bool {
        self.points.windows(2).any(|ends| {
            let (x, y) = (ends[0].x.min(ends[1].x), ends[0].y.min(ends[1].y));
            let (width, height) = ((ends[0].x - ends[1].x).abs(), (ends[0].y - ends[1].y).abs());
            window.overlaps(Rect::new(x, y, width, height))
        })
    }

    /// SVG path data for the line, which stops short of an arrowhead for a line of this width.
    pub fn line(&self, width: f64) -> String {
        match (self.arrow_base(width), &self.points[..]) {
            (Some([x, y, ..]), [points @ .., _]) => format!("{}L{x:.1} {y:.1}", path(points)),
            _ => self.whole_line(),
        }
    }

    pub fn whole_line(&self) -> String {
        path(&self.points)
    }

    pub fn arrowhead(&self, width: f64) -> String {
        let (Some([x, y, dx, dy]), Some(tip)) = (self.arrow_base(width), self.points.last()) else {
            return String::new();
        };
        let half = 2.6 + width * 0.7;
        let [left, right] = [half, -half].map(|side| (x - dy * side, y + dx * side));
        format!(
            "M{} {}L{:.1} {:.1}L{:.1} {:.1}Z",
            tip.x, tip.y, left.0, left.1, right.0, right.1
        )
    }

    /// Where the arrowhead starts, and the direction that it points in.
    fn arrow_base(&self, width: f64) -> Option<[f64; 4]> {
        let [.., before, tip] = self.points[..] else {
            return None;
        };
        let [dx, dy] = [tip.x - before.x, tip.y - before.y].map(|step| f64::from(step.signum()));
        let length = 5.5 + width * 0.6;
        let (x, y) = (f64::from(tip.x), f64::from(tip.y));
        Some([x - dx * length, y - dy * length, dx, dy])
    }

    /// Where its label goes, and the SVG `text-anchor` for it. A counter's is too long to stand
    /// among a switch's arms, so it goes to the other end.
    pub fn label_at(&self, is_counter: bool) -> (Point, &'static str) {
        let (end, gap, drop, anchor) = match self.is_leftmost {
            _ if is_counter && self.is_crowded => (self.points.last(), 7, -9, "start"),
            true => (self.points.first(), -6, 11, "end"),
            false => (self.points.first(), 6, 11, "start"),
        };
        let end = end.copied().unwrap_or_default();
        let (x, y) = (end.x + gap, end.y + drop);
        (Point { x, y }, anchor)
    }
}

fn path(points: &[Point]) -> String {
    let mut path = String::with_capacity(12 * points.len());
    let mut digits = itoa::Buffer::new();
    for point in points {
        path.push(if path.is_empty() { 'M' } else { 'L' });
        path.push_str(digits.format(point.x));
        path.push(' ');
        path.push_str(digits.format(point.y));
    }
    path
}

/// A figure, with what ties it to the function's own graph.
#[derive(Debug)]
pub struct Diagram {
    pub figure: Figure,
    /// The figure's nodes and links.
    pub(super) graph: Graph,
    pub(super) loops: LoopForest,
    /// For each link, the function's edges that it stands for.
    pub(super) edges: Vec<Vec<EdgeId>>,
    pub(super) boxes: Boxes,
}

/// What is to be laid out. No rectangle in it is set yet.
pub struct Sketch {
    pub nodes: Vec<Node>,
    pub graph: Graph,
    pub loops: LoopForest,
    /// For each of the graph's edges, the function's that it stands for.
    pub edges: Vec<Vec<EdgeId>>,
    pub boxes: Boxes,
    pub calls: Vec<CallBox>,
}

impl Diagram {
    /// `weights` are over the whole run.
    pub fn new(sketch: Sketch, weights: &ByEdge<u64>) -> Self {
        let Sketch {
            mut nodes,
            graph,
            loops,
            edges,
            boxes,
            mut calls,
        } = sketch;
        let mut node_of = vec![0; nodes.iter().map(|it| it.blocks.len()).sum()];
        for (at, node) in nodes.iter().enumerate() {
            node.blocks
                .iter()
                .for_each(|block| node_of[block.index()] = at);
        }
        let sum = |edges: &Vec<EdgeId>| total(edges.iter().map(|&it| weights[it]));
        let weights: Vec<u64> = edges.iter().map(sum).collect();
        // Below a switch comes its costliest open arm, though the others together may be taken more often.
        let lead = |(edge, &weight): (&Edge, &u64)| {
            let first_open = nodes[edge.from]
                .rows
                .iter()
                .find(|it| !it.action.1)
                .map(|it| it.action.0);
            match first_open {
                Some(Fold::Arm(target)) if node_of[target.index()] == edge.to => u64::MAX,
                _ if nodes[edge.to].is_stub() => weight.min(1),
                _ => weight,
            }
        };
        let weights = Vec::from_iter(graph.edges().iter().zip(&weights).map(lead));
        let sizes = Vec::from_iter(nodes.iter().map(Node::size));
        let layout = lay_out(&graph, &loops, &boxes, &sizes, &weights);
        nodes
            .iter_mut()
            .zip(layout.nodes)
            .for_each(|(node, rect)| node.rect = rect);
        calls
            .iter_mut()
            .zip(layout.boxes)
            .for_each(|(call, rect)| call.rect = rect);
        let port = |link: usize| layout.routes[link].points.first().map(|point| point.x);
        let leftmost: Vec<Option<usize>> = (0..graph.node_count())
            .map(|node| graph.outgoing(node).min_by_key(|&link| port(link)))
            .collect();
        let links =
            (graph.edges().iter().zip(layout.routes).zip(0..)).map(|((edge, route), link)| Link {
                from: edge.from,
                to: edge.to,
                points: route.points,
                is_leftmost: leftmost[edge.from] == Some(link),
                is_crowded: graph.outgoing(edge.from).len() > 2,
            });
        let figure = Figure {
            size: layout.size,
            nodes,
            node_of,
            links: links.collect(),
            loops: layout.loops,
            hot_path: hot_path(&graph, &weights),
            boxes: calls,
        };
        Self {
            figure,
            graph,
            loops,
            edges,
            boxes,
        }
    }
}

/// Takes the most taken edge. Where that closes a loop, goes on by the most taken edge that it
/// passed over, and ends at a node with no successor.
fn hot_path(graph: &Graph, weights: &[u64]) -> Vec<usize> {
    let mut is_visited = vec![false; graph.node_count()];
    let mut passed_over = BinaryHeap::new();
    let mut path = Vec::new();
    let mut next = Some(0);
    while let Some(node) = next {
        is_visited[node] = true;
        path.push(node);
        let ways = graph.outgoing(node).filter(|&edge| weights[edge] > 0);
        let ways: Vec<_> = ways
            .map(|e| (weights[e], Reverse(graph.edges()[e].to)))
            .collect();
        let Some(&best) = ways.iter().max() else {
            break;
        };
        passed_over.extend(ways);
        let candidates = chain([best], std::iter::from_fn(|| passed_over.pop()));
        next = candidates.map(|(_, to)| to.0).find(|&to| !is_visited[to]);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hot_path_goes_round_a_loop_once_and_then_leaves_it() {
        let graph = Graph::new([vec![1], vec![4, 2, 3], vec![1], vec![1], vec![]]);
        assert_eq!(hot_path(&graph, &[5, 5, 90, 2, 90, 2]), [0, 1, 2, 4]);
    }
}
