//! The tree of regions: one for each loop, with the loop's number, and the whole graph last.

use std::cmp::Reverse;

use crate::flow::{Graph, LoopForest};

/// What a region holds directly.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Member {
    Node(usize),
    Loop(usize),
}

pub struct Nesting<'a> {
    pub loops: &'a LoopForest,
    pub node_count: usize,
    /// A header is the first member of its loop.
    members: Vec<Vec<Member>>,
    node_slots: Vec<usize>,
    loop_slots: Vec<usize>,
    /// An ancestor of each loop, spaced so that a search upwards takes logarithmic time.
    shortcuts: Vec<usize>,
}

impl<'a> Nesting<'a> {
    pub fn new(graph: &Graph, loops: &'a LoopForest) -> Self {
        let root = loops.len();
        let mut nesting = Self {
            loops,
            node_count: graph.node_count(),
            members: vec![Vec::new(); root + 1],
            node_slots: vec![0; graph.node_count()],
            loop_slots: vec![0; root],
            shortcuts: Vec::with_capacity(root),
        };
        let mut nodes: Vec<usize> = (0..graph.node_count()).collect();
        nodes.sort_by_key(|&node| Reverse(nesting.headed_by(node).is_some()));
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
        let [own, middle, outer] = [parent, near, far].map(|id| self.loops.depth(id));
        if own - middle == middle - outer {
            far
        } else {
            parent
        }
    }

    pub fn root(&self) -> usize {
        self.loops.len()
    }

    pub fn parent(&self, id: usize) -> usize {
        self.loops.parent(id).unwrap_or(self.root())
    }

    pub fn inside_out(&self) -> impl Iterator<Item = usize> {
        (0..self.root()).rev().chain([self.root()])
    }

    pub fn region_of(&self, node: usize) -> usize {
        self.loops.innermost(node).unwrap_or(self.root())
    }

    fn headed_by(&self, node: usize) -> Option<usize> {
        let innermost = self.loops.innermost(node);
        innermost.filter(|&id| self.loops.header(id) == node)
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

    /// The member of the root that holds `node`.
    pub fn outermost(&self, node: usize) -> Member {
        let around = std::iter::successors(self.loops.innermost(node), |&id| self.loops.parent(id));
        around.last().map_or(Member::Node(node), Member::Loop)
    }

    /// The outermost loop that holds `node` but not `other`, or else `node` itself.
    pub fn apart_from(&self, node: usize, other: usize) -> Member {
        let lacks_other = |&id: &usize| !self.loops.contains(id, other);
        let Some(mut id) = self.loops.innermost(node).filter(lacks_other) else {
            return Member::Node(node);
        };
        while let Some(parent) = self.loops.parent(id).filter(lacks_other) {
            id = Some(self.shortcuts[id])
                .filter(lacks_other)
                .unwrap_or(parent);
        }
        Member::Loop(id)
    }
}
