//! The tree of calls with recursion folded: a call to a function that is already on the path
//! returns to that function's node.

use std::collections::HashMap;
use std::mem::replace;

use cranelift_entity::{EntityRef, SecondaryMap};

use super::catalog::FunctionId;
use super::program::Program;
use crate::profile::ctx::ContextId;

#[derive(Debug, Default)]
pub(crate) struct FoldedTree {
    pub nodes: Vec<Node>,
    /// By context.
    pub node_of: Vec<u32>,
    /// By node: its last child, and its elder sibling.
    pub links: Vec<[Option<u32>; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub parent: Option<u32>,
    pub site: u32,
    pub function: FunctionId,
    pub depth: u32,
}

impl FoldedTree {
    pub fn new(program: &Program) -> Self {
        let profile = program.contexts();
        let (mut tree, mut merged, mut path) =
            (Self::default(), HashMap::new(), FoldedPath::default());
        for context in profile.preorder() {
            let parent = profile.parent(context).map(|p| tree.node_of[p.index()]);
            let node = Node {
                parent,
                site: profile.site(context),
                function: program.function_of(context),
                depth: parent.map_or(0, |parent| tree.nodes[parent as usize].depth + 1),
            };
            path.return_to(profile.parent(context));
            let recursed = path.node_of(node.function, node.depth);
            let index =
                recursed.unwrap_or_else(|| *merged.entry(node).or_insert_with(|| tree.add(node)));
            path.enter(context, index, &tree.nodes[index as usize]);
            tree.node_of.push(index);
        }
        tree
    }

    fn add(&mut self, node: Node) -> u32 {
        let index = self.nodes.len() as u32;
        let elder = (node.parent).and_then(|parent| self.links[parent as usize][0].replace(index));
        self.links.push([None, elder]);
        self.nodes.push(node);
        index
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
