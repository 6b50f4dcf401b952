//! Which of a function's counter sets a question is about.

use super::catalog::FunctionId;
use super::counter_set::CounterSet;
use super::program::Program;
use super::tree::CallTree;
use crate::profile::ctx::ContextId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    /// The flat profile.
    Whole,
    /// The flat and unhandled records.
    Outside,
    Contexts(Pattern),
}

impl Scope {
    pub fn holds(&self, program: &Program, counter_set: CounterSet) -> bool {
        match (self, counter_set.context()) {
            (Self::Whole, _) | (Self::Outside, None) => true,
            (Self::Contexts(pattern), Some(context)) => pattern.matches(program, context),
            _ => false,
        }
    }

    /// What the two have in common, if that is not empty and no recursion is folded.
    pub fn within(self, outer: &Self) -> Self {
        match (self, outer) {
            (Self::Contexts(own), Self::Contexts(outer)) if !outer.is_folded => {
                let origin = match (own.origin, outer.origin) {
                    (Origin::Anywhere, origin) | (_, origin @ Origin::Root) | (origin, _) => origin,
                };
                let longer = if own.calls.len() < outer.calls.len() {
                    outer.clone()
                } else {
                    own
                };
                Self::Contexts(Pattern { origin, ..longer })
            }
            (own, _) => own,
        }
    }
}

/// The contexts whose path ends in a chain of calls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    /// Whether paths are compared with their recursion folded.
    pub is_folded: bool,
    pub origin: Origin,
    pub top: FunctionId,
    /// From `top` down, each call's site and callee.
    pub calls: Vec<(u32, FunctionId)>,
}

/// Where a chain of calls may start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Its top is a root, so it is a whole path.
    Root,
    Under(FunctionId),
    Anywhere,
}

impl Pattern {
    /// The last `calls` calls on the way to a node. If the way is shorter, the whole path.
    pub fn ending_at(tree: CallTree, node: usize, calls: usize, origin: Origin) -> Self {
        let mut path: Vec<usize> = tree.path_up(node).take(calls.saturating_add(1)).collect();
        let top = path.pop().unwrap_or(node);
        let call = |node| (tree.site(node), tree.function(node));
        Self {
            is_folded: tree.is_folded(),
            origin: match path.len() < calls {
                true => Origin::Root,
                false => origin,
            },
            top: tree.function(top),
            calls: path.into_iter().rev().map(call).collect(),
        }
    }

    pub fn function(&self) -> FunctionId {
        self.calls.last().map_or(self.top, |&(_, callee)| callee)
    }

    /// From `top` down, so each call's caller, and then the last callee.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = FunctionId> {
        let callees = self.calls.iter().map(|&(_, callee)| callee);
        [self.top].into_iter().chain(callees)
    }

    /// From `top` down, each call's caller and site.
    pub fn call_sites(&self) -> impl Iterator<Item = (FunctionId, u32)> {
        (self.functions()).zip(self.calls.iter().map(|&(site, _)| site))
    }

    pub fn matches(&self, program: &Program, context: ContextId) -> bool {
        let tree = program.tree(self.is_folded);
        let node = tree.node_of(context);
        let starts_well = match self.origin {
            Origin::Root => tree.depth(node) == self.calls.len(),
            Origin::Under(root) => program.root_function(context) == root,
            Origin::Anywhere => true,
        };
        let mut path = tree.path_up(node);
        let is_call = |&call: &(u32, FunctionId)| {
            (path.next()).is_some_and(|node| (tree.site(node), tree.function(node)) == call)
        };
        starts_well
            && self.calls.iter().rev().all(is_call)
            && path.next().map(|node| tree.function(node)) == Some(self.top)
    }
}

impl Program {
    pub fn counter_sets(&self, id: FunctionId, scope: &Scope) -> Vec<CounterSet> {
        let all = self.functions[id].counter_sets();
        all.filter(|&it| scope.holds(self, it)).collect()
    }

    pub fn root_function(&self, context: ContextId) -> FunctionId {
        let root = self.contexts().root_of(context);
        self.function_of(self.contexts().roots()[root].context)
    }
}
