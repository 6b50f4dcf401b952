//! The names and numbers in a function that has gained blocks and values.

use std::collections::{HashMap, HashSet};

use super::Change;
use super::definitions::{following, parameters, results};
use crate::ir::{BlockId, Module};
use crate::pgo::instrumentation::Part;
use crate::rewrite::renaming::Renamed;
use crate::rewrite::spelling::spell;

/// All are spelt as operands, with `%` and any quotes.
#[derive(Default)]
pub(super) struct Names {
    /// For each node.
    pub labels: Vec<String>,
    /// For each phi of a divided block, by its instruction.
    pub phis: HashMap<usize, PhiNames>,
    pub renamed: Renamed,
    pub new_values: HashMap<usize, String>,
}

#[derive(Default)]
pub(super) struct PhiNames {
    pub indirect: String,
    pub direct: String,
    pub merged: String,
}

impl Names {
    /// If numbers may not move, what would have taken one gets a name.
    pub fn new(module: &Module, change: &Change, may_renumber: bool) -> Self {
        let parameters = parameters(module, change);
        let first_number = (parameters.iter()).fold(0, |next, it| following(it.as_deref(), next));
        let results = results(module, change, first_number);
        let labels = change.body.blocks.values().map(|it| &it.label);
        let values = parameters.iter().chain(&results).flatten();
        let mut namer = Namer {
            module,
            change,
            taken: values.chain(labels).cloned().collect(),
            results: &results,
            last_suffix: 0,
            next_number: may_renumber.then_some(first_number),
            names: Self::default(),
        };
        namer.name();
        namer.number();
        namer.names
    }
}

struct Namer<'a> {
    module: &'a Module,
    change: &'a Change<'a>,
    /// The bare name or the number of each instruction's value.
    results: &'a [Option<String>],
    taken: HashSet<String>,
    last_suffix: u64,
    next_number: Option<u64>,
    names: Names,
}

impl Namer<'_> {
    /// Goes in the order in which LLVM makes things, as one counter serves all names that clash.
    fn name(&mut self) {
        let Change { body, placed, .. } = *self.change;
        let (graph, nodes) = (&placed.instrumented.graph, &placed.instrumented.nodes);
        let own_name = |part: &Part| match *part {
            Part::Whole(block) | Part::IndirectDoor(block) => named(&body.blocks[block].label),
            _ => None,
        };
        let own_name = |part| own_name(part).unwrap_or_default().to_owned();
        let mut bare: Vec<String> = placed.parts.iter().map(own_name).collect();
        for (node, &part) in placed.parts.iter().enumerate() {
            if let Part::DirectDoor(block) = part {
                bare[nodes[block]] = self.unique(".split");
                bare[node] = self.name_of_clone(&body.blocks[block].label);
                self.name_phis(block);
            }
        }
        for &(node, _) in &placed.instrumented.counters {
            if placed.parts[node] == Part::Split
                && let Some((from, to)) =
                    graph.predecessors(node).zip(graph.successors(node)).next()
            {
                bare[node] = self.unique(&format!("{}.{}_crit_edge", bare[from], bare[to]));
            }
        }
        self.names.labels = bare.iter().map(|name| local(name)).collect();
    }

    fn name_phis(&mut self, block: BlockId) {
        let phis = self.module.phis_of(self.change.body, block);
        let old = |phi: usize| self.results[phi].clone().unwrap_or_default();
        let olds: Vec<String> = phis.clone().map(old).collect();
        let clones: Vec<String> = olds.iter().map(|old| self.name_of_clone(old)).collect();
        for ((phi, old), clone) in phis.zip(olds).zip(clones) {
            let indirect = local(&self.unique("ind"));
            let merged = match self.next_number.is_none() && named(&old).is_none() {
                true => format!("%{old}"),
                false => local(&self.unique("merge")),
            };
            self.taken.remove(&old);
            self.names.renamed.insert(old, merged.clone());
            let names = PhiNames {
                indirect,
                direct: local(&clone),
                merged,
            };
            self.names.phis.insert(phi, names);
        }
    }

    /// Empty for the clone of what has no name.
    fn name_of_clone(&mut self, old: &str) -> String {
        named(old).map_or_else(String::new, |name| self.unique(&format!("{name}.clone")))
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            self.last_suffix += 1;
            name = format!("{wanted}{}", self.last_suffix);
        }
        name
    }

    fn number(&mut self) {
        let Change { body, placed, .. } = *self.change;
        for (node, &part) in placed.parts.iter().enumerate() {
            match part {
                Part::Whole(block) | Part::IndirectDoor(block) => {
                    let first = body.blocks[block].instructions.start;
                    let written = self.module.heading(self.change.function, body, first);
                    let written = written.map(|it| format!("%{}", it.0.text));
                    let label = &body.blocks[block].label;
                    let new = self.renumber(label).or(written);
                    self.names.labels[node] = new.unwrap_or_else(|| format!("%{label}"));
                }
                Part::DirectDoor(block) => self.number_door(node, block),
                Part::Rest(_) | Part::Split => {}
            }
            let code = part.code().map(|it| body.blocks[it].instructions.clone());
            for instruction in code.unwrap_or_default() {
                if self.change.new_values.binary_search(&instruction).is_ok() {
                    let name = self.unnamed();
                    self.names.new_values.insert(instruction, name);
                }
                if let Some(old) = &self.results[instruction]
                    && !self.names.phis.contains_key(&instruction)
                {
                    self.renumber(old);
                }
            }
        }
    }

    fn number_door(&mut self, node: usize, block: BlockId) {
        if self.names.labels[node].is_empty() {
            self.names.labels[node] = self.unnamed();
        }
        for phi in self.module.phis_of(self.change.body, block) {
            if self.names.phis[&phi].direct.is_empty() {
                let name = self.unnamed();
                self.names.phis.entry(phi).or_default().direct = name;
            }
        }
    }

    /// `None` for what stays as it is.
    fn renumber(&mut self, old: &str) -> Option<String> {
        if named(old).is_some() || self.next_number.is_none() {
            return None;
        }
        let new = self.unnamed();
        if new[1..] != *old {
            self.names.renamed.insert(old.to_owned(), new.clone());
        }
        Some(new)
    }

    fn unnamed(&mut self) -> String {
        let Some(number) = self.next_number else {
            return local(&self.unique("pgo"));
        };
        self.next_number = Some(number + 1);
        format!("%{number}")
    }
}

fn named(name: &str) -> Option<&str> {
    (!name.bytes().all(|byte| byte.is_ascii_digit())).then_some(name)
}

fn local(name: &str) -> String {
    match name {
        "" => String::new(),
        // A name of digits has kept its quotes.
        _ if name.starts_with('"') && named(name.trim_matches('"')).is_none() => format!("%{name}"),
        _ => format!("%{}", spell(name)),
    }
}
