//! The loops and the boxes of a graph as one forest of regions, numbered in preorder.

use std::cmp::Reverse;
use std::iter::successors;

use crate::flow::{LoopForest, Tree};

/// Groups of nodes to frame, as `single_entry_regions` gives them. A box comes after the one around it.
#[derive(Debug, Clone, Default)]
pub struct Boxes {
    pub entries: Vec<usize>,
    pub parents: Vec<Option<usize>>,
    /// By node. It may be left empty.
    pub innermost: Vec<Option<usize>>,
}

pub struct Forest {
    /// Its members are the loops, and then the boxes.
    tree: Tree,
    loop_count: usize,
    /// By member.
    headers: Vec<usize>,
    /// By region.
    depths: Vec<usize>,
    /// By node, a member.
    innermost: Vec<Option<usize>>,
}

impl Forest {
    pub fn new(node_count: usize, loops: &LoopForest, boxes: &Boxes) -> Self {
        let loop_count = loops.len();
        let headers = Vec::from_iter(
            (0..loop_count)
                .map(|it| loops.header(it))
                .chain(boxes.entries.iter().copied()),
        );
        let own_parent = |member: usize| match member.checked_sub(loop_count) {
            Some(id) => Some(loop_count + boxes.parents[id]?),
            None => loops.parent(member),
        };
        let around = |node: usize| {
            [
                loops.innermost(node),
                boxes
                    .innermost
                    .get(node)
                    .and_then(|it| Some(loop_count + (*it)?)),
            ]
        };
        let mut sizes = vec![0; headers.len()];
        (0..node_count)
            .flat_map(around)
            .flatten()
            .for_each(|it| sizes[it] += 1);
        for member in (0..headers.len()).rev() {
            if let Some(parent) = own_parent(member) {
                sizes[parent] += sizes[member];
            }
        }
        // Of two regions that share a node, the inner is the lesser.
        let rank = |&member: &usize| (sizes[member], member >= loop_count, Reverse(member));
        let parent = |member: usize| {
            let outward =
                |start| successors(start, |&it| own_parent(it)).find(|it| rank(it) > rank(&member));
            around(headers[member])
                .into_iter()
                .filter_map(outward)
                .min_by_key(rank)
        };
        let mut members = Vec::from_iter(0..headers.len());
        members.sort_by_key(|it| Reverse(rank(it)));
        let mut forest = Self {
            tree: Tree::new((0..headers.len()).map(parent).collect(), &members),
            innermost: (0..node_count)
                .map(|it| around(it).into_iter().flatten().min_by_key(rank))
                .collect(),
            depths: Vec::new(),
            loop_count,
            headers,
        };
        for id in 0..forest.len() {
            forest
                .depths
                .push(forest.parent(id).map_or(1, |it| forest.depths[it] + 1));
        }
        forest
    }

    pub fn len(&self) -> usize {
        self.headers.len()
    }

    /// The region of each loop, and then of each box.
    pub fn regions(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|member| self.tree.span(member).start)
    }

    pub fn is_loop(&self, id: usize) -> bool {
        self.tree
            .preorder()
            .get(id)
            .is_some_and(|&member| member < self.loop_count)
    }

    pub fn header(&self, id: usize) -> usize {
        self.headers[self.tree.preorder()[id]]
    }

    pub fn parent(&self, id: usize) -> Option<usize> {
        Some(
            self.tree
                .span(self.tree.parent(self.tree.preorder()[id])?)
                .start,
        )
    }

    pub fn depth(&self, id: usize) -> usize {
        self.depths[id]
    }

    pub fn innermost(&self, node: usize) -> Option<usize> {
        Some(self.tree.span(self.innermost[node]?).start)
    }

    pub fn contains(&self, id: usize, node: usize) -> bool {
        self.innermost[node].is_some_and(|it| self.tree.contains(self.tree.preorder()[id], it))
    }
}
