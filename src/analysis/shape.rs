//! What counting needs to know of one function's IR.

use std::collections::{HashMap, HashSet};

use super::counts::{Basis, Counts};
use super::odds::Odds;
use super::probes::Probes;
use crate::flow::{Graph, Plan};
use crate::ir::{Block, Body, Callee, Instruction, Kind, Module, Terminator};

#[derive(Debug)]
pub struct Shape {
    /// Has one edge for each distinct successor of a block.
    pub graph: Graph,
    /// Each block's instructions, instrumentation and debug records aside.
    pub sizes: Vec<u64>,
    pub selects: Vec<Select>,
    pub sites: Vec<Site>,
    pub(super) plan: Plan,
    pub(super) is_contextual: bool,
    /// The optimiser has been at work since the counters were placed.
    pub(super) is_late: bool,
    /// The counts, if they rest on branch weights and on no counter.
    pub(super) inferred: Option<Counts>,
    is_measured: Vec<bool>,
}

#[derive(Debug, Clone, Copy)]
pub struct Select {
    pub block: usize,
    pub instruction: usize,
    /// The counter of how often its condition was true.
    pub counter: Option<usize>,
}

/// A call that the profile knows by number.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub index: u32,
    pub block: usize,
    pub instruction: usize,
    pub callee: Callee,
}

impl Shape {
    /// `recorded` is how many counters the profile holds for the function.
    pub fn new(module: &Module, body: &Body, probes: &Probes, recorded: usize) -> Self {
        let graph = Graph::new(body.blocks.iter().map(|block| {
            let mut seen = HashSet::new();
            (block.successors.iter().copied()).filter(move |&successor| seen.insert(successor))
        }));
        let evidence = probes.evidence(&graph, recorded);
        let mut is_measured = vec![false; body.blocks.len()];
        for (_, blocks) in &evidence.counters {
            if let [block] = blocks[..] {
                is_measured[block] = true;
            }
        }
        let size = |block: &Block| {
            let instructions = body.instructions_of(block).iter();
            instructions.filter(|i| i.is_work()).count() as u64
        };
        let plan = Plan::new(&graph, &evidence);
        let has_unknown = (0..body.blocks.len()).any(|block| !plan.knows_node(block));
        Self {
            plan,
            graph,
            sizes: body.blocks.iter().map(size).collect(),
            selects: selects(module, body, probes, recorded),
            sites: sites(body),
            is_contextual: probes.is_contextual,
            is_late: probes.are_late() || (has_unknown && !has_uncountable_edges(module, body)),
            inferred: None,
            is_measured,
        }
    }

    /// For a function that is entered so often, and then goes by these odds.
    pub(super) fn inferred(module: &Module, body: &Body, odds: &Odds, entries: u64) -> Self {
        let mut shape = Self::new(module, body, &Probes::default(), 0);
        shape.inferred = Some(Counts::infer(module, body, &shape, odds, entries));
        shape
    }

    pub fn basis(&self, block: usize) -> Basis {
        match self.plan.knows_node(block) {
            _ if self.inferred.is_some() => Basis::Inferred,
            true if self.is_measured[block] => Basis::Measured,
            true => Basis::Derived,
            false => Basis::Unknown,
        }
    }

    pub fn unknown_blocks(&self) -> usize {
        let blocks = 0..self.graph.node_count();
        blocks
            .filter(|&block| self.basis(block) == Basis::Unknown)
            .count()
    }
}

/// Whether it may have an edge that cannot be split for a counter: one into an exception pad, or
/// out of an `indirectbr` or a coroutine's suspension. Without any, LLVM leaves no block unknown.
fn has_uncountable_edges(module: &Module, body: &Body) -> bool {
    let is_plain = |block: &Block| {
        block.successors.is_empty()
            || matches!(block.terminator, Terminator::Branch | Terminator::Switch)
    };
    let suspends = |instruction: &Instruction| matches!(instruction.kind, Kind::Call(Callee::Intrinsic(name)) if module.slice(name) == "@llvm.coro.suspend");
    !body.blocks.iter().all(is_plain) || body.instructions.iter().any(suspends)
}

/// A step counts for a select only if it adds that select's own condition, in the same block, and
/// has no copy elsewhere. LLVM takes the nearest step, whichever select it was meant for.
fn selects(module: &Module, body: &Body, probes: &Probes, recorded: usize) -> Vec<Select> {
    let mut selects = Vec::new();
    let mut copies: HashMap<usize, usize> = HashMap::new();
    for (block, position) in body.blocks.iter().zip(0..) {
        let mut counter_by_condition = HashMap::new();
        for index in block.instructions.clone() {
            let instruction = &body.instructions[index];
            match instruction.kind {
                Kind::Step(marker) if marker.is_own => {
                    let counter = probes.in_profile(marker).index.map(|index| index as usize);
                    let Some(counter) = counter.filter(|&counter| counter < recorded) else {
                        continue;
                    };
                    *copies.entry(counter).or_default() += 1;
                    let condition = step_condition(module, body, block, index);
                    counter_by_condition.extend(condition.map(|name| (name, counter)));
                }
                Kind::Select => selects.push(Select {
                    block: position,
                    instruction: index,
                    counter: (module.first_operand(instruction))
                        .and_then(|condition| counter_by_condition.get(condition.text).copied()),
                }),
                _ => {}
            }
        }
    }
    for select in &mut selects {
        select.counter = select.counter.filter(|counter| copies[counter] == 1);
    }
    selects
}

/// The `i1` whose zero extension a step adds.
fn step_condition<'a>(
    module: &'a Module,
    body: &Body,
    block: &Block,
    step: usize,
) -> Option<&'a str> {
    let amount = module.last_argument(&body.instructions[step])?.text;
    let mut earlier = body.instructions[block.instructions.start..step].iter();
    let extension = earlier.rfind(|i| module.result(i).is_some_and(|name| name.text == amount))?;
    let is_zext = module.tokens(extension.span).nth(2)?.text == "zext";
    Some(module.first_operand(extension).filter(|_| is_zext)?.text)
}

pub(super) fn sites(body: &Body) -> Vec<Site> {
    let mut sites = Vec::new();
    for (position, block) in body.blocks.iter().enumerate() {
        let mut pending = None;
        for instruction in block.instructions.clone() {
            match body.instructions[instruction].kind {
                Kind::CallSite(marker) => pending = marker.index.filter(|_| marker.is_own),
                Kind::Call(callee @ (Callee::Direct(_) | Callee::Indirect)) => {
                    sites.extend(pending.take().map(|index| Site {
                        index,
                        block: position,
                        instruction,
                        callee,
                    }));
                }
                _ => {}
            }
        }
    }
    sites
}
