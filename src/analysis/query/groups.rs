//! Sorts a function's contexts into groups.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::analysis::model::{CounterSet, FunctionId, Origin, Pattern, Program, Scope};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grouping {
    #[default]
    Root,
    /// By this many of the last call sites.
    Sites(u8),
    /// Each context by itself.
    Context,
}

impl fmt::Display for Grouping {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => out.write_str("root"),
            Self::Sites(sites) => sites.fmt(out),
            Self::Context => out.write_str("context"),
        }
    }
}

impl FromStr for Grouping {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "root" => Ok(Self::Root),
            "context" => Ok(Self::Context),
            sites => (sites.parse().map(Self::Sites))
                .map_err(|_| "expected root, context, or a number of call sites up to 255"),
        }
    }
}

#[derive(Debug)]
pub struct Group {
    /// Never empty.
    pub counter_sets: Vec<CounterSet>,
}

impl Group {
    /// The scope that holds just this group.
    pub fn scope(&self, program: &Program, grouping: Grouping) -> Scope {
        let Some(context) = self.counter_sets[0].context() else {
            return Scope::Outside;
        };
        let (calls, origin) = match grouping {
            Grouping::Root => (0, Origin::Under(program.root_function(context))),
            Grouping::Sites(sites) => (sites.into(), Origin::Anywhere),
            Grouping::Context => (usize::MAX, Origin::Root),
        };
        let tree = program.tree(false);
        let node = tree.node_of(context);
        Scope::Contexts(Pattern::ending_at(tree, node, calls, origin))
    }
}

/// Every counter set of the function is in exactly one group. Those outside any context come last.
pub fn groups(program: &Program, id: FunctionId, grouping: Grouping) -> Vec<Group> {
    let function = &program.functions[id];
    let tree = program.tree(false);
    let mut groups: IndexMap<_, Vec<CounterSet>> = IndexMap::new();
    for &context in &function.contexts {
        let node = tree.node_of(context);
        let key = match grouping {
            Grouping::Root => vec![(0, program.root_function(context))],
            Grouping::Sites(sites) => (tree.path_up(node).take(sites.into()))
                .filter_map(|node| Some((tree.site(node), tree.function(tree.parent(node)?))))
                .collect(),
            Grouping::Context => vec![(node as u32, id)],
        };
        let group = groups.entry(key).or_default();
        group.push(CounterSet::Context(context));
    }
    let outside = Some(function.outside.clone()).filter(|it| !it.is_empty());
    let all = groups.into_values().chain(outside);
    all.map(|counter_sets| Group { counter_sets }).collect()
}
