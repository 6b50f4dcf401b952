//! The tree of calls, as it is or with recursion folded.

use std::iter::successors;

use cranelift_entity::EntityRef;

use super::catalog::FunctionId;
use super::folded::FoldedTree;
use super::program::Program;
use crate::profile::ctx::ContextId;

/// A parent is numbered before its children. Unfolded, the nodes are the profile's own contexts,
/// which may be too many to copy.
#[derive(Debug, Clone, Copy)]
pub struct CallTree<'a> {
    program: &'a Program,
    folded: Option<&'a FoldedTree>,
}

impl Program {
    pub fn tree(&self, fold_recursion: bool) -> CallTree<'_> {
        CallTree {
            program: self,
            folded: fold_recursion.then(|| self.analysis(FoldedTree::new)),
        }
    }
}

/// By context.
struct Depths(Vec<u32>);

impl Depths {
    fn new(program: &Program) -> Self {
        let mut depths = Vec::with_capacity(program.contexts().context_count());
        for context in program.contexts().preorder() {
            let parent = program.contexts().parent(context);
            depths.push(parent.map_or(0, |parent| depths[parent.index()] + 1));
        }
        Self(depths)
    }
}

impl CallTree<'_> {
    pub fn is_folded(self) -> bool {
        self.folded.is_some()
    }

    pub fn node_count(self) -> usize {
        let contexts = self.program.contexts().context_count();
        self.folded.map_or(contexts, |it| it.nodes.len())
    }

    pub fn node_of(self, context: ContextId) -> usize {
        (self.folded).map_or(context.index(), |it| it.node_of[context.index()] as usize)
    }

    pub fn function(self, node: usize) -> FunctionId {
        match self.folded {
            Some(folded) => folded.nodes[node].function,
            None => self.program.function_of(ContextId::new(node)),
        }
    }

    /// The parent's call site that leads here.
    pub fn site(self, node: usize) -> u32 {
        match self.folded {
            Some(folded) => folded.nodes[node].site,
            None => self.program.contexts().site(ContextId::new(node)),
        }
    }

    pub fn parent(self, node: usize) -> Option<usize> {
        match self.folded {
            Some(folded) => Some(folded.nodes[node].parent? as usize),
            None => (self.program.contexts().parent(ContextId::new(node))).map(ContextId::index),
        }
    }

    pub fn children(self, node: usize) -> Vec<usize> {
        let Some(FoldedTree { links, .. }) = self.folded else {
            let children = self.program.contexts().children(ContextId::new(node));
            return children.map(ContextId::index).collect();
        };
        let children = successors(links[node][0], |&child| links[child as usize][1]);
        children.map(|child| child as usize).collect()
    }

    /// 0 for a root.
    pub fn depth(self, node: usize) -> usize {
        match self.folded {
            Some(folded) => folded.nodes[node].depth as usize,
            None => self.program.analysis(Depths::new).0[node] as usize,
        }
    }

    /// The node, its parent, and so on to its root.
    pub fn path_up(self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), move |&node| self.parent(node))
    }
}
