//! A forest over a graph's nodes that tells ancestry in constant time.

use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Tree {
    parents: Vec<Option<usize>>,
    preorder: Vec<usize>,
    spans: Vec<Range<usize>>,
}

impl Tree {
    /// `members` has each parent before its children. Any other node is outside the forest.
    pub fn new(parents: Vec<Option<usize>>, members: &[usize]) -> Self {
        let mut sizes = vec![1; parents.len()];
        for &node in members.iter().rev() {
            if let Some(parent) = parents[node] {
                sizes[parent] += sizes[node];
            }
        }
        let mut preorder = vec![0; members.len()];
        let mut spans = vec![0..0; parents.len()];
        let (mut next_root, mut next_child) = (0, vec![0; parents.len()]);
        for &node in members {
            let next = parents[node].map_or(&mut next_root, |parent| &mut next_child[parent]);
            let start = *next;
            *next += sizes[node];
            next_child[node] = start + 1;
            preorder[start] = node;
            spans[node] = start..start + sizes[node];
        }
        Self {
            parents,
            preorder,
            spans,
        }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.parents[node]
    }

    pub fn preorder(&self) -> &[usize] {
        &self.preorder
    }

    /// Where a node and its descendants are in [`Self::preorder`].
    pub fn span(&self, node: usize) -> Range<usize> {
        self.spans[node].clone()
    }

    pub fn has(&self, node: usize) -> bool {
        !self.spans[node].is_empty()
    }

    /// Whether `node` is `ancestor` or lies below it.
    pub fn contains(&self, ancestor: usize, node: usize) -> bool {
        self.has(node) && self.spans[ancestor].contains(&self.spans[node].start)
    }
}
