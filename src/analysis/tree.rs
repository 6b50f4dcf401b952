//! The tree of calls, as it is or with recursion folded.

use std::collections::HashMap;
use std::iter;

use cranelift_entity::EntityRef;

use super::catalog::FunctionId;
use super::program::Program;
use crate::profile::ContextId;

/// Folded, a call to a function that is already on the path returns to that function's node.
/// Otherwise each context has a node of its own. A parent is numbered before its children.
#[derive(Debug)]
pub struct CallTree {
    pub is_folded: bool,
    nodes: Vec<Node>,
    node_of: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    parent: Option<u32>,
    site: u32,
    function: FunctionId,
    depth: u32,
}

impl CallTree {
    pub(super) fn new(program: &Program, is_folded: bool) -> Self {
        let profile = &program.profile;
        let mut tree = Self {
            is_folded,
            nodes: Vec::new(),
            node_of: Vec::with_capacity(profile.context_count()),
        };
        let mut merged = HashMap::new();
        for context in profile.contexts() {
            let parent = profile.parent(context).map(|p| tree.node_of[p.index()]);
            let node = Node {
                parent,
                site: profile.site(context),
                function: program.function_of(context),
                depth: parent.map_or(0, |parent| tree.nodes[parent as usize].depth + 1),
            };
            let fresh = tree.nodes.len() as u32;
            let index = match parent.filter(|_| is_folded) {
                Some(parent) => *merged.entry(node).or_insert_with(|| {
                    let mut path = tree.path_up(parent as usize);
                    let recursed = path.find(|&above| tree.function(above) == node.function);
                    recursed.map_or(fresh, |above| above as u32)
                }),
                None => fresh,
            };
            if index == fresh {
                tree.nodes.push(node);
            }
            tree.node_of.push(index);
        }
        tree
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node_of(&self, context: ContextId) -> usize {
        self.node_of[context.index()] as usize
    }

    pub fn function(&self, node: usize) -> FunctionId {
        self.nodes[node].function
    }

    /// The parent's call site that leads here.
    pub fn site(&self, node: usize) -> u32 {
        self.nodes[node].site
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.nodes[node].parent.map(|parent| parent as usize)
    }

    /// 0 for a root.
    pub fn depth(&self, node: usize) -> usize {
        self.nodes[node].depth as usize
    }

    /// The node, its parent, and so on to its root.
    pub fn path_up(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.parent(node))
    }
}
