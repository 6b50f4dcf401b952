//! The overlay that shows which edges have counters.

use serde::{Deserialize, Serialize};

use super::number::{compact, grouped};
use super::{Diagram, Paint};
use crate::analysis::overlay::{CounterOverlay, OverlayEdge, Role};
use crate::ir::BlockId;

const TREE_WIDTH: f64 = 3.0;
const OTHER_WIDTH: f64 = 1.6;

/// Of several that one edge stands for, the last in this order shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stroke {
    Tree,
    Counted,
    Split,
    Unsplittable,
}

impl Stroke {
    pub const ALL: [Self; 4] = [Self::Tree, Self::Counted, Self::Split, Self::Unsplittable];

    /// Also its class in style sheets.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Counted => "counted",
            Self::Split => "split",
            Self::Unsplittable => "unsplittable",
        }
    }
}

impl Diagram {
    /// Puts each edge's role and counter in the place of its share. `counters` may be empty.
    /// `selects` starts each with its block.
    pub fn show_counters(
        &self,
        paint: &mut Paint,
        overlay: &CounterOverlay,
        counters: &[u64],
        selects: &[(BlockId, usize)],
    ) {
        let name = |index: usize| match counters.get(index) {
            Some(&count @ 10_000..) => format!("#{index} = {}", compact(count as f64)),
            Some(&count) => format!("#{index} = {}", grouped(count)),
            None => format!("#{index}"),
        };
        let mut is_on_edge = vec![false; overlay.overlay_edges.len()];
        for &overlay_edge in overlay.edges.values().flatten() {
            is_on_edge[overlay_edge] = true;
        }
        for (link, edges) in paint.links.iter_mut().zip(&self.edges) {
            let overlay_edges = edges.iter().flat_map(|&edge| &overlay.edges[edge]);
            let roles = Vec::from_iter(overlay_edges.map(|&it| overlay.overlay_edges[it].2));
            link.stroke = roles.iter().map(stroke).max();
            link.width = match link.stroke {
                Some(Stroke::Tree) => TREE_WIDTH,
                _ => OTHER_WIDTH,
            };
            link.label = match Vec::from_iter(roles.iter().filter_map(|role| role.counter()))[..] {
                [] => String::new(),
                [index] => name(index),
                [first, ref others @ ..] => format!("#{first} and {} more", others.len()),
            };
        }

        let mut tags = vec![Vec::new(); paint.nodes.len()];
        let mut block_of = vec![None; overlay.overlay_edges.len()];
        for (block, &node) in &overlay.nodes {
            block_of[node] = Some(block);
        }
        let mut tag = |block: Option<BlockId>, what: &str, index: Option<usize>| {
            if let Some((node, index)) = block.and_then(|it| self.figure.node_of(it)).zip(index) {
                tags[node].push(format!("{what} {}", name(index)));
            }
        };
        let overlay_edges = overlay.overlay_edges.iter().zip(is_on_edge);
        for (&OverlayEdge(from, to, role), _) in overlay_edges.filter(|it| !it.1) {
            // The others join the parts that an `indirectbr`'s target was split into.
            let what = match (from, to) {
                (None, _) => "entry",
                (_, None) => "exit",
                _ => "part",
            };
            let block = itertools::chain(from, to).find_map(|node| block_of[node]);
            tag(block, what, role.counter());
        }
        for (&(block, _), &counter) in selects.iter().zip(&overlay.selects) {
            tag(Some(block), "select", counter);
        }
        for ((node, figure), tags) in paint.nodes.iter_mut().zip(&self.figure.nodes).zip(tags) {
            node.tag = match &tags[..] {
                _ if figure.is_stub() => String::new(),
                [first, others @ ..] if !others.is_empty() => format!("{first}, +{}", others.len()),
                _ => tags.concat(),
            };
        }
    }
}

fn stroke(role: &Role) -> Stroke {
    match role {
        Role::Tree => Stroke::Tree,
        Role::Counted(_) => Stroke::Counted,
        Role::Split(_) => Stroke::Split,
        Role::Unsplittable => Stroke::Unsplittable,
    }
}
