//! The names and numbers in a function that has gained blocks and values.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::Change;
use crate::analysis::placement::Part;
use crate::ir::{Instruction, Kind, Module, Span, Token, TokenKind};

const OPCODES_WITHOUT_RESULT: [&str; 10] = [
    "store",
    "fence",
    "br",
    "switch",
    "indirectbr",
    "ret",
    "resume",
    "unreachable",
    "catchret",
    "cleanupret",
];

/// All are spelt as operands, with `%` and any quotes.
#[derive(Default)]
pub(super) struct Names {
    /// For each node.
    pub labels: Vec<String>,
    /// For each phi of a divided block, by its instruction.
    pub phis: HashMap<usize, PhiNames>,
    /// By the bare name or the number that a value or a block had.
    pub renamed: HashMap<String, String>,
    new_values: HashMap<usize, String>,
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
        let labels = change.body.blocks.iter().map(|it| &it.label);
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

    pub fn new_value(&self, instruction: usize) -> Option<&str> {
        self.new_values.get(&instruction).map(String::as_str)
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
        let (graph, nodes) = (&placed.circuit.graph, &placed.circuit.nodes);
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
        for &(node, _) in &placed.circuit.counters {
            if placed.parts[node] == Part::Split
                && let Some((from, to)) =
                    graph.predecessors(node).zip(graph.successors(node)).next()
            {
                bare[node] = self.unique(&format!("{}.{}_crit_edge", bare[from], bare[to]));
            }
        }
        self.names.labels = bare.iter().map(|name| local(name)).collect();
    }

    fn name_phis(&mut self, block: usize) {
        let phis = super::phis::of_block(self.module, self.change.body, block);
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
                    let written = label_token(self.module, self.change, block);
                    let written = written.map(|it| format!("%{}", it.text));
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

    fn number_door(&mut self, node: usize, block: usize) {
        if self.names.labels[node].is_empty() {
            self.names.labels[node] = self.unnamed();
        }
        for phi in super::phis::of_block(self.module, self.change.body, block) {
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

/// The label that starts a block, unless that is left to be counted.
pub(super) fn label_token<'a>(
    module: &'a Module,
    change: &Change,
    block: usize,
) -> Option<Token<'a>> {
    let (instructions, first) = (
        &change.body.instructions,
        change.body.blocks[block].instructions.start,
    );
    let after = |previous: usize| instructions[previous].span.end();
    let start = (first.checked_sub(1)).map_or(change.function.suffix.end() + 1, after);
    let mut tokens = module.tokens(Span::new(start, instructions[first].span.start()));
    let label = tokens.next()?;
    tokens.eat(":").then_some(label)
}

/// Each one's bare name or number, if that is written.
fn parameters(module: &Module, change: &Change) -> Vec<Option<String>> {
    let mut tokens = module.tokens(change.function.span);
    tokens.find(|token| token.kind == TokenKind::Global);
    tokens.eat("(");
    let items = tokens.items().unwrap_or_default().into_iter();
    let name = |first: Token, last: Token| {
        (last.kind == TokenKind::Local && last.start != first.start).then(|| last.name().into())
    };
    let items = items.filter(|it| it.last.text != "...");
    items.map(|it| name(it.first, it.last)).collect()
}

/// A value takes a number even if none is written.
fn results(module: &Module, change: &Change, mut next: u64) -> Vec<Option<String>> {
    let mut results = Vec::new();
    for block in &change.body.blocks {
        next = following(Some(&block.label), next);
        for instruction in change.body.instructions_of(block) {
            let written = module.result(instruction).map(|it| it.name().into_owned());
            let result =
                written.or_else(|| has_value(module, instruction).then(|| next.to_string()));
            next = (result.as_deref()).map_or(next, |it| following(Some(it), next));
            results.push(result);
        }
    }
    results
}

fn has_value(module: &Module, instruction: &Instruction) -> bool {
    match instruction.kind {
        Kind::Select => true,
        Kind::Other => !OPCODES_WITHOUT_RESULT.contains(&module.opcode(instruction)),
        Kind::Call(_) => {
            let mut tokens = module.tokens(instruction.code());
            while let Some(token) = tokens.next() {
                match (token.kind, token.text) {
                    (TokenKind::Open, _) => drop(tokens.items()),
                    (_, "void") => return false,
                    _ => {}
                }
            }
            true
        }
        _ => false,
    }
}

/// The next free number once `name` is defined.
fn following(name: Option<&str>, next: u64) -> u64 {
    match name.map(str::parse::<u32>) {
        None => next + 1,
        Some(Ok(number)) => u64::from(number) + 1,
        Some(Err(_)) => next,
    }
}

fn named(name: &str) -> Option<&str> {
    (!name.bytes().all(|byte| byte.is_ascii_digit())).then_some(name)
}

fn local(name: &str) -> String {
    match name {
        "" => String::new(),
        _ => format!("%{}", spell(name)),
    }
}

/// A name as it follows `%` or `@`.
pub(in crate::rewrite) fn spell(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    match name.bytes().all(is_plain) && !name.starts_with(|it: char| it.is_ascii_digit()) {
        true => name.to_owned(),
        false => format!("\"{}\"", escape(name.as_bytes())),
    }
}

/// Bytes as they stand between quotes.
pub(in crate::rewrite) fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !matches!(byte, b'"' | b'\\') => text.push(byte.into()),
            // Writing to a `String` cannot fail.
            _ => drop(write!(text, "\\{byte:02X}")),
        }
    }
    text
}
