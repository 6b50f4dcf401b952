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

    fn depths(&self) -> &[u32] {
        self.depths.get_or_init(|| {
            let mut depths = Vec::with_capacity(self.profile.contexts().context_count());
            for context in self.profile.contexts().preorder() {
                let parent = self.profile.contexts().parent(context);
                depths.push(parent.map_or(0, |parent| depths[parent.index()] + 1));
            }
            depths
        })
    }
}

impl CallTree<'_> {
    pub fn is_folded(self) -> bool {
        self.folded.is_some()
    }

    pub fn node_count(self) -> usize {
        (self.folded).map_or(self.program.profile.contexts().context_count(), |it| {
            it.nodes.len()
        })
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
            None => self.program.profile.contexts().site(ContextId::new(node)),
        }
    }

    pub fn parent(self, node: usize) -> Option<usize> {
        match self.folded {
            Some(folded) => Some(folded.nodes[node].parent? as usize),
            None => Some(
                self.program
                    .profile
                    .contexts()
                    .parent(ContextId::new(node))?
                    .index(),
            ),
        }
    }

    pub fn children(self, node: usize) -> Vec<usize> {
        let Some(FoldedTree { links, .. }) = self.folded else {
            let children = self
                .program
                .profile
                .contexts()
                .children(ContextId::new(node));
            return children.map(ContextId::index).collect();
        };
        let children = successors(links[node][0], |&child| links[child as usize][1]);
        children.map(|child| child as usize).collect()
    }

    /// 0 for a root.
    pub fn depth(self, node: usize) -> usize {
        match self.folded {
            Some(folded) => folded.nodes[node].depth as usize,
            None => self.program.depths()[node] as usize,
        }
    }

    /// The node, its parent, and so on to its root.
    pub fn path_up(self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), move |&node| self.parent(node))
    }
}
