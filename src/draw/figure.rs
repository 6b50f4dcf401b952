//! The geometry of a function's graph, with some of its cold regions folded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use cranelift_entity::EntityRef;
use itertools::chain;
use serde::{Deserialize, Serialize};

use super::number::{plural, total};
use super::{abridge, clip};
use crate::analysis::{ByEdge, Cfg, EdgeId};
use crate::flow::{Graph, LoopForest};
use crate::ir::{BlockId, ByBlock};
use crate::layout::{Point, Rect, Size, lay_out};

const BLOCK: Size = Size::new(176, 46);
const STUB: Size = Size::new(120, 28);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockText {
    pub label: String,
    pub title: String,
    pub subtitle: String,
    /// Its first instructions, for when the view is close enough.
    pub preview: Vec<String>,
}

impl BlockText {
    /// The title and the subtitle, clipped to fit a block that also shows `count`.
    pub fn fitted(&self, count: &str) -> (String, String) {
        let room = 25usize.saturating_sub(count.chars().count() * 4 / 3);
        (clip(&self.title, 24), abridge(&self.subtitle, room))
    }
}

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
    /// The costliest node, and the costliest loop around it or else that node again.
    pub hottest: [Rect; 2],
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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub rect: Rect,
    /// Ascending. Several make it a stub.
    pub blocks: Vec<BlockId>,
    pub text: BlockText,
}

impl Node {
    pub fn is_stub(&self) -> bool {
        self.blocks.len() > 1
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
}

impl Diagram {
    /// `regions` gives each block the lowest block that it is drawn with. `costs` and `weights`
    /// are over the whole run.
    pub fn new(
        blocks: &Cfg,
        regions: &[usize],
        costs: &ByBlock<u64>,
        weights: &ByEdge<u64>,
        text: impl Fn(BlockId) -> BlockText,
    ) -> Self {
        let mut members: Vec<Vec<BlockId>> = Vec::new();
        let mut node_of: Vec<usize> = Vec::new();
        for (block, &region) in regions.iter().enumerate() {
            node_of.push(node_of.get(region).copied().unwrap_or(members.len()));
            members.resize(members.len().max(node_of[block] + 1), Vec::new());
            members[node_of[block]].push(BlockId::new(block));
        }
        let (graph, edges) = collapse(blocks, &members, &node_of);
        let sum = |edges: &Vec<EdgeId>| total(edges.iter().map(|&it| weights[it]));
        let weights: Vec<u64> = edges.iter().map(sum).collect();
        let size = |blocks: &Vec<BlockId>| if blocks.len() > 1 { STUB } else { BLOCK };
        let sizes: Vec<Size> = members.iter().map(size).collect();
        let loops = LoopForest::new(&graph);
        let layout = lay_out(&graph, &loops, &sizes, &weights);

        let costs: Vec<u64> = members.iter().map(|blocks| costs[blocks[0]]).collect();
        let (node, around) = hottest(&loops, &costs);
        let hottest = [
            layout.nodes[node],
            around.map_or(layout.nodes[node], |id| layout.loops[id]),
        ];
        let nodes = members.into_iter().zip(layout.nodes).map(|(blocks, rect)| {
            let text = match blocks[..] {
                [block] => text(block),
                _ => BlockText {
                    title: plural(blocks.len(), "cold block"),
                    ..BlockText::default()
                },
            };
            Node { rect, blocks, text }
        });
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
            nodes: nodes.collect(),
            node_of,
            links: links.collect(),
            loops: layout.loops,
            hot_path: hot_path(&graph, &weights),
            hottest,
        };
        Self {
            figure,
            graph,
            loops,
            edges,
        }
    }
}

/// The graph of the nodes, and for each of its edges those between blocks that it stands for.
fn collapse(
    blocks: &Cfg,
    members: &[Vec<BlockId>],
    node_of: &[usize],
) -> (Graph, Vec<Vec<EdgeId>>) {
    let mut edges: Vec<Vec<EdgeId>> = Vec::new();
    let successors = members.iter().enumerate().map(|(node, members)| {
        let mut targets = Vec::new();
        let mut link_to = BTreeMap::new();
        for edge in members.iter().flat_map(|&block| blocks.outgoing(block)) {
            let to = node_of[blocks.target(edge).index()];
            if to != node || members.len() == 1 {
                let link = *link_to.entry(to).or_insert_with(|| {
                    targets.push(to);
                    edges.push(Vec::new());
                    edges.len() - 1
                });
                edges[link].push(edge);
            }
        }
        targets
    });
    (Graph::new(successors), edges)
}

/// The loop whose own nodes cost most, with its costliest node. Those outside all loops compete as
/// one more.
fn hottest(loops: &LoopForest, costs: &[u64]) -> (usize, Option<usize>) {
    let (mut own_costs, mut outside) = (vec![0u64; loops.len()], 0u64);
    for (node, &cost) in costs.iter().enumerate() {
        let sum = (loops.innermost(node)).map_or(&mut outside, |id| &mut own_costs[id]);
        *sum = sum.saturating_add(cost);
    }
    let ahead = (0..loops.len()).filter(|&id| own_costs[id] > outside);
    let around = ahead.min_by_key(|&id| Reverse(own_costs[id]));
    let nodes = (0..costs.len()).filter(|&node| loops.innermost(node) == around);
    let node = nodes.min_by_key(|&node| Reverse(costs[node]));
    (node.unwrap_or(0), around)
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
    fn a_loop_is_hottest_only_if_it_outweighs_the_code_around_it() {
        let loops = LoopForest::new(&Graph::new([vec![1], vec![2, 3], vec![1], vec![]]));
        assert_eq!(hottest(&loops, &[10, 6, 8, 1]), (2, Some(0)));
        assert_eq!(hottest(&loops, &[10, 6, 8, 20]), (3, None));
    }

    #[test]
    fn the_hot_path_goes_round_a_loop_once_and_then_leaves_it() {
        let graph = Graph::new([vec![1], vec![4, 2, 3], vec![1], vec![1], vec![]]);
        assert_eq!(hot_path(&graph, &[5, 5, 90, 2, 90, 2]), [0, 1, 2, 4]);
    }
}
