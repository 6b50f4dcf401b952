//! The tree of regions: those of the forest, by their numbers, and the whole graph last.

use super::forest::Forest;
use crate::flow::Graph;

/// What a region holds directly.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Member {
    Node(usize),
    /// A loop or a box.
    Loop(usize),
}

pub struct Nesting<'a> {
    pub forest: &'a Forest,
    pub node_count: usize,
    members: Vec<Vec<Member>>,
    node_slots: Vec<usize>,
    loop_slots: Vec<usize>,
    /// An ancestor of each loop, spaced so that a search upwards takes logarithmic time.
    shortcuts: Vec<usize>,
}

impl<'a> Nesting<'a> {
    pub fn new(graph: &Graph, forest: &'a Forest) -> Self {
        let root = forest.len();
        let mut nesting = Self {
            forest,
            node_count: graph.node_count(),
            members: vec![Vec::new(); root + 1],
            node_slots: vec![0; graph.node_count()],
            loop_slots: vec![0; root],
            shortcuts: Vec::with_capacity(root),
        };
        let mut nodes: Vec<usize> = (0..graph.node_count()).collect();
        nodes.sort_by_key(|&node| {
            forest
                .innermost(node)
                .is_none_or(|id| forest.header(id) != node)
        });
        for node in nodes {
            let region = nesting.region_of(node);
            nesting.node_slots[node] = nesting.members[region].len();
            nesting.members[region].push(Member::Node(node));
        }
        for id in 0..root {
            let parent = nesting.parent(id);
            nesting.loop_slots[id] = nesting.members[parent].len();
            nesting.members[parent].push(Member::Loop(id));
            nesting.shortcuts.push(nesting.shortcut_below(parent));
        }
        nesting
    }

    fn shortcut_below(&self, parent: usize) -> usize {
        if parent == self.root() {
            return self.shortcuts.len();
        }
        let near = self.shortcuts[parent];
        let far = self.shortcuts[near];
        let [own, middle, outer] = [parent, near, far].map(|id| self.forest.depth(id));
        if own - middle == middle - outer {
            far
        } else {
            parent
        }
    }

    pub fn root(&self) -> usize {
        self.forest.len()
    }

    pub fn parent(&self, id: usize) -> usize {
        self.forest.parent(id).unwrap_or(self.root())
    }

    pub fn inside_out(&self) -> impl Iterator<Item = usize> {
        (0..self.root()).rev().chain([self.root()])
    }

    pub fn region_of(&self, node: usize) -> usize {
        self.forest.innermost(node).unwrap_or(self.root())
    }

    pub fn members(&self, region: usize) -> &[Member] {
        &self.members[region]
    }

    /// The position of `member` among those of its region.
    pub fn slot(&self, member: Member) -> usize {
        match member {
            Member::Node(node) => self.node_slots[node],
            Member::Loop(id) => self.loop_slots[id],
        }
    }

    pub fn region_around(&self, member: Member) -> usize {
        match member {
            Member::Node(node) => self.region_of(node),
            Member::Loop(id) => self.parent(id),
        }
    }

    /// The slot of the member that holds a region's header, or the graph's entry.
    pub fn head(&self, region: usize) -> usize {
        let header = if region == self.root() {
            0
        } else {
            self.forest.header(region)
        };
        let outward =
            std::iter::successors(self.forest.innermost(header), |&id| self.forest.parent(id));
        self.slot(
            outward
                .take_while(|&id| id != region)
                .last()
                .map_or(Member::Node(header), Member::Loop),
        )
    }

    /// The outermost loop that holds `node` but not `other`, or else `node` itself.
    pub fn apart_from(&self, node: usize, other: usize) -> Member {
        let lacks_other = |&id: &usize| !self.forest.contains(id, other);
        let Some(mut id) = self.forest.innermost(node).filter(lacks_other) else {
            return Member::Node(node);
        };
        while let Some(parent) = self.forest.parent(id).filter(lacks_other) {
            id = Some(self.shortcuts[id])
                .filter(lacks_other)
                .unwrap_or(parent);
        }
        Member::Loop(id)
    }
}
