//! The tree of calls, as it is or with recursion folded.

use std::collections::HashMap;
use std::iter;
use std::mem::replace;

use cranelift_entity::{EntityRef, SecondaryMap};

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
        let (mut merged, mut path) = (HashMap::new(), FoldedPath::default());
        for context in profile.contexts() {
            let parent = profile.parent(context).map(|p| tree.node_of[p.index()]);
            let node = Node {
                parent,
                site: profile.site(context),
                function: program.function_of(context),
                depth: parent.map_or(0, |parent| tree.nodes[parent as usize].depth + 1),
            };
            let fresh = tree.nodes.len() as u32;
            let index = match is_folded {
                true => {
                    path.return_to(profile.parent(context));
                    let index = path
                        .node_of(node.function, node.depth)
                        .unwrap_or_else(|| *merged.entry(node).or_insert(fresh));
                    path.enter(
                        context,
                        index,
                        tree.nodes.get(index as usize).unwrap_or(&node),
                    );
                    index
                }
                false => fresh,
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

/// The folded path to the context at hand. Walking up the nodes would be quadratic in their depth.
#[derive(Default)]
struct FoldedPath {
    /// Past the end of the path, these two hold what is left of longer ones.
    by_depth: Vec<(FunctionId, u32)>,
    depths: SecondaryMap<FunctionId, u32>,
    /// The context and its callers, with what each has overwritten.
    visits: Vec<Visit>,
}

struct Visit {
    context: ContextId,
    node: Node,
    old_entry: (FunctionId, u32),
    old_depth: u32,
}

impl FoldedPath {
    /// The function's node among the first `length` of the path.
    fn node_of(&self, function: FunctionId, length: u32) -> Option<u32> {
        let &(there, index) =
            self.by_depth[..length as usize].get(self.depths[function] as usize)?;
        (there == function).then_some(index)
    }

    fn enter(&mut self, context: ContextId, index: u32, &node: &Node) {
        let (depth, entry) = (node.depth as usize, (node.function, index));
        self.by_depth
            .resize(self.by_depth.len().max(depth + 1), entry);
        self.visits.push(Visit {
            context,
            node,
            old_entry: replace(&mut self.by_depth[depth], entry),
            old_depth: replace(&mut self.depths[node.function], node.depth),
        });
    }

    fn return_to(&mut self, caller: Option<ContextId>) {
        while let Some(visit) = self.visits.pop_if(|visit| Some(visit.context) != caller) {
            self.by_depth[visit.node.depth as usize] = visit.old_entry;
            self.depths[visit.node.function] = visit.old_depth;
        }
    }
}
